//! A file as a text editor sees it.

use super::RecordFile;
use crate::FileFormat;
use crate::document::write::{Layout, SaveError};
use crate::syntax::Splice;

impl RecordFile {
    /// The format that it was read in.
    pub fn format(&self) -> FileFormat {
        match self.document.file.is_table() {
            true => FileFormat::Csv,
            false => self.document.file.format(),
        }
    }

    /// Its text as it was read, with no byte-order mark. A table's rows have become record text.
    pub fn text(&self) -> &str {
        &self.document.text.string
    }

    /// The bytes of [`RecordFile::text`] with some ranges replaced, which must be in order. The new
    /// text gets the file's encoding and line ends, and all else keeps its bytes.
    ///
    /// ```
    /// let old = b"[White \"Ren\xe9e\"]\r\n1. e1:e3 *";
    /// let file = kifu::Reader::from_bytes(old).next_file(|_| {}).unwrap()?;
    /// let end = file.text().len();
    /// let new = file.bytes_with(&[(end..end, "\n{Zoë}".into())])?;
    /// assert_eq!(new, [&old[..], b"\r\n{Zo\xeb}"].concat());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bytes_with(&self, replacements: &[Splice]) -> Result<Vec<u8>, SaveError> {
        let (text, own) = (&self.document.text, Layout::of(&self.document));
        let in_line_ends =
            |(old, new): &Splice| (old.clone(), own.with_line_ends(new).into_owned());
        let splices: Vec<Splice> = replacements.iter().map(in_line_ends).collect();
        let mut bytes = own.start();
        text.spliced(0..text.string.len(), &splices, own.encoding)
            .encode(&mut bytes)?;
        Ok(bytes)
    }
}
