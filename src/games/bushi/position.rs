//! A Bushi position, and its implementation of [`Engine`].

use super::cell::Cell;
use super::moves::{Journey, Turn};
use super::rules::{Bushi, Options, RepeatJump};
use super::{fault, fen};
use crate::diagnostic::Diagnostic;
use crate::games::{
    Ambiguity, Counting, Dashes, Engine, Game, History, Notation, Outline, Piece, PieceKind, Play,
    Reading, Side, Square, key,
};
use crate::syntax::WrittenMove;
use std::hash::{Hash, Hasher};
use std::hint::select_unpredictable;
use std::num::NonZeroU8;

pub(super) const SIZES: [PieceKind; 3] = [PieceKind::Small, PieceKind::Medium, PieceKind::Large];
pub(super) const PIECES_OF_A_SIZE: u8 = 4;

/// One of the 24 pieces. They are told apart because the rules remember who has jumped whom.
/// From the top: a bit that is always set, the side, the size, and which of the four it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PieceId(NonZeroU8);

impl PieceId {
    pub fn new(side: Side, size: u8, copy: u8) -> PieceId {
        PieceId(NonZeroU8::new(32).unwrap_or(NonZeroU8::MIN) | (side as u8) << 4 | size << 2 | copy)
    }

    #[inline]
    pub fn side(self) -> Side {
        if self.0.get() & 16 == 0 {
            Side::White
        } else {
            Side::Black
        }
    }

    /// An index into [`SIZES`].
    #[inline]
    pub fn size(self) -> u8 {
        self.0.get() >> 2 & 3
    }

    pub fn kind(self) -> PieceKind {
        SIZES[self.size() as usize]
    }

    /// Its size as a FEN or a move writes it, in upper case.
    #[inline]
    pub fn letter(self) -> u8 {
        b"PMG?"[self.size() as usize]
    }

    #[inline]
    fn index(self) -> usize {
        (self.0.get() & 31).into()
    }

    /// Its bit in a set of one side's pieces.
    #[inline]
    fn bit(self) -> u16 {
        1 << (self.0.get() & 15)
    }
}

/// The pieces, the side to move, and who has jumped whom.
#[derive(Clone, Debug)]
pub struct Position {
    pub(super) cells: [Option<PieceId>; Cell::COUNT],
    /// For each piece, the set of opposing pieces that it may not jump.
    pub(super) barred: [u16; 32],
    /// How many pieces each side has on the board, and how many of those are not on its far row.
    pub(super) on_board: [u8; 2],
    pub(super) on_the_way: [u8; 2],
    pub(super) side: Side,
    pub(super) options: Options,
}

impl Position {
    #[inline]
    pub(super) fn at(&self, cell: Cell) -> Option<PieceId> {
        self.cells[cell.index()]
    }

    /// Like [`Position::at`]. No cell is looked up as the corner, where no piece ever stands.
    #[inline]
    pub(super) fn at_any(&self, cell: Option<Cell>) -> Option<PieceId> {
        self.cells[cell.map_or(0, Cell::index)]
    }

    pub(super) fn pieces(&self) -> impl Iterator<Item = (Cell, PieceId)> {
        Cell::all().filter_map(|cell| Some((cell, self.at(cell)?)))
    }

    #[inline]
    pub(super) fn put(&mut self, cell: Cell, id: PieceId) {
        self.cells[cell.index()] = Some(id);
        self.on_board[id.side() as usize] += 1;
        self.on_the_way[id.side() as usize] += u8::from(!cell.is_far_for(id.side()));
    }

    #[inline]
    fn lift(&mut self, cell: Cell) -> Option<PieceId> {
        let id = self.cells[cell.index()].take()?;
        self.on_board[id.side() as usize] -= 1;
        self.on_the_way[id.side() as usize] -= u8::from(!cell.is_far_for(id.side()));
        Some(id)
    }

    #[inline]
    pub(super) fn is_barred(&self, jumper: PieceId, jumped: PieceId) -> bool {
        self.barred[jumper.index()]
            & select_unpredictable(jumper.side() == jumped.side(), 0, jumped.bit())
            != 0
    }

    pub(super) fn has_used_its_jump(&self, jumper: PieceId) -> bool {
        self.barred[jumper.index()] != 0
    }

    #[inline]
    pub(super) fn remember(&mut self, jumper: PieceId, jumped: PieceId) {
        self.barred[jumper.index()] |= match self.options.repeat_jump() {
            RepeatJump::Pair => jumped.bit(),
            RepeatJump::Once => u16::MAX,
            RepeatJump::Free => 0,
        };
    }

