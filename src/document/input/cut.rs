//! Cutting a file into chunks of whole records, which threads can work on side by side.

use super::decode::Decoder;
use super::json_cut::{JsonCutter, Value};
use super::table::{Header, Row, RowText, Rows};
use super::{BLOCK, Point, Text, sniff};
use crate::syntax::boundary::{self, LOOKAHEAD};
use crate::syntax::{Events, RECORD_LIMIT, parse_all, parse_record};
use encoding_rs::Encoding;
use std::io::Read;

/// White space of this length between records is cut through, lest it count to a record's size.
const LONG_GAP: usize = RECORD_LIMIT / 4;

/// A piece of a file. A file's chunks together are all of its text, unless it is a table.
pub struct Chunk {
    pub text: Text,
    pub start: Point,
    pub body: Body,
}

#[derive(Clone)]
pub enum Body {
    /// Whole records. `more` says that another follows.
    Records { more: bool },
    /// kifu's JSON, with where each record stands. `array` says that they are in one.
    Json { values: Vec<Value>, array: bool },
    /// Record text that was made of the rows of a table.
    Table { rows: Vec<RowText> },
    /// A part of a record that is too large to read.
    Oversize { first: bool, last: bool },
}

enum State {
    Unopened,
    Records,
    /// The last chunk ended in the middle of a long gap.
    InGap,
    Oversize,
    Json(JsonCutter),
    Table(Header),
}

pub struct Cutter<'a> {
    decoder: Decoder<'a>,
    pending: Text,
    point: Point,
    state: State,
}

impl<'a> Cutter<'a> {
    pub fn new(reader: Box<dyn Read + Send + 'a>, encoding: Option<&'static Encoding>) -> Self {
        Cutter {
            decoder: Decoder::new(reader, encoding),
            pending: Text::default(),
            point: Point::START,
            state: State::Unopened,
        }
    }

    /// Why the file was not read to its end, once the last chunk is out.
    pub fn trouble(&mut self) -> Option<String> {
        self.decoder.trouble.take()
    }

