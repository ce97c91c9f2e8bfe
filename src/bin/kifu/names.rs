//! The table that `kifu fmt --names` reads.

use kifu::Respellings;
use kifu::document::describe;

/// Reads UTF-8, or UTF-16 with a byte-order mark, as spreadsheets save it.
pub(super) fn read_table(path: &str) -> Result<Respellings, String> {
    let bytes = std::fs::read(path).map_err(|error| describe(&error).to_string())?;
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(&bytes);
    if has_errors {
        return Err("this is not UTF-8; save the table as that".to_owned());
    }
    text.parse::<Respellings>()
        .map_err(|error| error.to_string())
}
