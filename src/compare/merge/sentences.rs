//! Comments taken apart into words and sentences, and put together again.

use crate::compare::meaning;
use crate::diagnostic::words::single_spaced;
use crate::record::Comment;
use crate::syntax::{self, command};
use std::collections::HashSet;

const STOPS: [char; 4] = ['.', '!', '?', '…'];
/// These end a sentence with no space after them.
const FULL_WIDTH_STOPS: [char; 3] = ['。', '！', '？'];
const ABBREVIATIONS: [&str; 8] = ["cf", "dr", "mr", "mrs", "prof", "st", "var", "vs"];

/// A word or a command with the space before it, the start of a comment, or the end of a paragraph.
#[derive(Clone)]
pub(super) enum Token {
    Start { is_line: bool },
    Break { space: String },
    Word { space: String, text: String },
}

impl Token {
    pub fn text(&self) -> String {
        match self {
            Token::Start { .. } => String::new(),
            Token::Break { .. } => meaning::PARAGRAPH_BREAK.to_owned(),
            Token::Word { text, .. } => single_spaced(text),
        }
    }

    /// Its text, if it is a word.
    pub fn word(&self) -> Option<&str> {
        match self {
            Token::Word { text, .. } if !text.starts_with("[%") => Some(text),
            _ => None,
        }
    }
}

fn is_word_end(character: char) -> bool {
    character.is_whitespace() || FULL_WIDTH_STOPS.contains(&character)
}

/// Whether a word needs no space after this text.
fn is_glued(text: &str, word: &str) -> bool {
    text.ends_with(']') || text.ends_with(FULL_WIDTH_STOPS) || word.starts_with("[%")
}

pub(super) fn tokens(comments: &[Comment]) -> Vec<Token> {
    let mut tokens = Vec::new();
    for Comment { text, is_line } in comments {
        tokens.push(Token::Start { is_line: *is_line });
        let mut commands = command::commands(text)
            .map(|command| command.range)
            .peekable();
        let mut at = 0;
        while let Some(start) = text[at..]
            .find(|character: char| !character.is_whitespace())
            .map(|skipped| at + skipped)
        {
            let end = match commands.next_if(|command| command.start == start) {
                Some(command) => command.end,
                None => {
                    let limit = commands.peek().map_or(text.len(), |command| command.start);
                    let word = text[start..limit]
                        .split(is_word_end)
                        .next()
                        .unwrap_or_default();
                    let rest = text[start + word.len()..limit].trim_start_matches(FULL_WIDTH_STOPS);
                    limit - rest.len()
                }
            };
            let mut space = if at == 0 { " " } else { &text[at..start] };
            if meaning::is_paragraph_break(space) {
                tokens.push(Token::Break {
                    space: space.to_owned(),
                });
                space = " ";
            }
            tokens.push(Token::Word {
                space: space.to_owned(),
                text: text[start..end].to_owned(),
            });
            at = end;
        }
    }
    tokens
}

pub(super) fn comments(tokens: Vec<Token>) -> Vec<Comment> {
    let mut comments: Vec<Comment> = Vec::new();
    for token in tokens {
        match (token, comments.last_mut()) {
            (Token::Start { is_line }, _) => comments.push(Comment {
                text: String::new(),
                is_line,
            }),
            (Token::Break { space }, Some(last)) => {
                last.text.truncate(last.text.trim_end().len());
                last.text.push_str(&space);
            }
            (Token::Break { .. }, None) => {}
            (Token::Word { space, text }, Some(last)) => {
                let space = if last.text.is_empty() || last.text.ends_with(char::is_whitespace) {
                    ""
                } else if space.is_empty() && !is_glued(&last.text, &text) {
                    // The command that stood between two words is gone.
                    " "
                } else {
                    &space
                };
                last.text.extend([space, &text]);
            }
            (Token::Word { text, .. }, None) => comments.push(Comment::new(&text)),
        }
    }
    comments
        .into_iter()
        .map(|comment| Comment {
            is_line: comment.is_line,
            ..Comment::new(&comment.text)
        })
        .collect()
}

