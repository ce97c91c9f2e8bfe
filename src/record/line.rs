//! Lines of play and their moves.

use super::Comment;
use crate::check::Played;
use crate::games::{Play, Position};
use compact_str::CompactString;
use std::collections::BTreeMap;

/// The marks that stand for NAGs 1 to 6.
const STRENGTHS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// `!` for 1, `$14` for 14.
pub fn spell_nag(nag: u32) -> String {
    STRENGTHS
        .get((nag as usize).wrapping_sub(1))
        .map_or(format!("${nag}"), |mark| (*mark).to_owned())
}

/// The main line of a record, or a variation.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub(crate) comments: Vec<Comment>,
    /// Set-ups before the first move.
    pub(crate) setups: Vec<Setup>,
    pub(crate) moves: Vec<Move>,
    /// The comments after a variation's `)`.
    pub(crate) after: Vec<Comment>,
}

/// A position from which play goes on.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub(crate) fen: String,
    pub(crate) comments: Vec<Comment>,
}

impl Setup {
    /// The position as it was written.
    pub fn fen(&self) -> &str {
        &self.fen
    }

    /// The comments after it.
    pub fn comments(&self) -> &[Comment] {
        &self.comments
    }
}

/// A word that is no mark such as `!`, `?!` or `$14`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a mark such as !, ?! or $14", crate::diagnostic::words::quoted(.0))]
pub struct MarkError(String);

/// One ply as it stands in a record, legal or not, with its annotations.
#[derive(Clone, Debug)]
pub struct Move {
    pub(crate) text: CompactString,
    /// Boxed, since most moves have none.
    pub(crate) notes: Option<Box<Notes>>,
    pub(crate) played: Option<Played>,
}

#[derive(Clone, Debug, Default)]
pub struct Notes {
    /// The move's number, where the count skips, or starts afresh after a set-up or a fault.
    pub number: Option<u32>,
    /// Whether that number was written as a reply's. Only a move that can't be played has this.
    pub reply: Option<bool>,
    /// The comments between the number and the move.
    pub before: Vec<Comment>,
    pub nags: Vec<u32>,
    /// Runs of `!` and `?` that have no NAG.
    pub marks: Vec<String>,
    pub comments: Vec<Comment>,
    pub variations: Vec<Line>,
    /// Set-ups after the move.
    pub setups: Vec<Setup>,
}

static NO_NOTES: Notes = Notes {
    number: None,
    reply: None,
    before: Vec::new(),
    nags: Vec::new(),
    marks: Vec::new(),
    comments: Vec::new(),
    variations: Vec::new(),
    setups: Vec::new(),
};

impl Notes {
    pub fn is_empty(&self) -> bool {
        let has_marks = !self.nags.is_empty() || !self.marks.is_empty();
        let has_comments = !self.before.is_empty() || !self.comments.is_empty();
        !(has_marks || has_comments)
            && self.number.is_none()
            && self.variations.is_empty()
            && self.setups.is_empty()
    }

    /// The comments on the move, wherever around it they stand.
    pub fn all_comments(&self) -> impl Iterator<Item = &Comment> {
        let after_variations = self
            .variations
            .iter()
            .flat_map(|variation| &variation.after);
        let after_setups = self.setups.iter().flat_map(|setup| &setup.comments);
        self.before
            .iter()
            .chain(&self.comments)
            .chain(after_variations)
            .chain(after_setups)
    }

    /// The lists that hold [`Notes::all_comments`].
    pub fn comment_lists(&mut self) -> impl Iterator<Item = &mut Vec<Comment>> {
        let after_variations = self.variations.iter_mut().map(|line| &mut line.after);
        let after_setups = self.setups.iter_mut().map(|setup| &mut setup.comments);
        let own = [&mut self.before, &mut self.comments].into_iter();
        own.chain(after_variations).chain(after_setups)
    }

    /// The first value of each command in its comments.
    pub fn commands(&self) -> BTreeMap<&str, &str> {
        let mut commands = BTreeMap::new();
        for (name, value) in self.all_comments().flat_map(Comment::commands) {
            commands.entry(name).or_insert(value);
        }
        commands
    }

