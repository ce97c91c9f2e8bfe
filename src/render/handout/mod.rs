//! A page to print: numbered diagrams, and then their solutions. It has no script.

mod board;
mod extent;
mod problems;
mod solution;

use super::captions::{departures, memories};
use super::svg::escape;
use crate::diagnostic::Code;
use crate::games::Game;
use crate::record::Record;
use problems::Problem;
use std::fmt::Write;

const DEFAULT_TITLE: &str = "Problems";

/// The problems of some records. They are all kept, since their solutions come last.
#[derive(Clone, Debug, Default)]
pub struct Handout {
    problems: Vec<Problem>,
    /// The bytes of their text, and an allowance for each diagram.
    size: usize,
    /// How many records had no position to show.
    pub bare_records: usize,
    /// One for each set-up that is left out or may be a misprint, with its place and the cause.
    pub warnings: Vec<String>,
    /// How many marks stand where a fault has left the position unknown.
    pub lost_marks: usize,
    /// How many diagrams are of a game that was guessed, and so may have the wrong board.
    pub guesses: usize,
}

impl Handout {
    pub(crate) fn add(&mut self, record: &Record, file: &str, number: usize) {
        let found = problems::of(record);
        self.bare_records += usize::from(found.problems.is_empty() && found.flaw.is_none());
        self.lost_marks += found.lost_marks;
        if record.has_doubtful_game() {
            self.guesses += found.problems.len();
        }
        self.size += found.size;
        let mut diagnostics = record.diagnostics().iter();
        let remark = match (
            found.flaw,
            diagnostics.find(|it| it.code() == Code::Uncrowned),
        ) {
            (Some(flaw), _) => Some(format!("is left out: {flaw}")),
            (None, Some(odd)) if !found.problems.is_empty() => {
                Some(format!("may have a misprint: {}", odd.message()))
            }
            _ => None,
        };
        if let Some(remark) = remark {
            let warning = format!("{file}: record {number} {remark}");
            self.size += warning.len();
            self.warnings.push(warning);
        }
        self.problems.extend(found.problems);
    }

    pub(crate) fn append(&mut self, later: &Handout) {
        self.size += later.size;
        if !self.is_too_large() {
            self.problems.extend_from_slice(&later.problems);
            self.warnings.extend_from_slice(&later.warnings);
        }
        self.bare_records += later.bare_records;
        self.lost_marks += later.lost_marks;
        self.guesses += later.guesses;
    }

    /// How many diagrams it has.
    pub fn diagrams(&self) -> usize {
        self.problems.len()
    }

    /// The numbers of the diagrams whose records give no solution, counted from 1.
    pub fn unsolved(&self) -> Vec<usize> {
        let numbered = self.problems.iter().zip(1..);
        let unsolved = numbered.filter(|(problem, _)| problem.solution.is_none());
        unsolved.map(|(_, number)| number).collect()
    }

    /// Whether the page would need more memory than the process may have.
    pub fn is_too_large(&self) -> bool {
        problems::is_too_large(self.size)
    }

    /// The whole page. `None` if it would have no diagram, or is too large.
    pub fn to_html(&self, title: Option<&str>) -> Option<String> {
        if self.is_too_large() {
            return None;
        }
        let game_of = |problem: &Problem| game_and_rules(problem.position.game());
        let first_game = game_of(self.problems.first()?);
        let is_one_game = self.problems.iter().all(|one| game_of(one) == first_game);
        let has_solutions = self.problems.iter().any(|one| one.solution.is_some());
        let mut subtitle = Vec::from_iter(is_one_game.then_some(first_game.as_str()));
        subtitle.extend((!has_solutions).then_some("No solutions are recorded"));
        let title = escape(title.unwrap_or(DEFAULT_TITLE));
        let mut page = format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n\
             <header><h1>{title}</h1><span>{}</span></header>\n<section class=\"problems\">\n",
            include_str!("handout.css"),
            escape(&subtitle.join(" · ")),
        );
        for (problem, number) in self.problems.iter().zip(1..) {
            let position = &problem.position;
            let mut details = departures(position);
            details.extend(memories(position));
            if !is_one_game {
                details.insert(0, game_of(problem));
            }
            let _ = writeln!(
                page,
                "<figure>{}<figcaption><b>{number}.</b> {} <small>{}</small></figcaption></figure>",
                board::picture(position),
                escape(&problem.task),
                escape(&details.join(" · ")),
            );
        }
        page += "</section>\n";
        if has_solutions {
            page += &self.solutions();
        }
        Some(page + "</body>\n</html>\n")
    }

    fn solutions(&self) -> String {
        let mut section = String::from(
            "<section class=\"solutions\">\n<header><h2>Solutions</h2></header>\n<div>\n",
        );
        for (problem, number) in self.problems.iter().zip(1..) {
            if let Some(solution) = &problem.solution {
                let _ = writeln!(
                    section,
                    "<article><h3><span>{number}</span> {}</h3>\n<p>{}</p></article>",
                    escape(&problem.source),
                    solution.trim_start(),
                );
            }
        }
        let unsolved = ranges(&self.unsolved());
        if !unsolved.is_empty() {
            let _ = writeln!(section, "<i>No solution is recorded for {unsolved}.</i>");
        }
        section + "</div>\n</section>\n"
    }
}

/// Such as `2, 5–7`.
fn ranges(numbers: &[usize]) -> String {
    let runs = numbers.chunk_by(|one, next| one + 1 == *next);
    let spelled = runs.map(|run| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    });
    spelled.collect::<Vec<_>>().join(", ")
}

/// The solver needs the rule options too, where they aren't the usual ones.
fn game_and_rules(game: Game) -> String {
    let mut words = game.title().to_owned();
    for (key, value) in game.chosen_rules() {
        let _ = write!(words, ", {key}={value}");
    }
    words
}
