//! Joining two editions of one record.

use super::copies::Copies;
use super::faults::Faults;
use super::lines::LineKind;
use super::removals::Removals;
use super::settle::Preference;
use super::three_way::{Winner, choose, join};
use super::{Conflict, ConflictKind, Mark, Merger, join_annotators, sheets};
use crate::compare::meaning;
use crate::games::RULES_TAG;
use crate::record::{Comment, Record, Tag, tags};
use std::collections::{HashMap, HashSet};

/// The tags of one name, or all those that together give one setting.
#[derive(Clone, PartialEq, Eq, Hash)]
enum TagField {
    Game,
    Rules,
    Start,
    Result,
    Tag(String),
}

impl TagField {
    fn of(tag: &Tag, record: &Record) -> TagField {
        match tag.name.as_str() {
            name if !meaning::is_setting(tag, record.game) => TagField::Tag(name.to_lowercase()),
            RULES_TAG => TagField::Rules,
            "FEN" => TagField::Start,
            "Result" => TagField::Result,
            _ => TagField::Game,
        }
    }
}

/// One edition's tags by their fields.
struct TagsByField<'a> {
    record: &'a Record,
    fields: HashMap<TagField, Vec<Tag>>,
    /// The values of the tags that repeat a setting.
    repetitions: HashMap<TagField, Vec<String>>,
}

impl TagsByField<'_> {
    fn of(record: &Record) -> TagsByField<'_> {
        let mut header = TagsByField {
            record,
            fields: HashMap::new(),
            repetitions: HashMap::new(),
        };
        for tag in &record.tags {
            header
                .fields
                .entry(TagField::of(tag, record))
                .or_default()
                .push(tag.clone());
        }
        for (tag, value) in
            meaning::plain_values(record).filter(|(tag, _)| meaning::is_setting(tag, record.game))
        {
            header
                .repetitions
                .entry(TagField::of(tag, record))
                .or_default()
                .push(value.into());
        }
        header
    }

    fn tags(&self, field: &TagField) -> &[Tag] {
        self.fields.get(field).map_or(&[], Vec::as_slice)
    }

    /// What the record says of a field. Empty if nothing.
    fn meaning(&self, field: &TagField) -> Vec<String> {
        let record = self.record;
        let setting = match field {
            TagField::Tag(_) => {
                return self
                    .tags(field)
                    .iter()
                    .map(|tag| tag.value.to_string())
                    .collect();
            }
            TagField::Game if record.is_game_guessed() => None,
            TagField::Game => Some(
                record
                    .game
                    .map_or(meaning::game(record).to_owned(), |game| game.tag_line()),
            ),
            TagField::Rules => Some(meaning::rules(record)).filter(|rules| !rules.is_empty()),
            TagField::Start => meaning::start(record),
            TagField::Result => Some(meaning::result(record))
                .filter(|result| *result != "*")
                .map(str::to_owned),
        };
        setting
            .into_iter()
            .chain(self.repetitions.get(field).into_iter().flatten().cloned())
            .collect()
    }

    /// The tags of a field, with a `Result` tag even if only the terminator gives the result.
    fn stated(&self, field: &TagField) -> Vec<Tag> {
        match (field, self.tags(field)) {
            (TagField::Result, [] | [_]) => {
                vec![Tag::new("Result", self.record.result().unwrap_or("*"))]
            }
            (_, tags) => tags.to_vec(),
        }
    }
}

/// The mark for a conflict between our tags and theirs.
fn tags_mark(sides: [Vec<Tag>; 2]) -> Mark {
    let [ours, theirs] = sides.each_ref().map(|tags| {
        let quoted = |tag: &Tag| format!("{} \"{}\"", tag.name, tag.value);
        match &tags[..] {
            [] => "no such tag".to_owned(),
            _ => tags.iter().map(quoted).collect::<Vec<_>>().join(" and "),
        }
    });
    let why = format!("Ours has {ours}, and theirs {theirs}.");
    let names_and_values = sides.map(|tags| tags.into_iter().flat_map(|tag| [tag.name, tag.value]));
    Mark::new(ConflictKind::Tags, &why).with_versions(names_and_values)
}

/// The side whose word on a field stands, unless they disagree.
fn winner_of(
    field: &TagField,
    base: Option<&TagsByField>,
    ours: &TagsByField,
    theirs: &TagsByField,
) -> Option<Winner> {
    let (old_values, our_values, their_values) = (
        base.map(|base| base.meaning(field)),
        ours.meaning(field),
        theirs.meaning(field),
    );
    let is_blank = |values: &[String]| !values.iter().any(|value| tags::is_known(value));
    let was_blank = old_values.as_deref().is_none_or(is_blank);
    match choose(old_values.as_ref(), &our_values, &their_values) {
        None if was_blank && is_blank(&their_values) && !our_values.is_empty() => {
            Some(Winner::Ours)
        }
        None if was_blank && is_blank(&our_values) => Some(Winner::Theirs),
        // One side may add a remark to the result that both give.
        None if *field == TagField::Result
            && our_values.len().min(their_values.len()) == 1
            && our_values[0] == their_values[0] =>
        {
            Some(if our_values.len() > 1 {
                Winner::Ours
            } else {
                Winner::Theirs
            })
        }
        winner => winner,
    }
}

