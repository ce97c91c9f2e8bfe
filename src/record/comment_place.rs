//! Where in a record's tree each comment stands.

use super::{Comment, Line, Move, Record};
use crate::diagnostic::MovePath;

/// One of the lists of comments that a record has at a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CommentList {
    AboveTags,
    AfterResult,
    /// Before a line's first move.
    Introduction,
    BeforeMove,
    AfterMove,
    AfterVariation(usize),
    /// After a set-up that follows the path's move, or that opens its line.
    AfterSetup(usize),
}

/// The place of one comment. It holds until the record is edited.
#[derive(Clone, Debug, PartialEq)]
pub struct CommentPlace {
    pub(crate) path: MovePath,
    pub(crate) list: CommentList,
    pub(crate) index: usize,
}

type Lists<'a> = Vec<(CommentList, &'a [Comment])>;

fn lists_before(line: &Line) -> Lists<'_> {
    let mut lists = vec![(CommentList::Introduction, line.comments())];
    for (index, setup) in line.setups.iter().enumerate() {
        lists.push((CommentList::AfterSetup(index), setup.comments()));
    }
    lists
}

fn lists_of(turn: &Move) -> Lists<'_> {
    let notes = turn.notes();
    let mut lists = vec![
        (CommentList::BeforeMove, &notes.before[..]),
        (CommentList::AfterMove, &notes.comments[..]),
    ];
    for (index, line) in notes.variations.iter().enumerate() {
        lists.push((CommentList::AfterVariation(index), line.comments_after()));
    }
    for (index, setup) in notes.setups.iter().enumerate() {
        lists.push((CommentList::AfterSetup(index), setup.comments()));
    }
    lists
}

#[derive(Default)]
struct Found<'a>(Vec<(CommentPlace, &'a Comment)>);

impl<'a> Found<'a> {
    fn add(&mut self, path: &MovePath, lists: Lists<'a>) {
        for (list, comments) in lists {
            for (index, comment) in comments.iter().enumerate() {
                let path = path.clone();
                self.0.push((CommentPlace { path, list, index }, comment));
            }
        }
    }

    fn add_line(&mut self, start: &MovePath, line: &'a Line) {
        self.add(start, lists_before(line));
        for (index, turn) in line.moves.iter().enumerate() {
            if turn.notes.is_none() {
                continue;
            }
            self.add(&start.with_played(index + 1), lists_of(turn));
            for (variation, inner) in turn.variations().iter().enumerate() {
                let start = start.with_played(index).into_variation(variation);
                self.add_line(&start.with_played(0), inner);
            }
        }
    }

    fn add_preamble(&mut self, record: &'a Record) {
        let lists = vec![(CommentList::AboveTags, record.comments_before())];
        self.add(&MovePath::START, lists);
    }

    fn add_closing(&mut self, record: &'a Record) {
        let lists = vec![(CommentList::AfterResult, record.comments_after())];
        self.add(&MovePath::main_line(record.main.moves.len()), lists);
    }
}

impl CommentPlace {
    /// The comments that a reader sees at a path. A variation's own go with its first move.
    pub fn at<'a>(record: &'a Record, path: &MovePath) -> Vec<(CommentPlace, &'a Comment)> {
        let mut found = Found::default();
        let Some(line) = record.line_at(path) else {
            return found.0;
        };
        if *path == MovePath::START {
            found.add_preamble(record);
        }
        if path.played() <= usize::from(!path.is_main_line()) {
            found.add(&path.with_played(0), lists_before(line));
        }
        if let Some(turn) = record.move_at(path) {
            found.add(path, lists_of(turn));
        }
        if path.is_main_line() && path.played() == line.moves.len() {
            found.add_closing(record);
        }
        found.0
    }

    /// Every comment, move by move.
    pub(crate) fn all(record: &Record) -> Vec<(CommentPlace, &Comment)> {
        let mut found = Found::default();
        found.add_preamble(record);
        found.add_line(&MovePath::START, &record.main);
        found.add_closing(record);
        found.0
    }

    /// Rewrites the comment, or with `None` removes it, and then replays the record.
    pub fn rewrite(&self, record: &mut Record, new: Option<Comment>) {
        record.change(|record| {
            if let Some(comments) = self.list_mut(record)
                && self.index < comments.len()
            {
                comments.splice(self.index..=self.index, new);
            }
        });
    }

    /// The line that the comment stands in.
    pub(crate) fn line_mut<'a>(&self, record: &'a mut Record) -> Option<&'a mut Line> {
        record.line_at_mut(&self.path)
    }

    /// The comment and its neighbours.
    pub(crate) fn list_mut<'a>(&self, record: &'a mut Record) -> Option<&'a mut Vec<Comment>> {
        match self.list {
            CommentList::AboveTags => return Some(&mut record.preamble),
            CommentList::AfterResult => return Some(&mut record.closing),
            _ => {}
        }
        let line = self.line_mut(record)?;
        let Some(last) = self.path.played().checked_sub(1) else {
            return Some(match self.list {
                CommentList::AfterSetup(index) => &mut line.setups.get_mut(index)?.comments,
                _ => &mut line.comments,
            });
        };
        let notes = line.moves.get_mut(last)?.notes_mut();
        Some(match self.list {
            CommentList::BeforeMove => &mut notes.before,
            CommentList::AfterVariation(index) => &mut notes.variations.get_mut(index)?.after,
            CommentList::AfterSetup(index) => &mut notes.setups.get_mut(index)?.comments,
            _ => &mut notes.comments,
        })
    }
}
