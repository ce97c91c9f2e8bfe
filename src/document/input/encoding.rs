//! The encodings that a user can name.

use std::fmt;
use std::str::FromStr;

/// A text encoding, named by one of the web's labels.
///
/// ```
/// let encoding: kifu::Encoding = "cp1251".parse()?;
/// assert_eq!(encoding.to_string(), "windows-1251");
/// # Ok::<(), kifu::ParseEncodingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

/// A label names no encoding.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "labels are those of the web, such as utf-8, utf-16le, windows-1251, windows-1252 and cp866"
)]
#[non_exhaustive]
pub struct ParseEncodingError;

impl FromStr for Encoding {
    type Err = ParseEncodingError;

    fn from_str(label: &str) -> Result<Encoding, ParseEncodingError> {
        // Other programs put the hyphens elsewhere: `latin-1`, `koi8_r`, `utf16le`.
        let spellings = [
            label.to_owned(),
            label.replace(['-', '_'], ""),
            label.replace('_', "-"),
            label.replace("16", "-16"),
        ];
        spellings
            .iter()
            .find_map(|label| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()))
            .map(Encoding)
            .ok_or(ParseEncodingError)
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.0.name())
    }
}
