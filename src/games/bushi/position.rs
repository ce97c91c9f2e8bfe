//! A Bushi position, and its face as an [`Engine`].

use super::cell::Cell;
use super::moves::{Step, Turn};
use super::rules::{Bushi, Options, RepeatJump};
use super::{fault, fen};
use crate::diagnostic::Diagnostic;
use crate::games::{
    Ambiguity, Counting, Dashes, Engine, Game, Notation, Piece, PieceKind, Play, Reading, Side,
    Square, key,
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
pub(super) struct Token(NonZeroU8);

impl Token {
    pub fn new(side: Side, size: u8, copy: u8) -> Token {
        Token(NonZeroU8::new(32).unwrap_or(NonZeroU8::MIN) | (side as u8) << 4 | size << 2 | copy)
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

#[derive(Clone, Debug)]
pub struct Race {
    pub(super) cells: [Option<Token>; Cell::COUNT],
    /// For each piece, the set of opposing pieces that it may not jump.
    pub(super) barred: [u16; 32],
    /// How many pieces each side has on the board, and how many of those are not on its far row.
    pub(super) on_board: [u8; 2],
    pub(super) on_the_way: [u8; 2],
    pub(super) side: Side,
    pub(super) options: Options,
}

impl Race {
    #[inline]
    pub(super) fn at(&self, cell: Cell) -> Option<Token> {
        self.cells[cell.index()]
    }

    /// Like [`Race::at`]. No cell is looked up as the corner, where no piece ever stands.
    #[inline]
    pub(super) fn at_any(&self, cell: Option<Cell>) -> Option<Token> {
        self.cells[cell.map_or(0, Cell::index)]
    }

    pub(super) fn pieces(&self) -> impl Iterator<Item = (Cell, Token)> {
        Cell::all().filter_map(|cell| Some((cell, self.at(cell)?)))
    }

    #[inline]
    pub(super) fn put(&mut self, cell: Cell, token: Token) {
        self.cells[cell.index()] = Some(token);
        self.on_board[token.side() as usize] += 1;
        self.on_the_way[token.side() as usize] += u8::from(!cell.is_far_for(token.side()));
    }

    #[inline]
    fn lift(&mut self, cell: Cell) -> Option<Token> {
        let token = self.cells[cell.index()].take()?;
        self.on_board[token.side() as usize] -= 1;
        self.on_the_way[token.side() as usize] -= u8::from(!cell.is_far_for(token.side()));
        Some(token)
    }

    #[inline]
    pub(super) fn is_barred(&self, jumper: Token, jumped: Token) -> bool {
        self.barred[jumper.index()]
            & select_unpredictable(jumper.side() == jumped.side(), 0, jumped.bit())
            != 0
    }

    pub(super) fn has_used_its_jump(&self, jumper: Token) -> bool {
        self.barred[jumper.index()] != 0
    }

    #[inline]
    pub(super) fn remember(&mut self, jumper: Token, jumped: Token) {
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
    pub(super) fn make(&mut self, step: Step) {
        let Some(token) = self.lift(step.from) else {
            return;
        };
        if let Some(to) = step.to {
            self.put(to, token);
        }
        if let Some(jumped) = step.opponent.and_then(|cell| self.at(cell)) {
            self.remember(token, jumped);
        }
    }

    /// A byte for each cell, which is the same for two pieces of one side and size.
    #[inline]
    fn sides_and_sizes(&self) -> [u8; Cell::COUNT] {
        self.cells
            .map(|token| token.map_or(0, |token| token.0.get() >> 2))
    }

    /// What a FEN would say: pieces of one size are alike but for what is remembered of them.
    fn fen_bytes(&self) -> Vec<u8> {
        let mut fen_bytes = Vec::with_capacity(96);
        fen::write(self, &mut fen_bytes);
        fen_bytes
    }
}

impl Engine for Race {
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

    fn change_turn(&mut self) {
        self.side = self.side.opponent();
    }

    fn piece_at(&self, square: Square) -> Option<Piece> {
        let token = self.at(Cell::new(square.file, square.rank)?)?;
        Some(Piece {
            side: token.side(),
            kind: token.kind(),
        })
    }

    fn departed(&self, side: Side) -> Vec<PieceKind> {
        let present = |kind| {
            self.pieces()
                .filter(|(_, token)| token.side() == side && token.kind() == kind)
                .count()
        };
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

    fn key(&self) -> u64 {
        const GAME: u64 = u64::from_le_bytes(*b"bushi\0\0\0");
        let mut bytes = [0; Cell::COUNT.next_multiple_of(8)];
        bytes[..Cell::COUNT].copy_from_slice(&self.sides_and_sizes());
        let (words, _) = bytes.as_chunks();
        let words = words.iter().map(|&word| u64::from_le_bytes(word));
        key::of(GAME, self.side, words)
    }

    fn with_piece(&self, square: Square, piece: Piece) -> Option<Race> {
        let size = SIZES.iter().position(|&kind| kind == piece.kind)? as u8;
        let mut copies = (0..PIECES_OF_A_SIZE).map(|copy| Token::new(piece.side, size, copy));
        // Without an early exit, the comparison of all cells takes a few vector instructions.
        let is_on_board = |token| {
            self.cells
                .iter()
                .fold(false, |is_found, &cell| is_found | (cell == Some(token)))
        };
        let token = copies.find(|&token| !is_on_board(token))?;
        let mut race = self.clone();
        race.put(Cell::new(square.file, square.rank)?, token);
        Some(race)
    }

    fn without_piece(&self, square: Square) -> Race {
        let mut race = self.clone();
        if let Some(cell) = Cell::new(square.file, square.rank) {
            race.lift(cell);
        }
        race
    }

    /// A piece of another size keeps the memory of its jumps.
    fn with_other_piece(&self, square: Square, piece: Piece) -> Option<Race> {
        let cell = Cell::new(square.file, square.rank)?;
        let mut race = self.without_piece(square).with_piece(square, piece)?;
        let (old, new) = (self.at(cell)?, race.at(cell)?);
        if old.side() == new.side() {
            race.barred.swap(old.index(), new.index());
            for (_, jumper) in self
                .pieces()
                .filter(|&(_, jumper)| self.is_barred(jumper, old))
            {
                race.remember(jumper, new);
            }
        }
        Some(race)
    }

    fn with_other_side_to_move(&self) -> Race {
        Race {
            side: self.side.opponent(),
            ..self.clone()
        }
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
        turn.main.is_none_or(|step| step.well_spelled)
            & turn.bonus.is_none_or(|step| step.well_spelled)
    }

    fn remarks(&self, written: WrittenMove, turn: Turn) -> Vec<Diagnostic> {
        fault::remarks(self, written, turn)
    }

    fn why_not(&self, written: WrittenMove) -> Diagnostic {
        fault::why_not(self, written)
    }

    fn blame(&self, written: WrittenMove, history: &[(Race, Turn)]) -> Option<(usize, String)> {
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
        self.each_step(None, |step| out.push(Turn::of(step)));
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
        let next = self.after_step(main);
        if next.winner().is_none() {
            next.each_step(main.to, |bonus| {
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
            self.each_step(earner, |step| turns.push(Turn::of(step)));
        }
        Some(turns)
    }
}

impl PartialEq for Race {
    fn eq(&self, other: &Race) -> bool {
        let is_same = self.cells == other.cells && self.barred == other.barred;
        (self.side, self.options) == (other.side, other.options)
            && (is_same
                || self.sides_and_sizes() == other.sides_and_sizes()
                    && self.fen_bytes() == other.fen_bytes())
    }
}

impl Eq for Race {}

impl Hash for Race {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.sides_and_sizes());
        self.side.hash(hasher);
    }
}
