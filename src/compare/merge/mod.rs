//! Joining two people's work on the same records, with or without the edition that both started from.

mod assemble;
mod comments;
mod lines;
mod record;
mod three_way;

use super::{Edition, meaning, pairing};
use crate::games::Game;
use crate::read::Document;
use crate::record::{Comment, Record};
use crate::syntax::command::CONFLICT;
use three_way::{Winner, choose};

pub(crate) struct Merged<'a> {
    pub bytes: Vec<u8>,
    pub conflicts: usize,
    pub warnings: Vec<String>,
    base: Option<&'a Edition>,
    sides: [&'a Edition; 2],
    kin: Vec<Kin>,
}

impl Merged<'_> {
    /// The records that `bytes` is meant to hold, in order, each with the verdict that it had where it came from.
    /// They are joined again one at a time, since all their trees would take many times the memory of the text.
    pub fn records(&self) -> impl Iterator<Item = Record> {
        let mut merger = Merger::default();
        let items = self.kin.iter().flat_map(move |&kin| merger.items(kin, self.base, self.sides));
        items.map(|item| item.into_record(self.sides.map(|side| &side.document)))
    }
}

/// One record of the result.
struct Item {
    source: Source,
    /// A conflict to mark before it.
    mark: Option<Comment>,
}

impl Item {
    fn into_record(self, [ours, theirs]: [&Document; 2]) -> Record {
        let mut record = match self.source {
            Source::Kept(side, index) => side.of(ours, theirs).record(index),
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

/// One record's index in the base, ours and theirs.
#[derive(Clone, Copy)]
struct Kin {
    base: Option<usize>,
    sides: [Option<usize>; 2],
}

#[derive(Default)]
struct Merger {
    /// The game of the record at hand.
    game: Option<Game>,
    conflicts: usize,
}

pub(crate) fn merge<'a>(base: Option<&'a Edition>, ours: &'a Edition, theirs: &'a Edition) -> Merged<'a> {
    let has_changed = base.is_none_or(|base| base.document.text.string != ours.document.text.string);
    let kin = if has_changed {
        kin(base, [ours, theirs])
    } else {
        (0..theirs.document.len()).map(|index| Kin { base: None, sides: [None, Some(index)] }).collect()
    };
    let (mut merger, mut has_joined) = (Merger::default(), false);
    let items = kin.iter().flat_map(|&kin| merger.items(kin, base, [ours, theirs]));
    let items = items.inspect(|item| has_joined |= matches!(item.source, Source::Joined(_))).collect();
    let (bytes, mut warnings) = assemble::file(items, &ours.document, &theirs.document, has_changed);
    for side in [ours, theirs].into_iter().filter(|side| side.has_unknown_fields) {
        if has_joined || side.document.file.is_json() != ours.document.file.is_json() {
            let name = side.document.name();
            warnings.push(format!("{name} has fields that kifu doesn't know; records that were rewritten lack them"));
        }
    }
    Merged { bytes, conflicts: merger.conflicts, warnings, base, sides: [ours, theirs], kin }
}

/// Every record that either side has, in the order of the result.
fn kin(base: Option<&Edition>, sides: [&Edition; 2]) -> Vec<Kin> {
    let descendants =
        sides.map(|side| pairing::pair_for_merge(base.map_or(&[], |base| &base.sketches), &side.sketches));
    let ancestors = [0, 1].map(|side| pairing::inverse(&descendants[side], sides[side].sketches.len()));
    let [our_new, their_new] = [0, 1].map(|side| {
        sides[side]
            .sketches
            .iter()
            .zip(&ancestors[side])
            .map(|(sketch, ancestor)| ancestor.is_none().then_some(sketch))
            .collect::<Vec<_>>()
    });
    let mut twins = pairing::pair(&our_new, &their_new);
    for (twin, ours) in twins.iter_mut().zip(&sides[0].sketches) {
        twin.take_if(|&mut y| ours.is_stranger_to(&sides[1].sketches[y]));
    }
    let twins = [twins.clone(), pairing::inverse(&twins, their_new.len())];
    let kin_of = |side: usize, index: usize| {
        let base = ancestors[side][index];
        let mut sides = [base.map_or(twins[side][index], |base| descendants[1 - side][base]); 2];
        sides[side] = Some(index);
        Kin { base, sides }
    };

    // The side that changed the order decides it. The other's own records follow their neighbours.
    let is_in_order = |side: usize| ancestors[side].iter().flatten().is_sorted();
    let lead = usize::from(is_in_order(0) && !is_in_order(1));
    let mut placed: Vec<_> = (0..ancestors[lead].len()).map(|index| (2 * index + 1, kin_of(lead, index))).collect();
    let others: Vec<_> = (0..ancestors[1 - lead].len()).map(|index| kin_of(1 - lead, index)).collect();
    let shared = others.iter().rposition(|kin| kin.sides[lead].is_some());
    let mut place = 0;
    for (index, kin) in others.into_iter().enumerate() {
        match kin.sides[lead] {
            Some(neighbour) => place = 2 * neighbour + 2,
            None if shared.is_none_or(|last| index > last) => placed.push((usize::MAX, kin)),
            None => placed.push((place, kin)),
        }
    }
    placed.sort_by_key(|(place, _)| *place);
    placed.into_iter().map(|(_, kin)| kin).collect()
}

impl Merger {
    fn conflict(&mut self, why: &str) -> Comment {
        self.conflicts += 1;
        Comment::new(&format!("[%{CONFLICT}] {why}"))
    }

