//! A record as the page's script reads it. `data.js` has the same types.

use super::board::PageBoard;
use super::change::{Packer, Shown};
use crate::diagnostic::{Diagnostic, MovePath};
use crate::games::{Conventions, Game, Position, Side};
use crate::record::{Comment, Line, Move, MoveNumber, Record, Setup, glyph};
use crate::render::captions::outcome;
use crate::render::task::{Task, flaw_of_setup, is_game, setup_of};
use crate::syntax::TagRole;
use serde::Serialize;

/// The reason for a fault that no diagnostic places.
const SEE_FAULTS: &str = "the record's faults are listed under its moves";

#[derive(Serialize)]
pub(super) struct PageRecord<'a> {
    title: String,
    game: Option<&'static str>,
    board: Option<String>,
    /// The colour and name of each, the first mover first.
    players: [(String, Option<&'a str>); 2],
    event: Option<&'a str>,
    /// As it is written, and then the year, month and day, as far as they are known.
    date: Option<(&'a str, Vec<u16>)>,
    tags: Vec<(&'a str, &'a str)>,
    /// What it asks, if it is a problem.
    #[serde(skip_serializing_if = "Option::is_none")]
    task: Option<String>,
    /// The change from an empty board.
    start: Option<String>,
    phrases: Vec<String>,
    line: PageLine<'a>,
    result: Option<&'a str>,
    outcome: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    faults: Vec<String>,
    /// Its canonical text, and the extension of a file for that.
    download: (String, &'static str),
}

impl<'a> PageRecord<'a> {
    /// `number` is its title if its tags give none.
    pub fn of(record: &'a Record, number: usize) -> PageRecord<'a> {
        let diagnostics = record.diagnostics_with_suggestions();
        let mut lister = Lister {
            packer: Packer::default(),
            faults: diagnostics
                .iter()
                .filter(|found| found.is_error())
                .collect(),
        };
        let mut place = Place {
            path: MovePath::START,
            position: record.start.clone(),
            shown: Shown::default(),
        };
        let start = record.start();
        let change = start.map(|start| lister.packer.advance(&mut place.shown, start, None));
        let mut line = lister.line(&record.main, MoveNumber::first(record), place);
        line.comments.splice(0..0, comments(&record.preamble));
        line.after.extend(comments(&record.closing));
        let first = record.game.map_or(Side::White, Game::first_mover);
        let player = |side: Side| (side.to_string(), record.tag_for(TagRole::of_player(side)));
        PageRecord {
            title: record.title().unwrap_or_else(|| format!("Record {number}")),
            game: record.game.map(Game::title),
            board: start.map(|start| PageBoard::name(start.game())),
            players: [first, first.opponent()].map(player),
            event: record.tag_for(TagRole::Event),
            date: (record.tag_for(TagRole::Date)).map(|written| (written, date_parts(record))),
            tags: record.tags().collect(),
            download: (
                record.to_text(),
                record
                    .game
                    .map_or("pdn", |game| Conventions::of(game).extensions[0]),
            ),
            task: task(record),
            start: change,
            line,
            result: record.result(),
            outcome: outcome(record),
            faults: lister.faults.iter().map(|fault| explain(fault)).collect(),
            phrases: lister.packer.phrases,
        }
    }
}

#[derive(Serialize)]
struct PageLine<'a> {
    /// The number of the first move, as [`MoveNumber::half_moves`] counts.
    count: u64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<PageComment<'a>>,
    steps: Vec<Step<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    after: Vec<PageComment<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Step<'a> {
    /// A legal move with no notes: its change, and then its text.
    Plain(String),
    Move(PageMove<'a>),
    Setup {
        setup: &'a str,
        change: Option<String>,
        fault: Option<&'static str>,
        comments: Vec<PageComment<'a>>,
    },
}

#[derive(Serialize)]
struct PageMove<'a> {
    text: &'a str,
    /// `None` from a fault onward.
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<String>,
    /// Its number, where that doesn't follow from the move before.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
    /// Why it can't be played, if the move before could.
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<String>,
    /// The symbol of each, and its meaning.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<(String, &'static str)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    before: Vec<PageComment<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<PageComment<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variations: Vec<PageLine<'a>>,
}

impl<'a> PageMove<'a> {
    fn into_step(self) -> Step<'a> {
        let has_comments = !self.before.is_empty() || !self.comments.is_empty();
        let has_notes = has_comments || !self.marks.is_empty() || !self.variations.is_empty();
        match &self.change {
            Some(change) if !has_notes && self.count.is_none() => {
                Step::Plain(format!("{change}{}", self.text))
            }
            _ => Step::Move(self),
        }
    }
}

/// Its words, and the name and value of each command.
#[derive(Serialize)]
struct PageComment<'a>(String, Vec<(&'a str, &'a str)>);

/// Where a line has got to.
#[derive(Clone)]
struct Place {
    path: MovePath,
    /// `None` from a fault onward.
    position: Option<Position>,
    /// The last position that there was.
    shown: Shown,
}

struct Lister<'d> {
    packer: Packer,
    faults: Vec<&'d Diagnostic>,
}

impl Lister<'_> {
    fn line<'a>(&mut self, line: &'a Line, first: MoveNumber, mut place: Place) -> PageLine<'a> {
        let mut steps = self.setups(&line.setups, &mut place);
        let mut due = first;
        for (index, (count, turn)) in first.along(&line.moves).enumerate() {
            place.path = place.path.with_played(index);
            let mut variations = Vec::new();
            for (number, variation) in turn.variations().iter().enumerate() {
                let mut branch = place.clone();
                branch.path = branch.path.into_variation(number);
                variations.push(self.line(variation, count, branch));
            }
            let mut listed = PageMove {
                text: turn.text(),
                change: None,
                count: (count != due).then(|| count.half_moves()),
                fault: None,
                marks: marks(turn),
                before: comments(&turn.notes().before),
                comments: comments(turn.comments()),
                variations,
            };
            if let Some(position) = turn.position() {
                listed.change = Some(self.packer.advance(&mut place.shown, position, turn.play()));
            } else if place.position.is_some() {
                listed.fault = Some(self.fault_at(&place.path.with_played(index + 1)));
            }
            place.position = turn.position().cloned();
            steps.push(listed.into_step());
            steps.extend(self.setups(turn.setups(), &mut place));
            due = count.next();
        }
        PageLine {
            count: first.half_moves(),
            comments: comments(&line.comments),
            steps,
            after: comments(&line.after),
        }
    }

    fn setups<'a>(&mut self, setups: &'a [Setup], place: &mut Place) -> Vec<Step<'a>> {
        let mut steps = Vec::new();
        for setup in setups {
            let before = place.position.take();
            let was_reached = before.is_some();
            place.position = before.and_then(|position| position.after_setup(&setup.fen));
            let after = place.position.as_ref();
            steps.push(Step::Setup {
                setup: &setup.fen,
                fault: (was_reached && after.is_none()).then_some(SEE_FAULTS),
                change: after.map(|after| self.packer.advance(&mut place.shown, after, None)),
                comments: comments(&setup.comments),
            });
        }
        steps
    }

    fn fault_at(&self, path: &MovePath) -> String {
        match self.faults.iter().find(|fault| fault.path() == Some(path)) {
            Some(fault) => explain(fault),
            None => SEE_FAULTS.to_owned(),
        }
    }
}

