//! Filling lines of 80 columns. Wrapping what was wrapped here changes nothing.

const WIDTH: usize = 80;

pub(super) struct Wrapper<'a> {
    pub out: &'a mut Vec<u8>,
    column: usize,
    /// How many `(` wait for the next token.
    openings: usize,
}

fn width(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        text.chars().count()
    }
}

/// For a move or a number, this is quicker than a call to copy them.
#[inline(always)]
pub(super) fn append_short(out: &mut Vec<u8>, text: &str) {
    let bytes = text.as_bytes();
    if !(1..=7).contains(&bytes.len()) {
        return out.extend_from_slice(bytes);
    }
    let end = out.len() + bytes.len();
    out.extend_from_slice(&std::array::from_fn::<_, 7, _>(|index| {
        bytes[index.min(bytes.len() - 1)]
    }));
    out.truncate(end);
}

impl<'a> Wrapper<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Wrapper {
            out,
            column: 0,
            openings: 0,
        }
    }

    /// Writes a legal move that has no marks, after its number and dots if it has them.
    #[inline(always)]
    pub fn plain_move(&mut self, number: Option<(&str, &str)>, text: &str) {
        self.make_room(number.map_or(0, |(number, dots)| number.len() + dots.len()) + text.len());
        if let Some((number, dots)) = number {
            append_short(self.out, number);
            append_short(self.out, dots);
        }
        append_short(self.out, text);
    }

    /// Writes pieces that must stay together on a line.
    pub fn token<const N: usize>(&mut self, pieces: [&str; N]) {
        self.make_room(pieces.iter().map(|piece| width(piece)).sum());
        pieces
            .iter()
            .for_each(|piece| self.out.extend_from_slice(piece.as_bytes()));
    }

    #[inline]
    fn make_room(&mut self, width: usize) {
        let width = width + self.openings;
        if self.column + 1 + width > WIDTH {
            self.end_line();
        } else if self.column > 0 {
            self.out.push(b' ');
            self.column += 1;
        }
        (0..std::mem::take(&mut self.openings)).for_each(|_| self.out.push(b'('));
        self.column += width;
    }

    pub fn open(&mut self) {
        self.openings += 1;
    }

    pub fn close(&mut self) {
        if self.openings > 0 {
            return self.token([")"]);
        }
        if self.column >= WIDTH {
            self.end_line();
        }
        self.out.push(b')');
        self.column += 1;
    }

    pub fn end_line(&mut self) {
        if std::mem::take(&mut self.column) > 0 {
            self.out.push(b'\n');
        }
    }

    /// Writes text on a line of its own, however long.
    pub fn whole_line(&mut self, text: &str) {
        if self.openings > 0 {
            self.token([""]);
        }
        self.end_line();
        self.out.extend_from_slice(text.as_bytes());
        self.out.push(b'\n');
    }

    /// Writes prose. It keeps its own line breaks, and gets more only where a line is too long.
    pub fn prose(&mut self, text: &str, may_break: bool) {
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.out.push(b'\n');
                self.column = 0;
            }
            if !may_break || width(line) + self.openings <= WIDTH {
                self.token([line]);
                continue;
            }
            let mut words = words(line);
            self.token([words.next().unwrap_or_default()]);
            for word in words {
                if self.column + width(word) > WIDTH {
                    self.end_line();
                }
                let word = if self.column == 0 {
                    word.trim_start()
                } else {
                    word
                };
                self.out.extend_from_slice(word.as_bytes());
                self.column += width(word);
            }
        }
    }
}

/// Each word with the space before it. A short embedded command is one word.
fn words(mut line: &str) -> impl Iterator<Item = &str> {
    const LONGEST_COMMAND: usize = 60;
    std::iter::from_fn(move || {
        let start = line.find(|character: char| !character.is_whitespace())?;
        let space_after = |from: usize| {
            let is_break = |&at: &usize| !line[..at].ends_with(char::is_whitespace);
            line[from..]
                .match_indices(' ')
                .map(|(at, _)| from + at)
                .find(is_break)
                .unwrap_or(line.len())
        };
        let mut end = space_after(start);
        if line[start..end].contains("[%") && !line[start..end].contains(']') {
            let close = line[end..]
                .bytes()
                .take(LONGEST_COMMAND)
                .position(|byte| byte == b']');
            end = close.map_or(end, |close| space_after(end + close));
        }
        let word;
        (word, line) = line.split_at(end);
        Some(word)
    })
}