    #[inline]
    pub(super) fn has_won(&self, side: Side) -> bool {
        let left = if self.options.wins_across() {
            self.on_the_way
        } else {
            self.on_board
        };
        left[side as usize] == 0
    }

    /// Makes a move, and leaves the turn with the same side.
    #[inline(always)]
    pub(super) fn make(&mut self, journey: Journey) {
        let Some(id) = self.lift(journey.from) else {
            return;
        };
        if let Some(to) = journey.to {
            self.put(to, id);
        }
        if let Some(jumped) = journey.opponent.and_then(|cell| self.at(cell)) {
            self.remember(id, jumped);
        }
    }

    /// A byte for each cell, which is the same for two pieces of one side and size.
    #[inline]
    fn sides_and_sizes(&self) -> [u8; Cell::COUNT] {
        self.cells.map(|id| id.map_or(0, |id| id.0.get() >> 2))
    }

    /// What a FEN would say: pieces of one size are alike but for what is remembered of them.
    fn fen_bytes(&self) -> Vec<u8> {
        let mut fen_bytes = Vec::with_capacity(96);
        fen::write(self, &mut fen_bytes);
        fen_bytes
    }
}

impl Engine for Position {
    type Turn = Turn;
    const AMBIGUITY: Ambiguity = Ambiguity::LikeliestStands;
    const DASHES: Dashes = Dashes::Pass;

    fn game(&self) -> Game {
        Game::new(&Bushi, self.options.0)
    }

    #[inline]
    fn side(&self) -> Side {
        self.side
    }

    fn with_side_to_move(&self, side: Side) -> Position {
        Position { side, ..*self }
    }

    fn piece_at(&self, square: Square) -> Option<Piece> {
        let id = self.at(Cell::new(square.file, square.rank)?)?;
        Some(Piece {
            side: id.side(),
            kind: id.kind(),
        })
    }

    fn departed(&self, side: Side) -> Vec<PieceKind> {
        let present = |kind| self.piece_count(Piece { side, kind });
        SIZES
            .into_iter()
            .rev()
            .flat_map(|kind| std::iter::repeat_n(kind, PIECES_OF_A_SIZE as usize - present(kind)))
            .collect()
    }

    #[inline]
    fn winner(&self) -> Option<Side> {
        [Side::White, Side::Black]
            .into_iter()
            .find(|&side| self.has_won(side))
    }

    fn write_fen(&self, _: Notation, out: &mut Vec<u8>) {
        fen::write(self, out);
    }

    fn write_memory(&self, out: &mut String) {
        let mut memory = Vec::new();
        fen::write_memory(self, &mut memory);
        out.push_str(&String::from_utf8_lossy(&memory));
    }

    fn key(&self) -> u64 {
        const GAME: u64 = u64::from_le_bytes(*b"bushi\0\0\0");
        let mut bytes = [0; Cell::COUNT.next_multiple_of(8)];
        bytes[..Cell::COUNT].copy_from_slice(&self.sides_and_sizes());
        let (words, _) = bytes.as_chunks();
        let words = words.iter().map(|&word| u64::from_le_bytes(word));
        key::of(GAME, self.side, words)
    }

    fn with_piece(&self, square: Square, piece: Piece) -> Option<Position> {
        let size = SIZES.iter().position(|&kind| kind == piece.kind)? as u8;
        let mut copies = (0..PIECES_OF_A_SIZE).map(|copy| PieceId::new(piece.side, size, copy));
        // Without an early exit, the comparison of all cells takes a few vector instructions.
        let is_on_board = |id| {
            self.cells
                .iter()
                .fold(false, |is_found, &cell| is_found | (cell == Some(id)))
        };
        let id = copies.find(|&id| !is_on_board(id))?;
        let mut position = self.clone();
        position.put(Cell::new(square.file, square.rank)?, id);
        Some(position)
    }

    fn without_piece(&self, square: Square) -> Position {
        let mut position = self.clone();
        if let Some(cell) = Cell::new(square.file, square.rank) {
            position.lift(cell);
        }
        position
    }