/// One tag with both sides' names, if the field is `Annotator` and each side names someone.
fn both_annotators(
    field: &TagField,
    base: Option<&TagsByField>,
    sides: [&TagsByField; 2],
) -> Option<Tag> {
    let tag = sides[0]
        .tags(field)
        .first()
        .filter(|tag| tag.is("Annotator"))?;
    let names = |edition: &TagsByField| {
        let mut values = edition.meaning(field);
        values.retain(|value| tags::is_known(value));
        (!values.is_empty()).then(|| values.join("; "))
    };
    let old = base.and_then(names);
    let both = join_annotators(old.as_deref(), &names(sides[0])?, &names(sides[1])?);
    (!both.is_empty()).then(|| Tag::new(&tag.name, &both))
}

impl Merger {
    pub(super) fn record(
        &mut self,
        mut base: Option<Record>,
        mut ours: Record,
        mut theirs: Record,
    ) -> Record {
        meaning::agree_on_game([&mut ours, &mut theirs].into_iter().chain(&mut base));
        self.game = ours.game;
        let were_valid = ours.is_valid() && theirs.is_valid();
        sheets::reconcile(base.as_mut(), [&mut ours, &mut theirs]);
        let earlier_marks = (self.preference != Preference::default()).then(|| {
            let marks = [&ours, &theirs].into_iter().flat_map(Conflict::all_in);
            marks
                .map(|conflict| meaning::wording(&conflict.mark))
                .collect()
        });
        let removals = base
            .as_mut()
            .map(|base| Removals::of([base, &mut ours, &mut theirs]));
        let mut record = Record {
            game: ours.game,
            naming: ours.naming,
            origin: ours.origin.clone(),
            day_order: ours.day_order,
            ..Record::default()
        };
        let conflicts = self.tags(base.as_ref(), [&ours, &theirs], &mut record);
        record.preamble = self.comments(
            base.as_ref().map(|base| &base.preamble[..]),
            &ours.preamble,
            &theirs.preamble,
        );
        record.closing = self.comments(
            base.as_ref().map(|base| &base.closing[..]),
            &ours.closing,
            &theirs.closing,
        );
        let (known_faults, conflicts_before) = ([&ours, &theirs].map(Faults::of), self.conflicts);
        let copies = base
            .as_ref()
            .map(|base| Copies::of_unique([&base.main, &ours.main, &theirs.main]));
        record.main = self.line(
            base.as_mut().map(|base| &mut base.main),
            ours.main,
            theirs.main,
            LineKind::Main,
        );
        if let Some(copies) = copies {
            copies.enforce(&mut record.main);
        }
        if let Some(removals) = removals {
            self.honour(&removals, &mut record);
        }
        record.main.comments.extend(conflicts);
        record.recheck();
        if let Some(earlier) = earlier_marks {
            let settled = self.preference.settle(&mut record, &earlier);
            self.conflicts = self.conflicts.saturating_sub(settled);
        }
        if self.conflicts == conflicts_before
            && !record.is_valid()
            && (were_valid || Faults::of(&record).go_beyond(&known_faults))
        {
            let why = "Together, the two sides' changes make a fault in this record.";
            let mark = Mark::new(ConflictKind::Fault, why);
            record.main.comments.push(self.conflict(mark));
        }
        record
    }

    /// Gives `record` its tags and its score. Returns the marks of the conflicts among them.
    fn tags(
        &mut self,
        base: Option<&Record>,
        sides: [&Record; 2],
        record: &mut Record,
    ) -> Vec<Comment> {
        let (base, [ours, theirs]) = (base.map(TagsByField::of), sides.map(TagsByField::of));
        let fields = sides
            .into_iter()
            .flat_map(|side| side.tags.iter().map(move |tag| TagField::of(tag, side)));
        let (mut done, mut conflicts) = (HashSet::new(), Vec::new());
        for field in fields
            .chain([TagField::Result])
            .filter(|field| done.insert(field.clone()))
        {
            let winner = winner_of(&field, base.as_ref(), &ours, &theirs);
            // Each side may have changed another of the tags that share a name.
            if let (None, TagField::Tag(_), Some(base)) = (winner, &field, &base)
                && base.tags(&field).len() > 1
                && let editions = [base, &ours, &theirs].map(|header| header.tags(&field))
                && let Some(joined) = join(editions, |tag| tag.value.clone(), |_, _, _| None)
            {
                record.tags.extend(joined);
                continue;
            }
            if winner.is_none()
                && let Some(both) = both_annotators(&field, base.as_ref(), [&ours, &theirs])
            {
                record.tags.push(both);
                continue;
            }
            let winner = winner.unwrap_or_else(|| {
                let mark = tags_mark([ours.stated(&field), theirs.stated(&field)]);
                conflicts.push(self.conflict(mark));
                if ours.meaning(&field).is_empty() {
                    Winner::Theirs
                } else {
                    Winner::Ours
                }
            });
            let side = winner.of(&ours, &theirs);
            record.tags.extend_from_slice(side.tags(&field));
            if field == TagField::Result {
                record.score = side.record.score;
            }
        }
        conflicts
    }
}
