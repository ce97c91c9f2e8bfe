//! The small inputs of `wrong-by-default.toml`, each held to its own script.

use crate::support::Folder;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Deserialize)]
struct Cases {
    case: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    #[serde(default)]
    files: BTreeMap<String, String>,
    test: String,
}

/// `no COMMAND` holds if the command fails.
const PRELUDE: &str = "no() { if \"$@\"; then return 1; fi; }\n";

#[test]
#[ignore = "needs ../shared/data"]
fn every_case_holds() {
    let cases: Cases = toml::from_str(&super::text("wrong-by-default.toml")).unwrap();
    assert!(!cases.case.is_empty());
    let mut failures = Vec::new();
    for case in &cases.case {
        let folder = Folder::with(".test", [PRELUDE, &case.test].concat());
        for (name, text) in &case.files {
            folder.put(name, text);
        }
        let run = folder.shell("bash -e .test");
        if run.code != 0 {
            failures.push(format!("{}: {}", case.name, run.err));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
