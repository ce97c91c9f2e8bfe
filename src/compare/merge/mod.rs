//! Joining two people's work on the same records, with or without the edition that both started from.

mod assemble;
mod comments;
mod copies;
mod faults;
mod kin;
mod layout;
mod lines;
mod notes;
mod record;
mod seam;
mod three_way;

use super::{Edition, meaning};
use crate::games::Game;
use crate::record::{Comment, Record};
use crate::syntax::command::CONFLICT;
use assemble::Content;
use kin::Kin;
use layout::{Layout, Part};
use three_way::{Winner, choose};

/// More pairs in doubt than this are only counted.
const MOST_DOUBTS_NAMED: usize = 5;

pub struct Merged<'a> {
    pub bytes: Vec<u8>,
    pub conflicts: usize,
    pub warnings: Vec<String>,
    base: Option<&'a Edition>,
    sides: [&'a Edition; 2],
    kin: Vec<Kin>,
    /// `None` if the result is all of theirs.
    parts: Option<Vec<Part>>,
}

impl Merged<'_> {
    /// The records that `bytes` is meant to hold, in order, each with the verdict that it had where it came from.
    /// They are joined again one at a time, since all their trees would take many times the memory of the text.
    pub fn records(&self) -> impl Iterator<Item = Record> {
        let theirs = &self.sides[1].document;
        let count = self.parts.as_ref().map_or(theirs.len(), Vec::len);
        (0..count).map(move |index| {
            let Some(parts) = &self.parts else {
                return theirs.record(index);
            };
            let Origin { kin, item } = parts[index].origin;
            let mut items = Merger::default().items(self.kin[kin], self.base, self.sides);
            parts[index].complete(items.swap_remove(item).into_record(self.sides))
        })
    }
}

/// Which kin a record of the result comes from, and which of its items it is.
#[derive(Clone, Copy)]
struct Origin {
    kin: usize,
    item: usize,
}

/// One record of the result.
struct Item {
    source: Source,
    /// A conflict to mark before it.
    mark: Option<Comment>,
}

impl Item {
    fn into_record(self, [ours, theirs]: [&Edition; 2]) -> Record {
        let mut record = match self.source {
            Source::Kept(side, index) => side.of(ours, theirs).document.record(index),
            Source::Joined(record) => *record,
        };
        if let Some(mark) = self.mark {
            if let Some(text) = &mut record.verbatim {
                text.insert_str(0, &format!("{{{}}}\n", mark.text()));
            }
            record.preamble.insert(0, mark);
        }
        record
    }
}

enum Source {
    /// One side's record, with its bytes.
    Kept(Winner, usize),
    Joined(Box<Record>),
}

#[derive(Default)]
struct Merger {
    /// The game of the record at hand.
    game: Option<Game>,
    conflicts: usize,
}

pub fn merge<'a>(base: Option<&'a Edition>, ours: &'a Edition, theirs: &'a Edition) -> Merged<'a> {
    let (sides, frame) = (
        [ours, theirs],
        assemble::frame(&ours.document, &theirs.document),
    );
    let is_ours_unchanged =
        base.is_some_and(|base| base.document.text.string == ours.document.text.string);
    if is_ours_unchanged && theirs.document.file.is_json() == frame.file.is_json() {
        let (bytes, warning) =
            assemble::file(Content::AllOfTheirs, &ours.document, &theirs.document);
        let warnings = Vec::from_iter(warning);
        return Merged {
            bytes,
            conflicts: 0,
            warnings,
            base,
            sides,
            kin: Vec::new(),
            parts: None,
        };
    }

    let (kin, doubts) = kin::find(base, sides);
    let (mut merger, mut layout, mut has_joined) =
        (Merger::default(), Layout::new(base, sides, frame), false);
    for (kin_index, &own_kin) in kin.iter().enumerate() {
        for (index, item) in merger.items(own_kin, base, sides).into_iter().enumerate() {
            has_joined |= matches!(item.source, Source::Joined(_));
            layout.add(
                Origin {
                    kin: kin_index,
                    item: index,
                },
                item,
            );
        }
    }
    let (parts, mut warnings) = layout.finish();
    let (bytes, warning) = assemble::file(Content::Parts(&parts), &ours.document, &theirs.document);
    warnings.extend(warning);
    for doubt in doubts.iter().take(MOST_DOUBTS_NAMED) {
        let [one, other] = [0, 1].map(|side| {
            format!(
                "record {} of {}",
                doubt.records[side] + 1,
                sides[side].document.name()
            )
        });
        warnings.push(format!(
            "{one} and {other} may be one game, but {}; both are kept",
            doubt.reason
        ));
    }
    if doubts.len() > MOST_DOUBTS_NAMED {
        warnings.push(format!("in all, {} such pairs are kept", doubts.len()));
    }
    for side in sides.into_iter().filter(|side| side.has_unknown_fields) {
        if has_joined || side.document.file.is_json() != ours.document.file.is_json() {
            let name = side.document.name();
            warnings.push(format!(
                "{name} has fields that kifu doesn't know; records that were rewritten lack them"
            ));
        }
    }
    Merged {
        bytes,
        conflicts: merger.conflicts,
        warnings,
        base,
        sides,
        kin,
        parts: Some(parts),
    }
}

