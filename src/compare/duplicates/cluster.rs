//! Which of some records that look alike are copies of one game, and which copy is kept.

use super::absorb::{absorb, annotations, known_score};
use super::{Finding, Findings, Store};
use crate::compare::identity::{Identity, are_tied, identify};
use crate::compare::{Summary, meaning};
use crate::record::{Record, tags};
use crate::syntax::Score;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A larger cluster builds a tree again when it needs it, since trees take much memory.
const MOST_TREES: usize = 64;
/// So does a record with more bytes than this.
const LONGEST_TEXT: usize = 16 << 10;

struct Member {
    index: u32,
    summary: Summary,
    meaning: u64,
    score: Option<Score>,
    rules: String,
    is_whole: bool,
    is_in_long_match: bool,
    /// Legal plies, soundness, written plies, annotations and known tags. The greatest is kept.
    fullness: (usize, bool, usize, usize, usize),
    tree: Option<Box<Record>>,
}

impl Member {
    fn of(index: u32, record: Record, is_in_long_match: bool) -> Member {
        let known_tags = record.tags.iter().filter(|tag| tags::is_known(&tag.value));
        Member {
            index,
            summary: Summary::of(&record),
            meaning: meaning::of_record(&record),
            score: known_score(&record),
            rules: meaning::rules(&record),
            is_whole: record.is_whole(),
            is_in_long_match,
            fullness: (
                record.plies,
                record.is_valid(),
                record.main.moves.len(),
                annotations(&record),
                known_tags.count(),
            ),
            tree: Some(record.into()),
        }
    }

    fn take_tree(&mut self, store: &impl Store) -> Option<Record> {
        match self.tree.take() {
            Some(tree) => Some(*tree),
            None => store.record(self.index),
        }
    }

    /// A result with no moves may be a forfeit.
    fn may_be_shorter_game_than(&self, other: &Member) -> bool {
        (self.is_in_long_match || self.summary.moves.is_empty())
            && self.score.is_some()
            && self.summary.moves.len() < other.summary.moves.len()
            && !are_tied(&self.summary, &other.summary)
    }

    /// As [`same_game`](crate::same_game), but in doubt where `merge` would leave a choice to the
    /// user.
    fn compare(&self, other: &Member) -> Identity {
        if self.meaning == other.meaning {
            return Identity::One("they say the same");
        }
        let identity = identify(&self.summary, &other.summary);
        let reason = if !identity.is_one() {
            return identity;
        } else if self
            .score
            .zip(other.score)
            .is_some_and(|(own, others)| own != others)
        {
            "the results differ"
        } else if self.may_be_shorter_game_than(other) || other.may_be_shorter_game_than(self) {
            "the shorter has a result, and may be another game of these players"
        } else if self.rules != other.rules {
            "the rule options differ"
        } else if !self.is_whole || !other.is_whole {
            "one can't be read whole"
        } else {
            return identity;
        };
        Identity::InDoubt(reason)
    }
}

/// Joins the copies among these pairs. `store` gets each record that has gained something.
pub(super) fn settle(
    pairs: &[[u32; 2]],
    in_long_match: &[bool],
    store: &mut impl Store,
) -> Findings {
    let mut indexes = pairs.concat();
    indexes.sort_unstable();
    indexes.dedup();
    let mut members = Vec::with_capacity(indexes.len());
    for &index in &indexes {
        if let Some(record) = store.record(index) {
            let mut member = Member::of(index, record, in_long_match[index as usize]);
            if indexes.len() > MOST_TREES || store.text(index).len() > LONGEST_TEXT {
                member.tree = None;
            }
            members.push(member);
        }
    }
    members.sort_by_key(|member| Reverse(member.fullness));
    let ranks: BTreeMap<_, _> = members.iter().map(|member| member.index).zip(0..).collect();

    let mut findings = Findings::default();
    let mut copies = vec![Vec::<(usize, &str)>::new(); members.len()];
    for &records in pairs {
        let [Some(&x), Some(&y)] = records.map(|index| ranks.get(&index)) else {
            continue;
        };
        match members[x].compare(&members[y]) {
            Identity::One(reason) => {
                copies[x].push((y, reason));
                copies[y].push((x, reason));
            }
            other => findings
                .doubts
                .extend(other.doubt().map(|reason| Finding { records, reason })),
        }
    }
    copies.iter_mut().for_each(|copies| copies.sort_unstable());

    // A record with no round may pass for game 3 and for game 17, which are two games.
    let are_one = |x: usize, y: usize| {
        copies[x].binary_search_by_key(&y, |copy| copy.0).is_ok()
            || members[x].compare(&members[y]).is_one()
    };
    let are_all_one = |copies: &Vec<(usize, &str)>| {
        (0..copies.len()).all(|at| {
            copies[..at]
                .iter()
                .all(|copy| are_one(copy.0, copies[at].0))
        })
    };
    let is_clear: Vec<_> = copies.iter().map(are_all_one).collect();

    // Each record takes in those of its copies that are less full.
    let mut is_taken = vec![false; members.len()];
    let mut joiner = Joiner {
        members,
        store,
        findings,
    };
    for x in 0..copies.len() {
        if is_taken[x] {
            continue;
        }
        let mut group = vec![(x, "")];
        for &(y, reason) in copies[x].iter().filter(|copy| copy.0 > x) {
            let [one, other] = [x, y].map(|rank| &joiner.members[rank]);
            if is_taken[y] {
                continue;
            } else if is_clear[x] && is_clear[y] || one.meaning == other.meaning {
                is_taken[y] = true;
                group.push((y, reason));
            } else {
                joiner.findings.doubts.push(Finding {
                    records: [one.index, other.index],
                    reason: "one of them also passes for another game",
                });
            }
        }
        if group.len() > 1
            && let Some(joined) = joiner.join(&group)
        {
            joiner.keep(x, &joined);
        }
    }
    joiner.findings
}

struct Joiner<'a, S> {
    members: Vec<Member>,
    store: &'a mut S,
    findings: Findings,
}

impl<S: Store> Joiner<'_, S> {
    /// The first of a group with what the others have. Each comes with the reason why it is a copy.
    /// Joining by halves keeps the record that grows from being copied for each of them.
    fn join(&mut self, group: &[(usize, &'static str)]) -> Option<Record> {
        if let [(only, _)] = group {
            return self.members[*only].take_tree(self.store);
        }
        let (first, second) = group.split_at(group.len() / 2);
        let (kept, other) = (self.join(first), self.join(second));
        let [(x, _), (y, reason)] = [first[0], second[0]];
        let Some(other) = other else { return kept };
        let records = [x, y].map(|rank| self.members[rank].index);
        let are_tied = are_tied(&self.members[x].summary, &self.members[y].summary);
        match kept.as_ref().map(|kept| absorb(kept, &other, are_tied)) {
            Some(Ok(joined)) => {
                self.findings.copies.push(Finding { records, reason });
                return Some(joined);
            }
            Some(Err(reason)) => self.findings.doubts.push(Finding { records, reason }),
            None => {}
        }
        self.keep(y, &other);
        kept
    }

    /// Stores a record if it has gained something.
    fn keep(&mut self, rank: usize, record: &Record) {
        let member = &self.members[rank];
        if meaning::of_record(record) != member.meaning
            || record.is_game_guessed() != member.summary.is_guessed
        {
            self.store.replace(member.index, record);
            self.findings
                .changed
                .push((member.index, super::Sketch::of(record)));
        }
    }
}
