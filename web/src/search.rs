//! What can be forced, as `kifu solve` and `kifu analyze` report it.

use crate::changes::Edit;
use crate::excerpt::Excerpt;
use crate::{Outcome, json};
use kifu::MovePath;
use kifu::analysis::Solver;
use kifu::render::{Look, review_report, solution_report};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

#[derive(Serialize)]
struct Report {
    /// Each finding in words, and where the cursor goes for it.
    findings: Vec<(String, Option<usize>)>,
    /// What adds the findings to the record, if any is new.
    edit: Option<Edit>,
}

/// A report's lines, without its heading.
fn lines_of(report: &str) -> Vec<&str> {
    report.lines().skip(1).map(str::trim).collect()
}

#[wasm_bindgen]
impl Excerpt {
    pub fn solve(&mut self, cursor: usize, effort: f64) -> Outcome {
        let current = self.at(cursor)?;
        let (mut record, place) = (current.record.clone(), current.place());
        let solution = Solver::new().effort(effort).solve(&current.position()?)?;
        let report = solution_report(&solution, Some((&record, place.ply())), Look::ASCII);
        let findings = vec![(lines_of(&report).join("\n"), None)];
        let is_new = solution.add_at(&mut record, &place).unwrap_or(false);
        let edit = is_new.then(|| self.replace(record, &place).ok()).flatten();
        json(&Report { findings, edit })
    }

    pub fn analyze(&mut self, cursor: usize, effort: f64) -> Outcome {
        let current = self.at(cursor)?;
        let mut record = current.record.clone();
        let review = Solver::new().effort(effort).analyze(&record)?;
        let report = review_report(&review, &record, Look::ASCII);
        let places = review
            .findings()
            .iter()
            .map(|it| current.cursor_at(&MovePath::main_line(it.ply())));
        let words = lines_of(&report);
        let findings = words
            .chunks(2)
            .map(|pair| pair.join("\n"))
            .zip(places)
            .collect();
        let is_new = review.annotate(&mut record);
        let edit = is_new
            .then(|| self.replace(record, &MovePath::START).ok())
            .flatten();
        json(&Report { findings, edit })
    }
}
