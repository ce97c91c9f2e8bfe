//! Rounds that are written as Roman numerals.

use std::borrow::Cow;

/// A round with figures in the place of its Roman numerals: `IV.2` is `4.2`.
pub(crate) fn round_in_figures(round: &str) -> Cow<'_, str> {
    let is_separator = |sign: char| !sign.is_alphanumeric();
    if !round.split(is_separator).any(|word| roman(word).is_some()) {
        return round.into();
    }
    let in_figures = |piece: &str| {
        let word = piece.trim_end_matches(is_separator);
        match roman(word) {
            Some(number) => format!("{number}{}", &piece[word.len()..]),
            None => piece.to_owned(),
        }
    };
    round
        .split_inclusive(is_separator)
        .map(in_figures)
        .collect()
}

/// A numeral from I to LXXXIX. `C` and `D` more often name a group than a number.
pub(super) fn roman(word: &str) -> Option<u32> {
    const TENS: [&str; 9] = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx"];
    const ONES: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    let (tens, ones) = word.split_at(word.find(['i', 'v', 'I', 'V']).unwrap_or(word.len()));
    let value = |all: &[&str], part| all.iter().position(|one| one.eq_ignore_ascii_case(part));
    let number = 10 * value(&TENS, tens)? + value(&ONES, ones)?;
    (number > 0).then_some(number as u32)
}

#[cfg(test)]
mod tests {
    use super::round_in_figures;

    #[test]
    fn only_a_whole_numeral_is_read() {
        assert_eq!(round_in_figures("IV.2"), "4.2");
        assert_eq!(round_in_figures("xix, game XL"), "19, game 40");
        assert_eq!(round_in_figures("Final VV C"), "Final VV C");
    }
}
