//! Telling apart games that follow each other with no tag or terminator between them. Only the
//! rules can: each is legal from the start, and read as one they are illegal or count from 1 again.

use super::doubts::settle;
use super::header::{Declared, Header, Overrides};
use super::probe::{Probe, probe};
use crate::games::Game;
use crate::syntax::chars::count_line_ends;
use crate::syntax::{self, EventKind, Events, ParsedRecord};
use std::ops::Range;

/// Fewer plies than this are often legal from the start by chance.
pub const TELLING_PLIES: usize = 3;
/// With so many lines that are all legal from the start, two plies to a line are enough.
const FEWEST_OPENINGS: usize = 5;
/// A longer game isn't replayed again for each place where it might end.
const MOST_EVENTS: usize = 8192;

/// Reads every record of `text` into `out`. `more` says that a record follows the text.
pub fn read_records(text: &str, more: bool, overrides: &Overrides, out: &mut Events) {
    read_records_from(text, 0, more, overrides, out);
}

/// As [`read_records`], from the offset `at` on.
pub fn read_records_from(
    text: &str,
    mut at: usize,
    more: bool,
    overrides: &Overrides,
    out: &mut Events,
) {
    while let Some(end) = syntax::parse_record(text, at, more, out) {
        settle(text, overrides, out);
        let last = out.records.len() - 1;
        if out.records[last].may_hold_several {
            divide(text, at..end, more, overrides, out);
        }
        at = end;
    }
}

/// Reads the last record of `out` again as several, if it is several.
#[cold]
fn divide(text: &str, range: Range<usize>, more: bool, overrides: &Overrides, out: &mut Events) {
    let record = out.record(text, out.records.len() - 1);
    let cuts: Vec<usize> = Divider { record, overrides }
        .starts()
        .into_iter()
        .map(|at| cut_before(record, at))
        .collect();
    if cuts.is_empty() {
        return;
    }
    out.drop_last_record();
    let mut at = range.start;
    for end in cuts.into_iter().chain([range.end]) {
        while let Some(next) = syntax::parse_record(&text[..end], at, more || end < text.len(), out)
        {
            settle(text, overrides, out);
            at = next;
        }
    }
}

/// The offset at which a game starts with the event at `index`. Remarks after a blank line
/// introduce it.
fn cut_before(record: ParsedRecord, index: usize) -> usize {
    let remarks = record.events[..index]
        .iter()
        .rev()
        .take_while(|event| event.kind.is_remark())
        .count();
    let first = (index - remarks..index)
        .find(|&at| line_ends_before(record, at) > 1)
        .unwrap_or(index);
    let start = record.events[first].span.start as usize;
    if first == index && remarks > 0 {
        title_start(record, index, index - remarks).unwrap_or(start)
    } else {
        start
    }
}

/// The start of the line of the event at `index`, if a short title stands there. With as many words
/// as moves, the line would be read as a heading.
fn title_start(record: ParsedRecord, index: usize, first_remark: usize) -> Option<usize> {
    let from = record.events[first_remark.checked_sub(1)?].span.end as usize;
    let gap = &record.text[from..record.events[index].span.start as usize];
    let (earlier, title) = gap.rsplit_once(['\n', '\r'])?;
    let start = from + earlier.len() + 1;
    let parts_a_comment = record.events[first_remark..index].iter().any(|remark| {
        remark.kind != EventKind::Stray && remark.span.range().contains(&(start - 1))
    });
    let words = title.split_whitespace().count();
    let on_line = record.turns_from(index).skip(1).take(words);
    let has_more_moves = on_line
        .take_while(|&turn| !starts_line(record, turn))
        .count()
        == words;
    (has_more_moves && !parts_a_comment).then_some(start)
}

/// Whether only remarks come before the event on its line.
fn starts_line(record: ParsedRecord, index: usize) -> bool {
    record.event_before(index).is_some_and(|earlier| {
        let gap = earlier.span.end as usize..record.events[index].span.start as usize;
        record
            .text
            .get(gap)
            .is_some_and(|gap| gap.contains(['\n', '\r']))
    })
}

fn line_ends_before(record: ParsedRecord, index: usize) -> usize {
    let Some(previous) = index.checked_sub(1) else {
        return 0;
    };
    let gap = record.events[previous].span.end as usize..record.events[index].span.start as usize;
    record.text.as_bytes().get(gap).map_or(0, count_line_ends)
}

struct Divider<'a> {
    record: ParsedRecord<'a>,
    overrides: &'a Overrides,
}