impl Merger {
    fn conflict(&mut self, why: &str) -> Comment {
        self.conflicts += 1;
        Comment::new(&format!("[%{CONFLICT}] {why}"))
    }

    fn items(
        &mut self,
        kin: Kin,
        base: Option<&Edition>,
        [ours, theirs]: [&Edition; 2],
    ) -> Vec<Item> {
        let base = base.zip(kin.base);
        let kept = |winner, index| Item {
            source: Source::Kept(winner, index),
            mark: None,
        };
        let meaning = |edition: &Edition, index: usize| edition.meanings[index];
        let (x, y) = match kin.sides {
            [Some(x), Some(y)] => (x, y),
            [x, y] => {
                let winner = if x.is_some() {
                    Winner::Ours
                } else {
                    Winner::Theirs
                };
                let index = x.or(y).unwrap_or_default();
                return match base {
                    None if kin.has_rival => {
                        let why = "Both replaced one record, perhaps by the same game. This is ours; theirs is kept too.";
                        vec![Item {
                            mark: Some(self.conflict(why)),
                            ..kept(winner, index)
                        }]
                    }
                    None => vec![kept(winner, index)],
                    Some((base, old))
                        if meaning(base, old) == meaning(winner.of(ours, theirs), index) =>
                    {
                        Vec::new()
                    }
                    Some(_) => {
                        let why = winner.of(
                            "They removed this record, and we changed it.",
                            "We removed this record, and they changed it.",
                        );
                        vec![Item {
                            mark: Some(self.conflict(why)),
                            ..kept(winner, index)
                        }]
                    }
                };
            }
        };
        let by_text = choose(
            base.map(|(base, old)| base.document.source(old)),
            ours.document.source(x),
            theirs.document.source(y),
        );
        if let Some(winner) = by_text.or_else(|| {
            choose(
                base.map(|(base, old)| meaning(base, old)),
                meaning(ours, x),
                meaning(theirs, y),
            )
        }) {
            return vec![kept(winner, winner.of(x, y))];
        }
        let (our_record, their_record) = (ours.record(x), theirs.record(y));
        if our_record.verbatim.is_some() || their_record.verbatim.is_some() {
            let mark =
                self.conflict("Both changed this record, and one can't be read whole. Ours comes first, then theirs.");
            return vec![
                Item {
                    mark: Some(mark),
                    ..kept(Winner::Ours, x)
                },
                kept(Winner::Theirs, y),
            ];
        }
        let sides = [
            meaning::of_record(&our_record),
            meaning::of_record(&their_record),
        ];
        let joined = self.record(
            base.map(|(base, old)| base.record(old)),
            our_record,
            their_record,
        );
        vec![match sides
            .iter()
            .position(|&side| side == meaning::of_record(&joined))
        {
            Some(0) => kept(Winner::Ours, x),
            Some(_) => kept(Winner::Theirs, y),
            None => Item {
                source: Source::Joined(joined.into()),
                mark: None,
            },
        }]
    }
}
