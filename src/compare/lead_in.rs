//! The moves from the main line to a place in a variation.

use crate::record::Move;
use compact_str::CompactString;
use std::sync::Arc;

/// Lead-ins share their moves, so that a long variation with many changes is held once.
#[derive(Clone, Debug, Default)]
pub(crate) struct LeadIn {
    /// The lead-in to the start of the last variation.
    earlier: Option<Arc<LeadIn>>,
    variation: Arc<[CompactString]>,
    /// How many of that variation's moves are part of it.
    taken: usize,
}

impl LeadIn {
    /// The lead-in to the start of a variation that branches off where this one ends.
    pub(super) fn entering(&self, variation: &[Move]) -> LeadIn {
        let variation = variation.iter().map(|turn| turn.text().into()).collect();
        LeadIn {
            earlier: Some(Arc::new(self.clone())),
            variation,
            taken: 0,
        }
    }

    /// The lead-in through so many moves of the last variation. In the main line it stays empty.
    pub(super) fn through(&self, moves: usize) -> LeadIn {
        LeadIn {
            taken: moves.min(self.variation.len()),
            ..self.clone()
        }
    }

    fn stretches(&self) -> impl Iterator<Item = &[CompactString]> {
        std::iter::successors(Some(self), |lead_in| lead_in.earlier.as_deref())
            .map(|lead_in| &lead_in.variation[..lead_in.taken])
    }

    pub fn plies(&self) -> usize {
        self.stretches().map(<[_]>::len).sum()
    }

    pub fn moves(&self) -> impl DoubleEndedIterator<Item = &str> {
        let last_first: Vec<_> = self.stretches().collect();
        last_first
            .into_iter()
            .rev()
            .flatten()
            .map(CompactString::as_str)
    }
}
