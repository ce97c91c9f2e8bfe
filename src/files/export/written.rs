//! One batch of records written out, on whichever thread has it.

use super::table::{self, RecordRows};
use super::{CsvRows, Export, Form, Validity};
use crate::diagnostic::words::printable;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::guard::Gist;
use crate::files::input::Body;
use crate::files::read::{CheckedRecord, Loaded};
use crate::games::Game;
use crate::record::Strip;
use crate::record::json::Heading;
use crate::render::{Handout, html, report};

pub(super) struct BatchWriter<'a> {
    pub export: &'a Export,
    pub destination: Destination,
    /// The output replaces a file of records, so the guard needs to know what was meant.
    pub is_guarded: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Destination {
    /// One output for the chosen records of all files.
    OneOutput(Form),
    /// Each file takes its own place, in its own form and with the records that weren't chosen.
    InPlace,
}

/// What one batch gave.
#[derive(Default)]
pub(super) struct WrittenBatch {
    /// Each record has a separator before it.
    pub bytes: Vec<u8>,
    /// It is more of a record that is too large to read, and is passed on as it is.
    pub is_continuation: bool,
    pub records: usize,
    pub written: usize,
    pub faulty: usize,
    /// How many records were left out for being valid or invalid.
    pub dropped: usize,
    /// The number and the tagged game of each record that is read as another game.
    pub relabelled: Vec<(usize, Game)>,
    pub gists: Vec<Gist>,
    pub games: Vec<Game>,
    pub handout: Handout,
    pub reports: String,
    /// The first report of each kind of warning that is given once for a file.
    pub first_warnings: [Option<String>; OncePerFile::KINDS],
    pub is_lossy: bool,
}

#[derive(Clone, Copy)]
pub(super) enum OncePerFile {
    /// The text may have been misread, or some of it isn't kept.
    Doubt,
    /// One field of the JSON has overruled another.
    Overruled,
}

impl OncePerFile {
    pub const KINDS: usize = 2;

    fn of(code: Code) -> Option<OncePerFile> {
        match code {
            Code::Encoding | Code::UnknownField => Some(OncePerFile::Doubt),
            Code::Overruled => Some(OncePerFile::Overruled),
            _ => None,
        }
    }
}

/// What has become of a record.
enum Fate {
    LeftOut,
    /// Its own text is passed on.
    Copied,
    Written,
}