    /// The new piece keeps as much of the old one's memory of jumps as can be its own.
    fn with_other_piece(&self, square: Square, piece: Piece) -> Option<Position> {
        let cell = Cell::new(square.file, square.rank)?;
        let mut position = self.without_piece(square).with_piece(square, piece)?;
        let (old, new) = (self.at(cell)?, position.at(cell)?);
        if old.side() == new.side() {
            position.barred.swap(old.index(), new.index());
            for (_, jumper) in self
                .pieces()
                .filter(|&(_, jumper)| self.is_barred(jumper, old))
            {
                position.remember(jumper, new);
            }
        } else if self.options.repeat_jump() == RepeatJump::Once && self.has_used_its_jump(old) {
            position.remember(new, new);
        }
        Some(position)
    }

    #[inline(always)]
    fn resolve(&self, written: WrittenMove) -> Reading<Turn> {
        self.read(written)
    }

    #[inline(always)]
    fn apply(&mut self, turn: Turn) {
        if let Some(main) = turn.main {
            self.make(main);
        }
        if let Some(bonus) = turn.bonus {
            self.make(bonus);
        }
        self.side = self.side.opponent();
    }

    #[inline(always)]
    fn is_well_spelled(&self, _: WrittenMove, turn: Turn) -> bool {
        turn.main.is_none_or(|journey| journey.well_spelled)
            & turn.bonus.is_none_or(|journey| journey.well_spelled)
    }

    #[inline]
    fn outline(&self, turn: Turn) -> Outline {
        Outline {
            from: turn.main.map(|main| main.from.square()),
            to: turn.main.and_then(|main| main.to).map(Cell::square),
            crowns: false,
            has_bonus: turn.bonus.is_some(),
        }
    }

    #[inline]
    fn jumps(&self, turn: Turn, written: WrittenMove) -> usize {
        let Some(main) = turn.main else { return 0 };
        match main.to {
            Some(to) if main.from.reach(to).distance != 1 => {
                if main.well_spelled {
                    written.main.squares.len() - 1
                } else {
                    self.play_of_journey(main, Some(written.main)).over().len()
                }
            }
            _ => 0,
        }
    }

    fn piece_count(&self, piece: Piece) -> usize {
        let Some(size) = SIZES.iter().position(|&kind| kind == piece.kind) else {
            return 0;
        };
        // Without its last two bits, which tell the copies apart, a token is a side and a size.
        let wanted = PieceId::new(piece.side, size as u8, 0).0.get() >> 2;
        let is_wanted =
            |cell: &Option<PieceId>| cell.map_or(0, |token| token.0.get()) >> 2 == wanted;
        self.cells
            .iter()
            .map(|cell| u8::from(is_wanted(cell)))
            .sum::<u8>()
            .into()
    }

    fn remarks(&self, written: WrittenMove, turn: Turn) -> Vec<Diagnostic> {
        fault::remarks(self, written, turn)
    }

    fn why_not(&self, written: WrittenMove) -> Diagnostic {
        fault::why_not(self, written)
    }

    fn blame(&self, written: WrittenMove, history: &History<Self>) -> Option<(usize, String)> {
        fault::earlier_jump(self, written, history)
    }

    fn describe(&self, turn: Turn, written: Option<WrittenMove>) -> Play {
        self.play_of(turn, written)
    }

    fn legal_moves(&self, _: Counting, out: &mut Vec<Turn>) {
        if self.winner().is_some() {
            return;
        }
        let before = out.len();
        self.each_journey(None, |journey| out.push(Turn::of(journey)));
        if out.len() == before {
            out.push(Turn::PASS);
        }
    }

    fn with_bonuses(&self, turn: Turn, out: &mut Vec<Turn>) {
        let Some(main) = turn
            .main
            .filter(|&main| self.earns_bonus(main) && turn.bonus.is_none())
        else {
            return;
        };
        let next = self.after_journey(main);
        if next.winner().is_none() {
            next.each_journey(main.to, |bonus| {
                out.push(Turn {
                    main: Some(main),
                    bonus: Some(bonus),
                })
            });
        }
    }

    fn bonuses_after(&self, earner: Square) -> Option<Vec<Turn>> {
        let mut turns = Vec::new();
        if self.winner().is_none() {
            let earner = Cell::new(earner.file, earner.rank);
            self.each_journey(earner, |journey| turns.push(Turn::of(journey)));
        }
        Some(turns)
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        let is_same = self.cells == other.cells && self.barred == other.barred;
        (self.side, self.options) == (other.side, other.options)
            && (is_same
                || self.sides_and_sizes() == other.sides_and_sizes()
                    && self.fen_bytes() == other.fen_bytes())
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.sides_and_sizes());
        self.side.hash(hasher);
    }
}
