//! Whether text that was read as windows-1252 is spelled as Western Europe spells.
//!
//! Central European, Baltic and Turkish text reads as windows-1252 without an error, and a name or
//! two is too little for a detector that counts letters. But its letters turn into accents and
//! signs in places where no Western language has them: `Kučera` into `Kuèera`, `Michał` into
//! `Micha³`.

/// The accented letters that can share a word: French, Frisian, Dutch and German, Italian and
/// Catalan, Portuguese and Spanish, the Nordic languages, and Slavic names as far as windows-1252
/// has them.
const ALPHABETS: [&str; 7] = [
    "àâçéèêëîïôùûüÿœ",
    "âêéôûú",
    "äëïöüéèß",
    "àçèéìíïòóùúü",
    "áàâãçéêíñóôõúü",
    "åäæéöøü",
    "áäéíóôöúüšž",
];

/// The first word that is not Western.
pub(super) fn odd_word(text: &str) -> Option<&str> {
    let has_guillemets = text.contains('«') && text.contains('»');
    let is_quote = |character: char| has_guillemets && matches!(character, '«' | '»');
    let mut pieces = text.split_inclusive(|character| ends_word(character) || is_quote(character));
    pieces.find_map(|piece| {
        let word = piece.trim_end_matches(|character| ends_word(character) || is_quote(character));
        (!word.is_ascii() && (!is_western(word) || is_odd_initial(piece))).then_some(word)
    })
}

/// Spaces, digits and the signs that are no letter in any rival encoding.
fn ends_word(character: char) -> bool {
    character.is_ascii() && !character.is_ascii_alphabetic()
        || "\u{a0}\u{ad}‘’“”–—…•·´°§½×÷€™²".contains(character)
}

/// `Ł.`, `Č.` and their like.
fn is_odd_initial(piece: &str) -> bool {
    matches!(
        piece,
        "£." | "¯." | "¦." | "©." | "®." | "Œ." | "È." | "Ò." | "Ì." | "Ï." | "Æ."
    )
}

fn is_western(word: &str) -> bool {
    let word = word
        .trim_start_matches(['¿', '¡', '„', '‚', '‹', '†'])
        .trim_end_matches(['®', '›', '†']);
    let is_ordinal = matches!(word, "º" | "ª" | "nº" | "Nº" | "Mª" | "Dª" | "Srª")
        || word.starts_with(['º', 'ª']) && word.chars().nth(1).is_some_and(char::is_uppercase);
    if is_ordinal || !word.contains(char::is_alphabetic) {
        return true;
    }
    let has_capital_within = word
        .chars()
        .zip(word.chars().skip(1))
        .any(|(one, next)| one.is_lowercase() && matches!(next, 'Š' | 'Ž' | 'Œ' | 'Ÿ'));
    let word = word.to_lowercase();
    let accents = || word.char_indices().filter(|(_, letter)| !letter.is_ascii());
    let fits_an_alphabet = ALPHABETS
        .iter()
        .any(|alphabet| accents().all(|(_, letter)| alphabet.contains(letter)));
    fits_an_alphabet
        && !has_capital_within
        && accents()
            .all(|(at, letter)| is_in_place(&word[..at], letter, &word[at + letter.len_utf8()..]))
}

fn is_vowel(letter: char) -> bool {
    "aeiouàáâãäåæèéêëìíîïòóôõöøùúûü".contains(letter)
}

