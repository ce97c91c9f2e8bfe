//! A diagnostic for people: its source line, the rule, the board, and what was meant.

use super::{BoardView, Look, Paint, board};
use crate::check::MoveNumber;
use crate::diagnostic::words::{excerpt, printable, printable_char};
use crate::diagnostic::{Diagnostic, Place, Span};
use crate::files::read::Entry;
use crate::record::tags;
use std::fmt::Write;
use unicode_width::UnicodeWidthStr;

/// How many characters of a long line are shown on either side of a place, and of the place.
const CONTEXT: usize = 44;
const MOST_HELPS: usize = 3;

/// `file:14:21: error[code]: message`, as editors read it. The diagnostic has been located.
pub fn short(file: &str, diagnostic: &Diagnostic) -> String {
    let help = diagnostic
        .suggestions
        .first()
        .map(|best| format!("; help: {}", printable(&best.message)));
    let space = if diagnostic.place.is_some() { "" } else { " " };
    format!(
        "{}:{space}{diagnostic}{}\n",
        printable(file),
        help.unwrap_or_default()
    )
}

/// The whole report, without the blank line that parts it from the next.
pub fn human(entry: &Entry, diagnostic: &Diagnostic, look: Look) -> String {
    let mut diagnostic = diagnostic.clone();
    entry.locate(&mut diagnostic);
    let paint = if diagnostic.is_error() {
        Paint::Error
    } else {
        Paint::Warning
    };
    let related = diagnostic
        .related
        .iter()
        .map(|related| (related.span, related.place, Some(related.message.as_str())));
    let places = related.chain([(diagnostic.span, diagnostic.place, None)]);
    let mut places: Vec<_> = places
        .filter_map(|(span, place, label)| Some((span, place?, label)))
        .collect();
    places.sort_by_key(|(span, ..)| *span);
    let mut report = Report {
        out: String::new(),
        last_source: None,
        look,
        margin: places
            .iter()
            .map(|(_, place, _)| place.line.to_string().len())
            .max()
            .unwrap_or(1),
    };

    let heading = look.paint(
        paint,
        format_args!("{}[{}]", diagnostic.severity.name(), diagnostic.code),
    );
    let _ = writeln!(
        report.out,
        "{heading}{}",
        look.paint(
            Paint::Strong,
            format_args!(": {}", printable(&diagnostic.message))
        )
    );
    let at = diagnostic
        .place
        .map(|place| format!(":{}:{}", place.line, place.column))
        .unwrap_or_default();
    let location = format!(
        "{}{at} ({})",
        entry.batch.file.origin.name,
        whereabouts(entry, &diagnostic)
    );
    let _ = writeln!(
        report.out,
        "{:margin$}{} {}",
        "",
        look.paint(Paint::Frame, "-->"),
        printable(&location),
        margin = report.margin
    );
    report.gutter("", "");
    for (span, place, label) in places {
        report.snippet(&entry.batch.chunk.text.string, span, place, label, paint);
    }
    if let Some(scene) = &diagnostic.scene
        && let Some(position) = crate::games::Position::of_scene(scene)
    {
        let view = BoardView {
            marked: &scene.marked,
            ..BoardView::of(&position)
        };
        board::with_key(view, look)
            .iter()
            .for_each(|line| report.gutter("", line));
        report.gutter("", "");
    }
    if diagnostic.variation.len() > 1 {
        let shown = &diagnostic.variation[diagnostic.variation.len().saturating_sub(12)..];
        let gap = if shown.len() < diagnostic.variation.len() {
            "... "
        } else {
            ""
        };
        report.remark(
            "note",
            &format!(
                "the variation runs {gap}{}",
                shown
                    .iter()
                    .map(|text| excerpt(text))
                    .collect::<Vec<_>>()
                    .join(" ")
            ),
        );
    }
    // Another game or rule that fits is the first thing to know.
    let (readings, repairs): (Vec<_>, Vec<_>) = diagnostic
        .suggestions
        .iter()
        .partition(|suggestion| suggestion.edits.is_empty());
    readings
        .iter()
        .for_each(|suggestion| report.remark("help", &suggestion.message));
    diagnostic
        .notes
        .iter()
        .for_each(|note| report.remark("note", note));
    let shown = if repairs.first().is_some_and(|best| best.certain) {
        1
    } else {
        MOST_HELPS
    };
    for (rank, suggestion) in repairs.iter().take(shown).enumerate() {
        report.remark(if rank == 0 { "help" } else { "  or" }, &suggestion.message);
    }
    report.out
}

