//! Keeping out what one side removed, where the other has it in another place. Lines are joined
//! place by place, so there it looks like something new.

use super::mark::{self, MARKS, PLIES};
use super::sentences::{Sentence, comments, sentences, statement};
use super::three_way::Winner;
use super::{Conflict, ConflictKind, Mark, Merger};
use crate::compare::key::{Key, digest};
use crate::compare::meaning;
use crate::games::Game;
use crate::record::{Comment, Line, Move, Record};
use std::collections::{HashMap, HashSet};

/// One way to recognise an annotation in another edition. The numbers are digests.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity {
    /// A sentence or a command.
    Statement(u64),
    /// It tells a mark from others only if the base has no other like it.
    Mark(u64),
    MarkAtPly(u64, usize),
    MarkOnMove(u64, u64),
    Variation(u64),
    /// By its first move.
    VariationAtPly(u64, usize),
}

impl Identity {
    fn of_sentence(sentence: &Sentence) -> Option<Identity> {
        statement(sentence).map(|said| Identity::Statement(digest(said)))
    }

    fn of_mark(mark: &str, turn: &Move, ply: usize, game: Option<Game>) -> [Identity; 3] {
        let mark = digest(mark);
        [
            Identity::Mark(mark),
            Identity::MarkAtPly(mark, ply),
            Identity::MarkOnMove(mark, Key::of(turn, game).ends),
        ]
    }

    fn of_variation(line: &Line, ply: usize, game: Option<Game>) -> Vec<Identity> {
        let ends: Vec<_> = Key::each(&line.moves, game).map(|key| key.ends).collect();
        ends.first().map_or(Vec::new(), |&first| {
            let whole = Identity::Variation(digest(&ends));
            vec![whole, Identity::VariationAtPly(first, ply)]
        })
    }
}

/// The plies at which an edition has each annotation.
type Places = HashMap<Identity, Vec<usize>>;

/// An annotation that one side has less often than the base and the other side.
struct Removal {
    keeper: Winner,
    /// How often the result may have it.
    allowed: usize,
    /// Where the other side still has it.
    left: HashSet<usize>,
    /// Its ply in the base, if it is there once.
    home: Option<usize>,
}

pub(super) struct Removals {
    all: HashMap<Identity, Removal>,
    /// The ends and the ply of each new move with which our lines go on, and theirs. A variation
    /// that starts so was promoted, not removed.
    continuations: [HashSet<(u64, usize)>; 2],
}

impl Removals {
    /// Of the base, ours and theirs.
    pub fn of(mut editions: [&mut Record; 3]) -> Removals {
        let [base, ours, theirs] = editions.each_mut().map(|record| places(record, Scope::All));
        let removal = |(identity, old): (Identity, Vec<usize>)| {
            let [ours, theirs] =
                [&ours, &theirs].map(|side| side.get(&identity).map_or(&[][..], Vec::as_slice));
            let (keeper, kept, left) = if ours.len() > theirs.len() {
                (Winner::Ours, ours, theirs)
            } else {
                (Winner::Theirs, theirs, ours)
            };
            let home = (old.len() == 1).then(|| old[0]);
            let is_telling = home.is_some() || !matches!(identity, Identity::Mark(_));
            (is_telling && left.len() < old.len().min(kept.len())).then(|| {
                let removal = Removal {
                    keeper,
                    allowed: left.len() + kept.len().saturating_sub(old.len()),
                    left: left.iter().copied().collect(),
                    home,
                };
                (identity, removal)
            })
        };
        let all: HashMap<_, _> = base.into_iter().filter_map(removal).collect();
        let [old, sides @ ..] = editions.map(|record| {
            let mut found = HashSet::new();
            if !all.is_empty() {
                add_continuations(&record.main.moves, 1, record.game, &mut found);
            }
            found
        });
        let continuations = sides.map(|side| &side - &old);
        Removals { all, continuations }
    }

