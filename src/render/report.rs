//! A diagnostic for people: its source line, the rule, the board, and what was meant.

use super::{BoardView, Look, Paint, board};
use crate::check::{DrawClaim, MoveNumber};
use crate::diagnostic::words::{excerpt, printable, printable_char};
use crate::diagnostic::{Diagnostic, Location, Place, Suggestion, SuggestionKind};
use crate::games::{Game, Position};
use crate::record::Record;
use crate::record::source::Source;
use std::fmt::Write;
use std::ops::Range;
use unicode_width::UnicodeWidthStr;

/// How many characters of a long line are shown on either side of a place, and of the place.
const CONTEXT: usize = 44;
const MOST_HELPS: usize = 3;
const MOST_VARIATION_MOVES: usize = 12;

/// `file:14:21: error[code]: message`, as editors read it. The diagnostic has been located.
pub fn short(file: &str, diagnostic: &Diagnostic) -> String {
    let help = diagnostic
        .suggestions
        .first()
        .map(|best| format!("; help: {}", printable(&best.message)));
    let space = if diagnostic.location.is_some() {
        ""
    } else {
        " "
    };
    format!(
        "{}:{space}{diagnostic}{}\n",
        printable(file),
        help.unwrap_or_default()
    )
}

/// The record that a report is about.
pub struct Subject<'a> {
    /// Its file, and its number there.
    pub origin: Option<(&'a str, usize)>,
    pub title: Option<String>,
    pub first_number: Option<MoveNumber>,
    /// `None` if the game or the set-up has a fault. No move is then named.
    pub game: Option<Game>,
    /// A piece of the file's decoded text that holds the record, and the offset of that piece.
    pub text: &'a str,
    pub offset: usize,
}

impl Record {
    /// One of the record's diagnostics as `kifu check` shows it: the line of text, the board, the
    /// notes, and any suggestions that [`Record::suggest`] has found.
    ///
    /// ```
    /// let text = "[GameType \"20\"]\n1. 32-28 19-23 2. 37-32 *";
    /// let record: kifu::Record = text.parse()?;
    /// let report = record.report(&record.diagnostics()[0]);
    /// assert!(report.starts_with("error[must-capture]"));
    /// assert!(report.contains("2 | 1. 32-28 19-23 2. 37-32 *"));
    /// # Ok::<(), kifu::ReadError>(())
    /// ```
    pub fn report(&self, diagnostic: &Diagnostic) -> String {
        styled_report(self, diagnostic, Look::default())
    }
}

/// [`Record::report`], in colour if `look` allows it.
pub fn styled_report(record: &Record, diagnostic: &Diagnostic, look: Look) -> String {
    let source = record.source.as_deref();
    let excerpt = source.and_then(Source::excerpt);
    let subject = Subject {
        origin: record
            .origin()
            .map(|origin| (origin.file(), origin.number())),
        title: record.title(),
        first_number: source.and_then(|source| source.first_number),
        game: record.start().map(Position::game),
        text: excerpt.map_or("", |excerpt| &excerpt.text),
        offset: excerpt.map_or(0, |excerpt| excerpt.start.offset),
    };
    human(&subject, diagnostic, look)
}

/// The whole report, without the blank line that parts it from the next.
pub fn human(subject: &Subject, diagnostic: &Diagnostic, look: Look) -> String {
    let paint = if diagnostic.is_error() {
        Paint::Error
    } else {
        Paint::Warning
    };
    let underlines = subject.underlines(diagnostic);
    let last_line = underlines.iter().map(|underline| underline.line).max();
    let mut report = Report::new(look, last_line.unwrap_or(1).to_string().len());
    let kind = format!("{}[{}]", diagnostic.severity, diagnostic.code);
    let whereabouts = subject.whereabouts(diagnostic.place(), subject.move_name(diagnostic));
    report.heading(&kind, &diagnostic.message, &whereabouts, paint);
    for underline in underlines {
        report.snippet(subject.text, underline, paint);
    }
    report.board(diagnostic);
    report.variation(&diagnostic.variation);
    report.notes_and_helps(diagnostic);
    report.out
}

/// The report of a draw that could be claimed after the move at `location`.
pub fn draw(subject: &Subject, claim: &DrawClaim, location: Location, look: Look) -> String {
    let mut report = Report::new(look, location.place.line.to_string().len());
    let kind = format!("draw[{}]", claim.rule());
    let whereabouts = subject.whereabouts(Some(location.place), Some(claim.move_in_words()));
    report.heading(&kind, &claim.reason, &whereabouts, Paint::Help);
    if let Some(underline) = subject.underline(Some(location), None) {
        report.snippet(subject.text, underline, Paint::Help);
    }
    report.diagram(BoardView::of(&claim.position));
    report.out
}

/// One more note under a report that has been made.
pub fn add_note(report: &mut String, note: &str, look: Look) {
    let margin = report
        .lines()
        .nth(1)
        .map_or(1, |arrow| arrow.len() - arrow.trim_start().len());
    let mut more = Report::new(look, margin);
    more.remark("note", note);
    *report += &more.out;
}

/// A stretch of a subject's text to point at.
struct Underline<'a> {
    range: Range<usize>,
    line: u64,
    /// What to say of a place other than the diagnostic's own.
    label: Option<&'a str>,
}

