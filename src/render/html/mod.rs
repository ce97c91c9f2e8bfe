//! Records as one page that needs no network. Its script is told what each move changes, and knows
//! no rules.

mod board;
mod change;
mod record;

use super::svg::escape;
use crate::games::Game;
use crate::record::Record;
use crate::record::json::write_value;
pub use board::{PageBoard, PageLeg, PageView};
use record::PageRecord;
use serde::Serialize;
use std::collections::BTreeMap;

/// The files share one scope, and the last starts the page.
const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("dom.js"),
    include_str!("data.js"),
    include_str!("board.js"),
    include_str!("guess.js"),
    include_str!("moves.js"),
    include_str!("games.js"),
    include_str!("page.js"),
);

/// What comes before the records, which are the items of a JSON array.
pub fn page_opening(title: Option<&str>) -> String {
    include_str!("page.html")
        .replace(
            "/* page.css */",
            concat!(include_str!("board.css"), include_str!("page.css")),
        )
        .replace("<!-- title -->", &escape(title.unwrap_or_default()))
        + "<script type=\"application/json\" id=\"records\">[\n"
}

/// What comes after them. `games` are those whose boards they need.
pub fn page_closing(games: &[Game]) -> Vec<u8> {
    let boards: BTreeMap<_, _> = games
        .iter()
        .map(|&game| (PageBoard::name(game), PageBoard::of(game)))
        .collect();
    let mut out = b"\n]</script>\n<script type=\"application/json\" id=\"boards\">".to_vec();
    write_data(&boards, &mut out);
    out.extend(format!("</script>\n<script>\n{SCRIPT}</script>\n</body>\n</html>\n").bytes());
    out
}

/// One item of the array. `number` is its title if its tags give none.
pub fn write_page_record(record: &Record, number: usize, out: &mut Vec<u8>) {
    write_data(&PageRecord::of(record, number), out);
}

/// JSON with no `<`, so that no text can end its element.
fn write_data(value: &impl Serialize, out: &mut Vec<u8>) {
    let mut json = Vec::new();
    write_value(&mut json, value);
    out.extend(
        String::from_utf8_lossy(&json)
            .replace('<', "\\u003c")
            .replace('>', "\\u003e")
            .bytes(),
    );
}
