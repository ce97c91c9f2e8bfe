//! Whether two titles name one event, or one place.

use super::Agreement;
use super::words::{is_misspelt, is_number, is_year, take_shared, words};

pub(super) const GAME_WORDS: [&str; 8] = [
    "game", "g", "round", "partie", "partij", "partita", "partida", "partiia",
];

/// Where the `game 17` of `US Match, game 17` starts.
pub(super) fn game_number_at(words: &[String]) -> Option<usize> {
    let is_numbering = |pair: &[String]| GAME_WORDS.contains(&&*pair[0]) && is_number(&pair[1]);
    words.windows(2).position(is_numbering)
}

/// The words that name the event, without its year and the game's number.
pub(super) fn naming_words(mut words: Vec<String>) -> Vec<String> {
    if let Some(at) = game_number_at(&words) {
        words.drain(at..at + 2);
    }
    words.retain(|word| !is_year(word));
    words
}

/// `Ch` for `Championship`, or `Ty` for `Tourney`.
fn abbreviates(short: &str, long: &str) -> bool {
    let is_numeral =
        |word: &str| is_number(word) || word.chars().all(|letter| "ivx".contains(letter));
    if short.len() < 2 || is_numeral(short) || is_numeral(long) {
        return false;
    }
    let mut letters = long.chars();
    let has_same_ends =
        short.chars().next() == long.chars().next() && short.chars().last() == long.chars().last();
    long.starts_with(short)
        || has_same_ends
            && short
                .chars()
                .all(|letter| letters.any(|other| other == letter))
}

/// Takes out the words that both have, and counts them.
fn take_alike(one: &mut Vec<String>, other: &mut Vec<String>) -> usize {
    take_shared(one, other, |one, other| one == other)
        + take_shared(one, other, |a, b| {
            abbreviates(a, b) || abbreviates(b, a) || is_misspelt(a, b)
        })
}

/// One may say more than the other. Only numbers tell two apart for certain.
pub(super) fn compare_places(one: &str, other: &str) -> Agreement {
    let (mut one, mut other) = (words(one), words(other));
    let shared = take_alike(&mut one, &mut other);
    let has_number = |words: &[String]| words.iter().any(|word| is_number(word));
    if has_number(&one) && has_number(&other) {
        Agreement::Different
    } else if shared > 0 && (one.is_empty() || other.is_empty()) {
        Agreement::Same
    } else {
        Agreement::Unclear
    }
}

/// One may add a year or a game's number. Any other further word may make another event, as
/// `Open Blitz` is beside `Open`.
pub(super) fn compare_events(one: &str, other: &str) -> Agreement {
    let agreement = compare_places(one, other);
    let [mut one, mut other] = [one, other].map(|title| naming_words(words(title)));
    take_alike(&mut one, &mut other);
    match agreement {
        Agreement::Same if one.len() + other.len() > 0 => Agreement::Unclear,
        agreement => agreement,
    }
}

#[cfg(test)]
mod tests {
    use super::Agreement::{Different, Same, Unclear};
    use super::*;

    #[test]
    fn only_numbers_tell_two_titles_apart_for_certain() {
        assert_eq!(compare_events("Ohio Ty", "Ohio Tourney 1946"), Same);
        assert_eq!(compare_events("Ohio Ty", "Ohio Ty, game 3"), Same);
        assert_eq!(compare_events("Ohio Ty", "Florida Open"), Unclear);
        assert_eq!(compare_events("Open", "Open Blitz"), Unclear);
        assert_eq!(compare_events("Open", "Open 2"), Unclear);
        assert_eq!(compare_events("Match, game 3", "Match, game 17"), Different);
        assert_eq!(compare_places("Huissen", "Huissen NED"), Same);
    }
}
