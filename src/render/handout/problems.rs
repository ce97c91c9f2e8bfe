//! Which positions of a record a handout shows, and which moves answer each.

use super::solution::{self, Step, steps};
use crate::games::Position;
use crate::query::find::is_mark;
use crate::record::{Line, MoveNumber, Record};
use crate::render::captions::outcome;
use crate::syntax::{Score, TagRole};

#[derive(Clone, Debug)]
pub(super) struct Problem {
    pub position: Position,
    /// Where it is from. That may give the answer away, so it stands with the solution.
    pub source: String,
    /// As HTML.
    pub solution: String,
}

#[derive(Default)]
pub(super) struct Found {
    pub problems: Vec<Problem>,
    /// How many marks stand where the position is unknown.
    pub lost_marks: usize,
    /// The bytes of their text, and an allowance for each diagram.
    pub size: usize,
}

/// Whether there isn't the memory to make a page of this size.
pub(super) fn is_too_large(size: usize) -> bool {
    const PAGE_IN_A_GIGABYTE: usize = 100_000_000;
    size > PAGE_IN_A_GIGABYTE && size / PAGE_IN_A_GIGABYTE >= crate::memory::gigabytes()
}

/// The marked positions. A record without marks gives its set-up, unless that is the usual start.
pub(super) fn of(record: &Record) -> Found {
    let (line, first) = (record.main_line(), MoveNumber::first(record));
    let mut main: Vec<_> = record.comments_before().iter().map(Step::Comment).collect();
    main.extend(steps(line, first));
    if record.score() != Some(Score::Unfinished) {
        main.extend(outcome(record).map(Step::Result));
    }
    main.extend(record.comments_after().iter().map(Step::Comment));

    let (mut found, source) = (Found::default(), source(record));
    found.add_marked(&main, record.start().cloned(), &source);
    if found.problems.is_empty()
        && found.lost_marks == 0
        && let Some(position) = line.position_before(0, record.start())
        && position.key() != position.game().start().key()
    {
        // The diagram shows what the set-ups before the first move lead to.
        let mut has_moved = false;
        main.retain(|step| {
            has_moved |= matches!(step, Step::Move(..));
            has_moved || !matches!(step, Step::Setup(_))
        });
        found.push(Problem {
            position,
            source,
            solution: solution::html(&main),
        });
    }
    found
}

impl Found {
    fn push(&mut self, problem: Problem) {
        const DIAGRAM: usize = 4000;
        self.size += DIAGRAM + problem.source.len() + problem.solution.len();
        self.problems.push(problem);
    }

    /// The marks of a line in order, and then those of its variations.
    fn add_marked(&mut self, line: &[Step], start: Option<Position>, source: &str) {
        let (mut position, mut before_move) = (start, None);
        // The index of the first step after the move or set-up that gave `position`.
        let mut arrival = 0;
        let mut marks: Vec<(usize, Position)> = Vec::new();
        let mut branches: Vec<(&Line, MoveNumber, Option<Position>)> = Vec::new();
        for (index, step) in line.iter().enumerate() {
            match step {
                Step::Move(_, turn) => {
                    before_move = std::mem::replace(&mut position, turn.position().cloned());
                    arrival = index + 1;
                }
                Step::Setup(setup) => {
                    position = position.and_then(|old| old.after_setup(setup.fen()));
                    arrival = index + 1;
                }
                Step::Variation(number, variation) => {
                    branches.push((variation, *number, before_move.clone()));
                }
                Step::Comment(comment) if is_mark(comment) => match &position {
                    None => self.lost_marks += 1,
                    Some(_) if marks.last().is_some_and(|(last, _)| *last == arrival) => {}
                    Some(position) => marks.push((arrival, position.clone())),
                },
                Step::Comment(_) | Step::Result(_) => {}
            }
        }
        let mut marks = marks.into_iter().peekable();
        while !is_too_large(self.size)
            && let Some((from, position)) = marks.next()
        {
            let solution = match marks.peek() {
                None => solution::html(&line[from..]),
                Some(&(next, _)) => {
                    let notes = line[next..].iter().take_while(|step| step.is_annotation());
                    solution::html(&line[from..next + notes.count()])
                        + " <i>Play goes on from the next diagram.</i>"
                }
            };
            self.push(Problem {
                position,
                source: source.to_owned(),
                solution,
            });
        }
        for (variation, number, start) in branches {
            self.add_marked(&steps(variation, number), start, source);
        }
    }
}

fn source(record: &Record) -> String {
    let players = record.players();
    let tags = [TagRole::Event, TagRole::Date].map(|role| record.tag_for(role));
    let parts = [players.as_deref()].into_iter().chain(tags).flatten();
    // A date is written `1998.??.??` where only its year is known.
    let parts = parts.map(|part| part.trim().trim_end_matches(".??"));
    parts.collect::<Vec<_>>().join(", ")
}
