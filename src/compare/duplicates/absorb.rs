//! Giving the copy that is kept what only another copy has.

use super::tags::add_tags;
use crate::compare::align::shared_moves;
use crate::compare::identity::UNTIED;
use crate::compare::{Conflict, ConflictKind, meaning, merge};
use crate::diagnostic::Code;
use crate::record::{Move, Record, tags};
use crate::syntax::Score;

/// `kept` with all that only `other` says, or why the two must stay apart. Unless they are
/// `tied`, neither may have a move where the other has another that is as good.
pub(super) fn absorb(
    kept: &Record,
    other: &Record,
    are_tied: bool,
) -> Result<Record, &'static str> {
    let mut joined = kept.clone();
    if let Some(game) = other
        .game
        .filter(|_| kept.is_game_guessed() && !other.is_game_guessed())
    {
        joined.set_game(game);
    }
    if known_score(kept).is_none()
        && let Some(score) = known_score(other)
    {
        joined.write_score(score);
    }
    let shared = shared_moves(&kept.main.moves, &other.main.moves, kept.game);
    let adds_something = annotations(other) > 0 || shared < other.main.moves.len();
    if adds_something && meaning::of_movetext(kept) != meaning::of_movetext(other) {
        joined = with_moves_of(joined, other, are_tied)?;
    }
    let is_gap = |code| code == Code::UnknownMove;
    let mut faults = joined.diagnostics.iter().filter(|found| found.is_error());
    if kept.is_valid() && faults.any(|fault| !is_gap(fault.code)) {
        return Err("joining them would make a fault");
    }
    add_tags(&mut joined, &kept.tags, other);
    let plies = |record: &Record| record.main.moves.len().to_string();
    if kept.tag("PlyCount") == Some(&plies(kept)) {
        let plies = plies(&joined);
        tags::set(&mut joined.tags, "PlyCount", &plies);
    }
    Ok(joined)
}

/// Joins the moves and the annotations. Both copies' stay, and nobody has to choose between them.
fn with_moves_of(mut ours: Record, other: &Record, are_tied: bool) -> Result<Record, &'static str> {
    const DISAGREE: &str = "they can't be joined without a choice";
    // With one header, a name that is spelled in two ways is no conflict.
    let theirs = Record {
        tags: ours.tags.clone(),
        score: ours.score,
        ..other.clone()
    };
    if [&ours, other]
        .iter()
        .any(|one| !Conflict::all_in(one).is_empty())
    {
        return Err("one has a conflict that is not settled");
    }
    let merged = merge(None, &ours, &theirs).into_records();
    [ours] = merged.try_into().map_err(|_| DISAGREE)?;
    for conflict in Conflict::all_in(&ours) {
        match conflict.kind() {
            ConflictKind::Comments | ConflictKind::Marks | ConflictKind::Fault => {}
            ConflictKind::Moves | ConflictKind::MainLine if are_tied => {}
            ConflictKind::Moves | ConflictKind::MainLine => return Err(UNTIED),
            _ => return Err(DISAGREE),
        }
    }
    ours.each_comment_list(&mut |comments| comments.retain(|comment| !Conflict::is_mark(comment)));
    ours.recheck();
    Ok(ours)
}

pub(super) fn known_score(record: &Record) -> Option<Score> {
    record.score.filter(|&score| score != Score::Unfinished)
}

/// How many comments, marks, variations and set-ups stand on the main line and around it.
pub(super) fn annotations(record: &Record) -> usize {
    let on_move = |turn: &Move| {
        let notes = turn.notes();
        let marks = notes.nags.len() + notes.marks.len();
        marks + notes.all_comments().count() + notes.variations.len() + notes.setups.len()
    };
    let main = &record.main;
    let around = record.preamble.len() + record.closing.len();
    let before = main.comments.len() + main.setups.len();
    around + before + main.moves.iter().map(on_move).sum::<usize>()
}
