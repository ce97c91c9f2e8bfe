//! What the parser yields: flat lists that are filled again for each piece of a file.

use super::{Leg, Mark, Score, Spelling, SquareName, WrittenMove, whole_turn};
use crate::diagnostic::{Diagnostic, Span};
use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub kind: EventKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EventKind {
    /// `12.`, or `12...` before a reply.
    Number {
        value: u32,
        reply: bool,
    },
    /// `bonus` says how many events later this turn's `Bonus` comes, or is 0.
    Move {
        leg: StoredLeg,
        bonus: u8,
    },
    Bonus(StoredLeg),
    /// Meant as a move, but not one. Its text tells an unknown move from a slip.
    Mistyped,
    /// A run of `!` and `?`, perhaps in parentheses.
    Strength,
    Nag(u32),
    /// The span includes the braces.
    Comment,
    /// The span includes the `%` or `;`.
    LineComment,
    /// Words in parentheses. The span includes them.
    Prose,
    /// Text that has no meaning in the notation.
    Stray,
    Open,
    Close,
    /// `/FEN "..."/`, with the span of the position.
    Setup(Span),
    /// The terminator. `None` is a score of a tournament's own, such as `4-6`.
    End(Option<Score>),
}

impl EventKind {
    /// Whether the event stands for a turn, readable or not.
    #[inline]
    pub fn is_turn(self) -> bool {
        matches!(self, EventKind::Move { .. } | EventKind::Mistyped)
    }

    pub fn is_remark(self) -> bool {
        matches!(
            self,
            EventKind::Comment | EventKind::LineComment | EventKind::Prose | EventKind::Stray
        )
    }
}

/// A leg whose squares are in [`Events::names`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StoredLeg {
    pub first: u32,
    pub count: u32,
    pub spelling: Spelling,
}

