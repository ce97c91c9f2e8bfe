//! Joining what two editions say of one move: its marks, comments, set-ups and variations.

use super::copies::Copies;
use super::lines::LineKind;
use super::three_way::{Winner, choose};
use super::{ConflictKind, Mark, Merger};
use crate::compare::meaning;
use crate::compare::partners::unpaired;
use crate::compare::variations::pair_variations;
use crate::record::{Line, Notes, Setup};
use std::collections::HashSet;
use std::hash::Hash;
use std::ops::RangeInclusive;

/// The NAGs that judge a move, and those that judge the position. Two of one kind disagree.
pub(super) const VERDICTS: [RangeInclusive<u32>; 2] = [1..=6, 10..=21];

impl Merger {
    pub(super) fn notes(
        &mut self,
        mut base: Option<&mut Notes>,
        mut ours: Notes,
        mut theirs: Notes,
    ) -> Notes {
        let copies = base.as_deref().map(|base| {
            Copies::allowed(
                base.all_comments(),
                ours.all_comments(),
                theirs.all_comments(),
            )
            .only_of(base.all_comments())
        });
        let variations = self.variations(
            base.as_mut().map_or(&mut [], |base| &mut base.variations),
            std::mem::take(&mut ours.variations),
            std::mem::take(&mut theirs.variations),
        );
        let old = base.as_deref();
        let numberer = choose(
            Some(old.and_then(|old| old.number)),
            ours.number,
            theirs.number,
        );
        let mut notes = Notes {
            number: numberer
                .unwrap_or(Winner::Ours)
                .of(ours.number, theirs.number),
            reply: if old.and_then(|old| old.reply) == ours.reply {
                theirs.reply
            } else {
                ours.reply
            },
            before: self.comments(old.map(|old| &old.before[..]), &ours.before, &theirs.before),
            nags: joined_sets(old.map(|old| &old.nags[..]), &ours.nags, &theirs.nags),
            marks: joined_sets(old.map(|old| &old.marks[..]), &ours.marks, &theirs.marks),
            comments: self.comments(
                old.map(|old| &old.comments[..]),
                &ours.comments,
                &theirs.comments,
            ),
            variations,
            setups: self.setups(old.map(|old| &old.setups[..]), &ours.setups, &theirs.setups),
        };
        // A comment that each side moved, as by writing a variation before it, is still one comment.
        if let Some(mut copies) = copies {
            for comments in notes.comment_lists() {
                copies.drop_spare(comments);
            }
        }
        if numberer.is_none() {
            let numbers = [ours.number, theirs.number];
            let [ours, theirs] = numbers.map(|number| {
                number.map_or("as usual".to_owned(), |number| format!("as {number}"))
            });
            let why = format!("We number this move {ours}, and they {theirs}.");
            let mark = Mark::new(ConflictKind::Number, &why).with_versions(numbers);
            notes.comments.push(self.conflict(mark));
        }
        let has_own = |verdicts: &RangeInclusive<u32>, side: &Notes, other: &Notes| {
            verdicts.clone().any(|nag| {
                side.nags.contains(&nag) && notes.nags.contains(&nag) && !other.nags.contains(&nag)
            })
        };
        if VERDICTS
            .iter()
            .any(|verdicts| has_own(verdicts, &ours, &theirs) && has_own(verdicts, &theirs, &ours))
        {
            let why = format!(
                "Our mark is {}, and theirs {}",
                ours.spelled_marks().trim(),
                theirs.spelled_marks().trim()
            );
            let mark = Mark::new(ConflictKind::Marks, &why).with_versions([ours.nags, theirs.nags]);
            notes.comments.push(self.conflict(mark));
        }
        notes
    }

