//! `kifu check`

mod repeated_warnings;
mod tally;

use super::common::status_of;
use super::{Common, Console, Outcome, Status};
use clap::{Args, ValueEnum};
use kifu::document::{DrawReport, Folded, unreadable_json_line};
use kifu::render::Look;
use kifu::{CheckedRecord, Code, Diagnostic, Severity};
use repeated_warnings::{RepeatedWarnings, is_habit};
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
    /// How to print the findings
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
    /// Also say where a draw could first be claimed, and by which rule
    #[arg(long)]
    draws: bool,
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
struct Checked {
    out: Vec<u8>,
    repeated_warnings: RepeatedWarnings,
    tally: Tally,
    status: Status,
}

impl Check {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        let look = console.look;
        let mut tally = Tally::default();
        let mut repeated_warnings = RepeatedWarnings::default();
        let add = |record: CheckedRecord, batch: &mut Checked| self.judge(record, look, batch);
        common.read(&self.paths, console, |reader, console| {
            console.fold(reader, add, |console, folded| match folded {
                Folded::Records(_, batch) => {
                    console.raise(batch.status);
                    tally.absorb(&mut batch.tally);
                    repeated_warnings.absorb(&mut batch.repeated_warnings);
                    console.print(batch.out.drain(..))
                }
                Folded::End {
                    file,
                    trouble,
                    misfit,
                    ..
                } => {
                    tally.files += 1;
                    if self.format == Format::Json
                        && !self.quiet
                        && let Some(trouble) = trouble
                    {
                        console.print(unreadable_json_line(file, trouble))?;
                    }
                    console.print(repeated_warnings.close(self.format, look))?;
                    if let Some(misfit) = misfit {
                        console.warn(format_args!("{file}: {misfit}"));
                        console.note(self.note_on_misfit());
                    }
                    Ok(())
                }
            })
        })?;
        console.tell(&tally.summary(console.error_look));
        Ok(())
    }

    fn note_on_misfit(&self) -> &'static str {
        match self.format {
            Format::Human => {
                "One faulty record is shown, with no repairs; `--format short` lists all."
            }
            _ => "No repairs are suggested.",
        }
    }

    #[inline]
    fn judge(&self, mut record: CheckedRecord, look: Look, batch: &mut Checked) {
        if !self.quiet {
            record.suggest();
        }
        // Judged before any warning is made an error.
        let is_shown =
            !self.quiet && (self.format != Format::Human || !record.is_one_of_many_failures());
        if self.strict || !self.allow.is_empty() || !self.deny.is_empty() {
            self.apply_levels(record.findings_mut());
        }
        batch.status = batch.status.max(status_of(&record));
        batch.tally.add(&record);
        let draws = self.draws.then(|| record.draws());
        if let Some(claims) = &draws {
            batch.tally.add_draws(&record, claims);
        }
        if !is_shown {
            return;
        }
        if self.format == Format::Json {
            return record.write_json_line(draws.as_deref(), &mut batch.out);
        }
        for finding in record.findings() {
            // The console names a guessed encoding, as it does for every command.
            if finding.is_error() || !record.is_guess_of_encoding(finding) {
                self.report(&record, finding, look, batch);
            }
        }
        if let Some(claims) = &draws
            && !claims.is_empty()
        {
            let report = DrawReport::new(&record, claims);
            let text = match self.format {
                Format::Human => report.full(look),
                _ => report.short(),
            };
            batch.out.extend_from_slice(text.as_bytes());
        }
    }

    #[inline]
    fn report(
        &self,
        record: &CheckedRecord,
        finding: &Diagnostic,
        look: Look,
        batch: &mut Checked,
    ) {
        let is_human = self.format == Format::Human;
        let report = || {
            if is_human {
                record.report(finding, look)
            } else {
                record.short_report(finding)
            }
        };
        let code = finding.code();
        // An editor wants every place, but there is nothing to mend where a game was assumed.
        if code == Code::AssumedGame || is_human && is_habit(code) {
            batch.repeated_warnings.enter_file(record.file_index());
            batch.repeated_warnings.add(code, record.game(), report);
            return;
        }
        batch.out.extend_from_slice(report().as_bytes());
        if is_human {
            batch.out.push(b'\n');
        }
    }

    fn apply_levels(&self, findings: &mut Vec<Diagnostic>) {
        findings.retain_mut(|finding| {
            let is_allowed = self.allow.contains(&finding.code());
            if self.deny.contains(&finding.code()) || self.strict && !is_allowed {
                finding.deny();
            }
            finding.is_error() || !is_allowed
        });
    }
}