impl StoredLeg {
    #[inline]
    pub fn among(self, names: &[SquareName]) -> Leg<'_> {
        let first = self.first as usize;
        Leg {
            squares: &names[first..first + self.count as usize],
            spelling: self.spelling,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct TagEvent {
    pub span: Span,
    pub name: Span,
    pub value: Span,
}

/// The events of some records. Nothing here is allocated for each move.
#[derive(Default)]
pub struct Events {
    pub tags: Vec<TagEvent>,
    pub events: Vec<Event>,
    pub names: Vec<SquareName>,
    pub problems: Vec<Diagnostic>,
    pub records: Vec<RecordExtent>,
    /// The offsets, in order, of the variations that stand before the move that they replace.
    pub early_variations: Vec<u32>,
}

/// One record's share of the lists in [`Events`].
#[derive(Clone, Debug, Default)]
pub struct RecordExtent {
    pub span: Span,
    pub tags: Range<usize>,
    pub events: Range<usize>,
    pub problems: Range<usize>,
    /// Something was left open or is too large, so the events don't hold all of the text.
    pub broken: bool,
    pub has_variations: bool,
    /// It has a `1.` after a move, or it has neither numbers nor a terminator.
    pub may_hold_several: bool,
    /// Some of its text can be read in two ways, and only the rules can tell which.
    pub has_doubts: bool,
}

/// Whether a `?` follows a move as in `37-3?`, where it may stand for a digit.
pub fn is_queried(text: &str, names: &[SquareName], turn: Event, mark: Event) -> bool {
    let EventKind::Move { leg, bonus: 0 } = turn.kind else {
        return false;
    };
    let last = leg.among(names).squares.last();
    mark.kind == EventKind::Strength
        && mark.span.start == turn.span.end
        && mark.span.of(text) == "?"
        && last.is_some_and(|square| square.index() < 10)
        && !turn
            .span
            .of(text)
            .trim_end_matches(|c| c != '0' && char::is_numeric(c))
            .ends_with('0')
}

impl Events {
    /// Adds a record that is nothing but a fault, at that fault's span.
    pub fn refuse(&mut self, fault: Diagnostic) {
        self.records.push(RecordExtent {
            span: fault.span,

            problems: self.problems.len()..self.problems.len() + 1,
            broken: true,
            ..RecordExtent::default()
        });
        self.problems.push(fault);
    }

    pub fn drop_last_record(&mut self) {
        if let Some(extent) = self.records.pop() {
            self.tags.truncate(extent.tags.start);
            self.events.truncate(extent.events.start);
            self.problems.truncate(extent.problems.start);
            self.forget_early_variations(extent.span.start as usize);
        }
    }

    #[inline]
    pub fn forget_early_variations(&mut self, from: usize) {
        while self
            .early_variations
            .pop_if(|at| *at as usize >= from)
            .is_some()
        {}
    }

    /// Makes one unknown move of each of these moves of the last record and the `?` after it.
    pub fn join_marks_to_moves(&mut self, moves: &[usize]) {
        let Some(extent) = self.records.last_mut() else {
            return;
        };
        let own = self.events.split_off(extent.events.start);
        let mut own = own.into_iter().enumerate();
        while let Some((index, mut event)) = own.next() {
            if moves.binary_search(&index).is_ok()
                && let Some((_, mark)) = own.next()
            {
                (event.kind, event.span) = (EventKind::Mistyped, event.span.to(mark.span));
            }
            self.events.push(event);
        }
        extent.events.end = self.events.len();
    }

    pub fn clear(&mut self) {
        self.tags.clear();
        self.events.clear();
        self.names.clear();
        self.problems.clear();
        self.records.clear();
        self.early_variations.clear();
    }

    #[inline]
    pub fn push(&mut self, kind: EventKind, span: Span) {
        self.events.push(Event { kind, span });
    }

    /// Adds the text at `span` as one turn, whatever it holds.
    pub fn push_turn(&mut self, text: &str, span: Span) {
        let Some((leg, bonus)) = whole_turn(span.of(text).as_bytes(), &mut self.names) else {
            if !super::is_unknown_move(span.of(text)) {
                self.problems
                    .push(super::recovery::stray::not_a_move(text, span));
            }
            return self.push(EventKind::Mistyped, span);
        };
        self.push(
            EventKind::Move {
                leg,
                bonus: bonus.is_some().into(),
            },
            span,
        );
        if let Some(bonus) = bonus {
            self.push(EventKind::Bonus(bonus), Span::empty(span.end));
        }
    }

    /// Makes one record of everything that was pushed.
    pub fn close_record(&mut self, span: Span) {
        self.records.push(RecordExtent {
            span,
            tags: 0..self.tags.len(),
            events: 0..self.events.len(),
            problems: 0..self.problems.len(),

            has_variations: self
                .events
                .iter()
                .any(|event| event.kind == EventKind::Open),
            ..RecordExtent::default()
        });
    }

    #[inline]
    pub fn record<'a>(&'a self, text: &'a str, index: usize) -> ParsedRecord<'a> {
        let extent = &self.records[index];
        ParsedRecord {
            text,
            span: extent.span,
            tags: &self.tags[extent.tags.clone()],
            events: &self.events[extent.events.clone()],
            names: &self.names,
            early_variations: &self.early_variations,
            problems: &self.problems[extent.problems.clone()],
            broken: extent.broken,
            has_variations: extent.has_variations,
        }
    }

    pub fn records<'a>(&'a self, text: &'a str) -> impl Iterator<Item = ParsedRecord<'a>> {
        (0..self.records.len()).map(move |index| self.record(text, index))
    }
}

/// One record's events. Every `Open` has its `Close`.
#[derive(Clone, Copy)]
pub struct ParsedRecord<'a> {
    /// The text that the spans point into, which may hold other records too.
    pub text: &'a str,
    pub span: Span,
    pub tags: &'a [TagEvent],
    pub events: &'a [Event],
    names: &'a [SquareName],
    early_variations: &'a [u32],
    pub problems: &'a [Diagnostic],
    pub broken: bool,
    pub has_variations: bool,
}

impl<'a> ParsedRecord<'a> {
    /// The turn at an event, if it is a readable one.
    #[inline(always)]
    pub fn written(&self, index: usize) -> Option<WrittenMove<'a>> {
        let EventKind::Move { leg, bonus } = self.events[index].kind else {
            return None;
        };
        let bonus = match bonus {
            0 => None,
            _ => match self.events[index + bonus as usize].kind {
                EventKind::Bonus(leg) => Some(leg.among(self.names)),
                _ => None,
            },
        };
        Some(WrittenMove {
            main: leg.among(self.names),
            bonus,
        })
    }