impl Divider<'_> {
    /// The events at which the second and later games start.
    fn starts(&self) -> Vec<usize> {
        let events = self.record.events;
        let starts = self.numbered_starts();
        if !starts.is_empty() || self.reach(0..events.len()).legal {
            return starts;
        }
        let is_number = |index: &usize| matches!(events[*index].kind, EventKind::Number { .. });
        let numbers: Vec<usize> = self.record.rest_of_line(0).filter(is_number).collect();
        // In a list of openings the numbers count the lines.
        let is_list = numbers
            .iter()
            .skip(1)
            .all(|&index| starts_line(self.record, index));
        if is_list {
            self.unnumbered_starts()
        } else {
            Vec::new()
        }
    }

    /// How far some events are legal as a record of their own, in the game that suits them best.
    fn reach(&self, events: Range<usize>) -> Probe {
        let header = Header::of(self.record.part(events));
        if let Declared::Game(game) = header.declared(self.overrides) {
            return probe(header, game, self.overrides);
        }
        let mut best = Probe::default();
        for game in Game::all() {
            let found = probe(header, game, self.overrides);
            if found.legal {
                return found;
            }
            best.plies = best.plies.max(found.plies);
        }
        best
    }

    /// Each of `places` with the events from it to the next.
    fn stretches(&self, places: &[usize]) -> Vec<Range<usize>> {
        let ends = places
            .iter()
            .skip(1)
            .copied()
            .chain([self.record.events.len()]);
        places
            .iter()
            .zip(ends)
            .map(|(&start, end)| start..end)
            .collect()
    }

    /// Where the main line's count starts again at `1.` and no set-up explains it.
    fn restarts(&self) -> Vec<usize> {
        let mut restarts = Vec::new();
        // The moves and the slips since the last set-up or restart, and the last number.
        let (mut moves, mut slips, mut number) = (0, 0, 1);
        let mut awaits_second_number = false;
        for index in self.record.rest_of_line(0) {
            match self.record.events[index].kind {
                EventKind::Number {
                    value: 1,
                    reply: true,
                } => {}
                EventKind::Number { value, reply } => {
                    // Between `10.` and `12.`, a `1.` is a slip.
                    if std::mem::take(&mut awaits_second_number) && value > 2 {
                        restarts.pop();
                    }
                    let is_apart = moves >= TELLING_PLIES
                        || moves > 0 && slips == 0 && line_ends_before(self.record, index) > 0;
                    if value == 1 && !reply && number > 0 && is_apart {
                        restarts.push(index);
                        (moves, slips, awaits_second_number) = (0, 0, true);
                    }
                    number = value;
                }
                EventKind::Setup(_) => (moves, slips) = (0, 0),
                EventKind::Move { .. } => moves += 1,
                EventKind::Mistyped => slips += 1,
                _ => {}
            }
        }
        restarts
    }

    fn numbered_starts(&self) -> Vec<usize> {
        let (mut starts, mut start) = (Vec::new(), 0);
        let restarts = self.restarts();
        for next in self.stretches(&restarts) {
            if next.start - start > MOST_EVENTS {
                break;
            }
            let (joined, alone) = (self.reach(start..next.end), self.reach(next.clone()));
            let [earlier, later] = [start..next.start, next.clone()]
                .map(|events| self.record.part(events).main_line_length());
            // A game with a fault is still a game, if it gets no further as the rest of this one.
            let is_faulty_game =
                later >= TELLING_PLIES && alone.plies >= joined.plies.saturating_sub(earlier);
            // A `1.` within a line may be a slip. It is none if a `2.` follows it, or it is one of many.
            let is_second = |index: usize| {
                matches!(
                    self.record.events[index].kind,
                    EventKind::Number { value: 2, .. }
                )
            };
            let mut own = self
                .record
                .rest_of_line(next.start)
                .take_while(|index| next.contains(index));
            let counts_afresh = later > 0 && starts_line(self.record, next.start)
                || later > 1 && (restarts.len() > 1 || own.any(is_second));
            let is_game = if joined.legal {
                alone.legal && counts_afresh && earlier.is_multiple_of(2)
            } else {
                later > 0 && (alone.legal || is_faulty_game)
            };
            if is_game {
                start = next.start;
                starts.push(start);
            }
        }
        starts
    }

    /// With no numbers, any line may start a game. The lines are games only if most of them are
    /// legal so.
    fn unnumbered_starts(&self) -> Vec<usize> {
        let record = self.record;
        let is_play = |&index: &usize| {
            let kind = record.events[index].kind;
            kind.is_turn() || matches!(kind, EventKind::Number { .. })
        };
        let later = record.rest_of_line(0).filter(is_play).skip(1);
        let lines: Vec<usize> = later.filter(|&index| starts_line(record, index)).collect();
        let is_opening = |line: Range<usize>| {
            let alone = self.reach(line);
            alone.legal && alone.plies >= 2
        };
        if lines.len() + 1 >= FEWEST_OPENINGS
            && is_opening(0..lines[0])
            && self.stretches(&lines).into_iter().all(is_opening)
        {
            return lines;
        }
        let has_paragraphs = lines
            .iter()
            .any(|&index| line_ends_before(record, index) > 1);
        let (mut starts, mut start) = (vec![0], 0);
        for line in self.stretches(&lines) {
            if line.start - start > MOST_EVENTS {
                return Vec::new();
            }
            let alone = self.reach(line.clone());
            let opens = alone.legal || alone.plies >= TELLING_PLIES;
            let is_start = if has_paragraphs && line_ends_before(record, line.start) > 1 {
                opens || !self.reach(start..line.end).legal
            } else if has_paragraphs || alone.plies < TELLING_PLIES {
                opens && !self.reach(start..line.end).legal
            } else {
                true
            };
            if is_start {
                start = line.start;
                starts.push(start);
            }
        }
        let stretches = self.stretches(&starts).into_iter();
        let games = stretches.map(|game| self.reach(game));
        let sound = games
            .filter(|game| game.legal && game.plies >= TELLING_PLIES)
            .count();
        if sound < 2 || sound * 2 <= starts.len() {
            return Vec::new();
        }
        starts.split_off(1)
    }
}
