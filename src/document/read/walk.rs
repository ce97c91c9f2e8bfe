//! Showing each ply of each record to a visitor, on several threads, with no tree built.

use super::{CheckedRecord, Loaded, ReadError, Reader};
use crate::check::trail::Trail;
use crate::check::{Header, Listener, Ply, PlyNumbers, Step};
use crate::games::{Engine, Position};
use crate::syntax::ParsedRecord;
use std::borrow::Cow;
use std::cell::RefCell;

/// What [`Reader::walk`] shows one record to, in the order of its text.
///
/// Each line is shown up to its first fault. The verdict at the end is on the whole record,
/// whatever was skipped.
pub trait Visitor {
    /// What comes of a record. It is handed over in the order of the input.
    type Output;

    /// The record's tags and start. The answer says which of its moves and comments to show.
    fn begin(&mut self, _record: &RecordStart) -> Visit {
        Visit::MainLine
    }

    /// A legal move.
    fn ply(&mut self, _ply: &Ply) {}

    /// A set-up among the moves, from which play goes on.
    fn setup(&mut self, _position: &Position) {}

    /// A comment's text, with any commands in it.
    fn comment(&mut self, _text: &str) {}

    /// A variation starts. It replaces the move before it.
    fn begin_variation(&mut self) {}

    /// The innermost variation ends.
    fn end_variation(&mut self) {}

    /// The record's verdict, file, number and own text.
    fn end(self, record: CheckedRecord) -> Self::Output;
}

/// How much of a record a [`Visitor`] is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Visit {
    /// Only its end.
    Nothing,
    /// Its main line.
    MainLine,
    /// Its main line and its variations.
    AllLines,
}

/// What is known of a record before its first move.
pub struct RecordStart<'a> {
    record: ParsedRecord<'a>,
    position: Option<&'a Position>,
}

impl<'a> RecordStart<'a> {
    /// The value of the first tag with this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<Cow<'a, str>> {
        self.record.tag_value(name)
    }

    /// Every tag's name and value, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> + use<'a> {
        let record = self.record;
        record
            .tags
            .iter()
            .map(move |tag| (tag.name.of(record.text), record.value_of(tag)))
    }

    /// The position before the first move, which knows its game.
    /// `None` if the game or the set-up has a fault, and then no move follows.
    pub fn position(&self) -> Option<&'a Position> {
        self.position
    }
}

impl Reader<'_> {
    /// Checks the records on several threads, and shows each there to a visitor of its own.
    /// `receive` gets the outputs in the order of the input, and the same errors as the iterator
    /// yields. The first error that it returns ends the run.
    ///
    /// A visitor may be dropped before its end, and so should keep its findings to itself until
    /// then: if an untagged record proves not to be of its file's game, a new one starts afresh.
    ///
    /// ```
    /// use kifu::{CheckedRecord, Ply, Reader, Visitor};
    ///
    /// /// The numbers of the moves that jump.
    /// #[derive(Default)]
    /// struct Jumps(Vec<String>);
    ///
    /// impl Visitor for Jumps {
    ///     type Output = String;
    ///
    ///     fn ply(&mut self, ply: &Ply) {
    ///         if ply.jumps() > 0 {
    ///             self.0.push(ply.number().to_string());
    ///         }
    ///     }
    ///
    ///     fn end(self, record: CheckedRecord) -> String {
    ///         format!("record {}: {}", record.number(), self.0.join(" "))
    ///     }
    /// }
    ///
    /// let text = "[GameType \"20\"] 1. 32-28 19-23 2. 28x19 14x23 *\n[Game \"Bushi\"] 1. e1:e3 *";
    /// let mut lines = Vec::new();
    /// Reader::from_text(text).walk(Jumps::default, |line| line.map(|line| lines.push(line)))?;
    /// assert_eq!(lines, ["record 1: 2. 2...", "record 2: 1."]);
    /// # Ok::<(), kifu::ReadError>(())
    /// ```
    pub fn walk<V: Visitor<Output: Send>, E: Send>(
        self,
        make_visitor: impl Fn() -> V + Sync,
        receive: impl FnMut(Result<V::Output, ReadError>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let work = |loaded: &mut Loaded, outputs: &mut Vec<Result<V::Output, ReadError>>| {
            for index in loaded.indices() {
                let forwarder = Forwarder::new(&make_visitor);
                outputs.push(loaded.with_listener(index, forwarder, |forwarder, record| {
                    record.require_readable()?;
                    Ok(forwarder.visitor.end(record))
                }));
            }
        };
        self.run_in_order(work, receive)
    }
}

/// Forwards the checker's events to a [`Visitor`].
struct Forwarder<'a, V, F> {
    make_visitor: &'a F,
    visitor: V,
    /// `None` until the visitor has begun.
    visit: Option<Visit>,
    /// The visitor is shown the line that is being played.
    is_shown: bool,
    numbers: PlyNumbers,
    /// How the lines around the one that is being played are numbered.
    outer: Vec<PlyNumbers>,
    trail: RefCell<Trail>,
}

impl<'a, V: Visitor, F: Fn() -> V> Forwarder<'a, V, F> {
    fn new(make_visitor: &'a F) -> Self {
        Forwarder {
            make_visitor,
            visitor: make_visitor(),
            visit: None,
            is_shown: false,
            numbers: PlyNumbers::START,
            outer: Vec::new(),
            trail: RefCell::default(),
        }
    }
}

impl<V: Visitor, F: Fn() -> V> Listener for Forwarder<'_, V, F> {
    fn begin(&mut self, header: Header, position: Option<&Position>) {
        if self.visit.is_some() {
            *self = Forwarder::new(self.make_visitor);
        }
        let record = header.record;
        let visit = self.visitor.begin(&RecordStart { record, position });
        (self.visit, self.is_shown) = (Some(visit), visit != Visit::Nothing);
        if header.fen.is_some() {
            self.numbers.restart_after(0);
        }
    }

    #[inline(always)]
    fn step<E: Engine>(&mut self, record: &ParsedRecord, step: &Step<E>) {
        if self.is_shown {
            let number = self.numbers.of(record, step);
            self.visitor
                .ply(&Ply::new(step, number, record, &self.trail));
        }
    }

    fn setup<E: Engine>(&mut self, position: &E, ply: usize) {
        if self.is_shown {
            self.numbers.restart_after(ply);
            self.visitor.setup(&position.clone().into());
        }
    }

    fn comment(&mut self, text: &str) {
        if self.is_shown {
            self.visitor.comment(text.trim());
        }
    }

    fn enter_variation(&mut self, ply: usize) {
        self.outer.push(self.numbers);
        self.numbers.branch_after(ply);
        self.is_shown = self.visit == Some(Visit::AllLines);
        if self.is_shown {
            self.visitor.begin_variation();
        }
    }

    fn leave_variation(&mut self) {
        if self.is_shown {
            self.visitor.end_variation();
        }
        if let Some(numbers) = self.outer.pop() {
            self.numbers = numbers;
        }
        if self.outer.is_empty() {
            self.is_shown = self.visit != Some(Visit::Nothing);
        }
    }
}
