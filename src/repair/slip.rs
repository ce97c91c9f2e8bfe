//! The slips that people make, and how unlikely each is.

use crate::games::{Conventions, Game, Notation, Square};
use crate::syntax::{SquareName, chars};
use std::ops::Range;

/// Tenths of a natural log of the odds against: 23 more is ten times less likely.
///
/// Each is a guess at a kind's share of all slips, divided among the ways of making it in one
/// move. The common kinds lie close together on purpose, so that `fix` never chooses between two
/// of them on these guesses alone.
pub(super) type Cost = u32;

pub(super) const SHORT_FOR_SEVERAL: Cost = 20;
pub(super) const MISSING_PLUS: Cost = 40;
pub(super) const BACKWARDS: Cost = 44;
pub(super) const WRITTEN_TWICE: Cost = 42;
pub(super) const SWAPPED_MOVES: Cost = 50;
/// The choice among the legal moves comes on top of this.
pub(super) const LEFT_OUT: Cost = 40;
/// Likewise. A turn looks whole without its bonus, so that is easier to forget.
pub(super) const BONUS_LEFT_OUT: Cost = 28;
pub(super) const MISSING_CHARACTER: Cost = 50;
const SWAPPED_CHARACTERS: Cost = 48;
const SIMILAR_CHARACTER: Cost = 47;
pub(super) const WRONG_CHARACTER: Cost = 50;
pub(super) const SPACE_IN_MOVE: Cost = 54;
const DOUBLED_CHARACTER: Cost = 50;
pub(super) const EXTRA_CHARACTER: Cost = 58;
const NEIGHBOUR: Cost = 54;
const MIRRORED: Cost = 56;
/// A wrong square, kind of piece or side to move. A set-up is copied with as little care as a move.
pub(super) const IN_SETUP: Cost = 52;
pub(super) const WRONG_COLOUR: Cost = 56;
/// A piece too many or too few in a set-up.
pub(super) const PIECE_MISCOUNTED: Cost = 62;
/// A move that ignores a compulsory capture, and that the opponent lets stand.
pub(super) const MISSED_CAPTURE: Cost = 54;
/// A player who has begun a capture seldom overlooks the rest of it.
pub(super) const CAPTURE_CUT_SHORT: Cost = 66;
/// A capture that both players overlook stays due, so it is soon missed again.
pub(super) const MISSED_AGAIN: Cost = 8;
/// A Bushi jump or bonus that a rule forbids, and that the opponent lets stand.
pub(super) const RULE_OVERLOOKED: Cost = 62;
/// A move to a square that the piece can't reach is seldom let stand.
pub(super) const OUT_OF_REACH: Cost = 100;
/// The dearest of the common slips.
pub(super) const COMMON: Cost = EXTRA_CHARACTER;
/// A chain or a turn that goes on for one hop too many.
pub(super) const HOP: Cost = 70;
pub(super) const OTHER_SQUARE: Cost = 90;
pub(super) const STRAY_MOVE: Cost = 105;
pub(super) const OTHER_MOVE: Cost = 110;
/// For a move whose mark doesn't suit it, in a record whose marks are otherwise right.
pub(super) const ODD_MARK: Cost = 30;
/// For leaving the move numbers out of step, where another repair explains them.
pub(super) const ODD_NUMBERS: Cost = 25;
pub(super) const WRONG_RESULT: Cost = 40;
/// For a line that stops short of the stated win, where another reading of its FEN plays it out.
pub(super) const NO_WIN_ON_BOARD: Cost = 20;
/// For a set-up that lists a square twice, or draws a warning such as a man on its crowning row.
pub(super) const ODD_SETUP: Cost = 20;

/// How much of the likelihood the best repair must hold for `fix` to make it unasked.
const SURE: f64 = 0.85;

/// Whether the first of some costs, which is the least, holds enough of the likelihood.
pub(super) fn is_clear_best(mut costs: impl Iterator<Item = Cost>) -> bool {
    let Some(best) = costs.next() else {
        return false;
    };
    let rivals: f64 = costs
        .map(|cost| (-f64::from(cost - best) / 10.0).exp())
        .sum();
    (1.0 + rivals) * SURE <= 1.0
}

/// A longer text is no slip for a move.
pub(super) const LONGEST: usize = 120;
const DIGITS: &str = "0123456789";
const FILES: &str = "abcdefghijklmnopqrstuvwxyz";

