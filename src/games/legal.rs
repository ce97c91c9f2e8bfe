//! The legal turns of a [`Position`]: listing, reading, playing and spelling them.

use super::{
    Ambiguity, Counting, Engine, Play, PlayKind, Playable, Played, Position, Reading, Side, Square,
    with_engine,
};
use crate::diagnostic::words::{list, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Form, Leg, Mark, Spelling, SquareName, WrittenMove, whole_turn};
use smallvec::SmallVec;

/// The most readings that the fault of an ambiguous move names.
const MOST_NAMED: usize = 16;

impl Position {
    /// Every legal turn, one for each outcome: each move alone, and then with each bonus it may
    /// have.
    ///
    /// ```
    /// let position = "bushi".parse::<kifu::Game>()?.position("10/10/10/10/10/4P5/4p5/10/1p8/10 b")?;
    /// let plays = position.legal_plays()?;
    /// let play = plays.iter().find(|play| play.bonus().is_some()).unwrap();
    /// assert_eq!(position.spell(play), "e4xe6+b2-a2");
    /// assert_eq!(position.after(play)?, position.play("e4xe6+b2-a2")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Code::Limit`], for a set-up with more ways to capture than kifu searches.
    pub fn legal_plays(&self) -> Result<Vec<Play>, Box<Diagnostic>> {
        with_engine!(self, engine => {
            let mut turns = Vec::new();
            engine.legal_turns(Counting::Outcomes, &mut turns);
            unless_given_up(engine, describe_all(engine, turns))
        })
    }

    /// `play` once with each bonus that it may have. There are none if it is illegal, earns no
    /// bonus or has one already.
    pub fn bonus_plays(&self, play: &Play) -> Vec<Play> {
        with_engine!(self, engine => {
            let mut turns = Vec::new();
            if let Ok(turn) = turn_of(engine, play) {
                engine.with_bonuses(turn, &mut turns);
            }
            describe_all(engine, turns)
        })
    }

    /// What a move means here. It may be spelled in any way that a record may spell it.
    ///
    /// ```
    /// let game: kifu::Game = "russian".parse()?;
    /// let position = game.position("W:Wc3:Bd4,f6")?;
    /// let play = position.read_play("c3xg7")?;
    /// assert_eq!(play.captured(), ["d4", "f6"].map(|name| game.square(name).unwrap()));
    /// assert!(position.read_play("c3-b4").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_play(&self, text: &str) -> Result<Play, Box<Diagnostic>> {
        with_engine!(self, engine => read(engine, text).map(|(_, play)| play))
    }

    /// The position after a play, or why the play is not legal here.
    pub fn after(&self, play: &Play) -> Result<Position, Box<Diagnostic>> {
        with_engine!(self, engine => Ok(engine.after(turn_of(engine, play)?).into()))
    }

    /// A play of this position's game as a record spells it, bonus included.
    pub fn spell(&self, play: &Play) -> String {
        play.text(self.game()).into()
    }

    /// The position after a move, which may be spelled in any way that a record may spell it.
    pub fn play(&self, text: &str) -> Result<Position, Box<Diagnostic>> {
        with_engine!(self, engine => Ok(engine.after(read(engine, text)?.0).into()))
    }

    /// The position after each legal move that a text may stand for.
    pub(crate) fn after_each_reading(&self, text: &str) -> Vec<Position> {
        let mut names = Vec::new();
        let Some(legs) = whole_turn(text.as_bytes(), &mut names) else {
            return Vec::new();
        };
        with_engine!(self, engine => match engine.resolve(WrittenMove::among(legs, &names)) {
            Reading::One(turn) => vec![engine.after(turn).into()],
            Reading::Several(turns) => turns.iter().map(|&turn| engine.after(turn).into()).collect(),
            Reading::Illegal => Vec::new(),
        })
    }
}

/// The legal moves without bonuses, and where each leads.
pub fn moves_without_bonus(
    position: &Position,
    counting: Counting,
) -> Result<Vec<Played>, Box<Diagnostic>> {
    with_engine!(position, engine => {
        let moves = if counting == Counting::Routes && let Some(routes) = engine.capture_routes() {
            let played = |(turn, play)| Played { play, position: engine.after(turn).into() };
            routes.into_iter().map(played).collect()
        } else {
            let mut turns = Vec::new();
            engine.legal_moves(counting, &mut turns);
            play_all(engine, turns)
        };
        unless_given_up(engine, moves)
    })
}

/// Why [`bonuses_after`] has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BonusError {
    /// The game with this title has none.
    #[error("{0} has no bonus moves")]
    NotInThisGame(&'static str),
    /// The side to move has no piece there.
    #[error("{0}, who is to move, has no piece on that square")]
    NoEarner(Side),
}

/// The bonus moves open to the other pieces once the one on `earner` has earned one.
pub fn bonuses_after(position: &Position, earner: Square) -> Result<Vec<Played>, BonusError> {
    let bonuses = with_engine!(position, engine => {
        engine.bonuses_after(earner).map(|turns| play_all(engine, turns))
    });
    let bonuses = bonuses.ok_or(BonusError::NotInThisGame(position.game().title()))?;
    let mover = position.side_to_move();
    match position.piece_at(earner) {
        Some(piece) if piece.side == mover => Ok(bonuses),
        _ => Err(BonusError::NoEarner(mover)),
    }
}

fn describe_all<E: Engine>(engine: &E, turns: Vec<E::Turn>) -> Vec<Play> {
    let describe = |turn| engine.describe(turn, None);
    turns.into_iter().map(describe).collect()
}

