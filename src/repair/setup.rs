//! The slips that people make in a set-up, and the FEN that undoes one.

use super::slip::{self, Cost};
use crate::games::{Engine, Game, Notation, Piece, PieceLook, Position, Side, Square};
use crate::syntax::SquareName;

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
    let kinds = game.rules.piece_kinds();
    let pieces = || {
        [Side::White, Side::Black]
            .into_iter()
            .flat_map(|side| kinds.iter().map(move |&kind| Piece { side, kind }))
    };
    let named = game
        .squares()
        .filter_map(|square| Some((square, game.rules.name_of(square, notation)?)));
    let (empty, occupied): (Vec<_>, Vec<_>) =
        named.partition(|&(square, _)| written.piece_at(square).is_none());
    let reach = if game.plays_on_one_colour() { 2 } else { 1 };

    visit(
        SetupSlip::SideToMove(written.side().opponent()),
        written.with_other_side_to_move(),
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
        for meant in
            pieces().filter(|other| (other.side == piece.side) != (other.kind == piece.kind))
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
    for piece in pieces() {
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

/// Whether its FEN can be read back, and draws no new warning such as a man on its crowning row.
pub(super) fn is_plausible<E: Engine>(meant: &E, written: &E) -> bool {
    let warnings = |engine: &E| {
        let position: Position = engine.clone().into();
        position
            .game()
            .read_fen(&position.fen())
            .ok()
            .map(|(_, warnings)| warnings.len())
    };
    warnings(meant).is_some_and(|new| new == 0 || Some(new) <= warnings(written))
}

impl SetupSlip {
    pub fn cost(self) -> Cost {
        match self {
            SetupSlip::Square { .. } | SetupSlip::SideToMove(_) => slip::IN_SETUP,
            SetupSlip::Piece { written, meant, .. } if written.side == meant.side => slip::IN_SETUP,
            SetupSlip::Piece { .. } => slip::WRONG_COLOUR,
            SetupSlip::Missing(..) | SetupSlip::Extra(..) => slip::PIECE_MISCOUNTED,
        }
    }

    pub fn in_words(self, game: Game, notation: Notation) -> String {
        let name = |square| name(square, game, notation);
        let noun = Piece::noun;
        match self {
            SetupSlip::Square {
                piece,
                written,
                meant,
            } => {
                format!(
                    "with the set-up's {} on {} instead of {}",
                    noun(piece),
                    name(meant),
                    name(written)
                )
            }
            SetupSlip::Piece {
                square,
                written,
                meant,
            } => {
                format!(
                    "with a {} for the set-up's {} on {}",
                    noun(meant),
                    noun(written),
                    name(square)
                )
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

    /// The FEN of `meant`, as much like `fen` as one changed item allows.
    pub fn undone_in(self, fen: &str, meant: &Position, notation: Notation) -> String {
        let game = meant.game();
        let name = |square| name(square, game, notation);
        let item = |piece: Piece, square| {
            format!("{}{}", PieceLook::of(piece.kind).fen_prefix, name(square))
        };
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
            SetupSlip::Missing(..) | SetupSlip::Extra(..) => {
                return respelled(fen, meant, notation);
            }
        };
        let mut edited = fen
            .match_indices(&old)
            .map(|(at, _)| [&fen[..at], &new, &fen[at + old.len()..]].concat());
        edited
            .find(|text| game.position(text).is_ok_and(|read| read == *meant))
            .unwrap_or_else(|| respelled(fen, meant, notation))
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
