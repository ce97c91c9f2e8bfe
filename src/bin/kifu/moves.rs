//! `kifu moves`

use super::common::parse_record_number;
use super::show::Show;
use super::{Common, Console, Outcome};
use clap::{Args, ValueEnum};
use kifu::diagnostic::words::quoted;
use kifu::games::{Played, bonuses_after, moves_without_bonus};
use kifu::record::write_json_line;
use kifu::{Counting, Game, MoveNumber, Position, Square};
use serde::Serialize;
use std::path::PathBuf;

/// Print the legal moves of a position, or count the lines from it
#[derive(Args)]
#[command(
    after_help = "Examples:\n  kifu moves games.pdn --record 3 --ply 12\n  kifu moves --game russian --fen W:Wb6:Bf6,c7\n  kifu moves --game english --depth 8"
)]
pub(super) struct Moves {
    /// A file, or `-` for standard input. Its first record's last position is the default
    path: Option<PathBuf>,
    /// Which record, counted from 1
    #[arg(long, value_name = "N", value_parser = parse_record_number)]
    record: Option<usize>,
    /// The position after this many plies; 0 is the start
    #[arg(long, value_name = "N", group = "when")]
    ply: Option<usize>,
    /// The position after the first player's move 12, or with `12...` after the reply
    #[arg(long = "move", value_name = "NUMBER", group = "when")]
    number: Option<MoveNumber>,
    /// A position of `--game`, in the place of a record [default: start]
    #[arg(long, conflicts_with_all = ["path", "record", "when"])]
    fen: Option<String>,
    /// How to print the moves
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// List the bonus moves open once the piece on this square has earned one (Bushi)
    #[arg(long, value_name = "SQUARE", conflicts_with = "depth")]
    bonus_after: Option<String>,
    /// Print only the number of lines of N plies (perft)
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=200))]
    depth: Option<u32>,
    /// Count two routes to the same position as two moves (draughts)
    #[arg(long)]
    routes: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// As a record spells them
    Text,
    /// A line of JSON for each, with its route and the position after it
    Json,
}

#[derive(Serialize)]
struct MoveJson {
    text: String,
    kind: &'static str,
    path: Vec<String>,
    over: Vec<String>,
    captured: Vec<String>,
    position: String,
}

impl Moves {
    /// `None` if a fault of the record comes first, which has been reported.
    fn position(&self, common: &Common, console: &mut Console) -> Outcome<Option<Position>> {
        let names_a_ply = self.record.is_some() || self.ply.is_some() || self.number.is_some();
        if self.path.is_none() && !names_a_ply {
            return common.position(self.fen.as_deref()).map(Some);
        }
        let record = self.record.unwrap_or(1);
        Show::at(self.path.clone(), record, self.ply, self.number).position(common, console)
    }

    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        let Some(position) = self.position(common, console)? else {
            return Ok(());
        };
        let game = position.game();
        let counting = if self.routes {
            Counting::Routes
        } else {
            Counting::Outcomes
        };
        if let Some(depth) = self.depth {
            let lines = position.perft(depth, counting);
            let lines = lines.map_err(|reason| format!("{reason} to count to depth {depth}"))?;
            return console.print(format!("{lines}\n"));
        }
        let mut moves = match &self.bonus_after {
            Some(name) => {
                let earner = game
                    .square(name)
                    .ok_or_else(|| format!("{} is no square of {}", quoted(name), game.title()))?;
                bonuses_after(&position, earner).map_err(|error| error.to_string())?
            }
            None => moves_without_bonus(&position, counting)?,
        };
        let order = |square: Option<&Square>| square.map(|&square| by_name(game, square));
        moves.sort_by_key(|played| {
            (
                order(played.play.path().first()),
                order(played.play.path().last()),
            )
        });
        let mut out = Vec::new();
        for played in &moves {
            match self.format {
                Format::Text => out.extend(position.spell(&played.play).bytes().chain([b'\n'])),
                Format::Json => write_json_line(&mut out, &json(played, game)),
            }
        }
        console.print(out)
    }
}

fn json(Played { play, position }: &Played, game: Game) -> MoveJson {
    let names = |squares: &[Square]| {
        squares
            .iter()
            .filter_map(|&square| game.square_name(square))
            .collect()
    };
    MoveJson {
        text: position.spell(play),
        kind: play.kind().name(),
        path: names(play.path()),
        over: names(play.over()),
        captured: names(play.captured()),
        position: position.fen(),
    }
}

/// A key that sorts squares as their names do: by number, or by file and then rank.
pub(crate) fn by_name(game: Game, square: Square) -> (Option<u16>, Square) {
    let number = game.square_name(square).and_then(|name| name.parse().ok());
    (number, square)
}
