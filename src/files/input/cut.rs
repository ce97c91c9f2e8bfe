//! Cutting a file into chunks of whole records, which threads can work on side by side.

use super::decode::Decoder;
use super::json_cut::{JsonCutter, Value};
use super::{BLOCK, Point, Text, sniff};
use crate::syntax::boundary::{self, LOOKAHEAD};
use crate::syntax::{Events, RECORD_LIMIT, parse_record};
use encoding_rs::Encoding;
use std::io::Read;

/// A piece of a file. A file's chunks together are all of its text.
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
    /// A part of a record that is too large to read.
    Oversize { first: bool, last: bool },
}

enum State {
    Unopened,
    Records,
    Oversize,
    Json(JsonCutter),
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

    pub fn is_json(&self) -> bool {
        matches!(self.state, State::Json(_))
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
        } else {
            State::Records
        };
        if !self.is_json() && sniff::is_chess(&self.pending.string) {
            self.pending = Text::default();
            self.decoder.at_end = true;
            self.decoder.trouble =
                Some("this is chess PGN; kifu reads draughts and Bushi".to_owned());
        }
    }

    fn records(&mut self) -> Chunk {
        let mut window = 2 * BLOCK;
        let seen = |text: &str, window| text.floor_char_boundary(window);
        let text = &self.pending.string;
        if !(self.decoder.at_end && text.len() <= window)
            && let Some(cut) = boundary::sure_cut(&text.as_bytes()[..seen(text, window)])
        {
            return self.emit(cut, Body::Records { more: true });
        }
        loop {
            self.fill(window + 1);
            let text = &self.pending.string;
            if text.len() <= window {
                return self.emit(text.len(), Body::Records { more: false });
            }
            if let Some(cut) = parsed_cut(&text[..seen(text, window)]) {
                return self.emit(cut, Body::Records { more: true });
            }
            if window > RECORD_LIMIT + LOOKAHEAD {
                self.state = State::Oversize;
                return self.emit(
                    seen(text, RECORD_LIMIT - 1024),
                    Body::Oversize {
                        first: true,
                        last: false,
                    },
                );
            }
            // Each try parses from the start, so there must be few.
            window = (window * 6).min(RECORD_LIMIT + LOOKAHEAD + 8);
        }
    }

    fn rest_of_oversize(&mut self) -> Chunk {
        // A record's head must be seen whole, and with the line before it.
        const OVERLAP: usize = 4096;
        self.fill(2 * BLOCK);
        let text = &self.pending.string;
        let whole = self.decoder.at_end.then_some(text.len());
        match boundary::next_record(text.as_bytes()).or(whole) {
            Some(end) => {
                self.state = State::Records;
                self.emit(
                    end,
                    Body::Oversize {
                        first: false,
                        last: true,
                    },
                )
            }
            None => self.emit(
                text.floor_char_boundary(text.len() - OVERLAP),
                Body::Oversize {
                    first: false,
                    last: false,
                },
            ),
        }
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

impl Iterator for Cutter<'_> {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        if let State::Unopened = self.state {
            self.open();
        }
        self.fill(BLOCK / 2);
        match self.state {
            State::Json(_) => self.json(),
            _ if self.pending.string.is_empty() => None,
            State::Oversize => Some(self.rest_of_oversize()),
            _ => Some(self.records()),
        }
    }
}
