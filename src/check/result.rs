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

    /// Whether a `Result` tag holds something other than a result, such as `2-0 (time)` or `1-Jan`.
    /// A terminator then counts, and the tag stays as it is.
    pub fn is_free_text(tag_value: &str) -> bool {
        Score::parse(tag_value).is_none()
            && !Ending::is_open(tag_value)
            && !is_weighted_draw(tag_value)
    }

    /// The result that free text gives: a forfeit such as `+/-`, or a result and then a remark.
    pub fn in_free_text(tag_value: &str) -> Option<Score> {
        let signs: String = tag_value.split_whitespace().collect();
        match signs.replace(['–', '−'], "-").as_str() {
            "+-" | "+/-" | "+:-" | "+--" => return Some(Score::FirstWins),
            "-+" | "-/+" | "-:+" | "--+" => return Some(Score::SecondWins),
            "-/-" | "-:-" => return Some(Score::DoubleForfeit),
            _ => {}
        }
        let starts_remark = |sign: char| sign.is_alphabetic() || "([{".contains(sign);
        let (figures, remark) = tag_value.split_at(tag_value.find(starts_remark)?);
        let is_in_doubt = remark.contains(|sign: char| sign.is_ascii_digit() || sign == '?');
        Score::parse(figures.trim_end_matches([' ', ',', ';']))
            .filter(|&score| score != Score::Unfinished && !is_in_doubt)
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
        _ if by_tag.score.is_none() && Ending::is_free_text(value) => {
            read_free_text(record.text, tag.value, by_terminator, diagnostics)
        }
        None | Some((Score::Unfinished, _)) => by_tag,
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

/// The result of a record whose `Result` tag has free text at `span`.
#[cold]
fn read_free_text(
    text: &str,
    span: Span,
    by_terminator: Ending,
    diagnostics: &mut Vec<Diagnostic>,
) -> Ending {
    let value = span.of(text);
    let by_tag = Ending {
        score: Ending::in_free_text(value),
        span: Some(span),
        overruled: None,
    };
    let is_decided = by_terminator
        .score
        .is_some_and(|score| score != Score::Unfinished);
    let ending = if is_decided { by_terminator } else { by_tag };
    let (code, reading) = match (ending.score, by_terminator.span) {
        (None, _) if is_own_score(value) => return ending,
        (None, _) => (Code::UnknownResult, "nobody counts as the winner".into()),
        (score, Some(end)) if score != by_tag.score => (
            Code::UnknownResult,
            format!("the {} after the moves counts", quoted(end.of(text))),
        ),
        (Some(score), _) => (Code::OddResult, format!("it is read as `{score}`")),
    };
    let message = format!("{} is no standard result, so {reading}", quoted(value));
    diagnostics.push(Diagnostic::new(code, span, message));
    ending
}

/// A tournament's own score, such as `4-6`.
fn is_own_score(value: &str) -> bool {
    value.split_once(['-', ':']).is_some_and(|(one, other)| {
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
