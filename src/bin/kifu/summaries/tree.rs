//! `kifu tree`

use super::table::{Cell, Table};
use super::{JSON_VERSION, Reading, ResultsJson};
use crate::{Common, Console, Outcome};
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use kifu::diagnostic::words::{count, grouped};
use kifu::query::{Book, BookMove, DEEPEST_BOOK};
use kifu::record::write_json_line;
use kifu::render::{Look, Paint};
use kifu::{Game, OpeningTree, TreeRoot};
use serde::Serialize;
use std::path::PathBuf;

/// A book of one ply would leave nothing to walk.
const BOOK_DEPTH: usize = 6;

/// Print the moves that were played in a position, and how those games ended
#[derive(Args)]
#[command(after_help = "Examples:
  kifu tree archive.pdn --after '11-15 23-19'
  kifu tree archive.pdn --depth 8 --min-games 20 --format text | kifu replay")]
pub(crate) struct Tree {
    /// Files, folders or archives [default: standard input]
    paths: Vec<PathBuf>,
    /// The position [default: start]
    #[arg(long, conflicts_with = "after")]
    fen: Option<String>,
    /// The position after these moves, by whatever order a game reached it
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,
    /// How many plies to follow [default: 1, or 6 for text]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=DEEPEST_BOOK as u64))]
    depth: Option<usize>,
    /// Leave out the moves of fewer games than this
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: usize,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// For people
    Table,
    /// A line for each move
    Json,
    /// A record whose variations are the tree: an opening book
    Text,
}

#[derive(Serialize)]
struct MoveJson<'a> {
    version: u32,
    #[serde(rename = "move")]
    text: &'a str,
    #[serde(flatten)]
    results: ResultsJson,
    game: &'static str,
    line: &'a [&'a str],
    transposes: bool,
}

impl Tree {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        let root = match (&self.fen, &self.after) {
            (Some(fen), _) if !fen.eq_ignore_ascii_case("start") => TreeRoot::Fen(fen.clone()),
            (_, Some(moves)) => TreeRoot::After(moves.clone()),
            _ => TreeRoot::Start,
        };
        let depth = self.depth.unwrap_or(match self.format {
            Format::Text => BOOK_DEPTH,
            _ => 1,
        });
        let mut tree = OpeningTree::below(root.clone(), depth);
        let mut reading = Reading::default();
        common.read(&self.paths, console, |reader, console| {
            reader.add_to_tree(&mut tree, |read| reading.note(read, console))
        })?;
        require_fit(&root, tree.games())?;

        let mut books: Vec<Book> = Vec::new();
        for &game in tree.games() {
            if let Ok(position) = root.position(game)
                && tree.results(&position).games() > 0
                && books.iter().all(|book| book.root.key() != position.key())
            {
                books.push(Book::of(&tree, position, depth, self.min_games));
            }
        }
        let reached = books.iter().map(|book| book.results.games()).sum();
        if self.format == Format::Text {
            let trees = books.len();
            books = books.into_iter().flat_map(Book::into_volumes).collect();
            if books.len() > trees {
                let records = count(books.len(), "record");
                console.note(format!(
                    "the book is too large for one record, so it is in {records}"
                ));
            }
        }
        for (index, book) in books.iter().enumerate() {
            if index > 0 && self.format != Format::Json {
                console.print("\n")?;
            }
            self.print(book, console)?;
        }
        console.note(format!(
            "{}; {} reached the position",
            reading.summary(),
            grouped(reached)
        ));
        Ok(())
    }

    fn print(&self, book: &Book, console: &mut Console) -> Outcome {
        match self.format {
            Format::Table => console.print(table(book, console.look)),
            Format::Json => {
                let mut out = Vec::new();
                json(&mut out, &book.moves, book.root.game(), &mut Vec::new());
                console.print(out)
            }
            Format::Text => {
                let (record, left_out) = book.to_record();
                if left_out > 0 {
                    console.warn(format!(
                        "the book leaves out {}, legal only under other rules or by another order",
                        count(left_out, "move")
                    ));
                }
                console.print(record.to_text())
            }
        }
    }
}

/// A root that fits no game of the archive is a mistake. One that fits some passes over the rest.
fn require_fit(root: &TreeRoot, games: &[Game]) -> Outcome {
    let mut reasons = Vec::new();
    for &game in games {
        let Err(fault) = root.position(game) else {
            return Ok(());
        };
        let reason = format!("{}; the form is `{}`", fault.message(), example(root, game));
        if !reasons.contains(&reason) {
            reasons.push(reason);
        }
    }
    if reasons.is_empty() {
        return Ok(());
    }
    Err(reasons.join(". Also, ").into())
}

fn example(root: &TreeRoot, game: Game) -> String {
    let mut position = game.start();
    if matches!(root, TreeRoot::Fen(_)) {
        return format!("--fen '{}'", position.fen());
    }
    let mut moves = Vec::new();
    while moves.len() < 2
        && let Ok([play, ..]) = position.legal_plays().as_deref()
        && let Ok(after) = position.after(play)
    {
        moves.push(position.spell(play));
        position = after;
    }
    format!("--after '{}'", moves.join(" "))
}

fn table(book: &Book, look: Look) -> String {
    fn add(table: &mut Table, moves: &[BookMove], indent: usize) {
        for turn in moves {
            let note = if turn.transposes { " (transposes)" } else { "" };
            let text = format!("{:indent$}{}{note}", "", turn.text);
            table.push_results(vec![Cell::left(&text)], turn.results);
            add(table, &turn.replies, indent + 2);
        }
    }
    let mut table = Table::of_results(look, vec![Cell::left("Move")]);
    add(&mut table, &book.moves, 0);
    table.push_results(vec![Cell::left("All")], book.results);
    let heading = format!(
        "{}, {} to move",
        book.root.game().title(),
        book.root.side_to_move()
    );
    format!("{}\n{}", look.paint(Paint::Frame, heading), table.to_text())
}

fn json<'a>(out: &mut Vec<u8>, moves: &'a [BookMove], game: Game, line: &mut Vec<&'a str>) {
    for turn in moves {
        let row = MoveJson {
            version: JSON_VERSION,
            text: &turn.text,
            results: turn.results.into(),
            game: game.name(),
            line,
            transposes: turn.transposes,
        };
        write_json_line(out, &row);
        line.push(&turn.text);
        json(out, &turn.replies, game, line);
        line.pop();
    }
}
