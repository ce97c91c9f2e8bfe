//! `kifu stats`

use super::table::{Cell, Table};
use super::{JSON_VERSION, Reading, ResultsJson, players};
use crate::{Common, Console, Outcome};
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use kifu::diagnostic::words::count;
use kifu::query::{Pairings, Seat};
use kifu::record::write_json_line;
use kifu::render::Look;
use kifu::{CheckedRecord, Game, Group, Grouping, Side, Standings, TagRole};
use serde::Serialize;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// As in the ballots that English draughts is played with.
const OPENING_PLIES: usize = 3;

/// Count games and scores, by player, event, year or opening
#[derive(Args)]
#[command(after_help = "Examples:
  kifu stats archive.pdn --by player
  kifu stats club.bushi --by event --crosstable")]
pub(crate) struct Stats {
    /// Files, folders or archives [default: standard input]
    paths: Vec<PathBuf>,
    /// What to count by [default: game]
    #[arg(long, value_enum, value_name = "WHAT")]
    by: Option<By>,
    /// Give each player's score against each other; with --by event, for each event
    #[arg(long)]
    crosstable: bool,
    /// How many plies make an opening [default: 3]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    depth: Option<usize>,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum By {
    /// Each spelling of a name
    Player,
    /// The event
    Event,
    /// The year of the date
    Year,
    /// The first plies
    Opening,
    /// The game, such as bushi or english
    #[value(alias = "variant")]
    Game,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Format {
    /// For people
    Table,
    /// A row for each, under a row of headings
    Csv,
    /// A line for each
    Json,
}

#[derive(Serialize)]
struct GroupJson<'a> {
    version: u32,
    #[serde(flatten)]
    names: BTreeMap<&'a str, Option<&'a str>>,
    #[serde(flatten)]
    results: ResultsJson,
    #[serde(skip_serializing_if = "Option::is_none")]
    guessed: Option<NonZeroUsize>,
}

impl Stats {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        if self.depth.is_some() && self.by != Some(By::Opening) {
            return Err("`--depth` is the length of an opening, so it needs `--by opening`".into());
        }
        let (grouping, heading) = match (self.by, self.crosstable) {
            (None | Some(By::Player | By::Event), true) | (Some(By::Player), false) => {
                return self.run_by_player(common, console);
            }
            (_, true) => return Err("a cross-table is of all records, or `--by event`".into()),
            (None | Some(By::Game), false) => (Grouping::Game, "Game"),
            (Some(By::Event), false) => (Grouping::Event, "Event"),
            (Some(By::Year), false) => (Grouping::Year, "Year"),
            (Some(By::Opening), false) => (
                Grouping::Opening(self.depth.unwrap_or(OPENING_PLIES)),
                "Opening",
            ),
        };
        let (mut stats, mut reading) = (kifu::Stats::new(grouping), Reading::default());
        common.read(&self.paths, console, |reader, console| {
            reader.add_to_stats(&mut stats, |read| reading.note(read, console))
        })?;
        let (groups, column) = (stats.groups(), heading.to_lowercase());
        let columns = match grouping {
            Grouping::Opening(_) => vec![column.as_str(), "game"],
            _ => vec![column.as_str()],
        };
        match self.format {
            Format::Table => console.print(table(&groups, heading, console.look))?,
            Format::Csv => console.print_records(&csv(&groups, &columns))?,
            Format::Json => console.print(json(&groups, &columns))?,
        }
        warn_of_guesses(groups.iter().map(Group::guessed).sum(), console);
        console.note(reading.summary());
        Ok(())
    }

    fn run_by_player(&self, common: &Common, console: &mut Console) -> Outcome {
        let mut reading = Reading::default();
        let mut events = players::Events::new();
        let summarise = |record: CheckedRecord| {
            let tag = |role| record.tag_for(role).map(|value| value.trim().to_owned());
            let seat = self.crosstable.then(|| Seat {
                event: tag(TagRole::Event),
                round: tag(TagRole::Round),
                origin: record.origin(),
            });
            (seat, record.encounter(), record.replayed())
        };
        let (mut pairings, mut faults) = (Pairings::default(), Vec::new());
        common.read(&self.paths, console, |reader, console| {
            reader.map_in_order(summarise, |read| {
                let read = read.map(|(seat, encounter, replayed)| {
                    faults.extend(seat.iter().flat_map(|seat| pairings.add(&encounter, seat)));
                    let event = seat.and_then(|seat| seat.event);
                    let table = event.filter(|_| self.by == Some(By::Event));
                    encounter.add_to(events.entry(table).or_default());
                    replayed
                });
                reading.note(read, console)
            })
        })?;
        let guessed = events.values().map(Standings::guessed).sum();
        if self.crosstable {
            players::print_crosstables(&events, self.format, console)?;
        } else {
            let standings = events.remove(&None).unwrap_or_default();
            players::print_standings(&standings, self.format, console)?;
        }
        warn_of_pairings(&faults, console);
        warn_of_guesses(guessed, console);
        console.note(reading.summary());
        Ok(())
    }
}

fn warn_of_pairings(faults: &[String], console: &Console) {
    const MOST_SHOWN: usize = 20;
    for fault in faults.iter().take(MOST_SHOWN) {
        console.warn(fault);
    }
    if faults.len() > MOST_SHOWN {
        console.warn(format_args!(
            "and {}",
            count(faults.len() - MOST_SHOWN, "more such pairing")
        ));
    }
}

fn warn_of_guesses(records: usize, console: &Console) {
    if records > 0 {
        console.warn(format_args!(
            "the score of {} rests on a guess: no tag names the game, and who won depends on it; \
             `--game` names it",
            count(records, "record")
        ));
    }
}

/// The group's name, and the game if it is an opening.
fn names<'a>(group: &Group<'a>) -> [Option<&'a str>; 2] {
    [group.name(), group.game().map(Game::name)]
}

fn table(groups: &[Group], heading: &str, look: Look) -> String {
    if groups.is_empty() {
        return String::new();
    }
    let is_mixed = groups.iter().any(|group| group.game() != groups[0].game());
    let mut headings = vec![Cell::left(heading)];
    if is_mixed {
        headings.push(Cell::left("Game"));
    }
    let mut table = Table::of_results(look, headings);
    for group in groups {
        let [name, game] = names(group).map(|name| name.unwrap_or("?"));
        let mut row = vec![match group.game() {
            Some(_) => Cell::left(name),
            None => Cell::name(name),
        }];
        if is_mixed {
            row.push(Cell::left(game));
        }
        table.push_results(row, group.results());
    }
    table.to_text()
}

fn csv(groups: &[Group], columns: &[&str]) -> Vec<u8> {
    let mut out = Vec::new();
    super::push_csv(&mut out, columns, &["games", "black", "white", "draws"]);
    for group in groups {
        let (names, results) = (names(group).map(Option::unwrap_or_default), group.results());
        let wins = |side| results.wins(side);
        let numbers = [
            results.games(),
            wins(Side::Black),
            wins(Side::White),
            results.draws(),
        ];
        super::push_csv(&mut out, &names[..columns.len()], &numbers);
    }
    out
}

fn json(groups: &[Group], columns: &[&str]) -> Vec<u8> {
    let mut out = Vec::new();
    for group in groups {
        let row = GroupJson {
            version: JSON_VERSION,
            names: columns.iter().copied().zip(names(group)).collect(),
            results: group.results().into(),
            guessed: NonZeroUsize::new(group.guessed()),
        };
        write_json_line(&mut out, &row);
    }
    out
}
