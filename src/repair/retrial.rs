//! A whole record judged again with a repair made, so that its variations and its result count
//! too.

use super::ReadAs;
use super::slip::{self, Cost};
use crate::check::trail::Trail;
use crate::diagnostic::{Code, Edit, Span};
use crate::games::Game;
use crate::syntax::{EventKind, ParsedRecord};

pub(super) struct Retrial {
    /// The errors that are left, but for a wrong result.
    pub faults: usize,
    /// The main line's legal plies.
    pub plies: usize,
    pub denies_result: bool,
    /// The main line ends with a win on the board, and the result names that winner.
    proves_result: bool,
}

impl Retrial {
    /// `None` once the budget is spent, or if the edits leave no one record.
    pub fn of(
        record: ParsedRecord,
        game: Game,
        edits: &[Edit],
        budget: &mut usize,
    ) -> Option<Retrial> {
        *budget = budget.saturating_sub(record.span.len());
        if *budget == 0 {
            return None;
        }
        let base = record.span.start as usize;
        let mut text = record.span.of(record.text).to_owned();
        for edit in edits.iter().rev() {
            let range = edit.span.range();
            text.replace_range(range.start - base..range.end - base, &edit.replacement);
        }
        Retrial::of_text(&text, game)
    }

    /// `None` unless the text is one record.
    pub fn of_text(text: &str, game: Game) -> Option<Retrial> {
        let read_as = ReadAs::exactly(game);
        let events = read_as.parse_one(text)?;
        let verdict = read_as.check(events.record(text, 0));
        let errors = || verdict.diagnostics.iter().filter(|fault| fault.is_error());
        let denies_result = errors().any(|fault| fault.code == Code::WrongResult);
        let stated = verdict.ending.score.and_then(|score| game.winner_by(score));
        let on_board = verdict.end.as_ref().and_then(|end| end.winner());
        Some(Retrial {
            faults: errors().count() - usize::from(denies_result),
            plies: verdict.plies,
            denies_result,
            proves_result: stated.is_some() && stated == on_board,
        })
    }

    pub fn errors(&self) -> usize {
        self.faults + usize::from(self.denies_result)
    }

    /// What its faults and its result count against the repair.
    pub fn cost(&self) -> Cost {
        let for_result = match (self.denies_result, self.proves_result) {
            (true, _) => slip::WRONG_RESULT,
            (_, true) => 0,
            _ => slip::NO_WIN_ON_BOARD,
        };
        for_result + slip::COMMON * self.faults as Cost
    }
}

/// Whether `span` is the FEN of a tag or of a set-up among the moves.
pub(super) fn is_fen(record: ParsedRecord, span: Span) -> bool {
    let mut kinds = record.events.iter().map(|event| event.kind);
    record.tag("FEN").is_some_and(|tag| tag.value == span)
        || kinds.any(|kind| kind == EventKind::Setup(span))
}

/// The edit that puts `meant` in the place of the FEN at `fen`.
pub(super) fn edit_of_setup(record: ParsedRecord, fen: Span, meant: &str) -> Edit {
    let mut kinds = record.events.iter().map(|event| event.kind);
    let setup = kinds.position(|kind| kind == EventKind::Setup(fen));
    let plies_before = setup.map_or(0, |index| Trail::to(record, index).plies());
    Edit::new(plies_before, fen, record.text, meant.to_owned())
}

/// How many plies are played from the FEN at `fen`: those of its line and of that line's
/// variations, up to the next set-up.
pub(super) fn plies_after(record: ParsedRecord, fen: Span) -> usize {
    let (mut plies, mut depth) = (0, 0);
    for event in record.events {
        match event.kind {
            _ if event.span.start < fen.end => {}
            EventKind::Setup(_) => break,
            EventKind::Close if depth == 0 => break,
            EventKind::Close => depth -= 1,
            EventKind::Open => depth += 1,
            kind => plies += usize::from(kind.is_turn()),
        }
    }
    plies
}
