//! Players' names changed by a table.

use super::Record;
use crate::diagnostic::words::quoted;
use crate::syntax::TagRole;
use std::collections::HashMap;
use std::str::FromStr;

/// New spellings of players' names. It is parsed from lines that have the old name, a tab and the
/// new.
///
/// ```
/// let names: kifu::Respellings = "MF Tinsley\tTinsley, Marion".parse()?;
/// let mut record: kifu::Record = "[Black \"MF Tinsley\"] [GameType \"21\"] 1. 11-15 *".parse()?;
/// names.apply(&mut record);
/// assert_eq!(record.tag("Black"), Some("Tinsley, Marion"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Respellings(HashMap<String, String>);

/// A line that a table of [`Respellings`] can't have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct ParseRespellingsError {
    line: usize,
    reason: String,
}

impl Respellings {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Respells the players whose whole names are in the table. A new name is not looked up again,
    /// and a record that couldn't be read in full stays as it is.
    pub fn apply(&self, record: &mut Record) {
        if self.is_empty() || record.verbatim.is_some() {
            return;
        }
        for tag in &mut record.tags {
            if let Some(name) = self.0.get(tag.value.trim())
                && matches!(
                    TagRole::of(&tag.name),
                    Some(TagRole::Black | TagRole::White)
                )
            {
                tag.value = name.into();
            }
        }
    }
}

/// Spreadsheets put a cell in quotes if it has a comma or a quote.
fn unquoted(cell: &str) -> String {
    let cell = cell.trim();
    match cell
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
    {
        Some(inner) => inner.trim().replace("\"\"", "\""),
        None => cell.to_owned(),
    }
}

impl FromStr for Respellings {
    type Err = ParseRespellingsError;

    fn from_str(text: &str) -> Result<Respellings, ParseRespellingsError> {
        let mut names = HashMap::new();
        for (row, line) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
            if row.trim().is_empty() || row.starts_with('#') {
                continue;
            }
            let fault = |reason: String| Err(ParseRespellingsError { line, reason });
            let cells: Vec<_> = row.trim_end().split('\t').map(unquoted).collect();
            let (old, new) = match &cells[..] {
                [old, new] if !old.is_empty() && !new.is_empty() => (old, new),
                _ => return fault("a line has the old name, one tab, and the new name".into()),
            };
            if names
                .insert(old.clone(), new.clone())
                .is_some_and(|other| other != *new)
            {
                return fault(format!("{} has another new name above", quoted(old)));
            }
        }
        Ok(Respellings(names))
    }
}
