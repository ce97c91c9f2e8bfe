//! Which positions of a record a handout shows, and which moves answer each.

use super::extent::solution_length;
use super::solution::{self, Step, steps};
use crate::games::Position;
use crate::query::find::is_mark;
use crate::record::{Comment, Line, MoveNumber, Record};
use crate::render::captions::outcome;
use crate::render::task::{Task, flaw_of_setup, is_game, setup_of};
use crate::syntax::{Score, TagRole};

#[derive(Clone, Debug)]
pub(super) struct Problem {
    pub position: Position,
    pub task: String,
    /// Where it is from. That may give the answer away, so it stands with the solution.
    pub source: String,
    /// As HTML. `None` if the record has none.
    pub solution: Option<String>,
}

#[derive(Default)]
pub(super) struct Found {
    pub problems: Vec<Problem>,
    /// How many marks stand where the position is unknown.
    pub lost_marks: usize,
    /// Why the record's set-up has no diagram.
    pub flaw: Option<String>,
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

    let mut finder = Finder {
        record,
        source: source(record),
        setup: setup_of(record),
        found: Found {
            flaw: flaw_of_setup(record),
            ..Found::default()
        },
    };
    finder.add_marked(&main, record.start().cloned(), is_game(record));
    if finder.found.problems.is_empty()
        && finder.found.lost_marks == 0
        && let Some(setup) = finder.setup.clone()
    {
        // The diagram shows what the set-ups before the first move lead to.
        let mut has_moved = false;
        main.retain(|step| {
            has_moved |= matches!(step, Step::Move(..));
            has_moved || !matches!(step, Step::Setup(_))
        });
        finder.add_setup(setup, &main, "");
    }
    // A mark further on may have given a diagram all the same.
    finder
        .found
        .flaw
        .take_if(|_| !finder.found.problems.is_empty());
    finder.found
}

struct Finder<'a> {
    record: &'a Record,
    source: String,
    /// The position that the moves start from, unless that is the usual start or is unknown.
    setup: Option<Position>,
    found: Found,
}

struct Mark<'a> {
    /// The index of the first step after the move or set-up that gave the position.
    from: usize,
    position: Position,
    comment: &'a Comment,
}

impl Finder<'_> {
    fn add_setup(&mut self, position: Position, answer: &[Step], sequel: &str) {
        if self.found.flaw.is_none() {
            let task = Task::of_setup(self.record, &position);
            self.add(position, task, answer, sequel);
        }
    }

    fn add(&mut self, position: Position, task: Task, answer: &[Step], sequel: &str) {
        const DIAGRAM: usize = 4000;
        let solution = solution::html(answer, task.quote.as_deref()).map(|html| html + sequel);
        self.found.size += DIAGRAM + self.source.len() + solution.as_ref().map_or(0, String::len);
        self.found.problems.push(Problem {
            position,
            task: task.text,
            source: self.source.clone(),
            solution,
        });
    }

    /// The marks of a line in order, and then those of its variations. `is_played` says that the
    /// line is a game's, which goes on after a combination. Any other is somebody's analysis.
    fn add_marked(&mut self, line: &[Step], start: Option<Position>, is_played: bool) {
        let (mut position, mut before_move) = (start, None);
        let mut from = 0;
        let mut marks: Vec<Mark> = Vec::new();
        let mut branches: Vec<(&Line, MoveNumber, Option<Position>)> = Vec::new();
        for (index, step) in line.iter().enumerate() {
            match step {
                Step::Move(_, turn) => {
                    before_move = std::mem::replace(&mut position, turn.position().cloned());
                    from = index + 1;
                }
                Step::Setup(setup) => {
                    position = position.and_then(|old| old.after_setup(setup.fen()));
                    from = index + 1;
                }
                Step::Variation(number, variation) => {
                    branches.push((variation, *number, before_move.clone()));
                }
                Step::Comment(comment) if is_mark(comment) => match position.clone() {
                    None => self.found.lost_marks += 1,
                    Some(_) if marks.last().is_some_and(|last| last.from == from) => {}
                    Some(position) => marks.push(Mark {
                        from,
                        position,
                        comment,
                    }),
                },
                Step::Comment(_) | Step::Result(_) => {}
            }
        }
        let mut marks = marks.into_iter().peekable();
        while !is_too_large(self.found.size)
            && let Some(mark) = marks.next()
        {
            let next = marks.peek().map(|next| next.from - mark.from);
            let (answer, sequel) = answer(&line[mark.from..], next, is_played);
            self.add_mark(mark, answer, sequel);
        }
        for (variation, number, start) in branches {
            self.add_marked(&steps(variation, number), start, false);
        }
    }

    fn add_mark(&mut self, mark: Mark, answer: &[Step], sequel: &str) {
        let has_own_words = !mark.comment.words().is_empty();
        let is_setup = self.setup.as_ref() == Some(&mark.position);
        if is_setup && (!has_own_words || self.found.flaw.is_some()) {
            return self.add_setup(mark.position, answer, sequel);
        }
        let here = answer.iter().take_while(|step| step.is_annotation());
        let task = Task::at_mark(&mark.position, mark.comment, here.filter_map(Step::comment));
        self.add(mark.position, task, answer, sequel);
    }
}

/// The steps that answer a mark, and the HTML that says what follows them. `rest` is its line from
/// there on, in which `next` is the place of the next mark.
fn answer<'s, 'a>(
    rest: &'s [Step<'a>],
    next: Option<usize>,
    is_played: bool,
) -> (&'s [Step<'a>], &'static str) {
    let with_notes = |end: usize| {
        let notes = rest[end..].iter().take_while(|step| step.is_annotation());
        &rest[..end + notes.count()]
    };
    let before_next = rest[..next.unwrap_or(rest.len())].iter();
    let (ends, moves): (Vec<usize>, Vec<_>) = (1..)
        .zip(before_next)
        .filter_map(|(end, step)| Some((end, step.turn()?)))
        .unzip();
    match (solution_length(&moves), next) {
        (length, _) if is_played && length < moves.len() => {
            (with_notes(ends[length - 1]), " <i>Play goes on.</i>")
        }
        (_, Some(next)) => (
            with_notes(next),
            " <i>Play goes on from the next diagram.</i>",
        ),
        (_, None) => (rest, ""),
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
