//! The few records that are worth comparing with a given one, so that pairing is not quadratic.

use super::key::digest;
use super::summary::Summary;
use std::cmp::Reverse;

/// A feature that no more records share gives a vote to each.
const RARE: usize = 48;
/// A commoner one gives a vote to this many on either side of the expected place.
const REACH: usize = 2;
const BEST_VOTED: usize = 6;
/// The records this close to the expected place are compared whatever they share.
const NEIGHBOURS: usize = 1;
/// The lengths of the openings that are features. A record that was cut short keeps some of them.
const OPENINGS: [usize; 5] = [1, 3, 8, 16, 32];
/// Single moves recur in every game of an archive, but runs of this many don't.
const RUN: usize = 6;
const MOST_RUNS: usize = 6;

/// Features, each with the place of a record that has it. Sorted.
pub(super) struct FeatureIndex(Vec<(u32, u32)>);

impl FeatureIndex {
    /// The summaries come with their places.
    pub fn of<'a>(summaries: impl Iterator<Item = (usize, &'a Summary)>) -> FeatureIndex {
        let mut entries = Vec::new();
        for (place, summary) in summaries {
            entries.extend(
                features(summary)
                    .into_iter()
                    .map(|feature| (feature, place as u32)),
            );
        }
        entries.sort_unstable();
        FeatureIndex(entries)
    }

    /// The places of the records that share the most of this one's rare features, and those around
    /// `expected`.
    pub fn candidates(&self, summary: &Summary, expected: usize) -> Vec<usize> {
        let mut votes = Vec::new();
        for feature in features(summary) {
            let from = &self.0[self.0.partition_point(|entry| entry.0 < feature)..];
            let sharers = &from[..from.partition_point(|entry| entry.0 == feature)];
            let middle = sharers.partition_point(|entry| (entry.1 as usize) < expected);
            let reach = if sharers.len() <= RARE { RARE } else { REACH };
            let near = &sharers[middle.saturating_sub(reach)..sharers.len().min(middle + reach)];
            votes.extend(
                near.iter()
                    .map(|entry| (entry.1 as usize, u32::MAX as usize / sharers.len())),
            );
        }
        votes.sort_unstable();
        let total = |votes: &[(usize, usize)]| {
            (
                votes[0].0,
                votes.iter().map(|vote| vote.1 as u64).sum::<u64>(),
            )
        };
        let mut totals: Vec<_> = votes
            .chunk_by(|one, other| one.0 == other.0)
            .map(total)
            .collect();
        totals.sort_unstable_by_key(|&(place, total)| {
            (Reverse(total), place.abs_diff(expected), place)
        });
        let mut places: Vec<_> = totals
            .into_iter()
            .take(BEST_VOTED)
            .map(|(place, _)| place)
            .collect();
        places.extend(expected.saturating_sub(NEIGHBOURS)..=expected + NEIGHBOURS);
        places.sort_unstable();
        places.dedup();
        places
    }
}

fn features(summary: &Summary) -> Vec<u32> {
    let (start, moves) = (summary.start_digest(), &summary.moves[..]);
    let players = digest(summary.labels.surnames());
    let mut features = vec![
        summary.tags,
        digest(&summary.labels),
        players,
        digest(start),
        digest(moves),
        digest((players, moves)),
        digest((summary.tags, start, moves.first())),
    ];
    features.extend(
        OPENINGS
            .iter()
            .filter_map(|&length| Some(digest((start, moves.get(..length)?)))),
    );
    // The lowest digests are a sample of the runs that two copies mostly share.
    let mut runs: Vec<_> = moves.windows(RUN).map(digest).collect();
    runs.sort_unstable();
    features.extend(runs.into_iter().take(MOST_RUNS));
    features.into_iter().map(|feature| feature as u32).collect()
}
