//! Pairings that no tournament can have had.

use super::Encounter;
use crate::diagnostic::words::quoted;
use crate::record::Origin;
use crate::tags::round_in_figures;
use compact_str::CompactString;
use std::collections::HashMap;

/// Where a game stands in its tournament, and in its file.
pub struct Seat {
    /// The event, if it is known.
    pub event: Option<String>,
    /// The round, if it is known.
    pub round: Option<String>,
    /// The record.
    pub origin: Origin,
}

/// Who has played in each round of each event.
#[derive(Default)]
pub struct Pairings {
    /// By event, round and player.
    games: HashMap<[CompactString; 3], Game>,
}

struct Game {
    /// What follows the round's number: the `2` of `3.2`.
    part: CompactString,
    opponent: Option<CompactString>,
    origin: Origin,
}

impl Pairings {
    /// Adds a game, and says in a sentence each what is wrong with its pairing.
    pub fn add(&mut self, encounter: &Encounter, seat: &Seat) -> Vec<String> {
        let (black, white, origin) = (&encounter.black, &encounter.white, &seat.origin);
        if let Some(name) = black.as_ref().filter(|_| black == white) {
            return vec![format!("{origin}: {} has both colours", quoted(name))];
        }
        let Some(written) = &seat.round else {
            return Vec::new();
        };
        let figures = round_in_figures(written.trim());
        let (round, part) = figures.split_once('.').unwrap_or((&figures, ""));
        let event = seat.event.as_deref().unwrap_or_default().trim();
        let mut faults = Vec::new();
        for (player, opponent) in [(black, white), (white, black)] {
            let Some(player) = player else { continue };
            let key = [
                event.into(),
                round.trim_start_matches('0').into(),
                player.clone(),
            ];
            let game = Game {
                part: part.into(),
                opponent: opponent.clone(),
                origin: origin.clone(),
            };
            let Some(other) = self.games.insert(key, game) else {
                continue;
            };
            // Rounds 3.1 and 3.2 against one opponent are the games of a match.
            if other.part == part || other.opponent != *opponent {
                faults.push(format!(
                    "{origin}: {} has another game in round {round} ({})",
                    quoted(player),
                    other.origin
                ));
            }
        }
        faults
    }
}
