//! Giving the copy that is kept what only another copy has.

use crate::compare::key::Key;
use crate::compare::label::{Label, Labels};
use crate::compare::{Conflict, meaning, merge};
use crate::record::{CommentPlace, Line, Move, Record, Tag, tags};
use crate::syntax::{Score, TagRole};
use crate::tags::Date;

/// `kept` with the annotations, further moves and missing tags of `other`.
/// `None` if they would give a sound record a fault.
pub(super) fn absorb(kept: &Record, other: &Record) -> Option<Record> {
    let mut joined = kept.clone();
    add_missing_tags(&mut joined, other);
    if known_score(kept).is_none()
        && let Some(score) = known_score(other)
    {
        joined.write_score(score);
    }
    if annotations(other) == 0 && !has_own_moves(other, kept) {
        return Some(joined);
    }
    // With one header, a name that is spelled in two ways is no conflict.
    let theirs = Record {
        tags: joined.tags.clone(),
        score: joined.score,
        ..other.clone()
    };
    let [mut joined] = merge(None, &joined, &theirs)
        .into_records()
        .try_into()
        .ok()?;
    for turn in &mut joined.main.moves {
        drop_miswritten_line(turn);
    }
    let old_comments = [kept, other].into_iter().flat_map(CommentPlace::all);
    let old_marks: Vec<_> = old_comments
        .map(|(_, comment)| comment)
        .filter(|comment| Conflict::is_mark(comment))
        .collect();
    // Both copies' words stay, and nobody has to choose between them.
    joined.each_comment_list(&mut |comments| {
        comments.retain(|comment| !Conflict::is_mark(comment) || old_marks.contains(&comment));
    });
    joined.recheck();
    (joined.is_valid() || !kept.is_valid()).then_some(joined)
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

/// Whether it goes on for longer, or takes another way that is legal.
fn has_own_moves(other: &Record, kept: &Record) -> bool {
    let differs = Key::each(&other.main.moves, kept.game)
        .zip(Key::each(&kept.main.moves, kept.game))
        .any(|(one, other)| !one.matches(other));
    if other.is_valid() {
        differs || other.plies > kept.plies
    } else {
        other.main.moves.len() > kept.main.moves.len()
    }
}

fn add_missing_tags(record: &mut Record, other: &Record) {
    let [own_labels, labels] = [&*record, other].map(|one| Labels::of(&one.tags, one.day_order));
    let precision = |labels: &Labels| labels.date.map(Date::precision);
    let has_more_parts = |label| labels.parts(label).len() > own_labels.parts(label).len();
    let is_telling =
        |tag: &&Tag| tags::is_known(&tag.value) && !meaning::is_setting(tag, other.game);
    let own_count = record.tags.len();
    for tag in other.tags.iter().filter(is_telling) {
        let role = TagRole::of(&tag.name);
        let says_more = match role {
            Some(TagRole::Result) => continue,
            Some(TagRole::Black) => own_labels.parts(Label::Black).is_empty(),
            Some(TagRole::White) => own_labels.parts(Label::White).is_empty(),
            Some(TagRole::Date) => precision(&labels) > precision(&own_labels),
            Some(TagRole::Round) => has_more_parts(Label::Round),
            // Without its number, the game could be taken for another of the match.
            Some(TagRole::Event) => {
                labels.game_in_event().is_some() && own_labels.game_in_event().is_none()
            }
            // The count is that of the other's moves.
            _ if tag.is("PlyCount") => continue,
            _ => false,
        };
        let is_counterpart = |own: &&mut Tag| {
            let is_alike = own.is(&tag.name) || role.is_some() && TagRole::of(&own.name) == role;
            is_alike && !meaning::is_setting(own, other.game)
        };
        match record.tags[..own_count].iter_mut().find(is_counterpart) {
            None => record.tags.push(tag.clone()),
            Some(own) if says_more || !tags::is_known(&own.value) => own.value = tag.value.clone(),
            Some(own) if own.is("Annotator") && !own.value.contains(tag.value.as_str()) => {
                own.value = format!("{}; {}", own.value, tag.value).into();
            }
            Some(_) => {}
        }
    }
}

/// A merge keeps the other's moves as a variation, even if they are a slip of the pen. This leaves
/// only their comments and marks.
fn drop_miswritten_line(turn: &mut Move) {
    let is_miswritten = |line: &mut Line| {
        line.moves.iter().any(|turn| turn.play().is_none())
            && line.moves.iter().all(|turn| turn.variations().is_empty())
    };
    if turn.play().is_none() || !turn.comments().iter().any(Conflict::is_mark) {
        return;
    }
    let Some(line) = turn.variations_mut().pop_if(is_miswritten) else {
        return;
    };
    let on_moves = line.moves.iter().flat_map(Move::all_comments);
    let comments = meaning::introduction(&line)
        .chain(on_moves)
        .chain(&line.after);
    turn.comments_mut().extend(comments.cloned());
    if let [only] = &line.moves[..]
        && turn.nags().is_empty()
    {
        turn.nags_mut().extend(only.nags());
    }
}
