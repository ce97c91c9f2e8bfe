//! What a record with diagnostics keeps of its text, so that it can be searched, mended and shown
//! long after its file is closed.

use super::{Record, Script, json};
use crate::check::MoveNumber;
use crate::diagnostic::{Diagnostic, Span};
use crate::games::Position;
use crate::repair::{self, Mending, ReadAs, Trace};
use crate::syntax::lines::{Lines, Point};
use crate::syntax::{Events, ParsedRecord};
use std::borrow::Cow;
use std::fmt;

/// How many bytes are kept on each side of a record. A report shows the line around a place, and
/// the parser tells where a record ends by the words after it.
const MARGIN: usize = 512;

pub(crate) struct Source {
    pub form: Form,
    pub read_as: ReadAs,
    /// `None` where the plies have no move numbers to go by.
    pub first_number: Option<MoveNumber>,
}

pub(crate) enum Form {
    Text {
        excerpt: Excerpt,
        neighbours: Neighbours,
    },
    Json(Excerpt),
    /// Text that must be left as it is: the tree lacks some of it, or its file fails as a whole.
    Unmendable(Excerpt),
    /// The record was made or edited in memory.
    Tree(Box<Script>),
}

/// Whether other records stand before and after this one in its file.
#[derive(Clone, Copy)]
pub(crate) struct Neighbours {
    pub before: bool,
    pub after: bool,
}

/// A record's text with a margin around it.
pub(crate) struct Excerpt {
    pub text: String,
    /// Where the text starts in its file.
    pub start: Point,
    /// The record within the text.
    record: Span,
}

impl Excerpt {
    pub fn around(record: Span, lines: &Lines) -> Excerpt {
        let (text, record) = (lines.text(), record.range());
        let from = text.floor_char_boundary(record.start.saturating_sub(MARGIN));
        let to = text.ceil_char_boundary(record.end + MARGIN);
        Excerpt {
            text: text[from..to].to_owned(),
            start: lines.point(from),
            record: Span::new(record.start - from, record.end - from),
        }
    }

    fn lines(&self) -> Lines<'_> {
        Lines::new(&self.text, self.start)
    }
}

impl Source {
    pub fn excerpt(&self) -> Option<&Excerpt> {
        match &self.form {
            Form::Text { excerpt, .. } | Form::Json(excerpt) | Form::Unmendable(excerpt) => {
                Some(excerpt)
            }
            Form::Tree(_) => None,
        }
    }

    /// Reads the record again, and gives its diagnostics with their suggestions.
    fn search(&self) -> Vec<Diagnostic> {
        match &self.form {
            Form::Text {
                excerpt,
                neighbours,
            } => self.search_text(excerpt, *neighbours),
            Form::Json(excerpt) => self.search_json(excerpt),
            Form::Unmendable(_) => Vec::new(),
            Form::Tree(script) => self.search_events(script.parsed()),
        }
    }

    fn search_events(&self, parsed: ParsedRecord) -> Vec<Diagnostic> {
        let mut verdict = self.read_as.check(parsed);
        repair::suggest(parsed, &mut verdict);
        verdict.diagnostics
    }

    fn search_text(&self, excerpt: &Excerpt, neighbours: Neighbours) -> Vec<Diagnostic> {
        let mut events = Events::default();
        crate::check::read_span(
            &excerpt.text,
            excerpt.record,
            neighbours.after,
            &self.read_as.overrides,
            &mut events,
        );
        let Some(parsed) = events.records(&excerpt.text).next() else {
            return Vec::new();
        };
        let mut found = self.search_events(parsed);
        if neighbours.before {
            repair::note_stray_tail(parsed, &mut found);
        }
        let lines = excerpt.lines();
        for diagnostic in &mut found {
            diagnostic.locate(|span| lines.locate(span));
        }
        found
    }

    fn search_json(&self, excerpt: &Excerpt) -> Vec<Diagnostic> {
        let Ok(imported) = json::read(&excerpt.text, excerpt.record) else {
            return Vec::new();
        };
        let script = Script::of(&imported.record);
        let mut found = self.search_events(script.parsed());
        let lines = excerpt.lines();
        for diagnostic in &mut found {
            diagnostic.locate(|span| lines.locate(imported.find(span, &script, &excerpt.text)));
        }
        found
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Source").finish_non_exhaustive()
    }
}

