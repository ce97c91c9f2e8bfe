//! One record held to a filter, as the walk plays it.

use super::plan::{Condition, View};
use super::{FilterError, Plans};
use crate::check::{Header, Listener, Step, Verdict};
use crate::games::{Engine, Position, with_engine};
use crate::query::Finish;
use crate::syntax::{ParsedRecord, Score};
use crate::tags::DayOrder;

/// How many of a record's matches are wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    /// Only whether it has one.
    First,
    /// Every one, to be listed or marked.
    All,
}

/// A place in a record's text. Turns and set-ups are counted from 0, through all lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stop {
    Start,
    Turn(usize),
    Setup(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Match {
    ply: usize,
    pub stop: Stop,
    is_in_main_line: bool,
}

/// What a search made of one record.
pub struct Finding<'a> {
    /// It passes every filter.
    pub passes: bool,
    /// A fault kept some of its moves from being searched.
    pub is_partial: bool,
    /// Whether the filter fits its game. `None` if that is unknown, or is not the one asked for.
    pub fit: Option<Result<(), &'a FilterError>>,
    pub(super) matches: Vec<Match>,
    /// The filter asks of the move, so each match is a move and not just a position.
    pub(super) is_of_moves: bool,
}

impl Finding<'_> {
    /// The main line's plies that match, in order. 0 is the start.
    pub fn plies(&self) -> Vec<usize> {
        let in_main_line = self.matches.iter().filter(|found| found.is_in_main_line);
        let mut plies: Vec<usize> = in_main_line.map(|found| found.ply).collect();
        plies.dedup();
        plies
    }
}

/// The plies on end at which one view's tests of the board hold.
#[derive(Clone, Default)]
struct Run {
    length: usize,
    /// The ply at which it ends, so far.
    last_ply: usize,
    /// The matches that count once it is long enough.
    waiting: Vec<Match>,
}

impl Run {
    /// Adds a ply, or starts afresh with it.
    fn reach(&mut self, ply: usize) {
        if self.last_ply + 1 == ply {
            self.length += 1;
        } else {
            self.length = 1;
            self.waiting.clear();
        }
        self.last_ply = ply;
    }

    /// Takes back what follows `ply`.
    fn cut_after(&mut self, ply: usize) {
        if self.last_ply > ply {
            self.length = self.length.saturating_sub(self.last_ply - ply);
            self.last_ply = ply;
            self.waiting.retain(|found| found.ply <= ply);
        }
    }
}

pub struct Scan<'a> {
    plans: &'a Plans<'a>,
    extent: Extent,
    day_order: DayOrder,
    has_begun: bool,
    fit: Option<Result<(), &'a FilterError>>,
    passes_tags: bool,
    /// What is tested at each ply: nothing while there is no more to learn.
    views: &'a [View],
    /// One for each view.
    runs: [Run; 2],
    /// The runs of each line around the one that is being played.
    outer: Vec<[Run; 2]>,
    /// No move of the innermost variation has been played yet.
    is_at_branch: bool,
    matches: Vec<Match>,
    /// Which of the filter's comments have been found.
    comments_found: Vec<bool>,
    /// How many events have been counted, and how many turns are among them.
    counted: (usize, usize),
    setups: usize,
    /// The last ply of the main line.
    main_ply: usize,
}

