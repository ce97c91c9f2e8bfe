//! Looking through people's words for whatever might be play: a move, its number or a result.
//!
//! This only lists the candidates, with what stands around each. `sentence` chooses among them.

use super::books::result_in_words;
use super::closing_words::ends_with_closing_words;
use super::count::slot;
use super::prose;
use super::tables::field_name;
use super::tag::unopened_tag;
use crate::syntax::chars::{self, is_line_end};
use crate::syntax::grammar::movetext::WrittenNumber;
use crate::syntax::grammar::tag::Shape;
use crate::syntax::grammar::terminals::{digits, skip_space};
use crate::syntax::grammar::turn::leg;
use crate::syntax::token::{Token, token};
use crate::syntax::{Form, Mark, SquareName, StoredLeg, is_blank_move, is_unknown_move};

/// The search ends after so many moves, scores and comments, so that the cost follows the size.
const MOST_FINDS: usize = 32;
/// The most bytes in a parenthesis within a sentence.
const LONGEST_PARENTHESIS: usize = 2048;

/// How firmly something is set apart from the words on one side of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// A word of the same sentence stands next to it.
    None,
    /// A comma, a dash or the like.
    Pause,
    /// No sentence is under way there.
    Free,
}

/// What a candidate looks like, with the likeliest move last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Score,
    Star,
    /// `36`, `1998`, `3-1`, `20:15` or `e5`.
    Figure,
    /// `??`, `...` or a dash, which may stand for a move that nobody knows.
    Sign,
    /// `--` or `pass`.
    Pass,
    /// A mistyped move.
    Slip,
    Move,
}

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub kind: Kind,
    pub start: usize,
    /// The move number before it, and where that starts.
    pub number: Option<(WrittenNumber, usize)>,
    /// Moves that follow each other share the gap before the first.
    pub before: Gap,
    pub after: Gap,
    /// How many moves lead up to it with no word between.
    pub place_in_run: usize,
    /// How many blank lines stand before it, counting one just before the passage.
    pub paragraph: usize,
    /// It is first on its line, or its number is.
    pub starts_line: bool,
}

impl Candidate {
    pub fn is_result(&self) -> bool {
        self.kind <= Kind::Star
    }

    pub fn start_with_number(&self) -> usize {
        self.number.map_or(self.start, |(_, start)| start)
    }

    /// Whether it is play for certain, so that no sentence goes on past it.
    pub fn stands_alone(&self, due: u64) -> bool {
        let is_free = self.before == Gap::Free;
        match self.number {
            // As in `see no. 5. 19-23`, where the reply is due.
            Some((number, _)) if due % 2 == 1 && !number.reply && slot(number) > due + 1 => false,
            Some((number, _)) if slot(number) >= due => is_free && self.after > Gap::None,
            Some((WrittenNumber { value: 1, reply }, _)) if !reply && self.starts_line => {
                self.after > Gap::None
            }
            Some(_) => is_free && self.after == Gap::Free,
            None => self.kind == Kind::Star && self.after == Gap::Free,
        }
    }
}

/// The text from some words to the next certain play. Places are offsets in the whole text.
pub struct Passage {
    pub candidates: Vec<Candidate>,
    /// Where the first comment, variation or tag starts, or else where the search ended.
    pub words_end: usize,
}

/// What a search must know of the record so far.
#[derive(Clone, Copy)]
pub struct Context {
    /// The slot of the next turn, or 0 if the numbers don't tell.
    pub due: u64,
    pub last_number: u32,
    /// The moves are written as `3228`.
    pub has_no_marks: bool,
    /// What stands before the passage.
    pub before: Gap,
}

impl Passage {
    pub fn at(text: &str, start: usize, context: Context) -> Passage {
        let before = &text.as_bytes()[..start];
        let space_before = &before[before.trim_ascii_end().len()..];
        let mut search = Search {
            text,
            context,
            candidates: Vec::new(),
            first_break: None,
            finds: 0,
            before: context.before,
            number: None,
            run: 0,
            paragraph: usize::from(chars::count_line_ends(space_before) > 1),
            starts_line: false,
            names: Vec::new(),
        };
        let end = search.run_from(start);
        Passage {
            candidates: search.candidates,
            words_end: search.first_break.unwrap_or(end),
        }
    }
}

struct Search<'a> {
    text: &'a str,
    context: Context,
    candidates: Vec<Candidate>,
    first_break: Option<usize>,
    finds: usize,
    /// What stands before the next token.
    before: Gap,
    /// A number that waits for its move.
    number: Option<(WrittenNumber, usize)>,
    /// How many moves there have been since the last word.
    run: usize,
    paragraph: usize,
    /// Nothing but a number has come since the line's start.
    starts_line: bool,
    names: Vec<SquareName>,
}

