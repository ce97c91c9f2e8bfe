//! `kifu check`

mod json;
mod repeated_warnings;
mod tally;

use super::{Common, Console, Outcome, Status};
use clap::{Args, ValueEnum};
use kifu::files::read::{Entry, Loaded, Step};
use kifu::render::report;
use kifu::unstable::Look;
use kifu::{Code, Severity};
use repeated_warnings::RepeatedWarnings;
use std::path::PathBuf;
use tally::Tally;

/// Replay every line of every record, and report what is wrong
#[derive(Args)]
#[command(
    after_help = "Examples:\n  kifu check games.pdn\n  kifu check archive/ --quiet --strict --allow assumed-game"
)]
pub(super) struct Check {
    /// Files, folders or archives [default: standard input]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
    /// Print only the closing counts
    #[arg(short, long)]
    quiet: bool,
    /// Fail on any warning
    #[arg(long)]
    strict: bool,
    /// Silence a warning
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = parse_warning)]
    allow: Vec<Code>,
    /// Fail on a warning
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = super::explain::parse_code)]
    deny: Vec<Code>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// The source line, the rule and the board
    Human,
    /// A line for each diagnostic, for editors
    Short,
    /// A line of JSON for each record
    Json,
}

fn parse_warning(name: &str) -> Result<Code, String> {
    let code = super::explain::parse_code(name)?;
    if code.severity() == Severity::Warning {
        Ok(code)
    } else {
        Err(format!(
            "`{code}` is an error, and only warnings can be silenced"
        ))
    }
}

/// What one batch gave.
#[derive(Default)]
struct Findings {
    out: Vec<u8>,
    repeated_warnings: RepeatedWarnings,
    tally: Tally,
    status: Status,
}

impl Check {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        let look = console.look;
        let (mut tally, mut repeated_warnings) = (Tally::default(), RepeatedWarnings::default());
        let work = |loaded: &mut Loaded, findings: &mut Findings| {
            findings.repeated_warnings.enter(&loaded.batch.file);
            loaded.check_each(|entry| self.judge(entry, look, findings));
        };
        common.run(&self.paths, console, work, |console, step| match step {
            Step::Batch(_, findings) => {
                console.raise(findings.status);
                tally.absorb(&mut findings.tally);
                repeated_warnings.absorb(&mut findings.repeated_warnings);
                console.print(findings.out.drain(..))
            }
            Step::End { file, trouble } => {
                tally.files += 1;
                if let Some(trouble) = trouble.filter(|_| self.format == Format::Json && !self.quiet) {
                    console.print(json::file_trouble(&file.origin.name, trouble))?;
                }
                console.print(repeated_warnings.close(self.format, look))?;
                if let Some(misfit) = file.known_misfit() {
                    console.warn(format_args!("{}: {}", file.origin.name, misfit.in_words()));
                    console.note(match self.format {
                        Format::Human => "One faulty record is shown, with no repairs; `--format short` lists all.",
                        _ => "No repairs are suggested.",
                    });
                }
                Ok(())
            }
        })?;
        console.tell(&tally.summary(console.error_look));
        Ok(())
    }

    #[inline]
    fn judge(&self, mut entry: Entry, look: Look, findings: &mut Findings) {
        if !self.quiet {
            entry.suggest();
        }
        let is_one_of_many = self.format == Format::Human
            && !self.quiet
            && !entry.verdict.is_valid()
            && entry
                .batch
                .file
                .misfit()
                .is_some_and(|misfit| misfit.example != entry.number);
        if self.strict || !self.allow.is_empty() || !self.deny.is_empty() {
            self.apply_levels(&mut entry);
        }
        findings.status = findings.status.max(crate::common::status_of(&entry));
        findings.tally.add(&entry.verdict);
        if self.quiet || is_one_of_many {
            return;
        }
        if self.format == Format::Json {
            return json::write_record(entry, &mut findings.out);
        }
        for diagnostic in &entry.verdict.diagnostics {
            let render = || match self.format {
                Format::Human => entry.report(diagnostic, look),
                _ => {
                    let mut diagnostic = diagnostic.clone();
                    entry.locate(&mut diagnostic);
                    report::short(&entry.batch.file.origin.name, &diagnostic)
                }
            };
            // An editor wants every place, but there is nothing to mend where a game was assumed.
            if diagnostic.code() == Code::AssumedGame
                || self.format == Format::Human && repeated_warnings::is_habit(diagnostic.code())
            {
                findings
                    .repeated_warnings
                    .add(diagnostic.code(), entry.verdict.game, render);
            } else {
                findings.out.extend(
                    render()
                        .bytes()
                        .chain((self.format == Format::Human).then_some(b'\n')),
                );
            }
        }
    }

    fn apply_levels(&self, entry: &mut Entry) {
        entry.verdict.diagnostics.retain_mut(|diagnostic| {
            let is_allowed = self.allow.contains(&diagnostic.code());
            if self.deny.contains(&diagnostic.code()) || self.strict && !is_allowed {
                kifu::unstable::deny(diagnostic);
            }
            diagnostic.is_error() || !is_allowed
        });
    }
}