/// One more note under a report that has been made.
pub fn add_note(report: &mut String, note: &str, look: Look) {
    let margin = report
        .lines()
        .nth(1)
        .map_or(1, |arrow| arrow.len() - arrow.trim_start().len());
    let mut more = Report {
        out: std::mem::take(report),
        last_source: None,
        look,
        margin,
    };
    more.remark("note", note);
    *report = more.out;
}

/// `record 3, A - B, round 2; Black's move 30`
fn whereabouts(entry: &Entry, diagnostic: &Diagnostic) -> String {
    let mut words = format!("record {}", entry.number);
    if let Some(title) = tags::title(entry.tag_list(), entry.verdict.game) {
        let _ = write!(words, ", {}", excerpt(&title));
    }
    if let (Some(ply), Some(start)) = (diagnostic.ply, &entry.verdict.start) {
        let name = match entry.parsed.has_setups() {
            true => format!("ply {ply}"),
            false => MoveNumber::first_in(entry.parsed, start.game(), start.side_to_move())
                .at_ply(ply)
                .in_words(start.game().first_mover()),
        };
        let _ = write!(
            words,
            "; {name}{}",
            if diagnostic.variation.is_empty() {
                ""
            } else {
                ", in a variation"
            }
        );
    }
    words
}

struct Report {
    out: String,
    /// Two places on one line share it.
    last_source: Option<(u64, String)>,
    look: Look,
    /// The width of the line numbers.
    margin: usize,
}

impl Report {
    fn gutter(&mut self, number: &str, text: &str) {
        let gutter = self.look.paint(
            Paint::Frame,
            format_args!("{number:>margin$} |", margin = self.margin),
        );
        let _ = writeln!(self.out, "{}", format!("{gutter} {text}").trim_end());
    }

    fn remark(&mut self, kind: &str, text: &str) {
        let kind = self.look.paint(
            if kind == "note" {
                Paint::Strong
            } else {
                Paint::Help
            },
            kind,
        );
        let _ = writeln!(
            self.out,
            "{:margin$} {} {kind}: {}",
            "",
            self.look.paint(Paint::Frame, "="),
            printable(text),
            margin = self.margin
        );
    }

    /// The line with the span underlined. A `label` marks a place other than the fault's own.
    fn snippet(&mut self, text: &str, span: Span, place: Place, label: Option<&str>, paint: Paint) {
        let in_line = |character: &char| !matches!(character, '\n' | '\r');
        let clipped = |characters: &mut dyn Iterator<Item = char>, most: usize| {
            let mut shown: Vec<char> = characters
                .take_while(in_line)
                .take(most + 4)
                .map(printable_char)
                .collect();
            if shown.len() > most + 3 {
                shown.splice(most.., ['.'; 3]);
            }
            shown
        };
        let (start, end) = (span.start as usize, span.end as usize);
        let before = clipped(&mut text[..start].chars().rev(), 2 * CONTEXT - 8);
        let inside = clipped(&mut text[start..end].chars(), CONTEXT);
        let is_whole = text[start..end].chars().nth(inside.len()).is_none();
        let after = if is_whole {
            clipped(&mut text[end..].chars(), CONTEXT.max(84 - before.len()))
        } else {
            Vec::new()
        };
        let (before, inside): (String, String) = (
            before.into_iter().rev().collect(),
            inside.into_iter().collect(),
        );
        let source = (
            place.line,
            format!("{before}{inside}{}", String::from_iter(after)),
        );
        if self.last_source.as_ref() != Some(&source) {
            self.gutter(&source.0.to_string(), &source.1);
        }
        self.last_source = Some(source);
        let underline = match label {
            Some(label) => self.look.paint(
                Paint::Frame,
                format_args!("{} {}", "-".repeat(inside.width().max(1)), printable(label)),
            ),
            None => self.look.paint(paint, "^".repeat(inside.width().max(1))),
        };
        self.gutter("", &format!("{}{underline}", " ".repeat(before.width())));
    }
}
