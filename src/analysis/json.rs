//! The lines of `kifu solve --format json` and `kifu analyze --format json`.

use super::{Fact, Finding, Outcome, Solution, SolveError, Verdict};
use crate::games::Played;
use crate::record::Origin;
use crate::record::json::{VERSION, write_line};
use serde::Serialize;
use serde_json::Number;

#[derive(Default, Serialize)]
struct Heading<'a> {
    version: u32,
    file: &'a str,
    record: Option<usize>,
}

#[derive(Default, Serialize)]
struct SolutionJson<'a> {
    #[serde(flatten)]
    heading: Heading<'a>,
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    gain: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<bool>,
    depth: usize,
    keys: Vec<String>,
    line: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    recorded: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cooks: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    refutation: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct FindingJson<'a> {
    #[serde(flatten)]
    heading: Heading<'a>,
    ply: usize,
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    gain: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wins_in: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<bool>,
    line: Vec<String>,
}

impl Solution {
    /// Its line of `kifu solve --format json`.
    pub fn to_json(&self, origin: Option<&Origin>) -> String {
        let spell = |play| self.position.spell(play);
        let sign = if self.outcome() == Outcome::Loss {
            -1.0
        } else {
            1.0
        };
        let (cooks, refutation) = match &self.verdict {
            Some(Verdict::Cooked(cooks)) => (cooks.iter().map(spell).collect(), Vec::new()),
            Some(Verdict::Refuted(line)) => (Vec::new(), spelled(line)),
            _ => Default::default(),
        };
        text_of(&SolutionJson {
            heading: heading(origin),
            outcome: self.outcome().name(),
            gain: self.fact.and_then(|fact| number(sign * fact.gain()?)),
            plies: self
                .fact
                .map(|fact| fact.wins_in().unwrap_or(self.line.len())),
            exact: self.fact.and_then(exactness),
            depth: self.depth(),
            keys: self.keys.iter().map(spell).collect(),
            line: spelled(&self.line),
            recorded: self.verdict.as_ref().map(Verdict::name),
            cooks,
            refutation,
            error: None,
        })
    }
}

impl SolveError {
    /// The line of `kifu solve --format json` for a record that has no answer.
    pub fn to_json(&self, origin: Option<&Origin>) -> String {
        text_of(&SolutionJson {
            heading: heading(origin),
            outcome: Outcome::None.name(),
            error: Some(self.to_string()),
            ..SolutionJson::default()
        })
    }
}

impl Finding {
    /// Its line of `kifu analyze --format json`.
    pub fn to_json(&self, origin: Option<&Origin>) -> String {
        text_of(&FindingJson {
            heading: heading(origin),
            ply: self.ply,
            kind: self.kind.name(),
            gain: self.fact.gain().and_then(number),
            wins_in: self.fact.wins_in(),
            exact: exactness(self.fact),
            line: spelled(&self.line),
        })
    }
}

fn heading(origin: Option<&Origin>) -> Heading<'_> {
    Heading {
        version: VERSION,
        file: origin.map_or("-", Origin::file),
        record: origin.map(Origin::number),
    }
}

fn exactness(fact: Fact) -> Option<bool> {
    fact.wins_in().map(|_| fact.is_exact())
}

/// A whole number is written without a fraction.
fn number(value: f64) -> Option<Number> {
    if value.fract() == 0.0 {
        Some((value as i64).into())
    } else {
        Number::from_f64(value)
    }
}

fn spelled(line: &[Played]) -> Vec<String> {
    line.iter()
        .map(|step| step.position.spell(&step.play))
        .collect()
}

fn text_of(line: &impl Serialize) -> String {
    let mut out = Vec::new();
    write_line(&mut out, line);
    String::from_utf8(out).unwrap_or_default()
}
