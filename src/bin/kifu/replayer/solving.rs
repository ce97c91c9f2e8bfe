//! Searching for what can be forced, on a thread of its own, and adding the line that shows it.

use super::app::{App, Mode};
use super::editing::Edited;
use super::study::Study;
use kifu::analysis::{Solution, SolveError, Solver};
use kifu::{Move, MovePath, Position};
use std::fmt::Display;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

/// The position that a search is about, and where it stands in the file.
#[derive(PartialEq)]
struct Subject {
    index: usize,
    cursor: MovePath,
    position: Position,
}

/// It lasts for as long as its position is shown. Dropping it stops the thread.
pub(super) struct Search {
    subject: Subject,
    stop: Arc<AtomicBool>,
    /// Until the thread's answer has been taken.
    thread: Option<JoinHandle<Result<Solution, SolveError>>>,
    solution: Option<Solution>,
}

impl Search {
    fn start(subject: Subject) -> std::io::Result<Search> {
        let stop = Arc::new(AtomicBool::new(false));
        let (solver, position) = (
            Solver::new().stop_when(stop.clone()),
            subject.position.clone(),
        );
        let thread = std::thread::Builder::new().spawn(move || solver.solve(&position))?;
        Ok(Search {
            subject,
            stop,
            thread: Some(thread),
            solution: None,
        })
    }

    pub fn found(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

/// The words with a capital and a full stop.
pub(super) fn sentence(words: &impl Display) -> String {
    let words = words.to_string();
    let (first, rest) = words.split_at(words.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase())
}

impl Study {
    fn subject(&self) -> Option<Subject> {
        Some(Subject {
            index: self.index,
            cursor: self.cursor.clone(),
            position: self.record.position_at(&self.cursor)?,
        })
    }

    /// Adds what is new in a solution of the position at the cursor.
    fn add_solution(&mut self, solution: &Solution) -> Edited {
        self.check_whole()?;
        let mut record = self.record.clone();
        match solution.add_at(&mut record, &self.cursor) {
            Ok(true) => {}
            Ok(false) => return Ok("The record has this line already.".to_owned()),
            Err(fault) => return Err(format!("With it, {}.", fault.message())),
        }
        self.replace(record);
        Ok("The line is added, and u takes it out.".to_owned())
    }

    /// Has the next step lead to `after`, if the record has such a move.
    fn point_at(&mut self, after: &Position) {
        let record = &self.record;
        let position = record.position_at(&self.cursor);
        // A line that goes on from a game's end is in a variation that repeats the last move.
        let twins = self
            .cursor
            .previous()
            .map(|before| record.continuations(&before));
        let places = [self.cursor.clone()]
            .into_iter()
            .chain(twins.into_iter().flatten());
        let found = places
            .filter(|place| record.position_at(place) == position)
            .find_map(|place| {
                let leads_there =
                    |next: &MovePath| record.move_at(next).and_then(Move::position) == Some(after);
                let choice = record.continuations(&place).iter().position(leads_there)?;
                Some((place, choice))
            });
        if let Some((place, choice)) = found {
            self.go(place);
            self.choice = choice;
        }
    }
}

impl App {
    pub(super) fn is_searching(&self) -> bool {
        self.search
            .as_ref()
            .is_some_and(|search| search.thread.is_some())
    }

    pub(super) fn begin_search(&mut self) {
        if self.is_searching() {
            return;
        }
        self.study.hops = 0;
        let Some(subject) = self.study.subject() else {
            self.status = Err("There is no legal position to search.".to_owned());
            return;
        };
        match Search::start(subject) {
            Ok(search) => self.search = Some(search),
            Err(error) => self.status = Err(format!("Can't start the search: {error}.")),
        }
    }

    pub(super) fn stop_search(&mut self) {
        if self.is_searching() && self.status.as_ref().is_ok_and(String::is_empty) {
            self.status = Ok("The search is stopped.".to_owned());
        }
        self.search = None;
    }

    /// Ends a search whose position has been left, and takes the answer of one that is done.
    /// Whether the picture has changed.
    pub(super) fn follow_search(&mut self) -> bool {
        let Some(search) = &mut self.search else {
            return false;
        };
        if self.is_guessing || self.study.subject().as_ref() != Some(&search.subject) {
            self.stop_search();
            return true;
        }
        // An open question is about the record as it is, so the answer waits.
        let is_free = matches!(self.mode, Mode::Board);
        let Some(thread) = search
            .thread
            .take_if(|thread| is_free && thread.is_finished())
        else {
            return false;
        };
        match thread.join().unwrap_or_else(|panic| resume_unwind(panic)) {
            Ok(solution) => self.take_solution(solution),
            Err(error) => self.status = Err(sentence(&error)),
        }
        true
    }

    fn take_solution(&mut self, solution: Solution) {
        let fact = sentence(&solution);
        let Some(first) = solution.line().first() else {
            self.status = Ok(fact);
            return;
        };
        self.edit(|study| study.add_solution(&solution));
        self.study.point_at(&first.position);
        self.status = match &self.status {
            Ok(done) => Ok(format!("{fact} {done}")),
            Err(why) => Err(format!("{fact} The line isn't added. {why}")),
        };
        if let Some(search) = &mut self.search {
            search.subject.cursor = self.study.cursor.clone();
            search.solution = Some(solution);
        }
    }
}
