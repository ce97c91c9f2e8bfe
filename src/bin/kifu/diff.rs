//! `kifu diff`

use super::{Common, Console, Outcome, Status};
use clap::{Args, ValueEnum};
use kifu::compare::Ignored;
use kifu::diagnostic::words::{count, printable};
use kifu::document::Edition;
use kifu::render::{Paint, diff_heading, painted_diff};
use kifu::{ChangeKind, Reader};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Compare two files by what they mean: moves, variations, comments, marks and tags
#[derive(Args)]
#[command(
    after_help = "Examples:\n  kifu diff old.pdn new.pdn\n  kifu diff old.pdn new.pdn --ignore tags,commands --format stat"
)]
pub(super) struct Diff {
    /// The earlier file, or `-` for standard input
    old: PathBuf,
    /// The later file
    new: PathBuf,
    #[command(flatten)]
    style: Style,
}

#[derive(Args)]
pub(super) struct Style {
    /// How to print the changes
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
        let editions = read_with_progress(Edition::read, &[&self.old, &self.new], common, console)?;
        if self.style.print(&editions[0], &editions[1], console)? {
            console.raise(Status::Faults);
        }
        Ok(())
    }
}

/// [`Edition::read`] or [`Edition::read_to_merge`].
type ReadEdition = fn(Reader) -> Result<Edition, kifu::ReadError>;

/// Reads some files side by side. `name` is the real name of files that are git's temporary copies.
pub(super) fn read_editions(
    read: ReadEdition,
    paths: &[&Path],
    name: Option<&str>,
    common: &Common,
) -> Outcome<Vec<Edition>> {
    read_side_by_side(read, readers(paths, name, common)?, common)
}

/// As [`read_editions`], under a progress bar that stays until the command ends.
pub(super) fn read_with_progress(
    read: ReadEdition,
    paths: &[&Path],
    common: &Common,
    console: &mut Console,
) -> Outcome<Vec<Edition>> {
    let readers = readers(paths, None, common)?;
    console.begin_work(readers.iter().map(Reader::progress).collect());
    let editions = console.show_progress_during(|| read_side_by_side(read, readers, common))?;
    common.require_rules_fit()?;
    Ok(editions)
}

fn readers(paths: &[&Path], name: Option<&str>, common: &Common) -> Outcome<Vec<Reader<'static>>> {
    if paths.iter().filter(|path| path.as_os_str() == "-").count() > 1 {
        return Err("standard input can be only one of the files".into());
    }
    let mut readers = Vec::new();
    for path in paths {
        let reader = common.configure(Reader::open_one(path));
        readers.push(match name {
            Some(name) => reader.with_name(name),
            None => reader,
        });
    }
    Ok(readers)
}

fn read_side_by_side(
    read: ReadEdition,
    readers: Vec<Reader>,
    common: &Common,
) -> Outcome<Vec<Edition>> {
    let mut files: Vec<_> = readers.into_iter().map(|one| (Some(one), None)).collect();
    let has_threads = !common.has_one_thread() && Edition::can_be_read_side_by_side();
    std::thread::scope(|scope| {
        for (reader, edition) in files.iter_mut().filter(|_| has_threads) {
            _ = kifu::files::thread().spawn_scoped(scope, || *edition = reader.take().map(read));
        }
    });
    // A file that got no thread is read here.
    let editions = files
        .into_iter()
        .filter_map(|(reader, edition)| edition.or(reader.map(read)));
    Ok(editions.collect::<Result<_, _>>()?)
}

impl Style {
    fn ignored(&self) -> Ignored {
        let mut ignored = Ignored::default();
        for aspect in &self.ignore {
            match aspect {
                Aspect::Tags => ignored.tags = true,
                Aspect::Comments => ignored.annotations.comments = true,
                Aspect::Variations => ignored.annotations.variations = true,
                Aspect::Nags => ignored.annotations.nags = true,
                Aspect::Commands => ignored.annotations.commands = true,
            }
        }
        ignored
    }

    /// Whether anything differs.
    pub fn print(&self, old: &Edition, new: &Edition, console: &mut Console) -> Outcome<bool> {
        let look = console.look;
        let (mut records, mut totals) = (0, BTreeMap::new());
        for diff in old.diff(new, self.ignored()) {
            if records == 0 && self.format == Format::Human {
                for (sign, edition) in [("---", old), ("+++", new)] {
                    let line = format!("{sign} {}", printable(edition.name()));
                    console.print(look.paint(Paint::Strong, line) + "\n")?;
                }
            }
            records += 1;
            console.show_progress();
            tally(&diff, &mut totals);
            console.print(match self.format {
                Format::Human => format!("\n{}", painted_diff(&diff, look)),
                Format::Json => diff.to_json(),
                Format::Stat => {
                    let mut own = BTreeMap::new();
                    tally(&diff, &mut own);
                    format!("{} | {}\n", diff_heading(&diff), in_words(&own))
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

fn tally(diff: &kifu::Diff, totals: &mut BTreeMap<ChangeKind, usize>) {
    for change in diff.changes() {
        *totals.entry(change.kind()).or_default() += 1;
    }
}

fn in_words(totals: &BTreeMap<ChangeKind, usize>) -> String {
    totals
        .iter()
        .map(|(kind, count)| format!("{count} {kind}"))
        .collect::<Vec<_>>()
        .join(", ")
}
