//! Bytes to the editor's text, and back.

use crate::changes::{Change, narrowed};
use crate::offsets::Offsets;
use crate::{Outcome, json, reader, refuse};
use kifu::document::{NO_RECORD, WriteOptions, Writer};
use kifu::{CheckedRecord, Code, FileFormat, Reader, RecordFile, SaveError};
use serde::Serialize;
use std::collections::BTreeSet;
use wasm_bindgen::prelude::wasm_bindgen;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Opened {
    text: String,
    /// `text`, `json` or `table`. The last two have been turned into record text.
    form: &'static str,
    guessed_encoding: Option<String>,
    warnings: Vec<String>,
}

pub fn whole(mut reader: Reader, visit: impl FnMut(CheckedRecord)) -> Outcome<RecordFile> {
    match reader.next_file(visit) {
        Some(file) => Ok(file?),
        None => refuse(NO_RECORD),
    }
}

fn reader_of<'a>(bytes: &'a [u8], name: &str, encoding: Option<&str>) -> Outcome<Reader<'a>> {
    let reader = Reader::from_bytes(bytes).with_name(name);
    Ok(match encoding {
        Some(label) => reader.with_encoding(label.parse()?),
        None => reader,
    })
}

/// The editor knows only one kind of line end.
fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

#[wasm_bindgen]
pub fn open(bytes: &[u8], name: &str, encoding: Option<String>) -> Outcome {
    let (mut guess, mut warnings, mut seen) = (None, Vec::new(), BTreeSet::new());
    let reader = || reader_of(bytes, name, encoding.as_deref());
    let file = whole(
        reader()?.on_guess(|_, encoding| guess = Some(encoding.to_string())),
        |record| {
            // What concerns the bytes or the JSON doesn't show in the editor's text.
            for found in record.findings() {
                if matches!(
                    found.code(),
                    Code::Encoding | Code::UnknownField | Code::CutOff | Code::Overruled
                ) && !record.is_guess_of_encoding(found)
                    && seen.insert(found.code())
                {
                    warnings.push(format!("Record {}: {}.", record.number(), found.message()));
                }
            }
        },
    )?;
    if file.is_empty() {
        return refuse(&format!("{name}: {NO_RECORD}"));
    }
    let form = match file.format() {
        FileFormat::Text => "text",
        FileFormat::Csv => "table",
        _ => "json",
    };
    let text = match form {
        "text" => with_plain_line_ends(file.text()),
        _ => with_plain_line_ends(&String::from_utf8(written(
            reader()?,
            FileFormat::Text,
            false,
            &mut warnings,
        )?)?),
    };
    json(&Opened {
        text,
        form,
        guessed_encoding: guess,
        warnings,
    })
}

/// The bytes of a file that was opened, with the editor's changes made in them. `None` if its
/// encoding can't hold the result.
#[wasm_bindgen]
pub fn with_changes(
    bytes: &[u8],
    name: &str,
    encoding: Option<String>,
    changes: &str,
) -> Outcome<Option<Vec<u8>>> {
    let file = whole(reader_of(bytes, name, encoding.as_deref())?, |_| {})?;
    let shown = with_plain_line_ends(file.text());
    let offsets = Offsets::of(&shown);
    // Where the editor's text lacks a CR that the file has.
    let pairs = file.text().match_indices("\r\n").enumerate();
    let dropped: Vec<usize> = pairs.map(|(before, (at, _))| at - before).collect();
    let in_file = |at: usize| at + dropped.partition_point(|&line_end| line_end < at);
    let splice = |change: &Change| {
        let range = offsets.in_bytes(change.from)..offsets.in_bytes(change.to);
        let (range, text) = narrowed(&shown, range, &change.insert);
        (in_file(range.start)..in_file(range.end), text)
    };
    let splices: Vec<_> = serde_json::from_str::<Vec<Change>>(changes)?
        .iter()
        .map(splice)
        .collect();
    match file.bytes_with(&splices) {
        Err(SaveError::Encoding { .. }) => Ok(None),
        other => Ok(Some(other?)),
    }
}

/// The editor's text, or a part of it, as `text`, `json`, `html` or `handout`.
#[wasm_bindgen]
pub fn convert(text: &str, name: &str, guess: Option<String>, format: &str) -> Outcome<Vec<u8>> {
    let format = match format {
        "text" => FileFormat::Text,
        "json" => FileFormat::Json,
        "html" => FileFormat::Html,
        "handout" => FileFormat::Handout,
        _ => return refuse("there is no such format"),
    };
    written(
        reader(text, name, guess.as_deref()),
        format,
        format == FileFormat::Text,
        &mut Vec::new(),
    )
}

fn written(
    reader: Reader,
    format: FileFormat,
    keeps_words: bool,
    warnings: &mut Vec<String>,
) -> Outcome<Vec<u8>> {
    const MOST_WARNINGS: usize = 5;
    let (options, mut writer) = (WriteOptions::new(format), Writer::new(format, None));
    reader
        .keeping_moves()
        .map_in_order(
            |record| match keeps_words {
                true => Ok(options.pass_on(record)),
                false => options.write(record),
            },
            |written| {
                let written = written.flatten().map_err(|error| error.to_string())?;
                let room = MOST_WARNINGS.saturating_sub(warnings.len());
                warnings.extend(written.warnings().iter().take(room).cloned());
                writer.push(&written).map_err(|error| error.to_string())
            },
        )
        .or_else(|message| refuse(&message))?;
    match writer.close() {
        Err(SaveError::EmptyPage(_)) => refuse(
            "a handout shows set-ups and marked positions, and there are none. Mark a position under Tools",
        ),
        other => Ok(other.map(|()| writer.take_bytes())?),
    }
}