/// Calls `meant` with what a well-formed move may be a slip for, by changes within its squares.
pub(super) fn in_squares(text: &str, game: Game, meant: &mut dyn FnMut(&str, Cost)) {
    if text.len() > LONGEST {
        return;
    }
    let text: String = text.chars().map(chars::plain).collect();
    let squares = squares(&text);
    let files = &FILES[..game.size().0.into()];
    let mut splicer = Splicer {
        text: &text,
        buffer: String::new(),
        meant,
    };
    for (range, name) in &squares {
        // No square has three digits, and a rank has two only on a large board.
        let digits = text[range.clone()].bytes().filter(u8::is_ascii_digit);
        let may_lack_digit = digits.count() == 1 && (name.is_numeric() || game.size().1 > 9);
        splicer.characters(
            range.clone(),
            |old| {
                if old.is_ascii_digit() { DIGITS } else { files }
            },
            "",
        );
        if may_lack_digit {
            splicer.missing_digit(range.end - 1, *name);
        }
        for (other, cost) in relatives(*name, game) {
            splicer.put(
                range.clone(),
                &in_case_of(&text[range.clone()], other),
                cost,
            );
        }
    }
    let legs = text.find('+').map_or(squares.len(), |plus| {
        squares.partition_point(|(range, _)| range.start < plus)
    });
    if let Some(plus) = text.find('+') {
        splicer.put(plus..text.len(), "", HOP);
    }
    for leg in [&squares[..legs], &squares[legs..]]
        .into_iter()
        .filter(|leg| leg.len() > 1)
    {
        if leg.len() > 2 {
            for pair in leg.windows(2) {
                splicer.put(pair[0].0.end..pair[1].0.end, "", HOP);
            }
        }
        let names = || leg.iter().map(|(_, name)| *name);
        splicer.rename(leg, names().rev().map(Some), BACKWARDS);
        if leg.len() > 2 {
            splicer.put(
                leg[0].0.start..leg[leg.len() - 1].0.end,
                &reversed(&text, leg),
                BACKWARDS,
            );
        }
        for mirror in 0..3 {
            splicer.rename(
                leg,
                names().map(|name| moved(name, game, |square| mirrors(square, game)[mirror])),
                MIRRORED,
            );
        }
    }
}

/// Calls `meant` with every text that is one character away.
pub(super) fn in_characters(text: &str, game: Game, meant: &mut dyn FnMut(&str, Cost)) {
    if text.len() <= LONGEST {
        let alphabet = if text.contains(|letter: char| letter.is_alphabetic() && letter != 'x') {
            Conventions::of(game).move_characters
        } else {
            "0123456789-x:abcdefghij"
        };
        Splicer {
            text,
            buffer: String::new(),
            meant,
        }
        .characters(0..text.len(), |_| alphabet, alphabet);
    }
}

struct Splicer<'a> {
    text: &'a str,
    buffer: String,
    meant: &'a mut dyn FnMut(&str, Cost),
}

impl Splicer<'_> {
    fn put(&mut self, range: Range<usize>, new: &str, cost: Cost) {
        self.buffer.clear();
        self.buffer.push_str(&self.text[..range.start]);
        self.buffer.push_str(new);
        self.buffer.push_str(&self.text[range.end..]);
        if self.buffer != self.text
            && (!has_leading_zero(&self.buffer) || has_leading_zero(self.text))
        {
            (self.meant)(&self.buffer, cost);
        }
    }

    fn characters<'s>(
        &mut self,
        range: Range<usize>,
        instead_of: impl Fn(char) -> &'s str,
        missing: &str,
    ) {
        let text = self.text;
        let is_upper = text.contains(char::is_uppercase)
            && !text.contains(char::is_lowercase)
            && !text.starts_with(|c: char| c.is_ascii_digit());
        let cased = |new: char| {
            if is_upper {
                new.to_ascii_uppercase()
            } else {
                new
            }
        };
        let mut previous = None;
        for (at, old) in text[range.clone()]
            .char_indices()
            .map(|(at, old)| (range.start + at, old))
        {
            let here = at..at + old.len_utf8();
            for new in instead_of(old).chars().map(cased) {
                let cost = if is_similar(old, new) {
                    SIMILAR_CHARACTER
                } else {
                    WRONG_CHARACTER
                };
                self.put(here.clone(), new.encode_utf8(&mut [0; 4]), cost);
            }
            let is_doubled = previous.is_some_and(|(_, before)| before == old);
            self.put(
                here.clone(),
                "",
                if is_doubled {
                    DOUBLED_CHARACTER
                } else {
                    EXTRA_CHARACTER
                },
            );
            if let Some((start, before)) = previous.replace((at, old)) {
                self.put(
                    start..here.end,
                    &String::from_iter([old, before]),
                    SWAPPED_CHARACTERS,
                );
            }
        }
        for at in (range.start..=range.end).filter(|&at| text.is_char_boundary(at)) {
            for new in missing.chars() {
                self.put(
                    at..at,
                    cased(new).encode_utf8(&mut [0; 4]),
                    MISSING_CHARACTER,
                );
            }
        }
    }

    /// Puts a second digit before or after the only one of `name`, which stands at `at`.
    fn missing_digit(&mut self, at: usize, name: SquareName) {
        // A rank of two digits is 10, 11 or 12.
        let (tens, units) = if name.is_numeric() {
            (DIGITS, DIGITS)
        } else {
            ("1", "012")
        };
        for (at, digits) in [(at, tens), (at + 1, units)] {
            for digit in digits.chars() {
                self.put(at..at, digit.encode_utf8(&mut [0; 4]), MISSING_CHARACTER);
            }
        }
    }

    /// Gives each square of a leg a new name, if all have one.
    fn rename(
        &mut self,
        leg: &[(Range<usize>, SquareName)],
        names: impl Iterator<Item = Option<SquareName>>,
        cost: Cost,
    ) {
        let (start, mut end) = (leg[0].0.start, leg[0].0.start);
        let mut renamed = String::new();
        for ((range, _), name) in leg.iter().zip(names) {
            let Some(name) = name else { return };
            renamed.extend([
                &self.text[end..range.start],
                &in_case_of(&self.text[range.clone()], name),
            ]);
            end = range.end;
        }
        self.put(start..end, &renamed, cost);
    }
}

