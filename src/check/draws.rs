//! Where a draw could first be claimed. Few ask, so it takes a walk of its own.

use super::numbering::DueNumber;
use super::walk::{Observer, Step, walk};
use super::{Header, MoveNumber, PlyNumbers};
use crate::diagnostic::Span;
use crate::games::{DrawCount, DrawRule, Engine, Position, with_engine};
use crate::syntax::ParsedRecord;
use std::collections::HashMap;

/// The first ply of a main line after which a draw could be claimed under one rule.
/// [`CheckedRecord::draws`](crate::CheckedRecord::draws) finds them.
#[derive(Clone, Debug)]
pub struct DrawClaim {
    rule: DrawRule,
    ply: usize,
    number: MoveNumber,
    /// How the rule was met.
    pub(crate) reason: String,
    /// Where the move is written.
    pub(crate) span: Span,
    pub(crate) position: Position,
}

impl DrawClaim {
    /// The rule that is met.
    pub fn rule(&self) -> DrawRule {
        self.rule
    }

    /// The ply that meets it, counted from 1 at the record's start.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The number of that move.
    pub fn number(&self) -> MoveNumber {
        self.number
    }

    /// How the rule was met, in plain words.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// Such as `Black's move 30`.
    pub(crate) fn move_in_words(&self) -> String {
        self.number.in_words(self.position.game().first_mover())
    }
}

/// A claim for each rule that the main line's legal plies meet, in order of ply.
pub fn draw_claims(record: ParsedRecord, start: &Position) -> Vec<DrawClaim> {
    let header = Header::of(record);
    let mut numbers = PlyNumbers::START;
    if header.fen.is_some() {
        numbers.restart_after(0);
    }
    let mut claims = with_engine!(start, engine => {
        let mut finder = DrawFinder {
            record,
            numbers,
            occurrences: HashMap::new(),
            counts: Vec::new(),
            claims: Vec::new(),
        };
        finder.start_from(engine, 0);
        walk(record, engine, DueNumber::first(header, engine), &mut finder);
        finder.claims
    });
    claims.sort_by_key(|claim| (claim.ply, claim.rule));
    claims
}

struct DrawFinder<'a, E> {
    record: ParsedRecord<'a>,
    numbers: PlyNumbers,
    /// For each position, the ply after which it first stood, and how often it has.
    occurrences: HashMap<E, (usize, usize)>,
    /// The counts that are running, each with the plies that it has lasted.
    counts: Vec<(DrawCount, usize)>,
    claims: Vec<DrawClaim>,
}

impl<E: Engine> DrawFinder<'_, E> {
    fn start_from(&mut self, position: &E, ply: usize) {
        self.counts.clear();
        self.occurrences.clear();
        self.occurrences.insert(position.as_in_fen(), (ply, 1));
    }

    fn is_claimed(&self, rule: DrawRule) -> bool {
        self.claims.iter().any(|claim| claim.rule == rule)
    }

    /// Notes the position after a move. If that makes a repetition, says so in words.
    fn repetition(&mut self, step: &Step<E>) -> Option<String> {
        if self.is_claimed(DrawRule::Repetition) {
            return None;
        }
        let entry = self.occurrences.entry(step.after.as_in_fen());
        let (first_ply, times) = entry.or_insert((step.ply, 0));
        *times += 1;
        (*times == step.after.occurrences_for_a_draw()).then(|| {
            let nth = if *times == 3 { "third" } else { "fourth" };
            let plies = step.ply - *first_ply;
            format!("the position has occurred for the {nth} time in {plies} plies")
        })
    }

    /// Adds a ply to the counts that go on through a move, and drops the others.
    fn advance_counts(&mut self, step: &Step<E>) {
        let mut running = Vec::new();
        step.before.draw_counts(step.turn, step.after, &mut running);
        let lasted = |count: DrawCount| {
            let earlier = self.counts.iter().find(|(known, _)| *known == count);
            (count, earlier.map_or(1, |(_, plies)| plies + 1))
        };
        self.counts = running.into_iter().map(lasted).collect();
    }
}

impl<E: Engine> Observer<E> for DrawFinder<'_, E> {
    fn step(&mut self, step: &Step<E>) {
        let number = self.numbers.of(&self.record, step);
        let mut met = Vec::new();
        if let Some(reason) = self.repetition(step) {
            met.push((DrawRule::Repetition, reason));
        }
        self.advance_counts(step);
        for &(count, plies) in &self.counts {
            if plies == 2 * count.moves {
                let reason = format!("{} for {} moves", count.state, count.moves);
                met.push((count.rule, reason));
            }
        }
        for (rule, reason) in met {
            // A move that wins ends the game before anyone can claim.
            if !self.is_claimed(rule) && step.after.winner().is_none() {
                self.claims.push(DrawClaim {
                    rule,
                    ply: step.ply,
                    number,
                    reason,
                    span: self.record.turn_span(step.index),
                    position: step.after.clone().into(),
                });
            }
        }
    }

    fn setup(&mut self, _: usize, position: &E, ply: usize) {
        self.numbers.restart_after(ply);
        self.start_from(position, ply);
    }

    fn enter_variation(&mut self, _: usize, _: usize) -> bool {
        false
    }
}
