//! `kifu completions` and `kifu man`, both made from the commands' own definitions.

use super::{Cli, Console, Failure, Outcome};
use clap::{Args, CommandFactory};
use std::path::PathBuf;

/// Print a completion script for a shell
#[derive(Args)]
#[command(
    after_help = "Example:\n  kifu completions bash > ~/.local/share/bash-completion/completions/kifu"
)]
pub(super) struct Completions {
    /// The shell that will load the script
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(&self, console: &mut Console) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "kifu", &mut script);
        console.print(script)
    }
}

/// Print the man page, or write one for each command
#[derive(Args)]
#[command(
    after_help = "Examples:\n  kifu man | man -l -\n  kifu man --dir ~/.local/share/man/man1"
)]
pub(super) struct Man {
    /// Write kifu.1, kifu-check.1 and the rest into this folder
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
}

impl Man {
    pub fn run(&self, console: &mut Console) -> Outcome {
        if let Some(folder) = &self.dir {
            let written = std::fs::create_dir_all(folder)
                .and_then(|()| clap_mangen::generate_to(Cli::command(), folder));
            return written.map_err(|error| Failure::writing(folder.display(), &error));
        }
        let mut page = Vec::new();
        clap_mangen::Man::new(Cli::command())
            .render(&mut page)
            .map_err(|error| Failure::writing("the man page", &error))?;
        console.print(page)
    }
}
