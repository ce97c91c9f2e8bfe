//! The balance of material through a game, without the ups and downs of each exchange.

use super::goal::{Goal, lead_of};
use super::search::Search;
use crate::games::{Side, Stake, Tactics};

/// The depth at which the side that has fallen behind tries to win the material back.
const TEST: u8 = 6;
/// For so many plies, getting back what was given up is no gain. Masters wait that long for a man.
const LATELY: usize = 24;

/// White's lead in each position. It changes only in a quiet one, where it can't be won back.
pub(super) struct Leads(Vec<i32>);

impl Leads {
    /// Each change is tested within `budget`.
    pub fn of<E: Tactics>(search: &mut Search<E>, positions: &[E], budget: u64) -> Leads {
        let mut leads: Vec<i32> = Vec::new();
        for position in positions {
            let lead = lead_of(position, Side::White);
            let mut is_open = |&before: &i32| {
                let ahead = if lead > before {
                    Side::White
                } else {
                    Side::Black
                };
                let goal = Goal::gain(ahead, for_side(before, ahead) + 1, TEST);
                lead != before
                    && position.stake() == Stake::Men
                    && search.has_reached(position, goal, &mut { budget }) == Ok(false)
            };
            leads.push(leads.last().copied().filter(&mut is_open).unwrap_or(lead));
        }
        Leads(leads)
    }

    /// The lead that a side's gain is counted from. It is the best that the side has lately had, so
    /// that neither taking back nor winning back is a gain.
    pub fn base(&self, index: usize, side: Side) -> i32 {
        let lately = &self.0[index.saturating_sub(LATELY)..=index];
        lately
            .iter()
            .map(|&lead| for_side(lead, side))
            .fold(i32::MIN, i32::max)
    }
}

fn for_side(lead: i32, side: Side) -> i32 {
    if side == Side::White { lead } else { -lead }
}
