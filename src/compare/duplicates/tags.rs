//! Giving the copy that is kept the tags of another.

use crate::compare::label::{Label, Labels, is_nobody};
use crate::compare::meaning;
use crate::compare::merge::join_annotators;
use crate::record::{Record, Tag, tags};
use crate::syntax::{Score, TagRole};
use crate::tags::Date;
use std::collections::{HashMap, HashSet};

/// A second value of `Source` is kept as `Source_Copy`, and a third as `Source_Copy2`.
const COPY: &str = "_Copy";

/// Gives `record` the tags that it lacks and the values that are more exact. A value that differs
/// from its own is kept in a further tag, and so is any of `own_tags` that it has lost.
pub(super) fn add_tags(record: &mut Record, own_tags: &[Tag], other: &Record) {
    let [own_labels, labels] = [&*record, other].map(|one| Labels::of(&one.tags, one.day_order));
    let precision = |labels: &Labels| labels.date.map(Date::precision);
    let has_more_parts = |label| labels.parts(label).len() > own_labels.parts(label).len();
    let says_more = |role| match role {
        TagRole::Black => own_labels.parts(Label::Black).is_empty(),
        TagRole::White => own_labels.parts(Label::White).is_empty(),
        TagRole::Date => precision(&labels) > precision(&own_labels),
        TagRole::Round => has_more_parts(Label::Round),
        // Without its number, the game could be taken for another of the match.
        TagRole::Event => labels.game_in_event().is_some() && own_labels.game_in_event().is_none(),
        _ => false,
    };
    let game = other.game;
    let is_telling = |tag: &&Tag| match TagRole::of(&tag.name) {
        _ if !tags::is_known(&tag.value) => false,
        // The score is joined as such, but `2-0 (time)` says more.
        Some(TagRole::Result) => Score::parse(&tag.value).is_none(),
        Some(TagRole::Black | TagRole::White) => !is_nobody(&tag.value),
        // A count is that of one copy's moves.
        _ => !meaning::is_setting(tag, game) && !tag.is("PlyCount"),
    };

    let mut places = HashMap::new();
    for (place, tag) in record.tags.iter().enumerate() {
        if !meaning::is_setting(tag, game) || tag.is("Result") {
            places.entry(tag.name.to_lowercase()).or_insert(place);
        }
    }
    let mut values: Vec<_> = own_tags.iter().filter(is_telling).cloned().collect();
    let mut names_seen = HashSet::new();
    for tag in other.tags.iter().filter(is_telling) {
        let is_first = names_seen.insert(tag.name.to_lowercase()) && plain_name(tag) == tag.name;
        let role = TagRole::of(&tag.name).filter(|_| is_first);
        // `Wit` is the other's `White`, but `UTCDate` is no `Date` where it has both.
        let translation = || {
            let is_alike =
                |own: &Tag| TagRole::of(&own.name) == role && other.tag(&own.name).is_none();
            role.and_then(|_| record.tags.iter().position(is_alike))
        };
        let place = places
            .get(&tag.name.to_lowercase())
            .copied()
            .or_else(translation);
        match place
            .filter(|_| is_first)
            .map(|place| &mut record.tags[place])
        {
            None if is_first && role != Some(TagRole::Result) => record.tags.push(tag.clone()),
            None => values.push(tag.clone()),
            Some(own) if own.is("Annotator") && tags::is_known(&own.value) => {
                own.value = join_annotators(None, &own.value, &tag.value).into();
            }
            Some(own) => {
                if role.is_some_and(says_more) || !tags::is_known(&own.value) {
                    own.value = tag.value.clone();
                }
                values.push(Tag::new(&own.name, &tag.value));
            }
        }
    }
    keep_values(&mut record.tags, values);
}

/// The `Source` of `Source_Copy2`.
fn plain_name(tag: &Tag) -> &str {
    let unnumbered = tag
        .name
        .trim_end_matches(|sign: char| sign.is_ascii_digit());
    unnumbered.strip_suffix(COPY).unwrap_or(&tag.name)
}

/// Adds a tag for each of these values that `all` doesn't say yet.
fn keep_values(all: &mut Vec<Tag>, values: Vec<Tag>) {
    let said_by = |tag: &Tag| (plain_name(tag).to_lowercase(), tag.value.trim().to_owned());
    let mut said: HashSet<_> = all.iter().map(said_by).collect();
    let mut names: HashSet<_> = all.iter().map(|tag| tag.name.to_lowercase()).collect();
    let mut numbers = HashMap::<String, usize>::new();
    for tag in values {
        let name = plain_name(&tag);
        if !said.insert(said_by(&tag)) || is_implied(name, &tag.value, all) {
            continue;
        }
        let number = numbers.entry(name.to_lowercase()).or_default();
        let mut numbered = std::iter::repeat_with(|| {
            *number += 1;
            match number {
                1 => format!("{name}{COPY}"),
                _ => format!("{name}{COPY}{number}"),
            }
        });
        let free = numbered.find(|name| names.insert(name.to_lowercase().into()));
        all.extend(free.map(|name| Tag::new(&name, &tag.value)));
    }
}

/// Whether the tag of this name starts with the value, as `1946.05.12` does with `1946.??.??`.
fn is_implied(name: &str, value: &str, all: &[Tag]) -> bool {
    let may_say_more = TagRole::of(name).is_some() || name == "Annotator";
    let start = value.trim().trim_end_matches(['?', '.', '-', '/']);
    let rest = may_say_more.then(|| tags::find(all, name)?.trim().strip_prefix(start));
    rest.flatten()
        .is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}
