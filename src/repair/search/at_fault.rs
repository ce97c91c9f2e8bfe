//! The slips that show at once, since they break a move's form or shift whose turn it is.

use super::propose::{choice, collect, turn};
use super::{Repair, Search, Trial};
use crate::games::{Conventions, Engine};
use crate::repair::slip::{self, LONGEST};
use std::rc::Rc;

impl<E: Engine> Search<'_, E> {
    pub(super) fn at_the_fault(&self, trial: &Trial<E>, found: &mut Vec<Repair>) {
        let (_, Some(original)) = trial.turns[trial.fault()] else {
            return;
        };
        self.wrong_characters(trial, found);
        self.other_moves(trial, trial.fault(), found);
        self.one_move_too_many(trial, found);
        self.left_out_move(trial, found);
        if let Some((_, stray)) = &self.recorded[original].stray {
            self.move_read_as_stray_text(trial, stray, found);
        }
        self.move_broken_in_two(trial, found);
        self.moves_run_together(trial, found);
    }

    fn wrong_characters(&self, trial: &Trial<E>, found: &mut Vec<Repair>) {
        let fault = trial.fault();
        let (faulty, _) = trial.turns[fault];
        let mut variants =
            collect(|meant| slip::in_characters(&faulty.text, self.start.game(), meant));
        if faulty.written().is_none() {
            variants = self.best_spellings(&trial.positions[fault], variants);
        }
        self.replace(trial, fault, &variants, found);
    }

    fn one_move_too_many(&self, trial: &Trial<E>, found: &mut Vec<Repair>) {
        let fault = trial.fault();
        let is_twice = fault > 0 && trial.turns[fault].0.repeats(trial.turns[fault - 1].0);
        let cost = if is_twice {
            slip::WRITTEN_TWICE
        } else {
            slip::STRAY_MOVE
        };
        self.attempt(trial, fault, 1, &[], cost, found);
    }

    fn left_out_move(&self, trial: &Trial<E>, found: &mut Vec<Repair>) {
        let legal = self.legal_turns(&trial.positions[trial.fault()]);
        let cost = slip::LEFT_OUT + choice(legal.len());
        let guesses = legal.into_iter().map(|turn| (turn, None));
        self.guess(trial, trial.fault(), 0, guesses, |_| cost, found);
    }

    fn move_read_as_stray_text(&self, trial: &Trial<E>, stray: &str, found: &mut Vec<Repair>) {
        let first = found.len();
        for (meant, cost) in collect(|meant| slip::in_characters(stray, self.start.game(), meant)) {
            self.attempt(trial, trial.fault(), 0, &[&meant], cost, found);
        }
        // The new change is the only one that no other repair shares.
        let changes = found[first..]
            .iter_mut()
            .flat_map(|repair| &mut repair.changes);
        for change in changes.filter_map(Rc::get_mut) {
            change.replaces_stray = true;
        }
    }

    fn move_broken_in_two(&self, trial: &Trial<E>, found: &mut Vec<Repair>) {
        let fault = trial.fault();
        let alphabet = Conventions::of(self.start.game()).move_characters;
        for first in fault.saturating_sub(1)..=fault {
            let Some([(one, _), (other, _)]) = trial.turns.get(first..first + 2) else {
                continue;
            };
            if one.text.len() + other.text.len() >= LONGEST {
                continue;
            }
            let joined = collect(|meant| {
                // Each character of the alphabet, and then none.
                for joint in alphabet.split("").skip(1) {
                    let cost = if joint == "+" {
                        slip::MISSING_PLUS
                    } else {
                        slip::SPACE_IN_MOVE
                    };
                    meant(&[&one.text, joint, &other.text].concat(), cost);
                }
            });
            for (meant, cost) in self.best_spellings(&trial.positions[first], joined) {
                self.attempt(trial, first, 2, &[&meant], cost, found);
            }
        }
    }

    /// The space between two moves is missing, or another character stands for it.
    fn moves_run_together(&self, trial: &Trial<E>, found: &mut Vec<Repair>) {
        let fault = trial.fault();
        let text = &trial.turns[fault].0.text;
        if text.len() >= 2 * LONGEST {
            return;
        }
        for (at, character) in text.char_indices().skip(1).take(LONGEST) {
            let first = turn(&text[..at]);
            let seconds = [
                (&text[at..], slip::MISSING_CHARACTER),
                (&text[at + character.len_utf8()..], slip::WRONG_CHARACTER),
            ];
            for (second, cost) in seconds {
                self.attempt(trial, fault, 1, &[&first, &turn(second)], cost, found);
            }
        }
    }
}
