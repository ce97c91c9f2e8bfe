//! Setting up a position piece by piece.

use super::{Engine, Piece, Position, Side, Square, with_engine};
use crate::diagnostic::Code;

/// Pieces on a board, which need not be a position to play from yet.
#[derive(Clone, Debug)]
pub struct Arrangement(Position);

impl Arrangement {
    /// The pieces and the side to move of a position, with no memory of earlier moves.
    pub fn of(position: &Position) -> Arrangement {
        let plain = Position::of_scene(&position.clone().into());
        Arrangement(plain.expect("a position's pieces fit on its board"))
    }

    /// The board, to be drawn.
    pub fn board(&self) -> &Position {
        &self.0
    }

    /// Puts a piece in the place of whatever is on a square, or says why it can't.
    pub fn put(&mut self, square: Square, piece: Piece) -> Result<(), String> {
        if self.0.game().name_of(square).is_none() {
            return Err("no piece can stand on that square".to_owned());
        }
        let placed = with_engine!(&self.0, engine => {
            engine.without_piece(square).with_piece(square, piece).map(Position::from)
        });
        self.0 = placed.ok_or_else(|| format!("every {} is on the board", piece.noun()))?;
        Ok(())
    }

    /// Empties a square.
    pub fn remove(&mut self, square: Square) {
        self.0 = with_engine!(&self.0, engine => engine.without_piece(square).into());
    }

    /// Empties the board.
    pub fn clear(&mut self) {
        for square in self.0.game().squares() {
            self.remove(square);
        }
    }

    /// Gives the move to the other side.
    pub fn change_turn(&mut self) {
        let side = self.0.side_to_move().opponent();
        self.0 = with_engine!(&self.0, engine => engine.with_side_to_move(side).into());
    }

    /// The position, or why no game could go on from it.
    pub fn position(&self) -> Result<Position, String> {
        let game = self.0.game();
        for side in [Side::White, Side::Black] {
            let (pieces, most) = (pieces_of(&self.0, side), pieces_of(&game.start(), side));
            if pieces == 0 {
                return Err(format!("{side} has no piece"));
            }
            if pieces > most {
                return Err(format!(
                    "{side} has {pieces} pieces, but a game starts with {most}"
                ));
            }
        }
        let (position, warnings) = game
            .read_fen(&self.0.fen())
            .map_err(|fault| fault.message().to_owned())?;
        if let Some(warning) = warnings
            .iter()
            .find(|found| found.code() == Code::Uncrowned)
        {
            // What follows the semicolon is how a record with such a man is read.
            let fault = warning.message().split(';').next().unwrap_or_default();
            return Err(fault.to_owned());
        }
        match position.winner() {
            Some(winner) => Err(format!("{winner} has won already")),
            None => Ok(position),
        }
    }
}

fn pieces_of(position: &Position, side: Side) -> usize {
    position.pieces().filter(|piece| piece.side == side).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Game;

    #[test]
    fn each_start_is_set_up_on_an_empty_board() {
        for game in Game::all() {
            let start = game.start();
            let mut arrangement = Arrangement::of(&start);
            arrangement.clear();
            assert_eq!(arrangement.position().unwrap_err(), "White has no piece");
            for square in game.squares() {
                if let Some(piece) = start.piece_at(square) {
                    arrangement.put(square, piece).unwrap();
                }
            }
            assert_eq!(arrangement.position().unwrap().fen(), start.fen());
        }
    }

    #[test]
    fn a_position_that_no_game_goes_on_from_is_refused() {
        let game = Game::named("english").unwrap();
        for (fen, why) in [
            (
                "W:W20-32:B1",
                "White has 13 pieces, but a game starts with 12",
            ),
            ("W:W2:B9", "a man stands on its crowning row, on 2"),
            ("W:W5:B1", "Black has won already"),
        ] {
            let arrangement = Arrangement::of(&game.position(fen).unwrap());
            assert_eq!(arrangement.position().unwrap_err(), why);
        }
    }
}
