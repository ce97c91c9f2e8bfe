//! An opening tree unfolded from one position, and written as a record.

use super::{OpeningTree, Results};
use crate::board::Side;
use crate::diagnostic::words::count;
use crate::games::{Game, Position};
use crate::record::{Comment, Line, Move, Record};
use std::collections::HashMap;

/// The most plies that are unfolded. Each may nest a variation, and nesting has a limit.
pub const DEEPEST_BOOK: usize = 100;

/// The lines from one position. Each position's moves are given once, where it is nearest the root.
pub struct Book {
    /// Where the lines start.
    pub root: Position,
    /// Of all games that reached the root.
    pub results: Results,
    /// The commonest first.
    pub moves: Vec<BookMove>,
}

/// A move of a [`Book`], with what followed it.
pub struct BookMove {
    /// As a record spells it.
    pub text: String,
    /// Of the games that had it.
    pub results: Results,
    /// The replies stand under another order of moves.
    pub transposes: bool,
    /// The commonest first.
    pub replies: Vec<BookMove>,
}

struct Unfolding<'a> {
    tree: &'a OpeningTree,
    game: Game,
    depth: usize,
    fewest_games: usize,
    /// For each position whose moves are yet to be given, the fewest plies that lead to it.
    due: HashMap<u64, usize>,
}

impl<'a> Unfolding<'a> {
    fn branches(&self, key: u64) -> Vec<&'a super::Branch> {
        let mut branches = self.tree.moves_at(key, self.game);
        branches.retain(|branch| branch.results().games() >= self.fewest_games);
        branches
    }

    fn measure_from(&mut self, root: u64) {
        let mut due = HashMap::from([(root, 0)]);
        let mut level = vec![root];
        for ply in 1..self.depth {
            for key in std::mem::take(&mut level) {
                for branch in self.branches(key) {
                    due.entry(branch.key).or_insert_with(|| {
                        level.push(branch.key);
                        ply
                    });
                }
            }
        }
        self.due = due;
    }

    fn unfold(&mut self, key: u64, ply: usize) -> Vec<BookMove> {
        self.due.remove(&key);
        let mut moves = Vec::new();
        for branch in self.branches(key) {
            let is_due = self.due.get(&branch.key) == Some(&(ply + 1));
            let goes_on = !is_due && ply + 1 < self.depth && !self.branches(branch.key).is_empty();
            moves.push(BookMove {
                text: branch.play().text(self.game).into(),
                results: branch.results(),
                transposes: goes_on,
                replies: if is_due {
                    self.unfold(branch.key, ply + 1)
                } else {
                    Vec::new()
                },
            });
        }
        moves
    }
}

impl Book {
    /// The lines of up to `depth` plies whose every move was played in at least `fewest_games`.
    pub fn of(tree: &OpeningTree, root: Position, depth: usize, fewest_games: usize) -> Book {
        let mut unfolding = Unfolding {
            tree,
            game: root.game(),
            depth: depth.min(DEEPEST_BOOK),
            fewest_games,
            due: HashMap::new(),
        };
        unfolding.measure_from(root.key());
        Book {
            moves: unfolding.unfold(root.key(), 0),
            results: tree.results(&root),
            root,
        }
    }

    /// A record whose main line has the commonest moves, and the number of moves left out of it
    /// because they are legal only under other rule options or after another order of moves.
    pub fn to_record(&self) -> (Record, usize) {
        let game = self.root.game();
        let mut record = Record::new(game);
        record.set_tag("Event", Some("Opening book"));
        if self.root != game.start() {
            record.set_tag("FEN", Some(&self.root.fen()));
        }
        let start = record.start().unwrap_or(&self.root).clone();
        let mut left_out = 0;
        let moves = line(&self.moves, &start, &mut left_out);
        record.edit(|main| {
            main.comments_mut()
                .push(Comment::new(&in_words(self.results)));
            *main.moves_mut() = moves;
        });
        (record, left_out)
    }
}

/// The first choice and what follows it, with the other choices as its variations.
fn line(choices: &[BookMove], position: &Position, left_out: &mut usize) -> Vec<Move> {
    let mut main: Vec<Move> = Vec::new();
    for choice in choices {
        let Ok(after) = position.play(&choice.text) else {
            *left_out += 1;
            continue;
        };
        let mut words = in_words(choice.results);
        if choice.transposes {
            words += " Transposes.";
        }
        let mut moves = vec![Move::new(&choice.text)];
        moves[0].comments_mut().push(Comment::new(&words));
        moves.extend(line(&choice.replies, &after, left_out));
        match main.first_mut() {
            Some(first) => first.variations_mut().push(Line::new(moves)),
            None => main = moves,
        }
    }
    main
}

fn in_words(results: Results) -> String {
    format!(
        "{}: Black {}, White {}, drawn {}.",
        count(results.games(), "game"),
        results.wins(Side::Black),
        results.wins(Side::White),
        results.draws()
    )
}
