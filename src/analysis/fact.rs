//! What one side can force.

use crate::board::Side;
use crate::diagnostic::words::count;
use crate::games::MAN;
use std::fmt;

/// What one side can force, whatever the other does. It displays as `White wins in 5 plies`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact {
    pub(super) side: Side,
    pub(super) prize: Prize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prize {
    Game { plies: u8, is_fewest: bool },
    Men { tenths: i32, counts_a_king: bool },
    Rows(i32),
}

impl Fact {
    /// Who can force it.
    pub fn side(&self) -> Side {
        self.side
    }

    /// For a win, the plies within which every defence loses.
    pub fn wins_in(&self) -> Option<usize> {
        match self.prize {
            Prize::Game { plies, .. } => Some(plies.into()),
            _ => None,
        }
    }

    /// Whether it is a win, and every line was tried to show that none is shorter.
    pub fn is_exact(&self) -> bool {
        matches!(
            self.prize,
            Prize::Game {
                is_fewest: true,
                ..
            }
        )
    }

    /// For a gain, the men, or in a race the rows. It is whole, but for half a man.
    pub fn gain(&self) -> Option<f64> {
        match self.prize {
            Prize::Game { .. } => None,
            Prize::Men { tenths, .. } => Some(f64::from(tenths) / f64::from(MAN)),
            Prize::Rows(rows) => Some(rows.into()),
        }
    }

    /// Whether it is a gain of material, and of less than so many tenths of a man.
    pub(super) fn gains_less_than(&self, least: i32) -> bool {
        matches!(self.prize, Prize::Men { tenths, .. } if tenths < least)
    }

    /// As a problem's task: `White to play and win in 5 plies`.
    pub(super) fn task(&self) -> String {
        let (verb, rest) = self.words();
        format!("{} to play and {verb} {rest}", self.side)
    }

    /// `win` and `in 5 plies`.
    pub(super) fn words(&self) -> (&'static str, String) {
        match self.prize {
            Prize::Game { plies, is_fewest } => {
                let bound = if is_fewest { "" } else { "at most " };
                ("win", format!("in {bound}{}", count(plies.into(), "ply")))
            }
            Prize::Men {
                tenths,
                counts_a_king,
            } => {
                let men = match tenths / MAN {
                    0 => "half a man".to_owned(),
                    1 => "a man".to_owned(),
                    men => format!("{men} men"),
                };
                (
                    "gain",
                    if counts_a_king {
                        format!("the worth of {men}")
                    } else {
                        men
                    },
                )
            }
            Prize::Rows(rows) => ("gain", count(rows.unsigned_abs() as usize, "row")),
        }
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (verb, rest) = self.words();
        write!(f, "{} {verb}s {rest}", self.side)
    }
}
