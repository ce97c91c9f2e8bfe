//! `*` and `?` in a path, which a shell on Windows leaves to the program.

use clap::{ArgMatches, Command};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Parses the arguments as if a shell had expanded the paths among them.
pub(super) fn parse(mut command: Command, arguments: Vec<OsString>) -> ArgMatches {
    let parsed =
        (command.try_get_matches_from_mut(&arguments)).unwrap_or_else(|error| error.exit());
    let paths = patterns_in(&command, &parsed);
    // One that is also the value of a flag can't be told from that, so it stays as it is.
    let count = |all: &[OsString], one: &OsString| all.iter().filter(|it| *it == one).count();
    let is_only_a_path = |path: &&OsString| count(&arguments, path) == count(&paths, path);
    let patterns: Vec<OsString> = paths.iter().filter(is_only_a_path).cloned().collect();
    if patterns.is_empty() {
        return parsed;
    }
    let expanded = |argument: OsString| {
        let found = patterns
            .contains(&argument)
            .then(|| matches(argument.as_ref()));
        found.flatten().unwrap_or_else(|| vec![argument])
    };
    command.get_matches_from(arguments.into_iter().flat_map(expanded))
}

/// The paths that have a wildcard, and name no file as they stand. git names its files exactly.
fn patterns_in(command: &Command, parsed: &ArgMatches) -> Vec<OsString> {
    let Some((name, values)) = parsed.subcommand() else {
        return Vec::new();
    };
    let subcommand = command.find_subcommand(name).filter(|it| !it.is_hide_set());
    let positionals = subcommand.into_iter().flat_map(Command::get_positionals);
    positionals
        .filter_map(|it| values.try_get_many::<PathBuf>(it.get_id().as_str()).ok()?)
        .flatten()
        .filter(|path| {
            path.to_string_lossy().contains(['*', '?']) && path.symlink_metadata().is_err()
        })
        .map(OsString::from)
        .collect()
}

/// In the order of their names. `None` if there is none.
fn matches(pattern: &Path) -> Option<Vec<OsString>> {
    let options = glob::MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    // Brackets are common in the names of files, and are no wildcards on Windows.
    let found = glob::glob_with(&pattern.to_str()?.replace('[', "[[]"), options).ok()?;
    let argument = |entry: glob::GlobResult| {
        // A folder that can't be read is kept, so that the command reports it.
        let path = entry.unwrap_or_else(|error| error.path().to_owned());
        match path.to_string_lossy().starts_with('-') {
            true => Path::new(".").join(path).into(),
            false => path.into(),
        }
    };
    Some(found.map(argument).collect()).filter(|found: &Vec<OsString>| !found.is_empty())
}
