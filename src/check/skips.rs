//! Where a line's move numbers count more moves than are written.

use super::MoveNumber;
use crate::syntax::ParsedRecord;

/// Moves that the numbers count, and that are not there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skip {
    /// The numbered turn before them, or the line's first.
    pub from: usize,
    /// The turn whose number shows them. They belong before it, or before a turn since `from`.
    pub to: usize,
    pub plies: usize,
}

/// A numbered turn, and by how many plies its number is ahead of its place in the line.
#[derive(Clone, Copy)]
struct Anchor {
    turn: usize,
    lead: i64,
}

/// The skips among the turns at the events `turns`. The first of them is due as `first`.
pub fn skips(record: ParsedRecord, turns: &[usize], first: MoveNumber) -> Vec<Skip> {
    let lead = |number: MoveNumber, turn: usize| number.half_moves() as i64 - turn as i64;
    let mut anchors = Vec::new();
    if starts_game(record, turns) {
        anchors.push(Anchor {
            turn: 0,
            lead: lead(first, 0),
        });
    }
    for (turn, &event) in turns.iter().enumerate() {
        // A line that starts with a reply often numbers it like a first player's move.
        if let Some((number, _)) = MoveNumber::before(record, event)
            && (turn > 0 || number.is_reply() || !first.is_reply())
        {
            let lead = lead(number, turn);
            anchors.push(Anchor { turn, lead });
        }
    }

    let mut skips = Vec::new();
    let Some(&(mut last)) = anchors.first() else {
        return skips;
    };
    for (index, &anchor) in anchors.iter().enumerate().skip(1) {
        let is_mistyped = anchors.get(index + 1).is_some_and(|next| {
            last.lead <= next.lead && !(last.lead..=next.lead).contains(&anchor.lead)
        });
        if is_mistyped {
            continue;
        }
        if anchor.lead > last.lead {
            skips.push(Skip {
                from: last.turn,
                to: anchor.turn,
                plies: (anchor.lead - last.lead) as usize,
            });
        }
        last = anchor;
    }
    skips
}

/// Whether the turns are the first of a game from its usual start. Moves without tags may be an
/// excerpt.
fn starts_game(record: ParsedRecord, turns: &[usize]) -> bool {
    !record.tags.is_empty()
        && record.tag("FEN").is_none()
        && record.turns_from(0).next() == turns.first().copied()
}

#[cfg(test)]
mod tests {
    use super::{MoveNumber, skips};
    use crate::syntax::{Events, parse_all};

    fn found(text: &str) -> Vec<(usize, usize, usize)> {
        let mut events = Events::default();
        parse_all(text, false, &mut events);
        let record = events.record(text, 0);
        let turns: Vec<usize> = record.turns_from(0).collect();
        let skips = skips(record, &turns, MoveNumber::new(1)).into_iter();
        skips.map(|skip| (skip.from, skip.to, skip.plies)).collect()
    }

    #[test]
    fn a_number_that_runs_ahead_shows_how_many_plies_are_missing() {
        assert_eq!(found("1. 1-5 2-6 4. 3-7 4-8 *"), [(0, 2, 4)]);
        assert_eq!(found("1. 1-5 2. 3-7 4-8 *"), [(0, 1, 1)]);
    }

    #[test]
    fn one_mistyped_number_is_no_skip() {
        assert_eq!(found("1. 1-5 2-6 7. 3-7 4-8 3. 5-9 *"), []);
    }
}
