//! A filter's tests of plies, worked out for each game that is met.

use super::board_test::{self, BoardTest, Occupancy};
use super::move_test::MoveTest;
use super::{Filter, FilterError};
use crate::games::{Engine, Game, PerGame, with_engine};
use crate::query::TreeRoot;

/// A test of a ply as the user gave it, which may mean something in several games.
#[derive(Clone, Debug)]
pub(super) enum Condition {
    Position(TreeRoot),
    Pattern(String),
    Material(String),
    Move(String),
    InAnyGame(MoveTest),
}

/// All that must hold at one ply, seen from one side of the board.
#[derive(Default)]
pub(super) struct View {
    board: Vec<BoardTest>,
    /// A part of what `board` asks, which is quick to test.
    pub occupancy: Occupancy,
    pub moves: Vec<MoveTest>,
}

impl View {
    pub fn of(conditions: &[Condition], game: Game) -> Result<View, FilterError> {
        let mut view = View::default();
        for condition in conditions {
            view.add(condition, game)?;
        }
        Ok(view.prepared(game))
    }

    /// Orders the tests of the board, and works out their occupancy.
    fn prepared(mut self, game: Game) -> View {
        let start = game.start();
        with_engine!(start, start => {
            self.board.sort_by_key(|test| test.order(start));
            self.occupancy = Occupancy::of(&self.board, start);
        });
        self
    }

    /// Whether a position passes the tests of the board.
    #[inline(always)]
    pub fn holds(&self, position: &impl Engine) -> bool {
        self.occupancy.fits(position) && self.board.iter().all(|test| test.passes(position))
    }

    fn add(&mut self, condition: &Condition, game: Game) -> Result<(), FilterError> {
        match condition {
            Condition::Position(root) => {
                let position = root.position(game).map_err(|fault| match root {
                    TreeRoot::After(_) => FilterError::Moves(fault.message().into()),
                    _ => FilterError::Position(fault.message().into()),
                })?;
                self.board.extend(board_test::of_position(&position));
            }
            Condition::Pattern(text) => {
                let tests = board_test::of_pattern(text, game);
                self.board.extend(tests.map_err(FilterError::Pattern)?);
            }
            Condition::Material(text) => {
                let tests = board_test::of_material(text, game);
                self.board.extend(tests.map_err(FilterError::Material)?);
            }
            Condition::Move(text) => {
                let test = MoveTest::parse(text, game);
                self.moves.push(test.map_err(FilterError::Move)?);
            }
            Condition::InAnyGame(test) => self.moves.push(test.clone()),
        }
        Ok(())
    }

    fn turned(&self, game: Game) -> View {
        let view = View {
            board: self.board.iter().map(|test| test.turned(game)).collect(),
            moves: self.moves.iter().map(|test| test.turned(game)).collect(),
            ..View::default()
        };
        view.prepared(game)
    }
}

/// A filter for one search, which its threads share.
pub struct Plans<'f> {
    pub(super) filter: &'f Filter,
    views: PerGame<Result<Vec<View>, FilterError>>,
}

impl<'f> Plans<'f> {
    pub fn of(filter: &'f Filter) -> Plans<'f> {
        let views = PerGame::new();
        Plans { filter, views }
    }

    /// The views of which one must hold, or why the filter doesn't fit the game.
    pub(super) fn views(&self, game: Game) -> Result<&[View], &FilterError> {
        let plan = || {
            let view = View::of(&self.filter.conditions, game)?;
            let turned = self.filter.is_for_either_side.then(|| view.turned(game));
            Ok([view].into_iter().chain(turned).collect())
        };
        self.views.get(game, plan).as_deref()
    }
}
