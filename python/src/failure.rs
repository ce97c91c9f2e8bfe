//! What can go wrong, as plain data that any thread can make, and the exception for each.

use kifu::{Diagnostic, ReadError, SaveError};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

pub type Outcome<T> = Result<T, Failure>;

pub enum Failure {
    /// An argument that makes no sense.
    Input(String),
    /// A FEN or a rule option that kifu refuses.
    Refused(Box<Diagnostic>),
    IllegalMove(Box<Diagnostic>),
    /// A move can't be judged where it should go.
    NotPlayable(String),
    Read(ReadError),
    /// A record is needed of which only the fault could be kept.
    Lost(Located),
    Write(Located),
    Removed,
    NoSuchMove,
    Panic(String),
}

/// A message with its code and place, as the attributes of an exception.
#[derive(Clone, Default, FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct Located {
    pub message: String,
    pub code: Option<String>,
    pub file: Option<String>,
    pub line: Option<u64>,
    pub column: Option<u64>,
}

impl Located {
    pub fn of(diagnostic: &Diagnostic, file: Option<&str>) -> Located {
        Located {
            message: diagnostic.message().to_owned(),
            code: Some(diagnostic.code().name().to_owned()),
            file: file.map(str::to_owned),
            line: diagnostic.place().map(|place| place.line),
            column: diagnostic.place().map(|place| place.column),
        }
    }

    fn nowhere(message: impl Into<String>) -> Located {
        Located {
            message: message.into(),
            ..Located::default()
        }
    }

    fn of_read(error: ReadError) -> Located {
        match error {
            ReadError::File { file, reason, .. } => Located {
                file: Some(file),
                ..Located::nowhere(reason)
            },
            ReadError::Record {
                file, diagnostic, ..
            } => Located::of(&diagnostic, Some(&file)),
            other => Located::nowhere(other.to_string()),
        }
    }

    /// An exception of the class with this name in `kifu._errors`.
    fn exception(self, class: &str) -> PyErr {
        Python::attach(|py| {
            let class = py.import("kifu._errors")?.getattr(class)?;
            class
                .call((), Some(&self.into_pyobject(py)?))
                .map(PyErr::from_value)
        })
        .unwrap_or_else(|error| error)
    }
}

impl Failure {
    /// A file was left as it is.
    pub fn refusal(file: &str, error: SaveError) -> Failure {
        let hint = match error {
            SaveError::Selection { .. } => "; `force=True` replaces it",
            SaveError::Encoding { is_guess: true, .. } => {
                "; once `encoding=` names it, the file can become UTF-8"
            }
            _ => "",
        };
        Failure::Write(Located {
            file: Some(file.to_owned()),
            ..Located::nowhere(format!("{error}{hint}"))
        })
    }

    pub fn input(error: impl ToString) -> Failure {
        Failure::Input(error.to_string())
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> PyErr {
        let (class, located) = match failure {
            Failure::Input(message) => ("InputError", Located::nowhere(message)),
            Failure::Refused(fault) => ("InputError", Located::of(&fault, None)),
            Failure::IllegalMove(fault) => ("IllegalMoveError", Located::of(&fault, None)),
            Failure::NotPlayable(message) => ("IllegalMoveError", Located::nowhere(message)),
            Failure::Read(error) => ("ReadError", Located::of_read(error)),
            Failure::Lost(located) => ("ReadError", located),
            Failure::Write(located) => ("WriteError", located),
            Failure::Removed => (
                "RemovedError",
                Located::nowhere("this move or line has been removed from its record"),
            ),
            Failure::NoSuchMove => return PyIndexError::new_err("the line has no such move"),
            Failure::Panic(message) => (
                "InternalError",
                Located::nowhere(format!("this is a bug in kifu: {message}")),
            ),
        };
        located.exception(class)
    }
}

/// Issues a `KifuWarning` at the Python line that called.
pub fn warn(py: Python, message: &str) -> PyResult<()> {
    let class = py.import("kifu._errors")?.getattr("KifuWarning")?;
    py.import("warnings")?
        .call_method1("warn", (message, class))?;
    Ok(())
}
