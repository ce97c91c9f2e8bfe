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
        for piece in pieces {
            self.out.extend_from_slice(piece.as_bytes());
        }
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
        for _ in 0..std::mem::take(&mut self.openings) {
            self.out.push(b'(');
        }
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
    pub fn prose(&mut self, text: &str) {
        self.each_line(text, Self::fill);
    }

    /// Writes prose with its own line breaks and no others.
    pub fn unbroken_prose(&mut self, text: &str) {
        self.each_line(text, |wrapper, line| wrapper.token([line]));
    }

    fn each_line(&mut self, text: &str, write: impl Fn(&mut Self, &str)) {
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.out.push(b'\n');
                self.column = 0;
            }
            write(self, line);
        }
    }

    fn fill(&mut self, line: &str) {
        if width(line) + self.openings <= WIDTH {
            return self.token([line]);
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

#[cfg(test)]
mod tests {
    use super::*;

    fn written(write: impl FnOnce(&mut Wrapper)) -> String {
        let mut out = Vec::new();
        write(&mut Wrapper::new(&mut out));
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn a_number_stays_on_the_line_of_its_move() {
        let text = written(|wrapper| {
            wrapper.token([&"x".repeat(WIDTH - 5)]);
            wrapper.plain_move(Some(("12", ". ")), "32-28");
        });
        assert_eq!(text.lines().nth(1), Some("12. 32-28"));
    }

    #[test]
    fn parentheses_hug_their_moves() {
        let text = written(|wrapper| {
            wrapper.token(["e1:e3"]);
            wrapper.open();
            wrapper.open();
            wrapper.token(["d1:f3"]);
            wrapper.close();
            wrapper.close();
        });
        assert_eq!(text, "e1:e3 ((d1:f3))");
    }

    #[test]
    fn width_is_counted_in_characters() {
        let line = "я".repeat(WIDTH / 2 - 1) + " " + &"я".repeat(WIDTH / 2);
        assert_eq!(written(|wrapper| wrapper.prose(&line)), line);
    }

    #[test]
    fn a_command_is_one_word() {
        let words: Vec<_> = words("see [%clk 0:04:10] here").collect();
        assert_eq!(words, ["see", " [%clk 0:04:10]", " here"]);
    }

    #[test]
    fn wrapping_keeps_every_word_and_changes_nothing_the_second_time() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let words: Vec<_> = (0..rng.usize(1..60))
                .map(|_| "é".repeat(rng.usize(1..15)))
                .collect();
            let once = written(|wrapper| wrapper.prose(&words.join(" ")));
            assert!(once.split_whitespace().eq(&words));
            assert!(once.lines().all(|line| width(line) <= WIDTH));
            assert_eq!(written(|wrapper| wrapper.prose(&once)), once);
        }
    }
}