    /// Adds a run of `!` and `?`.
    pub fn add_mark(&mut self, mark: &str) {
        let mark = crate::syntax::chars::plain_marks(mark);
        match STRENGTHS.iter().position(|strength| *strength == mark) {
            Some(index) => self.nags.push(index as u32 + 1),
            None => self.marks.push(mark.into_owned()),
        }
    }

    /// The marks as they follow the move: `!? $14`.
    pub fn spelled_marks(&self) -> String {
        let mut text = self.marks.join(" ");
        for &nag in &self.nags {
            match nag {
                1..=6 if text.is_empty() => text.push_str(STRENGTHS[nag as usize - 1]),
                _ => text.push_str(&format!(" ${nag}")),
            }
        }
        text
    }
}

impl Line {
    /// A line of these moves.
    pub fn new(moves: impl IntoIterator<Item = Move>) -> Line {
        Line {
            moves: moves.into_iter().collect(),
            ..Line::default()
        }
    }

    /// The comments before the first move.
    pub fn comments(&self) -> &[Comment] {
        &self.comments
    }

    /// The comments before the first move, to change.
    pub fn comments_mut(&mut self) -> &mut Vec<Comment> {
        &mut self.comments
    }

    /// The set-ups before the first move.
    pub fn setups(&self) -> &[Setup] {
        &self.setups
    }

    /// The comments after a variation's `)`.
    pub fn comments_after(&self) -> &[Comment] {
        &self.after
    }

    /// The moves in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves, to change.
    pub fn moves_mut(&mut self) -> &mut Vec<Move> {
        &mut self.moves
    }

    /// Lets a variation on move `index` change places with the rest of this line.
    /// False if there is no such variation, or it has no move or starts with a set-up.
    pub fn promote(&mut self, index: usize, variation: usize) -> bool {
        let chosen = self
            .moves
            .get(index)
            .and_then(|turn| turn.variations().get(variation));
        if chosen.is_none_or(|line| line.moves.is_empty() || !line.setups.is_empty()) {
            return false;
        }
        let mut rest = self.moves.split_off(index);
        let mut siblings = std::mem::take(rest[0].variations_mut());
        let introduction = std::mem::take(&mut rest[0].notes_mut().before);
        let number = rest[0].notes_mut().number.take();
        let reply = rest[0].notes_mut().reply.take();
        let demoted = Line {
            comments: introduction,
            ..Line::new(rest)
        };
        let mut promoted = std::mem::replace(&mut siblings[variation], demoted);
        siblings[variation].after = promoted.after;
        let first = promoted.moves[0].notes_mut();
        if first.number.is_none() {
            (first.number, first.reply) = (number, reply);
        } else if number.is_some() {
            let demoted = siblings[variation].moves[0].notes_mut();
            (demoted.number, demoted.reply) = (number, reply);
        }
        first.before.splice(0..0, promoted.comments);
        first.variations.splice(0..0, siblings);
        self.moves.append(&mut promoted.moves);
        true
    }

    /// Whether nothing would stand between its parentheses but `%` comments, which PDN counts as
    /// space.
    pub(crate) fn is_hollow(&self) -> bool {
        self.moves.is_empty()
            && self.setups.is_empty()
            && self.comments.iter().all(|comment| comment.is_line)
    }

    /// The position in which move `index` is played, given the one that the line starts from.
    pub fn position_before(&self, index: usize, start: Option<&Position>) -> Option<Position> {
        let (position, setups) = match index.checked_sub(1).map(|last| &self.moves[last]) {
            Some(last) => (last.position()?, &last.notes().setups),
            None => (start?, &self.setups),
        };
        setups.iter().try_fold(position.clone(), |position, setup| {
            position.after_setup(&setup.fen)
        })
    }

    /// Visits every move, in the order of the text.
    pub(crate) fn each_move_mut(&mut self, visit: &mut impl FnMut(&mut Move)) {
        for turn in &mut self.moves {
            visit(turn);
            let Some(notes) = &mut turn.notes else {
                continue;
            };
            for variation in &mut notes.variations {
                variation.each_move_mut(visit);
            }
        }
    }
}

