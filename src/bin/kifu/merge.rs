//! `kifu merge`

use super::diff::read_with_progress;
use super::{Common, Console, Outcome, Status};
use clap::{Args, ValueEnum};
use kifu::SaveError;
use kifu::compare::{Preference, Take};
use kifu::diagnostic::words::count;
use kifu::document::{Edition, MergedFile};
use kifu::files::Target;
use std::path::{Path, PathBuf};

/// Join two people's work on the same records
#[derive(Args)]
#[command(
    after_help = "Example:\n  kifu merge mine.pdn yours.pdn --base original.pdn -o joined.pdn"
)]
pub(super) struct Merge {
    /// Your file, whose order and layout are kept
    ours: PathBuf,
    /// The other person's file
    theirs: PathBuf,
    /// The file that both started from. With it, what either side removed is removed
    #[arg(long, value_name = "FILE")]
    base: Option<PathBuf>,
    /// Settle each conflict by taking this side's version
    #[arg(long, value_name = "SIDE")]
    prefer: Option<Preferred>,
    /// As --prefer, for the conflicts in tags and results alone
    #[arg(long, value_name = "SIDE")]
    prefer_tags: Option<Preferred>,
    /// Replace this file, atomically, instead of printing
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Preferred {
    Ours,
    Theirs,
}

impl From<Preferred> for Take {
    fn from(side: Preferred) -> Take {
        match side {
            Preferred::Ours => Take::Ours,
            Preferred::Theirs => Take::Theirs,
        }
    }
}

impl Merge {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        let paths: Vec<&Path> = [&self.ours, &self.theirs]
            .into_iter()
            .chain(&self.base)
            .map(PathBuf::as_path)
            .collect();
        let target = common.target(self.output.as_deref(), &paths);
        let editions = read_with_progress(Edition::read_to_merge, &paths, common, console)?;
        let preference = Preference {
            tags: self.prefer_tags.or(self.prefer).map(Take::from),
            others: self.prefer.map(Take::from),
        };
        let name = target.as_ref().map(|target| target.name().to_owned());
        let merged = console.show_progress_during(|| join(&editions, preference, target));
        report(merged, name.as_deref(), console)
    }
}

/// A merged file, and what the guard warns of.
type Joined = Result<(MergedFile, Vec<String>), SaveError>;

/// Merges ours, theirs and any base, which come in that order.
pub(super) fn join(editions: &[Edition], preference: Preference, target: Option<Target>) -> Joined {
    let (base, sides) = (editions.get(2), [&editions[0], &editions[1]]);
    match target {
        Some(target) => MergedFile::save(base, sides, preference, target),
        None => MergedFile::new(base, sides, preference).map(|merged| (merged, Vec::new())),
    }
}

/// Prints the result, unless it went to the file of this `name`.
pub(super) fn report(merged: Joined, name: Option<&str>, console: &mut Console) -> Outcome {
    let (merged, of_file) = merged.map_err(|error| super::output::refused(name, error))?;
    console.end_work();
    merged
        .warnings()
        .iter()
        .for_each(|warning| console.warn(warning));
    match name {
        Some(name) => console.replaced(name, Ok(of_file))?,
        None => console.print_records(merged.bytes())?,
    }
    if merged.conflicts() > 0 {
        console.raise(Status::Faults);
        console.note(format_args!(
            "{}, marked with `[%conflict]`; `kifu check` shows where, and `kifu replay` settles them",
            count(merged.conflicts(), "conflict")
        ));
    }
    Ok(())
}
