//! A program's records written to a file, which may be their source.

use kifu::{FileFormat, Reader, RecordWriter, SaveError};
use std::fs;
use std::io::Write;
use std::path::Path;

fn copy(from: &Path, to: &Path, format: FileFormat) -> Result<Vec<String>, SaveError> {
    let mut writer = RecordWriter::create(to, format)?;
    for record in Reader::open(from) {
        writer.push(&record.unwrap())?;
    }
    writer.finish()
}

fn texts(path: &Path) -> Vec<String> {
    let records = Reader::open(path);
    records.map(|record| record.unwrap().to_text()).collect()
}

#[test]
fn every_format_reads_back_as_the_records() {
    let folder = tempfile::tempdir().unwrap();
    let (fixtures, path) = (Path::new("fixtures"), folder.path().join("all"));
    for format in [FileFormat::Text, FileFormat::Json, FileFormat::JsonLines] {
        copy(fixtures, &path, format).unwrap();
        assert_eq!(texts(&path), texts(fixtures));
    }
}

#[test]
fn a_writer_that_is_dropped_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.bushi");
    fs::write(&path, "old").unwrap();
    let mut writer = RecordWriter::create(&path, FileFormat::Text).unwrap();
    writer.push(&"1. e1:e3 *".parse().unwrap()).unwrap();
    drop(writer);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

/// Writes a file's readable records over it, each with an edit.
fn rewrite(old: &[u8], encoding: Option<&str>) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.dat");
    fs::write(&path, old).unwrap();
    let mut reader = Reader::open(&path);
    if let Some(encoding) = encoding {
        reader = reader.with_encoding(encoding.parse().unwrap());
    }
    let mut writer = RecordWriter::create(&path, FileFormat::Text).unwrap();
    for mut record in reader.flatten() {
        record.set_tag("Round", Some("1"));
        writer.push(&record).unwrap();
    }
    match writer.finish() {
        Ok(_) => Ok(fs::read_to_string(&path).unwrap()),
        Err(refusal) => {
            assert_eq!(fs::read(&path).unwrap(), old);
            Err(refusal.to_string())
        }
    }
}

#[test]
fn a_source_is_not_replaced_by_less_than_it_says() {
    const JSON: &str = r#"{"game": "bushi", "moves": ["e1:e3"]}"#;
    let latin = b"[Game \"Bushi\"] [White \"Ren\xe9\"] 1. e1:e3 *";
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(latin).unwrap();
    let mut tar = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_size(latin.len() as u64);
    tar.append_data(&mut header, "b.bushi", &latin[..]).unwrap();
    let mixed = [
        &b"[Event \"\xd0\x9a\xd1\x83\xd0\xb1\xd0\xbe\xd0\xba\"] [Black \"\xcf\xe5\xf2\xf0\"] "[..],
        latin,
    ];
    let cases = [
        (JSON.replace('}', r#", "mine": [1]}"#).into(), "has fields"),
        (format!("{JSON}\n{{\"moves\": [7]}}\n").into(), "not all"),
        (b"Game,Moves\nbushi,1. e1:e3\n".to_vec(), "table"),
        (gzip.finish().unwrap(), "packed"),
        (tar.into_inner().unwrap(), "packed"),
        (mixed.concat(), "in doubt"),
        (b"notes".to_vec(), "no record"),
    ];
    for (old, reason) in cases {
        let refusal = rewrite(&old, None).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
    assert!(rewrite(latin, Some("utf-8")).unwrap_err().contains("lost"));
    assert!(rewrite(latin, Some("latin-1")).unwrap().contains("René"));
}

#[test]
fn a_source_known_only_by_name_needs_as_many_records_as_it_had() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.bushi");
    fs::write(&path, "1. e1:e3 *\n\n1. f1:f3 *\n").unwrap();
    let write = |count| {
        let mut writer = RecordWriter::create(&path, FileFormat::Text)?;
        writer.note_source(path.to_str().unwrap());
        for _ in 0..count {
            writer.push(&"[Round \"1\"] 1. e1:e3 *".parse().unwrap())?;
        }
        writer.finish()
    };
    let refusal = write(1).unwrap_err();
    assert!(matches!(refusal, SaveError::Selection { kept: 1, .. }));
    write(2).unwrap();
    let saved = fs::read_to_string(&path).unwrap();
    assert_eq!(saved.matches("Round").count(), 2);
}
