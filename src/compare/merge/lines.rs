//! Joining two editions of a line: its moves, their marks and their variations.

use super::Merger;
use super::three_way::{Winner, choose};
use crate::compare::align::{Course, Segment, align, pair_variations, shared_start, variation_like};
use crate::compare::key::Key;
use crate::compare::{meaning, pairing};
use crate::games::Game;
use crate::record::{Line, Move, Notes, Setup};
use std::ops::{Range, RangeInclusive};

const MOST_PROMOTIONS: usize = 256;
/// The NAGs that judge a move, and those that judge the position. Two of one kind disagree.
const VERDICTS: [RangeInclusive<u32>; 2] = [1..=6, 10..=21];

/// How one side's moves come from the base's.
struct Descent {
    /// For each move, the base's move whose annotations it carries on.
    ancestors: Vec<Option<usize>>,
    /// The stretches that differ from the base.
    changed: Vec<Range<usize>>,
}

impl Descent {
    fn of(base: Option<&Line>, side: &Line, game: Option<Game>) -> Descent {
        let mut descent = Descent { ancestors: vec![None; side.moves.len()], changed: Vec::new() };
        for segment in align(base.map_or(&[], Line::moves), &side.moves, game) {
            segment.pairs.iter().for_each(|&(old, new)| descent.ancestors[new] = Some(old));
            descent.changed.extend((segment.course != Course::Same).then_some(segment.new));
        }
        descent
    }

    fn has_changed(&self, moves: &Range<usize>) -> bool {
        self.changed.iter().any(|changed| match changed.is_empty() || moves.is_empty() {
            true => changed.start <= moves.end && moves.start <= changed.end,
            false => changed.start < moves.end && moves.start < changed.end,
        })
    }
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
    let is_agreed =
        |at: usize| agreed.iter().any(|segment| segment.course == Course::Same && segment.old.contains(&at));
    let mut partings = align(&base.moves, &ours.moves, game)
        .into_iter()
        .filter(|segment| segment.course != Course::Same && !segment.old.is_empty() && is_agreed(segment.new.start));
    let promoted = partings.find_map(|Segment { old, new, .. }| {
        variation_like(&base.moves[old.start], &ours.moves[new.start..], game).map(|variation| (old.start, variation))
    });
    promoted.is_some_and(|(index, variation)| base.promote(index, variation))
}

/// Whether a variation says nothing but the first moves of the line that it stands on.
fn only_repeats(variation: &Line, main: &[Key], game: Option<Game>) -> bool {
    let is_bare = variation.comments.is_empty()
        && variation.after.is_empty()
        && variation.setups.is_empty()
        && variation.moves.iter().all(|turn| turn.notes().is_empty());
    is_bare && shared_start(&Key::all(&variation.moves, game), main) == variation.moves.len()
}

