//! Written records joined into the bytes of one output.

use super::game_tags::GameTagger;
use super::seam::{self, Seam, TERMINATOR};
use super::written::Ending;
use super::{AddedGameTags, Digest, FileFormat, Layout, SaveError, Written};
use crate::check::Overrides;
use crate::document::input::{Body, Text};
use crate::document::read::Batch;
use crate::games::Game;
use crate::render::{Handout, html};
use crate::syntax::{LOOKAHEAD, command};

const BRACES: [char; 2] = ['{', '}'];

/// Joins records into one output, in memory. It sees to it that none changes how another reads.
/// [`RecordWriter`](crate::RecordWriter) takes its bytes to a file.
///
/// ```
/// use kifu::FileFormat;
/// use kifu::document::{WriteOptions, Writer};
///
/// let options = WriteOptions::new(FileFormat::Text);
/// let mut writer = Writer::new(FileFormat::Text, None);
/// for text in ["[GameType \"20\"] 1. 32-28 {open", "1. 31-27 {closed} *"] {
///     writer.push(&options.write_record(&text.parse()?))?;
/// }
/// writer.close()?;
/// assert_eq!(kifu::Reader::from_bytes(&writer.take_bytes()).count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Writer {
    pub(crate) layout: Layout,
    title: Option<String>,
    /// What stands before the first record and after the last, if not the format's own.
    pub(crate) margins: Option<[Text; 2]>,
    bytes: Vec<u8>,
    /// How many records were pushed, and how many of them are no longer held by the tagger.
    pub(crate) count: usize,
    placed: usize,
    /// The last record of text, and where its bytes start.
    last: Option<(Written, usize)>,
    /// A line end has been written after the last record.
    is_line_ended: bool,
    open_comment: Option<OpenComment>,
    tagger: GameTagger,
    boards: Vec<Game>,
    handout: Handout,
    /// Of the records whose bytes haven't been taken. The guard takes these first.
    pub(crate) digests: Vec<Digest>,
    pub(crate) warnings: Vec<String>,
}

/// A comment that is never closed, which a stray `}` in a later record would close.
struct OpenComment {
    /// Its record's number in the output, and where the bytes of that end.
    number: usize,
    end: usize,
    /// All that follows it so far did so in its own file too.
    is_as_read: bool,
}

impl Writer {
    /// For a new output in UTF-8. `title` is the heading of a page or a handout.
    pub fn new(format: FileFormat, title: Option<&str>) -> Writer {
        Writer {
            title: title.map(str::to_owned),
            ..Writer::with_layout(Layout::new(format))
        }
    }

