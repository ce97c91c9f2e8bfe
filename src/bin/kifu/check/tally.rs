//! The counts with which `check` closes.

use kifu::diagnostic::words::{check_summary, count, grouped};
use kifu::document::DrawReport;
use kifu::render::{Look, Paint};
use kifu::{CheckedRecord, Code, DrawClaim, DrawRule, Severity};
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Tally {
    pub files: usize,
    records: usize,
    valid: usize,
    plies: usize,
    /// By whether it is only a warning, so that errors come first.
    codes: BTreeMap<(bool, Code), usize>,
    /// `None` unless draws were looked for.
    draws: Option<DrawTally>,
}

#[derive(Default)]
struct DrawTally {
    records: usize,
    won: usize,
    rules: BTreeMap<DrawRule, usize>,
}

impl DrawTally {
    fn absorb(&mut self, batch: DrawTally) {
        self.records += batch.records;
        self.won += batch.won;
        for (rule, count) in batch.rules {
            *self.rules.entry(rule).or_default() += count;
        }
    }

    fn summary(&self, look: Look) -> String {
        if self.records == 0 {
            return "No draw could be claimed\n".to_owned();
        }
        let records = count(self.records, "record");
        let mut summary = format!("A draw could be claimed in {records}");
        if self.won > 0 {
            summary += &format!("; {} won after that", grouped(self.won));
        }
        summary.push('\n');
        let width = grouped(self.records).len();
        for (rule, &count) in &self.rules {
            let label = look.paint(Paint::Help, format_args!("draw[{rule}]"));
            summary += &format!("  {:>width$} {label}\n", grouped(count));
        }
        summary
    }
}

impl Tally {
    #[inline]
    pub fn add(&mut self, record: &CheckedRecord) {
        self.records += 1;
        self.valid += usize::from(record.is_valid());
        self.plies += record.plies();
        for diagnostic in record.findings() {
            *self
                .codes
                .entry((!diagnostic.is_error(), diagnostic.code()))
                .or_default() += 1;
        }
    }

    pub fn add_draws(&mut self, record: &CheckedRecord, claims: &[DrawClaim]) {
        let draws = self.draws.get_or_insert_default();
        draws.records += usize::from(!claims.is_empty());
        draws.won += usize::from(DrawReport::new(record, claims).late_winner().is_some());
        for claim in claims {
            *draws.rules.entry(claim.rule()).or_default() += 1;
        }
    }

    pub fn absorb(&mut self, batch: &mut Tally) {
        let batch = std::mem::take(batch);
        self.records += batch.records;
        self.valid += batch.valid;
        self.plies += batch.plies;
        if let Some(draws) = batch.draws {
            self.draws.get_or_insert_default().absorb(draws);
        }
        for (code, count) in batch.codes {
            *self.codes.entry(code).or_default() += count;
        }
    }

    pub fn summary(&self, look: Look) -> String {
        if self.records == 0 {
            return String::new();
        }
        let mut summary = check_summary(self.files, self.records, self.valid, self.plies) + "\n";
        let width = self
            .codes
            .values()
            .map(|&count| grouped(count).len())
            .max()
            .unwrap_or(0);
        for (&(is_warning, code), &count) in &self.codes {
            let (paint, severity) = if is_warning {
                (Paint::Warning, Severity::Warning)
            } else {
                (Paint::Error, Severity::Error)
            };
            summary += &format!(
                "  {:>width$} {}\n",
                grouped(count),
                look.paint(paint, format_args!("{}[{code}]", severity.name()))
            );
        }
        if let Some(draws) = &self.draws {
            summary += &draws.summary(look);
        }
        summary
    }
}