/// The first move's number, if a report needs it. In a record with set-ups it only counts plies.
pub(crate) fn first_number(
    parsed: ParsedRecord,
    start: Option<&Position>,
    diagnostics: &[Diagnostic],
) -> Option<MoveNumber> {
    let start = start?;
    if diagnostics
        .iter()
        .all(|diagnostic| diagnostic.ply.is_none())
        || parsed.has_setups()
    {
        return None;
    }
    Some(MoveNumber::first_in(
        parsed,
        start.game(),
        start.side_to_move(),
    ))
}

impl Record {
    /// Searches for what each faulty move meant, and gives the errors their
    /// [`suggestions`](Diagnostic::suggestions). An edit to the record drops them.
    ///
    /// The search is bounded by its work and not by time, so every machine gives the same answers.
    /// It suggests nothing where most of the record's file fails for a reason that is no slip.
    pub fn suggest(&mut self) {
        if let Cow::Owned(diagnostics) = self.diagnostics_with_suggestions() {
            self.diagnostics = diagnostics;
            self.is_searched = true;
        }
    }

    /// The diagnostics as [`Record::suggest`] leaves them.
    pub(crate) fn diagnostics_with_suggestions(&self) -> Cow<'_, [Diagnostic]> {
        let Some(source) = &self.source else {
            return Cow::Borrowed(&self.diagnostics);
        };
        if self.is_searched || self.is_valid() {
            return Cow::Borrowed(&self.diagnostics);
        }
        let mut diagnostics = self.diagnostics.clone();
        let faults = diagnostics.iter_mut().filter(|fault| fault.is_error());
        let searched = source.search().into_iter().filter(Diagnostic::is_error);
        for (fault, searched) in faults.zip(searched) {
            if fault.code == searched.code && fault.location == searched.location {
                *fault = searched;
            }
        }
        Cow::Owned(diagnostics)
    }

    /// Makes the repairs that are certain, as `kifu fix` does, and gives the new text.
    ///
    /// A faulty record that was read from record text keeps that text's layout. Any other is
    /// written as by [`Record::to_text`]. The record itself doesn't change.
    ///
    /// ```
    /// let text = "[GameType \"20\"]\n1.32-28 19-23 2.28x19 14x32 3.37-32 10-14 *";
    /// let record: kifu::Record = text.parse()?;
    /// let mended = record.mend();
    /// assert!(mended.text().contains("2.28x19 14x23 {[%was 14x32]} 3.37-32"));
    /// assert_eq!((mended.repairs().len(), mended.faults_left()), (1, 0));
    /// # Ok::<(), kifu::ReadError>(())
    /// ```
    pub fn mend(&self) -> Mending {
        let mut mending = self.start_mending(Trace::Comment);
        mending.make_certain_repairs(&self.diagnostics_with_suggestions());
        mending
    }

    /// The record's text with no repair made yet, for a caller that chooses the repairs.
    pub fn start_mending(&self, trace: Trace) -> Mending {
        let faults = self
            .diagnostics
            .iter()
            .filter(|fault| fault.is_error())
            .count();
        let source = match &self.source {
            Some(source) if faults > 0 => source,
            _ => return Mending::new(self.to_text(), faults, None, trace),
        };
        let own_text = |excerpt: &Excerpt| excerpt.record.of(&excerpt.text).trim().to_owned();
        let is_mendable = self.game.is_some() && !self.is_partial;
        let read_as = is_mendable.then(|| source.read_as.clone());
        let (text, read_as) = match &source.form {
            Form::Text { excerpt, .. } => (own_text(excerpt), read_as),
            Form::Unmendable(excerpt) => (own_text(excerpt), None),
            Form::Json(_) | Form::Tree(_) => (self.to_text(), read_as),
        };
        Mending::new(text, faults, read_as, trace)
    }
}