    pub(crate) fn with_layout(layout: Layout) -> Writer {
        Writer {
            layout,
            title: None,
            margins: None,
            bytes: layout.start(),
            count: 0,
            placed: 0,
            last: None,
            is_line_ended: false,
            open_comment: None,
            tagger: GameTagger::default(),
            boards: Vec::new(),
            handout: Handout::default(),
            digests: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Gives the name and the flags under which the output will be read.
    pub(crate) fn will_be_read_as(&mut self, name: &str, overrides: &Overrides) {
        (self.tagger.name, self.tagger.overrides) = (name.to_owned(), overrides.clone());
    }

    /// The records that were given a tag for their game. It is complete once the writer is closed.
    pub fn added_game_tags(&self) -> AddedGameTags {
        self.tagger.added
    }

    /// Adds a record. It is an error if that was written for another format.
    ///
    /// A record with no tag for its game gets one if no other game allows it, or if it would be read
    /// differently in this output. So its bytes may wait for those of the next records.
    pub fn push(&mut self, record: &Written) -> Result<(), SaveError> {
        if record.format != self.layout.format {
            return Err(SaveError::because("it would change its format"));
        }
        self.count += 1;
        if let Some(record) = self.tagger.admit(record, self.layout) {
            self.place(&record)
        } else if self.tagger.has_enough() || record.ending == Ending::Unfinished {
            self.place_held()
        } else {
            Ok(())
        }
    }

    fn place_held(&mut self) -> Result<(), SaveError> {
        let records = self.tagger.release(self.layout);
        records.iter().try_for_each(|record| self.place(record))
    }

    fn place(&mut self, record: &Written) -> Result<(), SaveError> {
        match (self.placed, &self.margins) {
            (0, Some([opening, _])) => opening.encode(&mut self.bytes)?,
            (0, None) => self.put(&self.layout.format.opening(self.title.as_deref()))?,
            _ => self.separate(record)?,
        }
        let (start, extras) = (self.bytes.len(), record.extras.as_deref());
        match extras.and_then(|extras| extras.bytes.as_ref()) {
            Some(own) => own.encode(&mut self.bytes)?,
            None => self.put(&record.text)?,
        }
        self.placed += 1;
        self.digests.push(record.digest);
        if let Some(extras) = extras {
            self.boards
                .extend(extras.board.filter(|game| !self.boards.contains(game)));
            self.handout.append(&extras.handout);
        }
        let has_gap = extras.is_some_and(|extras| extras.gap.is_some());
        self.last = (record.format == FileFormat::Text || has_gap).then(|| (record.clone(), start));
        Ok(())
    }

    /// Adds a batch's text as it is, if it goes on with a record that is too large to read.
    pub fn continue_with(&mut self, batch: &Batch) -> Result<(), SaveError> {
        if let Body::Oversize {
            first: false,
            last: is_end,
        } = batch.chunk.body
            && let Some((last, _)) = &self.last
            && last.ending == Ending::Unfinished
        {
            let text = &batch.chunk.text.string;
            self.put(if is_end { text.trim_end() } else { text })?;
            self.last.take_if(|_| is_end);
        }
        Ok(())
    }

    /// Adds what ends the output.
    pub fn close(&mut self) -> Result<(), SaveError> {
        let format = self.layout.format;
        self.place_held()?;
        (self.last, self.open_comment) = (None, None);
        match (self.margins.take(), format) {
            (Some([opening, closing]), FileFormat::Json) if self.count == 0 => {
                opening.encode(&mut self.bytes)?;
                Ok(closing.encode(&mut self.bytes)?)
            }
            (Some([_, closing]), _) if self.count > 0 => Ok(closing.encode(&mut self.bytes)?),
            (_, FileFormat::Json) => self.put(if self.count == 0 { "[]\n" } else { "\n]\n" }),
            (_, FileFormat::Text | FileFormat::JsonLines) if self.count > 0 => self.put("\n"),
            (_, FileFormat::Handout) => {
                let page = self.handout.to_html(self.title.as_deref());
                self.put(&page.ok_or(SaveError::EmptyPage(
                    "the handout would be empty: it shows records with a FEN tag, \
                     and positions that `kifu find --mark` has marked",
                ))?)
            }
            _ => {
                if self.count == 0 {
                    self.put(&format.opening(self.title.as_deref()))?;
                }
                if format == FileFormat::Html {
                    self.bytes.extend(html::page_closing(&self.boards));
                }
                Ok(())
            }
        }
    }

    /// The bytes so far, but for any that the next record may still change.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        self.digests.clear();
        let mut end = self.open_comment.as_ref().map(|open| open.end);
        match self.last {
            Some((ref last, start)) if last.ending == Ending::Loose => _ = end.get_or_insert(start),
            // A message that is printed next should start on a line of its own.
            Some((ref last, _)) if last.ending == Ending::Plain && end.is_none() => {
                self.is_line_ended = self.margins.is_none() && self.put("\n").is_ok();
            }
            _ => {}
        }
        let end = end.unwrap_or(self.bytes.len());
        let starts = self.last.iter_mut().map(|(_, start)| start);
        for offset in starts.chain(self.open_comment.iter_mut().map(|open| &mut open.end)) {
            *offset = offset.saturating_sub(end);
        }
        let mut held = Vec::with_capacity(self.bytes.len());
        held.extend(self.bytes.drain(end..));
        std::mem::replace(&mut self.bytes, held)
    }

    /// The problems that a handout has gathered, and what it had to leave out.
    pub fn handout(&self) -> &Handout {
        &self.handout
    }

    /// Gives the output a last line end, if the file that it is modelled on has none.
    pub(crate) fn end_with_line_end(&mut self) {
        if let Some([_, closing]) = &mut self.margins
            && closing.string.is_empty()
        {
            let line_end = self.layout.with_line_ends("\n").into();
            *closing = Text::in_encoding(line_end, self.layout.encoding);
        }
    }

    pub(crate) fn bytes_waiting(&self) -> usize {
        self.bytes.len()
    }

    fn put(&mut self, mut text: &str) -> Result<(), SaveError> {
        if std::mem::take(&mut self.is_line_ended) {
            text = text.strip_prefix('\n').unwrap_or(text);
        }
        Ok(self.layout.encode(text, &mut self.bytes)?)
    }

    /// Writes what stands between the last record and the next.
    fn separate(&mut self, next: &Written) -> Result<(), SaveError> {
        let separator = self.layout.format.separator();
        let Some((last, start)) = self.last.take() else {
            return self.put(separator);
        };
        let distance = last.distance_to(next);
        let gap = distance
            .and(last.extras.as_ref())
            .and_then(|extras| extras.gap.as_ref());
        let were_neighbours = gap.is_some() && distance == Some(1);
        let is_plain = last.ending == Ending::Plain
            && (next.text.starts_with('[') || next.text.starts_with("1."));
        let stays_apart = next.format != FileFormat::Text
            || were_neighbours
            || is_plain
            || self.end_record(&last, start, gap.map_or(separator, |gap| &gap.string), next)?;
        let last_brace = || last.text.chars().rfind(|sign| BRACES.contains(sign));
        if last.ending == Ending::Open && last_brace() == Some('{') {
            self.open_comment = Some(OpenComment {
                number: self.placed,
                end: self.bytes.len(),
                is_as_read: true,
            });
        } else if !stays_apart {
            return Err(SaveError::because(format!(
                "record {} of the output would run into the next; `kifu check` shows where",
                self.placed
            )));
        }
        if let Some(mut open) = self.open_comment.take() {
            open.is_as_read &= were_neighbours;
            match next.text.chars().find(|sign| BRACES.contains(sign)) {
                _ if !stays_apart => self.close_comment(open)?,
                _ if self.bytes.len() - open.end > 4 * LOOKAHEAD => {}
                Some('}') if !open.is_as_read => self.close_comment(open)?,
                Some(_) => {}
                None => self.open_comment = Some(open),
            }
        }
        match gap {
            Some(gap) => Ok(gap.encode(&mut self.bytes)?),
            None => self.put(separator),
        }
    }

    /// Ends the last record, whose bytes begin at `start`, so that it and `next` stay apart.
    /// False if that can't be done.
    fn end_record(
        &mut self,
        last: &Written,
        start: usize,
        gap: &str,
        next: &Written,
    ) -> Result<bool, SaveError> {
        let mut seam = seam::between(&last.text, gap, &next.text);
        // Written anew, a record has its closing comments before its terminator.
        if seam.is_none()
            && last.ending == Ending::Loose
            && let Some(tree) = last.read()
        {
            let text = tree.to_text();
            self.bytes.truncate(start);
            self.put(text.trim_end())?;
            seam = seam::between(text.trim_end(), gap, &next.text);
        }
        if seam == Some(Seam::Terminated) {
            self.put(TERMINATOR)?;
        }
        Ok(seam.is_some())
    }

    /// The mark keeps the record faulty, since the comment may have taken in some of its moves.
    fn close_comment(&mut self, open: OpenComment) -> Result<(), SaveError> {
        let later = self.bytes.split_off(open.end);
        self.put(&format!("}} {{[%{}]}} *", command::UNREAD))?;
        self.bytes.extend(later);
        self.warnings.push(format!(
            "a `}}` was added to record {} of the output, whose open comment would take in the next",
            open.number
        ));
        Ok(())
    }
}
