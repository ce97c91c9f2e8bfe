//! Asking for a comment, marks or a tag.

use super::app::{App, Mode};
use super::dialog::{Answer, Topic};
use super::field::Field;
use kifu::diagnostic::words::printable_char;
use kifu::record::Symbols;
use kifu::render::Look;
use kifu::tags::is_known;
use unicode_width::UnicodeWidthChar;

pub(super) fn symbols(look: Look) -> Symbols {
    if look.ascii {
        Symbols::Ascii
    } else {
        Symbols::Unicode
    }
}

/// The start of a text on one line of at most `width` columns, cut after a word if there is one.
pub(super) fn first_words(text: &str, width: usize) -> String {
    const CUT: &str = "...";
    let (mut line, mut used) = (String::new(), 0);
    // Where the last letter and the last word end that leave room for the dots.
    let (mut letter_end, mut word_end) = (0, None);
    for word in text.split_whitespace() {
        let space = (!line.is_empty()).then_some(' ');
        for letter in space.into_iter().chain(word.chars().map(printable_char)) {
            used += letter.width().unwrap_or(0);
            if used > width {
                line.truncate(word_end.unwrap_or(letter_end));
                return line + CUT;
            }
            line.push(letter);
            if used + CUT.len() <= width {
                letter_end = line.len();
            }
        }
        if letter_end == line.len() {
            word_end = Some(letter_end);
        }
    }
    line
}

impl App {
    /// Opens the only comment here, or asks which.
    pub(super) fn choose_comment(&mut self) {
        let comments = self.study.comments();
        if comments.len() > 1 {
            let texts = comments.iter().map(|(_, comment)| comment.text());
            self.mode = self.numbered_menu("Edit which comment?", texts, Answer::Comment);
        } else {
            self.ask_for_comment(0);
        }
    }

    /// An index past the last adds one.
    pub(super) fn ask_for_comment(&mut self, index: usize) {
        let comments = self.study.comments();
        let text = comments.get(index).map(|(_, comment)| comment.text());
        let field = Field::new(text.unwrap_or_default());
        self.mode = Mode::Prompt(Topic::Comment(index), field);
    }

    pub(super) fn ask_for_marks(&mut self) {
        match self.study.record.move_at(&self.study.cursor) {
            Some(turn) => {
                let marks = symbols(self.look).marks(turn);
                self.mode = Mode::Prompt(Topic::Marks, Field::new(marks.trim()));
            }
            None => self.status = Err("Step to a move first.".to_owned()),
        }
    }

    /// Takes a tag's name and asks for its value, or takes both as `Name=value`.
    pub(super) fn submit_tag(&mut self, text: &str) {
        let (name, value) = match text.trim().split_once(['=', ' ']) {
            Some((name, value)) => (name, Some(value.trim_start_matches(['=', ' ']))),
            None => (text.trim(), None),
        };
        let is_allowed = |letter: char| letter.is_alphanumeric() || "_-.".contains(letter);
        if name.is_empty() || !name.chars().all(is_allowed) {
            self.status = Err("Type a tag's name, such as Event.".to_owned());
        } else if let Some(value) = value {
            self.edit(|study| study.set_tag(name, value));
        } else {
            let value = self.study.record.tag(name).filter(|old| is_known(old));
            self.mode = Mode::Prompt(Topic::TagValue, Field::new(value.unwrap_or_default()));
            self.study.asked_tag = name.to_owned();
        }
    }
}