impl Move {
    /// A move in any spelling that a record may use, such as `32-28` or `c5xc7+d4-d3`.
    /// It is judged when [`Record::edit`](super::Record::edit) returns.
    pub fn new(text: &str) -> Move {
        Move {
            text: text.trim().into(),
            notes: None,
            played: None,
        }
    }

    /// The canonical spelling of a legal move. From a fault onward, the text as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Puts another move in its place, and keeps its annotations.
    pub fn set_text(&mut self, text: &str) {
        self.text = text.trim().into();
        self.played = None;
    }

    /// The whole route. `None` from a fault onward.
    pub fn play(&self) -> Option<&Play> {
        self.played.as_ref().map(|played| &played.play)
    }

    /// The position after the move. `None` from a fault onward.
    pub fn position(&self) -> Option<&Position> {
        self.played.as_ref().map(|played| &played.position)
    }

    /// Its numeric annotation glyphs. 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub fn nags(&self) -> &[u32] {
        &self.notes().nags
    }

    /// Its numeric annotation glyphs, to change.
    pub fn nags_mut(&mut self) -> &mut Vec<u32> {
        &mut self.notes_mut().nags
    }

    /// Its marks and glyphs as they follow it in a record, such as `!? $14`.
    pub fn marks(&self) -> String {
        self.notes().spelled_marks()
    }

    /// Replaces its marks and glyphs with those in a text such as `!? $14`.
    pub fn set_marks(&mut self, text: &str) -> Result<(), MarkError> {
        let mut new = Notes::default();
        for word in text.replace('$', " $").split_whitespace() {
            match word.trim_start_matches('$').parse::<u16>() {
                Ok(nag) => new.nags.push(nag.into()),
                Err(_) if crate::syntax::is_strength(word) => new.add_mark(word),
                Err(_) => return Err(MarkError(word.to_owned())),
            }
        }
        let notes = self.notes_mut();
        (notes.nags, notes.marks) = (new.nags, new.marks);
        Ok(())
    }

    /// The comments on the move, wherever around it, its variations or its set-ups they stand.
    pub fn all_comments(&self) -> impl Iterator<Item = &Comment> {
        self.notes().all_comments()
    }

    /// Puts these comments after the move, in the place of [`Move::all_comments`].
    ///
    /// ```
    /// let mut record: kifu::Record = "1. {a} 32-28 {b} (1. 33-28) {c} *".parse()?;
    /// record.edit(|line| line.moves_mut()[0].set_comments([kifu::Comment::new("d")]));
    /// assert!(record.to_text().ends_with("1. 32-28 {d} (1. 33-28) *\n"));
    /// # Ok::<(), kifu::ReadError>(())
    /// ```
    pub fn set_comments(&mut self, comments: impl IntoIterator<Item = Comment>) {
        let notes = self.notes_mut();
        notes.comment_lists().for_each(Vec::clear);
        notes.comments = comments.into_iter().collect();
    }

    /// The set-ups after the move.
    pub fn setups(&self) -> &[Setup] {
        &self.notes().setups
    }

    /// The comments after the move.
    pub fn comments(&self) -> &[Comment] {
        &self.notes().comments
    }

    /// The comments after the move, to change.
    pub fn comments_mut(&mut self) -> &mut Vec<Comment> {
        &mut self.notes_mut().comments
    }

    /// The lines that could have been played instead of this move.
    pub fn variations(&self) -> &[Line] {
        &self.notes().variations
    }

    /// The lines that could have been played instead of this move, to change.
    pub fn variations_mut(&mut self) -> &mut Vec<Line> {
        &mut self.notes_mut().variations
    }

    /// Drops a number that was kept only because the move couldn't be played.
    pub(super) fn forget_written_number(&mut self) {
        if let Some(notes) = &mut self.notes
            && notes.reply.take().is_some()
        {
            notes.number = None;
        }
    }

    /// The move without its annotations.
    pub(crate) fn bare(&self) -> Move {
        Move {
            text: self.text.clone(),
            notes: None,
            played: self.played.clone(),
        }
    }

    #[inline]
    pub(crate) fn notes(&self) -> &Notes {
        self.notes.as_deref().unwrap_or(&NO_NOTES)
    }

    pub(crate) fn notes_mut(&mut self) -> &mut Notes {
        self.notes.get_or_insert_default()
    }
}
