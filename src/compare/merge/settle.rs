//! Settling a conflict from its mark alone, by taking our side, theirs or both.

use super::mark::{self, MARKS};
use super::notes::VERDICTS;
use super::three_way::Winner;
use super::{Conflict, ConflictKind};
use crate::compare::meaning;
use crate::games::{GAME_TAG, GAME_TYPE_TAG, RULES_TAG, VARIANT_TAG};
use crate::record::{CommentList, Notes, Record, Tag, spell_nag};
use crate::syntax::Score;
use std::collections::HashSet;

/// The tags that can't hold two values.
const SETTINGS: [&str; 7] = [
    "Result",
    "FEN",
    "SetUp",
    GAME_TAG,
    GAME_TYPE_TAG,
    RULES_TAG,
    VARIANT_TAG,
];

/// Whose version stays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Take {
    /// That of the first file, or in git of the current branch.
    Ours,
    /// The other.
    Theirs,
    /// All that the merge kept. A tag gets both values.
    Both,
}

/// How a merge settles its own conflicts. `None` leaves them marked.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Preference {
    /// For those in the tags and the result.
    pub tags: Option<Take>,
    /// For all others.
    pub others: Option<Take>,
}

/// What settling a conflict came to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Settled {
    /// The record has the chosen version, and the mark is gone.
    Done,
    /// The record is unchanged, and the caller must take it out of its file.
    RemoveRecord,
    /// The mark is gone, but their version is another record of the file.
    OtherRecordRemains,
}

/// Why a conflict was left as it is.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unsettled {
    /// The mark doesn't tell the sides apart.
    #[error("this mark doesn't say which version is whose")]
    SidesUnknown,
    /// What the mark speaks of isn't there.
    #[error("the record has changed here since the merge")]
    Outdated,
    /// Both were asked for where only one can stand.
    #[error("a record can have only one of these")]
    OnlyOne,
    /// An edit would lose text.
    #[error("some of this record's text couldn't be read")]
    NotWhole,
}

impl Take {
    pub(super) fn side(self) -> Option<Winner> {
        match self {
            Take::Ours => Some(Winner::Ours),
            Take::Theirs => Some(Winner::Theirs),
            Take::Both => None,
        }
    }
}

impl Preference {
    /// Settles all that it can but the `earlier` marks, whose sides were other people's.
    /// Returns how many marks are gone.
    pub(super) fn settle(self, record: &mut Record, earlier: &HashSet<String>) -> usize {
        let before = Conflict::all_in(record).len();
        // Moves go last, and each kind from the end, so that the places of the rest hold.
        for moves_turn in [false, true] {
            for conflict in Conflict::all_in(record).iter().rev() {
                let (take, shifts_moves) = match conflict.kind() {
                    ConflictKind::Tags => (self.tags, false),
                    ConflictKind::Comments
                    | ConflictKind::Marks
                    | ConflictKind::RemovedMarks
                    | ConflictKind::Number => (self.others, false),
                    _ => (self.others, true),
                };
                if let Some(take) = take
                    && shifts_moves == moves_turn
                    && !earlier.contains(&meaning::wording(&conflict.mark))
                {
                    // One that can't be settled keeps its mark, and is counted.
                    let _ = conflict.settle_in_tree(record, take);
                }
            }
        }
        record.recheck();
        before - Conflict::all_in(record).len()
    }
}

impl Conflict {
    /// Keeps the chosen version, removes the mark, and replays the record.
    /// After an error the record says what it did before.
    pub fn settle(&self, record: &mut Record, take: Take) -> Result<Settled, Unsettled> {
        // Settling these changes nothing in the record but the mark.
        let only_unmarks = matches!(
            self.kind(),
            ConflictKind::RemovedRecord | ConflictKind::TwoRecords | ConflictKind::Unknown
        );
        let written = format!("{{{}}}", self.mark.text());
        let unmarked = match &record.verbatim {
            Some(text) if only_unmarks && text.matches(&written).count() == 1 => {
                Some(text.replacen(&written, "", 1).trim_start().to_owned())
            }
            _ if record.is_whole() => None,
            _ => return Err(Unsettled::NotWhole),
        };
        let settled = self.settle_in_tree(record, take)?;
        if settled != Settled::RemoveRecord {
            record.verbatim = unmarked;
            record.recheck();
        }
        Ok(settled)
    }

