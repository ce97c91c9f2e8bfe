//! A position of any game.

use super::{
    AnyEngine, Engine, Game, Notation, Piece, PieceKind, Playable, Side, Square, with_engine,
};
use crate::board::Scene;
use std::fmt;

/// The pieces on a board, whose turn it is, and whatever else the rules must remember.
///
/// ```
/// use kifu::{Game, Side};
///
/// let position = "bushi".parse::<Game>()?.start().play("d2-d3")?;
/// assert_eq!(position.side_to_move(), Side::White);
/// assert_eq!(position.game().position(&position.to_string())?, position);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position(pub(crate) AnyEngine);

impl Position {
    /// The game that is being played.
    pub fn game(&self) -> Game {
        with_engine!(self, engine => engine.game())
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Side {
        with_engine!(self, engine => engine.side())
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        with_engine!(self, engine => engine.piece_at(square))
    }

    /// Every piece on the board.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Piece> {
        let squares = self.game().squares();
        squares.filter_map(|square| self.piece_at(square))
    }

    /// Who has won on the board, if anyone has.
    pub fn winner(&self) -> Option<Side> {
        with_engine!(self, engine => engine.winner())
    }

    /// The canonical FEN.
    pub fn fen(&self) -> String {
        self.fen_in(self.game().notation())
    }

    /// A FEN from which [`Game::position`] makes just this position again. It is the canonical
    /// one, but for the counters of a king's run of moves in Frisian draughts.
    ///
    /// ```
    /// let position = "frisian".parse::<kifu::Game>()?.position("W:WK46,50:B1")?.play("46-41")?;
    /// assert_eq!(position.full_fen(), position.fen() + ":+0+141");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn full_fen(&self) -> String {
        let mut fen = self.fen();
        with_engine!(self, engine => engine.write_fen_counters(&mut fen));
        fen
    }

    /// What the rules remember of earlier moves, as the end of [`Position::full_fen`] after the
    /// pieces and the side to move. It is empty if they remember nothing.
    ///
    /// ```
    /// let start = "bushi".parse::<kifu::Game>()?.position("10/10/10/10/10/4P5/4p5/10/10/10 b")?;
    /// assert_eq!(start.memory(), "");
    /// assert_eq!(start.play("e4xe6")?.memory(), " e6>e5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn memory(&self) -> String {
        let mut memory = String::new();
        with_engine!(self, engine => engine.write_memory(&mut memory));
        memory
    }

    #[inline]
    pub(crate) fn write_fen(&self, out: &mut Vec<u8>) {
        with_engine!(self, engine => engine.write_fen(engine.game().notation(), out));
    }

    pub(crate) fn fen_in(&self, notation: Notation) -> String {
        let mut fen = Vec::with_capacity(128);
        with_engine!(self, engine => engine.write_fen(notation, &mut fen));
        String::from_utf8(fen).unwrap_or_default()
    }

    /// A hash of the game, the pieces and the side to move, which is the same on every machine and
    /// in every release.
    ///
    /// It leaves out the rule options and what the rules remember of earlier moves: who has jumped
    /// whom in Bushi, and a king's run of moves in Frisian draughts.
    ///
    /// ```
    /// let start = "international".parse::<kifu::Game>()?.start();
    /// let one = start.play("32-28")?.play("17-21")?.play("34-30")?;
    /// let other = start.play("34-30")?.play("17-21")?.play("32-28")?;
    /// assert_eq!(one.key(), other.key());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn key(&self) -> u64 {
        with_engine!(self, engine => engine.key())
    }

    /// The pieces that a side has brought home and off the board, as in Bushi, the largest first.
    pub fn departed(&self, side: Side) -> Vec<PieceKind> {
        with_engine!(self, engine => engine.departed(side))
    }

    /// In a race, the rows that a side's pieces must still go. Leaving the board counts as one.
    ///
    /// ```
    /// let start = "bushi".parse::<kifu::Game>()?.start();
    /// assert_eq!(start.play("e1:e3")?.ground_to_go(kifu::Side::Black), Some(114));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ground_to_go(&self, side: Side) -> Option<u32> {
        with_engine!(self, engine => engine.ground_to_go(side))
    }

    /// The position after a set-up in this one.
    pub(crate) fn after_setup(&self, fen: &str) -> Option<Position> {
        let (position, _) = with_engine!(self, engine => engine.set_up(fen)).ok()?;
        Some(position)
    }

    /// A position to draw for a scene. It remembers no earlier moves.
    pub(crate) fn of_scene(scene: &Scene) -> Option<Position> {
        fn arrange<E: Engine>(start: &E, scene: &Scene) -> Option<Position> {
            let mut engine = start.clone();
            for square in start.game().squares() {
                engine = engine.without_piece(square);
            }
            for &(square, piece) in &scene.pieces {
                engine = engine.with_piece(square, piece)?;
            }
            Some(engine.with_side_to_move(scene.side_to_move).into())
        }
        let game = Game::new(Game::named(scene.game)?.rules, scene.settings);
        with_engine!(game.start(), start => arrange(start, scene))
    }
}

impl<E: Engine> From<E> for Scene {
    fn from(engine: E) -> Scene {
        let game = engine.game();
        let (files, ranks) = game.size();
        let mut pieces = Vec::with_capacity(usize::from(files * ranks) / 2);
        for file in 0..files {
            let squares = (0..ranks).map(|rank| Square::new(file, rank));
            pieces.extend(squares.filter_map(|square| Some((square, engine.piece_at(square)?))));
        }
        Scene {
            game: game.name(),
            settings: game.settings,
            side_to_move: engine.side(),
            pieces,
            marked: Vec::new(),
        }
    }
}

impl From<Position> for Scene {
    fn from(position: Position) -> Scene {
        with_engine!(position, engine => Clone::clone(engine).into())
    }
}

/// The canonical FEN, which [`Game::position`] reads.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.fen())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} {}", self.game(), self.fen())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_position_comes_back_from_its_full_fen() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut counted = 0;
        for game in Game::all().flat_map(|game| [game; 4]) {
            let mut position = game.start();
            for _ in 0..150 {
                let Some(play) = rng.choice(position.legal_plays().unwrap()) else {
                    break;
                };
                position = position.after(&play).unwrap();
                assert_eq!(game.position(&position.full_fen()).unwrap(), position);
                counted += usize::from(position.full_fen() != position.fen());
            }
        }
        assert!(counted > 0);
    }

    #[test]
    fn a_king_that_is_taken_leaves_no_count_behind() {
        let game = Game::named("frisian").unwrap();
        let start = game.position("B:WK28,50:B1,23:+0+128").unwrap();
        assert_eq!(start.play("23x32").unwrap().full_fen(), "W:W50:B1,32");
    }

    #[test]
    fn a_scene_is_drawn_as_the_position_that_it_came_from() {
        let bushi = Game::named("bushi").unwrap();
        let lettered = Game::named("english")
            .unwrap()
            .with_rule("notation", "algebraic")
            .unwrap();
        let set_ups = [
            bushi
                .position("1M8/10/10/2g7/2P7/3m6/10/3p6/10/10 w")
                .unwrap(),
            lettered.position("W:WK5,21:B9,K30").unwrap(),
        ];
        for position in Game::all().map(Game::start).chain(set_ups) {
            let drawn = Position::of_scene(&position.clone().into()).unwrap();
            assert_eq!(
                (drawn.game(), drawn.fen()),
                (position.game(), position.fen())
            );
        }
    }
}