    /// The encoding that was guessed, if some of the text so far is not UTF-8.
    pub fn guess(&self) -> Option<&'static Encoding> {
        self.decoder.guess
    }

    /// Reads until there is this much text, or no more.
    fn fill(&mut self, length: usize) {
        while self.pending.string.len() < length && !self.decoder.at_end {
            self.decoder.fill(&mut self.pending);
        }
    }

    fn emit(&mut self, at: usize, body: Body) -> Chunk {
        if self.point == Point::START && self.pending.bom {
            // The text lacks the mark, but offsets count it, so that they are a UTF-8 file's own.
            self.point.offset = '\u{feff}'.len_utf8();
        }
        let start = self.point;
        self.point = start.after(&self.pending.string, 0, at);
        Chunk {
            text: self.pending.take_front(at),
            start,
            body,
        }
    }

    fn open(&mut self) {
        self.fill(BLOCK / 2);
        self.state = if sniff::is_json(&self.pending.string) {
            State::Json(JsonCutter::default())
        } else if let Some(header) = Header::find(&self.pending.string) {
            State::Table(header)
        } else {
            State::Records
        };
        if matches!(self.state, State::Records) && sniff::is_chess(&self.pending.string) {
            self.pending = Text::default();
            self.decoder
                .give_up("this is chess PGN; kifu reads draughts and Bushi");
        }
    }

    fn records(&mut self) -> Chunk {
        let was_in_gap = matches!(self.state, State::InGap);
        self.state = State::Records;
        let mut window = 2 * BLOCK;
        let is_last = self.decoder.at_end && self.pending.string.len() <= window;
        if !is_last && let Some(cut) = boundary::sure_cut(self.seen(window).as_bytes()) {
            return self.emit(cut, Body::Records { more: true });
        }
        loop {
            self.fill(window + 1);
            let length = self.pending.string.len();
            if length <= window {
                let body = if was_in_gap && is_only_remarks(&self.pending.string) {
                    // They close the record before the gap, which is too large with them.
                    Body::Oversize {
                        first: true,
                        last: true,
                    }
                } else {
                    Body::Records { more: false }
                };
                return self.emit(length, body);
            }
            let seen = self.seen(window);
            if let Some(cut) = parsed_cut(seen) {
                return self.emit(cut, Body::Records { more: true });
            }
            if ends_in_long_gap(seen) {
                // A CR is not parted from its LF.
                let cut = seen.len() - usize::from(seen.ends_with('\r'));
                self.state = State::InGap;
                return self.emit(cut, Body::Records { more: false });
            }
            if window > RECORD_LIMIT + LOOKAHEAD {
                let cut = self.seen(RECORD_LIMIT - 1024).len();
                self.state = State::Oversize;
                let body = Body::Oversize {
                    first: true,
                    last: false,
                };
                return self.emit(cut, body);
            }
            // Each try parses from the start, so there must be few.
            window = (window * 6).min(RECORD_LIMIT + LOOKAHEAD + 8);
        }
    }

    /// The pending text, as far as `window` bytes.
    fn seen(&self, window: usize) -> &str {
        let text = &self.pending.string;
        &text[..text.floor_char_boundary(window)]
    }

    fn rest_of_oversize(&mut self) -> Chunk {
        // A record's head must be seen whole, and with the line before it.
        const OVERLAP: usize = 4096;
        self.fill(2 * BLOCK);
        let text = &self.pending.string;
        let whole = self.decoder.at_end.then_some(text.len());
        let (end, last) = match boundary::next_record(text.as_bytes()).or(whole) {
            Some(end) => (end, true),
            None => (text.floor_char_boundary(text.len() - OVERLAP), false),
        };
        if last {
            self.state = State::Records;
        }
        self.emit(end, Body::Oversize { first: false, last })
    }

    fn table(&mut self) -> Option<Chunk> {
        let State::Table(header) = &self.state else {
            return None;
        };
        let (mut rows, mut at) = (Rows::default(), 0);
        if self.point == Point::START {
            at = header.length;
            rows.skip(&self.pending.string[..at]);
        }
        while at < BLOCK && !(at == self.pending.string.len() && self.decoder.at_end) {
            let rest = &self.pending.string[at..];
            let row = Row::first(rest, header.delimiter);
            if row.may_go_on && !self.decoder.at_end && rest.len() <= RECORD_LIMIT {
                // Each try reads the row from its start, so there must be few.
                let wanted = self.pending.string.len() + rest.len();
                while self.pending.string.len() <= wanted && !self.decoder.at_end {
                    self.decoder.fill(&mut self.pending);
                }
            } else if row.length > RECORD_LIMIT {
                self.decoder.give_up("a row of this table is too large");
                at = self.pending.string.len();
            } else {
                rows.add(header, &row, &self.pending, at);
                at += row.length;
            }
        }
        self.pending.take_front(at);
        let (start, Rows { text, rows }) = (self.point, rows);
        self.point = start.after(&text.string, 0, text.string.len());
        let body = Body::Table { rows };
        (at > 0).then_some(Chunk { text, start, body })
    }

    fn json(&mut self) -> Option<Chunk> {
        loop {
            let State::Json(cutter) = &mut self.state else {
                return None;
            };
            if let Some((end, values)) = cutter.cut(&self.pending.string, self.decoder.at_end) {
                let array = cutter.is_array();
                return Some(self.emit(end, Body::Json { values, array }));
            }
            if self.decoder.at_end {
                return None;
            }
            self.decoder.fill(&mut self.pending);
        }
    }
}

