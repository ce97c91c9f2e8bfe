//! Two score sheets of one game. Before they are merged, each gets the moves that only the other
//! knows, and loses the slips that the rules refute. What still differs is left to the merge.

mod columns;
mod judge;
mod plies;

pub(in crate::compare) use plies::known_keys;

use crate::compare::align::variation_like;
use crate::games::Game;
use crate::record::{Comment, Move, Record};
use crate::syntax::{UNKNOWN_MOVE, alphabet, command, is_blank_move, is_unknown_move};
use columns::{Column, line_up, shared_length};
use plies::{Origin, Ply, first_number, is_complete};

pub(super) fn reconcile(mut base: Option<&mut Record>, mut sides: [&mut Record; 2]) {
    let [ours, theirs] = [&*sides[0], &*sides[1]];
    let all: Vec<_> = [ours, theirs].into_iter().chain(base.as_deref()).collect();
    if all.iter().all(|record| is_complete(record)) {
        return;
    }
    let firsts: Vec<_> = all.iter().map(|one| first_number(one, &all)).collect();
    let game = ours.game;
    let start = ours.start.clone().filter(|_| ours.start == theirs.start);
    let start = start.and_then(|start| ours.main.position_before(0, Some(&start)));

    let old = base.as_mut().map(|base| Ply::take_all(base, firsts[2]));
    let [mut ours, mut theirs] = [0, 1].map(|side| Ply::take_all(sides[side], firsts[side]));
    columns::place_lone_moves(&mut ours, &theirs);
    columns::place_lone_moves(&mut theirs, &ours);
    if let Some(old) = &old {
        find_origins(&mut ours, old);
        find_origins(&mut theirs, old);
    }
    let mut columns = line_up([ours, theirs]);
    if old.is_none() {
        read_last_queries(&mut columns);
    }
    let length = shared_length(&columns);
    let shared = &mut columns[..length];
    shared.iter_mut().for_each(|one| read_queries(one, game));
    let winners = start.map_or(Vec::new(), |start| judge::winners(shared, start));
    for (at, winner) in winners.into_iter().enumerate() {
        if let Some(winner) = winner.filter(|_| is_open_to_judge(&shared[at], game)) {
            overrule(&mut shared[..=at], winner, game);
        }
    }
    fill_gaps(shared, game);

    // What both sides now have in a gap of the base is no change by either.
    if let Some((base, old)) = base.zip(old) {
        let agreed = shared.iter().filter_map(|column| {
            let [x, y] = [column[0].as_ref()?, column[1].as_ref()?];
            let text = [UNKNOWN_MOVE, x.turn.text()][usize::from(x.key.agrees(y.key))];
            (!x.is_missing).then(|| Ply::new(Move::new(text), game))
        });
        let mut columns = line_up([old, agreed.collect()]);
        for column in &mut columns {
            if let [Some(old), Some(agreed)] = column
                && !old.is_known()
            {
                old.set_text(agreed.turn.text(), game);
                old.is_missing = false;
            }
        }
        put_back(&mut columns, 0, base);
    }
    for (side, record) in sides.iter_mut().enumerate() {
        put_back(&mut columns, side, record);
    }
}

fn find_origins(plies: &mut [Ply], base: &[Ply]) {
    let mut has_base_ended = base.is_empty();
    for [old, own] in columns::indexes([base, plies]) {
        if let Some(own) = own {
            plies[own].origin = match old.map(|old| &base[old]) {
                Some(old) if old.key.matches(plies[own].key) => Origin::Kept,
                Some(old) if !old.is_known() => Origin::New,
                None if has_base_ended => Origin::New,
                _ => Origin::Edited,
            };
        }
        has_base_ended |= old == base.len().checked_sub(1);
    }
}

/// Takes `44-3?` beside `44-39` for a half-legible move. After a gap the rules couldn't tell.
fn read_queries(column: &mut Column, game: Option<Game>) {
    let [Some(x), Some(y)] = column else { return };
    let mut pair = [x, y];
    pair.sort_by_key(|ply| ply.turn.text().len());
    let [short, long] = pair;
    if long
        .turn
        .text()
        .strip_suffix(|last: char| last.is_ascii_digit())
        == Some(short.turn.text())
    {
        short.read_query_as_digit(game);
    }
}

/// Takes a `??` at the end of one sheet for the last move, if only the other sheet has that move
/// and it doesn't have the mark. Alone, the sheet couldn't show that a move was due.
fn read_last_queries(columns: &mut [Column]) {
    const TWO_QUERIES: u32 = 4;
    let [.., [Some(x), Some(y)], last] = columns else {
        return;
    };
    let (short, long) = match last {
        [None, Some(_)] => (x, y),
        [Some(_), None] => (y, x),
        _ => return,
    };
    if short.turn.nags().last() == Some(&TWO_QUERIES) && !long.turn.nags().contains(&TWO_QUERIES) {
        short.turn.nags_mut().pop();
        leave_trace(last, "??");
    }
}

/// False where one side meant to differ: it changed the base's move, or has the other's as a
/// variation.
fn is_open_to_judge(column: &Column, game: Option<Game>) -> bool {
    let is_slip = |own: &Ply, other: &Ply| {
        let others = std::slice::from_ref(&other.turn);
        own.origin != Origin::Kept && variation_like(&own.turn, others, game).is_none()
    };
    match column {
        [Some(x), Some(y)] => is_slip(x, y) && is_slip(y, x),
        _ => column.iter().flatten().all(|ply| ply.origin == Origin::New),
    }
}