/// A leg's squares and marks from the last to the first.
fn reversed(text: &str, leg: &[(Range<usize>, SquareName)]) -> String {
    let hops = leg
        .windows(2)
        .rev()
        .flat_map(|pair| [pair[1].0.clone(), pair[0].0.end..pair[1].0.start]);
    hops.chain([leg[0].0.clone()])
        .map(|range| &text[range])
        .collect()
}

fn has_leading_zero(text: &str) -> bool {
    text.starts_with('0')
        || text
            .as_bytes()
            .windows(2)
            .any(|pair| pair[1] == b'0' && !pair[0].is_ascii_digit())
}

/// Next to each other in the alphabet, or alike in handwriting and print.
fn is_similar(one: char, other: char) -> bool {
    u32::from(one).abs_diff(other.into()) == 1 || look_alike(one, other)
}

pub(super) fn look_alike(one: char, other: char) -> bool {
    const ALIKE: [&[u8]; 10] = [
        b"38B", b"17", b"1lI", b"0Oo", b"06", b"68b", b"5S", b"2Z", b"9g", b"ce",
    ];
    let has = |group: &[u8], wanted: char| group.iter().any(|&byte| char::from(byte) == wanted);
    ALIKE
        .iter()
        .any(|group| has(group, one) && has(group, other))
}

fn in_case_of(model: &str, name: SquareName) -> String {
    let name = name.to_string();
    if model.starts_with(char::is_uppercase) {
        name.to_uppercase()
    } else {
        name
    }
}

/// Each square's name, and where it stands.
fn squares(text: &str) -> Vec<(Range<usize>, SquareName)> {
    let mut squares = Vec::new();
    let mut end = 0;
    for run in text
        .as_bytes()
        .chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit())
    {
        let start = end;
        end += run.len();
        if run[0].is_ascii_digit() {
            let with_file = start.checked_sub(1).map(|start| start..end);
            let named =
                |range: Range<usize>| Some((range.clone(), SquareName::parse(text.get(range)?)?));
            squares.extend(with_file.and_then(named).or_else(|| named(start..end)));
        }
    }
    squares
}

/// The square as seen from the other player's seat, and in a mirror at the side or at the end.
pub(super) fn mirrors(Square { file, rank }: Square, game: Game) -> [Square; 3] {
    let (files, ranks) = game.size();
    let (across, along) = (files - 1 - file, ranks - 1 - rank);
    // Where one colour is played on, a row's squares are counted from its other end.
    let across_by_count = if game.name_of(Square::new(across, rank)).is_some() {
        across
    } else {
        across ^ 1
    };
    let along_by_count = if game.name_of(Square::new(file, along)).is_some() {
        file
    } else {
        file ^ 1
    };
    [
        Square::new(across, along),
        Square::new(across_by_count, rank),
        Square::new(along_by_count, along),
    ]
}

fn moved(name: SquareName, game: Game, to: impl Fn(Square) -> Square) -> Option<SquareName> {
    game.rules
        .name_of(to(game.rules.square(name)?), Notation::of(name))
}

/// The squares for which this one is often written.
fn relatives(name: SquareName, game: Game) -> Vec<(SquareName, Cost)> {
    let straight = if game.plays_on_one_colour() { 2 } else { 1 };
    let steps = [
        (1, 1),
        (1, -1),
        (-1, 1),
        (-1, -1),
        (straight, 0),
        (-straight, 0),
        (0, straight),
        (0, -straight),
    ];
    let neighbours = steps.into_iter().filter_map(|(files, ranks)| {
        moved(name, game, |at| {
            Square::new(
                at.file.wrapping_add_signed(files),
                at.rank.wrapping_add_signed(ranks),
            )
        })
    });
    let numbers = [name.index().wrapping_sub(1), name.index() + 1]
        .into_iter()
        .filter(|&number| name.is_numeric() && number < 1000);
    let neighbours = neighbours.chain(numbers.map(|number| SquareName::numeric(number as u16)));
    let mirrored =
        (0..3).filter_map(|mirror| moved(name, game, |square| mirrors(square, game)[mirror]));
    neighbours
        .map(|name| (name, NEIGHBOUR))
        .chain(mirrored.map(|name| (name, MIRRORED)))
        .collect()
}
