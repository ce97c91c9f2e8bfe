//! Spoiled files through the commands that replace them. The guard may refuse a few, whose
//! scraps of records have no tag for their game.

use crate::spoiled::spoiled_files;
use crate::support::{Folder, verdicts};
use serde_json::Value;
use std::collections::BTreeMap;

const FILES: usize = 150;

fn folder_of(files: &[String]) -> Folder {
    let folder = Folder::new();
    for (index, text) in files.iter().enumerate() {
        folder.put(&name(index), text);
    }
    folder
}

fn name(index: usize) -> String {
    format!("{index:03}.pdn")
}

fn checked(folder: &Folder, path: &str) -> Vec<Value> {
    folder.kifu(&format!("check --format json {path}")).lines()
}

/// The verdicts in any order, since a record that is left open goes to the end of a merge.
fn sorted(records: &[Value]) -> Vec<String> {
    // A scrap with no move is of whatever game its neighbours are.
    let spell = |verdict: &[&Value; 4]| {
        format!(
            "{:?}",
            if verdict[2] == 0 {
                &verdict[1..3]
            } else {
                verdict
            }
        )
    };
    let mut spelled: Vec<_> = verdicts(records).iter().map(spell).collect();
    spelled.sort();
    spelled
}

/// How often each generated word comes, such as `w12z`.
fn words(text: &str) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for word in text
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| word.starts_with('w') && word.ends_with('z'))
    {
        *counts.entry(word.to_lowercase()).or_default() += 1;
    }
    counts
}

#[track_caller]
fn assert_words_kept(old: &str, new: &str) {
    let kept = words(new);
    for (word, count) in words(old) {
        assert!(
            kept.get(&word) >= Some(&count),
            "{word:?} is lost:\n{old}\n-----\n{new}"
        );
    }
}

#[test]
fn fmt_changes_no_verdict_record_or_word() {
    let files = spoiled_files(21, FILES);
    let folder = folder_of(&files);
    let before = checked(&folder, ".");
    let refusals = folder.kifu("fmt -w .").err.matches("left as it is").count();
    assert!(refusals <= FILES / 30, "{refusals} files were refused");
    assert_eq!(verdicts(&checked(&folder, ".")), verdicts(&before));
    for (index, old) in files.iter().enumerate() {
        assert_words_kept(old, &folder.text(&name(index)));
    }
}

#[test]
fn fix_changes_no_record_or_word_and_no_verdict_for_the_worse() {
    let files = spoiled_files(22, FILES);
    let folder = folder_of(&files);
    let before = checked(&folder, ".");
    let run = folder.kifu("fix -w .").exits(1);
    let after = checked(&folder, ".");
    assert_eq!(after.len(), before.len());
    for (old, new) in before.chunks(1).zip(after.chunks(1)) {
        let place = format!(
            "{}: record {}: ",
            old[0]["file"].as_str().unwrap(),
            old[0]["record"]
        );
        if run.err.contains(&place) {
            assert!(
                old[0]["valid"] == false && old[0]["game"] == new[0]["game"],
                "{place}"
            );
        } else {
            assert_eq!(verdicts(new), verdicts(old), "{place}");
        }
    }
    for (index, old) in files.iter().enumerate() {
        assert_words_kept(old, &folder.text(&name(index)));
    }
}

#[test]
fn merging_unrelated_files_changes_no_verdict_record_or_word() {
    let (ours, theirs) = (spoiled_files(23, FILES / 3), spoiled_files(24, FILES / 3));
    let mut refusals = 0;
    for (ours, theirs) in ours.iter().zip(&theirs) {
        // The generated records of two seeds have the same tags, and might pass for the same games.
        let theirs = theirs
            .replace("[Event \"", "[Event \"Elsewhere ")
            .replace("[White \"", "[White \"Other ");
        let folder = Folder::with("ours.pdn", ours);
        folder.put("theirs.pdn", &theirs).put("base.pdn", "");
        let before = checked(&folder, "ours.pdn theirs.pdn");
        let run = folder.kifu("merge ours.pdn theirs.pdn --base base.pdn -o ours.pdn");
        if run.code == 2 {
            assert_eq!(&folder.text("ours.pdn"), ours);
            refusals += 1;
            continue;
        }
        assert_eq!(
            sorted(&checked(&folder, "ours.pdn")),
            sorted(&before),
            "{ours}\n-----\n{theirs}"
        );
        assert_words_kept(&format!("{ours} {theirs}"), &folder.text("ours.pdn"));
    }
    assert!(refusals <= FILES / 30, "{refusals} merges were refused");
}
