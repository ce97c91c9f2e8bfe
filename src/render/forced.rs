//! What `kifu solve` and `kifu analyze` print for people.

use super::{Look, Paint};
use crate::analysis::{FindingKind, Review, Solution, Verdict};
use crate::diagnostic::words::printable;
use crate::games::{Play, Played};
use crate::record::{MoveNumber, Record};

/// The most keys that are listed. A turn with a bonus can have hundreds that are as good.
const MOST_KEYS: usize = 12;

/// The report on a position, which stands after so many plies of a record if one is given.
pub fn solution_report(solution: &Solution, place: Option<(&Record, usize)>, look: Look) -> String {
    let position = solution.position();
    let is_reply = position.side_to_move() != position.game().first_mover();
    let number = place.and_then(|(record, plies)| number_after(record, plies));
    let number = MoveNumber::from_parts(
        number.map_or(1, |due| due.for_side(is_reply).number()),
        is_reply,
    );
    let listed = |plays: &[Play]| {
        let mut names: Vec<_> = plays
            .iter()
            .take(MOST_KEYS)
            .map(|play| position.spell(play))
            .collect();
        names.extend(
            (plays.len() > MOST_KEYS).then(|| format!("and {} more", plays.len() - MOST_KEYS)),
        );
        names.join(", ")
    };
    let mut rows = Vec::new();
    match solution.keys() {
        [] => {}
        keys => rows.push(format!(
            "{}: {}",
            if keys.len() == 1 { "key" } else { "keys" },
            listed(keys)
        )),
    }
    if !solution.line().is_empty() {
        rows.push(format!("line: {}", numbered(number, solution.line())));
    }
    if let Some(verdict) = solution.verdict() {
        let (paint, why) = match verdict {
            Verdict::Cooked(cooks) => (Paint::Error, format!(" by {}", listed(cooks))),
            Verdict::Refuted(line) => (Paint::Error, format!(" by {}", numbered(number, line))),
            _ => (Paint::Strong, String::new()),
        };
        rows.push(format!(
            "recorded: {}{why}",
            look.paint(paint, verdict.name())
        ));
    }
    let (heading, indent) = match place {
        Some((record, _)) => (heading(record, look), "  "),
        None => (String::new(), ""),
    };
    let rows = [solution.to_string()].into_iter().chain(rows);
    heading
        + &rows
            .map(|row| format!("{indent}{row}\n"))
            .collect::<String>()
}

/// The report on a game. It is empty if there is no finding.
pub fn review_report(review: &Review, record: &Record, look: Look) -> String {
    let moves: Vec<_> = MoveNumber::first(record)
        .along(record.main_line().moves())
        .collect();
    let mut report = String::new();
    for finding in review.findings() {
        let Some(&(number, turn)) = moves.get(finding.ply() - 1) else {
            continue;
        };
        let (paint, verb, first) = match finding.kind() {
            FindingKind::Loses => (Paint::Error, "loses", number.next()),
            FindingKind::Shot => (Paint::Strong, "is a shot", number),
            FindingKind::Missed => (Paint::Warning, "misses a chance", number),
        };
        let (verb, line) = (look.paint(paint, verb), numbered(first, finding.line()));
        report += &format!(
            "  {number} {} {verb}: {}\n    {line}\n",
            turn.text(),
            finding.fact()
        );
    }
    if report.is_empty() {
        report
    } else {
        heading(record, look) + &report
    }
}

fn heading(record: &Record, look: Look) -> String {
    let parts = [record.origin().map(ToString::to_string), record.title()];
    let words = parts.into_iter().flatten().collect::<Vec<_>>().join(": ");
    format!("{}\n", look.paint(Paint::Strong, printable(&words)))
}

/// The number that is due after so many plies of the main line.
fn number_after(record: &Record, plies: usize) -> Option<MoveNumber> {
    let mut numbers = MoveNumber::first(record)
        .along(record.main_line().moves())
        .map(|(number, _)| number);
    match plies.checked_sub(1) {
        Some(last) => numbers.nth(last).map(MoveNumber::next),
        None => numbers.next(),
    }
}

/// Such as `12... 19-23 13. 28x19`.
fn numbered(mut number: MoveNumber, line: &[Played]) -> String {
    let mut words = Vec::new();
    for step in line {
        if words.is_empty() || !number.is_reply() {
            words.push(number.to_string());
        }
        words.push(step.position.spell(&step.play));
        number = number.next();
    }
    words.join(" ")
}
