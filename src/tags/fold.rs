//! Names and words without the differences that don't count.

use std::borrow::Cow;

/// The text in small letters, with no accents on Latin letters, and with `е` for `ё`.
/// Other alphabets stay, so that their words sort in their own order.
///
/// ```
/// assert_eq!(kifu::tags::fold("Bērziņš, Семёнов"), "berzins, семенов");
/// ```
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(text.len());
    for letter in text.chars().flat_map(char::to_lowercase) {
        match letter {
            'À'..='ɏ' | '\u{300}'..='\u{36f}' | 'Ḁ'..='ỿ' => {
                let plain = deunicode::deunicode_char(letter).unwrap_or_default();
                folded.extend(plain.chars().map(|plain| plain.to_ascii_lowercase()));
            }
            'ё' => folded.push('е'),
            _ => folded.push(letter),
        }
    }
    folded
}

/// As [`fold`], and then spelled in ASCII, so that `Иванов` equals `Ivanov`.
pub fn fold_to_ascii(text: &str) -> String {
    in_ascii(text).to_ascii_lowercase()
}

/// As [`fold_to_ascii`], but a capital stays one.
pub(crate) fn in_ascii(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut ascii = String::with_capacity(text.len());
    for letter in text.chars() {
        let start = ascii.len();
        for folded in fold(letter.encode_utf8(&mut [0; 4])).chars() {
            ascii += deunicode::deunicode_char(folded).unwrap_or(" ");
        }
        if letter.is_uppercase()
            && let Some(first) = ascii.get_mut(start..=start)
        {
            first.make_ascii_uppercase();
        }
    }
    ascii.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_name_folds_alike_in_any_spelling() {
        for name in ["Семёнов", "СЕМЁНОВ", "Семе\u{308}нов", "Семенов", "Sémenov"]
        {
            assert_eq!(fold_to_ascii(name), "semenov", "{name}");
        }
        assert_eq!(in_ascii("Ёлкин, ÉF"), "Elkin, EF");
    }
}
