//! What was played on the way to one event. Only faults need it, so it takes a walk of its own.

use super::numbering::DueNumber;
use super::trail::Trail;
use super::walk::{Observer, Step, walk};
use crate::games::{Engine, History};
use crate::syntax::ParsedRecord;

/// The turns since the last set-up that lead to the event at `index`.
pub(super) fn history<E: Engine>(record: ParsedRecord, start: &E, index: usize) -> History<E> {
    let mut history = Vec::new();
    follow(record, start, index, Some(&mut history));
    history
}

/// The position in which the event at `index` is played. `None` if the way to it has a fault.
pub fn position_before<E: Engine>(record: ParsedRecord, start: &E, index: usize) -> Option<E> {
    follow(record, start, index, None)
}

fn follow<E: Engine>(
    record: ParsedRecord,
    start: &E,
    index: usize,
    history: Option<&mut History<E>>,
) -> Option<E> {
    let steps = Trail::to(record, index).steps;
    let mut follower = Follower {
        record,
        ahead: steps.strip_suffix(&[index]).unwrap_or(&steps),
        position: start.clone(),
        history,
    };
    walk(record, start, DueNumber::START, &mut follower);
    follower.ahead.is_empty().then_some(follower.position)
}

/// Takes note of the events on a trail, and passes over the variations that are not on it.
struct Follower<'a, E: Engine> {
    record: ParsedRecord<'a>,
    /// The events of the trail that are yet to be played.
    ahead: &'a [usize],
    position: E,
    history: Option<&'a mut History<E>>,
}

impl<E: Engine> Follower<'_, E> {
    /// Moves on to `position` if the event is the next on the trail.
    fn advance(&mut self, index: usize, position: &E) -> bool {
        let Some(rest) = self.ahead.strip_prefix(&[index]) else {
            return false;
        };
        (self.ahead, self.position) = (rest, position.clone());
        true
    }
}

impl<E: Engine> Observer<E> for Follower<'_, E> {
    fn is_done(&self) -> bool {
        self.ahead.is_empty()
    }

    fn step(&mut self, step: &Step<E>) {
        if self.advance(step.index, step.after)
            && let Some(history) = &mut self.history
        {
            history.push((step.index, step.before.clone(), step.turn));
        }
    }

    fn setup(&mut self, index: usize, position: &E, _: usize) {
        if self.advance(index, position)
            && let Some(history) = &mut self.history
        {
            history.clear();
        }
    }

    fn enter_variation(&mut self, open: usize, _: usize) -> bool {
        self.ahead
            .first()
            .is_some_and(|next| (open..self.record.close_of(open)).contains(next))
    }
}

#[cfg(test)]
mod tests {
    use super::position_before;
    use crate::games::{Game, Position, with_engine};
    use crate::syntax::{Events, parse_all};

    /// Where the last move of `text` is played, and where `moves` lead.
    fn found_and_expected(text: &str, moves: &[&str]) -> (Option<Position>, Position) {
        let mut events = Events::default();
        parse_all(text, false, &mut events);
        let record = events.record(text, 0);
        let last = record
            .events
            .iter()
            .rposition(|event| event.kind.is_turn())
            .unwrap();
        let mut position = "international".parse::<Game>().unwrap().start();
        let found =
            with_engine!(position, start => position_before(record, start, last).map(Into::into));
        for text in moves {
            position = position.play(text).unwrap();
        }
        (found, position)
    }

    #[test]
    fn the_way_leaves_out_replaced_moves_and_other_variations() {
        let text = "1. 32-28 19-23 (1... 18-22) (1... 17-21 2. 31-26 (2. 1-2))";
        let (found, expected) = found_and_expected(text, &["32-28", "17-21"]);
        assert_eq!(found, Some(expected));
    }

    #[test]
    fn only_a_fault_on_the_way_hides_the_position() {
        let (found, expected) = found_and_expected("1. 32-21 (1. 31-27 1-2)", &["31-27"]);
        assert_eq!(found, Some(expected));
        assert_eq!(found_and_expected("1. 32-21 19-23", &[]).0, None);
    }
}
