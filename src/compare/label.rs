//! Who played a game, when and where, compared as loosely as people write them.

use super::key::digest;
use crate::games::GAME_TAG;
use crate::record::{Tag, tags};
use crate::syntax::TagRole;
use crate::tags::{Date, DayOrder, in_ascii, round_in_figures};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Label {
    Black,
    White,
    Date,
    Time,
    Round,
    Event,
    Site,
}

/// How two values of one label compare.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Agreement {
    /// At least one record doesn't say.
    Unknown,
    Same,
    /// They may be two names for one thing.
    Unclear,
    Different,
}

/// The values of all labels in the order of [`Label::ALL`], a line each. An unknown one is empty.
#[derive(PartialEq, Hash)]
pub(super) struct Labels {
    values: Box<str>,
    pub date: Option<Date>,
}

/// A longer value is no name. It is compared exactly, since loose comparison costs the square of
/// the length.
pub(super) const LONGEST_VALUE: usize = 200;
/// In a shorter word, one other letter makes another word.
pub(super) const SHORTEST_MISSPELT_WORD: usize = 5;
const MOST_INITIALS: usize = 3;
const GAME_WORDS: [&str; 8] = [
    "game", "g", "round", "partie", "partij", "partita", "partida", "partiia",
];
const NOBODY: [&str; 7] = [
    "nn",
    "n.n.",
    "unknown",
    "anonymous",
    "anon",
    "black",
    "white",
];

impl Label {
    pub const ALL: [Label; 7] = [
        Label::Black,
        Label::White,
        Label::Date,
        Label::Time,
        Label::Round,
        Label::Event,
        Label::Site,
    ];

    fn role(self) -> Option<TagRole> {
        match self {
            Label::Black => Some(TagRole::Black),
            Label::White => Some(TagRole::White),
            Label::Date => Some(TagRole::Date),
            Label::Time => None,
            Label::Round => Some(TagRole::Round),
            Label::Event => Some(TagRole::Event),
            Label::Site => Some(TagRole::Site),
        }
    }

    pub fn is_player(self) -> bool {
        matches!(self, Label::Black | Label::White)
    }

    fn value(self, all: &[Tag]) -> Option<&str> {
        let is_nobody = |value: &str| self.is_player() && is_nobody(value);
        let known = |name| tags::find(all, name).filter(|value| tags::is_known(value));
        let value = match self.role() {
            Some(role) => tags::find_role(all, role),
            None => known("UTCTime").or(known("Time")),
        };
        value.map(str::trim).filter(|value| !is_nobody(value))
    }
}