impl Search<'_> {
    /// Returns where the search ends.
    fn run_from(&mut self, start: usize) -> usize {
        let bytes = self.text.as_bytes();
        let (mut at, mut may_have_ended) = (start, false);
        loop {
            let rest = skip_space(&bytes[at..]);
            let next = bytes.len() - rest.len();
            let line_ends = chars::count_line_ends(&bytes[at..next]);
            self.paragraph += usize::from(line_ends > 1);
            if line_ends > 0 && self.number.is_none() {
                self.starts_line = true;
                let gap = if line_ends > 1 { Gap::Free } else { Gap::Pause };
                self.before = self.before.max(gap);
            }
            let is_spent = self.finds >= MOST_FINDS && self.number.is_none();
            if rest.is_empty() || is_spent || line_ends > 0 && starts_head(rest) {
                return next;
            }
            let known = self.candidates.len();
            let Some(end) = self.read(next, next == start) else {
                return next;
            };
            for found in &self.candidates[known..] {
                let due = self.context.due;
                let counts_anew = found.number.is_some_and(|(number, _)| slot(number) < due);
                if found.stands_alone(due) || may_have_ended && counts_anew {
                    return end;
                }
                may_have_ended |= found.is_result() && found.after == Gap::Free;
            }
            at = end;
        }
    }

    /// Takes in the token at `at`, and returns its end. `None` if the moves end before it.
    fn read(&mut self, at: usize, is_first: bool) -> Option<usize> {
        let input = &self.text.as_bytes()[at..];
        if let Some((value, length)) = self.row_number(input, is_first) {
            self.note_number(
                WrittenNumber {
                    value,
                    reply: false,
                },
                at,
            );
            return Some(at + length);
        }
        self.names.clear();
        let (rest, found) = token(input, &mut self.names);
        let mut end = self.text.len() - rest.len();
        let kind = match found {
            Token::Number(number) => {
                self.note_number(number, at);
                return Some(end);
            }
            Token::Tag(tag) if tag.quoted || tag.shape == Shape::Unclosed => return None,
            Token::Tag(tag) if tag.value.iter().any(|byte| b"{}".contains(byte)) => return None,
            Token::Setup(_) | Token::OpenComment => return None,
            // As in `50%`.
            Token::LineComment if self.follows_digit(at) => {
                end = at + 1;
                None
            }
            Token::Comment | Token::LineComment => return Some(self.note_break(at, end)),
            Token::Stray if input[0] == b'|' || input[0] == b';' && self.starts_line => {
                return Some(self.note_break(at, end));
            }
            Token::Open => {
                let sample = &input[..input.len().min(LONGEST_PARENTHESIS)];
                let length = prose::parenthesis_length(sample)?;
                end = at + length;
                if !is_remark(&input[1..length - 1]) {
                    return Some(self.note_break(at, end));
                }
                None
            }
            Token::Strength | Token::Nag(_) | Token::Bonus(_) if self.run > 0 => return Some(end),
            Token::Word if !is_first && announces_result(input) => {
                self.note_break(at, end);
                None
            }
            _ => self.kind_of(found, at, end),
        };
        match kind {
            Some(kind) => self.note_candidate(kind, at, end),
            None => self.note_words(at, end),
        }
        Some(end)
    }

    /// The value and the length of a number with no dot, if it is due and a move follows it.
    fn row_number(&self, input: &[u8], is_first: bool) -> Option<(u32, usize)> {
        let (rest, value) = digits::<3>(input).ok()?;
        let (has_sign, rest) = match rest {
            [b')' | b':', rest @ ..] => (true, rest),
            _ => (false, rest),
        };
        let is_filler = |byte: &&u8| b" \t,|".contains(byte);
        let turn = &rest[rest.iter().take(8).take_while(is_filler).count()..];
        let is_number = value == self.context.last_number + 1
            && self.context.due.is_multiple_of(2)
            && self.number.is_none()
            && (has_sign || is_first || self.starts_line || self.before == Gap::Free)
            && turn.len() < rest.len()
            && leg(turn).is_ok();
        is_number.then_some((value, input.len() - turn.len()))
    }

    fn follows_digit(&self, at: usize) -> bool {
        let before = &self.text[..at];
        let before = before.strip_suffix([' ', '\u{a0}']).unwrap_or(before);
        self.run == 0 && before.ends_with(|last: char| last.is_ascii_digit())
    }

    fn kind_of(&self, found: Token, at: usize, end: usize) -> Option<Kind> {
        let text = &self.text[at..end];
        let is_glued = || self.text[..at].ends_with(|last: char| !last.is_whitespace());
        Some(match found {
            Token::Result(_) => Kind::Score,
            // A footnote's star is no surer a result than a score is.
            Token::Star if is_glued() => Kind::Score,
            Token::Star => Kind::Star,
            Token::Move(leg) if leg.spelling.form == Form::Pass && text.is_ascii() => Kind::Pass,
            Token::Move(leg) if leg.spelling.form == Form::Pass => Kind::Sign,
            Token::Move(leg) if self.is_score_or_time(leg) => Kind::Figure,
            Token::Move(_) => Kind::Move,
            Token::Digits(10..) | Token::Mistyped
                if self.context.has_no_marks && text.bytes().all(|byte| byte.is_ascii_digit()) =>
            {
                Kind::Move
            }
            Token::Word if prose::ends_with_move(text) => Kind::Slip,
            Token::Mistyped if looks_like_move(text) => Kind::Slip,
            Token::Mistyped | Token::Digits(_) | Token::DigitsAndSlip(_) => Kind::Figure,
            Token::Strength | Token::Dots | Token::Placeholder
                if is_blank_move(text) && (self.number.is_some() || !is_glued()) =>
            {
                Kind::Sign
            }
            _ => return None,
        })
    }

    /// `3-1` and `20:15` could be moves, but seldom are.
    fn is_score_or_time(&self, leg: StoredLeg) -> bool {
        let [from, to] = *leg.among(&self.names).squares else {
            return false;
        };
        let (low, high) = (from.index().min(to.index()), from.index().max(to.index()));
        let is_score = low == 0 || high < 10 && high - low < 3;
        from.is_numeric() && (is_score || leg.spelling.last_mark == Mark::Colon)
    }

    fn note_number(&mut self, number: WrittenNumber, at: usize) {
        // The number before this one ended a sentence.
        if self.number.replace((number, at)).is_some() {
            (self.before, self.run, self.starts_line) = (Gap::Free, 0, false);
        }
    }

    /// Notes something that the parser reads for itself, and returns its end.
    fn note_break(&mut self, at: usize, end: usize) -> usize {
        self.first_break.get_or_insert(at);
        self.finds += 1;
        if self.number.is_none() {
            self.before = self.before.max(Gap::Pause);
        }
        end
    }

    fn note_words(&mut self, at: usize, end: usize) {
        let text = &self.text[at..end];
        if self.run > 0
            && text
                .chars()
                .all(|sign| matches!(chars::plain(sign), ',' | ';'))
        {
            return;
        }
        let is_closing = |sign: char| "\"'”’»“«)]」』".contains(sign);
        match text.trim_end_matches(is_closing).chars().next_back() {
            Some(last) => self.before = gap_at(last),
            None if self.run > 0 => self.before = Gap::Pause,
            None => {}
        }
        (self.number, self.run, self.starts_line) = (None, 0, false);
    }

    fn note_candidate(&mut self, kind: Kind, at: usize, end: usize) {
        let rest = &self.text[end..];
        let mut after = gap_after(rest, kind);
        if after == Gap::Pause {
            // `White resigned 0-2.` gives the result, and `Match score: 1-1.` doesn't.
            if kind == Kind::Score {
                let words = self.text[..at].trim_end();
                if ends_with_closing_words(words.trim_end_matches(':')) {
                    self.before = Gap::Free;
                } else if words.ends_with(':') {
                    self.before = Gap::None;
                }
            }
            // As in `Good. 19-23 Forced.`
            let starts_sentence = rest.trim_start_matches(' ').starts_with(char::is_uppercase);
            if kind == Kind::Move && self.before == Gap::Free && starts_sentence {
                after = Gap::Free;
            }
        }
        let is_turn = match (kind, self.number) {
            (Kind::Score | Kind::Star, _) => false,
            // As in `2.5 points` and `square 2. 20 minutes later`.
            (Kind::Figure, Some(_)) => after > Gap::None && !self.text[..at].ends_with('.'),
            (Kind::Sign, Some(_)) => after == Gap::Free,
            (Kind::Pass, None) => after > Gap::None,
            _ => kind >= Kind::Pass,
        };
        // In a game with no numbers, one that follows a word ends a sentence.
        let ends_sentence = self.context.last_number == 0 && self.before == Gap::None;
        let is_of_words =
            |(number, _): &mut (WrittenNumber, _)| !is_turn || ends_sentence && number.value > 1;
        if self.number.take_if(is_of_words).is_some() {
            self.before = Gap::Free;
        }
        let candidate = Candidate {
            kind: if kind == Kind::Pass && !is_turn {
                Kind::Sign
            } else {
                kind
            },
            start: at,
            number: self.number.take(),
            before: self.before,
            after,
            place_in_run: self.run,
            paragraph: self.paragraph,
            starts_line: std::mem::take(&mut self.starts_line),
        };
        if is_turn || candidate.is_result() {
            self.finds += 1;
            self.candidates.push(candidate);
        } else if after == Gap::Free {
            // Of several figures and signs in a row, only the last could be a move.
            let is_minor = |last: &mut Candidate| {
                matches!(last.kind, Kind::Figure | Kind::Sign) && last.number.is_none()
            };
            self.candidates.pop_if(is_minor);
            self.candidates.push(candidate);
        }
        if candidate.kind == Kind::Pass && candidate.number.is_none() {
            // It may as well be a dash.
            (self.run, self.before) = (0, self.before.max(Gap::Pause));
        } else if is_turn {
            self.run += 1;
        } else {
            self.run = 0;
            self.note_words(at, end);
        }
    }
}

