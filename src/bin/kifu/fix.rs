//! `kifu fix`

use super::common::or_standard_input;
use super::{Common, Console, Failure, Outcome, Status, signals};
use clap::Args;
use kifu::diagnostic::words::{count, printable};
use kifu::document::NO_RECORD;
use kifu::render::styled_report;
use kifu::{
    Code, Diagnostic, MendError, Mending, Record, RecordFile, SaveError, Suggestion, Trace,
};
use std::path::PathBuf;

/// Mend the slips whose meaning is clear, and list the candidates for the rest
#[derive(Args)]
#[command(
    after_help = "Examples:\n  kifu fix games.pdn       prints the repairs as a patch\n  kifu fix -w games.pdn    makes them"
)]
pub(super) struct Fix {
    /// Files, folders or archives [default: standard input]
    paths: Vec<PathBuf>,
    /// Make the repairs in place, atomically
    #[arg(short, long, conflicts_with = "interactive")]
    write: bool,
    /// Ask about each repair, and make those that are chosen
    #[arg(short, long)]
    interactive: bool,
    /// Don't keep what a mended move was in a `[%was]` comment
    #[arg(long)]
    no_trace: bool,
}

#[derive(Default)]
struct Totals {
    mended: usize,
    left: usize,
    /// The user wants no more questions.
    has_quit: bool,
}

enum Answer<'a> {
    Make(&'a Suggestion),
    Leave,
    Quit,
}

impl Fix {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        if self.writes() {
            if self.paths.is_empty() {
                return Err(
                    "`-w` and `-i` rewrite files, so name one; standard input can't be rewritten"
                        .into(),
                );
            }
            signals::clean_up_on_termination();
        }
        let paths = or_standard_input(&self.paths, console);
        common.require_rules_fit_files(&paths)?;
        let mut reader = common.reader(&paths);
        // A bar would be drawn over the questions.
        if !self.interactive {
            console.begin_work(vec![reader.progress()]);
        }
        let mut totals = Totals::default();
        while !totals.has_quit {
            let mut faults = 0;
            let Some(file) = reader.next_file(|record| {
                console.show_progress();
                if !record.is_valid() {
                    faults += record.diagnostics().filter(Diagnostic::is_error).count();
                }
            }) else {
                break;
            };
            let outcome = match file {
                Err(error) => Err(error.into()),
                Ok(file) if file.is_empty() => Err(format!("{}: {NO_RECORD}", file.name()).into()),
                Ok(mut file) => self.mend_file(&mut file, faults, &mut totals, console),
            };
            console.go_on(outcome)?;
        }
        console.end_work();
        self.sum_up(&totals, console);
        Ok(())
    }

    fn writes(&self) -> bool {
        self.write || self.interactive
    }

    /// `faults` is how many errors the file has.
    fn mend_file(
        &self,
        file: &mut RecordFile,
        faults: usize,
        totals: &mut Totals,
        console: &mut Console,
    ) -> Outcome {
        // Before any question is asked. That a file fails as a whole is the more useful news.
        if self.writes() && file.path().is_none() && file.check_mendable().is_ok() {
            return Err(Failure::refused(file.name(), SaveError::NoPath));
        }
        let trace = if self.no_trace {
            Trace::Omit
        } else {
            Trace::Comment
        };
        let outcome = file.mend_with(trace, |record, mending| {
            console.show_progress();
            self.mend_record(record, mending, totals, console);
        });
        let summary = match outcome {
            Ok(summary) => summary,
            Err(error @ MendError::Table) => {
                return Err(format!("{}: {error}", file.name()).into());
            }
            Err(error) => {
                console.warn(format_args!("{}: {error}", file.name()));
                totals.left += faults;
                return Ok(());
            }
        };
        totals.left += summary.faults_left();
        if summary.repairs_made() == 0 {
            return Ok(());
        }
        if self.writes() {
            let saved = file.save();
            console.replaced(file.name(), saved)?;
        } else {
            print_patch(file, console)?;
        }
        totals.mended += summary.repairs_made();
        Ok(())
    }

    fn mend_record(
        &self,
        record: &Record,
        mending: &mut Mending,
        totals: &mut Totals,
        console: &mut Console,
    ) {
        let origin = record.origin().map(ToString::to_string).unwrap_or_default();
        let diagnostics = record.diagnostics();
        let has = |code| diagnostics.iter().any(|found| found.code() == code);
        // JSON that isn't kifu's can't be judged at all.
        if has(Code::BadJson) && record.game().is_none() && !record.is_whole() {
            console.raise(Status::Trouble);
        }
        if has(Code::UnknownField) {
            console.warn(format_args!(
                "{origin}: left as it is, since it has a field that kifu would drop"
            ));
        }
        let report = |fault| styled_report(record, fault, console.error_look) + "\n";
        for fault in diagnostics.iter().filter(|fault| fault.is_error()) {
            if !self.interactive {
                if let Some(repair) = fault.certain_suggestion()
                    && mending.try_repair(fault, repair)
                {
                    console.note(format_args!("{origin}: {repair}"));
                } else if mending.faults_left() > 0 {
                    console.tell(&report(fault));
                }
            } else if mending.takes_repairs() && !totals.has_quit {
                console.tell(&report(fault));
                match ask(fault, console) {
                    Answer::Make(repair) => {
                        if mending.force_repair(fault, repair) {
                            console.note(format_args!("{origin}: {repair}"));
                        }
                    }
                    Answer::Leave => {}
                    Answer::Quit => totals.has_quit = true,
                }
            }
        }
    }

    fn sum_up(&self, totals: &Totals, console: &mut Console) {
        if totals.left > 0 || totals.mended > 0 && !self.writes() {
            console.raise(Status::Faults);
        }
        let state = if self.writes() {
            "mended"
        } else {
            "can be mended with `-w`"
        };
        let mended = format!("{} {state}", count(totals.mended, "fault"));
        match (totals.mended, totals.left) {
            (0, 0) if console.has_had_trouble() => {}
            (0, 0) => console.note("nothing to mend"),
            (_, 0) => console.note(mended),
            (0, left) => console.note(format_args!("{} left", count(left, "fault"))),
            (_, left) => console.note(format_args!("{mended}; {left} left")),
        }
    }
}