/// Whether a Western word can have `letter` here. Each comment gives what else its byte stands for.
fn is_in_place(before: &str, letter: char, after: &str) -> bool {
    let (follows_vowel, precedes_vowel) = (before.ends_with(is_vowel), after.starts_with(is_vowel));
    let precedes = |starts: &[&str]| starts.iter().any(|start| after.starts_with(start));
    // Most Latvian and Lithuanian names of men end so, and hardly a word with a circumflex.
    let ends_as_baltic = after.ends_with('s')
        && !["es", "és", "os", "ias", "cas"]
            .iter()
            .any(|ending| after.ends_with(ending))
        && !matches!(after, "ts" | "rs" | "ns");
    match letter {
        // ß under DOS
        'á' => !before.ends_with("ei") && !before.ends_with("ie"),
        // ń under DOS
        'ä' => !before.ends_with(['a', 'o']) && !precedes(&["cz"]),
        // ā
        'â' if after == "na" => false,
        'â' => {
            !ends_as_baltic
                && !precedes_vowel
                && !after.is_empty()
                && !precedes(&["j", "k", "v", "z"])
        }
        // ă
        'ã' => matches!(after, "" | "s") || precedes(&["o", "e", "i", "z"]),
        // ć, ę
        'æ' => !follows_vowel && !precedes_vowel && !after.is_empty(),
        // ē
        'ç' => precedes_vowel || after.is_empty(),
        // č
        'è' => is_grave_e_in_place(before, after),
        // ę
        'ê' => is_circumflex_e_in_place(before, after),
        // ė
        'ë' => follows_vowel || before.ends_with('y'),
        // ě, ģ, ů
        'ì' | 'ù' => after.is_empty(),
        // ķ
        'í' => !after.starts_with('i'),
        // ī
        'î' => {
            !ends_as_baltic
                && precedes(&["t", "n", "l", "m", "ch"])
                && (follows_vowel || after.contains(['e', 'é']))
        }
        // ļ, ď
        'ï' => follows_vowel && !precedes(&["a", "i", "u", "j", "v"]),
        // ń
        'ñ' => precedes_vowel,
        // ň, ņ
        'ò' => after.is_empty() && (!follows_vowel || before.ends_with(['i', 'u'])),
        // ő
        'õ' => after.starts_with('e'),
        // ř, ų
        'ø' if before.is_empty() && after.starts_with('i') || before.len() == 1 && after == "e" => {
            true
        }
        'ø' => !follows_vowel && !precedes_vowel,
        // ű, ū
        'û' if after == "ta" => follows_vowel,
        'û' => {
            !ends_as_baltic
                && !precedes_vowel
                && !before.ends_with('z')
                && !precedes(&["k", "z", "ra", "ri", "na"])
        }
        // ś
        'œ' => !follows_vowel && precedes(&["u", "i", "d"]),
        // ź
        'ÿ' => follows_vowel,
        _ => true,
    }
}

/// Italian has `è` at a word's end. French has it before a last `s`, or before consonants and an
/// `e`. Dutch stresses a few short words with it.
fn is_grave_e_in_place(before: &str, after: &str) -> bool {
    if after.is_empty() {
        return !before.ends_with(is_vowel) || matches!(before, "cio" | "no" | "pi" | "giosu");
    }
    let after_consonants = after.trim_start_matches(|letter| !is_vowel(letter));
    let has_consonants = after_consonants.len() < after.len() && !after.starts_with('k');
    matches!(after, "s" | "n" | "l" | "t" | "rg")
        || after.starts_with("que")
        || after.starts_with("gue")
        || has_consonants && after_consonants.starts_with('e')
}

/// Polish has `ę` before `b`, `c`, `d`, `g`, `k`, `p`, `s`, `t` and `z`, and often after `i`.
fn is_circumflex_e_in_place(before: &str, after: &str) -> bool {
    const ELSEWHERE: [&str; 13] = [
        "a", "i", "o", "u", "f", "l", "m", "n", "q", "r", "v", "x", "ch",
    ];
    if before.ends_with(['i', 'z']) {
        return after.starts_with('n') || before.ends_with('z') && after.is_empty();
    }
    matches!(after, "" | "s" | "z" | "t" | "ts")
        || ELSEWHERE
            .iter()
            .chain(&["te", "té", "tr", "ta", "ti", "tu", "pe", "st", "ss"])
            .any(|start| after.starts_with(start))
}
