//! The words that say that a game is over, so that a score after them is its result.

/// In small letters. In English, Dutch, French, German, Italian, Spanish, Portuguese and Russian.
#[rustfmt::skip]
const CLOSING_WORDS: &[&str] = &[
    "resigns", "resigned", "wins", "won", "lost", "draw", "drawn", "draw agreed", "result",
    "geeft op", "gaf op", "opgegeven", "wint", "remise",
    "abandon", "abandonne", "abandonnent", "gagne", "gagnent", "nulle",
    "gibt auf", "gab auf", "aufgegeben", "gewinnt", "remis",
    "abbandona", "vince", "patta", "pari",
    "abandona", "abandonan", "abandonam", "ganan", "ganham", "tablas", "empate",
    "сдались", "сдался", "сдалась", "выиграли", "ничья",
];

/// Whether the text ends with such words.
pub fn ends_with_closing_words(text: &str) -> bool {
    const LONGEST: usize = 32;
    let text = text.trim_end();
    let end = text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST))..].to_lowercase();
    let mut rests = CLOSING_WORDS
        .iter()
        .filter_map(|words| end.strip_suffix(words));
    rests.any(|rest| !rest.ends_with(char::is_alphabetic))
}
