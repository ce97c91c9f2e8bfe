//! Joining the moves of two editions of a line.

use super::mark::{PLIES, RIVAL, SHARED};
use super::stretch::{Ancestry, LineEditions, Stretch, THEIRS_IS_A_VARIATION};
use super::three_way::Winner;
use super::{ConflictKind, Mark, Merger};
use crate::compare::align::{Relation, Segment, align, shared_moves, variation_like};
use crate::compare::key::{Key, digest};
use crate::compare::meaning;
use crate::games::Game;
use crate::record::{Comment, Line, Move, Notes};
use std::collections::HashSet;

const MOST_PROMOTIONS: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LineKind {
    Main,
    Variation,
}

fn removed_and_promoted(promoter: Winner) -> Mark {
    let why = promoter.of(
        "They removed this line, and we promoted it.",
        "We removed this line, and they promoted it.",
    );
    Mark::new(ConflictKind::RemovedLine, why).with_side(promoter)
}

/// Adds to a mark which moves it is about. `others` will be a variation, and the annotations of
/// `pairs` have been joined.
fn with_extent(
    mark: Mark,
    moves: &[Move],
    others: &[Move],
    stretch: &Stretch,
    pairs: &[[usize; 2]],
) -> Mark {
    let Some((_, rival)) = moves.first().zip(others.first()) else {
        return mark.with(PLIES, [moves.len() + others.len()]);
    };
    let mark = mark.with(PLIES, [moves.len()]).with(RIVAL, [rival.text()]);
    let comments = others.iter().flat_map(meaning::comments);
    let said: HashSet<_> = comments.map(meaning::wording).collect();
    let paired: HashSet<_> = pairs.iter().map(|pair| pair[stretch.leader]).collect();
    let mut shared = Vec::new();
    for ((turn, index), ply) in moves.iter().zip(stretch.range(stretch.leader)).zip(1..) {
        let is_joined = !stretch.is_disputed && paired.contains(&index) && !turn.notes().is_empty();
        if is_joined || meaning::comments(turn).any(|own| said.contains(&meaning::wording(own))) {
            shared.push(ply);
        }
    }
    if shared.is_empty() {
        mark
    } else {
        mark.with(SHARED, shared)
    }
}

fn take_notes(turn: &mut Move) -> Notes {
    turn.notes.take().map_or(Notes::default(), |notes| *notes)
}

/// Makes `main` the continuation of `line` at `index`, and what was there a variation.
fn give_way(line: &mut Line, index: usize, main: &[Move], game: Option<Game>) {
    let variation = variation_like(&line.moves[index], main, game).unwrap_or_else(|| {
        let variations = line.moves[index].variations_mut();
        variations.push(Line::new(main.iter().map(Move::bare)));
        variations.len() - 1
    });
    line.promote(index, variation);
}

/// Promotes in the base a variation that both sides have promoted. False if there is none.
fn follow_promotion(base: &mut Line, ours: &Line, theirs: &Line, game: Option<Game>) -> bool {
    let agreed = align(&ours.moves, &theirs.moves, game);
    let is_agreed = |at: usize| {
        let segment = agreed.get(agreed.partition_point(|segment| segment.old.end <= at));
        segment.is_some_and(|segment| segment.relation == Relation::Same)
    };
    let mut divergences = align(&base.moves, &ours.moves, game)
        .into_iter()
        .filter(|segment| {
            segment.relation != Relation::Same
                && !segment.old.is_empty()
                && is_agreed(segment.new.start)
        });
    let promoted = divergences.find_map(|Segment { old, new, .. }| {
        variation_like(&base.moves[old.start], &ours.moves[new.start..], game)
            .map(|variation| (old.start, variation))
    });
    promoted.is_some_and(|(index, variation)| base.promote(index, variation))
}

/// Whether a variation says nothing but the first moves of the line that it stands on.
fn only_repeats(variation: &Line, main: &[Move], game: Option<Game>) -> bool {
    let is_bare = variation.comments.is_empty()
        && variation.after.is_empty()
        && variation.setups.is_empty()
        && variation.moves.iter().all(|turn| turn.notes().is_empty());
    is_bare && shared_moves(&variation.moves, main, game) == variation.moves.len()
}

/// Gives `turn` back what was cut from the variation of `ancestor` that has become `promoted`.
/// False if nothing was.
fn restore_cut(turn: &mut Move, ancestor: &Move, promoted: &[Move], game: Option<Game>) -> bool {
    let Some(whole) =
        variation_like(ancestor, promoted, game).map(|index| &ancestor.variations()[index])
    else {
        return false;
    };
    let Some(index) = variation_like(turn, promoted, game) else {
        turn.variations_mut().push(whole.clone());
        return true;
    };
    let left = &mut turn.variations_mut()[index].moves;
    let is_cut = shared_moves(left, &whole.moves, game) == left.len()
        && left.len() < shared_moves(&whole.moves, promoted, game);
    if is_cut {
        left.extend_from_slice(&whole.moves[left.len()..]);
    }
    is_cut
}

