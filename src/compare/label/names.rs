//! Whether two names are one player's.

use super::Agreement;
use super::words::{is_misspelt, is_number, raw_words, take_shared};
use crate::tags::in_ascii;

const MOST_INITIALS: usize = 3;
/// These tell a father from his son.
const GENERATIONS: [&str; 4] = ["jr", "sr", "junior", "senior"];

/// Like [`words`](super::words::words), but the `MF` of `MF Tinsley` is two initials.
pub(crate) fn name_words(name: &str) -> Vec<String> {
    let name = in_ascii(name).replace('\'', "");
    let has_longer_word = |word: &str| raw_words(&name).any(|other| other.len() > word.len());
    let mut words = Vec::new();
    for word in raw_words(&name) {
        let is_upper_case = word.bytes().all(|byte| byte.is_ascii_uppercase());
        if is_upper_case && word.len() <= MOST_INITIALS && has_longer_word(word) {
            words.extend(
                word.chars()
                    .map(|initial| initial.to_ascii_lowercase().to_string()),
            );
        } else {
            words.push(word.to_ascii_lowercase());
        }
    }
    words
}

pub(crate) fn compare_name_words(mut one: Vec<String>, mut other: Vec<String>) -> Agreement {
    let (joined, other_joined) = (one.concat(), other.concat());
    if joined == other_joined && !joined.is_empty() {
        return Agreement::Same;
    }
    let shared = take_shared(&mut one, &mut other, |one, other| {
        one.len() > 1 && one == other
    });
    let misspelt = take_shared(&mut one, &mut other, is_misspelt);
    let is_initial =
        |short: &str, long: &str| short.len() == 1 && !is_number(short) && long.starts_with(short);
    let rest_agrees = one
        .iter()
        .zip(&other)
        .all(|(a, b)| a == b || is_initial(a, b) || is_initial(b, a));
    let mut further = one
        .iter()
        .skip(other.len())
        .chain(other.iter().skip(one.len()));
    let is_namesake = further.any(|word| is_number(word) || GENERATIONS.contains(&word.as_str()));
    match (rest_agrees, shared, misspelt) {
        (true, _, 1..) => Agreement::Unclear,
        (true, 1.., 0) if is_namesake => Agreement::Unclear,
        (true, 1.., 0) => Agreement::Same,
        _ => Agreement::Different,
    }
}

pub(super) fn compare_names(one: &str, other: &str) -> Agreement {
    compare_name_words(name_words(one), name_words(other))
}

#[cfg(test)]
mod tests {
    use super::Agreement::{Different, Same, Unclear};
    use super::*;

    #[test]
    fn names_agree_in_any_order_and_by_their_initials() {
        assert_eq!(compare_names("Tinsley, M.F.", "MF Tinsley"), Same);
        assert_eq!(compare_names("J. Wyllie", "James Wylie"), Unclear);
        assert_eq!(compare_names("Hellman, W.", "Hellman, R."), Different);
        assert_eq!(compare_names("Petrov", "Petrova"), Different);
        assert_eq!(compare_names("Scan", "Scan level 3"), Unclear);
        assert_eq!(compare_names("J. Smith", "J. Smith Jr"), Unclear);
    }
}