/// The gap that a character leaves after itself.
fn gap_at(character: char) -> Gap {
    match chars::plain(character) {
        '.' | '!' | '?' | '…' | '！' | '？' | '؟' | '।' | '‼' | '⁇' | '⁈' | '⁉' => {
            Gap::Free
        }
        ',' | ';' | ':' | '-' | '،' => Gap::Pause,
        _ => Gap::None,
    }
}

/// The gap before `rest`, which follows a candidate.
fn gap_after(rest: &str, kind: Kind) -> Gap {
    let is_result = kind <= Kind::Star;
    let rest = if kind >= Kind::Pass {
        rest.trim_start_matches(['!', '?'])
    } else {
        rest
    };
    let next = &rest[rest.len() - skip_space(rest.as_bytes()).len()..];
    let ends_line = rest.bytes().take(rest.len() - next.len()).any(is_line_end);
    let is_move = || matches!(token(next.as_bytes(), &mut Vec::new()).1, Token::Move(_));
    match next.chars().next() {
        Some('%') if kind == Kind::Figure => Gap::None,
        None | Some('{' | '[' | '%') => Gap::Free,
        Some(first) if first.is_alphabetic() && !is_move() => {
            match (first.is_uppercase(), ends_line) {
                (false, _) => Gap::None,
                (true, false) => Gap::Pause,
                (true, true) => Gap::Free,
            }
        }
        Some(_) if ends_line => Gap::Free,
        Some(first) if gap_at(first) > Gap::None => Gap::Pause,
        Some(first) if is_result && first != '(' => Gap::Pause,
        Some(_) => Gap::Free,
    }
}

