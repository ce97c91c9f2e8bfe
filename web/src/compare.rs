//! Two versions of some records, as `kifu diff` compares them.

use crate::{Outcome, json, reader};
use kifu::compare::Ignored;
use kifu::document::Edition;
use kifu::render::{Look, painted_diff};
use wasm_bindgen::prelude::wasm_bindgen;

/// More are counted, but not shown.
const MOST_SHOWN: usize = 200;

/// How many records differ, and the report on each of the first.
#[wasm_bindgen]
pub fn compare(old: &str, old_name: &str, new: &str, new_name: &str) -> Outcome {
    let old = Edition::read(reader(old, old_name, None))?;
    let new = Edition::read(reader(new, new_name, None))?;
    let look = Look {
        colour: false,
        ascii: false,
    };
    let mut diffs = old.diff(&new, Ignored::default());
    let first = diffs.by_ref().take(MOST_SHOWN);
    let shown: Vec<String> = first.map(|diff| painted_diff(&diff, look)).collect();
    json(&(shown.len() + diffs.count(), shown))
}
