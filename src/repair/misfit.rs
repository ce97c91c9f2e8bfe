//! Telling a file that is read in the wrong way from one that is full of slips. Repairs of the
//! first kind of file are all false, however well each fits its record.

use super::readings;
use crate::check::Verdict;
use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic, Suggestion, SuggestionKind};
use crate::games::Game;
use crate::syntax::ParsedRecord;

/// Fewer records than this may all have slips by chance, and their errors are few enough to read.
const FEWEST_FAILURES: usize = 10;
const SAMPLE: usize = 24;
/// The sample ends once slips explain this many more records than they fail to.
const CLEAR_LEAD: usize = 4;
/// A record that is read in the wrong way fails within this many plies, or else on a point of
/// rules.
const EARLY: usize = 10;
/// Slips explain a record if this many edits mend it, or one for every so many plies.
const FEW_EDITS: usize = 3;
const PLIES_TO_AN_EDIT: usize = 8;

/// The finding that most of a file's records fail for one reason.
#[derive(Clone)]
pub struct Misfit {
    records: usize,
    failures: usize,
    /// The game in which most of them are legal, and the one that they were read as.
    fits: Option<(Game, Option<Game>)>,
    /// The number of a record that shows it.
    pub example: usize,
}

/// Why one record fails.
pub enum Cause {
    Slips,
    OtherGames {
        fitting: Vec<Game>,
        read_as: Option<Game>,
    },
    Unexplained,
}

/// Whether a record's main line can't be played to its end.
pub fn fails(record: ParsedRecord, verdict: &Verdict) -> bool {
    !verdict.is_valid() && verdict.game.is_some() && verdict.plies < record.main_line_length()
}

impl Cause {
    pub fn of(record: ParsedRecord, mut verdict: Verdict) -> Cause {
        let fitting: Vec<Game> = readings::fitting_games(record, verdict.game).collect();
        if !fitting.is_empty() {
            return Cause::OtherGames {
                fitting,
                read_as: verdict.game,
            };
        }
        let length = record.main_line_length();
        // An unreadable set-up, or a fault in the last move, says nothing about the other moves.
        if verdict.start.is_none() || verdict.plies + 1 == length {
            return Cause::Slips;
        }
        let ply = Some(verdict.plies + 1);
        let is_the_fault =
            |fault: &Diagnostic| fault.is_error() && fault.ply == ply && fault.variation.is_empty();
        let is_early = verdict.plies < EARLY;
        if !is_early
            && !verdict
                .diagnostics
                .iter()
                .any(|fault| is_the_fault(fault) && differs_by_game(fault.code))
        {
            return Cause::Slips;
        }
        verdict.diagnostics.retain(is_the_fault);
        let starts_out_of_turn = verdict.plies == 0
            && verdict
                .diagnostics
                .iter()
                .any(|fault| fault.code == Code::WrongSide);
        super::search_faults(record, &mut verdict);
        let most_edits = FEW_EDITS.min(length / 2).max(length / PLIES_TO_AN_EDIT);
        let explains = |repair: &Suggestion| match repair.kind {
            // Players who miss capture after capture are playing by other rules.
            SuggestionKind::Stood => repair.edits.len() <= 1,
            // On a board that is turned round, a first move more or less seems to mend every game.
            _ if starts_out_of_turn && repair.edits.iter().any(|edit| edit.ply > 0) => false,
            _ => repair.rest_legal && repair.edits.len() <= most_edits,
        };
        let mut repairs = verdict
            .diagnostics
            .iter()
            .flat_map(|fault| &fault.suggestions);
        if repairs.any(explains) {
            Cause::Slips
        } else {
            Cause::Unexplained
        }
    }
}

/// Whether a move with this fault may be legal under other rules.
fn differs_by_game(code: Code) -> bool {
    use Code::*;
    matches!(
        code,
        MustCapture
            | CaptureMore
            | UnfinishedCapture
            | Backward
            | Unreachable
            | KingMoves
            | RepeatJump
    )
}

impl Misfit {
    /// Judges `records` records by a sample of those that fail, which `failing` lists by number.
    pub fn find(
        records: usize,
        failing: &[usize],
        mut cause_of: impl FnMut(usize) -> Cause,
    ) -> Option<Misfit> {
        let failures = failing.len();
        if failures < FEWEST_FAILURES || 2 * failures <= records {
            return None;
        }
        let size = SAMPLE.min(failures);
        let (mut slips, mut misfits, mut fits) = (0, Vec::new(), Vec::new());
        // From both ends in turn, so that a sample that ends early isn't all from the start.
        for step in (0..size).map(|step| {
            if step % 2 == 0 {
                step / 2
            } else {
                size - 1 - step / 2
            }
        }) {
            let number = failing[step * failures / size];
            match cause_of(number) {
                Cause::Slips => slips += 1,
                Cause::Unexplained => misfits.push(number),
                Cause::OtherGames { fitting, read_as } => {
                    misfits.push(number);
                    fits.extend(fitting.into_iter().map(|game| (game, read_as)));
                }
            }
            if slips >= misfits.len() + CLEAR_LEAD {
                return None;
            }
        }
        if misfits.len() <= slips {
            return None;
        }
        let votes =
            |fit: &(Game, Option<Game>)| fits.iter().filter(|other| other.0 == fit.0).count();
        // Of equals, `max_by_key` takes the last, and the first is the likeliest.
        let best = fits.iter().rev().copied().max_by_key(votes);
        let fits = best.filter(|best| 2 * votes(best) > misfits.len());
        Some(Misfit {
            records,
            failures,
            fits,
            example: misfits.into_iter().min()?,
        })
    }

    /// What was found, and what to do about it.
    pub fn in_words(&self) -> String {
        let share = format!(
            "{} of the {} records tried fail",
            grouped(self.failures),
            grouped(self.records)
        );
        match self.fits {
            Some((game, read_as)) => format!(
                "{share}, and most of those are legal {}",
                readings::how(game, read_as)
            ),
            None => format!(
                "{share}, and neither slips nor another game explain most of those; \
                 the squares may be numbered in another way, or the rules may be ones that kifu doesn't know"
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(records: usize, failures: usize, cause: fn() -> Cause) -> Option<Misfit> {
        let failing: Vec<usize> = (1..=failures).collect();
        Misfit::find(records, &failing, |_| cause())
    }

    #[test]
    fn a_file_fails_as_a_whole_only_if_many_and_most_records_fail_unexplained() {
        assert!(find(19, 10, || Cause::Unexplained).is_some());
        assert!(find(20, 10, || Cause::Unexplained).is_none());
        assert!(find(9, 9, || Cause::Unexplained).is_none());
        assert!(find(100, 100, || Cause::Slips).is_none());
    }
}