fn print_patch(file: &RecordFile, console: &mut Console) -> Outcome {
    let name = file.name();
    if file.is_utf16() {
        console.warn(format_args!(
            "{name}: no patch applies to UTF-16; `-w` makes these repairs"
        ));
    }
    if console.is_terminal() {
        return console.print_text(&file.patch_text());
    }
    match file.patch() {
        Ok(patch) => console.print(patch),
        Err(SaveError::Encoding { reason, .. }) => Err(format!("{name}: {reason}").into()),
        Err(error) => Err(Failure::refused(name, error)),
    }
}

fn ask<'f>(fault: &'f Diagnostic, console: &Console) -> Answer<'f> {
    let candidates: Vec<_> = fault
        .suggestions()
        .iter()
        .filter(|suggestion| !suggestion.edits().is_empty())
        .collect();
    if candidates.is_empty() {
        return Answer::Leave;
    }
    for (candidate, number) in candidates.iter().zip(1..) {
        console.tell(&format!("  {number}) {}\n", printable(candidate.message())));
    }
    loop {
        console.tell("Type a number (y is 1), n to leave it, or q to stop: ");
        let mut answer = String::new();
        if let Ok(0) | Err(_) = std::io::stdin().read_line(&mut answer) {
            return Answer::Quit;
        }
        match answer.trim().to_lowercase().as_str() {
            "y" | "yes" => return Answer::Make(candidates[0]),
            "" | "n" | "no" | "s" => return Answer::Leave,
            "q" => return Answer::Quit,
            number => {
                if let Ok(number @ 1..) = number.parse::<usize>()
                    && let Some(candidate) = candidates.get(number - 1)
                {
                    return Answer::Make(candidate);
                }
            }
        }
    }
}
