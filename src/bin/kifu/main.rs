//! The `kifu` command: a file for each subcommand, and what they share.

mod check;
mod common;
mod console;
mod convert;
mod dedup;
mod diff;
mod explain;
mod export;
mod find;
mod fix;
mod fmt;
mod git;

mod help;
mod list;
mod manual;
mod merge;
mod moves;
mod names;
mod output;
mod record_numbers;
mod replay;
mod replayer;
mod searches;
mod show;
mod signals;
mod sort;
mod split;
mod summaries;
mod tag;
mod tidy;
mod wildcards;

use clap::{FromArgMatches, Parser, Subcommand};
use common::Common;
use console::{Console, Failure, Outcome, Status};
use std::process::ExitCode;

/// Check, mend, convert, compare and replay records of draughts and Bushi games
#[derive(Parser)]
#[command(name = "kifu", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

const AFTER_HELP: &str = "\
Examples:
  kifu check games.pdn
  kifu replay games.pdn

Exit codes:
  0  all is well, warnings or not
  1  faults, differences or conflicts
  2  the job couldn't be done";

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
    List(list::List),
    Tree(summaries::tree::Tree),
    Stats(summaries::stats::Stats),
    Find(Box<find::Find>),
    Show(show::Show),
    Moves(moves::Moves),
    Solve(searches::solve::Solve),
    Analyze(searches::analyze::Analyze),
    Convert(convert::Convert),
    Fmt(fmt::Fmt),
    Fix(fix::Fix),
    Tag(Box<tag::Tag>),
    Replay(replay::Replay),
    Dedup(dedup::Dedup),
    Sort(sort::Sort),
    Split(split::Split),
    Diff(diff::Diff),
    Merge(merge::Merge),
    SetupGit(git::SetupGit),
    #[command(hide = true)]
    GitDiff(git::GitDiff),
    #[command(hide = true)]
    GitMerge(git::GitMerge),
    Explain(explain::Explain),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// Runs the command that the program's arguments name.
fn main() -> ExitCode {
    let arguments = wildcards::parse(help::command(), std::env::args_os().collect());
    let Cli { command, common } =
        Cli::from_arg_matches(&arguments).unwrap_or_else(|error| error.exit());
    let console = &mut Console::new(&common);
    let outcome = run(command, &common, console);
    signals::end_if_terminated();
    console.finish(outcome)
}

fn run(command: Command, common: &Common, console: &mut Console) -> Outcome {
    if let Some(game) = common.game {
        common.ruled(game)?;
    }
    match command {
        Command::Check(command) => command.run(common, console),
        Command::List(command) => command.run(common, console),
        Command::Tree(command) => command.run(common, console),
        Command::Stats(command) => command.run(common, console),
        Command::Find(command) => command.run(common, console),
        Command::Show(command) => command.run(common, console),
        Command::Moves(command) => command.run(common, console),
        Command::Solve(command) => command.run(common, console),
        Command::Analyze(command) => command.run(common, console),
        Command::Convert(command) => command.run(common, console),
        Command::Fmt(command) => command.run(common, console),
        Command::Fix(command) => command.run(common, console),
        Command::Tag(command) => command.run(common, console),
        Command::Dedup(command) => command.run(common, console),
        Command::Sort(command) => command.run(common, console),
        Command::Split(command) => command.run(common, console),
        Command::Diff(command) => command.run(common, console),
        Command::Merge(command) => command.run(common, console),
        Command::GitDiff(command) => command.run(common, console),
        Command::GitMerge(command) => command.run(common, console),
        Command::SetupGit(command) => command.run(console),
        Command::Replay(command) => command.run(common, console),
        Command::Explain(command) => command.run(console),
        Command::Completions(command) => command.run(console),
        Command::Man(command) => command.run(console),
    }?;
    common.require_rules_fit()
}