    pub(super) fn setups(
        &mut self,
        base: Option<&[Setup]>,
        ours: &[Setup],
        theirs: &[Setup],
    ) -> Vec<Setup> {
        let positions = |setups| meaning::setups(setups, self.game);
        let placer = choose(base.map(positions), positions(ours), positions(theirs));
        if let Some(placer) = placer
            && ours.len() == theirs.len()
        {
            let base = base.filter(|base| base.len() == ours.len());
            let join = |(index, (ours, theirs)): (usize, (&Setup, &Setup))| Setup {
                fen: placer.of(ours, theirs).fen.clone(),
                comments: self.comments(
                    base.map(|base| &base[index].comments[..]),
                    &ours.comments,
                    &theirs.comments,
                ),
            };
            return ours.iter().zip(theirs).enumerate().map(join).collect();
        }
        if let Some(winner) = choose(Some(base.unwrap_or_default()), ours, theirs) {
            return winner.of(ours, theirs).to_vec();
        }
        let said: HashSet<_> = ours
            .iter()
            .flat_map(|setup| &setup.comments)
            .map(meaning::wording)
            .collect();
        let mut both = theirs.to_vec();
        for setup in &mut both {
            setup
                .comments
                .retain(|comment| !said.contains(&meaning::wording(comment)));
        }
        // Play goes on from the last set-up.
        both.extend_from_slice(ours);
        let why = "The set-ups differ. Theirs come first, and ours after them.";
        let mark =
            Mark::new(ConflictKind::Setups, why).with_versions([[ours.len()], [theirs.len()]]);
        both[0].comments.push(self.conflict(mark));
        both
    }

    fn variations(&mut self, base: &mut [Line], ours: Vec<Line>, theirs: Vec<Line>) -> Vec<Line> {
        let game = self.game;
        let [in_ours, in_theirs] = [&ours, &theirs].map(|side| pair_variations(&*base, side, game));
        let (our_ancestors, their_ancestors) = (in_ours.of_new, in_theirs.of_new);
        let (our_new, their_new) = (unpaired(&our_ancestors), unpaired(&their_ancestors));
        let mut partners: Vec<_> = our_ancestors
            .iter()
            .map(|ancestor| in_theirs.of_old[(*ancestor)?])
            .collect();
        let twins = pair_variations(
            our_new.iter().map(|&x| &ours[x]),
            their_new.iter().map(|&y| &theirs[y]),
            game,
        );
        for (&x, twin) in our_new.iter().zip(twins.of_old) {
            partners[x] = twin.map(|y| their_new[y]);
        }

        let mut theirs: Vec<_> = theirs.into_iter().map(Some).collect();
        let mut joined = Vec::new();
        for ((line, ancestor), partner) in ours.into_iter().zip(our_ancestors).zip(partners) {
            let ancestor = ancestor.map(|index| &mut base[index]);
            match partner.and_then(|y| theirs[y].take()) {
                Some(partner) => {
                    joined.push(self.line(ancestor, line, partner, LineKind::Variation))
                }
                None => joined.extend(self.lone_variation(ancestor.as_deref(), line, Winner::Ours)),
            }
        }
        for (line, ancestor) in theirs.into_iter().zip(their_ancestors) {
            joined.extend(line.and_then(|line| {
                self.lone_variation(ancestor.map(|index| &base[index]), line, Winner::Theirs)
            }));
        }
        joined
    }

    /// What becomes of a variation that only `keeper` has.
    fn lone_variation(
        &mut self,
        ancestor: Option<&Line>,
        mut line: Line,
        keeper: Winner,
    ) -> Option<Line> {
        if let Some(ancestor) = ancestor {
            if meaning::of_line(ancestor, self.game) == meaning::of_line(&line, self.game) {
                return None;
            }
            let why = keeper.of(
                "They removed this variation, and we changed it.",
                "We removed this variation, and they changed it.",
            );
            let mark = Mark::new(ConflictKind::RemovedVariation, why).with_side(keeper);
            line.comments.insert(0, self.conflict(mark));
        }
        Some(line)
    }
}

/// What both have, and what either added.
fn joined_sets<T: Clone + Eq + Hash>(base: Option<&[T]>, ours: &[T], theirs: &[T]) -> Vec<T> {
    let [in_base, in_ours, in_theirs] =
        [base.unwrap_or_default(), ours, theirs].map(HashSet::<&T>::from_iter);
    let kept = ours
        .iter()
        .filter(|item| in_theirs.contains(item) || !in_base.contains(item));
    kept.chain(
        theirs
            .iter()
            .filter(|item| !in_ours.contains(item) && !in_base.contains(item)),
    )
    .cloned()
    .collect()
}