fn play_all<E: Engine>(engine: &E, turns: Vec<E::Turn>) -> Vec<Played> {
    let played = |turn| Played {
        play: engine.describe(turn, None),
        position: engine.after(turn).into(),
    };
    turns.into_iter().map(played).collect()
}

fn unless_given_up<T>(engine: &impl Engine, found: Vec<T>) -> Result<Vec<T>, Box<Diagnostic>> {
    if found.is_empty() && engine.winner().is_none() {
        let message = "this position has too many ways to capture for kifu to list them";
        return Err(Diagnostic::unplaced(Code::Limit, message).into());
    }
    Ok(found)
}

fn read<E: Engine>(engine: &E, text: &str) -> Result<(E::Turn, Play), Box<Diagnostic>> {
    let mut names = Vec::new();
    let Some(legs) = whole_turn(text.as_bytes(), &mut names) else {
        let message = format!("{} is not a move", quoted(text));
        return Err(Diagnostic::unplaced(Code::Syntax, message).into());
    };
    let written = WrittenMove::among(legs, &names);
    let turn = match engine.resolve(written) {
        Reading::One(turn) => turn,
        Reading::Several(turns) if E::AMBIGUITY == Ambiguity::LikeliestStands => turns[0],
        Reading::Several(turns) => return Err(ambiguous(engine, text, &turns).into()),
        Reading::Illegal => return Err(engine.why_not(written).into()),
    };
    Ok((turn, engine.describe(turn, Some(written))))
}

/// A play may come from any position, so the engine judges its whole route again.
fn turn_of<E: Engine>(engine: &E, play: &Play) -> Result<E::Turn, Box<Diagnostic>> {
    let (squares, bonus_squares) = (names_of(play), play.bonus().map(names_of));
    let bonus = play.bonus().zip(bonus_squares.as_deref());
    let written = WrittenMove {
        main: leg_of(play, &squares),
        bonus: bonus.map(|(bonus, squares)| leg_of(bonus, squares)),
    };
    let turn = match engine.resolve(written) {
        Reading::One(turn) => turn,
        Reading::Several(turns) if E::AMBIGUITY == Ambiguity::LikeliestStands => turns[0],
        _ => return Err(why_not_here(engine, play)),
    };
    if engine.describe(turn, Some(written)).has_effect_of(play) {
        Ok(turn)
    } else {
        Err(why_not_here(engine, play))
    }
}

/// The squares of a play's route, by the names that every game knows.
fn names_of(play: &Play) -> SmallVec<[SquareName; 8]> {
    let name = |square: &Square| SquareName::algebraic(square.file, square.rank + 1);
    play.path.iter().map(name).collect()
}

/// A play without its bonus, in the form that an engine resolves.
fn leg_of<'a>(play: &Play, squares: &'a [SquareName]) -> Leg<'a> {
    let (form, mark) = match play.kind {
        PlayKind::Slide => (Form::Route, Mark::Dash),
        PlayKind::Jump if !play.ends_over_opponent => (Form::Route, Mark::Colon),
        PlayKind::Jump | PlayKind::Capture => (Form::Route, Mark::Cross),
        PlayKind::Leave => (Form::Leave, Mark::Dash),
        PlayKind::Pass => (Form::Pass, Mark::Absent),
    };
    let spelling = Spelling {
        form,
        ..Spelling::marked(mark)
    };
    Leg { squares, spelling }
}

/// Why a play can't be made. It is spelled, so that the fault names squares as a record does.
#[cold]
fn why_not_here<E: Engine>(engine: &E, play: &Play) -> Box<Diagnostic> {
    let whole_route = Play {
        needs_route: true,
        ..play.clone()
    };
    let text = whole_route.text(engine.game());
    read(engine, &text).err().unwrap_or_else(|| {
        let message = format!(
            "this play is from another position: here {} is another move",
            quoted(&text)
        );
        Diagnostic::unplaced(Code::Unreachable, message).into()
    })
}

/// The fault of a move that has several outcomes.
pub fn ambiguous<E: Engine>(engine: &E, text: &str, turns: &[E::Turn]) -> Diagnostic {
    let plays: Vec<Play> = turns
        .iter()
        .take(MOST_NAMED)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Game;

    fn message(fault: impl AsRef<Diagnostic>) -> String {
        fault.as_ref().message.to_string()
    }

    /// Plays a play by way of its text.
    fn after_spelling(position: &Position, play: &Play) -> Result<Position, String> {
        let mut whole_route = play.clone();
        whole_route.needs_route = true;
        let text = position.spell(&whole_route);
        let found = position.read_play(&text).map_err(message)?;
        if !found.has_effect_of(play) {
            return Err(format!(
                "this play is from another position: here `{text}` is another move"
            ));
        }
        Ok(position.play(&text).unwrap())
    }

    #[test]
    fn a_play_from_any_position_does_what_its_text_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        for game in Game::all() {
            let (mut position, mut seen) = (game.start(), Vec::new());
            for _ in 0..200 {
                let legal = position.legal_plays().unwrap();
                let Some(next) = rng.choice(&legal) else {
                    break;
                };
                let earlier = rng.choose_multiple(&seen, 5);
                for play in legal.iter().chain(earlier) {
                    let after = position.after(play).map_err(message);
                    assert_eq!(after, after_spelling(&position, play), "{play:?}");
                }
                position = position.after(next).unwrap();
                seen.extend(rng.choose_multiple(legal, 3));
            }
        }
    }
}
