//! Which record of one file is which of another.
//!
//! Records that mean the same pair at once. Only the rest are summarised, and each of those is
//! compared with a few candidates.

use super::RecordList;
use super::candidates::FeatureIndex;
use super::descent::{self, Certainty, Placement, Tie};
use super::identity::{Identity, identify};
use super::move_agreement::{MoveAgreement, compare_moves};
use super::partners::Partners;
use super::summary::Summary;
use std::cmp::Reverse;
use std::collections::HashMap;

/// Once some have paired, what was common to many may be rare among the rest.
const ROUNDS: usize = 4;

/// Two records that may be one game, but were left apart.
pub(crate) struct Doubt {
    pub records: [usize; 2],
    pub reason: &'static str,
}

/// What each record of a base has become on one side.
pub(super) struct Descendants {
    pub sure: Partners,
    /// Where there is no sure one, a record that may be an edit of it or another game.
    pub likely: HashMap<usize, usize>,
}

/// For each old record, the new one to compare it with. Where each file has one, they pair however
/// they differ.
pub(super) fn pair_editions(old: &dyn RecordList, new: &dyn RecordList) -> Partners {
    if old.len() == 1 && new.len() == 1 {
        let mut only = Partners::none(1, 1);
        only.join(0, 0);
        return only;
    }
    let Descendants { mut sure, likely } = descendants(old, new);
    for (x, y) in likely {
        sure.join(x, y);
    }
    sure
}

pub(super) fn descendants(old: &dyn RecordList, new: &dyn RecordList) -> Descendants {
    let mut pairing = Pairing::new(
        [old, new],
        [old, new].map(|edition| (0..edition.len()).collect()),
    );
    pairing.pair_same_games();
    let likely = pairing.pair_edits();
    let mut sure = pairing.partners;
    for (&x, &y) in &likely {
        (sure.of_old[x], sure.of_new[y]) = (None, None);
    }
    Descendants { sure, likely }
}

/// For each of our records, theirs that is the same game. Only the `added` ones of each side take
/// part.
pub(super) fn twins(sides: [&dyn RecordList; 2], added: [Vec<usize>; 2]) -> (Partners, Vec<Doubt>) {
    let mut pairing = Pairing::new(sides, added);
    let mut doubts = pairing.pair_same_games();
    let [ours, theirs] = pairing.partners.sides();
    doubts.retain(|doubt| ours[doubt.records[0]].is_none() && theirs[doubt.records[1]].is_none());
    doubts.sort_by_key(|doubt| doubt.records);
    doubts.dedup_by_key(|doubt| doubt.records[0]);
    (pairing.partners, doubts)
}

/// A record that has no partner yet.
struct Single {
    index: usize,
    summary: Summary,
}

/// How many singles of each side have just these tags.
struct TagCounts(HashMap<u64, [usize; 2]>);

impl TagCounts {
    fn of(sides: &[Vec<Single>; 2]) -> TagCounts {
        let mut counts = HashMap::<u64, [usize; 2]>::new();
        for (side, singles) in sides.iter().enumerate() {
            for single in singles {
                counts.entry(single.summary.tags).or_default()[side] += 1;
            }
        }
        TagCounts(counts)
    }

    /// Whether the two have equal tags, which no other single has.
    fn are_unique(&self, old: &Summary, new: &Summary) -> bool {
        old.tags == new.tags && old.tags != Summary::NO_TAGS && self.0[&old.tags] == [1, 1]
    }
}

struct Pairing {
    partners: Partners,
    /// In the order of their files. If one side has none, the other's aren't needed.
    singles: [Vec<Single>; 2],
}

/// The paired records before and after a single one, by their indexes on the second side.
#[derive(Clone, Copy)]
struct Gap {
    before: Option<usize>,
    after: Option<usize>,
}

impl Pairing {
    /// Pairs the records that mean the same. `taking_part` is sorted.
    fn new(sides: [&dyn RecordList; 2], mut taking_part: [Vec<usize>; 2]) -> Pairing {
        let [old, new] = sides.map(|side| side.meanings());
        let mut partners = Partners::none(old.len(), new.len());
        // Of two copies of a game, the one that stayed where it was is the one that didn't change.
        for &x in &taking_part[0] {
            if new.get(x) == Some(&old[x]) && taking_part[1].binary_search(&x).is_ok() {
                partners.join(x, x);
            }
        }
        partners.drop_paired(&mut taking_part);
        partners.join_equal(&taking_part, |side, index| [old, new][side][index]);
        partners.drop_paired(&mut taking_part);
        let mut singles = <[Vec<Single>; 2]>::default();
        if taking_part.iter().all(|indexes| !indexes.is_empty()) {
            singles = [0, 1].map(|side| {
                taking_part[side]
                    .iter()
                    .map(|&index| Single {
                        index,
                        summary: sides[side].summary(index),
                    })
                    .collect()
            });
        }
        Pairing { partners, singles }
    }

