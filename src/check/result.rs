//! A record's result: its tag, its terminator, and the board.

use super::Header;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::games::{Game, Position};
use crate::syntax::{EventKind, Score, is_weighted_draw};

#[derive(Clone, Copy, Debug, Default)]
pub struct Ending {
    /// The result that counts, if it is a standard one.
    pub score: Option<Score>,
    /// Where the result that counts stands, standard or not.
    pub span: Option<Span>,
    /// The terminator, if the tag overrules it.
    pub overruled: Option<Span>,
}

impl Ending {
    /// Whether a `Result` tag leaves the result to the terminator.
    pub fn is_open(tag_value: &str) -> bool {
        matches!(tag_value.trim(), "" | "?" | "*")
    }
}

#[inline]
pub(super) fn read(
    header: Header,
    game: Option<Game>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Ending {
    let record = header.record;
    let last = record.event_before(record.events.len());
    let terminator = last.and_then(|event| match event.kind {
        EventKind::End(Some(score)) => Some((score, event.span)),
        EventKind::End(None) => {
            let winner = crate::syntax::winner_in_words(event.span.of(record.text))?;
            Some((game?.score_for(winner), event.span))
        }
        _ => None,
    });
    let by_terminator = Ending {
        score: terminator.map(|(score, _)| score),
        span: terminator.map(|(_, span)| span),
        overruled: None,
    };
    let Some(tag) = header.result else {
        return by_terminator;
    };
    let value = tag.value.of(record.text);
    if terminator.is_some_and(|(_, span)| span.of(record.text) == value) {
        return by_terminator;
    }
    let by_tag = Ending {
        score: Score::parse(value),
        span: Some(tag.value),
        overruled: None,
    };
    match terminator {
        Some((score, _)) if Ending::is_open(value) || by_tag.score == Some(score) => by_terminator,
        None if Ending::is_open(value) && by_tag.score.is_none() => by_terminator,
        Some((Score::Draw, _)) if is_weighted_draw(value) => by_tag,
        None | Some((Score::Unfinished, _)) => {
            if by_tag.score.is_none() && !is_own_score(value) {
                let message = format!(
                    "{} is no result that kifu knows, so nobody counts as the winner",
                    quoted(value)
                );
                diagnostics.push(Diagnostic::new(Code::UnknownResult, tag.value, message));
            }
            by_tag
        }
        Some((_, span)) => {
            let message = format!(
                "the moves end with {}, but the `Result` tag says {}; the tag counts",
                quoted(span.of(record.text)),
                quoted(value)
            );
            diagnostics.push(
                Diagnostic::new(Code::ResultDiffers, span, message)
                    .with_related(tag.value, "the tag"),
            );
            Ending {
                overruled: Some(span),
                ..by_tag
            }
        }
    }
}

/// A tournament's own score, such as `4-6`.
fn is_own_score(value: &str) -> bool {
    is_weighted_draw(value)
        || value.split_once(['-', ':']).is_some_and(|(one, other)| {
            [one, other]
                .iter()
                .all(|points| points.trim().parse::<u8>().is_ok())
        })
}

/// The fault, if the result denies a win on the board.
#[inline]
pub(super) fn contradiction(ending: Ending, end: &Position) -> Option<Diagnostic> {
    let score = ending
        .score
        .filter(|score| !matches!(score, Score::Unfinished | Score::DoubleForfeit))?;
    let winner = end.winner()?;
    let game = end.game();
    let claim = match game.winner_by(score) {
        Some(side) if side == winner => return None,
        Some(side) => format!("a win for {side}"),
        None => "a draw".to_owned(),
    };
    let message = format!("the result is {claim}, but {winner} has won on the board");
    let right = format!(
        "a win for {winner} is `{}`, since {} moves first",
        game.spell_score(game.score_for(winner)),
        game.first_mover()
    );
    Some(
        Diagnostic::new(Code::WrongResult, ending.span?, message)
            .with_note(right)
            .with_scene(end.clone(), Vec::new()),
    )
}
