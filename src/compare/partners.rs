//! Which item of an old list is which of a new one.

/// For each item of either list, the index of its partner in the other.
pub(super) struct Partners {
    pub of_old: Vec<Option<usize>>,
    pub of_new: Vec<Option<usize>>,
}

impl Partners {
    /// No pairs yet between lists of these lengths.
    pub fn none(old: usize, new: usize) -> Partners {
        Partners {
            of_old: vec![None; old],
            of_new: vec![None; new],
        }
    }

    /// Pairs two items unless one has a partner already, and says whether it did.
    pub fn join(&mut self, x: usize, y: usize) -> bool {
        let are_free = self.of_old[x].is_none() && self.of_new[y].is_none();
        if are_free {
            (self.of_old[x], self.of_new[y]) = (Some(y), Some(x));
        }
        are_free
    }

    /// Pairs those of some old and new items that have the same feature, in their order. `feature`
    /// gets the side, 0 or 1, and the index.
    pub fn join_equal(&mut self, items: &[Vec<usize>; 2], feature: impl Fn(usize, usize) -> u64) {
        let [old, new] = [0, 1].map(|side| {
            let mut features: Vec<_> = items[side]
                .iter()
                .map(|&at| (feature(side, at), at))
                .collect();
            features.sort_unstable();
            features
        });
        let mut rest = new.into_iter().peekable();
        for (feature, x) in old {
            while rest.next_if(|&(other, _)| other < feature).is_some() {}
            if let Some((_, y)) = rest.next_if(|&(other, _)| other == feature) {
                self.join(x, y);
            }
        }
    }

    /// Leaves, of some old and new items, those that have no partner.
    pub fn drop_paired(&self, items: &mut [Vec<usize>; 2]) {
        for (indexes, partners) in items.iter_mut().zip(self.sides()) {
            indexes.retain(|&index| partners[index].is_none());
        }
    }

    pub fn sides(&self) -> [&[Option<usize>]; 2] {
        [&self.of_old, &self.of_new]
    }
}

/// The indexes that have no partner.
pub(super) fn unpaired(partners: &[Option<usize>]) -> Vec<usize> {
    let indexes = 0..partners.len();
    indexes.filter(|&at| partners[at].is_none()).collect()
}
