//! The words of a name or a title.

use crate::tags::in_ascii;

/// In a shorter word, one other letter makes another word.
pub(crate) const SHORTEST_MISSPELT_WORD: usize = 5;

pub(super) fn is_number(word: &str) -> bool {
    word.contains(|character: char| character.is_ascii_digit())
}

pub(super) fn raw_words(ascii: &str) -> impl Iterator<Item = &str> {
    ascii
        .split(|character: char| !character.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// The words in lower-case ASCII, and the numbers without leading zeros.
pub(super) fn words(value: &str) -> Vec<String> {
    let plain = |word: &str| {
        word.parse::<u64>()
            .map_or_else(|_| word.to_ascii_lowercase(), |number| number.to_string())
    };
    raw_words(&in_ascii(value)).map(plain).collect()
}

/// `Wylie` for `Wyllie`. An ending is no slip: `Petrova` is not `Petrov`.
pub(super) fn is_misspelt(one: &str, other: &str) -> bool {
    one.len().min(other.len()) >= SHORTEST_MISSPELT_WORD
        && !(is_number(one) || is_number(other) || one.starts_with(other) || other.starts_with(one))
        && strsim::osa_distance(one, other) == 1
}

/// Takes the words that match out of both lists, and counts them.
pub(super) fn take_shared(
    one: &mut Vec<String>,
    other: &mut Vec<String>,
    matches: impl Fn(&str, &str) -> bool,
) -> usize {
    let before = one.len();
    one.retain(
        |word| match other.iter().position(|candidate| matches(word, candidate)) {
            Some(index) => {
                other.remove(index);
                false
            }
            None => true,
        },
    );
    before - one.len()
}

pub(super) fn is_year(word: &str) -> bool {
    word.parse()
        .is_ok_and(|year: u16| (1000..3000).contains(&year))
}
