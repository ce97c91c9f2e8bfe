//! The traits by which a game reads, writes and explains its moves and positions.

use super::{
    Conventions, DrawCount, Game, Notation, Piece, PieceKind, Play, Playable, Position, Settings,
    Side, Square,
};
use crate::diagnostic::Diagnostic;
use crate::syntax::{Mark, SquareName, WrittenMove};
use compact_str::CompactString;

/// A point on which a record may choose among readings of the rules.
pub struct RuleOption {
    pub key: &'static str,
    /// The default comes first.
    pub values: &'static [&'static str],
    /// Few records change it, so a list of a game's rules leaves its default out.
    pub is_rare: bool,
}

/// What is true of a game whatever the position.
pub trait Rules: Sync {
    /// The name that `--game` takes.
    fn name(&self) -> &'static str;
    /// The name in a sentence.
    fn title(&self) -> &'static str;
    fn options(&self) -> &'static [RuleOption];
    fn conventions(&self) -> &'static Conventions;
    /// The rules that take the place of these under `settings`, if an option changes the board.
    fn board_under(&self, _settings: Settings) -> Option<&'static dyn Rules> {
        None
    }

    /// The tag that names this game.
    fn tag_name(&self) -> &'static str {
        self.conventions().tag
    }
    /// The settings, if that tag's value names this game.
    fn read_tag(&self, value: &str) -> Option<Settings>;
    fn write_tag(&self, settings: Settings) -> String;
    /// The tag's value for moves in `notation`, if `value` promises the other one.
    fn tag_for_notation(&self, _value: &str, _notation: Notation) -> Option<String> {
        None
    }
    /// Whether a win is `2-0` rather than `1-0`.
    fn scores_two_points(&self) -> bool;

    /// Files and ranks.
    fn size(&self) -> (u8, u8);

    fn square(&self, name: SquareName) -> Option<Square>;
    /// A playing square's name. A game without numbers gives letters in either notation.
    fn name_of(&self, square: Square, notation: Notation) -> Option<SquareName>;
    fn notation(&self, settings: Settings) -> Notation;
    fn first_mover(&self, settings: Settings) -> Side;

    fn start(&'static self, settings: Settings) -> Position;
    /// The position and any warnings, or why the text is no position.
    fn read_fen(
        &'static self,
        settings: Settings,
        fen: &str,
    ) -> Result<(Position, Vec<Diagnostic>), String>;
    /// The FEN of `position` as it was written, but for its spacing and the names of its squares.
    fn tidy_fen(&self, fen: &str, position: &Position, notation: Notation) -> String;
    fn spell(&self, play: &Play, notation: Notation) -> CompactString;
}

/// What a written move means in a position.
pub enum Reading<M> {
    One(M),
    /// The likeliest comes first.
    Several(Vec<M>),
    Illegal,
}

/// What becomes of a written move with several readings when later moves don't choose among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ambiguity {
    LikeliestStands,
    IsAFault,
}

/// What `--` stands for in the place of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dashes {
    Pass,
    UnknownMove,
}

/// What is known of a turn without working out its route.
#[derive(Clone, Copy)]
pub struct Outline {
    pub from: Option<Square>,
    pub to: Option<Square>,
    pub crowns: bool,
    pub has_bonus: bool,
}

/// Earlier turns, each with the index of its event and the position before it.
pub type History<E> = Vec<(usize, E, <E as Playable>::Turn)>;

/// A type that a [`Position`] can hold. The list of engines implements it.
pub trait Wrapped: Into<Position> {
    fn from_position(position: Position) -> Option<Self>;
}

/// A position that knows its notation, and can say why a move is illegal.
pub trait Engine: Playable + std::hash::Hash + Wrapped {
    const AMBIGUITY: Ambiguity;
    const DASHES: Dashes;