impl Subject<'_> {
    /// In the order of the text.
    fn underlines<'d>(&self, diagnostic: &'d Diagnostic) -> Vec<Underline<'d>> {
        let mut underlines = Vec::new();
        for related in &diagnostic.related {
            underlines.extend(self.underline(related.location, Some(&related.message)));
        }
        underlines.extend(self.underline(diagnostic.location, None));
        underlines.sort_by_key(|underline| (underline.range.start, underline.range.end));
        underlines
    }

    /// `None` if the location isn't in the text, as for another record's diagnostic.
    fn underline<'d>(
        &self,
        location: Option<Location>,
        label: Option<&'d str>,
    ) -> Option<Underline<'d>> {
        let location = location?;
        let range =
            location.start.checked_sub(self.offset)?..location.end.checked_sub(self.offset)?;
        self.text.get(range.clone())?;
        Some(Underline {
            range,
            line: location.place.line,
            label,
        })
    }

    /// `a.pdn:14:21 (record 3, A - B, round 2; Black's move 30)`, or as much of it as is known.
    fn whereabouts(&self, place: Option<Place>, move_name: Option<String>) -> String {
        let (mut address, mut record, mut details) = (Vec::new(), Vec::new(), Vec::new());
        if let Some((file, number)) = self.origin {
            address.push(file.to_owned());
            record.push(format!("record {number}"));
        }
        if let Some(place) = place {
            address.push(format!("{}:{}", place.line, place.column));
        }
        if let Some(title) = &self.title {
            record.push(excerpt(title).into_owned());
        }
        if !record.is_empty() {
            details.push(record.join(", "));
        }
        details.extend(move_name);
        let (address, details) = (address.join(":"), details.join("; "));
        if address.is_empty() || details.is_empty() {
            address + &details
        } else {
            format!("{address} ({details})")
        }
    }

    fn move_name(&self, diagnostic: &Diagnostic) -> Option<String> {
        let (ply, game) = (diagnostic.ply?, self.game?);
        let mut name = match self.first_number {
            Some(first) => first.at_ply(ply).in_words(game.first_mover()),
            None => format!("ply {ply}"),
        };
        if !diagnostic.variation.is_empty() {
            name += ", in a variation";
        }
        Some(name)
    }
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
    fn new(look: Look, margin: usize) -> Report {
        Report {
            out: String::new(),
            last_source: None,
            look,
            margin,
        }
    }

    fn heading(&mut self, kind: &str, message: &str, whereabouts: &str, paint: Paint) {
        let (look, margin) = (self.look, self.margin);
        let kind = look.paint(paint, kind);
        let message = look.paint(Paint::Strong, format_args!(": {}", printable(message)));
        let _ = writeln!(self.out, "{kind}{message}");
        if !whereabouts.is_empty() {
            let arrow = look.paint(Paint::Frame, "-->");
            let _ = writeln!(self.out, "{:margin$}{arrow} {}", "", printable(whereabouts));
        }
        self.gutter("", "");
    }

    fn board(&mut self, diagnostic: &Diagnostic) {
        let Some(scene) = &diagnostic.scene else {
            return;
        };
        let Some(position) = Position::of_scene(scene) else {
            return;
        };
        self.diagram(BoardView {
            marked: &scene.marked,
            ..BoardView::of(&position)
        });
    }

    fn diagram(&mut self, view: BoardView) {
        for line in board::with_key(view, self.look) {
            self.gutter("", &line);
        }
        self.gutter("", "");
    }

    /// The moves that lead to a fault in a variation.
    fn variation(&mut self, moves: &[String]) {
        if moves.len() < 2 {
            return;
        }
        let left_out = moves.len().saturating_sub(MOST_VARIATION_MOVES);
        let gap = if left_out > 0 { "... " } else { "" };
        let shown: Vec<_> = moves[left_out..].iter().map(|text| excerpt(text)).collect();
        self.remark(
            "note",
            &format!("the variation runs {gap}{}", shown.join(" ")),
        );
    }

    fn notes_and_helps(&mut self, diagnostic: &Diagnostic) {
        // Another game or rule that fits is the first thing to know, unless it is ranked last.
        let is_reading = |suggestion: &&Suggestion| {
            matches!(suggestion.kind, SuggestionKind::Game | SuggestionKind::Rule)
        };
        let leading = diagnostic.suggestions.iter().take_while(is_reading).count();
        let (readings, rest) = diagnostic.suggestions.split_at(leading);
        let (unlikely_games, repairs): (Vec<_>, Vec<_>) = rest.iter().partition(is_reading);
        for reading in readings {
            self.remark("help", &reading.message);
        }
        for note in &diagnostic.notes {
            self.remark("note", note);
        }
        let Some((best, others)) = repairs.split_first() else {
            return;
        };
        self.remark("help", &best.message);
        if !best.certain {
            for other in others.iter().take(MOST_HELPS - 1).chain(&unlikely_games) {
                self.remark("  or", &other.message);
            }
        }
    }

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

    /// The line with the span underlined.
    fn snippet(&mut self, text: &str, underline: Underline, paint: Paint) {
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
        let Range { start, end } = underline.range;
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
            underline.line,
            format!("{before}{inside}{}", String::from_iter(after)),
        );
        if self.last_source.as_ref() != Some(&source) {
            self.gutter(&source.0.to_string(), &source.1);
        }
        self.last_source = Some(source);
        let underline = match underline.label {
            Some(label) => self.look.paint(
                Paint::Frame,
                format_args!("{} {}", "-".repeat(inside.width().max(1)), printable(label)),
            ),
            None => self.look.paint(paint, "^".repeat(inside.width().max(1))),
        };
        self.gutter("", &format!("{}{underline}", " ".repeat(before.width())));
    }
}
