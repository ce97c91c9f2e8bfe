//! The slips that people make in a set-up, and the FEN that undoes one.

use super::fen_text::{self, Lists};
use super::slip::{self, Cost};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::games::{Engine, Game, Notation, Piece, PieceLook, Position, Side, Square};
use crate::syntax::SquareName;

/// A line shorter than this fits too many positions to tell which one was meant.
pub(super) const FEWEST_PLIES: usize = 4;

/// How the position that was meant differs from the one that is written.
#[derive(Clone, Copy)]
pub(super) enum SetupSlip {
    Square {
        piece: Piece,
        written: Square,
        meant: Square,
    },
    Piece {
        square: Square,
        written: Piece,
        meant: Piece,
    },
    Missing(Square, Piece),
    Extra(Square, Piece),
    SideToMove(Side),
}

/// Calls `visit` with each position for which `written` may be a slip.
pub(super) fn candidates<E: Engine>(
    written: &E,
    notation: Notation,
    mut visit: impl FnMut(SetupSlip, E),
) {
    let game = written.game();

    let named = game
        .squares()
        .filter_map(|square| Some((square, game.rules.name_of(square, notation)?)));
    let (empty, occupied): (Vec<_>, Vec<_>) =
        named.partition(|&(square, _)| written.piece_at(square).is_none());
    let reach = if game.plays_on_one_colour() { 2 } else { 1 };

    let waiting = written.side().opponent();
    visit(
        SetupSlip::SideToMove(waiting),
        written.with_side_to_move(waiting),
    );
    for (square, name) in occupied {
        let Some(piece) = written.piece_at(square) else {
            continue;
        };
        let without = written.without_piece(square);
        let mirrors = slip::mirrors(square, game);
        for &(other, other_name) in &empty {
            let (files, ranks) = (
                square.file.abs_diff(other.file),
                square.rank.abs_diff(other.rank),
            );
            let is_near = files + ranks <= 2 && files.max(ranks) <= reach;
            if (is_near || mirrors.contains(&other) || are_one_character_apart(name, other_name))
                && let Some(position) = without.with_piece(other, piece)
            {
                visit(
                    SetupSlip::Square {
                        piece,
                        written: square,
                        meant: other,
                    },
                    position,
                );
            }
        }
        for meant in game
            .pieces()
            .filter(|other| (other.side == piece.side) != (other.kind == piece.kind))
        {
            if let Some(position) = written.with_other_piece(square, meant) {
                visit(
                    SetupSlip::Piece {
                        square,
                        written: piece,
                        meant,
                    },
                    position,
                );
            }
        }
        visit(SetupSlip::Extra(square, piece), without);
    }
    for piece in game.pieces() {
        for &(square, _) in &empty {
            // All pieces of this kind are on the board already.
            let Some(position) = written.with_piece(square, piece) else {
                break;
            };
            visit(SetupSlip::Missing(square, piece), position);
        }
    }
}

/// Whether one wrong, missing or swapped character, or a count that is off by one, parts two names.
fn are_one_character_apart(one: SquareName, other: SquareName) -> bool {
    if let (Some(one), Some(other)) = (one.file_and_rank(), other.file_and_rank()) {
        return one.0 == other.0 || one.1 == other.1;
    }
    let (low, high) = (
        one.index().min(other.index()),
        one.index().max(other.index()),
    );
    let is_swapped = (low / 10, low % 10) == (high % 10, high / 10);
    low / 10 == high / 10
        || low % 10 == high % 10
        || low == high / 10
        || low + 1 == high
        || is_swapped
}

/// A slip undone in the text of a FEN.
pub(super) struct MendedFen {
    pub text: String,
    pub in_words: String,
    /// What the kind of slip costs, before any evidence.
    pub kind_cost: Cost,
    pub cost: Cost,
}

/// A FEN as it is written, against which its repairs are weighed.
pub(super) struct WrittenFen<'a> {
    text: &'a str,
    game: Game,
    notation: Notation,
    lists: Lists,
    warnings: usize,
    has_uncrowned: bool,
}

impl<'a> WrittenFen<'a> {
    pub fn new(text: &'a str, game: Game, notation: Notation) -> Self {
        let warnings = game
            .read_fen(text)
            .map(|(_, warnings)| warnings)
            .unwrap_or_default();
        WrittenFen {
            text,
            game,
            notation,
            lists: Lists::of(text),
            warnings: warnings.len(),
            has_uncrowned: warnings.iter().any(is_uncrowned),
        }
    }

    /// Calls `visit` with each FEN that differs in a name that looks mistyped, and its position.
    pub fn retypings(&self, mut visit: impl FnMut(String, Cost, Position)) {
        const ALPHABET: [char; 11] = ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9', ','];
        for suspect in self.lists.suspects() {
            let is_lettered = self.text[suspect.clone()].starts_with(char::is_alphabetic);
            let lettered = is_lettered.then(|| fen_text::alphabet(self.game, self.text));
            let alphabet = lettered.as_deref().unwrap_or(&ALPHABET);
            fen_text::retypings(self.text, suspect, alphabet, |text, cost| {
                if cost <= slip::COMMON
                    && let Ok(position) = self.game.position(&text)
                {
                    visit(text, cost, position);
                }
            });
        }
    }

    pub fn retyped(&self, text: String, cost: Cost) -> Option<MendedFen> {
        let in_words = retyped_in_words(self.text, &text);
        self.mended(text, in_words, cost)
    }