/// Makes both sheets say what the `winner` does in the last column.
fn overrule(columns: &mut [Column], winner: usize, game: Option<Game>) {
    let Some((column, earlier)) = columns.split_last_mut() else {
        return;
    };
    let right = column[winner].as_ref().map(|ply| ply.turn.bare());
    match (right, &mut column[1 - winner]) {
        (Some(right), Some(wrong)) => {
            if is_unknown_move(&format!("{}?", wrong.turn.text())) {
                wrong.read_query_as_digit(game);
            }
            let was = wrong.turn.text.clone();
            wrong.set_text(right.text(), game);
            leave_trace(column, &was);
        }
        (Some(right), left_out @ None) => {
            *left_out = Some(Ply::new(right, game));
            leave_trace(column, "");
        }
        // A move too many leaves its comments and marks to the one before.
        (None, surplus) => {
            let is_plain =
                |ply: &mut Ply| ply.turn.variations().is_empty() && ply.turn.setups().is_empty();
            if let Some(before) = earlier.iter_mut().rfind(|one| one[1 - winner].is_some())
                && let Some(heir) = &mut before[1 - winner]
                && let Some(Ply { turn, .. }) = surplus.take_if(is_plain)
            {
                let notes = heir.turn.notes_mut();
                notes.comments.extend(turn.all_comments().cloned());
                notes.nags.extend(turn.nags());
                notes.marks.extend_from_slice(&turn.notes().marks);
                leave_trace(before, turn.text());
            }
        }
    }
}

fn leave_trace(column: &mut Column, was: &str) {
    let trace = command::trace(was);
    let has_trace = |ply: &Ply| ply.turn.all_comments().any(|one| one.text.contains(&trace));
    if !column.iter().flatten().any(has_trace) {
        for ply in column.iter_mut().flatten() {
            ply.turn.comments_mut().insert(0, Comment::new(&trace));
        }
    }
}

fn fill_gaps(columns: &mut [Column], game: Option<Game>) {
    let missing = |column: &Column| column.iter().flatten().filter(|ply| ply.is_missing).count();
    for run in columns.chunk_by_mut(|one, next| missing(one) > 0 && missing(next) > 0) {
        // Where both skip the same numbers, the numbers may be wrong.
        if run.iter().any(|column| missing(column) < 2) {
            run.iter_mut().for_each(|column| fill(column, game));
        }
    }
}

/// Gives both plies the fullest text of their move, if they agree.
fn fill(column: &mut Column, game: Option<Game>) {
    let [Some(x), Some(y)] = column else { return };
    let is_edit = x.confirms(y) && [x.origin, y.origin].contains(&Origin::Kept);
    if !x.key.agrees(y.key) || is_edit {
        return;
    }
    let mut pair = [x, y];
    pair.sort_by_key(|ply| {
        let legible = ply.turn.text().matches(char::is_alphanumeric).count();
        (ply.is_known(), legible, ply.turn.text.clone())
    });
    let [worse, better] = pair;
    let (was, mut text) = (worse.turn.text.clone(), better.turn.text().to_owned());
    let is_blank = was == "--" || is_blank_move(&was);
    let joined = overlay(&text, &was);
    let is_lost = !worse.is_known() && !is_blank && joined.is_none();
    if let Some(joined) = joined.filter(|_| !better.is_known() && !is_blank) {
        text = joined;
    }
    if worse.is_missing {
        let notes = better.turn.notes();
        let (number, reply) = (notes.number, notes.reply);
        let notes = worse.turn.notes_mut();
        (notes.number, notes.reply) = (number, reply);
    }
    for ply in [worse, better] {
        ply.set_text(&text, game);
        ply.is_missing = false;
    }
    if is_lost {
        leave_trace(column, &was);
    }
}

/// All that can be read in two writings of a move, such as `3?-28` and `32-?`. `None` if they
/// contradict each other.
fn overlay(one: &str, other: &str) -> Option<String> {
    let is_blank = |square: &str| square.chars().all(|sign| sign == '?');
    let mut others = other.split(alphabet::is_mark_char);
    let mut joined = String::new();
    for piece in one.split_inclusive(alphabet::is_mark_char) {
        let square = piece.trim_end_matches(alphabet::is_mark_char);
        match others.next()? {
            other if is_blank(other) => joined.push_str(square),
            other if is_blank(square) => joined.push_str(other),
            other if other.len() != square.len() => return None,
            other => {
                for signs in square.chars().zip(other.chars()) {
                    joined.push(match signs {
                        ('?', sign) | (sign, '?') => sign,
                        (sign, other) => (sign == other).then_some(sign)?,
                    });
                }
            }
        }
        joined.push_str(&piece[square.len()..]);
    }
    joined.extend(
        others
            .next()
            .filter(|_| one.ends_with(alphabet::is_mark_char)),
    );
    others.next().is_none().then_some(joined)
}

/// Makes one sheet's plies the main line of its record again.
fn put_back(columns: &mut [Column], side: usize, record: &mut Record) {
    let plies = columns.iter_mut().filter_map(|column| column[side].take());
    record
        .main
        .moves
        .extend(plies.filter(|ply| !ply.is_missing).map(|ply| ply.turn));
    // This also drops the number that showed a gap, if all of that is filled.
    record.recheck();
}
