//! Suggestions, ranges, reports and mending through the library, held to the command's answers.

use crate::support::{Folder, fixture};
use kifu::{MendError, Reader, Record, RecordFile, Trace};

/// A draughts record and a Bushi record, each with one slip that is certain.
fn slips() -> [String; 2] {
    [
        fixture("slip.pdn"),
        fixture("club.bushi").replace("5. e5-d6", "5. e5-dd6"),
    ]
}

/// Faulty records far into a file, with a byte order mark, CRLF and wide characters before them.
fn long_file() -> String {
    let [draughts, bushi] = slips();
    let sound = fixture("club.bushi")
        .replace("Club night", "Клуб")
        .repeat(600);
    let tail = "\n[GameType \"20\"]\n1. 32-28 19-23 2-0 2. 28x19 14x23 *\n";
    format!("\u{feff}{draughts}\n{sound}\n{bushi}\n{draughts}{tail}").replace('\n', "\r\n")
}

fn faulty(reader: Reader) -> Vec<Record> {
    reader
        .map(Result::unwrap)
        .filter(|record| !record.is_valid())
        .collect()
}

#[test]
fn the_search_runs_only_on_request_but_json_has_its_answers() {
    for text in slips() {
        let read: Record = text.parse().unwrap();
        let mut edited = read.clone();
        edited.edit(|_| {});
        let from_json: Record = read.to_json().parse().unwrap();
        for mut record in [read, edited, from_json] {
            assert!(record.diagnostics()[0].suggestions().is_empty());
            let json = record.to_json();
            record.suggest();
            assert!(record.diagnostics()[0].certain_suggestion().is_some());
            assert_eq!(record.to_json(), json);
            let mended = record.mend();
            assert_eq!((mended.repairs().len(), mended.faults_left()), (1, 0));
            assert!(mended.text().parse::<Record>().unwrap().is_valid());
        }
    }
}

#[test]
fn ranges_index_the_text_that_was_read() {
    let text = long_file();
    let mut edits = 0;
    for mut record in faulty(Reader::from_text(&text)) {
        record.suggest();
        let fault = record
            .diagnostics()
            .iter()
            .find(|fault| fault.is_error())
            .unwrap();
        let written = record.move_at(fault.path().unwrap()).unwrap().text();
        assert_eq!(&text[fault.range().unwrap()], written);
        for edit in fault.suggestions().iter().flat_map(|repair| repair.edits()) {
            assert_eq!(&text[edit.range().unwrap()], edit.found());
            edits += 1;
        }
    }
    assert!(edits >= 3);
}

#[test]
fn a_record_reports_as_check_does_once_its_file_is_gone() {
    let text = long_file();
    let json: String = Reader::from_text(&text)
        .map(|record| record.unwrap().to_json() + "\n")
        .collect();
    for (name, text) in [("a.pdn", text.as_str()), ("a.jsonl", json.as_str())] {
        let printed = Folder::with(name, text).kifu(&format!("check {name}")).out;
        let records = faulty(Reader::from_text(text).with_name(name));
        assert_eq!(records.len(), 4);
        for mut record in records {
            record.suggest();
            for fault in record.diagnostics().iter().filter(|fault| fault.is_error()) {
                let report = record.report(fault);
                assert!(
                    printed.contains(&format!("{report}\n")),
                    "{report}\n{printed}"
                );
            }
        }
    }
}

#[test]
fn another_records_diagnostic_is_reported_without_a_line_of_text() {
    let [long, short] = [&slips()[0], "1. 1-2"].map(|text| text.parse::<Record>().unwrap());
    let report = short.report(&long.diagnostics()[0]);
    assert!(
        report.starts_with("error[") && !report.contains('^'),
        "{report}"
    );
}

#[test]
fn a_file_is_mended_as_fix_mends_it() {
    let folder = Folder::with("a.pdn", long_file());
    folder.put("b.pdn", long_file()).kifu("fix -w b.pdn");
    let mut file = RecordFile::open(folder.path("a.pdn")).unwrap();
    assert_eq!(file.patch().unwrap(), b"");
    assert_eq!(file.mend().unwrap().repairs_made(), 3);
    assert_eq!(file.patch_text().matches("[%was ").count(), 3);
    file.save().unwrap();
    assert_eq!(folder.bytes("a.pdn"), folder.bytes("b.pdn"));
}

#[test]
fn a_repair_that_is_not_chosen_is_not_made() {
    let folder = Folder::with("a.pdn", slips().join("\n"));
    let mut file = RecordFile::open(folder.path("a.pdn")).unwrap();
    let summary = file.mend_with(Trace::Omit, |record, mending| {
        if record.game().unwrap().name() == "bushi" {
            let fault = &record.diagnostics()[0];
            assert!(mending.try_repair(fault, &fault.suggestions()[0]));
            assert!(!mending.force_repair(fault, &fault.suggestions()[0]));
        }
    });
    assert_eq!(summary.unwrap().faults_left(), 1);
    let expected = fixture("slip.pdn") + "\n" + &fixture("club.bushi");
    assert_eq!(file.to_bytes().unwrap(), expected.as_bytes());
}

#[test]
fn nothing_is_mended_in_a_file_that_fails_as_a_whole() {
    let text = "[GameType \"20\"]\n1. 11-15 23-19 2. 8-11 22-17 3. 4-8 17-13 *\n\n".repeat(12);
    let mut file = Reader::from_text(&text).next_file(|_| {}).unwrap().unwrap();
    assert!(matches!(file.mend(), Err(MendError::FailsAsAWhole { .. })));
    let mut record = file.record(0);
    record.suggest();
    assert!(record.diagnostics()[0].suggestions().is_empty());
    assert!(!record.mend().takes_repairs());
}
