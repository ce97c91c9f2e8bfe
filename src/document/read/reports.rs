//! A checked record's diagnostics, as `kifu check` reports them.

use super::CheckedRecord;
use crate::check::DrawClaim;
use crate::diagnostic::{Code, Diagnostic};
use crate::games::{Game, Position};
use crate::record::Record;
use crate::record::json::{DiagnosticJson, TagMap, VERSION, write_line};
use serde::Serialize;

impl CheckedRecord<'_> {
    /// Its diagnostics with no lines and columns, which cost more than checking does.
    #[inline]
    pub fn findings(&self) -> &[Diagnostic] {
        &self.verdict.diagnostics
    }

    /// For silencing a warning, or making it an error.
    pub fn findings_mut(&mut self) -> &mut Vec<Diagnostic> {
        &mut self.verdict.diagnostics
    }

    /// Appends its line of `kifu check --format json`, with its draws if they are given.
    pub fn write_json_line(&mut self, draws: Option<&[DrawClaim]>, out: &mut Vec<u8>) {
        self.locate_all();
        let line = JsonLine {
            version: VERSION,
            file: self.file(),
            record: Some(self.number),
            game: self.game().map(Game::name),
            tags: TagMap(self.tag_list()),
            valid: self.is_valid(),
            plies: Some(self.plies()),
            r#final: self.end().map(Position::fen),
            result: self.result(),
            diagnostics: DiagnosticJson::all(self.findings()),
            draws: draws.map(|claims| claims.iter().map(DrawJson::of).collect()),
        };
        write_line(out, &line);
    }

    /// Whether it is JSON, but not kifu's, so that it can't be judged at all.
    #[inline]
    pub fn is_foreign_json(&self) -> bool {
        let is_bad_json = |fault: &Diagnostic| fault.code == Code::BadJson;
        self.is_lost && self.findings().iter().any(is_bad_json)
    }

    /// Whether most of its file fails for one reason, and another record is the example of that.
    #[inline]
    pub fn is_one_of_many_failures(&self) -> bool {
        if self.is_valid() {
            return false;
        }
        let misfit = self.batch.file.misfit();
        misfit.is_some_and(|misfit| misfit.example != self.number)
    }

    /// Whether its file was found in a folder or an archive, rather than named.
    pub fn is_in_found_file(&self) -> bool {
        self.batch.file.origin.found
    }

    /// How many files the reader had opened before its own. Two files may have one name.
    #[inline]
    pub fn file_index(&self) -> usize {
        self.batch.file.index
    }
}

impl Record {
    /// Its line of `kifu check --format json`, with its draws if `with_draws`.
    pub fn to_check_json(&self, with_draws: bool) -> String {
        let diagnostics = self.diagnostics_with_suggestions();
        let line = JsonLine {
            version: VERSION,
            file: self.origin().map_or("-", |origin| origin.file()),
            record: self.origin().map(|origin| origin.number()),
            game: self.game().map(Game::name),
            tags: TagMap(&self.tags),
            valid: self.is_valid(),
            plies: Some(self.plies()),
            r#final: self.end().map(Position::fen),
            result: self.result(),
            diagnostics: DiagnosticJson::all(&diagnostics),
            draws: with_draws.then(|| self.draws().iter().map(DrawJson::of).collect()),
        };
        let mut out = Vec::new();
        write_line(&mut out, &line);
        String::from_utf8(out).unwrap_or_default()
    }
}

/// The line of `check --format json` for a file that couldn't be read.
pub fn unreadable_json_line(file: &str, trouble: &str) -> Vec<u8> {
    let fault = [Diagnostic::unplaced(Code::Unreadable, trouble.to_owned())];
    let line = JsonLine {
        version: VERSION,
        file,
        diagnostics: DiagnosticJson::all(&fault),
        ..JsonLine::default()
    };
    let mut out = Vec::new();
    write_line(&mut out, &line);
    out
}

#[derive(Default, Serialize)]
struct JsonLine<'a> {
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
    #[serde(skip_serializing_if = "Option::is_none")]
    draws: Option<Vec<DrawJson>>,
}

#[derive(Serialize)]
struct DrawJson {
    rule: &'static str,
    ply: usize,
}

impl DrawJson {
    fn of(claim: &DrawClaim) -> DrawJson {
        DrawJson {
            rule: claim.rule().name(),
            ply: claim.ply(),
        }
    }
}
