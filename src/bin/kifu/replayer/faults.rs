//! Going to a file's faults, and making the repairs that are suggested for them.

use super::app::App;
use super::cursor::{Navigate, text_order};
use super::dialog::Answer;
use super::study::Study;
use kifu::{MovePath, Suggestion};

/// How many of a fault's suggestions are shown.
const MOST_SUGGESTIONS: usize = 3;

impl Study {
    /// The suggestions for the fault at the cursor.
    pub fn suggestions(&self) -> &[Suggestion] {
        let all = self.fault().map_or(&[][..], |fault| fault.suggestions());
        &all[..all.len().min(MOST_SUGGESTIONS)]
    }

    /// The places at which the faults are shown, in the order of the text.
    fn faults(&self) -> Vec<MovePath> {
        let record = &self.record;
        let mut places = Vec::new();
        for fault in record.diagnostics().iter().filter(|found| found.is_error()) {
            places.push(match fault.path() {
                Some(path) if record.move_at(path).is_some() => {
                    path.with_played(path.played() - 1).or_last_legal(record)
                }
                _ => MovePath::START.end(record),
            });
        }
        places.sort_by_cached_key(text_order);
        places
    }
}

impl App {
    pub(super) fn next_fault(&mut self) {
        let here = text_order(&self.study.cursor);
        let mut places = self.study.faults().into_iter();
        if let Some(place) = places.find(|place| text_order(place) > here) {
            return self.study.go(place);
        }
        let Some(index) = self.open_file.next(self.study.index, |row| !row.is_valid) else {
            self.status = Ok("This file has no fault.".to_owned());
            return;
        };
        self.switch_to(index);
        if let Some(place) = self.study.faults().into_iter().next() {
            self.study.go(place);
        }
    }

    /// Applies the only suggestion, or asks which.
    pub(super) fn offer_repairs(&mut self) {
        match self.study.suggestions() {
            [] if self.study.fault().is_none() => {
                self.status = Err("There is no fault here. N goes to the next.".to_owned())
            }
            [] => self.status = Err("There is no suggestion. m enters the move.".to_owned()),
            [_] => self.repair(0),
            several => {
                let texts = several.iter().map(Suggestion::message);
                self.mode = self.numbered_menu("Apply which suggestion?", texts, Answer::Repair);
            }
        }
    }

    pub(super) fn repair(&mut self, index: usize) {
        let study = &self.study;
        let Some((fault, suggestion)) = study.fault().zip(study.suggestions().get(index)) else {
            return;
        };
        if let Some(game) = suggestion.game() {
            return self.edit(|study| study.set_game(game));
        }
        if suggestion.edits().is_empty() {
            self.status = Err("That suggestion can't be made here. m enters the move.".to_owned());
            return;
        }
        let repaired = self
            .open_file
            .file
            .repaired(&study.record, fault, suggestion);
        self.edit(|study| {
            study.check_whole()?;
            study.replace(repaired.ok_or("That repair can't be made in this record.")?);
            study.forward();
            Ok("Repaired. u undoes it, and N goes to the next fault.".to_owned())
        });
    }
}
