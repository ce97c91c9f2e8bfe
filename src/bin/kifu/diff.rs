//! `kifu diff`

use super::{Common, Console, Outcome, Status};
use clap::{Args, ValueEnum};
use kifu::compare::{Change, ChangeKind, Edition, RecordDiff, compare};
use kifu::record::json::{VERSION, write_value};
use kifu::record::{Move, Strip};
use kifu::render::{Paint, changes};
use kifu::unstable::{count, printable};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Compare two files by what they mean: moves, variations, comments, marks and tags
#[derive(Args)]
#[command(
    after_help = "Examples:\n  kifu diff old.pdn new.pdn\n  kifu diff old.pdn new.pdn --ignore tags,commands --format stat"
)]
pub(super) struct Diff {
    old: PathBuf,
    new: PathBuf,
    #[command(flatten)]
    style: Style,
}

#[derive(Args)]
pub(super) struct Style {
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
    /// Don't compare these
    #[arg(long, value_enum, value_name = "KINDS", value_delimiter = ',')]
    ignore: Vec<Aspect>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Each change, with boards where the moves differ
    Human,
    /// A line of JSON for each change
    Json,
    /// How many changes of each kind each record has
    Stat,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Aspect {
    Tags,
    Comments,
    Variations,
    Nags,
    Commands,
}

impl Diff {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        let editions = read_editions(&[&self.old, &self.new], None, common)?;
        if self.style.print(&editions[0], &editions[1], console)? {
            console.raise(Status::Faults);
        }
        Ok(())
    }
}

/// Reads some files side by side. `name` is what they are copies of, where git has given them others.
pub(super) fn read_editions(
    paths: &[&Path],
    name: Option<&str>,
    common: &Common,
) -> Outcome<Vec<Edition>> {
    if paths.iter().filter(|path| path.as_os_str() == "-").count() > 1 {
        return Err("standard input can be only one of the files".into());
    }
    let read = |path: &Path| -> Outcome<Edition> {
        Ok(Edition::read(
            common.batches_of_one_file(path)?.named(name),
        )?)
    };
    if common.threads() == 1 {
        return paths.iter().map(|path| read(path)).collect();
    }
    std::thread::scope(|scope| {
        let threads: Vec<_> = paths
            .iter()
            .map(|path| {
                kifu::files::read::thread()
                    .spawn_scoped(scope, || read(path))
                    .map_err(|_| path)
            })
            .collect();
        let finish = |thread: Result<std::thread::ScopedJoinHandle<_>, &&Path>| match thread {
            Ok(thread) => thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(path) => read(path),
        };
        threads.into_iter().map(finish).collect()
    })
}

impl Style {
    /// Whether anything differs.
    pub fn print(&self, old: &Edition, new: &Edition, console: &mut Console) -> Outcome<bool> {
        let ignores = |aspect| self.ignore.contains(&aspect);
        let ignored = Strip {
            comments: ignores(Aspect::Comments),
            commands: ignores(Aspect::Commands),
            variations: ignores(Aspect::Variations),
            nags: ignores(Aspect::Nags),
        };
        let look = console.look;
        let (mut records, mut totals) = (0, BTreeMap::new());
        for difference in compare(old, new, ignored, ignores(Aspect::Tags)) {
            if records == 0 && self.format == Format::Human {
                let names = format!(
                    "--- {}\n+++ {}",
                    printable(old.document.name()),
                    printable(new.document.name())
                );
                console.print(
                    names
                        .lines()
                        .map(|line| look.paint(Paint::Strong, line) + "\n")
                        .collect::<String>(),
                )?;
            }
            records += 1;
            tally(&difference, &mut totals);
            console.print(match self.format {
                Format::Human => format!("\n{}", changes::human(&difference, look)).into_bytes(),
                Format::Json => difference
                    .changes
                    .iter()
                    .flat_map(|change| json(&difference, change))
                    .collect(),
                Format::Stat => {
                    let mut own = BTreeMap::new();
                    tally(&difference, &mut own);
                    format!("{} | {}\n", changes::heading(&difference), in_words(&own)).into_bytes()
                }
            })?;
        }
        if records > 0 && self.format == Format::Stat {
            console.print(format!(
                "{} in {}: {}\n",
                count(totals.values().sum(), "change"),
                count(records, "record"),
                in_words(&totals)
            ))?;
        }
        Ok(records > 0)
    }
}

fn tally(difference: &RecordDiff, totals: &mut BTreeMap<ChangeKind, usize>) {
    difference
        .changes
        .iter()
        .for_each(|change| *totals.entry(change.kind).or_default() += 1);
}

fn in_words(totals: &BTreeMap<ChangeKind, usize>) -> String {
    totals
        .iter()
        .map(|(kind, count)| format!("{count} {}", kind.name()))
        .collect::<Vec<_>>()
        .join(", ")
}

#[derive(Serialize)]
struct ChangeJson<'a> {
    version: u32,
    change: &'static str,
    old_record: Option<usize>,
    new_record: Option<usize>,
    ply: Option<usize>,
    variation: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    old: Option<&'a str>,
    new: Option<&'a str>,
    #[serde(flatten)]
    parting: Option<PartingJson<'a>>,
}

#[derive(Serialize)]
struct PartingJson<'a> {
    old_moves: Vec<&'a str>,
    new_moves: Vec<&'a str>,
    rejoin_ply: Option<usize>,
}

fn json(difference: &RecordDiff, change: &Change) -> Vec<u8> {
    let parting = change.parting.as_ref().map(|parting| PartingJson {
        old_moves: parting.old.iter().map(Move::text).collect(),
        new_moves: parting.new.iter().map(Move::text).collect(),
        rejoin_ply: change
            .spot
            .ply
            .filter(|_| parting.rejoins)
            .map(|first| first + parting.new.len() - 1),
    });
    let line = ChangeJson {
        version: VERSION,
        change: change.kind.name(),
        old_record: difference.old,
        new_record: difference.new,
        ply: change.spot.ply,
        variation: change.spot.variation.moves().collect(),
        name: change.name.as_deref(),
        old: change.old.as_deref(),
        new: change.new.as_deref(),
        parting,
    };
    let mut out = Vec::new();
    write_value(&mut out, &line);
    out.push(b'\n');
    out
}
