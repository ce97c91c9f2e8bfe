//! What to read, and how.

use crate::failure::{Failure, Outcome};
use crate::game::{self, Rules};
use kifu::{Encoding, Game, Reader};
use pyo3::prelude::*;
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::sync::Arc;

/// Text up to this size is read in less time than a thread takes to be of use.
const MOST_SMALL_BYTES: usize = 1 << 15;

#[derive(Clone)]
enum Input {
    Paths(Vec<PathBuf>),
    Text(Arc<[u8]>),
    /// Bytes that the `Feed` gets from Python.
    Stream,
}

#[pyclass(module = "kifu._native", frozen)]
#[derive(Clone)]
pub struct Source {
    input: Input,
    name: Option<String>,
    game: Option<Game>,
    rules: Rules,
    encoding: Option<Encoding>,
    threads: Option<usize>,
}

#[pymethods]
impl Source {
    /// With neither `paths` nor `text`, it is a stream.
    #[new]
    #[pyo3(signature = (*, paths, text, name, game, rules, encoding, threads))]
    fn new(
        paths: Option<Vec<PathBuf>>,
        text: Option<&str>,
        name: Option<String>,
        game: Option<&str>,
        rules: Option<Rules>,
        encoding: Option<&str>,
        threads: Option<usize>,
    ) -> Outcome<Source> {
        let encoding = encoding.map(|label| {
            let refusal = |error| Failure::Input(format!("{label:?}: {error}"));
            label.parse().map_err(refusal)
        });
        let source = Source {
            input: match (paths, text) {
                (Some(paths), _) => Input::Paths(paths),
                (None, Some(text)) => Input::Text(text.as_bytes().into()),
                (None, None) => Input::Stream,
            },
            name,
            game: game
                .map(|name| game::named(name, rules.clone()))
                .transpose()?,
            rules: rules.unwrap_or_default(),
            encoding: encoding.transpose()?,
            threads,
        };
        // So that a wrong rule option is refused at once.
        source.configure(Reader::from_text(""))?;
        Ok(source)
    }
}

impl Source {
    pub fn is_small(&self) -> bool {
        matches!(&self.input, Input::Text(text) if text.len() <= MOST_SMALL_BYTES)
    }

    pub fn open(&self, stream: impl Read + Send + 'static) -> Outcome<Reader<'static>> {
        self.configure(match &self.input {
            Input::Paths(paths) => Reader::open_all(paths),
            Input::Text(text) => Reader::new(Cursor::new(text.clone())),
            Input::Stream => match &self.name {
                Some(path) => Reader::of_open_file(stream, path),
                None => Reader::new(stream),
            },
        })
    }

    pub fn configure<'a>(&self, mut reader: Reader<'a>) -> Outcome<Reader<'a>> {
        if let Some(game) = self.game {
            reader = reader.with_game(game);
        }
        for (key, value) in &self.rules.0 {
            reader = reader.with_rule(key, value).map_err(|fault| {
                Failure::Input(format!("the rule {key:?}: {}", fault.message()))
            })?;
        }
        if let Some(encoding) = self.encoding {
            reader = reader.with_encoding(encoding);
        }
        if let Some(threads) = self.threads {
            reader = reader.with_threads(threads);
        }
        Ok(reader)
    }
}
