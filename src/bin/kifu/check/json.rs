//! `check --format json`: a line for each record.

use kifu::files::read::Entry;
use kifu::record::json::{DiagnosticJson, TagMap, VERSION, write_value};
use kifu::{Game, Position};
use serde::Serialize;

#[derive(Serialize)]
struct Line<'a> {
    version: u32,
    file: &'a str,
    record: Option<usize>,
    game: Option<&'static str>,
    tags: TagMap<'a>,
    valid: bool,
    plies: Option<usize>,
    r#final: Option<String>,
    result: Option<&'a str>,
    diagnostics: Vec<DiagnosticJson<'a>>,
}

pub(super) fn write_record(mut entry: Entry, out: &mut Vec<u8>) {
    entry.locate_all();
    let (verdict, tags) = (&entry.verdict, entry.tag_list());
    let line = Line {
        version: VERSION,
        file: &entry.batch.file.origin.name,
        record: Some(entry.number),
        game: verdict.game.map(Game::name),
        tags: TagMap(tags),
        valid: verdict.is_valid(),
        plies: Some(verdict.plies),
        r#final: verdict.end.as_ref().map(Position::fen),
        result: entry.result(),
        diagnostics: DiagnosticJson::all(&verdict.diagnostics),
    };
    write_value(out, &line);
    out.push(b'\n');
}

pub(super) fn file_trouble(file: &str, trouble: &str) -> Vec<u8> {
    let fault = [kifu::unstable::unreadable(trouble)];
    let line = Line {
        version: VERSION,
        file,
        record: None,
        game: None,
        tags: TagMap(&[]),
        valid: false,
        plies: None,
        r#final: None,
        result: None,
        diagnostics: DiagnosticJson::all(&fault),
    };
    let mut out = Vec::new();
    write_value(&mut out, &line);
    out.push(b'\n');
    out
}
