//! Finding the games that an archive has more than once, and joining their copies.

mod absorb;
mod cluster;
mod sketch;
mod tags;

pub(crate) use sketch::{Sketch, SketchedLine};

use super::key::digest;
use crate::record::Record;
use std::collections::HashMap;

/// The records of an archive as text, by their indexes.
pub(crate) trait Store {
    fn text(&self, index: u32) -> &str;

    /// `None` if the text doesn't read as one record, or is too large to join.
    fn record(&self, index: u32) -> Option<Record>;

    fn replace(&mut self, index: u32, record: &Record);
}

#[derive(Clone, Copy)]
pub(crate) struct Finding {
    /// Of two copies, the one that is kept comes first.
    pub records: [u32; 2],
    pub reason: &'static str,
}

#[derive(Default)]
pub(crate) struct Findings {
    pub copies: Vec<Finding>,
    pub doubts: Vec<Finding>,
    /// The records that have gained something, as they are now.
    changed: Vec<(u32, Sketch)>,
}

/// Gives the fullest copy of each game what the others have. The copies are in the order of those
/// to drop. A join may bring out another, so it goes on until a search finds nothing.
pub(crate) fn join_copies(mut sketches: Vec<Sketch>, store: &mut impl Store) -> Findings {
    let mut left: Vec<_> = (0..sketches.len() as u32).collect();
    let mut keepers = left.clone();
    let mut all = Findings {
        copies: repeated_texts(&left, store),
        ..Findings::default()
    };
    // The doubts of the clusters that had nothing to join, which need no second look.
    let mut settled = HashMap::<u64, Vec<Finding>>::new();
    let mut copies_known = 0;
    let in_long_match = sketch::in_long_matches(&sketches);
    loop {
        for copy in &all.copies[copies_known..] {
            keepers[copy.records[1] as usize] = copy.records[0];
        }
        copies_known = all.copies.len();
        left.retain(|&index| keepers[index as usize] == index);
        all.doubts.clear();
        let mut pairs = sketch::likely_pairs(&sketches, &left);
        let roots = cluster_roots(&pairs, sketches.len());
        let root = |pair: &[u32; 2]| roots[pair[0] as usize];
        pairs.sort_unstable_by_key(|pair| (root(pair), *pair));
        for pairs in pairs.chunk_by(|one, other| root(one) == root(other)) {
            let key = digest(pairs);
            if let Some(doubts) = settled.get(&key) {
                all.doubts.extend(doubts);
                continue;
            }
            let found = cluster::settle(pairs, &in_long_match, store);
            all.doubts.extend(&found.doubts);
            if found.copies.is_empty() {
                settled.insert(key, found.doubts);
            }
            all.copies.extend(found.copies);
            for (index, sketch) in found.changed {
                sketches[index as usize] = sketch;
            }
        }
        if all.copies.len() == copies_known {
            break;
        }
    }
    for copy in &mut all.copies {
        copy.records[0] = root_of(&mut keepers, copy.records[0]);
    }
    all.copies.sort_unstable_by_key(|copy| copy.records[1]);
    all.doubts.sort_unstable_by_key(|doubt| doubt.records);
    all
}

fn repeated_texts(indexes: &[u32], store: &impl Store) -> Vec<Finding> {
    let with_digest = |&index: &u32| (digest(store.text(index)), index);
    let mut digests: Vec<_> = indexes.iter().map(with_digest).collect();
    digests.sort_unstable();
    let mut copies = Vec::new();
    for alike in digests.chunk_by(|one, other| one.0 == other.0) {
        let first = alike[0].1;
        for &(_, index) in &alike[1..] {
            if store.text(index) == store.text(first) {
                copies.push(Finding {
                    records: [first, index],
                    reason: "the texts are equal",
                });
            }
        }
    }
    copies
}

/// For each record, the one that stands for all that a chain of pairs links it to.
fn cluster_roots(pairs: &[[u32; 2]], records: usize) -> Vec<u32> {
    let mut parents: Vec<_> = (0..records as u32).collect();
    for pair in pairs {
        let [one, other] = pair.map(|index| root_of(&mut parents, index));
        parents[one.max(other) as usize] = one.min(other);
    }
    (0..records as u32)
        .map(|index| root_of(&mut parents, index))
        .collect()
}

/// Halves the path on its way, so that chains stay short.
fn root_of(parents: &mut [u32], mut index: u32) -> u32 {
    while parents[index as usize] != index {
        parents[index as usize] = parents[parents[index as usize] as usize];
        index = parents[index as usize];
    }
    index
}
