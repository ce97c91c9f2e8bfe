//! Writing records out again, which is what `convert` and `fmt` both do.

use super::common::{no_such_record, parse_record_number};
use super::{Console, Status};
use clap::{Args, ValueEnum};
use kifu::Code;
use kifu::files::guard::Gist;
use kifu::files::input::Body;
use kifu::files::read::{Entry, File, Loaded};
use kifu::record::Strip;
use kifu::record::json::Heading;
use kifu::render::report;
use kifu::unstable::{count, page_closing, page_opening, printable, write_page_record};
use kifu::{Game, Notation};
use std::ops::RangeInclusive;

/// Which records to write.
#[derive(Args, Clone, Default)]
pub(super) struct Selection {
    /// Only record N of each file, or records A-B
    #[arg(long, value_name = "N|A-B", value_parser = parse_range)]
    record: Option<RangeInclusive<usize>>,
    /// Only the records without an error, or those with one
    #[arg(long, value_enum)]
    only: Option<Validity>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Validity {
    Valid,
    Invalid,
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = parse_record_number(first)?..=if last.is_empty() {
        usize::MAX
    } else {
        parse_record_number(last)?
    };
    if range.is_empty() {
        Err("a range runs from the lower number to the higher")
    } else {
        Ok(range)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(super) enum Form {
    /// One array
    Json,
    /// A line for each record
    Jsonl,
    /// The canonical text, as `fmt` writes it
    Text,
    /// One page with a board, which needs no network
    Html,
}

impl Form {
    /// The form that a file has already.
    pub fn of(file: &File) -> Form {
        match (file.is_json(), file.is_json_array()) {
            (true, true) => Form::Json,
            (true, false) => Form::Jsonl,
            _ => Form::Text,
        }
    }

    pub fn separator(self) -> &'static str {
        match self {
            Form::Json | Form::Html => ",\n",
            Form::Jsonl | Form::Text => "\n",
        }
    }

    pub fn opening(self) -> String {
        match self {
            Form::Json => "[\n".to_owned(),
            Form::Html => page_opening(),
            Form::Jsonl | Form::Text => String::new(),
        }
    }

    pub fn closing(self, games: &[Game]) -> Vec<u8> {
        match self {
            Form::Json => b"\n]\n".to_vec(),
            Form::Html => page_closing(games),
            Form::Jsonl => b"\n".to_vec(),
            Form::Text => Vec::new(),
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Export {
    /// `None` writes each file over itself: in its own form, and with the records that weren't chosen.
    pub form: Option<Form>,
    pub selection: Selection,
    pub notation: Option<Notation>,
    pub strip: Strip,
    pub no_positions: bool,
    /// The output replaces a file, so that the guard needs to know what was meant.
    pub is_guarded: bool,
}

/// What one batch gave.
#[derive(Default)]
pub(super) struct Exported {
    /// Each record has a separator before it.
    out: Vec<u8>,
    /// It is more of a record that is too large to read, and is passed on as it is.
    is_continuation: bool,
    records: usize,
    written: usize,
    faulty: usize,
    /// How many records `--only` left out.
    dropped: usize,
    /// The number and the game of each record whose tag `--game` overrules.
    relabelled: Vec<(usize, Game)>,
    pub gists: Vec<Gist>,
    games: Vec<Game>,
    messages: String,
    /// The first warning that the text may have been misread, or that some of it isn't kept.
    doubt: Option<String>,
    /// The first warning that a field of the JSON has overruled another.
    overruled: Option<String>,
    is_lossy: bool,
}

impl Export {
    pub fn work(&self, loaded: &mut Loaded, exported: &mut Exported) {
        let mut out = std::mem::take(&mut exported.out);
        out.clear();
        *exported = Exported {
            out,
            records: loaded.len(),
            ..Exported::default()
        };
        let chunk = &loaded.batch.chunk;
        let form = self.form.unwrap_or_else(|| Form::of(&loaded.batch.file));
        if let (Body::Oversize { first: false, last }, Form::Text) = (&chunk.body, form) {
            exported.is_continuation = true;
            let text = &chunk.text.string;
            exported.out.extend(
                if *last {
                    [text.trim_end(), "\n"]
                } else {
                    [text, ""]
                }
                .concat()
                .bytes(),
            );
        }
        for index in 0..loaded.len() {
            let is_in_range = self
                .selection
                .record
                .as_ref()
                .is_none_or(|range| range.contains(&(loaded.first_number + index)));
            if is_in_range || self.form.is_none() {
                let written = exported.written;
                let is_copied = loaded.with_entry(index, true, |entry| {
                    self.record(entry, is_in_range, form, exported)
                });
                if self.is_guarded && exported.written > written {
                    let strip = if is_copied {
                        Strip::default()
                    } else {
                        self.strip
                    };
                    exported
                        .gists
                        .push(loaded.with_entry(index, true, |entry| meant(entry, strip)));
                }
            }
        }
    }

    /// True if the record's own text is passed on.
    #[inline]
    fn record(
        &self,
        mut entry: Entry,
        is_in_range: bool,
        form: Form,
        exported: &mut Exported,
    ) -> bool {
        let (file, number, is_valid) = (
            &entry.batch.file.origin.name,
            entry.number,
            entry.verdict.is_valid(),
        );
        let is_chosen = is_in_range
            && self
                .selection
                .only
                .is_none_or(|only| (only == Validity::Valid) == is_valid);
        if !is_chosen && self.form.is_some() {
            exported.dropped += 1;
            return false;
        }
        let is_copied = !is_chosen || entry.is_oversize() && form == Form::Text;
        if let Some(loss) = entry.loss().filter(|_| !is_copied) {
            exported.messages += &report::short(file, &loss);
            exported.is_lossy = true;
            return false;
        }
        for warning in &entry.verdict.diagnostics {
            let first = match warning.code() {
                Code::Encoding | Code::UnknownField => &mut exported.doubt,
                Code::Overruled => &mut exported.overruled,
                _ => continue,
            };
            first.get_or_insert_with(|| {
                let mut warning = warning.clone();
                entry.locate(&mut warning);
                report::short(file, &warning)
            });
        }
        exported.written += 1;
        exported.faulty += usize::from(!is_valid);
        let out = &mut exported.out;
        out.extend_from_slice(form.separator().as_bytes());
        if is_copied {
            let text = entry.span.of(&entry.batch.chunk.text.string).trim_start();
            let ending = if form == Form::Text { "\n" } else { "" };
            out.extend(
                if entry.is_oversize() {
                    [text, ""]
                } else {
                    [text.trim_end(), ending]
                }
                .concat()
                .bytes(),
            );
            return true;
        }
        if let Some(tagged) = entry.overruled_game() {
            exported.relabelled.push((number, tagged));
        }
        let positions = !self.no_positions;
        match (form, self.form) {
            (Form::Text, _) => {
                let line = (entry.lines, entry.span.start as usize);
                let mut record = entry.into_record_for_text();
                self.strip.apply(&mut record);
                for message in record.write_text(self.notation, out) {
                    let line = line.0.point(line.1).line;
                    exported.messages += &format!(
                        "{}:{line}: warning[{}]: {}\n",
                        printable(file),
                        Code::Replaced,
                        printable(&message)
                    );
                }
            }
            (Form::Html, _) => {
                entry.suggest();
                let record = entry.into_tree();
                exported.games.extend(
                    record
                        .start()
                        .map(|start| start.game())
                        .filter(|game| !exported.games.contains(game)),
                );
                write_page_record(&record, number, out);
            }
            (_, Some(_)) => {
                entry.suggest();
                entry.locate_all();
                entry.into_tree().write_json(
                    Heading {
                        file: Some(file),
                        number: Some(number),
                        positions,
                    },
                    out,
                );
            }
            (_, None) => {
                let heading = entry.json_heading();
                let mut record = entry.into_tree();
                self.strip.apply(&mut record);
                heading.rewrite(record, out);
            }
        }
        false
    }
}

/// What the output must say of a record.
fn meant(entry: Entry, strip: Strip) -> Gist {
    let (gist, mut record) = Gist::of_entry(entry);
    // A record that is partly unread is written as it came.
    if strip == Strip::default() || record.verbatim.is_some() {
        return gist;
    }
    strip.apply(&mut record);
    if strip.variations && !record.is_valid() {
        // The fault may have been in a variation.
        record.recheck();
    }
    Gist::of(&record)
}

/// Joins the batches of one output.
#[derive(Default)]
pub(super) struct Joiner {
    pub written: usize,
    pub faulty: usize,
    pub games: Vec<Game>,
    pub file: FileState,
    last_was_written: bool,
}

/// What has been met in the file that is being read.
#[derive(Default)]
pub(super) struct FileState {
    records: usize,
    has_overruled: bool,
    dropped: usize,
    relabelled: usize,
    first_relabelled: Option<(usize, Game)>,
    pub is_doubtful: bool,
    /// Some of its records are not in the output, although they were asked for.
    pub is_lossy: bool,
}

impl Joiner {
    /// Reports on a batch, and returns the bytes that come next.
    pub fn join<'e>(
        &mut self,
        exported: &'e mut Exported,
        form: Form,
        console: &mut Console,
    ) -> &'e [u8] {
        if exported.is_continuation {
            return if self.last_was_written {
                &exported.out
            } else {
                &[]
            };
        }
        console.tell(&exported.messages);
        if let Some(doubt) = exported.doubt.as_ref().filter(|_| !self.file.is_doubtful) {
            console.tell(doubt);
            self.file.is_doubtful = true;
        }
        if let Some(warning) = exported
            .overruled
            .as_ref()
            .filter(|_| !self.file.has_overruled)
        {
            console.tell(warning);
            self.file.has_overruled = true;
        }
        if exported.is_lossy {
            console.raise(Status::Trouble);
            self.file.is_lossy = true;
        }
        if self.written == 0 && exported.written > 0 {
            exported
                .out
                .splice(..form.separator().len(), form.opening().bytes());
        }
        self.file.records += exported.records;
        self.file.dropped += exported.dropped;
        self.file.relabelled += exported.relabelled.len();
        self.file.first_relabelled = self
            .file
            .first_relabelled
            .or(exported.relabelled.first().copied());
        self.written += exported.written;
        self.faulty += exported.faulty;
        self.last_was_written = exported.written > 0;
        exported.games.retain(|game| !self.games.contains(game));
        self.games.append(&mut exported.games);
        &exported.out
    }

    pub fn end_file(
        &mut self,
        file: &File,
        had_trouble: bool,
        selection: &Selection,
        console: &mut Console,
    ) -> FileState {
        let mut state = std::mem::take(&mut self.file);
        if let Some(range) = selection
            .record
            .as_ref()
            .filter(|range| *range.start() > state.records && !had_trouble)
        {
            console.trouble(no_such_record(
                &file.origin.name,
                *range.start(),
                state.records,
            ));
        }
        let name = &file.origin.name;
        if let Some((number, game)) = state.first_relabelled {
            console.warn(format_args!(
                "{name}: `--game` relabels {} whose tags name another game; the first is record {number}, of {}",
                count(state.relabelled, "record"),
                game.title()
            ));
        }
        if state.dropped > 0 {
            let kind = if selection.only == Some(Validity::Valid) {
                "invalid record"
            } else {
                "valid record"
            };
            console.note(format_args!(
                "{name}: `--only` left out {} of {}",
                count(state.dropped, kind),
                state.records
            ));
        }
        state.is_lossy |= had_trouble;
        state
    }

    /// What ends the output.
    pub fn closing(&self, form: Form) -> Vec<u8> {
        match (self.written, form) {
            (0, Form::Json) => b"[]\n".to_vec(),
            (0, Form::Html) => form.opening().bytes().chain(form.closing(&[])).collect(),
            (0, _) => Vec::new(),
            _ => form.closing(&self.games),
        }
    }
}