    fn settle_in_tree(&self, record: &mut Record, take: Take) -> Result<Settled, Unsettled> {
        let comments = self.place.list_mut(record).ok_or(Unsettled::Outdated)?;
        if comments.get(self.place.index) != Some(&self.mark) {
            return Err(Unsettled::Outdated);
        }
        match (self.kind(), take.side()) {
            (ConflictKind::Tags, side) => self.settle_tags(record, side)?,
            (_, None) => {}
            (ConflictKind::Comments, Some(side)) => return self.settle_comments(record, side),
            (ConflictKind::Marks, Some(side)) => self.settle_marks(record, side)?,
            (ConflictKind::Number, Some(side)) => self.settle_number(record, side)?,
            (ConflictKind::Setups, Some(side)) => return self.settle_setups(record, side),
            (ConflictKind::RemovedRecord | ConflictKind::RemovedMarks, Some(side))
                if self.is_changed_by(side)? => {}
            (ConflictKind::RemovedMarks, Some(_)) => self.remove_marks(record)?,
            (ConflictKind::TwoRecords, Some(Winner::Ours)) => {
                self.unmark(record);
                return Ok(Settled::OtherRecordRemains);
            }
            (ConflictKind::RemovedRecord | ConflictKind::TwoRecords, Some(_)) => {
                return match self.place.list {
                    CommentList::AboveTags | CommentList::Introduction => Ok(Settled::RemoveRecord),
                    _ => Err(Unsettled::Outdated),
                };
            }
            (_, Some(side)) => return self.settle_moves(record, side),
        }
        self.unmark(record);
        Ok(Settled::Done)
    }

    /// Whether `side` is the one that changed what the other removed or annotated.
    pub(super) fn is_changed_by(&self, side: Winner) -> Result<bool, Unsettled> {
        Ok(self.side().ok_or(Unsettled::SidesUnknown)? == side)
    }

    /// The numbers that we have there, and those that they have.
    fn numbers(&self) -> Result<[Vec<u32>; 2], Unsettled> {
        let [ours, theirs] = self
            .versions()
            .ok_or(Unsettled::SidesUnknown)?
            .map(|values| {
                let numbers = values.iter().map(|value| value.parse());
                numbers
                    .collect::<Result<_, _>>()
                    .or(Err(Unsettled::SidesUnknown))
            });
        Ok([ours?, theirs?])
    }

    pub(super) fn unmark(&self, record: &mut Record) {
        if let Some(comments) = self.place.list_mut(record) {
            comments.remove(self.place.index);
        }
    }

