//! A record of JSON whose `moves` is one string of record text.

use crate::check::{self, Overrides};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::record::{Record, Tag};
use crate::syntax::Events;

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
