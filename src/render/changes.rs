//! The changes in a record, for people.

use super::captions::caption;
use super::{BoardView, Look, Paint, board};
use crate::compare::{Change, ChangeKind, Diff, Divergence, Spot};
use crate::diagnostic::words::{count, printable};
use crate::record::Move;
use similar::{Algorithm, DiffTag, capture_diff_slices};
use std::fmt;

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&painted_diff(self, Look::default()))
    }
}

/// `record 3 (was 4): A - B, round 2`
pub fn diff_heading(diff: &Diff) -> String {
    let number = match (diff.old_number(), diff.new_number()) {
        (Some(old), Some(new)) if old != new => format!("record {new} (was {old})"),
        (Some(old), None) => format!("old record {old}"),
        (_, new) => format!("record {}", new.unwrap_or_default()),
    };
    diff.title.as_ref().map_or(number.clone(), |title| {
        format!("{number}: {}", printable(title))
    })
}

/// The heading, and below it each change.
pub fn painted_diff(diff: &Diff, look: Look) -> String {
    let changes = diff.changes().iter().flat_map(|change| lines(change, look));
    changes.fold(
        look.paint(Paint::Strong, diff_heading(diff)) + "\n",
        |text, line| text + format!("  {line}").trim_end() + "\n",
    )
}

fn lines(change: &Change, look: Look) -> Vec<String> {
    let (old, new) = (change.old_text(), change.new_text());
    let within = within(&change.spot);
    let at = |label: &str, what: &str| match label {
        "" => format!("{what}:"),
        _ => format!(
            "{}, {what}:",
            look.paint(Paint::Frame, printable(&format!("{label}{within}")))
        ),
    };
    let name = printable(change.name().unwrap_or_default());
    let (what, detail) = match change.kind() {
        ChangeKind::RecordAdded | ChangeKind::RecordRemoved => {
            let (sign, paint) = if new.is_some() {
                ('+', Paint::Added)
            } else {
                ('-', Paint::Removed)
            };
            return new
                .or(old)
                .unwrap_or_default()
                .lines()
                .map(|line| look.paint(paint, format!("{sign} {}", printable(line))))
                .collect();
        }
        ChangeKind::Move if let Some(divergence) = &change.divergence => {
            return parted(
                divergence,
                &at(&divergence.count.to_string(), "the moves differ"),
                look,
            );
        }
        ChangeKind::Tag => (format!("tag {name}"), replaced(old, new, look)),
        ChangeKind::Command => (format!("command {name}"), replaced(old, new, look)),
        ChangeKind::Comment => (
            "comment".to_owned(),
            by_word(old.unwrap_or_default(), new.unwrap_or_default(), look),
        ),
        ChangeKind::Nag => ("marks".to_owned(), replaced(old, new, look)),
        ChangeKind::VariationAdded | ChangeKind::VariationRemoved => {
            ("variation".to_owned(), replaced(old, new, look))
        }
        ChangeKind::VariationPromoted => (
            "promoted".to_owned(),
            format!(
                "it was a variation on {}",
                printable(old.unwrap_or_default())
            ),
        ),
        kind => (kind.name().to_owned(), replaced(old, new, look)),
    };
    vec![format!("{} {detail}", at(&change.spot.label, &what))]
}

/// ` in the variation 31-27 19-23`, with the moves that lead to the spot.
fn within(spot: &Spot) -> String {
    const SHOWN_AT_EACH_END: usize = 3;
    let first = |moves| {
        spot.variation
            .moves()
            .take(moves)
            .collect::<Vec<_>>()
            .join(" ")
    };
    match spot.variation.plies().checked_sub(1) {
        None => String::new(),
        Some(0) => " in a variation".to_owned(),
        Some(before) if before <= 2 * SHOWN_AT_EACH_END => {
            format!(" in the variation {}", first(before))
        }
        Some(_) => {
            let mut last: Vec<_> = spot
                .variation
                .moves()
                .rev()
                .skip(1)
                .take(SHOWN_AT_EACH_END)
                .collect();
            last.reverse();
            format!(
                " in the variation {} ... {}",
                first(SHOWN_AT_EACH_END),
                last.join(" ")
            )
        }
    }
}

