//! Putting repairs in order, with extra costs for odd marks, move numbers and results.

use super::{MOST_RIVALS, Repair, Search};
use crate::games::Engine;
use crate::repair::slip::{self, Cost};

/// More odd marks than this in one line tell no more.
const MOST_ODD_MARKS: Cost = 2;

impl<E: Engine> Search<'_, E> {
    /// The best of the repairs that make the line legal to its end, cheapest first.
    pub(super) fn ranked(&self, mut whole: Vec<Repair>) -> Vec<Repair> {
        whole.sort_by_key(|repair| repair.cost);
        whole.truncate(MOST_RIVALS);
        self.charge_for_unusual_forms(&mut whole);
        self.charge_for_marks_and_result(&mut whole);
        self.charge_for_numbers(&mut whole);
        // Among equals, an earlier move comes first: it is the one that nobody finds by looking.
        whole.sort_by_key(|repair| (repair.cost, repair.changes.first().map(|change| change.at)));
        self.distinct(whole, MOST_RIVALS)
    }

    fn charge_for_unusual_forms(&self, repairs: &mut [Repair]) {
        if self.writer_knows_unusual_forms() {
            return;
        }
        for repair in repairs {
            let inserted = repair.changes.iter().flat_map(|change| &change.inserted);
            let unusual = inserted.filter(|meant| meant.is_unusual()).count();
            repair.cost += slip::ODD_MARK * unusual as Cost;
        }
    }

    fn charge_for_marks_and_result(&self, repairs: &mut [Repair]) {
        let mut odd_marks: Vec<Cost> = Vec::new();
        for repair in repairs.iter_mut() {
            let (line, mut odd) = (self.turns(repair), 0);
            let end = self.play(
                self.start_under(repair),
                &line,
                &line,
                |position, text, legal| {
                    if text.has_odd_mark(position, legal) {
                        odd += 1;
                    }
                },
            );
            odd_marks.push(odd);
            if end
                .winner()
                .is_some_and(|winner| !self.may_win[winner as usize])
            {
                repair.cost += slip::WRONG_RESULT;
            }
        }
        // A writer who is loose with marks tells little by one more.
        let fewest = odd_marks.iter().copied().min().unwrap_or(0);
        let weight = if fewest == 0 { slip::ODD_MARK } else { 1 };
        for (repair, odd) in repairs.iter_mut().zip(odd_marks) {
            repair.cost += weight * (odd - fewest).min(MOST_ODD_MARKS);
        }
    }

    /// Numbers that are in step may have been added later, so only those out of step are evidence.
    fn charge_for_numbers(&self, repairs: &mut [Repair]) {
        let suits_numbers = |repair: &Repair| repair.growth() + self.surplus == 0;
        if self.surplus == 0 || !repairs.iter().any(suits_numbers) {
            return;
        }
        for repair in repairs {
            if !suits_numbers(repair) {
                repair.cost += slip::ODD_NUMBERS;
            }
        }
    }

    /// The first `most` repairs that lead to different play.
    pub fn distinct(&self, repairs: Vec<Repair>, most: usize) -> Vec<Repair> {
        let mut seen: Vec<Vec<E::Turn>> = Vec::new();
        let mut kept = Vec::new();
        for repair in repairs {
            if kept.len() == most {
                break;
            }
            // The rivals all differ from each other, and from any change of the moves.
            if repair.rival.is_none() {
                let (line, mut played) = (self.turns(&repair), Vec::new());
                let legal_part = &line[..line.len() - repair.remaining];
                self.play(self.start.clone(), legal_part, &line, |_, _, legal| {
                    played.push(legal)
                });
                if seen.contains(&played) {
                    continue;
                }
                seen.push(played);
            }
            kept.push(repair);
        }
        kept
    }
}