fn date_parts(record: &Record) -> Vec<u16> {
    let parts = record.date().map(|date| {
        [
            date.year(),
            date.month().map(u16::from),
            date.day().map(u16::from),
        ]
    });
    parts.into_iter().flatten().map_while(|part| part).collect()
}

fn task(record: &Record) -> Option<String> {
    let setup = setup_of(record).filter(|_| !is_game(record) && flaw_of_setup(record).is_none())?;
    Some(Task::of_setup(record, &setup).text)
}

/// The fault with its best suggestion.
fn explain(fault: &Diagnostic) -> String {
    match fault.suggestions.first() {
        Some(best) => format!("{}\n{}", fault.message, best.message),
        None => fault.message.to_string(),
    }
}

fn marks(turn: &Move) -> Vec<(String, &'static str)> {
    let written = turn.notes().marks.iter().map(|mark| (mark.clone(), ""));
    let numbered = turn.nags().iter().map(|&nag| {
        let symbol = glyph::symbol(nag).map_or_else(|| format!("(mark {nag})"), str::to_owned);
        (symbol, glyph::meaning(nag).unwrap_or_default())
    });
    written.chain(numbered).collect()
}

fn comments(comments: &[Comment]) -> Vec<PageComment<'_>> {
    let listed = comments.iter();
    listed
        .map(|comment| PageComment(comment.words(), comment.commands().collect()))
        .collect()
}
