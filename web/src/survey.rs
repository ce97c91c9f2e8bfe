//! The whole text: where its records start, which have faults, and mending them all.

use crate::changes::{self, Edit};
use crate::fault::Fault;
use crate::offsets::Offsets;
use crate::{Outcome, json, reader};
use kifu::diagnostic::words::{check_summary, count};
use kifu::document::Folded;
use kifu::games::Conventions;
use kifu::tags::fold;
use kifu::{CheckedRecord, Code, TagRole};
use serde::Serialize;
use std::collections::HashSet;
use std::sync::Mutex;
use wasm_bindgen::prelude::wasm_bindgen;

/// More are counted, but not listed.
const MOST_FAULTS: usize = 2000;
const MOST_HITS: usize = 200;

#[wasm_bindgen]
#[derive(Default)]
pub struct Survey {
    report: Report,
    rows: Vec<Row>,
    valid: usize,
    plies: usize,
    /// A warning is listed only where it is first met, since a whole file may share it.
    warned: HashSet<Code>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    starts: Vec<usize>,
    summary: String,
    errors: usize,
    faults: Vec<Fault>,
    guess: Option<&'static str>,
    /// The game of the first record, and the extension of its files.
    game: Option<&'static str>,
    extension: Option<&'static str>,
    /// Why the text can't be read, or why most of it fails.
    trouble: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row {
    index: usize,
    players: Option<String>,
    occasion: String,
    result: Option<String>,
    is_valid: bool,
}

#[wasm_bindgen]
impl Survey {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, name: &str) -> Survey {
        let (survey, offsets) = (Mutex::new(Survey::default()), Offsets::of(text));
        let locked = || survey.lock().expect("there is one thread");
        let add = |record: CheckedRecord, (): &mut ()| locked().add(&record, &offsets);
        let end = |folded: Folded<()>| {
            if let Folded::End {
                trouble, misfit, ..
            } = folded
            {
                locked().report.trouble = trouble.map(str::to_owned).or(misfit);
            }
            Ok::<(), ()>(())
        };
        _ = reader(text, name, None).fold_in_order(add, end);
        let mut survey = std::mem::take(&mut *locked());
        survey.report.summary = check_summary(1, survey.rows.len(), survey.valid, survey.plies);
        survey
    }

    pub fn report(&self) -> Outcome {
        json(&self.report)
    }

    /// The first records that have all these words, or this number. With no words, those around
    /// the one at `near`.
    pub fn find(&self, words: &str, near: usize) -> Outcome {
        let words = fold(words);
        let is_named = |row: &Row| words.trim().parse() == Ok(row.index + 1);
        let passes = |row: &&Row| {
            let text = fold(&format!(
                "{} {}",
                row.players.as_deref().unwrap_or_default(),
                row.occasion
            ));
            is_named(row) || words.split_whitespace().all(|word| text.contains(word))
        };
        let mut hits: Vec<&Row> = self.rows.iter().filter(passes).collect();
        hits.sort_by_key(|row| !is_named(row));
        let first = match words.trim() {
            "" => near.saturating_sub(MOST_HITS / 2).min(hits.len()),
            _ => 0,
        };
        json(&(hits.len(), &hits[first..hits.len().min(first + MOST_HITS)]))
    }
}

impl Survey {
    fn add(&mut self, record: &CheckedRecord, offsets: &Offsets) {
        let report = &mut self.report;
        report.starts.push(offsets.in_units(record.range().start));
        report.guess = report.guess.or_else(|| Some(record.guessed_game()?.name()));
        report.game = report.game.or_else(|| Some(record.game()?.name()));
        report.extension =
            (report.extension).or_else(|| Some(Conventions::of(record.game()?).extensions[0]));
        self.valid += usize::from(record.is_valid());
        self.plies += record.plies();
        // Asking has the reader find out whether the file fails as a whole.
        record.is_one_of_many_failures();
        let findings = record.findings();
        report.errors += findings.iter().filter(|found| found.is_error()).count();
        let has_news = findings
            .iter()
            .any(|it| it.is_error() || !self.warned.contains(&it.code()));
        if has_news && report.faults.len() < MOST_FAULTS {
            let news = record
                .diagnostics()
                .filter(|it| it.is_error() || self.warned.insert(it.code()));
            report
                .faults
                .extend(news.map(|found| Fault::of(&found, record.number(), offsets)));
        }
        let occasion = [TagRole::Event, TagRole::Date].map(|role| record.tag_for(role));
        self.rows.push(Row {
            index: self.rows.len(),
            players: record.players(),
            occasion: occasion
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(", "),
            result: record.result().map(str::to_owned),
            is_valid: record.is_valid(),
        });
    }
}

/// Makes the repairs that `kifu fix -w` would.
#[wasm_bindgen]
pub fn mend(text: &str, name: &str) -> Outcome {
    let mut file = crate::file::whole(reader(text, name, None), |_| {})?;
    let summary = file.mend()?;
    let made = match summary.repairs_made() {
        0 => "No repair is sure enough to be made unasked".to_owned(),
        repairs => format!("Made {}", count(repairs, "repair")),
    };
    json(&Edit {
        changes: match summary.repairs_made() {
            0 => Vec::new(),
            _ => changes::between(text, &changes::edited_text(&file)?),
        },
        cursor: None,
        message: format!("{made}; {} left.", count(summary.faults_left(), "fault")),
    })
}
