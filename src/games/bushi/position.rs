//! A Bushi position, and its implementation of [`Engine`].

use super::cell::{Cell, Cells};
use super::moves::{Journey, Turn};
use super::rules::{Bushi, Options, RepeatJump};
use super::{fault, fen};
use crate::diagnostic::Diagnostic;
use crate::games::{
    Ambiguity, Dashes, Engine, Game, History, Notation, Outline, Piece, PieceKind, Play, Playable,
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
    /// The rows between each side's pieces and its far row.
    pub(super) rows_to_go: [u8; 2],
    /// The cells that each side's pieces stand on.
    pub(super) held: [Cells; 2],
    /// The [`PLACE_HASHES`] of the pieces, which are added and taken away as they move.
    pub(super) place_hash: u64,
    pub(super) side: Side,
    pub(super) options: Options,
}

/// A random number for each piece on each cell.
static PLACE_HASHES: [[u64; 32]; Cell::COUNT] = {
    let (mut hashes, mut index) = ([[0; _]; _], 0);
    while index < Cell::COUNT * 32 {
        hashes[index / 32][index % 32] = key::mix(index as u64);
        index += 1;
    }
    hashes
};

impl Position {
    pub(super) fn empty(options: Options) -> Position {
        Position {
            cells: [None; Cell::COUNT],
            barred: [0; 32],
            on_board: [0; 2],
            on_the_way: [0; 2],
            rows_to_go: [0; 2],
            held: Default::default(),
            place_hash: 0,
            side: Side::Black,
            options,
        }
    }

    #[inline(always)]
    pub(super) fn occupied(&self) -> Cells {
        self.held[0] | self.held[1]
    }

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
        self.occupied()
            .filter_map(|cell| Some((cell, self.at(cell)?)))
    }

    #[inline]
    pub(super) fn put(&mut self, cell: Cell, id: PieceId) {
        let (side, rows) = (id.side() as usize, cell.rows_to_go(id.side()));
        self.cells[cell.index()] = Some(id);
        self.on_board[side] += 1;
        self.on_the_way[side] += u8::from(rows > 0);
        self.rows_to_go[side] += rows;
        self.held[side].insert(cell);
        self.place_hash ^= PLACE_HASHES[cell.index()][id.index()];
    }

    #[inline]
    fn lift(&mut self, cell: Cell) -> Option<PieceId> {
        let id = self.cells[cell.index()].take()?;
        let (side, rows) = (id.side() as usize, cell.rows_to_go(id.side()));
        self.on_board[side] -= 1;
        self.on_the_way[side] -= u8::from(rows > 0);
        self.rows_to_go[side] -= rows;
        self.held[side] = self.held[side].without(Cells::of(cell));
        self.place_hash ^= PLACE_HASHES[cell.index()][id.index()];
        Some(id)
    }

    /// What leaving the board adds to a piece's way: one row, unless it need not leave.
    #[inline]
    pub(super) fn rows_for_leaving(&self) -> u8 {
        u8::from(!self.options.wins_across())
    }

    #[inline]
    pub(super) fn ground(&self, side: Side) -> u8 {
        self.rows_to_go[side as usize] + self.on_board[side as usize] * self.rows_for_leaving()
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
    const AMBIGUITY: Ambiguity = Ambiguity::LikeliestStands;
    const DASHES: Dashes = Dashes::Pass;

    fn game(&self) -> Game {
        Game::new(&Bushi, self.options.0)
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

    #[inline(always)]
    fn occupied_bits(&self) -> u128 {
        self.occupied().0
    }

    fn square_bit(&self, square: Square) -> u128 {
        Cell::new(square.file, square.rank).map_or(0, |cell| Cells::of(cell).0)
    }

    fn ground_to_go(&self, side: Side) -> Option<u32> {
        Some(self.ground(side).into())
    }

    fn departed(&self, side: Side) -> Vec<PieceKind> {
        let present = |kind| self.piece_count(Piece { side, kind });
        SIZES
            .into_iter()
            .rev()
            .flat_map(|kind| std::iter::repeat_n(kind, PIECES_OF_A_SIZE as usize - present(kind)))
            .collect()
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

    fn resolve_as_played(&self, written: WrittenMove) -> Option<Turn> {
        self.read_as_played(written)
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
