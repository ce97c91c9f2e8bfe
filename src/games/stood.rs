//! The position after an illegal move that the players let stand.

use super::{Conventions, Engine, LostPieces, Piece, PieceKind, Position, Square, with_engine};
use crate::diagnostic::Code;
use crate::syntax::{Form, Mark, WrittenMove, whole_turn};

impl Position {
    /// The position after a move that breaks a rule, but was played. `None` if no hand could have
    /// made it, as when it starts on an empty square or ends on a piece.
    ///
    /// ```
    /// let start = "bushi".parse::<kifu::Game>()?.start();
    /// assert!(start.play("d2-d4").is_err());
    /// assert_eq!(start.after_illegal("d2-d4").unwrap().side_to_move(), kifu::Side::White);
    /// assert_eq!(start.after_illegal("d3-d4"), None);
    /// # Ok::<(), kifu::ParseNameError>(())
    /// ```
    pub fn after_illegal(&self, text: &str) -> Option<Position> {
        if self.winner().is_some() || !self.after_each_reading(text).is_empty() {
            return None;
        }
        let mut names = Vec::new();
        let legs = whole_turn(text.as_bytes(), &mut names)?;
        let written = WrittenMove::among(legs, &names);
        with_engine!(self, engine => after(engine, written))
    }
}

fn after<E: Engine>(engine: &E, written: WrittenMove) -> Option<Position> {
    match engine.resolve_as_played(written) {
        Some(turn) => Some(engine.after(turn).into()),
        None if Conventions::of(engine.game()).lost_pieces == LostPieces::Captured => {
            after_stray_piece(engine, written)
        }
        None => None,
    }
}

/// A draughts piece goes where it may not, as a man that moves back. It takes what it jumps.
fn after_stray_piece<E: Engine>(engine: &E, written: WrittenMove) -> Option<Position> {
    let (game, side, leg) = (engine.game(), engine.side(), written.main);
    let squares = leg.squares.iter().map(|&name| game.rules.square(name));
    let route: Vec<Square> = squares.collect::<Option<_>>()?;
    let (&[from, .., to], None, Form::Route) = (&route[..], written.bonus, leg.spelling.form)
    else {
        return None;
    };
    let piece = engine.piece_at(from).filter(|piece| piece.side == side)?;
    let mut board = engine.without_piece(from);
    for hop in route.windows(2) {
        let is_opposing = |&over: &Square| board.piece_at(over).is_some_and(|it| it.side != side);
        let jumped: Vec<Square> = hop[0].between(hop[1]).filter(is_opposing).collect();
        // A short form of a capture doesn't say which pieces were taken.
        let is_unclear = jumped.is_empty() && leg.spelling.last_mark == Mark::Cross;
        if is_unclear || hop[0] == hop[1] || board.piece_at(hop[1]).is_some() {
            return None;
        }
        board = jumped
            .iter()
            .fold(board, |board, &over| board.without_piece(over));
    }
    let with = |piece| -> Option<Position> {
        let board = board.with_piece(to, piece)?;
        Some(board.with_side_to_move(side.opponent()).into())
    };
    let warns_of_crown = |position: &Position| {
        let (_, warnings) = game.read_fen(&position.fen()).ok()?;
        Some(warnings.iter().any(|found| found.code() == Code::Uncrowned))
    };
    let position = with(piece)?;
    if warns_of_crown(&position)? && !warns_of_crown(&engine.clone().into())? {
        return with(Piece::new(side, PieceKind::King));
    }
    Some(position)
}

#[cfg(test)]
mod tests {
    use crate::games::Game;

    fn after(game: &str, fen: &str, text: &str) -> Option<String> {
        let position = Game::named(game).unwrap().position(fen).unwrap();
        position.after_illegal(text).map(|after| after.fen())
    }

    #[test]
    fn a_draughts_piece_goes_astray_takes_what_it_jumps_and_is_crowned() {
        for (game, fen, text, expected) in [
            ("international", "W:W28:B1", "28-33", Some("B:W33:B1")),
            (
                "international",
                "W:W28,40:B23",
                "40-35",
                Some("B:W28,35:B23"),
            ),
            ("international", "W:W13:B20", "13-2", Some("B:WK2:B20")),
            ("english", "W:W14:B1,18", "14x23", Some("B:W23:B1")),
            ("international", "W:W28:B1", "28x8", None),
            ("international", "W:W28:B1", "28-22", None),
            ("international", "W:W28:B1", "28-1", None),
            ("international", "W:W28:B1", "1-6", None),
        ] {
            assert_eq!(after(game, fen, text).as_deref(), expected, "{text}");
        }
    }

    #[test]
    fn a_bushi_turn_stands_with_what_a_position_can_remember_of_it() {
        let fen = "10/10/10/10/10/3PG5/4p5/3g6/10/10 b";
        for (text, expected) in [
            ("e4xe6", Some("10/10/10/10/4p5/3PG5/10/3g6/10/10 w")),
            ("e4xc6:a8", Some("10/10/p9/10/10/3PG5/10/3g6/10/10 w a8>d5")),
            ("e4-f4+d3-d4", Some("10/10/10/10/10/3PG5/3g1p4/10/10/10 w")),
            ("e4-e5", None),
            ("Ge4-e7", None),
        ] {
            assert_eq!(after("bushi", fen, text).as_deref(), expected, "{text}");
        }
    }
}