/// Takes from `others` the comments and variations that `moves` have too, on the same move or at
/// the same ply. Both will stand in the record, and what the sides share is said once.
fn drop_shared(others: &mut [Move], moves: &[Move], game: Option<Game>) {
    let of_comment = |comment: &Comment| digest(meaning::wording(comment));
    let (mut by_move, mut by_ply) = (HashSet::new(), HashSet::new());
    let has_variations = others.iter().any(|turn| !turn.variations().is_empty());
    for (ply, turn) in moves.iter().enumerate() {
        let ends = Key::of(turn, game).ends;
        let variations = if has_variations {
            turn.variations()
        } else {
            &[]
        };
        let variations = variations.iter().map(|line| meaning::of_line(line, game));
        for note in meaning::comments(turn).map(of_comment).chain(variations) {
            by_move.insert((ends, note));
            by_ply.insert((ply, note));
        }
    }
    for (ply, turn) in others.iter_mut().enumerate() {
        let ends = Key::of(turn, game).ends;
        let is_own = |note| !by_move.contains(&(ends, note)) && !by_ply.contains(&(ply, note));
        if let Some(notes) = &mut turn.notes {
            notes.before.retain(|comment| is_own(of_comment(comment)));
            notes.comments.retain(|comment| is_own(of_comment(comment)));
            notes
                .variations
                .retain(|line| is_own(meaning::of_line(line, game)));
        }
    }
}

impl Merger {
    pub(super) fn line(
        &mut self,
        mut base: Option<&mut Line>,
        mut ours: Line,
        mut theirs: Line,
        kind: LineKind,
    ) -> Line {
        for _ in 0..MOST_PROMOTIONS {
            let has_followed = base
                .as_mut()
                .is_some_and(|base| follow_promotion(base, &ours, &theirs, self.game));
            if !has_followed
                && !self.agree_on_a_branch(base.as_deref_mut(), &mut ours, &mut theirs, kind)
            {
                break;
            }
        }
        let old = base.as_deref();
        let mut line = Line {
            comments: self.comments(old.map(Line::comments), &ours.comments, &theirs.comments),
            after: self.comments(old.map(|old| &old.after[..]), &ours.after, &theirs.after),
            ..Line::default()
        };
        line.setups = self.setups(old.map(|old| &old.setups[..]), &ours.setups, &theirs.setups);
        let segments = align(&ours.moves, &theirs.moves, self.game);
        let ancestries = [&ours, &theirs].map(|side| Ancestry::of(old, side, self.game));
        let base = base.map_or(&mut [][..], |base| &mut base.moves);
        let mut editions = LineEditions {
            base,
            sides: [ours.moves, theirs.moves],
            ancestries,
            kind,
        };
        for segment in segments {
            line.moves.extend(self.segment(&segment, &mut editions));
        }
        line
    }

    /// Where one side goes on with what is a variation for the other, gives all three the same
    /// continuation, so that like is merged with like. False if there is no such place.
    fn agree_on_a_branch(
        &mut self,
        base: Option<&mut Line>,
        ours: &mut Line,
        theirs: &mut Line,
        kind: LineKind,
    ) -> bool {
        let game = self.game;
        let segments = align(&ours.moves, &theirs.moves, game);
        let mut divergences = segments.iter().filter(|segment| {
            segment.relation != Relation::Same && segment.has_moves_on_both_sides()
        });
        let knows = |one: &[Move], other: &[Move]| variation_like(&one[0], other, game).is_some();
        let is_branch = |segment: &&Segment| {
            let (one, other) = (
                &ours.moves[segment.old.start..],
                &theirs.moves[segment.new.start..],
            );
            // Lines that go on alike hold a correction, unless each has the other as a variation.
            let go_on_alike =
                segment.old.end < ours.moves.len() && segment.new.end < theirs.moves.len();
            if go_on_alike {
                knows(one, other) && knows(other, one)
            } else {
                knows(one, other) || knows(other, one)
            }
        };
        let Some((x, y)) = divergences
            .find(is_branch)
            .map(|segment| (segment.old.start, segment.new.start))
        else {
            return false;
        };

        let ancestors = Ancestry::of(base.as_deref(), ours, game).ancestors;
        let place = if x == 0 {
            Some(0)
        } else {
            ancestors[x - 1].map(|before| before + 1)
        };
        let base = base
            .zip(place)
            .filter(|(base, place)| *place < base.moves.len());
        let is_as_in_base = |turn: &Move| {
            base.as_ref().is_some_and(|(base, place)| {
                Key::of(&base.moves[*place], game).matches(Key::of(turn, game))
            })
        };
        let winner = match (
            is_as_in_base(&ours.moves[x]),
            is_as_in_base(&theirs.moves[y]),
        ) {
            (_, true) => Some(Winner::Ours),
            (true, false) => Some(Winner::Theirs),
            (false, false) => None,
        };
        let ((leader, start), (follower, index)) = if winner == Some(Winner::Theirs) {
            ((theirs, y), (ours, x))
        } else {
            ((ours, x), (theirs, y))
        };
        // The line stays, so its moves and annotations must not count as removed.
        if let Some(promoter) = winner
            && let Some((base, place)) = &base
            && restore_cut(
                &mut follower.moves[index],
                &base.moves[*place],
                &leader.moves[start..],
                game,
            )
        {
            let mark = removed_and_promoted(promoter).with(RIVAL, [follower.moves[index].text()]);
            leader.moves[start].comments_mut().push(self.conflict(mark));
        }
        let rival = follower.moves[index].text.clone();
        give_way(follower, index, &leader.moves[start..], game);
        if winner.is_some()
            && let Some((base, place)) = base
        {
            // If the base is given a move that only one side has, the other seems to have removed
            // it.
            let shared = shared_moves(&leader.moves[start..], &follower.moves[index..], game);
            give_way(base, place, &leader.moves[start..start + shared], game);
        }
        if winner.is_none() && kind == LineKind::Main {
            let mark =
                Mark::new(ConflictKind::MainLine, THEIRS_IS_A_VARIATION).with(RIVAL, [rival]);
            leader.moves[start].comments_mut().push(self.conflict(mark));
        }
        true
    }

