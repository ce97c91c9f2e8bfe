//! The small inputs of `misreadings.toml`, each held to the keys that say what is right.

use crate::support::{check, codes, first_error, kifu, verdicts};
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
struct Cases {
    case: Vec<Case>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    name: String,
    right: String,
    text: String,
    saved_as: Option<String>,
    same_as: Option<String>,
    valid_plies: Option<Vec<u64>>,
    error: Option<String>,
    warning: Option<String>,
    no_warning: Option<String>,
    says: Vec<String>,
    keeps: Vec<String>,
    never: Vec<String>,
}

fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn games(records: &[Value]) -> Vec<Vec<Value>> {
    // With no terminator there is no result, which says the same as `*`.
    let said = |value: Option<&Value>| {
        value
            .filter(|value| *value != "*")
            .cloned()
            .unwrap_or_default()
    };
    let fields = [
        "/game",
        "/valid",
        "/plies",
        "/final",
        "/result",
        "/tags/White",
        "/tags/Black",
    ];
    records
        .iter()
        .map(|record| fields.map(|field| said(record.pointer(field))).to_vec())
        .collect()
}

impl Case {
    fn bytes(&self) -> Vec<u8> {
        let label = self.saved_as.as_deref().unwrap_or("utf-8");
        encoding_rs::Encoding::for_label(label.as_bytes())
            .unwrap()
            .encode(&self.text)
            .0
            .into_owned()
    }

    fn assert_read_rightly(&self) {
        let about = format!("{}: {}", self.name, self.right);
        let records = check(self.bytes());
        assert!(!records.is_empty(), "{about}");
        if let Some(text) = &self.same_as {
            assert_eq!(games(&records), games(&check(text)), "{about}");
        }
        if let Some(plies) = &self.valid_plies {
            assert!(
                records.iter().all(|record| record["valid"] == true),
                "{about}"
            );
            assert_eq!(
                records
                    .iter()
                    .map(|record| record["plies"].as_u64().unwrap())
                    .collect::<Vec<_>>(),
                *plies,
                "{about}"
            );
        }
        if let Some(code) = &self.error {
            assert_eq!(
                records
                    .iter()
                    .find_map(|record| first_error(record)["code"].as_str()),
                Some(code.as_str()),
                "{about}"
            );
        }
        let warnings: Vec<_> = records
            .iter()
            .flat_map(|record| codes(record, "warning"))
            .collect();
        assert!(
            self.warning.iter().all(|code| warnings.contains(code)),
            "{about}: {warnings:?}"
        );
        assert!(
            self.no_warning.iter().all(|code| !warnings.contains(code)),
            "{about}: {warnings:?}"
        );
        let said: String = records
            .iter()
            .map(|record| record["diagnostics"].to_string())
            .collect();
        assert!(
            self.says.iter().all(|words| said.contains(words)),
            "{about}: {said}"
        );

        let written = kifu("fmt", self.bytes()).out;
        let holds = |words: &String| unwrapped(&written).contains(&unwrapped(words));
        assert!(
            self.keeps.iter().all(holds) && !self.never.iter().any(holds),
            "{about}\n{written}"
        );
        assert_eq!(
            verdicts(&check(&written)),
            verdicts(&records),
            "{about}\n{written}"
        );
    }
}

#[test]
#[ignore = "reads ../shared"]
fn each_misreading_is_read_rightly() {
    let cases: Cases = toml::from_str(&super::text("misreadings.toml")).unwrap();
    assert!(!cases.case.is_empty());
    for case in &cases.case {
        case.assert_read_rightly();
    }
}
