//! Joining two editions of one record.

use super::Merger;
use super::three_way::{Winner, choose};
use crate::compare::meaning;
use crate::record::{Record, Tag, tags};

/// The tags of one name, or all those that together give one setting.
#[derive(Clone, PartialEq)]
enum Field {
    Game,
    Rules,
    Start,
    Result,
    Tag(String),
}

impl Field {
    fn of(tag: &Tag, record: &Record) -> Field {
        match tag.name.as_str() {
            name if !meaning::is_setting(tag, record.game) => Field::Tag(name.to_lowercase()),
            "Rules" => Field::Rules,
            "FEN" => Field::Start,
            "Result" => Field::Result,
            _ => Field::Game,
        }
    }

    fn tags(&self, record: &Record) -> Vec<Tag> {
        record.tags.iter().filter(|tag| Field::of(tag, record) == *self).cloned().collect()
    }

    /// What the record says of it. Empty if nothing.
    fn meaning(&self, record: &Record) -> Vec<String> {
        match self {
            Field::Game if meaning::is_guessed(record) => Vec::new(),
            Field::Game => vec![record.game.map_or(meaning::game(record).to_owned(), |game| game.tag_line())],
            Field::Rules => Some(meaning::rules(record)).filter(|rules| !rules.is_empty()).into_iter().collect(),
            Field::Start => meaning::start(record).into_iter().collect(),
            Field::Result => {
                Some(meaning::result(record)).filter(|result| *result != "*").map(str::to_owned).into_iter().collect()
            }
            Field::Tag(_) => self.tags(record).into_iter().map(|tag| tag.value.into()).collect(),
        }
    }

    fn in_words(&self, record: &Record) -> String {
        let tags: Vec<_> = self.tags(record).iter().map(|tag| format!("{} \"{}\"", tag.name, tag.value)).collect();
        match (self, tags.is_empty()) {
            (Field::Result, _) => format!("Result \"{}\"", record.result().unwrap_or("*")),
            (_, true) => "no such tag".to_owned(),
            _ => tags.join(" and "),
        }
    }
}

impl Merger {
    pub(super) fn record(&mut self, mut base: Option<Record>, mut ours: Record, mut theirs: Record) -> Record {
        meaning::agree_on_game([&mut ours, &mut theirs].into_iter().chain(&mut base));
        self.game = ours.game;
        let mut record = Record { game: ours.game, naming: ours.naming, ..Record::default() };
        let mut fields = Vec::new();
        let all_fields =
            [&ours, &theirs].into_iter().flat_map(|side| side.tags.iter().map(move |tag| Field::of(tag, side)));
        for field in all_fields.chain([Field::Result]) {
            if !fields.contains(&field) {
                fields.push(field);
            }
        }
        let mut conflicts = Vec::new();
        for field in fields {
            let (our_values, their_values) = (field.meaning(&ours), field.meaning(&theirs));
            let is_blank = |values: &[String]| !values.iter().any(|value| tags::is_known(value));
            let was_blank = base.as_ref().is_none_or(|base| is_blank(&field.meaning(base)));
            let winner =
                match choose(base.as_ref().map(|base| field.meaning(base)).as_ref(), &our_values, &their_values) {
                    Some(winner) => winner,
                    None if was_blank && is_blank(&their_values) && !our_values.is_empty() => Winner::Ours,
                    None if was_blank && is_blank(&our_values) => Winner::Theirs,
                    None => {
                        conflicts.push(self.conflict(&format!(
                            "Ours has {}, and theirs {}.",
                            field.in_words(&ours),
                            field.in_words(&theirs)
                        )));
                        if our_values.is_empty() { Winner::Theirs } else { Winner::Ours }
                    }
                };
            let side = winner.of(&ours, &theirs);
            record.tags.extend(field.tags(side));
            if field == Field::Result {
                record.score = side.score;
            }
        }
        record.preamble = self.comments(base.as_ref().map(|base| &base.preamble[..]), &ours.preamble, &theirs.preamble);
        record.closing = self.comments(base.as_ref().map(|base| &base.closing[..]), &ours.closing, &theirs.closing);
        let faults = |record: &Record| record.diagnostics.iter().filter(|found| found.is_error()).count();
        let (faults_before, conflicts_before) = (faults(&ours) + faults(&theirs), self.conflicts);
        record.main = self.line(base.map(|base| base.main), ours.main, theirs.main, true);
        record.main.comments.extend(conflicts);
        record.recheck();
        if faults(&record) > faults_before && self.conflicts == conflicts_before {
            record.main.comments.push(self.conflict("Together, the two sides' changes make a fault in this record."));
        }
        record
    }
}
