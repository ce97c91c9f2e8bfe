//! `kifu merge`

use super::diff::read_with_progress;
use super::{Common, Console, Outcome, Status, signals};
use crate::common::names_a_file;
use clap::{Args, ValueEnum};
use kifu::unstable::{Edition, MergedFile, Preference, Take, Target, count};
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
        let output = self.output.as_deref().filter(|path| names_a_file(path));
        let target = output.map(|output| common.target(output, &paths));
        let editions = read_with_progress(&paths, common, console)?;
        let preference = Preference {
            tags: self.prefer_tags.or(self.prefer).map(Take::from),
            others: self.prefer.map(Take::from),
        };
        write(&editions, preference, target, console)
    }
}

/// Merges ours, theirs and any base, which come in that order.
pub(super) fn write(
    editions: &[Edition],
    preference: Preference,
    target: Option<Target>,
    console: &mut Console,
) -> Outcome {
    let merged = console.show_progress_during(|| {
        MergedFile::preferring(editions.get(2), [&editions[0], &editions[1]], preference)
    });
    for warning in &merged.warnings {
        console.warn(warning);
    }
    match target {
        Some(target) => {
            signals::clean_up_on_termination();
            let name = target.name().to_owned();
            console.replaced(name, merged.write(target))?;
        }
        None => console.print_records(&merged.bytes)?,
    }
    if merged.conflicts > 0 {
        console.raise(Status::Faults);
        console.note(format_args!(
            "{}, marked with `[%conflict]`; `kifu check` shows where, and `kifu replay` settles them",
            count(merged.conflicts, "conflict")
        ));
    }
    Ok(())
}
