//! A line of play as a paragraph of HTML.

use crate::diagnostic::words::single_spaced;
use crate::record::{Comment, Line, Move, MoveNumber, Setup, Symbols};
use crate::render::svg::escape;
use crate::render::task::names_a_move;
use std::fmt::Write;

/// A move that is longer than this may not fit a column, so a line may break inside it.
const LONGEST_UNBROKEN_MOVE: usize = 32;

/// One thing that a line says.
pub(super) enum Step<'a> {
    Move(MoveNumber, &'a Move),
    Comment(&'a Comment),
    /// A line in the place of the last move, which has this number.
    Variation(MoveNumber, &'a Line),
    Setup(&'a Setup),
    Result(String),
}

impl<'a> Step<'a> {
    pub fn turn(&self) -> Option<&'a Move> {
        match self {
            Step::Move(_, turn) => Some(turn),
            _ => None,
        }
    }

    pub fn comment(&self) -> Option<&'a Comment> {
        match self {
            Step::Comment(comment) => Some(comment),
            _ => None,
        }
    }

    pub fn is_annotation(&self) -> bool {
        matches!(self, Step::Comment(_) | Step::Variation(..))
    }
}

/// All that a line says, in the order of its text.
pub(super) fn steps(line: &Line, first: MoveNumber) -> Vec<Step<'_>> {
    let mut steps: Vec<_> = line.comments().iter().map(Step::Comment).collect();
    add_setups(line.setups(), &mut steps);
    for (number, turn) in first.along(line.moves()) {
        steps.extend(turn.notes().before.iter().map(Step::Comment));
        steps.push(Step::Move(number, turn));
        steps.extend(turn.comments().iter().map(Step::Comment));
        for variation in turn.variations() {
            steps.push(Step::Variation(number, variation));
            steps.extend(variation.comments_after().iter().map(Step::Comment));
        }
        add_setups(turn.setups(), &mut steps);
    }
    steps
}

fn add_setups<'a>(setups: &'a [Setup], steps: &mut Vec<Step<'a>>) {
    for setup in setups {
        steps.push(Step::Setup(setup));
        steps.extend(setup.comments().iter().map(Step::Comment));
    }
}

/// The answer to the position that the steps start from, less the words that are its `task`.
/// `None` if they have no move, not even in a comment.
pub(super) fn html(steps: &[Step], task: Option<&str>) -> Option<String> {
    let has_move = |step: &Step| {
        step.turn().is_some() || step.comment().is_some_and(|it| names_a_move(&it.words()))
    };
    steps.iter().any(has_move).then(|| prose(steps, task))
}

/// Each part has a space before it.
fn prose(steps: &[Step], mut task: Option<&str>) -> String {
    let mut html = String::new();
    let (mut has_moved, mut is_legal) = (false, true);
    // A reply goes without its number only straight after a move.
    let mut end_of_move = None;
    for step in steps {
        match step {
            Step::Move(number, turn) => {
                let mut text = format!("{}{}", turn.text(), Symbols::Unicode.marks(turn));
                if !number.is_reply() || end_of_move != Some(html.len()) {
                    text = format!("{number} {text}");
                }
                let class = if text.len() > LONGEST_UNBROKEN_MOVE {
                    "move long"
                } else {
                    "move"
                };
                let _ = write!(html, " <span class=\"{class}\">{}</span>", escape(&text));
                if is_legal && turn.position().is_none() {
                    html += " <i>[This move can’t be played.]</i>";
                } else {
                    end_of_move = Some(html.len());
                }
                (has_moved, is_legal) = (true, turn.position().is_some());
            }
            Step::Comment(comment) => {
                let mut words = single_spaced(&comment.words());
                if let Some(task) = task.take_if(|task| !has_moved && words.contains(*task)) {
                    words = words.replacen(task, "", 1);
                }
                for word in words.split_whitespace() {
                    let _ = write!(html, " {}", escape(word));
                }
            }
            // Before any move, it is an alternative to the move that led to the diagram.
            Step::Variation(..) if !has_moved => {}
            Step::Variation(number, line) => {
                let inner = prose(&self::steps(line, *number), None);
                if let Some(inner) = inner.strip_prefix(' ') {
                    let _ = write!(html, " <span class=\"variation\">({inner})</span>");
                }
            }
            Step::Setup(setup) => {
                let _ = write!(html, " <i>Play goes on from {}</i>", escape(setup.fen()));
            }
            Step::Result(result) => {
                let _ = write!(html, " <span class=\"result\">{}</span>", escape(result));
            }
        }
    }
    html
}
