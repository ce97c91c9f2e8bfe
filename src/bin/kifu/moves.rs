//! `kifu moves`

use super::{Common, Console, Outcome};
use clap::{Args, ValueEnum};

use kifu::unstable::{Played, bonuses_after, moves_without_bonus};
use kifu::unstable::{quoted, write_json_value};
use kifu::{Counting, Game, Square};
use serde::Serialize;

/// Print the legal moves of a position, or count the lines from it
#[derive(Args)]
#[command(
    after_help = "Examples:\n  kifu moves --game russian --fen W:Wb6:Bf6,c7\n  kifu moves --game english --depth 8"
)]
pub(super) struct Moves {
    /// The position [default: start]
    #[arg(long)]
    fen: Option<String>,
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
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        let position = common.position(self.fen.as_deref())?;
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
            None => moves_without_bonus(&position, counting)
                .map_err(|fault| format!("{} [{}]", fault.message(), fault.code()))?,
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
                Format::Text => out.extend(position.spell(&played.play).bytes()),
                Format::Json => write_json_value(&mut out, &json(played, game)),
            }
            out.push(b'\n');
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