/// The tokens of one sentence. A command outside any, a paragraph's end and a comment's start each
/// count as one too.
pub(super) type Sentence = Vec<Token>;

pub(super) fn sentences(comments: &[Comment]) -> Vec<Sentence> {
    let mut sentences: Vec<Sentence> = Vec::new();
    // The latest sentence, unless a paragraph has ended since.
    let mut latest: Option<usize> = None;
    for token in tokens(comments) {
        match (token.word(), latest) {
            (Some(next), Some(index)) if !ends_before(&sentences[index], next) => {
                let commands = sentences.split_off(index + 1).into_iter().flatten();
                sentences[index].extend(commands.chain([token]));
                continue;
            }
            (Some(_), _) => latest = Some(sentences.len()),
            (None, _) if matches!(token, Token::Word { .. }) => {}
            (None, _) => latest = None,
        }
        sentences.push(vec![token]);
    }
    sentences
}

/// Whether the word `next` starts another sentence. In doubt it doesn't.
fn ends_before(sentence: &[Token], next: &str) -> bool {
    let word = |token: Option<&Token>| token.map(Token::text).unwrap_or_default();
    let (first, last) = (word(sentence.first()), word(sentence.last()));
    let last = last.trim_end_matches([')', '"', '\'', '”', '’', '»']);
    if !last.ends_with(STOPS) {
        return last.ends_with(FULL_WIDTH_STOPS);
    }
    let stem = last.trim_end_matches(STOPS).trim_start_matches('(');
    let is_move = |word: &str| syntax::is_move(word.trim_end_matches(['.', ',', '!', '?', ')']));
    if is_move(stem) && !last.ends_with('.') {
        // A move's mark, as in `After 34-29! White wins`.
        return false;
    }
    if stem.bytes().all(|byte| byte.is_ascii_digit()) {
        // A move's number, unless a capital follows.
        return next.starts_with(char::is_uppercase) && !is_move(next);
    }
    let is_initials =
        |part: &str| part.chars().count() == 1 && part.starts_with(char::is_alphabetic);
    let is_abbreviation =
        stem.split('.').all(is_initials) || ABBREVIATIONS.contains(&&*stem.to_lowercase());
    let goes_on = first.starts_with(char::is_uppercase) && next.starts_with(char::is_lowercase);
    !(is_abbreviation || goes_on)
}

pub(super) fn text_of(sentence: &Sentence) -> String {
    let words: Vec<_> = sentence.iter().map(Token::text).collect();
    words.join(" ")
}

/// What a sentence or a command says, with or without a full stop. `None` for mere layout.
pub(super) fn statement(sentence: &Sentence) -> Option<String> {
    let is_said = matches!(sentence.first(), Some(Token::Word { .. }));
    is_said.then(|| text_of(sentence).trim_end_matches('.').to_owned())
}

pub(super) fn statements(comments: &[Comment]) -> HashSet<String> {
    sentences(comments).iter().filter_map(statement).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_ends_only_where_that_is_plain() {
        for parted in [
            "Good.|Why?|“Never!”|Black eyes 36.|So be it",
            "good.|bad.",
            "After 34-29! White wins a man.",
            "After 12. 32-28! and 12... 19-23? he wins.|13. 28x19 loses.",
            "Mr. M.F. Tinsley, e.g. Here, etc. and so on.",
            "[%eval 1]|Not [%clk 1] good.|[%clk 2]|Bad|[%a]|[%b]",
        ] {
            let found = sentences(&[Comment::new(&parted.replace('|', " "))]);
            let found: Vec<_> = found[1..].iter().map(text_of).collect();
            assert_eq!(found.join("|"), parted);
        }
        let chinese = [Comment::new("好棋。白方胜！")];
        assert_eq!(statements(&chinese).len(), 2);
        assert_eq!(comments(tokens(&chinese)), chinese);
    }
}
