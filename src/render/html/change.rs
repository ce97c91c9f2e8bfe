//! What a move changes, packed into some 20 characters. `data.js` unpacks it.
//!
//! A change has four fields, each ended by `#`. A number is one character: see [`digit`].
//!
//! | Field | Holds |
//! |---|---|
//! | pieces | for each change that the route doesn't show, the square and its new letter, or `.` |
//! | route | the move and its bonus, parted by `/`: a sign for the kind, the path, `,`, the squares jumped |
//! | state | the number of one of the record's phrases |
//! | FEN | edits of the last [`short_fen`]: how much to keep, to drop and to insert, then what is inserted |

use super::PageBoard;
use crate::games::{Game, Play, PlayKind, Position};
use crate::render::captions::state_of_play;
use crate::render::{BoardView, Look};
use similar::{Algorithm, DiffTag, capture_diff_slices};

const FIELD_END: char = '#';

/// What the page shows of a position. The default is what a record's start is compared with.
#[derive(Clone, Default)]
pub(super) struct Shown {
    /// A letter or a dot for each playing square.
    pieces: Vec<char>,
    fen: Vec<char>,
}

/// Packs the changes of one record.
#[derive(Default)]
pub(super) struct Packer {
    /// Such as "White to move", each once.
    pub phrases: Vec<String>,
}

impl Packer {
    /// Takes `shown` to `position`, and returns the change.
    pub fn advance(
        &mut self,
        shown: &mut Shown,
        position: &Position,
        play: Option<&Play>,
    ) -> String {
        let game = position.game();
        let letter = |square| {
            let piece = position.piece_at(square);
            piece.map_or('.', |piece| Look::ASCII.sign(piece))
        };
        let next = Shown {
            pieces: game.squares().map(letter).collect(),
            fen: short_fen(position).chars().collect(),
        };
        shown.pieces.resize(next.pieces.len(), '.');
        for leg in std::iter::successors(play, |leg| leg.bonus()) {
            slide(&mut shown.pieces, leg, game);
        }
        let fields = [
            changed_pieces(&shown.pieces, &next.pieces),
            play.map(|play| route(play, game)).unwrap_or_default(),
            self.state(position),
            edits(&shown.fen, &next.fen),
        ];
        *shown = next;
        fields.map(|field| format!("{field}{FIELD_END}")).concat()
    }

    fn state(&mut self, position: &Position) -> String {
        let phrase = state_of_play(position);
        let known = self.phrases.iter().position(|known| *known == phrase);
        let number = known.unwrap_or(self.phrases.len());
        self.phrases.extend(known.is_none().then_some(phrase));
        digit(number).into()
    }
}

/// The first 64 numbers are `?` to `~`, which take one byte. The others go on from `À`, past the
/// control characters.
fn digit(number: usize) -> char {
    let code = if number < 64 {
        '?' as usize + number
    } else {
        'À' as usize + number - 64
    };
    char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// The FEN, with `=` for a start that only lists the board's rows, which the script can do itself.
fn short_fen(position: &Position) -> String {
    let mut rows = Vec::new();
    for row in BoardView::of(position).rows() {
        let pieces: Vec<_> = row
            .iter()
            .map(|&square| position.piece_at(square))
            .collect();
        let runs = pieces.chunk_by(|one, other| one.is_none() && other.is_none());
        let spelled = runs.map(|run| match run[0] {
            Some(piece) => Look::ASCII.sign(piece).to_string(),
            None => run.len().to_string(),
        });
        rows.push(spelled.collect::<String>());
    }
    let fen = position.fen();
    match fen.strip_prefix(&rows.join("/")) {
        Some(rest) => format!("={rest}"),
        None => fen,
    }
}

/// Takes a piece along its route, as `partWay` in `board.js` does.
fn slide(pieces: &mut [char], leg: &Play, game: Game) {
    let path = PageBoard::numbers(leg.path(), game);
    let (Some(&from), Some(&to)) = (path.first(), path.last()) else {
        return;
    };
    let mover = std::mem::replace(&mut pieces[from], '.');
    for square in PageBoard::numbers(leg.captured(), game) {
        pieces[square] = '.';
    }
    if leg.kind() != PlayKind::Leave {
        pieces[to] = mover;
    }
}

fn changed_pieces(old: &[char], new: &[char]) -> String {
    let mut field = String::new();
    for (square, (&old, &letter)) in old.iter().zip(new).enumerate() {
        if letter != old {
            field.extend([digit(square), letter]);
        }
    }
    field
}

fn route(play: &Play, game: Game) -> String {
    let digits = |squares| PageBoard::numbers(squares, game).into_iter().map(digit);
    let mut field = String::from(match play.kind() {
        PlayKind::Capture => "*",
        PlayKind::Leave => "!",
        _ => "-",
    });
    field.extend(digits(play.path()));
    if !play.over().is_empty() {
        field.push(',');
        field.extend(digits(play.over()));
    }
    if let Some(bonus) = play.bonus() {
        field.push('/');
        field += &route(bonus, game);
    }
    field
}

fn edits(old: &[char], new: &[char]) -> String {
    /// The three numbers of an edit cost as much as inserting this many characters again.
    const EDIT_COST: usize = 3;
    let mut spans: Vec<(std::ops::Range<usize>, std::ops::Range<usize>)> = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, old, new) {
        let (tag, dropped, inserted) = operation.as_tag_tuple();
        if tag == DiffTag::Equal {
            continue;
        }
        // The place in each text is counted here, from the lengths alone.
        let (old_end, new_end) = spans.last().map_or((0, 0), |(old, new)| (old.end, new.end));
        let kept = if tag == DiffTag::Insert {
            inserted.start - new_end
        } else {
            dropped.start - old_end
        };
        let dropped = old_end + kept..old_end + kept + dropped.len();
        let inserted = new_end + kept..new_end + kept + inserted.len();
        match spans.last_mut() {
            Some((old, new)) if kept <= EDIT_COST => {
                (old.end, new.end) = (dropped.end, inserted.end)
            }
            _ => spans.push((dropped, inserted)),
        }
    }
    let (mut field, mut done) = (String::new(), 0);
    for (dropped, inserted) in spans {
        field.extend([dropped.start - done, dropped.len(), inserted.len()].map(digit));
        field.extend(&new[inserted]);
        done = dropped.end;
    }
    field
}
