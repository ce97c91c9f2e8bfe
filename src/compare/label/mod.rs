//! Who played a game, when and where, compared as loosely as people write them.

mod ids;
mod names;
mod titles;
mod words;

pub(super) use names::{compare_name_words, name_words};
pub(super) use words::SHORTEST_MISSPELT_WORD;

use super::key::digest;
use ids::Ids;
use names::compare_names;
use titles::{GAME_WORDS, compare_events, compare_places, game_number_at, naming_words};
use words::{is_number, is_year, words};

use crate::record::{Tag, tags};
use crate::syntax::TagRole;
use crate::tags::{Date, DayOrder, round_in_figures};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Label {
    Black,
    White,
    Date,
    Time,
    Round,
    Event,
    Site,
    /// An id or a link.
    Id,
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

#[derive(PartialEq, Hash)]
pub(super) struct Labels {
    /// The values in the order of [`Label::ALL`], a line each. An unknown one is empty.
    values: Box<str>,
    pub date: Option<Date>,
    ids: Ids,
    /// A digest of what names a line of a book, if there is such a tag.
    title: Option<u64>,
}

/// A longer value is no name. It is compared exactly, since loose comparison costs the square of
/// the length.
pub(super) const LONGEST_VALUE: usize = 200;
/// These name a line or a problem that nobody played.
const TITLE_TAGS: [&str; 8] = [
    "Opening",
    "Apertura",
    "Variation",
    "Title",
    "Name",
    "Chapter",
    "ChapterName",
    "Problem",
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
    pub const ALL: [Label; 8] = [
        Label::Black,
        Label::White,
        Label::Date,
        Label::Time,
        Label::Round,
        Label::Event,
        Label::Site,
        Label::Id,
    ];

    fn role(self) -> Option<TagRole> {
        match self {
            Label::Black => Some(TagRole::Black),
            Label::White => Some(TagRole::White),
            Label::Date => Some(TagRole::Date),
            Label::Time | Label::Id => None,
            Label::Round => Some(TagRole::Round),
            Label::Event => Some(TagRole::Event),
            Label::Site => Some(TagRole::Site),
        }
    }

    pub fn is_player(self) -> bool {
        matches!(self, Label::Black | Label::White)
    }

    fn value(self, all: &[Tag]) -> Option<&str> {
        let says_nothing = |value: &str| match self {
            Label::Black | Label::White => is_nobody(value),
            // A link is compared as an id.
            _ => ids::link(value).is_some(),
        };
        let known = |name| tags::find(all, name).filter(|value| tags::is_known(value));
        let value = match self {
            Label::Time => known("UTCTime").or(known("Time")),
            _ => tags::find_role(all, self.role()?),
        };
        value.map(str::trim).filter(|value| !says_nothing(value))
    }
}

/// The number of a game within its round or match, as in `[Game "12"]` or `[GameNumber "12"]`.
fn game_number(tag: &Tag) -> Option<u32> {
    let number = tag.value.trim().parse().ok()?;
    let name = tag.name.to_lowercase().replace('_', "");
    let is_numbering = |word: &&str| {
        let ending = name.strip_prefix(word);
        *word != "round" && matches!(ending, Some("" | "number" | "nummer" | "num" | "no" | "nr"))
    };
    (GAME_WORDS.iter().any(is_numbering) && tag.game().is_none()).then_some(number)
}

impl Labels {
    pub fn of(tags: &[Tag], order: DayOrder) -> Labels {
        let mut values = Label::ALL.map(|label| match label.value(tags).unwrap_or_default() {
            value if value.len() > LONGEST_VALUE => digest(value).to_string(),
            value if label == Label::Round => round_in_figures(value).replace('\n', " "),
            value => value.replace('\n', " "),
        });
        if let Some(number) = tags.iter().find_map(game_number) {
            values[Label::Round as usize] += &format!(" {number}");
        }
        let titles = TITLE_TAGS.map(|name| {
            let title = tags::find(tags, name).filter(|value| tags::is_known(value));
            title.map(words)
        });
        Labels {
            date: Date::read(&values[Label::Date as usize], order),
            values: values.join("\n").into(),
            ids: Ids::of(tags),
            title: titles.iter().any(Option::is_some).then(|| digest(titles)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.values.len() < Label::ALL.len() && self.ids.is_empty()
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
        let mut words = self.parts(Label::Event);
        game_number_at(&words).map(|at| words.swap_remove(at + 1))
    }

    /// Whether both give one round, game number or full date. That is taken to name a single game
    /// of two players.
    pub fn is_tied_to(&self, other: &Labels) -> bool {
        let numbers = |labels: &Labels| {
            let numbers = [
                labels.parts(Label::Round),
                Vec::from_iter(labels.game_in_event()),
            ];
            // Archives make `Practice game 1947` round 1947, and a `Final` has many games.
            let counts = |part: &String| is_number(part) && !is_year(part);
            numbers.map(|parts| parts.iter().any(counts).then_some(parts))
        };
        let others = numbers(other);
        let day = self.date.filter(|date| date.precision() == 3);
        numbers(self)
            .iter()
            .any(|own| own.is_some() && others.contains(own))
            || day.is_some() && day == other.date
            || self.ids.name_one_game(&other.ids)
    }

    /// Whether both name both players, and alike.
    pub fn has_players_of(&self, other: &Labels) -> bool {
        [Label::Black, Label::White]
            .iter()
            .all(|&side| self.compare(other, side) == Agreement::Same)
    }

    /// Whether the players' surnames may be two spellings, as `Chizhov` and `Tchizov` are.
    pub fn has_players_like(&self, other: &Labels) -> bool {
        let mut sides = self.surnames().into_iter().zip(other.surnames());
        sides.all(|(own, others)| {
            own.zip(others)
                .is_none_or(|(own, others)| strsim::normalized_levenshtein(&own, &others) >= 0.5)
        })
    }

    pub fn has_colours_reversed_in(&self, other: &Labels) -> bool {
        [[Label::Black, Label::White], [Label::White, Label::Black]]
            .iter()
            .all(|&[own, others]| {
                compare_names(self.get(own), other.get(others)) != Agreement::Different
            })
    }

    pub fn has_other_title_than(&self, other: &Labels) -> bool {
        self.title
            .zip(other.title)
            .is_some_and(|(own, others)| own != others)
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

    /// Whether the event says no more than where the other was played, as `Chicago 1891` does. The
    /// other's event must not have the place too, since it would then have a further word.
    fn is_named_after_site_of(&self, other: &Labels) -> bool {
        let [site, event] = [Label::Site, Label::Event].map(|label| other.parts(label));
        let own = naming_words(self.parts(Label::Event));
        !own.is_empty()
            && own
                .iter()
                .all(|word| site.contains(word) && !event.contains(word))
    }

    /// Whether only this event gives a year, and the other's date another.
    fn is_dated_unlike(&self, other: &Labels) -> bool {
        let years = |labels: &Labels| -> Vec<u16> {
            let words = labels.parts(Label::Event);
            words
                .iter()
                .filter(|word| is_year(word))
                .flat_map(|word| word.parse())
                .collect()
        };
        let year = other
            .date
            .and_then(Date::year)
            .filter(|_| self.date.is_none());
        year.is_some_and(|year| {
            let own = years(self);
            !own.is_empty() && !own.contains(&year) && years(other).is_empty()
        })
    }

    pub fn compare_all(&self, other: &Labels) -> [(Label, Agreement); 8] {
        Label::ALL.map(|label| (label, self.compare(other, label)))
    }

    pub fn compare(&self, other: &Labels, label: Label) -> Agreement {
        let (own, others) = (self.get(label), other.get(label));
        if label == Label::Round
            && (self.is_numbered_unlike(other) || other.is_numbered_unlike(self))
        {
            return Agreement::Unclear;
        }
        if label == Label::Id {
            return self.ids.compare(&other.ids);
        }
        if label == Label::Date && (self.is_dated_unlike(other) || other.is_dated_unlike(self)) {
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
            Label::Time | Label::Round | Label::Id => compare_parts(&words(own), &words(others)),
            Label::Site => compare_places(own, others),
            Label::Event => match compare_events(own, others) {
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