    /// The move at an event, if it is just two squares and a mark, with nothing odd about them.
    #[inline(always)]
    pub fn two_plain_squares(&self, event: &Event) -> Option<Leg<'a>> {
        let EventKind::Move { ref leg, bonus } = event.kind else {
            return None;
        };
        let Spelling {
            form,
            earlier_marks,
            oddities,
            piece_letter,
            ..
        } = leg.spelling;
        // Each of these is 0 in a plain move, so one test does for all.
        let extras = bonus | form as u8 | earlier_marks | oddities | piece_letter;
        (extras == 0 && leg.count == 2).then(|| leg.among(self.names))
    }

    /// Whether the event is a move with a `?` that may stand for its last digit.
    pub fn is_queried(&self, index: usize) -> bool {
        let mark = self.events.get(index + 1);
        mark.is_some_and(|&mark| is_queried(self.text, self.names, self.events[index], mark))
    }

    /// The text of the turn at an event, if some or all of it is illegible: `??`, `-`, `31-2?`.
    pub fn unknown_move(&self, index: usize) -> Option<&'a str> {
        let event = self.events[index];
        let text = event.span.of(self.text);
        (event.kind == EventKind::Mistyped && super::is_unknown_move(text)).then_some(text)
    }

    /// Some of the events as a record of their own. The tags go with the first event.
    pub fn part(&self, events: Range<usize>) -> ParsedRecord<'a> {
        ParsedRecord {
            tags: if events.start == 0 { self.tags } else { &[] },
            events: &self.events[events],
            ..*self
        }
    }

    /// Whether whatever follows the record starts another.
    pub fn is_terminated(&self) -> bool {
        self.broken
            || self
                .events
                .iter()
                .any(|event| matches!(event.kind, EventKind::End(_)))
    }

    pub fn has_setups(&self) -> bool {
        self.events
            .iter()
            .any(|event| matches!(event.kind, EventKind::Setup(_)))
    }

    /// How many turns it has, in all its lines.
    pub fn turn_count(&self) -> usize {
        self.events
            .iter()
            .filter(|event| event.kind.is_turn())
            .count()
    }

    /// How many turns its main line has, legal or not.
    pub fn main_line_length(&self) -> usize {
        self.rest_of_line(0)
            .filter(|&index| self.events[index].kind.is_turn())
            .count()
    }

    /// The first event that is no remark.
    pub fn first_event(&self) -> Option<&'a Event> {
        self.events.iter().find(|event| !event.kind.is_remark())
    }

    /// The last event before `index` that is no remark.
    #[inline]
    pub fn event_before(&self, index: usize) -> Option<&'a Event> {
        self.events[..index]
            .iter()
            .rfind(|event| !event.kind.is_remark())
    }

    /// The square from which the first move starts.
    pub fn first_square(&self) -> Option<SquareName> {
        (0..self.events.len()).find_map(|index| self.written(index)?.main.squares.first().copied())
    }

    /// The span of the turn at an event, with its bonus.
    pub fn turn_span(&self, index: usize) -> Span {
        let event = self.events[index];
        match event.kind {
            EventKind::Move { bonus, .. } => {
                event.span.to(self.events[index + bonus as usize].span)
            }
            _ => event.span,
        }
    }

    /// The turn as it was written, without spaces or comments inside it.
    pub fn turn_text(&self, index: usize) -> String {
        let event = self.events[index];
        // `3228` is a move only among others like it.
        if let Some(WrittenMove { main, .. }) = self.written(index)
            && let [from, to] = main.squares
            && from.is_numeric()
            && main.spelling.last_mark == Mark::Absent
        {
            return format!("{from}-{to}");
        }
        let bonus = match event.kind {
            EventKind::Move { bonus: 0, .. } => "",
            EventKind::Move { bonus, .. } => self.events[index + bonus as usize].span.of(self.text),
            _ => return event.span.of(self.text).to_owned(),
        };
        // A comment may have parted the bonus from its `+`.
        let sign = char::from(super::alphabet::BONUS);
        let plus = (!bonus.is_empty() && !bonus.starts_with(sign)).then_some(sign);
        let characters = event
            .span
            .of(self.text)
            .chars()
            .chain(plus)
            .chain(bonus.chars());
        characters
            .filter(|character| !character.is_whitespace())
            .collect()
    }

    /// Whether the variation that opens at an event replaces the move after it.
    #[inline]
    pub fn is_early_variation(&self, open: usize) -> bool {
        let event = self.events[open];
        event.kind == EventKind::Open
            && self
                .early_variations
                .binary_search(&event.span.start)
                .is_ok()
    }

    /// The index of the `Close` that matches the `Open` at `index`.
    pub fn close_of(&self, index: usize) -> usize {
        let mut depth = 0;
        for (at, event) in self.events.iter().enumerate().skip(index) {
            match event.kind {
                EventKind::Open => depth += 1,
                EventKind::Close if depth == 1 => return at,
                EventKind::Close => depth -= 1,
                _ => {}
            }
        }
        self.events.len()
    }

    /// The indexes of the events from `index` to the end of its line, without the variations.
    pub fn rest_of_line(&self, mut index: usize) -> impl Iterator<Item = usize> + use<'a> {
        let record = *self;
        std::iter::from_fn(move || {
            loop {
                match record.events.get(index)?.kind {
                    EventKind::Open => index = record.close_of(index) + 1,
                    EventKind::Close => return None,
                    _ => {
                        index += 1;
                        return Some(index - 1);
                    }
                }
            }
        })
    }

    /// The indexes of the turns from `index` to the end of its line, or to its next set-up.
    pub fn turns_from(&self, index: usize) -> impl Iterator<Item = usize> + use<'a> {
        let events = self.events;
        let stretch = self
            .rest_of_line(index)
            .take_while(move |&at| !matches!(events[at].kind, EventKind::Setup(_)));
        stretch.filter(move |&at| events[at].kind.is_turn())
    }

    /// The first tag with this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&'a TagEvent> {
        self.tags
            .iter()
            .find(|tag| tag.name.of(self.text).eq_ignore_ascii_case(name))
    }

    pub fn value_of(&self, tag: &TagEvent) -> Cow<'a, str> {
        super::unescape_tag(tag.value.of(self.text))
    }

    pub fn tag_value(&self, name: &str) -> Option<Cow<'a, str>> {
        self.tag(name).map(|tag| self.value_of(tag))
    }

    /// The place to blame for what concerns the whole record.
    pub fn head(&self) -> Span {
        let tag = self.tags.first().map(|tag| tag.span);
        tag.or_else(|| self.first_event().map(|event| event.span))
            .unwrap_or(self.span)
    }

    /// The words of a comment, or of stray text.
    pub fn remark_text(&self, event: Event) -> &'a str {
        let text = event.span.of(self.text);
        match event.kind {
            EventKind::Comment | EventKind::Prose => &text[1..text.len() - 1],
            EventKind::LineComment => &text[1..],
            _ => text,
        }
    }
}
