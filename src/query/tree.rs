//! What was played in each position of an archive, and how those games ended.

use super::results::{Finish, Results};
use super::tree_scope::{Route, Scope, TreeRoot};
use crate::games::{Game, Play, Position};
use crate::record::Record;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

/// The moves of many games' main lines, by position.
///
/// Positions are told apart by [`Position::key`], so transpositions count. A game counts once in a
/// position, with the move of its first visit.
///
/// ```
/// use kifu::{OpeningTree, Reader, Side};
///
/// let text = "[GameType \"20\"] 1. 32-28 17-21 2. 34-30 21-26 2-0
///             [GameType \"20\"] 1. 34-30 17-21 2. 32-28 21-26 1-1";
/// let mut tree = OpeningTree::new();
/// Reader::from_text(text).add_to_tree(&mut tree, |read| read.map(drop))?;
///
/// let start = "international".parse::<kifu::Game>()?.start();
/// let position = start.play("32-28")?.play("17-21")?.play("34-30")?;
/// let best = tree.moves(&position)[0];
/// assert_eq!(position.spell(best.play()), "21-26");
/// assert_eq!((best.results().games(), best.results().wins(Side::White)), (2, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct OpeningTree {
    pub(crate) scope: Arc<Scope>,
    nodes: HashMap<u64, Node>,
    /// In the order in which they were met.
    games: Vec<Game>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    results: Results,
    branches: Vec<Branch>,
}

/// A move that was played in a position of an [`OpeningTree`].
#[derive(Clone, Debug)]
pub struct Branch {
    play: Play,
    /// The key of the position after it.
    pub(super) key: u64,
    results: Results,
}

impl Branch {
    /// The move, by the route of the first game that had it.
    pub fn play(&self) -> &Play {
        &self.play
    }

    /// How the games with this move ended.
    pub fn results(&self) -> Results {
        self.results
    }
}

impl OpeningTree {
    /// An empty tree that takes whole games, and so answers for any position.
    /// Its memory grows with the number of different positions.
    pub fn new() -> OpeningTree {
        OpeningTree::default()
    }

    /// An empty tree that takes only the games that reach `root`, for `depth` plies from there,
    /// and at least one.
    pub fn below(root: TreeRoot, depth: usize) -> OpeningTree {
        OpeningTree {
            scope: Arc::new(Scope::below(root, depth)),
            ..OpeningTree::default()
        }
    }

    /// Adds a record's main line, up to its first fault. For a whole file,
    /// [`Reader::add_to_tree`](crate::Reader::add_to_tree) is quicker.
    pub fn add(&mut self, record: &Record) {
        let Some(start) = record.start() else {
            return;
        };
        let mut route = Route::new(&self.scope, start);
        let mut position = start.clone();
        let mut setups = record.main_line().setups();
        let mut moves = record.main_line().moves().iter();
        'line: loop {
            for setup in setups {
                let Some(after) = position.after_setup(setup.fen()) else {
                    break 'line;
                };
                route.arrive(after.key());
                position = after;
            }
            let Some(turn) = moves.next() else { break };
            let (Some(play), Some(after)) = (turn.play(), turn.position()) else {
                break;
            };
            route.step(after.key(), || play.clone());
            (position, setups) = (after.clone(), turn.setups());
        }
        route.keep_first_visits();
        self.add_route(route, Finish::by_colour(record));
    }

    pub(crate) fn add_route(&mut self, route: Route, finish: Finish) {
        if let Some(game) = route.game
            && !self.games.contains(&game)
        {
            self.games.push(game);
        }
        for stop in route.stops {
            let node = self.nodes.entry(stop.key).or_default();
            node.results.add(finish);
            let Some((play, key)) = stop.next else {
                continue;
            };
            let is_same = |branch: &Branch| branch.key == key && branch.play.has_effect_of(&play);
            let index = node.branches.iter().position(is_same).unwrap_or_else(|| {
                // Most positions of an archive are met once.
                node.branches.reserve_exact(1);
                let results = Results::default();
                node.branches.push(Branch { play, key, results });
                node.branches.len() - 1
            });
            node.branches[index].results.add(finish);
        }
    }

    /// Each game and choice of rules that a record was of, in the order in which they came.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// How the games that reached a position ended, with those that went no further.
    pub fn results(&self, position: &Position) -> Results {
        let node = self.nodes.get(&position.key());
        node.map(|node| node.results).unwrap_or_default()
    }

    /// The moves that were played in a position: the commonest first, and equals by their text.
    ///
    /// A game may have come here under other rule options, or with another memory of jumps, so
    /// [`Position::after`] may refuse one.
    pub fn moves(&self, position: &Position) -> Vec<&Branch> {
        self.moves_at(position.key(), position.game())
    }

    pub(super) fn moves_at(&self, key: u64, game: Game) -> Vec<&Branch> {
        let node = self.nodes.get(&key);
        let mut branches: Vec<&Branch> = node.iter().flat_map(|node| &node.branches).collect();
        branches
            .sort_by_cached_key(|branch| (Reverse(branch.results.games()), branch.play.text(game)));
        branches
    }
}