impl BatchWriter<'_> {
    pub fn write(&self, loaded: &mut Loaded, batch: &mut WrittenBatch) {
        let mut bytes = std::mem::take(&mut batch.bytes);
        bytes.clear();
        *batch = WrittenBatch {
            bytes,
            records: loaded.len(),
            ..WrittenBatch::default()
        };
        let form = match self.destination {
            Destination::OneOutput(form) => form,
            Destination::InPlace => Form::of(&loaded.batch.file),
        };
        let chunk = &loaded.batch.chunk;
        if let Body::Oversize { first: false, last } = chunk.body
            && form == Form::Text
        {
            batch.is_continuation = true;
            if last {
                batch.push(chunk.text.string.trim_end());
                batch.push("\n");
            } else {
                batch.push(&chunk.text.string);
            }
        }
        for index in loaded.indices() {
            if self.destination != Destination::InPlace
                && !self.is_in_range(loaded.first_number + index)
            {
                continue;
            }
            if form == Form::CsvOfPlies {
                let make_rows = || RecordRows::new(CsvRows::Plies);
                loaded.with_visitor(index, make_rows, |rows, record| {
                    if let Fate::Written = self.admit(&record, form, batch) {
                        rows.write(record, &mut batch.bytes);
                    }
                });
                continue;
            }
            let export = match loaded.with_tree(index, |record| self.record(record, form, batch)) {
                Fate::LeftOut => continue,
                Fate::Copied => &Export::default(),
                Fate::Written => self.export,
            };
            if self.is_guarded {
                let gist = loaded.with_tree(index, |record| meant(record, export));
                batch.gists.push(gist);
            }
        }
    }

    fn is_in_range(&self, number: usize) -> bool {
        let numbers = self.export.numbers.as_ref();
        numbers.is_none_or(|numbers| numbers.contains(number))
    }

    fn is_chosen(&self, record: &CheckedRecord) -> bool {
        self.is_in_range(record.number)
            && match self.export.only {
                None => true,
                Some(Validity::Valid) => record.is_valid(),
                Some(Validity::Invalid) => !record.is_valid(),
            }
    }

    /// Counts a record and reports on it. One that is to be written is left to the caller.
    #[inline]
    fn admit(&self, record: &CheckedRecord, form: Form, batch: &mut WrittenBatch) -> Fate {
        let is_chosen = self.is_chosen(record);
        if !is_chosen && self.destination != Destination::InPlace {
            batch.dropped += 1;
            return Fate::LeftOut;
        }
        let is_copied = !is_chosen || record.is_oversize() && form == Form::Text;
        if !is_copied && let Some(loss) = record.loss() {
            batch.reports += &report::short(record.file(), &loss);
            batch.is_lossy = true;
            return Fate::LeftOut;
        }
        for warning in &record.verdict.diagnostics {
            batch.note_warning(record, warning);
        }
        batch.written += 1;
        batch.faulty += usize::from(!record.is_valid());
        batch.push(form.separator());
        if is_copied {
            batch.copy(record, form);
            return Fate::Copied;
        }
        if let Some(tagged) = record.overruled_game() {
            batch.relabelled.push((record.number, tagged));
        }
        Fate::Written
    }

    #[inline]
    fn record(&self, record: CheckedRecord, form: Form, batch: &mut WrittenBatch) -> Fate {
        let fate = self.admit(&record, form, batch);
        if !matches!(fate, Fate::Written) {
            return fate;
        }
        match (form, self.destination) {
            (Form::Csv, _) => table::write_game(record, &mut batch.bytes),
            (Form::Handout, _) => batch.handout.add(&record.into_tree()),
            (Form::Text, _) => self.write_text(record, batch),
            (Form::Html, _) => write_html(record, batch),
            (_, Destination::OneOutput(_)) => self.write_json(record, batch),
            (_, Destination::InPlace) => self.rewrite_json(record, batch),
        }
        Fate::Written
    }

    fn write_text(&self, record: CheckedRecord, batch: &mut WrittenBatch) {
        let (file, lines, start) = (&record.batch.file, record.lines, record.span.start);
        let mut tree = record.into_record_for_text();
        self.export.strip.apply(&mut tree);
        self.export.names.apply(&mut tree);
        for message in tree.write_text(self.export.notation, &mut batch.bytes) {
            batch.reports += &format!(
                "{}:{}: warning[{}]: {}\n",
                printable(&file.origin.name),
                lines.point(start as usize).line,
                Code::Replaced,
                printable(&message)
            );
        }
    }

    fn write_json(&self, mut record: CheckedRecord, batch: &mut WrittenBatch) {
        let heading = Heading {
            file: Some(&record.batch.file.origin.name),
            number: Some(record.number),
            positions: !self.export.omits_positions,
        };
        record.suggest();
        record.locate_all();
        record.into_tree().write_json(heading, &mut batch.bytes);
    }

    fn rewrite_json(&self, record: CheckedRecord, batch: &mut WrittenBatch) {
        let heading = record.json_heading();
        let mut tree = record.into_tree();
        self.export.strip.apply(&mut tree);
        self.export.names.apply(&mut tree);
        heading.rewrite(tree, &mut batch.bytes);
    }
}

fn write_html(mut record: CheckedRecord, batch: &mut WrittenBatch) {
    record.suggest();
    let number = record.number;
    let tree = record.into_tree();
    if let Some(start) = tree.start()
        && !batch.games.contains(&start.game())
    {
        batch.games.push(start.game());
    }
    html::write_page_record(&tree, number, &mut batch.bytes);
}

impl WrittenBatch {
    fn push(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
    }

    fn copy(&mut self, record: &CheckedRecord, form: Form) {
        if record.is_oversize() {
            // The next batch goes on from its very end.
            return self.push(record.span.of(&record.batch.chunk.text.string).trim_start());
        }
        self.push(record.text());
        if form == Form::Text {
            self.push("\n");
        }
    }

    fn note_warning(&mut self, record: &CheckedRecord, warning: &Diagnostic) {
        if let Some(kind) = OncePerFile::of(warning.code) {
            self.first_warnings[kind as usize].get_or_insert_with(|| record.short_report(warning));
        }
    }
}

/// What the output must say of a record.
fn meant(record: CheckedRecord, export: &Export) -> Gist {
    let (strip, names) = (export.strip, &export.names);
    let (gist, mut tree) = Gist::of_checked(record);
    // A record that is partly unread is written as it came.
    if strip == Strip::default() && names.is_empty() || tree.verbatim.is_some() {
        return gist;
    }
    strip.apply(&mut tree);
    names.apply(&mut tree);
    if strip.variations && !tree.is_valid() {
        // The fault may have been in a variation.
        tree.recheck();
    }
    Gist::of(&tree)
}
