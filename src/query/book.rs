//! An opening tree unfolded from one position, and written as a record.

use super::{OpeningTree, Results};
use crate::board::Side;
use crate::diagnostic::words::count;
use crate::games::{Game, Position};
use crate::record::{Comment, Line, Move, Record};
use crate::syntax::RECORD_LIMIT;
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

    /// The book in as many parts as it takes for each one's record to be within the limit on size.
    /// Each has the moves that lead to its lines.
    pub fn into_volumes(self) -> Vec<Book> {
        const ROOM_FOR_TAGS: usize = 4096;
        self.divided(RECORD_LIMIT - ROOM_FOR_TAGS)
    }

    fn divided(mut self, bytes: usize) -> Vec<Book> {
        let mut volumes = Vec::new();
        while volumes.is_empty() || !self.moves.is_empty() {
            volumes.push(Book {
                root: self.root.clone(),
                results: self.results,
                moves: take_lines(&mut self.moves, &mut { bytes }),
            });
        }
        volumes
    }

    /// A record whose main line has the commonest moves, and the number of moves left out of it
    /// because they are legal only under other rule options or after another order of moves.
    pub fn to_record(&self) -> (Record, usize) {
        let game = self.root.game();
        let mut record = Record::new(game);
        record.set_tag("Event", Some("Opening book"));
        if self.root != game.start() {
            record.set_tag("FEN", Some(&self.root.full_fen()));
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

impl BookMove {
    fn comment(&self) -> String {
        in_words(self.results) + if self.transposes { " Transposes." } else { "" }
    }
}

/// Takes the first lines, as far as their text fits into `room` bytes. A move also stays while any
/// of its replies does.
fn take_lines(moves: &mut Vec<BookMove>, room: &mut usize) -> Vec<BookMove> {
    const PUNCTUATION: &str = "(50...  {}) ";
    let mut taken = Vec::new();
    while let Some(first) = moves.first_mut()
        && let size = first.text.len() + first.comment().len() + PUNCTUATION.len()
        && size <= *room
    {
        *room -= size;
        taken.push(BookMove {
            text: first.text.clone(),
            replies: take_lines(&mut first.replies, room),
            ..*first
        });
        if !first.replies.is_empty() {
            break;
        }
        moves.remove(0);
    }
    taken
}

/// The first choice and what follows it, with the other choices as its variations.
fn line(choices: &[BookMove], position: &Position, left_out: &mut usize) -> Vec<Move> {
    let mut main: Vec<Move> = Vec::new();
    for choice in choices {
        let Ok(after) = position.play(&choice.text) else {
            *left_out += 1;
            continue;
        };
        let mut moves = vec![Move::new(&choice.text)];
        moves[0]
            .comments_mut()
            .push(Comment::new(&choice.comment()));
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

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    fn add_lines(moves: &[BookMove], before: &str, lines: &mut BTreeSet<String>) {
        for turn in moves {
            let line = format!("{before} {} {}", turn.text, turn.comment());
            add_lines(&turn.replies, &line, lines);
            lines.insert(line);
        }
    }

    #[test]
    fn the_volumes_of_a_book_fit_and_have_all_of_its_lines() {
        const BYTES: usize = 2000;
        let mut rng = fastrand::Rng::with_seed(1);
        for game in ["international", "bushi"].map(|name| Game::named(name).unwrap()) {
            let mut tree = OpeningTree::new();
            for _ in 0..20 {
                let (mut record, mut position) = (Record::new(game), game.start());
                for _ in 0..12 {
                    let play = rng.choice(position.legal_plays().unwrap()).unwrap();
                    record.edit(|line| line.moves_mut().push(Move::new(&position.spell(&play))));
                    position = position.after(&play).unwrap();
                }
                tree.add(&record);
            }
            let book = Book::of(&tree, game.start(), 12, 1);
            let (mut whole, mut in_volumes) = (BTreeSet::new(), BTreeSet::new());
            add_lines(&book.moves, "", &mut whole);
            let volumes = book.divided(BYTES);
            assert!(volumes.len() > 3);
            for volume in &volumes {
                add_lines(&volume.moves, "", &mut in_volumes);
                let text = volume.to_record().0.to_text();
                assert!(text.len() - text.find(" 1. ").unwrap() <= BYTES);
                assert!(text.parse::<Record>().unwrap().is_valid());
            }
            assert_eq!(in_volumes, whole);
        }
    }
}