/// Whether a line starts with a record's head or one of git's markers.
fn starts_head(line: &[u8]) -> bool {
    let is_marker = line.len() >= 7 && b"<|=>".contains(&line[0]) && line[..7] == [line[0]; 7];
    line[0] == b'[' || is_marker || field_name(line).is_some() || unopened_tag(line).is_ok()
}

/// As `Drawn` and `Result:` do.
fn announces_result(input: &[u8]) -> bool {
    result_in_words(input).is_ok() || field_name(input).is_some()
}

/// Whether what stands in parentheses is part of a sentence, and neither a variation nor a comment.
fn is_remark(mut inside: &[u8]) -> bool {
    let (mut has_move, mut names) = (false, Vec::new());
    if inside.contains(&b'{') {
        return false;
    }
    while let start @ [_, ..] = skip_space(inside) {
        let found;
        (inside, found) = token(start, &mut names);
        let text = String::from_utf8_lossy(&start[..start.len() - inside.len()]);
        match found {
            Token::Word => return true,
            Token::Move(_) | Token::Setup(_) => has_move = true,
            Token::Mistyped => has_move |= looks_like_move(&text),
            _ => {}
        }
    }
    !has_move
}

/// Whether mistyped text has two squares' worth of digits, unlike `1998`, `U20` or `1990-91`.
pub fn looks_like_move(text: &str) -> bool {
    let runs = text.split(|other: char| !other.is_numeric());
    let lengths = runs
        .map(|run| run.chars().count())
        .filter(|&length| length > 0);
    lengths.filter(|&length| length <= 3).nth(1).is_some() || is_unknown_move(text)
}
