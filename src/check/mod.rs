//! Events and a game to legal moves or faults. `walk` plays the moves; `checker`, `probe` and
//! `history` observe it, and a `listener` is told of the legal moves.

mod checker;
mod divide;
mod doubts;
mod draws;
mod header;
mod history;
mod infer;
mod listener;
mod lookahead;
mod move_number;
mod numbering;
mod ply;
mod probe;
mod result;
mod skips;
mod tag_sense;
pub mod trail;
mod walk;

pub use divide::{TELLING_PLIES, read_records, read_records_from};
pub use doubts::read_span;
pub use draws::{DrawClaim, draw_claims};
pub use header::{Declared, Header, Overrides};
pub use history::position_before;
pub use infer::{Evidence, Guess, other_games};
pub use listener::Listener;
pub use move_number::{MoveNumber, ParseMoveNumberError};
pub use numbering::{PlyNumbers, WrittenNumbers};
pub use ply::Ply;
pub use probe::probe;
pub use result::Ending;
pub use skips::{Skip, skips};
pub use tag_sense::with_ply_count_kept;
pub use walk::{Step, is_wholly_unknown};

use crate::diagnostic::{Code, Diagnostic};
use crate::games::{Game, Position, with_engine};
use crate::syntax::ParsedRecord;
use checker::Checker;
use numbering::DueNumber;

pub use crate::games::Played;

/// Each legal move with the index of its event, in the order of the text.
pub type Plays = Vec<(usize, Played)>;

/// What replaying a record found.
#[derive(Clone, Debug, Default)]
pub struct Verdict {
    pub game: Option<Game>,
    /// No tag or flag names the game.
    pub assumed: bool,
    /// The game is assumed since the extension of its file names it, which is no guess.
    pub by_extension: bool,
    pub start: Option<Position>,
    /// The position after the main line's legal plies.
    pub end: Option<Position>,
    pub plies: usize,
    pub ending: Ending,
    /// In the order of the text. They have spans, and no places yet.
    pub diagnostics: Vec<Diagnostic>,
}

impl Verdict {
    pub fn is_valid(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// Replays every line of a record. `guess` is asked only if nothing names the game.
#[inline]
pub fn replay(
    record: ParsedRecord,
    overrides: &Overrides,
    guess: impl FnOnce() -> Guess,
    plays: Option<&mut Plays>,
) -> Verdict {
    match plays {
        Some(plays) => replay_to(record, overrides, guess, plays),
        None => replay_to(record, overrides, guess, &mut ()),
    }
}

/// As [`replay`], and tells `listener` of the legal moves.
#[inline]
pub fn replay_to(
    record: ParsedRecord,
    overrides: &Overrides,
    guess: impl FnOnce() -> Guess,
    listener: &mut impl Listener,
) -> Verdict {
    let header = Header::of(record);
    let mut verdict = Verdict::default();
    match header.declared(overrides) {
        Declared::Game(game) => {
            play(header, game, overrides, listener, &mut verdict);
        }
        Declared::Unknown(fault) => {
            listener.begin(header, None);
            verdict.diagnostics.push(*fault);
        }
        Declared::Nothing => {
            let guess = guess();
            let mut game = guess.game;
            if !play(header, game, overrides, listener, &mut verdict)
                && let Some(other) = guess.exception(record, overrides, verdict.plies)
            {
                game = other;
                verdict.diagnostics.clear();
                play(header, game, overrides, listener, &mut verdict);
            }
            verdict.assumed = true;
            verdict.by_extension = guess.by_extension && game == guess.game;
            if !verdict.by_extension {
                let mut warning =
                    Diagnostic::new(Code::AssumedGame, record.head(), infer::assumption(game));
                if let Some(note) = header.unknown_name() {
                    warning = warning.with_note(note);
                }
                verdict.diagnostics.push(warning);
            }
        }
    }
    verdict.ending = result::read(header, verdict.game, &mut verdict.diagnostics);
    if let Some(end) = &verdict.end
        && (verdict.is_valid() || !has_main_line_fault(record, &verdict))
        && let Some(fault) = result::contradiction(verdict.ending, end)
    {
        verdict.diagnostics.push(fault);
    }
    header.report_repeats(&mut verdict.diagnostics);
    verdict.diagnostics.extend_from_slice(record.problems);
    tag_sense::judge(header, &mut verdict);
    if verdict
        .diagnostics
        .iter()
        .any(|diagnostic| diagnostic.code != Code::AssumedGame)
    {
        verdict
            .diagnostics
            .sort_by_key(|diagnostic| diagnostic.span.start);
        trail::count_plies(record, &mut verdict.diagnostics);
    }
    verdict
}

pub fn has_main_line_fault(record: ParsedRecord, verdict: &Verdict) -> bool {
    record.main_line_length() > verdict.plies
}

/// False if the set-up or the main line has a fault.
#[inline]
fn play(
    header: Header,
    game: Game,
    overrides: &Overrides,
    listener: &mut impl Listener,
    verdict: &mut Verdict,
) -> bool {
    let diagnostics = &mut verdict.diagnostics;
    (verdict.game, verdict.start) = match header.with_rules(game, overrides) {
        Ok(game) => (Some(game), header.start(game, diagnostics)),
        Err(fault) => {
            diagnostics.push(*fault);
            (Some(game), None)
        }
    };
    listener.begin(header, verdict.start.as_ref());
    let Some(start) = &verdict.start else {
        return false;
    };
    with_engine!(start, engine => {
        let mut checker = Checker::new(header.record, engine, diagnostics, listener);
        let due = DueNumber::first(header, engine);
        let reached = walk::walk(header.record, engine, due, &mut checker);
        verdict.end = Some(reached.position.into());
        verdict.plies = reached.plies;
        reached.is_legal
    })
}
