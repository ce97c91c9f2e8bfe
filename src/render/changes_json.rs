//! The changes in a record, for programs.

use crate::compare::{Change, Diff};
use crate::record::Move;
use crate::record::json::{VERSION, write_value};
use serde::Serialize;

#[derive(Serialize)]
struct ChangeJson<'a> {
    version: u32,
    change: &'static str,
    old_record: Option<usize>,
    new_record: Option<usize>,
    ply: Option<usize>,
    variation: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    old: Option<&'a str>,
    new: Option<&'a str>,
    #[serde(flatten)]
    divergence: Option<DivergenceJson<'a>>,
}

#[derive(Serialize)]
struct DivergenceJson<'a> {
    old_moves: Vec<&'a str>,
    new_moves: Vec<&'a str>,
    rejoin_ply: Option<usize>,
}

impl Diff {
    /// A line of JSON for each change, as `kifu diff --format json` writes it.
    pub fn to_json(&self) -> String {
        let mut json = Vec::new();
        for change in self.changes() {
            write_value(&mut json, &ChangeJson::of(self, change));
            json.push(b'\n');
        }
        String::from_utf8(json).unwrap_or_default()
    }
}

impl<'a> ChangeJson<'a> {
    fn of(diff: &Diff, change: &'a Change) -> ChangeJson<'a> {
        let divergence = change.divergence.as_ref().map(|divergence| DivergenceJson {
            old_moves: divergence.old.iter().map(Move::text).collect(),
            new_moves: divergence.new.iter().map(Move::text).collect(),
            rejoin_ply: match change.spot.ply {
                Some(first) if divergence.rejoins => Some(first + divergence.new.len() - 1),
                _ => None,
            },
        });
        ChangeJson {
            version: VERSION,
            change: change.kind().name(),
            old_record: diff.old_number(),
            new_record: diff.new_number(),
            ply: change.spot.ply,
            variation: change.spot.variation.moves().collect(),
            name: change.name(),
            old: change.old_text(),
            new: change.new_text(),
            divergence,
        }
    }
}
