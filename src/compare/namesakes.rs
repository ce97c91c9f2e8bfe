//! Which of many names look like one person's, without comparing each with all.

use super::key::digest;
use super::label::{
    Agreement, LONGEST_VALUE, SHORTEST_MISSPELT_WORD, compare_name_words, name_words,
};

/// A word that more names share tells nothing, and comparing them costs the square of their number.
const MOST_SHARERS: usize = 100;

/// The indices of each pair, the lower first.
pub(crate) fn namesakes(names: &[&str]) -> Vec<(usize, usize)> {
    let words_of = |name: &&str| match name.len() {
        0..=LONGEST_VALUE => name_words(name),
        _ => Vec::new(),
    };
    let words: Vec<Vec<String>> = names.iter().map(words_of).collect();
    let mut clues = Vec::new();
    for (index, words) in words.iter().enumerate() {
        clues.extend(clues_of(words).into_iter().map(|clue| (clue, index)));
    }
    clues.sort_unstable();
    clues.dedup();
    let mut pairs = Vec::new();
    for sharers in clues.chunk_by(|one, other| one.0 == other.0) {
        if sharers.len() > MOST_SHARERS {
            continue;
        }
        for (place, &(_, one)) in sharers.iter().enumerate() {
            pairs.extend(sharers[place + 1..].iter().map(|&(_, other)| (one, other)));
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs.retain(|&(one, other)| {
        match compare_name_words(words[one].clone(), words[other].clone()) {
            Agreement::Same => true,
            // A letter's difference needs all else to agree: `Glover` is not `Grover, K.`
            Agreement::Unclear => words[one].len() == words[other].len(),
            Agreement::Unknown | Agreement::Different => false,
        }
    });
    pairs
}

/// Digests of which two spellings of one name share at least one: of the words run together, of
/// each word, and of each long word less any one letter. The words are ASCII.
fn clues_of(words: &[String]) -> Vec<u64> {
    let mut clues = Vec::new();
    if !words.is_empty() {
        clues.push(digest(words.concat().as_str()));
    }
    for word in words.iter().filter(|word| word.len() > 1) {
        clues.push(digest(word.as_str()));
        if word.len() >= SHORTEST_MISSPELT_WORD {
            for gap in 0..word.len() {
                clues.push(digest([&word[..gap], &word[gap + 1..]].concat().as_str()));
            }
        }
    }
    clues
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_misspelt_name_needs_its_initials() {
        let names = [
            "Jewitt, G.",
            "Jewwitt, G.",
            "Glover",
            "Grover, K.",
            "K Grover",
            "Jewitt, A.",
        ];
        assert_eq!(super::namesakes(&names), [(0, 1), (3, 4)]);
    }
}
