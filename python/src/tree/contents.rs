//! What a record holds, and the handles by which its lines and moves reach it.

use super::Record;
use super::address::{Address, Shift};
use crate::failure::{Failure, Located, Outcome};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Contents {
    /// Shared, so that long work can go on with it while the record is free.
    pub tree: Arc<kifu::Record>,
    /// The records that it stands for besides its own: those that were joined with it.
    pub stands_for: Vec<kifu::Origin>,
    /// The tree's diagnostics have their suggestions.
    pub is_searched: bool,
    /// It stands in for the tree's own verdict until the record is edited.
    pub kept: Option<Arc<KeptVerdict>>,
    /// Why nothing of the record could be read. The tree is then empty.
    pub loss: Option<Located>,
    pub matches: Vec<usize>,
    pub shifts: Vec<Shift>,
}

/// What was found in a text that the tree no longer has, as after pickling.
pub struct KeptVerdict {
    pub diagnostics: Py<PyTuple>,
    pub is_valid: bool,
    pub takes_repairs: bool,
}

impl Contents {
    pub fn is_valid(&self) -> bool {
        match &self.kept {
            Some(kept) => kept.is_valid,
            None => self.tree.is_valid(),
        }
    }

    /// The tree, for a use in which an empty one would be a silent loss.
    pub fn whole_tree(&self) -> Outcome<Arc<kifu::Record>> {
        match &self.loss {
            Some(loss) => Err(Failure::Lost(loss.clone())),
            None => Ok(self.tree.clone()),
        }
    }

    pub fn tree_mut(&mut self) -> Outcome<&mut kifu::Record> {
        self.whole_tree()?;
        (self.kept, self.is_searched) = (None, false);
        Ok(Arc::make_mut(&mut self.tree))
    }
}

/// A line or a move of a record.
pub struct Handle {
    pub record: Py<Record>,
    pub spot: Spot,
}

/// An address, as of some state of the tree.
#[derive(Clone, Default)]
pub struct Spot {
    address: Address,
    /// How many of the record's shifts had been made by then.
    shifts_seen: usize,
}

impl Spot {
    pub fn new(contents: &Contents, address: Address) -> Spot {
        Spot {
            address,
            shifts_seen: contents.shifts.len(),
        }
    }

    pub fn child(&self, index: usize) -> Spot {
        Spot {
            address: self.address.child(index),
            ..*self
        }
    }
}

impl Handle {
    /// Calls `visit` with the record's contents, and the address that it has now.
    pub fn with<T>(&self, visit: impl FnOnce(&mut Contents, &Address) -> Outcome<T>) -> Outcome<T> {
        self.record.get().with(|contents| {
            if self.spot.shifts_seen == contents.shifts.len() {
                return visit(contents, &self.spot.address);
            }
            let mut address = self.spot.address.clone();
            for shift in &contents.shifts[self.spot.shifts_seen..] {
                address = shift.apply(address).ok_or(Failure::Removed)?;
            }
            visit(contents, &address)
        })
    }

    /// Something else in the same record.
    pub fn to(&self, py: Python, spot: Spot) -> Handle {
        Handle {
            record: self.record.clone_ref(py),
            spot,
        }
    }

    /// The record, the indexes that lead here, and the function that follows them.
    pub fn reduce<'py>(&self, py: Python<'py>) -> PyResult<crate::values::Reduced<'py>> {
        let indexes = self.with(|_, address| Ok(address.0.clone()))?;
        let follow = py.import("kifu._pickling")?.getattr("follow")?;
        Ok((follow, (&self.record, indexes).into_pyobject(py)?))
    }
}
