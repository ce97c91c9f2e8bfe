//! Tags that contradict themselves, each other or the moves.

use super::{Header, Verdict};
use crate::diagnostic::words::{count, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{ParsedRecord, TagEvent};
use crate::tags::impossibility;

/// No more tags than this are judged, since each may take a pass over the moves.
const MOST_JUDGED: usize = 16;

/// Adds a warning for each such tag. `verdict` has the record's faults already.
#[inline]
pub(super) fn judge(header: Header, verdict: &mut Verdict) {
    let record = header.record;
    let mut judged = 0;
    for tag in record.tags {
        let name = &record.text.as_bytes()[tag.name.range()];
        let is = |known: &str| name.eq_ignore_ascii_case(known.as_bytes());
        let warning = match (name.first().map_or(0, |letter| letter | 0x20), name.len()) {
            (b'd', 4) if is("Date") => date(record, tag),
            (b'e', 9) if is("EventDate") => date(record, tag),
            (b'u', 7) if is("UTCDate") => date(record, tag),
            (b'p', 8) if is("PlyCount") => ply_count(record, tag, verdict),
            (b's', 5) if is("SetUp") => set_up(header, tag, verdict),
            _ => continue,
        };
        if let Some(warning) = warning {
            verdict.diagnostics.push(*warning);
        }
        judged += 1;
        if judged == MOST_JUDGED {
            break;
        }
    }
}

#[inline]
fn date(record: ParsedRecord, tag: &TagEvent) -> Option<Box<Diagnostic>> {
    let value = tag.value.of(record.text);
    let reason = impossibility(value)?;
    let message = format!("{} is no date: {reason}", quoted(value));
    Some(Diagnostic::new(Code::BadDate, tag.value, message).into())
}

#[inline(never)]
fn ply_count(record: ParsedRecord, tag: &TagEvent, verdict: &Verdict) -> Option<Box<Diagnostic>> {
    let stated: usize = tag.value.of(record.text).trim().parse().ok()?;
    // A fault may be a move too few or too many, so the true count isn't known.
    if stated == verdict.plies || !verdict.is_valid() {
        return None;
    }
    // Unknown moves at the end are no plies, but whoever wrote the tag may have counted them.
    if stated == record.main_line_length() {
        return None;
    }
    // Programs write a forfeit as `1. 0-2`, and count that as a ply.
    if (stated, verdict.plies) == (1, 0) {
        return None;
    }
    let message = format!(
        "the `PlyCount` tag says {stated}, but the main line has {}",
        count(verdict.plies, "ply")
    );
    Some(Diagnostic::new(Code::PlyCount, tag.value, message).into())
}

/// The text of `mended` with its `PlyCount` kept true, if that counted the turns of `original`
/// and a repair has changed their number.
pub fn with_ply_count_kept(original: ParsedRecord, mended: ParsedRecord) -> Option<String> {
    let tag = mended.tag("PlyCount")?;
    let stated: usize = tag.value.of(mended.text).trim().parse().ok()?;
    let turns = mended.main_line_length();
    if stated != original.main_line_length() || stated == turns {
        return None;
    }
    let mut text = mended.text.to_owned();
    text.replace_range(tag.value.range(), &turns.to_string());
    Some(text)
}

#[inline(never)]
fn set_up(header: Header, tag: &TagEvent, verdict: &Verdict) -> Option<Box<Diagnostic>> {
    let record = header.record;
    let start = verdict.start.as_ref()?;

    let message = match (tag.value.of(record.text).trim(), header.fen) {
        ("1", None) if !record.has_setups() => {
            "the `SetUp` tag announces a position, but no `FEN` tag gives one; \
             play starts from the usual position"
        }
        ("0", Some(_)) if *start != start.game().start() => {
            "the `SetUp` tag announces the usual start, but the `FEN` tag gives another position; \
             the `FEN` counts"
        }
        _ => return None,
    };
    Some(Diagnostic::new(Code::SetupDiffers, tag.value, message).into())
}
