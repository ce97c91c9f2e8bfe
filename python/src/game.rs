//! A game as Python names it: by a string, and a mapping of rule options.

use crate::failure::{Failure, Outcome};
use kifu::{Game, Reader, Square};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping};

/// Rule options and their values, from a mapping or from text such as `win=across bonus=forward`.
#[derive(Clone, Default)]
pub struct Rules(pub Vec<(String, String)>);

impl<'py> FromPyObject<'_, 'py> for Rules {
    type Error = PyErr;

    fn extract(rules: Borrowed<'_, 'py, PyAny>) -> PyResult<Rules> {
        if let Ok(text) = rules.extract::<String>() {
            let option = |word: &str| {
                let (key, value) = word.split_once('=').unwrap_or((word, ""));
                (key.to_owned(), value.to_owned())
            };
            return Ok(Rules(text.split_whitespace().map(option).collect()));
        }
        Ok(Rules(rules.cast::<PyMapping>()?.items()?.extract()?))
    }
}

pub fn named(name: &str, rules: Option<Rules>) -> Outcome<Game> {
    let mut game: Game = name.parse().map_err(|error| {
        let names: Vec<_> = Game::all().map(Game::name).collect();
        Failure::Input(format!("{error}; it knows {}", names.join(", ")))
    })?;
    for (key, value) in rules.unwrap_or_default().0 {
        game = game.with_rule(&key, &value).map_err(Failure::Refused)?;
    }
    Ok(game)
}

/// Reads text as this game with just these options, whatever its tags say.
pub fn reader_for(text: &str, game: Game) -> Reader<'_> {
    let stated = game.rules().fold(game, |stated, (key, value)| {
        stated.with_rule(key, value).unwrap_or(stated)
    });
    Reader::from_text(text).with_game(stated)
}

/// Every option of the game.
pub fn rules(py: Python, game: Game) -> PyResult<Bound<PyDict>> {
    dictionary(py, game.rules())
}

/// The options that are not at their defaults.
pub fn chosen_rules(py: Python, game: Game) -> PyResult<Bound<PyDict>> {
    dictionary(py, chosen(game))
}

/// The same options as the text that [`Rules`] reads.
pub fn rules_text(game: Game) -> String {
    let options = chosen(game).map(|(key, value)| format!("{key}={value}"));
    options.collect::<Vec<_>>().join(" ")
}

fn chosen(game: Game) -> impl Iterator<Item = (&'static str, &'static str)> {
    let defaults = Game::named(game.name()).unwrap_or(game);
    game.rules()
        .filter(move |rule| !defaults.rules().any(|default| default == *rule))
}

fn dictionary<'py>(
    py: Python<'py>,
    rules: impl Iterator<Item = (&'static str, &'static str)>,
) -> PyResult<Bound<'py, PyDict>> {
    pyo3::types::IntoPyDict::into_py_dict(rules, py)
}

/// The squares that a piece can stand on and their names, rank by rank from a1.
pub fn squares(game: Game) -> impl Iterator<Item = (Square, String)> {
    let (files, ranks) = game.size();
    (0..ranks)
        .flat_map(move |rank| (0..files).map(move |file| Square::new(file, rank)))
        .filter_map(move |square| Some((square, game.square_name(square)?)))
}
