//! Going to a merge's conflicts, and settling them.

use super::app::App;
use super::cursor::{Navigate, text_order};
use super::editing::Edited;
use super::study::Study;
use kifu::MovePath;
use kifu::compare::{Conflict, Settled, Take, Unsettled};
use kifu::diagnostic::words::count;

const REMOVED: &str = "The record is left out when you save. u brings it back.";

impl Study {
    /// Each conflict, with the place at which it is shown.
    fn conflicts(&self) -> Vec<(MovePath, Conflict)> {
        let mut conflicts = Vec::new();
        for conflict in Conflict::all_in(&self.record) {
            let path = conflict.path();
            let opens_variation = path.played() == 0 && !path.is_main_line();
            let place = if opens_variation && path.upcoming(&self.record).is_some() {
                path.with_played(1)
            } else {
                path.clone()
            };
            conflicts.push((place.or_last_legal(&self.record), conflict));
        }
        conflicts.sort_by_cached_key(|(place, _)| text_order(place));
        conflicts
    }

    /// The conflict that the keys settle, its number, and how many the record has.
    pub fn conflict(&self) -> Option<(Conflict, usize, usize)> {
        let conflicts = self.conflicts();
        let numbered = conflicts.iter().zip(1..);
        let mut here = numbered.filter(|((place, _), _)| *place == self.cursor);
        let ((_, conflict), number) = here.nth(self.conflicts_passed)?;
        Some((conflict.clone(), number, conflicts.len()))
    }

    /// False if there is none after this place.
    fn go_to_next_conflict(&mut self) -> bool {
        let here = text_order(&self.cursor);
        let places = self.conflicts().into_iter().map(|(place, _)| place);
        let (at_cursor, others): (Vec<_>, Vec<_>) = places.partition(|place| *place == self.cursor);
        if self.conflicts_passed + 1 < at_cursor.len() {
            self.conflicts_passed += 1;
            return true;
        }
        let next = others.into_iter().find(|place| text_order(place) > here);
        next.map(|place| self.go(place)).is_some()
    }
}

impl App {
    pub(super) fn next_conflict(&mut self) {
        if !self.is_removed() && self.study.go_to_next_conflict() {
            return;
        }
        let Some(index) = self
            .open_file
            .next(self.study.index, |row| row.has_conflict)
        else {
            self.status = Ok("This file has no conflict.".to_owned());
            return;
        };
        self.switch_to(index);
        if let Some((place, _)) = self.study.conflicts().into_iter().next() {
            self.study.go(place);
        }
    }

    pub(super) fn settle(&mut self, take: Take) {
        let Some((conflict, ..)) = self.study.conflict() else {
            self.status = Err("There is no conflict here. n goes to the next.".to_owned());
            return;
        };
        let mut record = self.study.record.clone();
        let done = match (conflict.settle(&mut record, take), take) {
            (Err(why), _) => {
                self.status = refusal(why);
                return;
            }
            (Ok(Settled::RemoveRecord), _) => return self.remove_record(),
            (Ok(Settled::OtherRecordRemains), _) => {
                "Ours stays. Theirs is another record, which X removes."
            }
            (Ok(Settled::Done), Take::Ours) => "Took ours.",
            (Ok(Settled::Done), Take::Theirs) => "Took theirs.",
            (Ok(Settled::Done), Take::Both) => "Kept both.",
        };
        let is_broken = self.study.record.is_valid() && !record.is_valid();
        let warning = if is_broken {
            " That makes a fault, which N shows."
        } else {
            ""
        };
        self.edit(|study| {
            study.replace(record);
            Ok(String::new())
        });
        if self.status.is_ok() {
            self.status = Ok(format!("{done}{warning} {}", self.conflicts_left()));
        }
    }

    fn conflicts_left(&self) -> String {
        let next = self
            .open_file
            .next(self.study.index, |row| row.has_conflict);
        match self.study.conflicts().len() {
            0 if next.is_none() => "No conflict is left.".to_owned(),
            0 => "n goes to the next record's conflicts.".to_owned(),
            left => format!("{} left in this record.", count(left, "conflict")),
        }
    }

    pub(super) fn is_removed(&self) -> bool {
        self.open_file.is_removed(self.study.index)
    }

    pub(super) fn remove_record(&mut self) {
        self.open_file.set_removed(self.study.index, true);
        self.status = Ok(REMOVED.to_owned());
    }

    pub(super) fn undo(&mut self) {
        if self.is_removed() {
            self.open_file.set_removed(self.study.index, false);
            self.status = Ok("The record is back.".to_owned());
        } else {
            self.edit(Study::undo);
        }
    }
}

fn refusal(why: Unsettled) -> Edited {
    let advice = match why {
        Unsettled::OnlyOne => "Take ours with o, or theirs with T.",
        Unsettled::NotWhole => "Mend it in an editor first.",
        Unsettled::SidesUnknown | Unsettled::Outdated => {
            "B removes the mark and keeps the rest, for you to edit."
        }
    };
    Err(format!("Not settled: {why}. {advice}"))
}
