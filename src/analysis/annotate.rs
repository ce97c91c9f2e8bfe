//! Writing facts and their lines into a record. Nothing that is there already is changed.

use super::{Finding, FindingKind, Outcome, Review, Solution, Verdict};
use crate::diagnostic::words::single_spaced;
use crate::diagnostic::{Diagnostic, MovePath};
use crate::games::{Play, Played};
use crate::record::{Comment, Line, Move, Record, Setup, Tag};

/// A turn with a bonus can have hundreds that are as good.
const MOST_OTHER_KEYS: usize = 12;

impl Solution {
    /// As [`Solution::add_to`], at a place in a record. If the line would put a new kind of fault
    /// into the record, that is returned, and the record stays as it is.
    pub fn add_at(&self, record: &mut Record, path: &MovePath) -> Result<bool, Box<Diagnostic>> {
        let mut new = record.clone();
        let add = |record: &mut Record| Some(self.add_to(record.line_at_mut(path)?, path.played()));
        if !new.change(add).unwrap_or(false) {
            return Ok(false);
        }
        let is_new = |fault: &&Diagnostic| {
            let mut known = record.diagnostics().iter();
            fault.is_error() && !known.any(|old| old.code() == fault.code())
        };
        if let Some(fault) = new.diagnostics().iter().find(is_new) {
            return Err(fault.clone().into());
        }
        *record = new;
        Ok(true)
    }

    /// Adds the line and its fact to `line`, in which the solved position stands before move `index`.
    /// Returns whether anything was new.
    ///
    /// It follows the moves and variations that are there. A line that has moves is never made
    /// longer: what goes beyond its end is a variation that repeats the last move.
    pub fn add_to(&self, line: &mut Line, index: usize) -> bool {
        let Some(fact) = self.fact else { return false };
        if line.moves.is_empty() {
            let words = if self.outcome() == Outcome::Loss {
                fact.to_string()
            } else {
                fact.task()
            };
            line.comments.push(Comment::new(&format!("{words}.")));
            return add_moves(line, index, &self.line, None);
        }
        add_moves(line, index, &self.line, Some((0, format!("{fact}."))))
    }

    /// A record of the position, with the task as its first comment and the line as its moves.
    pub fn to_record(&self) -> Record {
        self.with_tags([])
    }

    pub(super) fn with_tags<'a>(
        &self,
        tags: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Record {
        let mut record = Record::default();
        record
            .tags
            .extend(tags.into_iter().map(|(name, value)| Tag::new(name, value)));
        record.set_game(self.position.game());
        record.set_tag("FEN", Some(&self.position.full_fen()));
        record.edit(|main| self.add_to(main, 0));
        record
    }

    /// Writes it into the record that was solved after `plies` plies. Returns whether anything was new.
    ///
    /// The line is added, unless the record's own solution starts with a key. So are other first moves
    /// that do as well, and a defence that refutes that solution. A line that would contradict the
    /// record's result is only told in a comment.
    pub fn annotate(&self, record: &mut Record, plies: usize) -> bool {
        let mut solved = record.clone();
        if !solved.edit(|main| self.add_all_to(main, plies)) {
            return false;
        }
        if solved.is_valid() || !record.is_valid() {
            *record = solved;
            return true;
        }
        let moves = self.line.iter().map(|step| step.position.spell(&step.play));
        let sentence = format!(
            "{self}, although the result says otherwise: {}.",
            moves.collect::<Vec<_>>().join(" ")
        );
        let is_new = !record
            .main_line()
            .comments()
            .iter()
            .any(|comment| says(comment, &sentence));
        if is_new {
            record.edit(|main| main.comments.push(Comment::new(&sentence)));
        }
        is_new
    }

    fn add_all_to(&self, main: &mut Line, plies: usize) -> bool {
        let step = |play: &Play| {
            Some(Played {
                play: play.clone(),
                position: self.position.after(play).ok()?,
            })
        };
        let first = main
            .moves
            .first()
            .and_then(Move::position)
            .filter(|_| self.verdict.is_some());
        let is_solved = self
            .keys
            .iter()
            .filter_map(step)
            .any(|key| Some(&key.position) == first);
        let others = match &self.verdict {
            Some(Verdict::Cooked(cooks)) if is_solved => cooks,
            _ if main.moves.is_empty() => self.keys.get(1..).unwrap_or_default(),
            _ => &[],
        };
        let mut is_new = !is_solved && self.add_to(main, plies);
        for other in others.iter().take(MOST_OTHER_KEYS).filter_map(step) {
            is_new |= add_moves(
                main,
                0,
                &[other],
                Some((0, "This does as well.".to_owned())),
            );
        }
        if let Some(Verdict::Refuted(line)) = &self.verdict {
            let comment = (
                line.len() - 1,
                "This defence spoils the solution.".to_owned(),
            );
            is_new |= add_moves(main, 0, line, Some(comment));
        }
        is_new
    }
}