    fn game(&self) -> Game;
    /// The same pieces, with this side to move.
    fn with_side_to_move(&self, side: Side) -> Self;
    fn piece_at(&self, square: Square) -> Option<Piece>;
    fn piece_count(&self, piece: Piece) -> usize;
    /// The [`Engine::square_bit`] of each square that has a piece.
    fn occupied_bits(&self) -> u128;
    /// The bit that stands for a square in this game, or 0 if the board has no such square.
    fn square_bit(&self, square: Square) -> u128;
    /// See [`Position::ground_to_go`].
    fn ground_to_go(&self, _side: Side) -> Option<u32> {
        None
    }
    /// The pieces that have gone home, in a race.
    fn departed(&self, _side: Side) -> Vec<PieceKind> {
        Vec::new()
    }
    fn write_fen(&self, notation: Notation, out: &mut Vec<u8>);
    /// Appends to a FEN what the rules remember and [`Engine::write_fen`] leaves out.
    fn write_fen_counters(&self, _out: &mut String) {}
    /// Appends all that the rules remember, as a full FEN ends with it.
    fn write_memory(&self, out: &mut String) {
        self.write_fen_counters(out);
    }
    /// See [`Position::key`]. A search calls it at every ply, so it must not allocate.
    fn key(&self) -> u64;
    /// The position without what its FEN leaves out, as it is compared for a repetition.
    fn as_in_fen(&self) -> Self {
        self.clone()
    }
    /// How often a position must occur before a draw can be claimed: three times or four.
    fn occurrences_for_a_draw(&self) -> usize {
        3
    }
    /// Adds the counts towards a draw that go on through `turn`. Any other starts again.
    fn draw_counts(&self, _turn: Self::Turn, _after: &Self, _out: &mut Vec<DrawCount>) {}

    /// The position with a piece put on an empty square, if the game has one more of its kind.
    fn with_piece(&self, square: Square, piece: Piece) -> Option<Self>;
    fn without_piece(&self, square: Square) -> Self;
    /// The position with another piece in the place of the one on a square.
    fn with_other_piece(&self, square: Square, piece: Piece) -> Option<Self> {
        self.without_piece(square).with_piece(square, piece)
    }

    /// The hot path: it looks only at moves that could fit, and never asks why not.
    fn resolve(&self, written: WrittenMove) -> Reading<Self::Turn>;
    /// Whether most moves here can be judged without a search, by [`Engine::resolve_simple`].
    #[inline(always)]
    fn is_simple(&self) -> bool {
        false
    }
    /// A quicker [`Engine::resolve`] for two squares and their mark, in a simple position. It may
    /// refuse any move, and must refuse one that is ambiguous or has a remark on its spelling.
    #[inline(always)]
    fn resolve_simple(
        &self,
        _from: SquareName,
        _mark: Mark,
        _to: SquareName,
    ) -> Option<Self::Turn> {
        None
    }
    /// What an illegal move does, if it is of a kind that players overlook and let stand.
    fn resolve_as_played(&self, written: WrittenMove) -> Option<Self::Turn>;
    /// A quick test that [`Engine::remarks`] has nothing to say.
    fn is_well_spelled(&self, written: WrittenMove, turn: Self::Turn) -> bool;
    /// Warnings about how a legal move was written.
    fn remarks(&self, written: WrittenMove, turn: Self::Turn) -> Vec<Diagnostic>;
    /// Why [`Engine::resolve`] found nothing.
    fn why_not(&self, written: WrittenMove) -> Diagnostic;
    /// If `written` fails here because of an earlier turn, that turn's event and what it did.
    fn blame(&self, _written: WrittenMove, _history: &History<Self>) -> Option<(usize, String)> {
        None
    }

    fn outline(&self, turn: Self::Turn) -> Outline;
    /// How many pieces a turn jumps before any bonus, on the route that [`Engine::describe`] gives.
    fn jumps(&self, turn: Self::Turn, written: WrittenMove) -> usize;
    /// The whole route of a turn, by way of the squares in `written` where there is a choice.
    fn describe(&self, turn: Self::Turn, written: Option<WrittenMove>) -> Play;
    /// The bonus moves that are open once the mover's piece on `earner` has earned one.
    /// `None` if the game has no bonuses.
    fn bonuses_after(&self, _earner: Square) -> Option<Vec<Self::Turn>> {
        None
    }
    /// Every route of each legal capture. `None` if no capture is due.
    fn capture_routes(&self) -> Option<Vec<(Self::Turn, Play)>> {
        None
    }

    /// The position and any warnings after a set-up in this one. A null move leaves the pieces.
    fn set_up(&self, fen: &str) -> Result<(Position, Vec<Diagnostic>), Box<Diagnostic>> {
        let Some(initial) = crate::syntax::null_move(fen) else {
            return self.game().read_fen(fen);
        };
        let side = if initial == 'W' {
            Side::White
        } else {
            Side::Black
        };
        Ok((self.with_side_to_move(side).into(), Vec::new()))
    }
}
