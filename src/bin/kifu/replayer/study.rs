//! The record that is open, and the way through it.

use super::cursor::Navigate;
use kifu::games::Played;
use kifu::query::first_match;
use kifu::record::{CommentPlace, Revision};
use kifu::{Comment, Diagnostic, MovePath, Piece, Play, PlayKind, Position, Record, Side, Square};

pub(super) struct Study {
    /// The record's index in its file.
    pub index: usize,
    pub record: Record,
    pub cursor: MovePath,
    /// Which continuation the next step takes.
    pub choice: usize,
    /// How many hops of that move have been shown.
    pub hops: usize,
    /// How many of the conflicts at the cursor have been stepped over.
    pub conflicts_passed: usize,
    /// The tag whose value is asked for.
    pub asked_tag: String,
    pub undone: Vec<(Revision, MovePath)>,
    pub history: Vec<(Revision, MovePath)>,
}

/// What the board shows.
pub(super) struct Scene {
    pub position: Position,
    pub last: Option<Play>,
    /// Where a move that is under way has put pieces, or taken them from.
    pub changes: Vec<(Square, Option<Piece>)>,
}

impl Scene {
    /// A position with no move drawn on it.
    pub fn of(position: Position) -> Scene {
        Scene {
            position,
            last: None,
            changes: Vec::new(),
        }
    }
}

fn hops_in(play: &Play) -> usize {
    play.path().len().saturating_sub(1).max(1) + play.bonus().map_or(0, hops_in)
}

impl Study {
    pub fn new(index: usize, mut record: Record) -> Study {
        record.suggest();
        let marked = first_match(&record).unwrap_or(MovePath::START);
        Study {
            cursor: marked.or_last_legal(&record),
            index,
            record,
            choice: 0,
            hops: 0,
            conflicts_passed: 0,
            asked_tag: String::new(),
            undone: Vec::new(),
            history: Vec::new(),
        }
    }

    pub fn go(&mut self, cursor: MovePath) {
        (self.cursor, self.choice, self.hops) = (cursor.or_last_legal(&self.record), 0, 0);
        self.conflicts_passed = 0;
    }

    pub fn continuations(&self) -> Vec<MovePath> {
        self.record.continuations(&self.cursor)
    }

    /// The place after this move, if the record has it here.
    pub fn place_of(&self, choice: &Played) -> Option<MovePath> {
        self.record.continuation_to(&self.cursor, &choice.position)
    }

    fn next(&self) -> Option<MovePath> {
        self.continuations().into_iter().nth(self.choice)
    }

    /// False at the end of the line.
    pub fn forward(&mut self) -> bool {
        self.next().map(|next| self.go(next)).is_some()
    }

    pub fn back(&mut self) {
        let from = self.cursor.clone();
        if std::mem::take(&mut self.hops) == 0
            && let Some(previous) = from.previous()
        {
            self.go(previous);
            self.choice = self
                .continuations()
                .iter()
                .position(|next| *next == from)
                .unwrap_or(0);
        }
    }

    /// The hops in the next move.
    pub fn hops_ahead(&self) -> usize {
        self.next()
            .and_then(|next| self.record.move_at(&next)?.play().map(hops_in))
            .unwrap_or(0)
    }

    pub fn hop_forward(&mut self) {
        if self.hops + 1 < self.hops_ahead() {
            self.hops += 1;
        } else {
            self.forward();
        }
    }

    pub fn hop_back(&mut self) {
        if self.hops == 0 && self.cursor.played() > 0 {
            self.back();
            self.hops = self.hops_ahead();
        }
        self.hops = self.hops.saturating_sub(1);
    }

    /// Chooses among the next moves or, where there is only one, among the alternatives to the
    /// last.
    pub fn choose(&mut self, step: isize) {
        let cycled = |index: usize, length: usize| {
            (index as isize + step).rem_euclid(length as isize) as usize
        };
        let choices = self.continuations().len();
        if choices > 1 {
            (self.choice, self.hops) = (cycled(self.choice, choices), 0);
        } else if self.cursor.played() > 0 {
            self.back();
            self.choice = cycled(self.choice, self.continuations().len().max(1));
            self.forward();
        }
    }

    /// Goes to the move that this variation replaces.
    pub fn leave_variation(&mut self) {
        if let Some((parent, _)) = self.cursor.parent() {
            self.go(parent.with_played(parent.played() + 1));
        }
    }

    pub fn scene(&self) -> Option<Scene> {
        let position = self.record.position_at(&self.cursor)?;
        let under_way = self
            .next()
            .filter(|_| self.hops > 0)
            .and_then(|next| self.record.move_at(&next)?.play());
        let Some(play) = under_way else {
            let last = self
                .record
                .move_at(&self.cursor)
                .filter(|turn| turn.setups().is_empty())
                .and_then(|turn| turn.play());
            return Some(Scene {
                position,
                last: last.cloned(),
                changes: Vec::new(),
            });
        };
        let shown = kifu::games::first_hops(play, self.hops);
        let mut changes = Vec::new();
        for leg in [&shown].into_iter().chain(shown.bonus()) {
            changes.extend(
                leg.captured()
                    .iter()
                    .chain(leg.path().first())
                    .map(|&square| (square, None)),
            );
            let ends = leg
                .path()
                .first()
                .zip(leg.path().last())
                .filter(|_| leg.kind() != PlayKind::Leave);
            changes.extend(ends.map(|(&from, &to)| (to, position.piece_at(from))));
        }
        Some(Scene {
            position,
            last: Some(shown),
            changes,
        })
    }

    pub fn comments(&self) -> Vec<(CommentPlace, &Comment)> {
        CommentPlace::at(&self.record, &self.cursor)
    }

    /// Each side's latest clock.
    pub fn clocks(&self) -> Vec<(Side, &str)> {
        let moves = self.cursor.moves(&self.record);
        let clock = |side: Side| {
            let own = moves
                .iter()
                .rev()
                .filter(|turn| turn.play().is_some_and(|play| play.side() == side));
            let mut commands = own
                .flat_map(|turn| turn.all_comments())
                .flat_map(Comment::commands);
            commands
                .find(|(name, _)| *name == "clk")
                .map(|(_, time)| (side, time))
        };
        [Side::White, Side::Black]
            .into_iter()
            .filter_map(clock)
            .collect()
    }

    /// The fault at which this line stops, once it has been played that far.
    pub fn fault(&self) -> Option<&Diagnostic> {
        let mut errors = self
            .record
            .diagnostics()
            .iter()
            .filter(|diagnostic| diagnostic.is_error());
        let unplaced = |fault: &&Diagnostic| fault.ply().is_none();
        match self.cursor.upcoming(&self.record) {
            Some(turn) if turn.play().is_none() => {
                let path = self.cursor.with_played(self.cursor.played() + 1);
                errors
                    .clone()
                    .find(|fault| fault.path() == Some(&path))
                    .or_else(|| errors.find(unplaced))
            }
            None if self.cursor.is_main_line() => errors.find(unplaced),
            _ => None,
        }
    }
}