    fn items(&mut self, kin: Kin, base: Option<&Edition>, [ours, theirs]: [&Edition; 2]) -> Vec<Item> {
        let base = base.zip(kin.base);
        let kept = |winner, index| Item { source: Source::Kept(winner, index), mark: None };
        let meaning = |edition: &Edition, index: usize| edition.sketches[index].meaning;
        let (x, y) = match kin.sides {
            [Some(x), Some(y)] => (x, y),
            [x, y] => {
                let winner = if x.is_some() { Winner::Ours } else { Winner::Theirs };
                let index = x.or(y).unwrap_or_default();
                return match base {
                    None => vec![kept(winner, index)],
                    Some((base, old)) if meaning(base, old) == meaning(winner.of(ours, theirs), index) => Vec::new(),
                    Some(_) => {
                        let why = winner.of(
                            "They removed this record, and we changed it.",
                            "We removed this record, and they changed it.",
                        );
                        vec![Item { mark: Some(self.conflict(why)), ..kept(winner, index) }]
                    }
                };
            }
        };
        let by_text = choose(
            base.map(|(base, old)| base.document.source(old)),
            ours.document.source(x),
            theirs.document.source(y),
        );
        if let Some(winner) =
            by_text.or_else(|| choose(base.map(|(base, old)| meaning(base, old)), meaning(ours, x), meaning(theirs, y)))
        {
            return vec![kept(winner, winner.of(x, y))];
        }
        let (our_record, their_record) = (ours.record(x), theirs.record(y));
        if our_record.verbatim.is_some() || their_record.verbatim.is_some() {
            let mark =
                self.conflict("Both changed this record, and one can't be read whole. Ours comes first, then theirs.");
            return vec![Item { mark: Some(mark), ..kept(Winner::Ours, x) }, kept(Winner::Theirs, y)];
        }
        let sides = [meaning::of_record(&our_record), meaning::of_record(&their_record)];
        let joined = self.record(base.map(|(base, old)| base.record(old)), our_record, their_record);
        vec![match sides.iter().position(|&side| side == meaning::of_record(&joined)) {
            Some(0) => kept(Winner::Ours, x),
            Some(_) => kept(Winner::Theirs, y),
            None => Item { source: Source::Joined(joined.into()), mark: None },
        }]
    }
}
