//! `kifu --help`, with the commands in groups. clap has only one heading for them all.

use super::Cli;
use clap::{Command, CommandFactory};

#[rustfmt::skip]
const GROUPS: [(&str, &[&str]); 7] = [
    ("Check and mend", &["check", "fix", "explain"]),
    ("Look at games", &["list", "show", "moves", "replay"]),
    ("Say what can be forced", &["solve", "analyze"]),
    ("Ask an archive", &["find", "tree", "stats"]),
    ("Convert and tidy", &["convert", "fmt", "tag", "dedup", "sort", "split"]),
    ("Compare and join", &["diff", "merge", "setup-git"]),
    ("Set up", &["completions", "man"]),
];

/// The whole command line, with its help in groups.
pub(super) fn command() -> Command {
    let kifu = Cli::command();
    let style = *kifu.get_styles().get_header();
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n\n".to_owned();
    for (heading, names) in GROUPS {
        template += &format!("{style}{heading}:{style:#}\n{}\n", listing(&kifu, names));
    }
    template += &format!("{style}Options of all commands:{style:#}\n{{options}}\n\n");
    let games: Vec<_> = kifu::Game::all().map(kifu::Game::name).collect();
    let rows: Vec<_> = games.chunks(6).map(|row| row.join(", ")).collect();
    template += &format!(
        "{style}Games:{style:#}\n  {}{{after-help}}",
        rows.join(",\n  ")
    );
    kifu.help_template(template)
}

/// A line for each of these commands, as clap lays them out.
fn listing(kifu: &Command, names: &[&'static str]) -> String {
    let summary = |&name: &&'static str| {
        let about = kifu.find_subcommand(name)?.get_about()?;
        Some(Command::new(name).about(about.clone()))
    };
    let mut group = Command::new("kifu")
        .subcommands(names.iter().filter_map(summary))
        .disable_help_subcommand(true)
        .max_term_width(100)
        .help_template("{subcommands}");
    group.render_help().ansi().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_visible_command_is_in_one_group() {
        for command in command().get_subcommands() {
            let name = command.get_name();
            let groups = GROUPS.iter().filter(|(_, names)| names.contains(&name));
            let expected = usize::from(!command.is_hide_set());
            assert_eq!(groups.count(), expected, "{name}");
        }
    }

    #[test]
    fn every_argument_is_described() {
        let kifu = command();
        let mut bare = Vec::new();
        for command in kifu.get_subcommands().chain([&kifu]) {
            let arguments = command.get_arguments();
            for argument in arguments.filter(|argument| argument.get_help().is_none()) {
                bare.push(format!("{} {}", command.get_name(), argument.get_id()));
            }
        }
        assert!(bare.is_empty(), "{bare:?}");
    }
}
