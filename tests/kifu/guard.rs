//! What every command that replaces a file must refuse, and must say.
#![cfg(unix)]

use crate::support::{Folder, binary, kifu, project};
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// Each has loose spelling for `fmt`, and a slip for `fix`.
const RECORDS: [&str; 2] = [
    "[GameType \"20\"] 1.32-28 19-23 2.28x18 14x23 3.37-32 10-14 4.41-37 5-10 5.46-41 14-19 *\n",
    "[Game \"Bushi\"] 1.e1xe4 e10xe8 2.e3-e4 e8-e7 3.e4-e5 *\n",
];
const WRITERS: [&str; 4] = [
    "fmt -w a.pdn",
    "fix -w a.pdn",
    "convert --to json a.pdn -o a.pdn",
    "merge a.pdn a.pdn -o a.pdn",
];

fn names(folder: &Folder) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path("")).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

/// Starts a conversion of standard input over `a.pdn`, and waits until it has staged its output.
fn start_conversion(folder: &Folder, launcher: &str) -> Child {
    let script = format!(
        "{launcher} {} convert --to text -o a.pdn",
        binary().display()
    );
    let mut command = Command::new("sh");
    command.args(["-c", &script]).current_dir(folder.path(""));
    let child = command
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    for _ in 0..6000 {
        if names(folder).len() > 1 {
            break;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(names(folder).len(), 2);
    child
}

#[test]
fn a_read_only_file_is_left_alone() {
    for (record, command) in RECORDS
        .iter()
        .flat_map(|record| WRITERS.map(|command| (record, command)))
    {
        let folder = Folder::with("a.pdn", record);
        folder
            .shell(&format!("chmod 444 a.pdn; kifu {command}"))
            .exits(2)
            .says("a.pdn: left as it is")
            .says("read-only");
        assert_eq!(
            (folder.text("a.pdn").as_str(), names(&folder).len()),
            (*record, 1)
        );
    }
    Folder::with("a.pdn", RECORDS[0])
        .shell("kifu fmt -w a.pdn; chmod 444 a.pdn; kifu fmt -w a.pdn")
        .exits(0);
}

#[test]
fn splitting_a_hard_link_is_said() {
    for command in WRITERS {
        let folder = Folder::with("a.pdn", RECORDS[0]);
        folder
            .shell(&format!("ln a.pdn b.pdn; kifu {command}"))
            .says("old text stays under its 1 other hard link");
        assert_eq!(folder.text("b.pdn"), RECORDS[0]);
    }
}

#[test]
fn a_file_that_is_reached_by_several_names_is_no_conflict() {
    let folder = Folder::with("a.pdn", RECORDS[0]);
    folder
        .shell("ln -s a.pdn b.pdn; ln a.pdn c.pdn; kifu fmt -w . a.pdn && kifu fmt --check .")
        .exits(0);
}

#[test]
fn a_file_that_changes_meanwhile_is_left_alone() {
    let folder = Folder::with("a.pdn", RECORDS[0]);
    let mut child = start_conversion(&folder, "exec");
    folder.put("a.pdn", RECORDS[1]);
    child
        .stdin
        .take()
        .unwrap()
        .write_all(RECORDS[0].as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("changed on disk")
    );
    assert_eq!(
        (folder.text("a.pdn").as_str(), names(&folder).len()),
        (RECORDS[1], 1)
    );
}

#[test]
fn fix_keeps_an_edit_that_was_made_while_it_asked() {
    let folder = Folder::with("a.pdn", RECORDS[0]);
    let answer = "for _ in $(seq 600); do grep -qs 'Type a number' err && break; sleep 0.1; done; echo '{Mine.}' >> a.pdn; echo y";
    folder
        .shell(&format!("({answer}) | kifu fix -i a.pdn 2> err"))
        .exits(2);
    assert!(folder.text("err").contains("changed on disk"));
    assert_eq!(folder.text("a.pdn"), format!("{}{{Mine.}}\n", RECORDS[0]));
}

#[test]
fn a_signal_leaves_no_staged_file() {
    for (name, number) in [("INT", 2), ("TERM", 15), ("HUP", 1)] {
        let folder = Folder::with("a.pdn", RECORDS[0]);
        // The test itself may have been started with a signal ignored.
        let mut child = start_conversion(
            &folder,
            if cfg!(target_os = "linux") {
                "exec env --default-signal"
            } else {
                "exec"
            },
        );
        let input = child.stdin.take();
        folder
            .shell(&format!("kill -s {name} {}", child.id()))
            .exits(0);
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(
            (folder.text("a.pdn").as_str(), names(&folder).len()),
            (RECORDS[0], 1)
        );
        drop(input);
    }
}

#[test]
fn an_ignored_hangup_stays_ignored() {
    let folder = Folder::with("a.pdn", RECORDS[0]);
    let mut child = start_conversion(&folder, "trap '' HUP; exec");
    folder
        .shell(&format!("kill -s HUP {}", child.id()))
        .exits(0);
    child
        .stdin
        .take()
        .unwrap()
        .write_all(b"[Game \"Bushi\"] 1. e1xe3 *")
        .unwrap();
    assert!(child.wait().unwrap().success() && folder.text("a.pdn").contains("Bushi"));
}

#[test]
fn a_record_that_the_new_file_would_misread_gets_a_tag() {
    // Its name alone says that the faulty record is of Bushi.
    let folder = Folder::with("a.bushi", "[Event \"Sheet 4\"] 1. c3-d4 *\n");
    let run = folder.kifu("convert --to text a.bushi -o b.pdn").exits(1);
    run.says("added to 1 record, which would otherwise read differently");
    assert!(folder.text("b.pdn").starts_with("[Game \"Bushi\"]"));
}

#[test]
fn relabelling_and_leaving_out_are_said() {
    let both = format!("{}[GameType \"20\"] 1. 32-28 *\n", RECORDS.concat());
    let run = kifu("fmt --game international", &both).exits(0);
    run.says("relabels 1 record whose tags name another game; the first is record 2, of Bushi");
    kifu("fmt --only valid", &both)
        .exits(0)
        .says("`--only` left out 2 invalid records of 3");
    kifu("convert --to jsonl --only invalid", &both).says("`--only` left out 1 valid record of 3");
}

#[test]
fn the_commit_hook_fails_on_a_conflict() {
    let hooks = std::fs::read_to_string(project(".pre-commit-hooks.yaml")).unwrap();
    let entry = hooks
        .lines()
        .find_map(|line| line.strip_prefix("  entry: "))
        .unwrap();
    let folder = Folder::with("settled.bushi", "1. e1xe3 {Good.} *");
    folder
        .put("open.bushi", "1. e1xe3 {[%conflict]} *")
        .shell(&format!("{entry} open.bushi"))
        .exits(1);
    folder.shell(&format!("{entry} settled.bushi")).exits(0);
}

#[test]
fn the_commit_hooks_never_take_a_file_for_a_flag() {
    let hooks = std::fs::read_to_string(project(".pre-commit-hooks.yaml")).unwrap();
    let entries = hooks.lines().filter_map(|it| it.strip_prefix("  entry: "));
    let folder = Folder::with("-w.bushi", "1.e1:e4 *");
    for entry in entries {
        let run = folder.shell(&format!("{entry} -w.bushi"));
        run.exits(1).says("-w.bushi");
    }
}

#[test]
fn stripping_a_faulty_variation_may_make_a_record_valid() {
    let folder = Folder::with("a.pdn", "[GameType \"20\"] 1. 32-28 (1. 32-23) *");
    folder
        .shell("kifu fmt -w --strip variations a.pdn && kifu check a.pdn")
        .exits(0);
}

#[test]
fn an_edit_to_a_record_with_unread_text_can_be_saved() {
    let json = kifu(
        "convert --to jsonl",
        "[Game \"Bushi\"] [Round \"1\"] 1. e1xe3 {never closed",
    )
    .out;
    let folder = Folder::with("a.json", json.replace("\"Round\":\"1\"", "\"Round\":\"2\""));
    folder
        .kifu("convert --to text a.json -o a.bushi")
        .says("was edited");
    assert!(
        folder.text("a.bushi").contains("[Round \"2\"]")
            && folder.text("a.bushi").contains("never closed")
    );
}

#[test]
fn an_input_is_not_replaced_by_what_has_no_records() {
    for record in RECORDS {
        let folder = Folder::with("a.pdn", record);
        for form in ["html", "csv --rows plies"] {
            let run = folder.kifu(&format!("convert a.pdn --to {form} -o ./a.pdn"));
            run.exits(2).says("whose records would be lost");
            assert_eq!(folder.text("a.pdn"), record);
        }
        // A table of games holds the record, with its slip.
        folder.kifu("convert a.pdn --to csv -o a.pdn").exits(1);
        assert!(folder.text("a.pdn").contains("file,record,game,"));
        assert_eq!(folder.kifu("fmt a.pdn").out, kifu("fmt", record).out);
    }
}