impl Labels {
    pub fn of(tags: &[Tag], order: DayOrder) -> Labels {
        let mut values = Label::ALL.map(|label| match label.value(tags).unwrap_or_default() {
            value if value.len() > LONGEST_VALUE => digest(value).to_string(),
            value if label == Label::Round => round_in_figures(value).replace('\n', " "),
            value => value.replace('\n', " "),
        });
        // `[Game "12"]` numbers a game within its round or match.
        let numbers = tags
            .iter()
            .filter(|tag| tag.is(GAME_TAG) && tag.game().is_none());
        if let Some(number) = numbers
            .filter_map(|tag| tag.value.trim().parse::<u32>().ok())
            .next()
        {
            values[Label::Round as usize] += &format!(" {number}");
        }
        Labels {
            date: Date::read(&values[Label::Date as usize], order),
            values: values.join("\n").into(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.values.len() < Label::ALL.len()
    }

    fn get(&self, label: Label) -> &str {
        self.values
            .split('\n')
            .nth(label as usize)
            .unwrap_or_default()
    }

    /// The longest word of each player's name, which most spellings of it share.
    pub fn surnames(&self) -> [Option<String>; 2] {
        [Label::Black, Label::White].map(|side| {
            name_words(self.get(side))
                .into_iter()
                .max_by(|a, b| a.len().cmp(&b.len()).then(a.cmp(b)))
        })
    }

    /// A bit for the first letters of each word of a player's name, or all bits if there is no such
    /// word. Two names that agree have a bit in common.
    pub fn name_bits(&self) -> [u32; 2] {
        let bit = |word: &String| match word.as_bytes() {
            [first, second, ..] => 1 << ((u32::from(*first) * 7 + u32::from(*second)) % u32::BITS),
            _ => 0,
        };
        [Label::Black, Label::White].map(|side| {
            match name_words(self.get(side))
                .iter()
                .fold(0, |bits, word| bits | bit(word))
            {
                0 => u32::MAX,
                bits => bits,
            }
        })
    }

    /// The words and numbers of a value.
    pub fn parts(&self, label: Label) -> Vec<String> {
        words(self.get(label))
    }

    /// The 17 of `US Match, game 17`.
    pub fn game_in_event(&self) -> Option<String> {
        let words = words(self.get(Label::Event));
        let is_numbering =
            |pair: &&[String]| GAME_WORDS.contains(&&*pair[0]) && is_number(&pair[1]);
        words
            .windows(2)
            .find(is_numbering)
            .map(|pair| pair[1].clone())
    }

    /// Whether the event numbers the game, and only the other's round does, with another number.
    fn is_numbered_unlike(&self, other: &Labels) -> bool {
        self.get(Label::Round).is_empty()
            && !other.get(Label::Round).is_empty()
            && other.game_in_event().is_none()
            && self
                .game_in_event()
                .is_some_and(|number| !other.parts(Label::Round).contains(&number))
    }

    /// Whether the event says no more than where and when the other was played, as `Chicago 1891`
    /// does.
    fn is_named_after_site_of(&self, other: &Labels) -> bool {
        let known = [Label::Site, Label::Event, Label::Date]
            .map(|label| words(other.get(label)))
            .concat();
        let own = words(self.get(Label::Event));
        !own.is_empty() && own.iter().all(|word| known.contains(word))
    }

    pub fn compare_all(&self, other: &Labels) -> [(Label, Agreement); 7] {
        Label::ALL.map(|label| (label, self.compare(other, label)))
    }

    pub fn compare(&self, other: &Labels, label: Label) -> Agreement {
        let (own, others) = (self.get(label), other.get(label));
        if label == Label::Round
            && (self.is_numbered_unlike(other) || other.is_numbered_unlike(self))
        {
            return Agreement::Unclear;
        }
        if own.is_empty() || others.is_empty() {
            return Agreement::Unknown;
        }
        if own == others && (label != Label::Date || self.date == other.date) {
            return Agreement::Same;
        }
        match label {
            Label::Black | Label::White => compare_names(own, others),
            Label::Date => match (self.date, other.date) {
                (Some(one), Some(other)) => compare_dates(one, other),
                _ => compare_parts(&words(own), &words(others)),
            },
            Label::Time | Label::Round => compare_parts(&words(own), &words(others)),
            Label::Site => compare_titles(own, others),
            Label::Event => match compare_titles(own, others) {
                Agreement::Unclear
                    if self.is_named_after_site_of(other) || other.is_named_after_site_of(self) =>
                {
                    Agreement::Same
                }
                agreement => agreement,
            },
        }
    }
}

/// Whether a player's name only says that it is not known.
pub(crate) fn is_nobody(name: &str) -> bool {
    NOBODY.iter().any(|word| word.eq_ignore_ascii_case(name))
}

fn is_number(word: &str) -> bool {
    word.contains(|character: char| character.is_ascii_digit())
}

fn raw_words(ascii: &str) -> impl Iterator<Item = &str> {
    ascii
        .split(|character: char| !character.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// The words in lower-case ASCII, and the numbers without leading zeros.
fn words(value: &str) -> Vec<String> {
    let plain = |word: &str| {
        word.parse::<u64>()
            .map_or_else(|_| word.to_ascii_lowercase(), |number| number.to_string())
    };
    raw_words(&in_ascii(value)).map(plain).collect()
}

/// Like [`words`], but the `MF` of `MF Tinsley` is two initials.
pub(super) fn name_words(name: &str) -> Vec<String> {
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

/// One may be more exact than the other. They are unclear if they agree only with the month of an
/// ambiguous date first, or only as far as they are understood.
fn compare_dates(one: Date, other: Date) -> Agreement {
    let overlap =
        |[first, last]: [[u16; 3]; 2], [start, end]: [[u16; 3]; 2]| first <= end && start <= last;
    let mut readings = one
        .periods()
        .flat_map(|own| other.periods().map(move |others| overlap(own, others)));
    match readings.position(|agrees| agrees) {
        Some(0) if !one.is_partly_read() && !other.is_partly_read() => Agreement::Same,
        Some(_) => Agreement::Unclear,
        None => Agreement::Different,
    }
}

/// One may be more exact than the other, as round 3.1 is than round 3.
fn compare_parts(one: &[String], other: &[String]) -> Agreement {
    if one.is_empty() || other.is_empty() {
        Agreement::Unknown
    } else if one.iter().zip(other).all(|(one, other)| one == other) {
        Agreement::Same
    } else {
        Agreement::Different
    }
}

/// `Wylie` for `Wyllie`. An ending is no slip: `Petrova` is not `Petrov`.
fn is_misspelt(one: &str, other: &str) -> bool {
    one.len().min(other.len()) >= SHORTEST_MISSPELT_WORD
        && !(is_number(one) || is_number(other) || one.starts_with(other) || other.starts_with(one))
        && strsim::osa_distance(one, other) == 1
}

/// Takes the words that match out of both lists, and counts them.
fn take_shared(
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

pub(super) fn compare_name_words(mut one: Vec<String>, mut other: Vec<String>) -> Agreement {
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
    match (rest_agrees, shared, misspelt) {
        (true, _, 1..) => Agreement::Unclear,
        (true, 1.., 0) => Agreement::Same,
        _ => Agreement::Different,
    }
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

/// One title may say more than the other. Only numbers tell two apart for certain.
fn compare_titles(one: &str, other: &str) -> Agreement {
    let (mut one, mut other) = (words(one), words(other));
    let shared = take_shared(&mut one, &mut other, |one, other| one == other)
        + take_shared(&mut one, &mut other, |a, b| {
            abbreviates(a, b) || abbreviates(b, a) || is_misspelt(a, b)
        });
    let has_number = |words: &[String]| words.iter().any(|word| is_number(word));
    if has_number(&one) && has_number(&other) {
        Agreement::Different
    } else if shared > 0 && (one.is_empty() || other.is_empty()) {
        Agreement::Same
    } else {
        Agreement::Unclear
    }
}

fn compare_names(one: &str, other: &str) -> Agreement {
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
    }

    #[test]
    fn only_numbers_tell_two_titles_apart_for_certain() {
        assert_eq!(compare_titles("Ohio Ty", "Ohio Tourney 1946"), Same);
        assert_eq!(compare_titles("Ohio Ty", "Florida Open"), Unclear);
        assert_eq!(compare_titles("Match, game 3", "Match, game 17"), Different);
    }
}
