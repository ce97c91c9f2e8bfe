//! Reading through the library: text, paths, threads, and files that are edited.

use kifu::{Game, ReadError, Reader, Record, RecordFile, SaveError};
use std::fs;

const BUSHI: &str = "[Game \"Bushi\"]\n1.e1xe3 *\n";
const DRAUGHTS: &str = "[GameType \"20\"]\n1.32-28 (1.31-27 {Quieter}) 19-23 *\n";
const FAULTY: &str = "[GameType \"20\"]\n1.32-28 19-25 *\n";

fn mapped_json(reader: Reader) -> Vec<(usize, String)> {
    let mut all = Vec::new();
    let map = |record: kifu::CheckedRecord| (record.number(), record.into_record().to_json());
    reader
        .with_threads(3)
        .map_in_order(map, |result| result.map(|json| all.push(json)))
        .unwrap();
    all
}

#[test]
fn mapping_gives_the_records_that_the_iterator_has_not_yielded() {
    let text = [BUSHI, DRAUGHTS, FAULTY, "1. 32-28 19-23 *\n"].join("\n");
    let expected: Vec<_> = Reader::from_text(&text)
        .map(Result::unwrap)
        .map(|record| (record.origin().unwrap().number(), record.to_json()))
        .collect();
    assert_eq!(expected.len(), 4);
    for taken in 0..=4 {
        let mut reader = Reader::from_text(&text);
        assert_eq!(reader.by_ref().take(taken).count(), taken);
        assert_eq!(mapped_json(reader), expected[taken..]);
    }
}

#[test]
fn a_missing_file_does_not_end_the_reading() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["missing.pdn", "club.bushi"].map(|name| folder.path().join(name));
    fs::write(&paths[1], "1. e1xe3 *\n").unwrap();
    let items: Vec<_> = Reader::open_all(&paths).collect();
    let [Err(ReadError::File { .. }), Ok(record)] = &items[..] else {
        panic!("{items:?}");
    };
    assert_eq!(record.origin().unwrap().file(), paths[1].to_str().unwrap());
    assert_eq!(record.game(), Game::named("bushi"));
}

#[test]
fn only_one_record_parses_as_a_record() {
    assert!(!FAULTY.parse::<Record>().unwrap().is_valid());
    assert!(matches!("".parse::<Record>(), Err(ReadError::File { .. })));
    let two = [BUSHI, DRAUGHTS].concat().parse::<Record>();
    assert!(matches!(two, Err(ReadError::SeveralRecords)));
}

#[test]
fn records_can_be_added_to_a_file_of_any_form() {
    let added: [Record; 2] = [BUSHI, DRAUGHTS].map(|text| text.parse().unwrap());
    let json = added[0].to_json();
    let olds = [
        (String::new(), 0),
        (BUSHI.replace('\n', "\r\n"), 1),
        ("[GameType \"20\"]\n1. 32-28".to_owned(), 1),
        ("[]".to_owned(), 0),
        (format!("[{json}]"), 1),
        (json, 1),
    ];
    for (old, count) in olds {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pdn");
        fs::write(&path, &old).unwrap();
        let mut file = RecordFile::open(&path).unwrap();
        file.push(added[0].clone());
        file.push(added[1].clone());
        file.save().unwrap_or_else(|error| panic!("{old}: {error}"));
        let saved = RecordFile::open(&path).unwrap();
        assert_eq!(saved.len(), count + 2, "{old}");
        assert_eq!(saved.record(count).to_text(), added[0].to_text());
        assert_eq!(saved.record(count + 1).to_text(), added[1].to_text());
    }
}

#[test]
fn a_file_that_somebody_else_has_written_is_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.bushi");
    let mut file = RecordFile::new(&path);
    file.push(BUSHI.parse().unwrap());
    fs::write(&path, DRAUGHTS).unwrap();
    assert!(matches!(file.save(), Err(SaveError::ChangedOnDisk)));
    assert_eq!(fs::read_to_string(&path).unwrap(), DRAUGHTS);
    file.accept_changes_on_disk();
    file.save().unwrap();
    assert_eq!(fs::read(&path).unwrap(), file.to_bytes().unwrap());
}
