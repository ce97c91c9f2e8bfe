//! The walks that fill an opening tree, statistics and standings.

use super::{CheckedRecord, ReadError, Reader, RecordStart, Visit, Visitor};
use crate::check::{Ply, has_main_line_fault};
use crate::diagnostic::{Code, Diagnostic};
use crate::games::{Play, Position};
use crate::query::{Encounter, Finish, GroupKey, Grouping, OpeningTree, Route, Scope, Stats};

/// How much of a record's main line could be replayed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Replayed {
    /// All of it.
    Whole,
    /// What stands before a fault, which may be nothing.
    InPart,
}

impl CheckedRecord<'_> {
    /// What the record means for each player that it names.
    pub fn encounter(&self) -> Encounter {
        let finish = Finish::of(self.winner(), self.result());
        let is_guessed = self.verdict.is_winner_guessed(self.parsed);
        let game = self
            .game()
            .filter(|_| self.plies() > 0 || !self.verdict.assumed);
        Encounter::new(|role| self.tag_for(role), self.plies(), finish, is_guessed)
            .scored_as(game, self.tag("Result"))
    }

    /// How much of its main line could be replayed.
    pub fn replayed(&self) -> Replayed {
        // Such a fault may hide moves, which then aren't there to be counted.
        let hides_moves = |fault: &Diagnostic| {
            fault.is_error() && matches!(fault.code(), Code::Unclosed | Code::Limit)
        };
        let is_whole = self.is_valid()
            || self.start().is_some()
                && !has_main_line_fault(self.parsed, &self.verdict)
                && !self.verdict.diagnostics.iter().any(hides_moves);
        if is_whole {
            Replayed::Whole
        } else {
            Replayed::InPart
        }
    }
}

/// What a record adds to the results of the two colours.
fn finish(record: &CheckedRecord) -> Finish {
    Finish::of(record.winner(), record.result())
        .unless_bye(record.plies(), |role| record.tag_for(role))
}

impl Reader<'_> {
    /// Adds every record to a tree, on several threads. `report` hears of each record, and of
    /// each error that the iterator would yield. The first error that it returns ends the run.
    pub fn add_to_tree<E: Send>(
        self,
        tree: &mut OpeningTree,
        mut report: impl FnMut(Result<Replayed, ReadError>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let scope = tree.scope.clone();
        let visitor = || RouteVisitor {
            scope: &scope,
            route: Route::default(),
        };
        self.walk(visitor, |output| {
            report(output.map(|(route, finish, replayed)| {
                tree.add_route(route, finish);
                replayed
            }))
        })
    }

    /// As [`Reader::add_to_tree`], for statistics.
    pub fn add_to_stats<E: Send>(
        self,
        stats: &mut Stats,
        mut report: impl FnMut(Result<Replayed, ReadError>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let grouping = stats.grouping;
        let visitor = || GroupVisitor {
            grouping,
            opening: Vec::new(),
            plies_left: 0,
        };
        self.walk(visitor, |output| {
            report(output.map(|(key, finish, is_guessed, replayed)| {
                stats.count(key, finish, is_guessed);
                replayed
            }))
        })
    }
}

struct RouteVisitor<'a> {
    scope: &'a Scope,
    route: Route,
}

impl Visitor for RouteVisitor<'_> {
    type Output = (Route, Finish, Replayed);

    fn begin(&mut self, record: &RecordStart) -> Visit {
        if let Some(start) = record.position() {
            self.route = Route::new(self.scope, start);
        }
        Visit::MainLine
    }

    #[inline]
    fn ply(&mut self, ply: &Ply) {
        if self.route.is_open() {
            self.route.step(ply.key(), || ply.play());
        }
    }

    fn setup(&mut self, position: &Position) {
        self.route.arrive(position.key());
    }

    fn end(mut self, record: CheckedRecord) -> Self::Output {
        self.route.keep_first_visits();
        (self.route, finish(&record), record.replayed())
    }
}

struct GroupVisitor {
    grouping: Grouping,
    opening: Vec<Play>,
    plies_left: usize,
}

impl Visitor for GroupVisitor {
    type Output = (GroupKey, Finish, bool, Replayed);

    fn begin(&mut self, record: &RecordStart) -> Visit {
        let is_usual = |start: &Position| start.key() == start.game().start().key();
        if self.grouping.plies() == 0 || !record.position().is_some_and(is_usual) {
            return Visit::Nothing;
        }
        self.plies_left = self.grouping.plies();
        Visit::MainLine
    }

    #[inline]
    fn ply(&mut self, ply: &Ply) {
        if self.plies_left > 0 {
            self.plies_left -= 1;
            self.opening.push(ply.play());
        }
    }

    fn setup(&mut self, _: &Position) {
        self.plies_left = 0;
    }

    fn end(self, record: CheckedRecord) -> Self::Output {
        let tag_for = |role| record.tag_for(role);
        let key = self.grouping.key(record.game(), &self.opening, tag_for);
        let is_guessed = record.verdict.is_winner_guessed(record.parsed);
        (key, finish(&record), is_guessed, record.replayed())
    }
}