    fn notes<'a>(&self, record: &'a mut Record) -> Result<&'a mut Notes, Unsettled> {
        let last = self.path().played().checked_sub(1);
        let (line, last) = (self.place.line_mut(record).zip(last)).ok_or(Unsettled::Outdated)?;
        Ok(line.moves[last].notes_mut())
    }

    fn settle_comments(&self, record: &mut Record, side: Winner) -> Result<Settled, Unsettled> {
        let [ours, theirs] = self.counts().ok_or(Unsettled::SidesUnknown)?;
        let comments = self.place.list_mut(record).ok_or(Unsettled::Outdated)?;
        let at = self.place.index;
        let dropped = match side {
            Winner::Ours => at..=at.saturating_add(theirs),
            Winner::Theirs => at.checked_sub(ours).ok_or(Unsettled::Outdated)?..=at,
        };
        let marks = comments
            .get(dropped.clone())
            .map(|dropped| dropped.iter().filter(|one| Conflict::is_mark(one)).count());
        if marks != Some(1) {
            return Err(Unsettled::Outdated);
        }
        comments.drain(dropped);
        Ok(Settled::Done)
    }

    fn settle_marks(&self, record: &mut Record, side: Winner) -> Result<(), Unsettled> {
        let [ours, theirs] = self.numbers()?;
        let (kept, other) = side.of((&ours, &theirs), (&theirs, &ours));
        let nags = &mut self.notes(record)?.nags;
        for verdicts in VERDICTS {
            if kept.iter().any(|nag| verdicts.contains(nag)) {
                nags.retain(|nag| {
                    !verdicts.contains(nag) || kept.contains(nag) || !other.contains(nag)
                });
            }
        }
        Ok(())
    }

    fn remove_marks(&self, record: &mut Record) -> Result<(), Unsettled> {
        let removed = mark::values(&self.mark, MARKS).ok_or(Unsettled::SidesUnknown)?;
        let notes = self.notes(record)?;
        notes.nags.retain(|&nag| !removed.contains(&spell_nag(nag)));
        notes.marks.retain(|mark| !removed.contains(mark));
        Ok(())
    }

    fn settle_number(&self, record: &mut Record, side: Winner) -> Result<(), Unsettled> {
        let [ours, theirs] = self.numbers()?;
        self.notes(record)?.number = side.of(ours, theirs).pop();
        Ok(())
    }

    fn settle_setups(&self, record: &mut Record, side: Winner) -> Result<Settled, Unsettled> {
        let setups = match self.path().played() {
            0 => &mut (self.place.line_mut(record).ok_or(Unsettled::Outdated)?).setups,
            _ => &mut self.notes(record)?.setups,
        };
        let [ours, theirs] = self.counts().ok_or(Unsettled::SidesUnknown)?;
        if ours.checked_add(theirs) != Some(setups.len())
            || self.place.list != CommentList::AfterSetup(0)
        {
            return Err(Unsettled::SidesUnknown);
        }
        setups[0].comments.remove(self.place.index);
        setups.drain(side.of(0..theirs, theirs..setups.len()));
        Ok(Settled::Done)
    }

    fn settle_tags(&self, record: &mut Record, side: Option<Winner>) -> Result<(), Unsettled> {
        let sides = self.versions().ok_or(Unsettled::SidesUnknown)?;
        let [Some(ours), Some(theirs)] = sides.map(|values| tags_in(&values)) else {
            return Err(Unsettled::SidesUnknown);
        };
        // Writing the record may have respelled a tag's name.
        let name = |tag: &Tag| tag.written_name().to_lowercase();
        let disputed: HashSet<_> = ours.iter().chain(&theirs).map(name).collect();
        let is_disputed = |tag: &Tag| disputed.contains(&name(tag));
        let chosen = match side {
            Some(side) => side.of(&ours, &theirs).clone(),
            None => both_tags(&ours, &theirs)?,
        };
        if let [tag] = &chosen[..]
            && tag.is("Result")
            && ours.len() == theirs.len()
            && let Some(score) = Score::parse(&tag.value)
        {
            record.write_score(score);
            return Ok(());
        }
        let standing = record.tags.iter().filter(|tag| is_disputed(tag));
        if side == Some(Winner::Ours) && standing.eq(&chosen) {
            return Ok(());
        }
        if let Some(tag) = chosen.iter().find(|tag| tag.is("Result")) {
            record.score = Score::parse(&tag.value);
        }
        let place = record.tags.iter().position(is_disputed);
        record.tags.retain(|tag| !is_disputed(tag));
        let place = place.unwrap_or(record.tags.len());
        record.tags.splice(place..place, chosen);
        Ok(())
    }
}

/// The tags in a list of names and values.
fn tags_in(values: &[String]) -> Option<Vec<Tag>> {
    let (pairs, []) = values.as_chunks() else {
        return None;
    };
    Some(
        pairs
            .iter()
            .map(|[name, value]| Tag::new(name, value))
            .collect(),
    )
}

fn both_tags(ours: &[Tag], theirs: &[Tag]) -> Result<Vec<Tag>, Unsettled> {
    let mut all = ours.to_vec();
    all.extend(theirs.iter().filter(|tag| !ours.contains(tag)).cloned());
    let is_setting = |tag: &Tag| SETTINGS.iter().any(|name| tag.is(name));
    if all.iter().any(is_setting) {
        return Err(Unsettled::OnlyOne);
    }
    Ok(match (ours, theirs) {
        ([one], [other]) => vec![Tag::new(
            &one.name,
            &format!("{} / {}", one.value, other.value),
        )],
        _ => all,
    })
}