impl Review {
    /// Writes each finding into the record that was analysed: the fact as a comment, the line as a
    /// variation, and `?` or `!` on a move that has no mark. Returns whether anything was new.
    ///
    /// ```
    /// let mut game: kifu::Record = "[GameType \"20\"] 1. 33-28 18-22 2. 39-33 *".parse()?;
    /// let review = kifu::analysis::Solver::new().analyze(&game)?;
    /// assert!(review.annotate(&mut game));
    /// assert!(game.to_text().contains("2. 39-33? {Now Black gains a man.}"));
    /// assert!(!review.annotate(&mut game));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn annotate(&self, record: &mut Record) -> bool {
        let is_new = |finding: &&Finding| finding.is_new_in(record);
        let new: Vec<_> = self.findings.iter().filter(is_new).collect();
        if !new.is_empty() {
            record.edit(|main| new.iter().for_each(|finding| finding.add_to(main)));
        }
        !new.is_empty()
    }
}

impl Finding {
    /// Whether it is about this record, which doesn't say it yet.
    fn is_new_in(&self, record: &Record) -> bool {
        let (main, sentence) = (record.main_line(), format!("{self}."));
        let Some(turn) = main.moves().get(self.ply - 1) else {
            return false;
        };
        let position = match self.kind {
            FindingKind::Loses => turn.position().cloned(),
            _ => main.position_before(self.ply - 1, record.start()),
        };
        position.as_ref() == Some(&self.position)
            && !turn.all_comments().any(|comment| says(comment, &sentence))
    }

    fn add_to(&self, main: &mut Line) {
        let notes = main.moves[self.ply - 1].notes_mut();
        notes.comments.push(Comment::new(&format!("{self}.")));
        if notes.nags.is_empty() && notes.marks.is_empty() {
            notes.add_mark(if self.kind == FindingKind::Shot {
                "!"
            } else {
                "?"
            });
        }
        match self.kind {
            FindingKind::Loses if !main.moves[self.ply - 1].setups().is_empty() => {
                // The next move is played in another position.
                let again = main.moves[self.ply - 1].bare();
                let moves = [again].into_iter().chain(self.line.iter().map(new_move));
                main.moves[self.ply - 1]
                    .variations_mut()
                    .push(Line::new(moves));
            }
            _ => _ = add_moves(main, self.plies_before_line(), &self.line, None),
        }
    }
}

/// A comment may have been wrapped since it was written, or joined with another.
fn says(comment: &Comment, sentence: &str) -> bool {
    single_spaced(comment.text()).contains(sentence)
}

fn new_move(step: &Played) -> Move {
    Move {
        played: Some(step.clone()),
        ..Move::new(&step.position.spell(&step.play))
    }
}

/// Adds what is new of `steps`, which start before move `index`. If anything is, the step at the
/// comment's index gets that comment.
fn add_moves(
    line: &mut Line,
    index: usize,
    steps: &[Played],
    comment: Option<(usize, String)>,
) -> bool {
    let Some(step) = steps.first() else {
        return false;
    };
    let is_step = |turn: &Move| turn.position() == Some(&step.position) && turn.setups().is_empty();
    if index == line.moves.len() && index > 0 {
        return add_after_end(&mut line.moves[index - 1], steps, comment);
    }
    if line.moves.get(index).is_some_and(|turn| !is_step(turn)) {
        let variations = line.moves[index].variations_mut();
        let has_step =
            |line: &Line| line.setups.is_empty() && line.moves.first().is_some_and(is_step);
        let at = variations.iter().position(has_step).unwrap_or_else(|| {
            variations.push(Line::default());
            variations.len() - 1
        });
        return add_moves(&mut variations[at], 0, steps, comment);
    }
    if line.moves.is_empty() {
        line.moves.extend(steps.iter().map(new_move));
        if let Some((at, words)) = comment {
            line.moves[at].comments_mut().push(Comment::new(&words));
        }
        return true;
    }
    let (own, later) = match comment {
        Some((0, words)) => (Some(words), None),
        other => (None, other.map(|(at, words)| (at - 1, words))),
    };
    let is_new = add_moves(line, index + 1, &steps[1..], later);
    let comment = own.filter(|_| is_new).map(|words| Comment::new(&words));
    line.moves[index].comments_mut().extend(comment);
    is_new
}

/// Adds the steps in a variation that repeats a line's last move.
fn add_after_end(last: &mut Move, steps: &[Played], comment: Option<(usize, String)>) -> bool {
    let fens = |turn: &Move| {
        turn.setups()
            .iter()
            .map(|setup| setup.fen.clone())
            .collect::<Vec<_>>()
    };
    let (mut again, setups) = (last.bare(), fens(last));
    let repeats = |line: &&mut Line| {
        line.setups.is_empty()
            && line.moves.len() > 1
            && line.moves[0].position() == again.position()
            && fens(&line.moves[0]) == setups
    };
    if let Some(line) = last.variations_mut().iter_mut().find(repeats) {
        return add_moves(line, 1, steps, comment);
    }
    let mut line = Line::default();
    add_moves(&mut line, 0, steps, comment);
    again
        .notes_mut()
        .setups
        .extend(setups.into_iter().map(|fen| Setup {
            fen,
            comments: Vec::new(),
        }));
    line.moves.insert(0, again);
    last.variations_mut().push(line);
    true
}