impl Merger {
    pub(super) fn line(&mut self, mut base: Option<Line>, mut ours: Line, mut theirs: Line, is_main: bool) -> Line {
        for _ in 0..MOST_PROMOTIONS {
            let has_followed = base.as_mut().is_some_and(|base| follow_promotion(base, &ours, &theirs, self.game));
            if !has_followed && !self.agree_on_a_branch(base.as_mut(), &mut ours, &mut theirs, is_main) {
                break;
            }
        }
        let base = base.as_ref();
        let mut line = Line {
            comments: self.comments(base.map(Line::comments), &ours.comments, &theirs.comments),
            after: self.comments(base.map(|base| &base.after[..]), &ours.after, &theirs.after),
            ..Line::default()
        };
        line.setups = self.setups(base.map(|base| &base.setups[..]), &ours.setups, &theirs.setups);
        let descents = [&ours, &theirs].map(|side| Descent::of(base, side, self.game));
        for segment in align(&ours.moves, &theirs.moves, self.game) {
            let moves =
                self.segment(&segment, base.map_or(&[], Line::moves), [&ours.moves, &theirs.moves], &descents, is_main);
            line.moves.extend(moves);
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
        is_main: bool,
    ) -> bool {
        let game = self.game;
        let segments = align(&ours.moves, &theirs.moves, game);
        let mut partings = segments
            .iter()
            .filter(|segment| segment.course != Course::Same && !segment.old.is_empty() && !segment.new.is_empty());
        let knows = |one: &[Move], other: &[Move]| variation_like(&one[0], other, game).is_some();
        let is_branch = |segment: &&Segment| {
            let (one, other) = (&ours.moves[segment.old.start..], &theirs.moves[segment.new.start..]);
            // Lines that go on alike hold a correction, unless each has the other as a variation.
            let go_on_alike = segment.old.end < ours.moves.len() && segment.new.end < theirs.moves.len();
            if go_on_alike { knows(one, other) && knows(other, one) } else { knows(one, other) || knows(other, one) }
        };
        let Some((x, y)) = partings.find(is_branch).map(|segment| (segment.old.start, segment.new.start)) else {
            return false;
        };

        let ancestors = Descent::of(base.as_deref(), ours, game).ancestors;
        let place = if x == 0 { Some(0) } else { ancestors[x - 1].map(|before| before + 1) };
        let base = base.zip(place).filter(|(base, place)| *place < base.moves.len());
        let ends = |turn: &Move| Key::of(turn, game).ends;
        let winner = choose(
            base.as_ref().map(|(base, place)| ends(&base.moves[*place])),
            ends(&ours.moves[x]),
            ends(&theirs.moves[y]),
        );
        let ((leader, start), (follower, index)) =
            if winner == Some(Winner::Theirs) { ((theirs, y), (ours, x)) } else { ((ours, x), (theirs, y)) };
        let is_removed = variation_like(&follower.moves[index], &leader.moves[start..], game).is_none();
        let removed = base.as_ref().filter(|_| is_removed && winner.is_some()).and_then(|(base, place)| {
            let turn = &base.moves[*place];
            variation_like(turn, &leader.moves[start..], game).map(|variation| turn.variations()[variation].clone())
        });
        if let Some(line) = removed {
            // The line stays, so its annotations must not count as removed.
            follower.moves[index].variations_mut().push(line);
            let why = "One side removed this line, and the other promoted it.";
            leader.moves[start].comments_mut().push(self.conflict(why));
        }
        give_way(follower, index, &leader.moves[start..], game);
        if let Some((base, place)) = base.filter(|_| winner.is_some()) {
            // If the base is given a move that only one side has, the other seems to have removed it.
            let [lead, follow] = [&leader.moves[start..], &follower.moves[index..]].map(|moves| Key::all(moves, game));
            give_way(base, place, &leader.moves[start..start + shared_start(&lead, &follow)], game);
        }
        if winner.is_none() && is_main {
            leader.moves[start].comments_mut().push(self.conflict("This is our move. Theirs is a variation on it."));
        }
        true
    }

    fn segment(
        &mut self,
        segment: &Segment,
        base: &[Move],
        sides: [&[Move]; 2],
        descents: &[Descent; 2],
        is_main: bool,
    ) -> Vec<Move> {
        let game = self.game;
        let ranges = [segment.old.clone(), segment.new.clone()];
        let ancestor = |side: usize, index: usize| descents[side].ancestors[index].map(|ancestor| &base[ancestor]);
        let has_changed =
            [0, 1].map(|side| segment.course != Course::Same && descents[side].has_changed(&ranges[side]));
        let is_disputed = segment.course != Course::Same && has_changed[0] == has_changed[1];
        // Where both changed the moves, ours stand, unless only theirs has any.
        let leader = usize::from(if is_disputed { ranges[0].is_empty() } else { has_changed[1] });
        let follower = 1 - leader;

        let mut moves = sides[leader][ranges[leader].clone()].to_vec();
        let mut others = sides[follower][ranges[follower].clone()].to_vec();
        for &(x, y) in &segment.pairs {
            let is_other_move = !Key::of(&sides[0][x], game).matches(Key::of(&sides[1][y], game));
            if is_disputed && is_other_move {
                continue;
            }
            let notes = self.notes(ancestor(0, x).or(ancestor(1, y)), &sides[0][x], &sides[1][y]);
            moves[[x, y][leader] - ranges[leader].start].notes = (!notes.is_empty()).then(|| notes.into());
            others[[x, y][follower] - ranges[follower].start].notes = None;
        }
        if let Some(first) = moves.first_mut().filter(|_| segment.course != Course::Same) {
            // One side may have noted as a variation just the correction that the other made.
            let main = Key::all(&sides[leader][ranges[leader].start..], game);
            first.variations_mut().retain(|line| !only_repeats(line, &main, game));
        }
        let is_annotated = |(turn, index): (&Move, usize)| {
            !turn.notes().is_empty()
                && ancestor(follower, index)
                    .is_none_or(|old| meaning::of_notes(old, game) != meaning::of_notes(turn, game))
        };
        let [winner, loser] = if leader == 0 { ["We", "they"] } else { ["They", "we"] };
        let why = if is_disputed && others.is_empty() {
            let was_removed = ranges[leader].clone().any(|index| ancestor(leader, index).is_some());
            was_removed.then(|| format!("{winner} changed the moves from here, and {loser} removed them."))
        } else if is_disputed {
            // Analysis that goes two ways is just more analysis.
            let is_analysis = !is_main && segment.course == Course::Parted;
            (!is_analysis).then(|| "This is our move. Theirs is a variation on it.".to_owned())
        } else if others.iter().zip(ranges[follower].clone()).any(is_annotated) {
            Some(format!("{winner} changed or removed the moves from here, and {loser} annotated them."))
        } else {
            return moves;
        };
        match moves.first_mut() {
            Some(first) if !others.is_empty() => first.variations_mut().push(Line::new(others)),
            Some(_) => {}
            None => moves = others,
        }
        if let Some((first, why)) = moves.first_mut().zip(why) {
            first.comments_mut().push(self.conflict(&why));
        }
        moves
    }

    fn notes(&mut self, base: Option<&Move>, ours: &Move, theirs: &Move) -> Notes {
        let (old, ours, theirs) = (base.map(Move::notes), ours.notes(), theirs.notes());
        let mut notes = Notes {
            number: choose(old.map(|old| old.number), ours.number, theirs.number)
                .unwrap_or(Winner::Ours)
                .of(ours.number, theirs.number),
            before: self.comments(old.map(|old| &old.before[..]), &ours.before, &theirs.before),
            nags: joined_sets(old.map(|old| &old.nags[..]), &ours.nags, &theirs.nags),
            marks: joined_sets(old.map(|old| &old.marks[..]), &ours.marks, &theirs.marks),
            comments: self.comments(old.map(|old| &old.comments[..]), &ours.comments, &theirs.comments),
            variations: self.variations(old.map_or(&[], |old| &old.variations), &ours.variations, &theirs.variations),
            setups: self.setups(old.map(|old| &old.setups[..]), &ours.setups, &theirs.setups),
        };
        let has_own = |verdicts: &RangeInclusive<u32>, side: &Notes, other: &Notes| {
            notes.nags.iter().any(|nag| verdicts.contains(nag) && side.nags.contains(nag) && !other.nags.contains(nag))
        };
        if VERDICTS.iter().any(|verdicts| has_own(verdicts, ours, theirs) && has_own(verdicts, theirs, ours)) {
            let why =
                format!("Our mark is {}, and theirs {}", ours.spelled_marks().trim(), theirs.spelled_marks().trim());
            notes.comments.push(self.conflict(&why));
        }
        notes
    }

    fn setups(&mut self, base: Option<&[Setup]>, ours: &[Setup], theirs: &[Setup]) -> Vec<Setup> {
        let positions = |setups| meaning::setups(setups, self.game);
        if positions(ours) == positions(theirs) {
            let base = base.filter(|base| base.len() == ours.len());
            let join = |(index, (ours, theirs)): (usize, (&Setup, &Setup))| Setup {
                fen: ours.fen.clone(),
                comments: self.comments(base.map(|base| &base[index].comments[..]), &ours.comments, &theirs.comments),
            };
            return ours.iter().zip(theirs).enumerate().map(join).collect();
        }
        if let Some(winner) = choose(Some(base.unwrap_or_default()), ours, theirs) {
            return winner.of(ours, theirs).to_vec();
        }
        // The last set-up is the one that counts.
        let mut both = [theirs, ours].concat();
        both[0].comments.push(self.conflict("The set-ups differ. Theirs come first, and ours after them."));
        both
    }

    fn variations(&mut self, base: &[Line], ours: &[Line], theirs: &[Line]) -> Vec<Line> {
        let game = self.game;
        let [in_ours, in_theirs] = [ours, theirs].map(|side| pair_variations(base, side, game));
        let (our_ancestors, their_ancestors) =
            (pairing::inverse(&in_ours, ours.len()), pairing::inverse(&in_theirs, theirs.len()));
        let added = |lines: &[Line], ancestors: &[Option<usize>]| -> (Vec<usize>, Vec<Line>) {
            (0..lines.len())
                .filter(|&index| ancestors[index].is_none())
                .map(|index| (index, lines[index].clone()))
                .unzip()
        };
        let ((our_new, our_lines), (their_new, their_lines)) =
            (added(ours, &our_ancestors), added(theirs, &their_ancestors));
        let mut partners: Vec<_> = our_ancestors.iter().map(|ancestor| in_theirs[(*ancestor)?]).collect();
        our_new
            .iter()
            .zip(pair_variations(&our_lines, &their_lines, game))
            .for_each(|(&x, y)| partners[x] = y.map(|y| their_new[y]));

        let unpaired =
            pairing::inverse(&partners, theirs.len()).into_iter().enumerate().filter(|(_, partner)| partner.is_none());
        let of_ours = ours.iter().zip(our_ancestors).zip(partners.iter().map(|partner| partner.map(|y| &theirs[y])));
        let of_theirs = unpaired.map(|(y, _)| ((&theirs[y], their_ancestors[y]), None));
        let join = |((line, ancestor), partner): ((&Line, Option<usize>), Option<&Line>)| match (
            ancestor.map(|ancestor| &base[ancestor]),
            partner,
        ) {
            (ancestor, Some(partner)) => Some(self.line(ancestor.cloned(), line.clone(), partner.clone(), false)),
            (None, None) => Some(line.clone()),
            (Some(ancestor), None) if meaning::of_line(ancestor, game) == meaning::of_line(line, game) => None,
            (Some(_), None) => {
                let mut line = line.clone();
                line.comments.insert(0, self.conflict("One side removed this variation, and the other changed it."));
                Some(line)
            }
        };
        of_ours.chain(of_theirs).filter_map(join).collect()
    }
}

/// What both have, and what either added.
fn joined_sets<T: Clone + PartialEq>(base: Option<&[T]>, ours: &[T], theirs: &[T]) -> Vec<T> {
    let is_new = |item: &T| !base.unwrap_or_default().contains(item);
    let kept = ours.iter().filter(|item| theirs.contains(item) || is_new(item));
    kept.chain(theirs.iter().filter(|item| !ours.contains(item) && is_new(item))).cloned().collect()
}
