//! The repair of a result that denies a win on the board.

use crate::check::{Header, Verdict};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Edit, Span, Suggestion, SuggestionKind};
use crate::syntax::{EventKind, ParsedRecord, Score};

/// The winner's result, in the tag and the terminator. It is certain where the result was a win,
/// since that was written from the wrong side. A draw may have been agreed before the last moves.
pub(super) fn suggestion(record: ParsedRecord, verdict: &Verdict) -> Option<Suggestion> {
    let (game, winner) = (verdict.game?, verdict.end.as_ref()?.winner()?);
    let right = game.score_for(winner);
    let edit = |span: Span| {
        let found = span.of(record.text);
        let score = Score::parse(found)?;
        if score == right || score == Score::Unfinished {
            return None;
        }
        // Backwards, a win keeps its scale and its spelling.
        let backwards: String = found.chars().rev().collect();
        let replacement = if Score::parse(&backwards) == Some(right) {
            backwards
        } else {
            game.spell_score(right).to_owned()
        };
        Some(Edit::new(verdict.plies, span, record.text, replacement))
    };
    let edits: Vec<Edit> = places(record).filter_map(edit).collect();
    let first = edits.first()?;
    Some(Suggestion {
        reading: None,
        kind: SuggestionKind::Edit,
        message: format!(
            "with {} for the result {}, the win is {winner}'s, as on the board",
            quoted(&first.replacement),
            quoted(&first.found)
        ),
        rest_legal: true,
        certain: !record.broken && game.winner_by(verdict.ending.score?).is_some(),
        edits,
    })
}

/// Where a record states its result: the tag's value, then the terminator.
pub(super) fn places(record: ParsedRecord) -> impl Iterator<Item = Span> {
    let tag = Header::of(record).result.map(|tag| tag.value);
    let mut events = record.events.iter();
    let terminator = events.rfind(|event| matches!(event.kind, EventKind::End(Some(_))));
    tag.into_iter().chain(terminator.map(|event| event.span))
}
