//! What a filter asks of a record's tags.

use super::dates::Period;
use super::range::number_in;
use super::words::Words;
use crate::record::tags::is_known;
use crate::syntax::{ParsedRecord, TagRole};
use crate::tags::{Date, DayOrder, round_in_figures};
use std::borrow::Cow;
use std::ops::RangeInclusive;

#[derive(Clone, Debug)]
pub(super) enum TagTest {
    Player(Words),
    Role(TagRole, Words),
    Named(String, Words),
    Between(String, RangeInclusive<f64>),
    Date(Period),
}

impl TagTest {
    pub fn passes(&self, record: ParsedRecord, order: DayOrder) -> bool {
        let has = |role, words: &Words| {
            value_for(record, role).is_some_and(|value| {
                words.are_in(&value)
                    || role == TagRole::Round && words.are_in(&round_in_figures(&value))
            })
        };
        match self {
            TagTest::Player(words) => has(TagRole::White, words) || has(TagRole::Black, words),
            TagTest::Role(role, words) => has(*role, words),
            TagTest::Named(name, words) => {
                record.tags.iter().any(|tag| {
                    is_same_name(tag.name.of(record.text), name)
                        && words.are_in(&record.value_of(tag))
                }) || TagRole::of(name).is_some_and(|role| has(role, words))
            }
            TagTest::Between(name, range) => {
                let role = TagRole::of(name);
                let is_in_range = |value: Cow<str>| {
                    match role {
                        // Round 3.2 is a game of round 3.
                        Some(TagRole::Round) if range.end().fract() == 0.0 => {
                            let round = round_in_figures(&value);
                            number_in(round.split(['.', '-', '/']).next().unwrap_or_default())
                        }
                        _ => number_in(&value),
                    }
                    .is_some_and(|number| range.contains(&number))
                };
                let tags = record.tags.iter();
                tags.filter(|tag| is_same_name(tag.name.of(record.text), name))
                    .map(|tag| record.value_of(tag))
                    .chain(role.and_then(|role| value_for(record, role)))
                    .any(is_in_range)
            }
            TagTest::Date(period) => value_for(record, TagRole::Date)
                .and_then(|date| Date::read(&date, order))
                .is_some_and(|date| period.takes_in(date)),
        }
    }
}

fn is_same_name(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| name.chars().flat_map(char::to_lowercase));
    one.eq(other)
}

/// What [`Record::tag_for`](crate::Record::tag_for) gives, with no list of tags built.
fn value_for(record: ParsedRecord<'_>, role: TagRole) -> Option<Cow<'_, str>> {
    let ranked = record.tags.iter().filter_map(|tag| {
        let rank = role.rank(tag.name.of(record.text))?;
        is_known(tag.value.of(record.text)).then_some((rank, tag))
    });
    let (_, best) = ranked.min_by_key(|(rank, _)| *rank)?;
    Some(record.value_of(best))
}
