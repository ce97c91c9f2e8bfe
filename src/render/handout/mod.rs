//! A page to print: numbered diagrams, and then their solutions. It has no script.

mod board;
mod problems;
mod solution;

use super::captions::{departures, memories, state_of_play};
use super::svg::escape;
use crate::games::Game;
use crate::record::{Naming, Record};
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
    /// How many marks stand where a fault has left the position unknown.
    pub lost_marks: usize,
    /// How many diagrams are of a game that was guessed, and so may have the wrong board.
    pub guesses: usize,
}

impl Handout {
    pub(crate) fn add(&mut self, record: &Record) {
        let found = problems::of(record);
        self.bare_records += usize::from(found.problems.is_empty());
        self.lost_marks += found.lost_marks;
        if let Naming::Guessed(_) = record.naming {
            self.guesses += found.problems.len();
        }
        self.size += found.size;
        self.problems.extend(found.problems);
    }

    pub(crate) fn append(&mut self, later: &Handout) {
        self.size += later.size;
        if !self.is_too_large() {
            self.problems.extend_from_slice(&later.problems);
        }
        self.bare_records += later.bare_records;
        self.lost_marks += later.lost_marks;
        self.guesses += later.guesses;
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
        let subtitle = if is_one_game { &first_game } else { "" };
        let title = escape(title.unwrap_or(DEFAULT_TITLE));
        let mut page = format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n\
             <header><h1>{title}</h1><span>{}</span></header>\n<section class=\"problems\">\n",
            include_str!("handout.css"),
            escape(subtitle),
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
                state_of_play(position),
                escape(&details.join(" · ")),
            );
        }
        page += "</section>\n<section class=\"solutions\">\n\
                 <header><h2>Solutions</h2></header>\n<div>\n";
        for (problem, number) in self.problems.iter().zip(1..) {
            let _ = writeln!(
                page,
                "<article><h3><span>{number}</span> {}</h3>\n<p>{}</p></article>",
                escape(&problem.source),
                problem.solution.trim_start(),
            );
        }
        Some(page + "</div>\n</section>\n</body>\n</html>\n")
    }
}

/// The solver needs the rule options too, where they aren't the usual ones.
fn game_and_rules(game: Game) -> String {
    let mut words = game.title().to_owned();
    for (key, value) in game.chosen_rules() {
        let _ = write!(words, ", {key}={value}");
    }
    words
}
