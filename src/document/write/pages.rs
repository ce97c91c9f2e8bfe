//! Records in memory as a web page or a handout.

use super::{FileFormat, WriteOptions, Writer};
use crate::record::Record;

/// One HTML page on which to play through the records, as `kifu convert --to html` writes it.
/// It needs no network and no other file.
///
/// ```
/// use kifu::{Game, Record};
///
/// let mut record = Record::new(Game::named("bushi").unwrap());
/// record.set_tag("Event", Some("Club night"));
/// let page = kifu::web_page(&[record]);
/// assert!(page.contains("Club night") && page.ends_with("</html>\n"));
/// ```
pub fn web_page(records: &[Record]) -> String {
    page(records, FileFormat::Html, None).unwrap_or_default()
}

/// An HTML page to print, as `kifu convert --to handout` writes it: a diagram of each position
/// that is marked `{[%match]}`, or else of a record's set-up, with the solutions at the end.
/// An unusable set-up is left out. `None` if no diagram is left.
///
/// ```
/// use kifu::{Game, Record};
///
/// let mut record = Record::new(Game::named("international").unwrap());
/// assert_eq!(kifu::handout(&[record.clone()], None), None);
/// record.set_tag("FEN", Some("W:W32:B19"));
/// let page = kifu::handout(&[record], Some("Lesson 1")).unwrap();
/// assert!(page.contains("Lesson 1") && page.contains("White to move"));
/// ```
pub fn handout(records: &[Record], title: Option<&str>) -> Option<String> {
    page(records, FileFormat::Handout, title)
}

fn page(records: &[Record], format: FileFormat, title: Option<&str>) -> Option<String> {
    let (options, mut writer) = (WriteOptions::default(), Writer::new(format, title));
    for (record, number) in records.iter().zip(1..) {
        writer
            .push(&options.of_tree(record, format, None, Some(number)))
            .ok()?;
    }
    writer.close().ok()?;
    String::from_utf8(writer.take_bytes()).ok()
}
