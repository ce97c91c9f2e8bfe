//! `kifu stats --by player` and `--crosstable`.

use super::stats::Format;
use super::table::{Cell, Table};
use super::{JSON_VERSION, push_csv};
use crate::{Console, Outcome};
use kifu::diagnostic::words::{count, printable};
use kifu::record::write_json_line;
use kifu::render::{Look, Paint};
use kifu::{Performance, Standings};
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};
use std::num::NonZeroUsize;

/// With more columns, no terminal could show a row.
const MOST_COLUMNS: usize = 30;
const FIGURES: [&str; 5] = ["games", "wins", "draws", "losses", "points"];

/// Each event's players. Games that aren't told apart by event are under `None`.
pub(super) type Events = BTreeMap<Option<String>, Standings>;

#[derive(Serialize)]
struct PlayerJson<'a> {
    version: u32,
    player: &'a str,
    #[serde(flatten)]
    figures: Figures,
    similar: &'a [&'a str],
}

#[derive(Serialize)]
struct PairJson<'a> {
    version: u32,
    event: Option<&'a str>,
    player: &'a str,
    opponent: &'a str,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(Serialize)]
struct Figures {
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    points: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    guessed: Option<NonZeroUsize>,
}

impl Figures {
    /// `win` is the points for a win.
    fn of(performance: Performance, win: f64) -> Figures {
        Figures {
            games: performance.games(),
            wins: performance.wins(),
            draws: performance.draws(),
            losses: performance.losses(),
            points: performance.points() * win,
            guessed: NonZeroUsize::new(performance.guessed()),
        }
    }

    fn cells(&self) -> [f64; 5] {
        let [games, wins, draws, losses] =
            [self.games, self.wins, self.draws, self.losses].map(|number| number as f64);
        [games, wins, draws, losses, self.points]
    }
}

pub(super) fn print_standings(
    standings: &Standings,
    format: Format,
    console: &mut Console,
) -> Outcome {
    let namesakes = standings.namesakes();
    if format == Format::Table {
        return console.print(league_table(standings, &namesakes, console.look));
    }
    let mut similar: HashMap<&str, Vec<&str>> = HashMap::new();
    for [one, other] in namesakes {
        similar.entry(one).or_default().push(other);
        similar.entry(other).or_default().push(one);
    }
    let mut out = Vec::new();
    if format == Format::Csv {
        push_csv(&mut out, &["player", "similar"], &FIGURES);
    }
    for (player, total) in standings.players() {
        let row = PlayerJson {
            version: JSON_VERSION,
            player,
            figures: Figures::of(total, 1.0),
            similar: similar.get(player).map_or(&[], Vec::as_slice),
        };
        match format {
            Format::Csv => push_csv(
                &mut out,
                &[player, &row.similar.join("; ")],
                &row.figures.cells(),
            ),
            _ => write_json_line(&mut out, &row),
        }
    }
    console.print_records(&out)
}

fn league_table(standings: &Standings, namesakes: &[[&str; 2]], look: Look) -> String {
    let mut table = Table::of_players(look);
    for (name, total) in standings.players() {
        table.push_performance(name, total);
    }
    table.to_text() + &namesakes_table(namesakes, look)
}

fn namesakes_table(namesakes: &[[&str; 2]], look: Look) -> String {
    if namesakes.is_empty() {
        return String::new();
    }
    let headings = ["This name", "may be the same person as"].map(Cell::left);
    let mut pairs = Table::new(look, headings.into());
    for pair in namesakes {
        pairs.push(pair.map(Cell::name).into());
    }
    format!("\n{}", pairs.to_text())
}

pub(super) fn print_crosstables(events: &Events, format: Format, console: &mut Console) -> Outcome {
    if format == Format::Table {
        return print_grids(events, console);
    }
    let mut out = Vec::new();
    if format == Format::Csv {
        push_csv(&mut out, &["event", "player", "opponent"], &FIGURES);
    }
    for (event, standings) in events {
        for (player, ..) in standings.ranking() {
            for (opponent, performance) in standings.opponents(player) {
                let row = PairJson {
                    version: JSON_VERSION,
                    event: event.as_deref(),
                    player,
                    opponent,
                    figures: Figures::of(performance, standings.points_for_a_win()),
                };
                let names = [row.event.unwrap_or_default(), player, opponent];
                match format {
                    Format::Csv => push_csv(&mut out, &names, &row.figures.cells()),
                    _ => write_json_line(&mut out, &row),
                }
            }
        }
    }
    console.print_records(&out)
}

fn print_grids(events: &Events, console: &mut Console) -> Outcome {
    let mut tables = Vec::new();
    for (event, standings) in events {
        let mut text = String::new();
        if event.is_some() || events.len() > 1 {
            let event = printable(event.as_deref().unwrap_or("?"));
            text = console.look.paint(Paint::Frame, event) + "\n";
        }
        tables.push(text + &grid(standings, console.look));
    }
    console.print(tables.join("\n"))
}

fn grid(standings: &Standings, look: Look) -> String {
    let players = standings.ranking();
    let points =
        |scored: Performance| in_fractions(scored.points() * standings.points_for_a_win(), look);
    let columns = &players[..players.len().min(MOST_COLUMNS)];
    let mut headings = vec![Cell::right(""), Cell::left("Player")];
    headings.extend((1..=columns.len()).map(Cell::number));
    headings.extend(["Points", "SB", "Games"].map(Cell::right));
    let mut table = Table::new(look, headings);
    for (index, &(player, total, tie_break)) in players.iter().enumerate() {
        let mut row = vec![Cell::number(index + 1), Cell::name(player)];
        for &(opponent, ..) in columns {
            let between = standings.between(player, opponent);
            row.push(Cell::right(&match between.games() {
                0 if player == opponent => "x".to_owned(),
                0 => ".".to_owned(),
                _ if between.wins() + between.draws() + between.losses() == 0 => "*".to_owned(),
                _ => points(between),
            }));
        }
        row.extend([
            Cell::right(&points(total)),
            Cell::right(&in_fractions(tie_break, look)),
            Cell::number(total.games()),
        ]);
        table.push(row);
    }
    let mut text = table.to_text();
    if columns.len() < players.len() {
        text += &format!(
            "The columns are the first {MOST_COLUMNS} of {}. `--format csv` has every pair.\n",
            count(players.len(), "player")
        );
    }
    text + &namesakes_table(&standings.namesakes(), look)
}

/// Such as `2½` for 2.5.
fn in_fractions(number: f64, look: Look) -> String {
    let text = number.to_string();
    let (whole, sign) = match text.split_once('.').filter(|_| !look.ascii) {
        Some((whole, "25")) => (whole, '¼'),
        Some((whole, "5")) => (whole, '½'),
        Some((whole, "75")) => (whole, '¾'),
        _ => return text,
    };
    format!("{}{sign}", whole.trim_start_matches('0'))
}