    /// The copies that a merged record has too many, by their plies.
    fn returned(&self, record: &mut Record) -> Returned<'_> {
        let mut returned = HashMap::new();
        for (identity, mut plies) in places(record, Scope::Undisputed) {
            if let Some(removal) = self.all.get(&identity) {
                let excess = plies.len().saturating_sub(removal.allowed);
                plies.sort_by_key(|ply| removal.left.contains(ply));
                returned.extend(
                    plies[..excess]
                        .iter()
                        .map(|&ply| ((identity, ply), removal)),
                );
            }
        }
        returned
    }
}

type Returned<'a> = HashMap<(Identity, usize), &'a Removal>;

impl Merger {
    /// A sentence that is back at its old ply is removed again. Whatever else is back was perhaps
    /// moved on purpose, and is a conflict.
    pub(super) fn honour(&mut self, removals: &Removals, record: &mut Record) {
        if removals.all.is_empty() {
            return;
        }
        let (game, returned) = (self.game, removals.returned(record));
        let keeper_of = |identities: &[Identity], ply| {
            let removal = identities.iter().find_map(|&one| returned.get(&(one, ply)));
            removal.map(|removal| removal.keeper)
        };
        walk(record, Scope::Undisputed, &mut |ply, site| match site {
            Site::Comments(list) => {
                for comment in std::mem::take(list) {
                    list.extend(self.without_returned(comment, ply, &returned));
                }
            }
            Site::Marks(turn) => {
                for mark in meaning::marks(turn) {
                    if let Some(keeper) = keeper_of(&Identity::of_mark(&mark, turn, ply, game), ply)
                    {
                        let why = removed_and_moved(keeper, &format!("the mark {mark}"));
                        let mark = Mark::new(ConflictKind::RemovedMarks, &why).with(MARKS, [mark]);
                        turn.comments_mut()
                            .push(self.conflict(mark.with_side(keeper)));
                    }
                }
            }
            Site::Variation(line) => {
                if let Some(keeper) = keeper_of(&Identity::of_variation(line, ply, game), ply)
                    && let first = (Key::of(&line.moves[0], game).ends, ply)
                    && !removals.continuations[keeper.of(1, 0)].contains(&first)
                {
                    let why = removed_and_moved(keeper, "this variation");
                    let mark = Mark::new(ConflictKind::RemovedVariation, &why).with_side(keeper);
                    line.comments.insert(0, self.conflict(mark));
                }
            }
        });
    }

    /// What a comment becomes: itself, what is left of it, or both around a mark.
    fn without_returned(
        &mut self,
        comment: Comment,
        ply: usize,
        returned: &Returned,
    ) -> Vec<Comment> {
        let mut rest = sentences(std::slice::from_ref(&comment));
        let mut removals = Vec::new();
        rest.retain(|sentence| {
            let removal = Identity::of_sentence(sentence).and_then(|one| returned.get(&(one, ply)));
            removals.extend(removal.copied());
            removal.is_none()
        });
        if removals.is_empty() || Conflict::is_mark(&comment) {
            return vec![comment];
        }
        let mut rest = comments(rest.concat());
        rest.retain(|comment| !comment.text.is_empty());
        let Some(moved) = removals.iter().find(|one| one.home != Some(ply)) else {
            return rest;
        };
        let [ours, theirs] = match moved.keeper {
            Winner::Ours => [vec![comment], rest],
            Winner::Theirs => [rest, vec![comment]],
        };
        let what = moved
            .keeper
            .of("from the comment before this", "from the next comment");
        let why = removed_and_moved(moved.keeper, &format!("words {what}"));
        let mark = Mark::new(ConflictKind::Comments, &why);
        let mark = self.conflict(mark.with_versions([[ours.len()], [theirs.len()]]));
        [ours, vec![mark], theirs].concat()
    }
}

fn removed_and_moved(keeper: Winner, what: &str) -> String {
    let [mover, remover] = keeper.of(["We", "they"], ["They", "we"]);
    format!("{mover} moved {what}, which {remover} removed.")
}

fn add_continuations(
    moves: &[Move],
    first_ply: usize,
    game: Option<Game>,
    found: &mut HashSet<(u64, usize)>,
) {
    for (turn, ply) in moves.iter().zip(first_ply..) {
        found.insert((Key::of(turn, game).ends, ply));
        for line in turn.variations() {
            add_continuations(
                line.moves.get(1..).unwrap_or_default(),
                ply + 1,
                game,
                found,
            );
        }
    }
}

