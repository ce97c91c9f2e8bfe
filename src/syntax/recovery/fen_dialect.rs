//! The ways in which programs and people depart from a FEN's grammar and still mean one position.

use crate::board::Side;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::fen::is_counter;

/// A move number has at most three digits.
const LAST_MOVE_NUMBER: u32 = 999;

pub fn warning(standard: &str) -> Diagnostic {
    let message = format!("this position is not in the standard form; read as `{standard}`");
    Diagnostic::unplaced(Code::OddFen, message)
}

/// The standard form of a draughts FEN that has another. The input has no white space.
pub fn of_draughts(fen: &str) -> Option<String> {
    let fields = fen
        .split([':', ';'])
        .map(|field| field.trim_end_matches('.'));
    let (counters, mut lists): (Vec<_>, Vec<_>) = fields.partition(|field| is_counter(field));
    if lists.len() < 2 {
        return None;
    }
    let side = match lists.remove(0) {
        "WW" => "W",
        "BB" => "B",
        side => side,
    };
    if lists.len() > 2 && lists.last() == Some(&"") {
        lists.pop();
    }
    match lists[..] {
        // The side to move is doubled.
        [again, one, other] if again.eq_ignore_ascii_case(side) => lists = vec![one, other],
        [only] => lists = two_lists_in(only)?.to_vec(),
        _ => {}
    }
    let lists: Vec<_> = lists.into_iter().map(with_plain_ranges).collect();
    let mut fields = vec![side];
    fields.extend(lists.iter().map(String::as_str));
    fields.extend(counters);
    Some(fields.join(":")).filter(|standard| standard != fen)
}

/// One list is two that have run together, or else leaves out a side that has no pieces.
fn two_lists_in(list: &str) -> Option<[&str; 2]> {
    let other = match list.as_bytes() {
        [b'W' | b'w', _, ..] => "B",
        [b'B' | b'b', _, ..] => "W",
        _ => return None,
    };
    // Among lettered squares, `B2` is a square.
    let is_numbered = list[1..]
        .trim_start_matches('K')
        .starts_with(char::is_numeric);
    match list.find(other) {
        Some(at) if is_numbered && at + 1 < list.len() => {
            Some([list[..at].trim_end_matches([',', '.']), &list[at..]])
        }
        Some(_) => None,
        None => Some([list, other]),
    }
}

/// `K1-K4` is `K1-4`. In `1-K4` it is not plain which are kings.
fn with_plain_ranges(list: &str) -> String {
    let items = list.split(',').map(|item| match item.split_once("-K") {
        Some((first, last)) if first.contains('K') => format!("{first}-{last}"),
        _ => item.to_owned(),
    });
    items.collect::<Vec<_>>().join(",")
}

/// The standard form of a Bushi FEN that has a last dot, its side to move twice, or chess's
/// counters.
pub fn of_bushi(fen: &str) -> Option<String> {
    let mut words: Vec<_> = fen
        .trim_end_matches(['.', ' '])
        .split_whitespace()
        .collect();
    if chess_move_number(fen).is_some() {
        words.truncate(words.len().saturating_sub(2));
    }
    if words.len() > 2 && words[1].eq_ignore_ascii_case(words[2]) {
        words.remove(2);
    }
    let is_same = words.iter().copied().eq(fen.split_whitespace());
    (!is_same).then(|| words.join(" "))
}

/// The last of the two counters that end a FEN of ranks, as in chess.
fn chess_move_number(fen: &str) -> Option<u32> {
    if !fen.contains('/') {
        return None;
    }
    let mut words = fen.trim_end_matches(['.', ' ']).split_whitespace();
    let number = words.next_back()?.parse().ok()?;
    words.next_back()?.parse::<u32>().ok().and(Some(number))
}

/// The number that a FEN gives to the next move.
pub fn move_number(fen: &str) -> Option<u32> {
    let in_field = fen.rsplit([':', ';']).find_map(|field| {
        let digits = field.trim().strip_prefix(['F', 'f'])?;
        digits.trim_end_matches(['.', ' ']).parse().ok()
    });
    let number = in_field.or_else(|| chess_move_number(fen))?;
    (1..=LAST_MOVE_NUMBER).contains(&number).then_some(number)
}

/// The FEN with `side` to move, if it has `?` for that.
#[inline]
pub fn with_side(fen: &str, side: Side) -> Option<String> {
    let (before, after) = fen.split_once('?')?;
    let follows_ranks = before.contains('/') && before.ends_with(' ');
    (before.is_empty() || follows_ranks).then(|| format!("{before}{}{after}", &side.name()[..1]))
}
