//! `kifu fix`

use super::common::{or_standard_input, rewritable};
use super::{Common, Console, Failure, Outcome, Status, patch, signals};
use clap::Args;
use kifu::Game;
use kifu::MoveNumber;
use kifu::files::guard::{self, Target};
use kifu::files::input::{Progress, Text};
use kifu::files::read::{Document, Entry, Options};
use kifu::repair::{self, Cause, Misfit};
use kifu::unstable::{count, printable};
use kifu::{Diagnostic, Suggestion};
use similar::{Algorithm, DiffTag, capture_diff_slices};
use std::ops::Range;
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

/// A record's text as far as it has been mended.
struct Draft {
    text: String,
    faults: usize,
}

impl Fix {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        let writes = self.write || self.interactive;
        if writes && self.paths.is_empty() {
            return Err(
                "`-w` and `-i` rewrite files, so name one; standard input can't be rewritten"
                    .into(),
            );
        }
        if writes {
            signals::clean_up_on_termination();
        }
        let mut batches = common
            .batches(or_standard_input(&self.paths, console), Progress::default())
            .peekable();
        let mut totals = Totals::default();
        while batches.peek().is_some() && !totals.has_quit {
            let (mut faulty, mut failing, mut faults) = (Vec::new(), Vec::new(), 0);
            let document = Document::read(&mut batches, false, |entry| {
                faulty.extend((!entry.verdict.is_valid()).then_some(entry.number - 1));
                failing.extend(repair::fails(entry.parsed, &entry.verdict).then_some(entry.number));
                faults += errors(&entry).count();
            });
            let outcome = document
                .and_then(Document::with_records)
                .map_err(Failure::from);
            if let Ok(document) = &outcome
                && let Some(misfit) = misfit(document, &failing)
            {
                console.warn(format_args!(
                    "{}: left as it is, since {}",
                    document.name(),
                    misfit.in_words()
                ));
                totals.left += faults;
                continue;
            }
            match outcome.and_then(|document| self.file(&document, &faulty, &mut totals, console)) {
                Err(Failure::Message(message)) => console.trouble(message),
                other => other?,
            }
        }
        if totals.left > 0 || totals.mended > 0 && !writes {
            console.raise(Status::Faults);
        }
        let mended = format!(
            "{} {}",
            count(totals.mended, "fault"),
            if writes {
                "mended"
            } else {
                "can be mended with `-w`"
            }
        );
        match (totals.mended, totals.left) {
            (0, 0) if console.has_had_trouble() => {}
            (0, 0) => console.note("nothing to mend"),
            (_, 0) => console.note(mended),
            (0, left) => console.note(format_args!("{} left", count(left, "fault"))),
            (_, left) => console.note(format_args!("{mended}; {left} left")),
        }
        Ok(())
    }

    fn file(
        &self,
        document: &Document,
        faulty: &[usize],
        totals: &mut Totals,
        console: &mut Console,
    ) -> Outcome {
        let path = (self.write || self.interactive)
            .then(|| rewritable(&document.file.origin))
            .transpose()?;
        let mended_before = totals.mended;
        let mut edits = Vec::new();
        let mut new_texts = std::collections::BTreeMap::new();
        for &index in faulty {
            if let Some(new) = self.record(document, index, totals, console) {
                edits.extend(changed_words(
                    document.range(index).start,
                    document.source(index),
                    &new,
                ));
                new_texts.insert(index, new);
            }
        }
        if edits.is_empty() {
            return Ok(());
        }
        let (name, text) = (document.name(), &document.text);
        let mended = std::mem::replace(&mut totals.mended, mended_before);
        if let Some(path) = path {
            if let Some((_, doubt)) = text.doubt(0..text.string.len()) {
                return Err(format!(
                    "{name}: left as it is, since its encoding is in doubt: {doubt}"
                )
                .into());
            }
            let bytes = text
                .splice(&edits)
                .map_err(|error| format!("{name}: left as it is, since {error}"))?;
            let target = Target::input(path, &document.file);
            let expected = guard::after_repairs(document, &new_texts);
            console.replaced(
                name,
                expected.and_then(|expected| guard::replace(target, &bytes, expected)),
            )?;
        } else {
            // A patch can't hold UTF-16, and a terminal wants UTF-8.
            let is_wide = !text.encoding().is_ascii_compatible();
            let plain = (console.is_terminal || is_wide).then(|| Text::from(text.string.clone()));
            if is_wide {
                console.warn(format_args!(
                    "{name}: no patch applies to UTF-16; `-w` makes these repairs"
                ));
            }
            let bytes = |edits| {
                plain
                    .as_ref()
                    .unwrap_or(text)
                    .splice(edits)
                    .map_err(|error| format!("{name}: {error}"))
            };
            console.print_records(&patch::unified(name, &bytes(&[])?, &bytes(&edits)?))?;
        }
        totals.mended = mended;
        Ok(())
    }

    /// The record's new text, if anything in it was mended.
    fn record(
        &self,
        document: &Document,
        index: usize,
        totals: &mut Totals,
        console: &mut Console,
    ) -> Option<String> {
        let place = || format!("{}: record {}", document.name(), index + 1);
        let (reports, heading, mut draft, game) = document.with_entry(index, |mut entry| {
            entry.suggest();
            console.raise(if crate::common::status_of(&entry) == Status::Trouble {
                Status::Trouble
            } else {
                Status::Well
            });
            let report =
                |fault: &Diagnostic| (fault.clone(), entry.report(fault, console.error_look));
            let reports: Vec<_> = errors(&entry).map(report).collect();
            let (heading, game) = (
                document.file.is_json().then(|| entry.json_heading()),
                entry.verdict.game,
            );
            let is_lossy = entry.loss().is_some() || entry.has_unknown_fields();
            if entry.has_unknown_fields() {
                console.warn(format_args!(
                    "{}: left as it is, since it has a field that kifu would drop",
                    place()
                ));
            }
            // JSON is mended by way of its text.
            let text = if heading.is_some() {
                entry.into_tree().to_text()
            } else {
                document.source(index).to_owned()
            };
            let draft = Draft {
                text,
                faults: reports.len(),
            };
            (reports, heading, draft, game.filter(|_| !is_lossy))
        });
        let options = &document.file.options;
        let mut is_mended = false;
        for (fault, report) in &reports {
            let choice = match fault.suggestions().first().filter(|best| best.is_certain()) {
                _ if game.is_none() || totals.has_quit => None,
                _ if self.interactive => ask(fault, report, totals, console),
                best => best,
            };
            match choice.and_then(|choice| self.try_repair(&draft, fault, choice, game, options)) {
                Some(better) => {
                    console.note(format_args!(
                        "{}: {}",
                        place(),
                        choice.map_or("", |choice| choice.message())
                    ));
                    (draft, is_mended) = (better, true);
                    totals.mended += 1;
                }
                None if self.interactive || draft.faults == 0 => {}
                None => console.tell(&format!("{report}\n")),
            }
        }
        totals.left += draft.faults;
        match heading {
            _ if !is_mended => None,
            Some(heading) => {
                let (record, mut json) = (
                    Document::with_text(&draft.text, game, options, |entry| entry.into_tree())?,
                    Vec::new(),
                );
                heading.rewrite(record, &mut json);
                String::from_utf8(json).ok()
            }
            None => Some(draft.text),
        }
    }

    /// Makes a repair in the draft, which earlier repairs may have shifted, and keeps it if it helps.
    fn try_repair(
        &self,
        draft: &Draft,
        fault: &Diagnostic,
        choice: &Suggestion,
        game: Option<Game>,
        options: &Options,
    ) -> Option<Draft> {
        let text = Document::with_text(&draft.text, game, options, |mut entry| {
            entry.suggest();
            let replacements = |suggestion: &Suggestion| {
                suggestion
                    .edits()
                    .iter()
                    .map(|edit| (edit.ply(), edit.replacement().to_owned()))
                    .collect::<Vec<_>>()
            };
            let same_faults = errors(&entry).filter(|other| {
                (other.ply(), other.variation()) == (fault.ply(), fault.variation())
            });
            let same = same_faults
                .flat_map(|fault| fault.suggestions())
                .find(|other| replacements(other) == replacements(choice))?;
            let start = entry.verdict.start.as_ref()?;
            Some(repair::apply(
                entry.parsed,
                MoveNumber::first_in(entry.parsed, start.game(), start.side_to_move()),
                same.edits(),
                if self.no_trace {
                    kifu::Trace::Omit
                } else {
                    kifu::Trace::Comment
                },
            ))
        })??;
        let faults = Document::with_text(&text, game, options, |entry| errors(&entry).count())?;
        // A repair of the main line that breaks a variation is not what was meant.
        (faults < draft.faults || self.interactive).then_some(Draft { text, faults })
    }
}

