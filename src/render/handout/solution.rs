//! A line of play as a paragraph of HTML.

use crate::record::{Comment, Line, Move, MoveNumber, Setup, Symbols};
use crate::render::svg::escape;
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

impl Step<'_> {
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

/// The answer to the position that the steps start from.
pub(super) fn html(steps: &[Step]) -> String {
    if steps.iter().any(|step| matches!(step, Step::Move(..))) {
        prose(steps)
    } else {
        format!("<i>No moves are recorded.</i>{}", prose(steps))
    }
}

/// Each part has a space before it.
fn prose(steps: &[Step]) -> String {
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
                for word in comment.words().split_whitespace() {
                    let _ = write!(html, " {}", escape(word));
                }
            }
            // Before any move, it is an alternative to the move that led to the diagram.
            Step::Variation(..) if !has_moved => {}
            Step::Variation(number, line) => {
                let inner = prose(&self::steps(line, *number));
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