    fn pair_same_games(&mut self) -> Vec<Doubt> {
        let (mut doubts, tags) = (Vec::new(), TagCounts::of(&self.singles));
        self.pair_by(|old, new, place| {
            let identity = identify(&old.summary, &new.summary);
            let is_one = match identity {
                // Whoever compares two files takes these for two editions of one record.
                Identity::Unproven(_) => {
                    place == Placement::Alone || tags.are_unique(&old.summary, &new.summary)
                }
                _ => identity.is_one(),
            };
            doubts.extend(identity.doubt().map(|reason| Doubt {
                records: [old.index, new.index],
                reason,
            }));
            is_one.then_some((Tie::Identity, Certainty::Sure))
        });
        doubts
    }

    /// Returns the pairs that are only likely.
    fn pair_edits(&mut self) -> HashMap<usize, usize> {
        let tags = TagCounts::of(&self.singles);
        self.pair_by(
            |Single { summary: old, .. }, Single { summary: new, .. }, place| {
                descent::judge(old, new, place, tags.are_unique(old, new))
            },
        )
    }

    /// Pairs the singles that `judge` accepts, the closest first. Returns the pairs that are only
    /// likely.
    fn pair_by(
        &mut self,
        mut judge: impl FnMut(&Single, &Single, Placement) -> Option<(Tie, Certainty)>,
    ) -> HashMap<usize, usize> {
        let mut likely = HashMap::new();
        for _ in 0..ROUNDS {
            if self.singles.iter().any(Vec::is_empty) {
                break;
            }
            let mut links = self.links(&mut judge);
            if links.is_empty() {
                break;
            }
            links.sort_unstable();
            for Link {
                records: [x, y],
                certainty: Reverse(certainty),
                ..
            } in links
            {
                if self.partners.join(x, y) && certainty == Certainty::Likely {
                    likely.insert(x, y);
                }
            }
            for (singles, partners) in self.singles.iter_mut().zip(self.partners.sides()) {
                singles.retain(|single| partners[single.index].is_none());
            }
        }
        likely
    }

    fn links(
        &self,
        judge: &mut impl FnMut(&Single, &Single, Placement) -> Option<(Tie, Certainty)>,
    ) -> Vec<Link> {
        let [olds, news] = &self.singles;
        let is_alone = self.partners.sides().map(<[_]>::len) == [1, 1];
        let index = FeatureIndex::of(news.iter().map(|single| &single.summary).enumerate());
        let old_gaps = gaps(olds, &self.partners.of_old, |_, y| y);
        let new_gaps = gaps(news, &self.partners.of_new, |y, _| y);
        let (mut links, mut gap_start) = (Vec::new(), 0);
        for (at, (old, gap)) in olds.iter().zip(&old_gaps).enumerate() {
            if gap.before != old_gaps[gap_start].before {
                gap_start = at;
            }
            let expected =
                news.partition_point(|new| Some(new.index) < gap.before) + at - gap_start;
            for candidate in index.candidates(&old.summary, expected) {
                let Some(new) = news.get(candidate) else {
                    continue;
                };
                let place = if is_alone {
                    Placement::Alone
                } else if gap.before == new_gaps[candidate].before
                    || gap.after == new_gaps[candidate].after
                {
                    Placement::Kept
                } else {
                    Placement::Moved
                };
                if let Some((tie, certainty)) = judge(old, new, place) {
                    links.push(Link {
                        tie: Reverse(tie),
                        has_other_tags: old.summary.tags != new.summary.tags,
                        moves: compare_moves(&old.summary, &new.summary),
                        certainty: Reverse(certainty),
                        shared_opening: Reverse(old.summary.shared_opening(&new.summary)),
                        distance: candidate.abs_diff(expected),
                        records: [old.index, new.index],
                    });
                }
            }
        }
        links
    }
}

/// A possible pair. The closest sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    tie: Reverse<Tie>,
    has_other_tags: bool,
    moves: MoveAgreement,
    certainty: Reverse<Certainty>,
    shared_opening: Reverse<usize>,
    distance: usize,
    records: [usize; 2],
}

/// The gap of each single. `on_second_side` chooses between a paired record's index and its
/// partner's.
fn gaps(
    singles: &[Single],
    partners: &[Option<usize>],
    on_second_side: impl Fn(usize, usize) -> usize,
) -> Vec<Gap> {
    let paired: Vec<usize> = (0..partners.len())
        .filter(|&index| partners[index].is_some())
        .collect();
    let anchor = |at: usize| {
        paired
            .get(at)
            .and_then(|&index| Some(on_second_side(index, partners[index]?)))
    };
    let gap = |single: &Single| {
        let next = paired.partition_point(|&index| index < single.index);
        Gap {
            before: next.checked_sub(1).and_then(anchor),
            after: anchor(next),
        }
    };
    singles.iter().map(gap).collect()
}
