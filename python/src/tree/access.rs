//! Making a record, and getting at its tree from Rust.

use super::Record;
use super::contents::{Contents, KeptVerdict};
use crate::failure::{Located, Outcome};
use crate::findings;
use crate::work::{guarded, interruptibly};
use kifu::{Diagnostic, Origin};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::sync::{Arc, Mutex, PoisonError};

impl Record {
    pub(super) fn holding(contents: Contents) -> Record {
        Record(Mutex::new(contents))
    }

    pub fn of(tree: kifu::Record) -> Record {
        Record::holding(Contents {
            tree: Arc::new(tree),
            ..Contents::default()
        })
    }

    /// A record of which only the fault could be read.
    pub fn lost(py: Python, file: String, number: usize, fault: &Diagnostic) -> PyResult<Record> {
        let report = format!("{file}:{fault}");
        let diagnostic = findings::diagnostic(py, fault, Some(&file), &report)?;
        let kept = KeptVerdict {
            diagnostics: PyTuple::new(py, [diagnostic])?.unbind(),
            is_valid: false,
            takes_repairs: false,
        };
        let mut tree = kifu::Record::default();
        tree.set_origin(Some(Origin::new(&file, number)));
        Ok(Record::holding(Contents {
            kept: Some(Arc::new(kept)),
            loss: Some(Located::of(fault, Some(&file))),
            tree: Arc::new(tree),
            ..Contents::default()
        }))
    }

    /// `visit` must not call Python, which could come back for the lock.
    pub(super) fn with<T>(&self, visit: impl FnOnce(&mut Contents) -> Outcome<T>) -> Outcome<T> {
        let mut contents = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        guarded(|| visit(&mut contents))
    }

    pub(super) fn read<T>(&self, read: impl FnOnce(&kifu::Record) -> T) -> Outcome<T> {
        self.with(|contents| Ok(read(&contents.tree)))
    }

    pub fn whole_tree(&self) -> Outcome<Arc<kifu::Record>> {
        self.with(|contents| contents.whole_tree())
    }

    /// The tree, which is empty if the record is lost.
    pub fn tree(&self) -> Outcome<Arc<kifu::Record>> {
        self.with(|contents| Ok(contents.tree.clone()))
    }

    /// A record from the same place in the same file, with another tree.
    pub fn with_tree(&self, mut tree: kifu::Record) -> Outcome<Record> {
        tree.set_origin(self.read(|own| own.origin().cloned())?);
        Ok(Record::standing_for(tree, self.stands_for()?))
    }

    /// A record that also takes the place of others, which were joined with it.
    pub fn standing_for(tree: kifu::Record, others: Vec<Origin>) -> Record {
        Record::holding(Contents {
            tree: Arc::new(tree),
            stands_for: others,
            ..Contents::default()
        })
    }

    pub fn stands_for(&self) -> Outcome<Vec<Origin>> {
        self.with(|contents| Ok(contents.stands_for.clone()))
    }

    pub fn note_matches(&self, plies: Vec<usize>) -> Outcome<()> {
        self.with(|contents| {
            contents.matches = plies;
            Ok(())
        })
    }

    /// The tree with its suggestions, which are searched for once.
    pub(super) fn searched_tree(&self, py: Python) -> PyResult<Arc<kifu::Record>> {
        let tree = self.whole_tree()?;
        if tree.is_valid() || self.with(|contents| Ok(contents.is_searched))? {
            return Ok(tree);
        }
        let original = tree.clone();
        let searched = interruptibly(py, move || {
            let mut copy = Arc::unwrap_or_clone(tree);
            copy.suggest();
            Ok(Arc::new(copy))
        })?;
        self.with(|contents| {
            // Another thread may have edited it meanwhile.
            if Arc::ptr_eq(&contents.tree, &original) {
                (contents.tree, contents.is_searched) = (searched.clone(), true);
            }
            Ok(())
        })?;
        Ok(searched)
    }

    pub(super) fn kept(&self) -> Outcome<Option<Arc<KeptVerdict>>> {
        self.with(|contents| Ok(contents.kept.clone()))
    }
}
