//! The native part of the `kifu` Python package. It is a client of the library's public interface.
//!
//! Doc comments on classes and methods are their Python docstrings. `package/kifu/_native.pyi` has their
//! types.

mod analysis;
mod compare;
mod failure;
mod file;
mod findings;
mod game;
mod play;
mod position;
mod reading;
mod tables;
mod tree;
mod values;
mod work;
mod writer;

use pyo3::prelude::*;
use pyo3::types::PyTuple;

#[pymodule]
mod _native {
    use super::*;

    #[pymodule_export]
    use crate::{
        analysis::{analyze, problems, solve},
        compare::{dedup, diff, diff_all, merge, merge_all, same_game},
        file::Document,
        play::Play,
        position::Position,
        reading::{Feed, Filter, Source},
        tables::{Chunk, Layout, arrow_stream, position_of_row},
        tree::{Line, Move, Record},
        writer::Writer,
    };

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        // A panic becomes an exception. The hook is this library's own, not the process's.
        std::panic::set_hook(Box::new(|_| {}));
        #[cfg(debug_assertions)]
        module.setattr(
            "_provoke_panic",
            wrap_pyfunction!(work::provoke_panic, module)?,
        )?;
        let games: Vec<_> = kifu::Game::all().map(kifu::Game::name).collect();
        module.add("GAMES", PyTuple::new(module.py(), games)?)?;
        module.add(
            "COLUMNS",
            PyTuple::new(module.py(), tables::column_names())?,
        )?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
