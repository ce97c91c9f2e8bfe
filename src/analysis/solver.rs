//! The way in: how hard to search, and why a position can't be searched.

use super::search::Search;
use super::{Review, Solution, judge, problems, review, setup, solve};
use crate::games::{Position, Tactics, with_engine};
use crate::record::Record;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// The largest table, which takes 16 MB.
const MOST_ENTRIES: u64 = 1 << 20;

/// Searches for what can be forced.
///
/// It is bounded by the positions that it visits, never by the clock, so it gives the same answer
/// on every machine. Each call runs on the caller's thread.
#[derive(Clone, Debug)]
pub struct Solver {
    effort: f64,
    pub(super) depth: Option<usize>,
    stop: Option<Arc<AtomicBool>>,
}

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The position is illegal, unknown or over, for this reason.
    #[error("{0}")]
    Position(String),
    /// Trying every line to the [depth](Solver::depth) that was asked for would take too long.
    #[error(
        "this position is too large to try every line of {wanted} plies; there is no win within {searched}, and more effort goes further"
    )]
    TooDeep {
        /// The plies that were asked for.
        wanted: usize,
        /// The plies to which every line was tried.
        searched: usize,
    },
    /// The flag of [`Solver::stop_when`] was set.
    #[error("the search was stopped")]
    Stopped,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl Solver {
    /// The most plies that [`Solver::depth`] takes.
    pub const MOST_PLIES: usize = super::deepening::FARTHEST as usize;
    /// The efforts that [`Solver::effort`] takes.
    pub const EFFORTS: std::ops::RangeInclusive<f64> = 0.001..=1e6;

    /// With an effort of 1.
    pub fn new() -> Solver {
        Solver {
            effort: 1.0,
            depth: None,
            stop: None,
        }
    }

    /// Multiplies the bound on the positions that are visited. A factor outside
    /// [`Solver::EFFORTS`] counts as the nearest within.
    pub fn effort(mut self, factor: f64) -> Solver {
        self.effort = factor
            .max(*Solver::EFFORTS.start())
            .min(*Solver::EFFORTS.end());
        self
    }

    /// Has [`Solver::solve`] try every line of this many plies, so that it misses no win of that
    /// length. It reports no longer one.
    pub fn depth(mut self, plies: usize) -> Solver {
        self.depth = Some(plies.min(Solver::MOST_PLIES));
        self
    }

    /// Ends a search with [`SolveError::Stopped`] soon after another thread sets the flag.
    pub fn stop_when(mut self, flag: Arc<AtomicBool>) -> Solver {
        self.stop = Some(flag);
        self
    }

    /// What can be forced in a position.
    pub fn solve(&self, position: &Position) -> Result<Solution, SolveError> {
        self.solve_and_judge(position, &[])
    }

    /// What can be forced in a record's set-up. If it has moves, they get a
    /// [verdict](Solution::verdict) as its solution.
    ///
    /// ```
    /// use kifu::analysis::{Solver, Verdict};
    ///
    /// let record = "[GameType \"21\"] [FEN \"W:WK19:BK31\"] 1. 19-23 31-27 2. 23x32 *".parse()?;
    /// let solution = Solver::new().solve_record(&record)?;
    /// assert_eq!(solution.verdict(), Some(&Verdict::Holds));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_record(&self, record: &Record) -> Result<Solution, SolveError> {
        let position = setup::position_after(record, 0)?;
        let recorded = judge::recorded_solution(record, &position);
        let mut solution = self.solve_and_judge(&position, &recorded)?;
        if !record.main_line().moves().is_empty() {
            solution.verdict.get_or_insert(super::Verdict::Unproven);
        }
        Ok(solution)
    }

    /// What can be forced after so many plies of a record's main line.
    pub fn solve_after(&self, record: &Record, plies: usize) -> Result<Solution, SolveError> {
        self.solve(&setup::position_after(record, plies)?)
    }

    /// The moves of a record's main line that lose by force, its shots, and what was missed. It
    /// goes up to any fault.
    ///
    /// ```
    /// use kifu::analysis::{FindingKind, Solver};
    ///
    /// let game = "[GameType \"20\"] 1. 33-28 18-22 2. 39-33 *".parse()?;
    /// let review = Solver::new().analyze(&game)?;
    /// let blunder = &review.findings()[0];
    /// assert_eq!((blunder.ply(), blunder.kind()), (3, FindingKind::Loses));
    /// assert_eq!(blunder.fact().to_string(), "Black gains a man");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze(&self, record: &Record) -> Result<Review, SolveError> {
        review::of(record, self)
    }

    /// A problem for each shot of a record's review, played or missed, whose first move is the only
    /// one that works. Each [holds](super::Verdict::Holds) under this solver.
    pub fn problems(&self, record: &Record, review: &Review) -> Result<Vec<Record>, SolveError> {
        problems::of(record, review, self)
    }

    /// `recorded` has the position after each move of a claimed solution.
    fn solve_and_judge(
        &self,
        position: &Position,
        recorded: &[Position],
    ) -> Result<Solution, SolveError> {
        if let Some(flaw) = setup::flaw_of_position(position) {
            return Err(SolveError::Position(flaw));
        }
        position
            .legal_plays()
            .map_err(|fault| SolveError::Position(fault.message().into()))?;
        with_engine!(position, engine => solve::of(engine, recorded, self))
    }

    /// A default number of positions, times the effort.
    pub(super) fn budget(&self, positions: u64) -> u64 {
        (positions as f64 * self.effort) as u64
    }

    /// A search whose table has `entries` at the default effort.
    pub(super) fn search<E: Tactics>(&self, entries: u64) -> Search<'_, E> {
        let for_depth = if self.depth.is_some() {
            MOST_ENTRIES
        } else {
            1 << 10
        };
        let entries = self.budget(entries).clamp(for_depth, MOST_ENTRIES);
        Search::new(entries as usize, self.stop.as_deref())
    }
}
