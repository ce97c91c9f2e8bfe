//! Which of some records that look alike are copies of one game, and which copy is kept.

use super::absorb::{absorb, annotations, known_score};
use super::{Finding, Findings, Store};
use crate::compare::identity::{Identity, Summary, identify};
use crate::compare::meaning;
use crate::record::{Record, tags};
use crate::syntax::Score;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A larger cluster builds a tree again when it needs it, since trees take much memory.
const MOST_TREES: usize = 64;

struct Member {
    index: u32,
    summary: Summary,
    meaning: u64,
    score: Option<Score>,
    rules: String,
    is_whole: bool,
    names_a_player: bool,
    /// Legal plies, soundness, written plies, annotations and known tags. The greatest is kept.
    fullness: (usize, bool, usize, usize, usize),
    tree: Option<Box<Record>>,
}

impl Member {
    fn of(index: u32, record: Record) -> Member {
        let known_tags = record.tags.iter().filter(|tag| tags::is_known(&tag.value));
        Member {
            index,
            summary: Summary::of(&record),
            meaning: meaning::of_record(&record),
            score: known_score(&record),
            rules: meaning::rules(&record),
            is_whole: record.is_whole(),
            names_a_player: record.players().is_some(),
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
        } else if self.summary.may_be_replay_of(&other.summary) {
            "they differ in their moves and in their length"
        } else if !(self.names_a_player && other.names_a_player)
            && self.summary.is_other_legal_line_than(&other.summary)
        {
            // The lines of an opening book or a study differ by just such a move.
            "they are two legal lines, and no player ties them"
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
pub(super) fn settle(pairs: &[[u32; 2]], store: &mut impl Store) -> Findings {
    let mut indexes = pairs.concat();
    indexes.sort_unstable();
    indexes.dedup();
    let mut members = Vec::with_capacity(indexes.len());
    for &index in &indexes {
        if let Some(record) = store.record(index) {
            let mut member = Member::of(index, record);
            if indexes.len() > MOST_TREES {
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
            Identity::InDoubt(reason) => findings.doubts.push(Finding { records, reason }),
            Identity::Two => {}
        }
    }

    // A record with no round may pass for game 3 and for game 17, which are two games.
    let are_one = |x: usize, y: usize| {
        copies[x].iter().any(|copy| copy.0 == y) || members[x].compare(&members[y]).is_one()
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
    for x in 0..members.len() {
        let mut kept = None;
        copies[x].sort_unstable();
        for &(y, reason) in copies[x].iter().filter(|copy| copy.0 > x) {
            if is_taken[x] || is_taken[y] {
                continue;
            }
            let records = [members[x].index, members[y].index];
            let is_repetition = members[x].meaning == members[y].meaning;
            let is_ambiguous = !is_clear[x] || !is_clear[y];
            if is_ambiguous && !is_repetition {
                let reason = "one of them also passes for another game";
                findings.doubts.push(Finding { records, reason });
                continue;
            }
            if !is_repetition {
                kept = kept.or_else(|| members[x].take_tree(store));
                let both = kept.as_ref().zip(members[y].take_tree(store));
                let Some(joined) = both.and_then(|(kept, other)| absorb(kept, &other)) else {
                    let reason = "joining them would make a fault";
                    findings.doubts.push(Finding { records, reason });
                    continue;
                };
                kept = Some(joined);
            }
            is_taken[y] = true;
            findings.copies.push(Finding { records, reason });
        }
        if let Some(kept) = kept
            && meaning::of_record(&kept) != members[x].meaning
        {
            store.replace(members[x].index, &kept);
            findings
                .changed
                .push((members[x].index, super::Sketch::of(&kept)));
        }
    }
    findings
}