impl<'a> Scan<'a> {
    pub fn new(plans: &'a Plans<'a>, extent: Extent, day_order: DayOrder) -> Scan<'a> {
        Scan {
            plans,
            extent,
            day_order,
            has_begun: false,
            fit: None,
            passes_tags: false,
            views: &[],
            runs: Default::default(),
            outer: Vec::new(),
            is_at_branch: false,
            matches: Vec::new(),
            comments_found: vec![false; plans.filter.comments.len()],
            counted: (0, 0),
            setups: 0,
            main_ply: 0,
        }
    }

    fn test_tags_and_start(&mut self, record: ParsedRecord, start: Option<&Position>) {
        let filter = self.plans.filter;
        let mut views: &[View] = &[];
        if let Some(game) = start.map(Position::game) {
            if filter
                .variant
                .is_some_and(|variant| variant.name() != game.name())
            {
                return;
            }
            if !filter.conditions.is_empty() {
                let planned = self.plans.views(game);
                self.fit = Some(planned.map(drop));
                let Ok(planned) = planned else { return };
                views = planned;
            }
        }
        let order = self.day_order;
        self.passes_tags = filter.tags.iter().all(|test| test.passes(record, order));
        if self.passes_tags
            && let Some(start) = start
        {
            self.views = views;
            with_engine!(start, start => self.test_without_move(start, 0, Stop::Start));
        }
    }

    /// Whether the line that is being played is searched.
    #[inline(always)]
    fn is_searching(&self) -> bool {
        self.outer.is_empty() || self.plans.filter.has_variations
    }

    /// The first move of a variation takes the place of the one before it.
    #[cold]
    fn take_back(&mut self, ply: usize) {
        for run in &mut self.runs {
            run.cut_after(ply - 1);
        }
    }

    /// Makes all the tests of a ply, once it has the right squares occupied for some view.
    #[inline(never)]
    fn test_step<E: Engine>(&mut self, record: &ParsedRecord, step: &Step<E>) {
        for (index, view) in self.views.iter().enumerate() {
            if view.holds(step.after) {
                self.runs[index].reach(step.ply);
                if view.moves.iter().all(|test| test.passes(step)) {
                    let stop = self.stop_after(record, step.index);
                    self.wait(index, step.ply, stop);
                }
                self.settle(index);
            }
        }
    }

    /// The place after the turn at an event.
    fn stop_after(&mut self, record: &ParsedRecord, index: usize) -> Stop {
        let (events, turns) = self.counted;
        let new = record.events[events..index]
            .iter()
            .filter(|event| event.kind.is_turn());
        self.counted = (index, turns + new.count());
        Stop::Turn(self.counted.1)
    }

    fn test_without_move(&mut self, position: &impl Engine, ply: usize, stop: Stop) {
        for (index, view) in self.views.iter().enumerate() {
            if view.holds(position) {
                self.runs[index].reach(ply);
                if view.moves.is_empty() {
                    self.wait(index, ply, stop);
                }
                self.settle(index);
            }
        }
    }

    fn wait(&mut self, index: usize, ply: usize, stop: Stop) {
        self.runs[index].waiting.push(Match {
            ply,
            stop,
            is_in_main_line: self.outer.is_empty(),
        });
    }

    fn settle(&mut self, index: usize) {
        let run = &mut self.runs[index];
        if run.length >= self.plans.filter.lasting && !run.waiting.is_empty() {
            self.matches.append(&mut run.waiting);
            if self.extent == Extent::First {
                self.views = &[];
            }
        }
    }

    pub fn end(mut self, record: ParsedRecord, verdict: &Verdict) -> Finding<'a> {
        let filter = self.plans.filter;
        let is_of_variant = filter.variant.is_none_or(|variant| {
            verdict
                .game
                .is_some_and(|game| game.name() == variant.name())
        });
        let outcome = || match (verdict.game, verdict.ending.score) {
            (Some(game), Some(score)) if let Some(side) = game.winner_by(score) => {
                Finish::Won(side)
            }
            (_, Some(Score::Draw)) => Finish::Drawn,
            _ => Finish::Open,
        };
        let is_candidate = self.passes_tags
            && is_of_variant
            && filter.outcome.is_none_or(|wanted| wanted == outcome());
        let passes = is_candidate
            && filter
                .plies
                .iter()
                .all(|counts| counts.contains(&verdict.plies))
            && !self.comments_found.contains(&false)
            && (filter.conditions.is_empty() || !self.matches.is_empty());
        let needs_moves = !(filter.conditions.is_empty()
            && filter.comments.is_empty()
            && filter.plies.is_empty());
        let is_cut_short = || {
            record.broken
                || filter.has_variations && record.has_variations
                || verdict.start.is_none()
                || crate::check::has_main_line_fault(record, verdict)
        };
        if !passes {
            self.matches.clear();
        }
        self.matches.sort_unstable();
        self.matches.dedup();
        let is_of_move =
            |it: &Condition| matches!(it, Condition::Move(_) | Condition::InAnyGame(_));
        Finding {
            passes,
            is_partial: is_candidate && needs_moves && !verdict.is_valid() && is_cut_short(),
            fit: self.fit,
            matches: self.matches,
            is_of_moves: passes && filter.conditions.iter().any(is_of_move),
        }
    }
}

impl Listener for Scan<'_> {
    fn begin(&mut self, header: Header, start: Option<&Position>) {
        // The record may be played again as another game.
        if self.has_begun {
            *self = Scan::new(self.plans, self.extent, self.day_order);
        }
        self.has_begun = true;
        self.test_tags_and_start(header.record, start);
    }

    #[inline(always)]
    fn step<E: Engine>(&mut self, record: &ParsedRecord, step: &Step<E>) {
        if self.outer.is_empty() {
            self.main_ply = step.ply;
        } else if !self.is_searching() {
            return;
        } else if std::mem::take(&mut self.is_at_branch) {
            self.take_back(step.ply);
        }
        for view in self.views {
            if view.occupancy.fits(step.after) {
                std::hint::cold_path();
                // Lending copies lets the positions stay in registers at the other plies.
                let (before, after) = (&step.before.clone(), &step.after.clone());
                return self.test_step(
                    record,
                    &Step {
                        before,
                        after,
                        ..*step
                    },
                );
            }
        }
    }

    fn setup<E: Engine>(&mut self, position: &E, _: usize) {
        self.setups += 1;
        if self.is_searching() {
            self.runs = Default::default();
            self.test_without_move(position, self.main_ply, Stop::Setup(self.setups - 1));
        }
    }

    fn comment(&mut self, text: &str) {
        if self.passes_tags && self.is_searching() {
            let wanted = self.plans.filter.comments.iter();
            for (words, is_found) in wanted.zip(&mut self.comments_found) {
                *is_found = *is_found || words.are_in(text.trim());
            }
        }
    }

    fn enter_variation(&mut self, _: usize) {
        self.outer.push(self.runs.clone());
        self.is_at_branch = true;
    }

    fn leave_variation(&mut self) {
        self.runs = self.outer.pop().unwrap_or_default();
        self.is_at_branch = false;
    }
}
