//! A diagnostic as the page lists it.

use crate::offsets::Offsets;
use kifu::{Diagnostic, Suggestion};
use serde::Serialize;
use std::ops::Range;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Fault {
    #[serde(flatten)]
    remark: Remark,
    code: &'static str,
    is_error: bool,
    /// The number of its record in the text that was read.
    record: usize,
    notes: Vec<String>,
    related: Vec<Remark>,
    suggestions: Vec<Offer>,
}

#[derive(Serialize)]
struct Remark {
    from: usize,
    to: usize,
    message: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Offer {
    message: String,
    is_sure: bool,
    can_apply: bool,
}

impl Fault {
    pub fn of(found: &Diagnostic, record: usize, offsets: &Offsets) -> Fault {
        let remark = |range: Option<Range<usize>>, message: &str| {
            let range = range.unwrap_or_default();
            Remark {
                from: offsets.in_units(range.start),
                to: offsets.in_units(range.end),
                message: message.to_owned(),
            }
        };
        let offer = |suggestion: &Suggestion| Offer {
            message: suggestion.message().to_owned(),
            is_sure: suggestion.is_certain(),
            can_apply: suggestion.game().is_some() || !suggestion.edits().is_empty(),
        };
        let related = found.related().iter();
        Fault {
            remark: remark(found.range(), found.message()),
            code: found.code().name(),
            is_error: found.is_error(),
            record,
            notes: found.notes().to_vec(),
            related: related.map(|it| remark(it.range(), it.message())).collect(),
            suggestions: found.suggestions().iter().map(offer).collect(),
        }
    }
}
