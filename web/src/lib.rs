//! What the page asks of kifu. The editor owns the text: each call gets the text that it is about,
//! and an edit comes back as changes to that. Answers are JSON, whose types `page/calls.js` gives.

mod board;
mod changes;
mod compare;
mod excerpt;
mod fault;
mod file;
mod new_game;
mod offsets;
mod search;
mod survey;

use kifu::{Game, Reader};
use serde::Serialize;
use wasm_bindgen::JsError;

type Outcome<T = String> = Result<T, JsError>;

fn json(value: &impl Serialize) -> Outcome {
    Ok(serde_json::to_string(value)?)
}

fn refuse<T>(message: &str) -> Outcome<T> {
    Err(JsError::new(message))
}

/// Reads the editor's text, or a part of it. `guess` is what the whole has shown its game to be.
fn reader<'a>(text: &'a str, name: &str, guess: Option<&str>) -> Reader<'a> {
    let reader = Reader::from_text(text).with_name(name);
    match guess.and_then(Game::named) {
        Some(game) => reader.with_guess(game),
        None => reader,
    }
}
