//! A position of any game.

use super::{
    AnyEngine, Counting, Engine, Game, Notation, Piece, PieceKind, Play, Reading, Side, Square,
    with_engine,
};
use crate::diagnostic::words::{list, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::Events;
use std::fmt;

const TOO_MANY_CAPTURES: &str = "this position has too many ways to capture for kifu to list them";

/// The pieces on a board, whose turn it is, and whatever else the rules must remember.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position(pub(crate) AnyEngine);

/// A legal move and where it leads.
#[derive(Clone, Debug)]
pub struct Choice {
    pub play: Play,
    pub position: Position,
}

fn choices<E: Engine>(engine: &E, turns: Vec<E::Move>) -> Vec<Choice> {
    let choice = |turn| Choice {
        play: engine.describe(turn, None),
        position: engine.after(turn).into(),
    };
    turns.into_iter().map(choice).collect()
}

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

    /// Who has won on the board, if anyone has.
    pub fn winner(&self) -> Option<Side> {
        with_engine!(self, engine => engine.winner())
    }

    /// The canonical FEN.
    pub fn fen(&self) -> String {
        self.fen_in(self.game().notation())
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

    /// The legal moves as a record spells them, one for each outcome and without bonuses.
    ///
    /// The list is never partial, and is empty only if no move is legal. Where
    /// [`Position::try_legal_moves`] fails, its one item is that error's message, which
    /// [`Position::play`] refuses.
    pub fn legal_moves(&self) -> Vec<String> {
        self.try_legal_moves()
            .unwrap_or_else(|_| vec![TOO_MANY_CAPTURES.to_owned()])
    }

    /// The legal moves, or a `limit` error for a set-up with too many ways to capture. Play never reaches one.
    pub fn try_legal_moves(&self) -> Result<Vec<String>, Box<Diagnostic>> {
        let choices = self.all_choices(Counting::Outcomes)?;
        Ok(choices
            .iter()
            .map(|choice| choice.play.text(self.game()).into())
            .collect())
    }

    /// The position after a move, which may be spelled in any way that a record may spell it.
    pub fn play(&self, text: &str) -> Result<Position, Box<Diagnostic>> {
        self.choose(text).map(|choice| choice.position)
    }

    /// The position after a set-up in this one.
    pub(crate) fn after_setup(&self, fen: &str) -> Option<Position> {
        with_engine!(self, engine => engine.set_up(fen))
            .ok()
            .map(|(position, _)| position)
    }

    /// What a typed move means here, or why it is illegal.
    #[doc(hidden)]
    pub fn choose(&self, text: &str) -> Result<Choice, Box<Diagnostic>> {
        fn choose<E: Engine>(engine: &E, text: &str) -> Result<Choice, Box<Diagnostic>> {
            let events = Events::of_turn(text);
            let Some(written) = events.record(text, 0).written(0) else {
                return Err(Diagnostic::unplaced(
                    Code::Syntax,
                    format!("{} is not a move", quoted(text)),
                )
                .into());
            };
            let turn = match engine.resolve(written) {
                Reading::One(turn) => turn,
                Reading::Several(turns) if E::GUESSES => turns[0],
                Reading::Several(turns) => return Err(ambiguous(engine, text, &turns).into()),
                Reading::Illegal => return Err(engine.why_not(written).into()),
            };
            Ok(Choice {
                play: engine.describe(turn, Some(written)),
                position: engine.after(turn).into(),
            })
        }
        with_engine!(self, engine => choose(engine, text))
    }

    /// The legal moves, without bonuses, unless the search for them gives up.
    #[doc(hidden)]
    pub fn all_choices(&self, counting: Counting) -> Result<Vec<Choice>, Box<Diagnostic>> {
        let choices = self.choices(counting);
        if choices.is_empty() && with_engine!(self, engine => engine.surely_has_move()) {
            return Err(Diagnostic::unplaced(Code::Limit, TOO_MANY_CAPTURES).into());
        }
        Ok(choices)
    }

    /// The legal moves, without bonuses. There are none if the search gives up.
    #[doc(hidden)]
    pub fn choices(&self, counting: Counting) -> Vec<Choice> {
        with_engine!(self, engine => match counting {
            Counting::Routes => {
                let routes = engine.routes().into_iter();
                routes.map(|(turn, play)| Choice { play, position: engine.after(turn).into() }).collect()
            }
            Counting::Outcomes => {
                let mut turns = Vec::new();
                engine.legal_moves(counting, &mut turns);
                choices(engine, turns)
            }
        })
    }

    /// The whole turns that start with the move `text` and go on with a bonus.
    #[doc(hidden)]
    pub fn bonus_choices(&self, text: &str) -> Vec<Choice> {
        let events = Events::of_turn(text);
        let Some(written) = events.record(text, 0).written(0) else {
            return Vec::new();
        };
        with_engine!(self, engine => {
            let mut turns = Vec::new();
            match engine.resolve(written) {
                Reading::One(turn) => engine.with_bonuses(turn, &mut turns),
                Reading::Several(readings) => engine.with_bonuses(readings[0], &mut turns),
                Reading::Illegal => {}
            }
            choices(engine, turns)
        })
    }

    /// The bonus moves open to the other pieces once the one on `earner` has earned one.
    #[doc(hidden)]
    pub fn bonuses_after(&self, earner: Square) -> Result<Vec<Choice>, String> {
        with_engine!(self, engine => engine.bonuses_after(earner).map(|turns| choices(engine, turns)))
    }

    /// The pieces that have gone home, in a race.
    #[doc(hidden)]
    pub fn departed(&self, side: Side) -> Vec<PieceKind> {
        with_engine!(self, engine => engine.departed(side))
    }
}

/// The fault of a move that has several outcomes.
pub fn ambiguous<E: Engine>(engine: &E, text: &str, turns: &[E::Move]) -> Diagnostic {
    let plays: Vec<Play> = turns
        .iter()
        .take(16)
        .map(|&turn| engine.describe(turn, None))
        .collect();
    let meanings = list(
        plays.iter().map(|play| quoted(&play.text(engine.game()))),
        "or",
    );
    let marked = plays
        .iter()
        .flat_map(|play| play.over.iter().chain(play.path.first()))
        .copied()
        .collect();
    Diagnostic::unplaced(
        Code::Ambiguous,
        format!(
            "{} could be {meanings}, which take different pieces",
            quoted(text)
        ),
    )
    .with_scene(engine.clone(), marked)
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} {}", self.game(), self.fen())
    }
}