/// Why most of the file fails, if it does. The whole file is at hand, so more than its start counts.
fn misfit(document: &Document, failing: &[usize]) -> Option<Misfit> {
    if failing.is_empty() {
        return None;
    }
    let cause_of = |number: usize| {
        document.with_entry(number - 1, |entry| Cause::of(entry.parsed, entry.verdict))
    };
    Misfit::find(document.len(), failing, cause_of).or_else(|| document.file.misfit().cloned())
}

fn errors<'e>(entry: &'e Entry) -> impl Iterator<Item = &'e Diagnostic> {
    entry
        .verdict
        .diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.is_error())
}

fn ask<'f>(
    fault: &'f Diagnostic,
    report: &str,
    totals: &mut Totals,
    console: &Console,
) -> Option<&'f Suggestion> {
    let candidates: Vec<_> = fault
        .suggestions()
        .iter()
        .filter(|suggestion| !suggestion.edits().is_empty())
        .collect();
    console.tell(&format!("{report}\n"));
    candidates.iter().zip(1..).for_each(|(candidate, number)| {
        console.tell(&format!("  {number}) {}\n", printable(candidate.message())))
    });
    while !candidates.is_empty() {
        console.tell("Type a number (y is 1), n to leave it, or q to stop: ");
        let mut answer = String::new();
        let has_answer = std::io::stdin()
            .read_line(&mut answer)
            .is_ok_and(|length| length > 0);
        match answer.trim().to_lowercase().as_str() {
            "y" | "yes" => return Some(candidates[0]),
            "" | "n" | "no" | "s" if has_answer => break,
            "" | "q" => {
                totals.has_quit = true;
                break;
            }
            number => match number
                .parse()
                .ok()
                .and_then(|number: usize| candidates.get(number.checked_sub(1)?))
            {
                Some(candidate) => return Some(candidate),
                None => continue,
            },
        }
    }
    None
}

/// The least that must be replaced, so that every other byte of the file stays as it is.
fn changed_words(offset: usize, old: &str, new: &str) -> Vec<(Range<usize>, String)> {
    let [old, new] = [old, new].map(|text| {
        text.split_inclusive(char::is_whitespace)
            .collect::<Vec<_>>()
    });
    let mut at = offset;
    let mut edits = Vec::new();
    for (tag, removed, added) in capture_diff_slices(Algorithm::Myers, &old, &new)
        .iter()
        .map(|change| change.as_tag_tuple())
    {
        let range = at..at + old[removed].iter().map(|word| word.len()).sum::<usize>();
        at = range.end;
        edits.extend((tag != DiffTag::Equal).then(|| (range, new[added].concat())));
    }
    edits
}