    pub fn undo(&self, slip: SetupSlip, meant: &Position) -> Option<MendedFen> {
        let in_words = slip.in_words(self.game, self.notation);
        if let Some(text) = slip.undone_in(self, meant) {
            return self.mended(text, in_words, slip.cost());
        }
        // A list that is written anew is in order whatever was meant.
        let text = respelled(self.text, meant, self.notation);
        let cost = slip.cost() - self.credit_for_warnings(&text)?;
        // A FEN that draws its ranks names no squares, so no small slip takes a piece far.
        let is_far = matches!(slip, SetupSlip::Square { written, meant, .. }
            if written.file.abs_diff(meant.file).max(written.rank.abs_diff(meant.rank)) > 1);
        let kind_cost = if is_far && self.lists.count() == 0 {
            slip::OTHER_SQUARE
        } else {
            slip.cost()
        };
        Some(MendedFen {
            text,
            in_words,
            kind_cost,
            cost,
        })
    }

    fn mended(&self, text: String, in_words: String, kind_cost: Cost) -> Option<MendedFen> {
        let cost = self
            .lists
            .weigh(&text, kind_cost - self.credit_for_warnings(&text)?);
        Some(MendedFen {
            text,
            in_words,
            kind_cost,
            cost,
        })
    }

    /// `None` if `mended` can't be read, or draws a new warning such as a man on its crowning row.
    fn credit_for_warnings(&self, mended: &str) -> Option<Cost> {
        let (_, warnings) = self.game.read_fen(mended).ok()?;
        if warnings.len() > self.warnings {
            return None;
        }
        let crowns = self.has_uncrowned && !warnings.iter().any(is_uncrowned);
        Some(if crowns { slip::ODD_SETUP } else { 0 })
    }
}

fn is_uncrowned(warning: &Diagnostic) -> bool {
    warning.code == Code::Uncrowned
}

pub(super) fn retyped_in_words(written: &str, meant: &str) -> String {
    let (old, new) = fen_text::difference(written, meant);
    format!("with {} for the set-up's {}", quoted(new), quoted(old))
}

impl SetupSlip {
    fn cost(self) -> Cost {
        match self {
            SetupSlip::Square { .. } | SetupSlip::SideToMove(_) => slip::IN_SETUP,
            SetupSlip::Piece { written, meant, .. } if written.side == meant.side => slip::IN_SETUP,
            SetupSlip::Piece { .. } => slip::WRONG_COLOUR,
            SetupSlip::Missing(..) | SetupSlip::Extra(..) => slip::PIECE_MISCOUNTED,
        }
    }

    fn in_words(self, game: Game, notation: Notation) -> String {
        let name = |square| name(square, game, notation);
        let noun = Piece::noun;
        match self {
            SetupSlip::Square {
                piece,
                written,
                meant,
            } => {
                let (piece, meant, written) = (noun(piece), name(meant), name(written));
                format!("with the set-up's {piece} on {meant} instead of {written}")
            }
            SetupSlip::Piece {
                square,
                written,
                meant,
            } => {
                let (meant, written, square) = (noun(meant), noun(written), name(square));
                format!("with a {meant} for the set-up's {written} on {square}")
            }
            SetupSlip::Missing(square, piece) => {
                format!("with a {} on {} in the set-up", noun(piece), name(square))
            }
            SetupSlip::Extra(square, piece) => {
                format!("without the set-up's {} on {}", noun(piece), name(square))
            }
            SetupSlip::SideToMove(side) => format!("with {side} to move in the set-up"),
        }
    }

    /// The FEN of `meant`, if changing one item of `written` gives it.
    fn undone_in(self, written: &WrittenFen, meant: &Position) -> Option<String> {
        let (fen, game, notation) = (written.text, written.game, written.notation);
        let is_meant = |text: &String| game.position(text).is_ok_and(|read| read == *meant);
        let place = |square| {
            written
                .lists
                .place_of(game.rules.name_of(square, notation)?)
        };
        let name = |square| name(square, game, notation);
        let item = |piece: Piece, square| {
            format!("{}{}", PieceLook::of(piece.kind).fen_prefix, name(square))
        };
        if let SetupSlip::Square { written, meant, .. } = self
            && let Some(place) = place(written)
        {
            return Some(fen_text::replaced(fen, place, &name(meant))).filter(is_meant);
        }
        let (old, new) = match self {
            SetupSlip::Square { written, meant, .. } => (name(written), name(meant)),
            SetupSlip::Piece {
                square,
                written,
                meant,
            } => (item(written, square), item(meant, square)),
            SetupSlip::SideToMove(side) => (
                side.opponent().to_string()[..1].to_owned(),
                side.to_string()[..1].to_owned(),
            ),
            SetupSlip::Missing(..) | SetupSlip::Extra(..) => return None,
        };
        let mut edited = fen
            .match_indices(&old)
            .map(|(at, _)| fen_text::replaced(fen, at..at + old.len(), &new));
        edited.find(is_meant)
    }
}

fn name(square: Square, game: Game, notation: Notation) -> String {
    game.rules
        .name_of(square, notation)
        .map(|name| name.to_string())
        .unwrap_or_default()
}

/// The canonical FEN of `meant`, with the counters that lidraughts puts after the pieces of `fen`.
fn respelled(fen: &str, meant: &Position, notation: Notation) -> String {
    let counters = fen
        .split(':')
        .filter(|field| field.starts_with(['H', 'F', 'h', 'f']));
    counters.fold(meant.fen_in(notation), |fen, counter| fen + ":" + counter)
}
