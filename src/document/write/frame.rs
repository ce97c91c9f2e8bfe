//! A file in memory written again, so that whatever wasn't changed keeps its bytes.

use super::{Digest, FileFormat, Layout, SaveError, WriteOptions, Writer, Written};
use crate::document::input::Text;
use crate::document::read::Document;
use crate::record::Origin;
use crate::syntax::Splice;
use std::ops::Range;

/// The file whose format, encoding, line ends and spacing the output has.
pub struct Frame<'a> {
    document: &'a Document,
    pub layout: Layout,
    /// Its records keep their bytes, since it isn't converted to UTF-8.
    keeps_bytes: bool,
    pub options: WriteOptions,
}

/// Whether the output may be UTF-8, although its file is not.
#[derive(Clone, Copy, PartialEq)]
pub enum Reencoding {
    /// Only if the file's encoding was named, and can't hold the new text.
    IfNamed,
    /// If the file's encoding can't hold the new text.
    IfNeeded,
    Always,
}

/// The whole of a new file.
pub struct Assembled {
    pub bytes: Vec<u8>,
    pub layout: Layout,
    pub digests: Vec<Digest>,
    pub warnings: Vec<String>,
}

impl<'a> Frame<'a> {
    /// The file with the records that `fill` pushes. That is called again if the result must be
    /// UTF-8.
    pub fn assemble(
        document: &'a Document,
        reencoding: Reencoding,
        is_guarded: bool,
        mut fill: impl FnMut(&Frame, &mut Writer) -> Result<(), SaveError>,
    ) -> Result<Assembled, SaveError> {
        let own = Layout::of(document);
        let mut attempt = |keeps_bytes: bool| {
            let layout = if keeps_bytes { own } else { own.in_utf8() };
            let options = WriteOptions {
                is_guarded,
                is_rewrite: true,
                ..WriteOptions::new(own.format)
            };
            let frame = Frame {
                document,
                layout,
                keeps_bytes,
                options,
            };
            let mut writer = Writer::with_layout(layout);
            writer.will_be_read_as(document.name(), &document.file.options.overrides);
            writer.margins = frame.margins(document);
            fill(&frame, &mut writer)?;
            writer.close()?;
            let added = writer.added_game_tags().message();
            writer.warnings.extend(added);
            let digests = std::mem::take(&mut writer.digests);
            let mut bytes = writer.take_bytes();
            if writer.count == 0 && frame.has_only_comments(document) {
                let whole = 0..document.text.string.len();
                frame.piece(document, whole, &[]).encode(&mut bytes)?;
            }
            Ok(Assembled {
                bytes,
                layout,
                digests,
                warnings: writer.warnings,
            })
        };
        if reencoding == Reencoding::Always {
            return attempt(false);
        }
        match attempt(true) {
            Err(SaveError::Encoding { .. })
                if reencoding == Reencoding::IfNeeded
                    || document.file.options.encoding.is_some()
                        && document.text.require_undamaged().is_ok() =>
            {
                let mut converted = attempt(false)?;
                let note = own.note_on_conversion();
                converted
                    .warnings
                    .extend(note.map(|note| note + ", to hold the new text"));
                Ok(converted)
            }
            outcome => outcome,
        }
    }

    fn has_only_comments(&self, document: &Document) -> bool {
        self.layout.format == FileFormat::Text
            && document.len() == 0
            && !document.text.string.trim().is_empty()
    }

    /// What stands before a file's first record and after its last.
    pub fn margins(&self, document: &Document) -> Option<[Text; 2]> {
        let whole = &document.text.string;
        let Some(last) = document.len().checked_sub(1) else {
            // Comments with no record around them must not be lost.
            let end = whole.len();
            let line_end =
                |range: Range<usize>| self.piece(document, range, &[(end..end, "\n".into())]);
            return self
                .has_only_comments(document)
                .then(|| [line_end(0..end), line_end(end..end)]);
        };
        let ranges = [
            0..document.range(0).start,
            document.range(last).end..whole.len(),
        ];
        Some(ranges.map(|range| self.piece(document, range, &[])))
    }

    /// A record of a file in this format, in its own text with `splices` made in that. Their
    /// ranges are in the text of the whole file.
    pub fn keep(&self, document: &Document, index: usize, splices: &[Splice]) -> Written {
        let text = self.piece(document, document.range(index), splices);
        let mut written = Written::new(text.string.as_str(), self.layout.format);
        written.origin = Some(Origin {
            file: document.file.origin.clone(),
            number: index + 1,
        });
        written.ending = document.ending(index);
        if self.options.is_guarded {
            written.digest = document.with_record(index, Digest::of_checked).0;
        }
        written.guess = document.guess(index);
        let extras = written.extras_mut();
        extras.bytes = Some(text);
        if index + 1 < document.len() && document.file.format() == self.layout.format {
            let gap = document.range(index).end..document.range(index + 1).start;
            extras.gap = Some(self.piece(document, gap, &[]));
        }
        written
    }

    fn piece(&self, document: &Document, range: Range<usize>, splices: &[Splice]) -> Text {
        let layout = self.layout;
        let in_line_ends =
            |(old, new): &Splice| (old.clone(), layout.with_line_ends(new).into_owned());
        let splices: Vec<Splice> = splices.iter().map(in_line_ends).collect();
        let text = document.text.spliced(range, &splices, layout.encoding);
        match std::ptr::eq(document, self.document) {
            true if self.keeps_bytes => text,
            true => text.string.into(),
            false => Text::in_encoding(
                layout.with_line_ends(&text.string).into_owned(),
                layout.encoding,
            ),
        }
    }
}
