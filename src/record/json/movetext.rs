//! A record of JSON whose `moves` is one string of record text.

use super::shape::Unknown;
use crate::check::{self, Overrides};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::record::{Record, Tag};
use crate::syntax::Events;
use serde_json::{Map, Value};

/// Takes as tags the unknown fields of `json` that hold a string or a number, as a table's columns.
pub(super) fn take_tags(json: &str, unknown: &mut Unknown) -> Vec<Tag> {
    let fields: Map<String, Value> = serde_json::from_str(json).unwrap_or_default();
    let mut tags = Vec::new();
    unknown.retain(|name, _| {
        match fields.get(name) {
            Some(Value::String(value)) => tags.push(Tag::new(name, value)),
            Some(Value::Number(value)) => tags.push(Tag::new(name, &value.to_string())),
            Some(Value::Null) => {}
            _ => return true,
        }
        false
    });
    tags
}

/// Gives `record` the moves of `text`, which is at `span` in the JSON. Returns what is wrong with
/// the text and can't be seen in the tree.
pub(super) fn read_into(
    record: &mut Record,
    text: &str,
    span: Span,
) -> Result<Vec<Diagnostic>, Box<Diagnostic>> {
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    let tags: String = record.tags.iter().map(Tag::on_one_line).collect();
    let text = format!("{tags}\n{text}");
    let mut events = Events::default();
    check::read_records(&text, false, &Overrides::default(), &mut events);
    let refused = |message| Box::new(Diagnostic::new(Code::BadJson, span, message));
    if events.records.len() != 1 {
        return Err(refused("`moves` must hold the moves of one game"));
    }
    let parsed = events.record(&text, 0);
    if parsed.broken {
        return Err(refused("a comment or a variation in `moves` isn't closed"));
    }
    let mut tree = Record::from_events(parsed, None);
    tree.recheck();
    let is_unseen = |problem: &&Diagnostic| {
        let mut seen = tree.diagnostics.iter();
        problem.code != Code::NoTerminator && !seen.any(|seen| seen.code == problem.code)
    };
    let problems = parsed.problems.iter().filter(is_unseen);
    let problems = problems
        .map(|problem| Diagnostic::new(problem.code, span, problem.message().to_owned()))
        .collect();
    record
        .tags
        .extend(tree.tags.drain(..).skip(record.tags.len()));
    record.preamble.append(&mut tree.preamble);
    record.closing.append(&mut tree.closing);
    record.main.comments.append(&mut tree.main.comments);
    record.main.setups.append(&mut tree.main.setups);
    record.main.moves = tree.main.moves;
    if let (None, Some(score)) = (record.score, tree.score) {
        record.write_score(score);
    }
    Ok(problems)
}