/// Where no cut is plain to see, the parser finds one, well before the text runs out.
fn parsed_cut(text: &str) -> Option<usize> {
    let mut events = Events::default();
    let mut cut = 0;
    while cut < BLOCK
        && let Some(end) =
            parse_record(text, cut, false, &mut events).filter(|end| end + LOOKAHEAD <= text.len())
    {
        events.clear();
        cut = end;
    }
    (cut > 0).then_some(cut)
}

/// Whether the text is a long gap, with nothing before it or a record that has its result.
fn ends_in_long_gap(text: &str) -> bool {
    let before = text.trim_ascii_end();
    if text.len() - before.len() < LONG_GAP {
        return false;
    }
    let mut events = Events::default();
    parse_all(before, false, &mut events);
    let last = events.records(before).last();
    before.is_empty() || last.is_some_and(|record| record.is_terminated() && !record.broken)
}

fn is_only_remarks(text: &str) -> bool {
    !text.trim_ascii().is_empty() && parse_record(text, 0, false, &mut Events::default()).is_none()
}

impl Iterator for Cutter<'_> {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        if let State::Unopened = self.state {
            self.open();
        }
        self.fill(BLOCK / 2);
        match self.state {
            State::Json(_) => self.json(),
            State::Table(_) => self.table(),
            _ if self.pending.string.is_empty() => None,
            State::Oversize => Some(self.rest_of_oversize()),
            _ => Some(self.records()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DRAUGHTS: &str = "[GameType \"20\"]\n1. 32-28 {Not the end: *\n1. 31-27} 19-23 *\n\n";
    const BUSHI: &str = "[Game \"Bushi\"]\n1. e1xe3 *\n\n";

    /// The chunks of a text, which together must be all of it.
    fn cut(text: &str) -> Vec<Chunk> {
        let chunks: Vec<Chunk> = Cutter::new(Box::new(text.as_bytes()), None).collect();
        let joined: String = chunks.iter().map(|chunk| &*chunk.text.string).collect();
        assert!(joined == text, "the chunks are not the text");
        chunks
    }

    /// How many records the chunks hold, and how many of those are too large.
    fn count(chunks: &[Chunk]) -> (usize, usize) {
        let (mut events, mut oversize) = (Events::default(), 0);
        for chunk in chunks {
            match chunk.body {
                Body::Records { more } => parse_all(&chunk.text.string, more, &mut events),
                Body::Oversize { first, .. } => oversize += usize::from(first),
                Body::Json { .. } | Body::Table { .. } => panic!("this is record text"),
            }
        }
        (events.records.len() + oversize, oversize)
    }

    #[test]
    fn chunks_hold_whole_records_and_know_their_lines() {
        let chunks = cut(&[DRAUGHTS, BUSHI].concat().repeat(4000));
        assert!(chunks.len() > 2);
        assert_eq!(count(&chunks), (8000, 0));
        let mut line = 1;
        for chunk in &chunks {
            assert!(chunk.text.string.trim_start().starts_with("[Game"));
            assert_eq!(chunk.start.line, line);
            line += chunk.text.string.matches('\n').count() as u64;
        }
    }

    #[test]
    fn a_gap_larger_than_a_record_may_be_is_no_record() {
        let gap = "\r\n".repeat(RECORD_LIMIT / 2 + BLOCK);
        assert_eq!(count(&cut(&[&gap, BUSHI].concat())), (1, 0));
        assert_eq!(count(&cut(&[BUSHI, &gap].concat())), (1, 0));
        assert_eq!(count(&cut(&[BUSHI, &gap, DRAUGHTS].concat())), (2, 0));
    }

    #[test]
    fn a_gap_inside_a_record_counts_to_its_size() {
        let gap = "\n".repeat(RECORD_LIMIT + 2 * BLOCK);
        let in_moves = ["1. 32-28", &gap, "19-23 *\n\n", BUSHI].concat();
        assert_eq!(count(&cut(&in_moves)), (2, 1));
        let (_, oversize) = count(&cut(&[BUSHI, &gap, "{A last word}"].concat()));
        assert_eq!(oversize, 1);
    }
}
