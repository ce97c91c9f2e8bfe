//! Reading a record's text again as it was read in its file.

use crate::check::{self, Evidence, Guess, Listener, Overrides, Verdict};
use crate::games::Game;
use crate::syntax::{Events, ParsedRecord};

/// What a record's own text doesn't say of how to read it.
#[derive(Clone, Debug, Default)]
pub struct ReadAs {
    /// Its game, if no tag names one.
    pub game: Option<Game>,
    pub overrides: Overrides,
}

impl ReadAs {
    /// As `game` with its options, whatever the tags say.
    pub fn exactly(game: Game) -> ReadAs {
        ReadAs {
            game: Some(game),
            overrides: Overrides {
                game: Some(game),
                ..Overrides::rules_of(game)
            },
        }
    }

    /// The events of `text`, if it holds exactly one record.
    pub fn parse_one(&self, text: &str) -> Option<Events> {
        let mut events = Events::default();
        check::read_records(text, false, &self.overrides, &mut events);
        (events.records.len() == 1).then_some(events)
    }

    pub fn check(&self, record: ParsedRecord) -> Verdict {
        replay_as(record, self.game, &self.overrides, &mut ())
    }
}

/// Replays a record that is apart from its file. If no tag names its game, that is `game`, or else
/// is guessed from its own moves.
pub fn replay_as(
    record: ParsedRecord,
    game: Option<Game>,
    overrides: &Overrides,
    listener: &mut impl Listener,
) -> Verdict {
    let guess = || match game {
        Some(game) => Guess::by_moves(game),
        None => super::guess_game(&Evidence::of([record]), overrides),
    };
    check::replay_to(record, overrides, guess, listener)
}
