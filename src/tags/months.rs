//! The names of the months, in the languages whose tag names kifu knows.

use super::fold;

/// Folded. English comes first, then Italian, French, Dutch, German, Spanish, Portuguese and
/// Russian, where they differ from one before.
#[rustfmt::skip]
const NAMES: [&[&str]; 12] = [
    &["january", "gennaio", "janvier", "januari", "janner", "enero", "janeiro", "январь", "января"],
    &["february", "febbraio", "fevrier", "februari", "febrero", "fevereiro", "февраль", "февраля"],
    &["march", "marzo", "mars", "maart", "mrt", "maerz", "mrz", "marco", "марта"],
    &["april", "aprile", "avril", "abril", "апрель", "апреля"],
    &["may", "maggio", "mei", "mayo", "maio", "май", "мая"],
    &["june", "giugno", "juin", "junio", "junho", "июнь", "июня"],
    &["july", "luglio", "juillet", "julio", "julho", "июль", "июля"],
    &["august", "agosto", "aout", "augustus", "августа"],
    &["september", "settembre", "septembre", "septiembre", "setiembre", "setembro", "сентябрь", "сентября"],
    &["october", "ottobre", "octobre", "oktober", "octubre", "outubro", "октябрь", "октября"],
    &["november", "novembre", "noviembre", "novembro", "ноябрь", "ноября"],
    &["december", "dicembre", "decembre", "dezember", "diciembre", "dezembro", "декабрь", "декабря"],
];

const SHORTEST_ABBREVIATION: usize = 3;

/// The month, from 1, that a word names or abbreviates. The French `jui` could be two, and is none.
pub(super) fn month_named(word: &str) -> Option<u32> {
    let word = fold(word);
    if word.chars().count() < SHORTEST_ABBREVIATION {
        return None;
    }
    let is_meant = |names: &&[&str]| names.iter().any(|name| name.starts_with(&word));
    let mut months = NAMES.iter().zip(1..).filter(|(names, _)| is_meant(names));
    let (_, month) = months.next()?;
    months.next().is_none().then_some(month)
}

/// The English name of a month from 1 to 12.
pub(super) fn english_name(month: u32) -> String {
    let name = NAMES[month as usize - 1][0];
    name[..1].to_ascii_uppercase() + &name[1..]
}