    fn segment(&mut self, segment: &Segment, editions: &mut LineEditions) -> Vec<Move> {
        let game = self.game;
        let stretch = Stretch::of(segment, editions);
        let (leader, follower) = (stretch.leader, stretch.follower);
        let promotes_removed = stretch.promotes_removed(editions, game);
        let pairs = stretch.pairs_to_join(editions, game);

        let mut taken = [0, 1].map(|side| editions.take(side, stretch.range(side)));
        self.join_notes(&stretch, &pairs, &mut taken, editions);
        let [mut moves, mut others] =
            [leader, follower].map(|side| std::mem::take(&mut taken[side]));
        if stretch.differs()
            && let Some(first) = moves.first_mut()
        {
            // One side may have noted as a variation just the correction that the other made.
            let main = &editions.sides[leader][stretch.range(leader).start..];
            first
                .variations_mut()
                .retain(|line| !only_repeats(line, main, game));
        }
        let mark = if stretch.is_disputed {
            stretch.dispute(editions)
        } else if stretch.has_new_notes(&others, editions, game) {
            let side = stretch.leading_side();
            let why = side.of(
                "We changed or removed the moves from here, and they annotated them.",
                "They changed or removed the moves from here, and we annotated them.",
            );
            Some(Mark::new(ConflictKind::AnnotatedMoves, why).with_side(side))
        } else if promotes_removed {
            Some(removed_and_promoted(stretch.leading_side()))
        } else {
            return moves;
        };
        let mark = mark.map(|mark| with_extent(mark, &moves, &others, &stretch, &pairs));
        if moves.is_empty() {
            moves = others;
        } else if !others.is_empty() {
            drop_shared(&mut others, &moves, game);
            moves[0].variations_mut().push(Line::new(others));
        }
        if let Some((first, mark)) = moves.first_mut().zip(mark) {
            first.comments_mut().push(self.conflict(mark));
        }
        moves
    }

    /// Gives the leader's move of each pair the annotations of both. `taken` is each side's
    /// stretch.
    fn join_notes(
        &mut self,
        stretch: &Stretch,
        pairs: &[[usize; 2]],
        taken: &mut [Vec<Move>; 2],
        editions: &mut LineEditions,
    ) {
        let segment = stretch.segment;
        let [ours, theirs] = taken;
        for &[x, y] in pairs {
            let mut turns = [
                &mut ours[x - segment.old.start],
                &mut theirs[y - segment.new.start],
            ];
            if !stretch.differs() && turns[0].play().is_none() && turns[1].play().is_some() {
                // The legal one has the whole route.
                turns[0].text = turns[1].text.clone();
            }
            if turns.iter().any(|turn| turn.notes.is_some()) {
                let ancestor =
                    editions.ancestries[0].ancestors[x].or(editions.ancestries[1].ancestors[y]);
                let old = ancestor.map(|ancestor| editions.base[ancestor].notes_mut());
                let [ours, theirs] = turns.each_mut().map(|turn| take_notes(turn));
                let notes = self.notes(old, ours, theirs);
                turns[stretch.leader].notes = (!notes.is_empty()).then(|| notes.into());
            }
        }
    }
}
