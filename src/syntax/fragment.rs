//! What a piece of text would be read as if it were written into a record.

use super::grammar::terminals::skip_space;
use super::grammar::turn::turn;
use super::token::{Token, token};
use super::{EventKind, Events, Score, SquareName, StoredLeg, parse_all};

/// The move and any bonus, if a turn is the whole of `input`. Their squares are added to `names`.
pub fn whole_turn(
    input: &[u8],
    names: &mut Vec<SquareName>,
) -> Option<(StoredLeg, Option<StoredLeg>)> {
    if let Some(plain) = super::quick::lone_turn(input, names) {
        return Some(plain);
    }
    let (rest, (main, bonus)) = turn(skip_space(input)).ok()?;
    if !skip_space(rest).is_empty() {
        return None;
    }
    Some((main.store(names), bonus.map(|bonus| bonus.store(names))))
}

/// Whether the text is one turn, with any bonus.
pub fn is_move(text: &str) -> bool {
    Score::parse(text).is_none() && whole_turn(text.as_bytes(), &mut Vec::new()).is_some()
}

/// Whether the text, between two move numbers, is read as one mistyped move and nothing else.
pub fn is_mistyped_move(text: &str, move_follows: bool) -> bool {
    let record = format!("1... {text} 2. {}", if move_follows { "1-5" } else { "*" });
    let mut events = Events::default();
    parse_all(&record, false, &mut events);
    matches!(events.events[..], [_, turn, _, _] if turn.kind == EventKind::Mistyped && turn.span.len() == text.len())
}

/// Whether the text is a run of `!` and `?`, perhaps in parentheses.
pub fn is_strength(text: &str) -> bool {
    text.is_ascii()
        && text.starts_with(['!', '?', '('])
        && matches!(
            token(text.as_bytes(), &mut Vec::new()),
            ([], Token::Strength)
        )
}