fn places(record: &mut Record, scope: Scope) -> Places {
    let (game, mut places) = (record.game, Places::new());
    walk(record, scope, &mut |ply, site| {
        let identities: Vec<_> = match site {
            Site::Comments(list) => (list.iter())
                .filter(|comment| !Conflict::is_mark(comment))
                .flat_map(|comment| sentences(std::slice::from_ref(comment)))
                .filter_map(|sentence| Identity::of_sentence(&sentence))
                .collect(),
            Site::Marks(turn) => (meaning::marks(turn).iter())
                .flat_map(|mark| Identity::of_mark(mark, turn, ply, game))
                .collect(),
            Site::Variation(line) => Identity::of_variation(line, ply, game),
        };
        for identity in identities {
            places.entry(identity).or_default().push(ply);
        }
    });
    places
}

enum Site<'a> {
    Comments(&'a mut Vec<Comment>),
    Marks(&'a mut Move),
    Variation(&'a mut Line),
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    All,
    /// All but what settling a conflict decides.
    Undisputed,
}

impl Scope {
    fn leaves_out(self, comments: &[Comment], kind: ConflictKind) -> bool {
        self == Scope::Undisputed && comments.iter().any(|one| mark::kind(one) == Some(kind))
    }

    /// How many plies it leaves out from this move on.
    fn plies_left_out(self, turn: &Move) -> usize {
        if self.leaves_out(turn.comments(), ConflictKind::RemovedLine) {
            return usize::MAX;
        }
        let marks = turn.comments().iter();
        let marks = marks.filter(|one| self == Scope::Undisputed && Conflict::is_mark(one));
        let plies = marks.filter_map(|one| mark::values(one, PLIES)?.first()?.parse().ok());
        plies.max().unwrap_or(0)
    }
}

type Visit<'a> = dyn FnMut(usize, Site) + 'a;

/// Visits each place that can hold annotations, with its ply. A comment has that of the move before.
fn walk(record: &mut Record, scope: Scope, visit: &mut Visit) {
    visit_comments(&mut record.preamble, 0, scope, visit);
    walk_line(&mut record.main, 0, scope, visit);
    visit_comments(&mut record.closing, record.main.moves.len(), scope, visit);
}

fn visit_comments(list: &mut Vec<Comment>, ply: usize, scope: Scope, visit: &mut Visit) {
    if !list.is_empty() && !scope.leaves_out(list, ConflictKind::Comments) {
        visit(ply, Site::Comments(list));
    }
}

fn walk_line(line: &mut Line, start: usize, scope: Scope, visit: &mut Visit) {
    visit_comments(&mut line.comments, start, scope, visit);
    for setup in &mut line.setups {
        visit_comments(&mut setup.comments, start, scope, visit);
    }
    let mut left_out = 0_usize;
    for (turn, ply) in line.moves.iter_mut().zip(start + 1..) {
        left_out = left_out.saturating_sub(1).max(scope.plies_left_out(turn));
        if left_out > 0 || turn.notes.is_none() {
            continue;
        }
        visit(ply, Site::Marks(turn));
        let notes = turn.notes_mut();
        // The first list stands before the move.
        for (index, list) in notes.comment_lists().enumerate() {
            visit_comments(list, ply - usize::from(index == 0), scope, visit);
        }
        let has_rival = scope.leaves_out(&notes.comments, ConflictKind::MainLine);
        for variation in &mut notes.variations {
            let is_left_out =
                |line: &Line| scope.leaves_out(&line.comments, ConflictKind::RemovedVariation);
            let is_disputed = variation
                .moves
                .iter()
                .any(|turn| scope.plies_left_out(turn) > 0);
            if !has_rival && !is_disputed && !is_left_out(variation) {
                visit(ply, Site::Variation(variation));
            }
            // The visit may have marked it.
            if !is_left_out(variation) {
                walk_line(variation, ply - 1, scope, visit);
            }
        }
    }
}
