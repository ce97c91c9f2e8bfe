//! Words that each begin a word of a value, whatever the case, accents and punctuation.

use super::FilterError;
use crate::tags::in_ascii;

/// It may join a word or part two: `O'Brien` is found by `obrien` and by `brien`.
const APOSTROPHE: u8 = b'\'';

#[derive(Clone, Debug)]
pub(super) struct Words(Vec<String>);

impl Words {
    pub fn parse(text: &str) -> Result<Words, FilterError> {
        let plain = in_ascii(text).replace(char::from(APOSTROPHE), "");
        let words: Vec<String> = plain
            .split(|character: char| !character.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_ascii_lowercase)
            .collect();
        if words.is_empty() {
            return Err(FilterError::NoWords(text.to_owned()));
        }
        Ok(Words(words))
    }

    pub fn are_in(&self, value: &str) -> bool {
        let value = in_ascii(value);
        let value = value.as_bytes();
        let starts_word = |at: usize| at == 0 || !value[at - 1].is_ascii_alphanumeric();
        self.0.iter().all(|word| {
            (0..value.len()).any(|at| starts_word(at) && begins_with(&value[at..], word))
        })
    }
}

fn begins_with(value: &[u8], word: &str) -> bool {
    let letters = value.iter().filter(|&&byte| byte != APOSTROPHE);
    let letters = letters.map(u8::to_ascii_lowercase);
    letters.take(word.len()).eq(word.bytes())
}