/// `[-old-] {+new+}`, as git marks words. With colour the marks stay, for those who can't see it.
fn replaced(old: Option<&str>, new: Option<&str>, look: Look) -> String {
    let old = old.map(|old| look.paint(Paint::Removed, format!("[-{}-]", printable(old))));
    let new = new.map(|new| look.paint(Paint::Added, format!("{{+{}+}}", printable(new))));
    old.into_iter().chain(new).collect::<Vec<_>>().join(" ")
}

fn by_word(old: &str, new: &str, look: Look) -> String {
    const CONTEXT: usize = 8;
    let marked = [old, new].map(|text| text.replace("\n\n", " ¶ "));
    let [old, new] = marked
        .each_ref()
        .map(|text| text.split_whitespace().collect::<Vec<_>>());
    let changes = capture_diff_slices(Algorithm::Myers, &old, &new);
    let pieces = changes
        .iter()
        .map(|change| change.as_tag_tuple())
        .map(|(tag, removed, added)| {
            let [removed, added] = [&old[removed], &new[added]];
            let joined = |words: &[&str]| (!words.is_empty()).then(|| words.join(" "));
            match tag {
                DiffTag::Equal if added.len() > 3 * CONTEXT => printable(&format!(
                    "{} ... {}",
                    added[..CONTEXT].join(" "),
                    added[added.len() - CONTEXT..].join(" ")
                ))
                .into_owned(),
                DiffTag::Equal => printable(&added.join(" ")).into_owned(),
                _ => replaced(joined(removed).as_deref(), joined(added).as_deref(), look),
            }
        });
    pieces.collect::<Vec<_>>().join(" ")
}

fn parted(divergence: &Divergence, heading: &str, look: Look) -> Vec<String> {
    const MOST_MOVES: usize = 6;
    let [old, new] = [&divergence.old, &divergence.new].map(|moves| {
        let shown: Vec<_> = moves.iter().take(MOST_MOVES).map(Move::text).collect();
        let more = (moves.len() > MOST_MOVES)
            .then(|| format!(" and {} more", count(moves.len() - MOST_MOVES, "ply")));
        (!moves.is_empty()).then(|| shown.join(" ") + &more.unwrap_or_default())
    });
    let mut lines = vec![format!(
        "{heading} {}",
        replaced(old.as_deref(), new.as_deref(), look)
    )];
    if let (Some(old), Some(new)) = (divergence.old.first(), divergence.new.first()) {
        lines.extend(side_by_side(divergence, [old, new], look));
    }
    if divergence.rejoins
        && let Some((count, last)) = divergence.count.along(&divergence.new).last()
    {
        lines.push(format!(
            "  the lines reach the same position again after {}",
            caption(count, last)
        ));
    }
    lines
}

/// The board after each move. An illegal move is shown on the board before it.
fn side_by_side(divergence: &Divergence, moves: [&Move; 2], look: Look) -> Vec<String> {
    let column = |side: usize| {
        let turn = moves[side];
        let view = BoardView {
            last: turn.play(),
            ..BoardView::of(turn.position().or(divergence.before[side].as_ref())?)
        };
        let title = format!(
            "{}: {}{}",
            ["old", "new"][side],
            turn.text(),
            if turn.play().is_some() {
                ""
            } else {
                ", illegal here"
            }
        );
        let width = board::width(view);
        let title = format!("   {:width$.width$}", printable(&title), width = width - 3);
        Some(
            [look.paint([Paint::Removed, Paint::Added][side], title)]
                .into_iter()
                .chain(board::lines(view, look))
                .collect::<Vec<_>>(),
        )
    };
    match (column(0), column(1)) {
        (Some(old), Some(new)) if old.len() == new.len() => old
            .iter()
            .zip(new)
            .map(|(old, new)| format!("  {old}  {new}"))
            .collect(),
        (old, new) => old
            .into_iter()
            .chain(new)
            .flatten()
            .map(|line| format!("  {line}"))
            .collect(),
    }
}
