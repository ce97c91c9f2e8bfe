//! What must hold for any input. The property tests and the fuzz target share it.

use kifu::{Code, Reader, Record};

fn legal_plies(record: &Record) -> usize {
    record
        .main_line()
        .moves()
        .iter()
        .filter(|turn| turn.position().is_some())
        .count()
}

/// Nothing panics, and what is written of a record is read back as one record with the same play.
pub fn exercise(bytes: &[u8]) {
    for record in Reader::new(bytes).flatten() {
        for written in [record.to_text(), record.to_json()] {
            let again: Vec<_> = Reader::new(written.as_bytes()).collect();
            let has = |code| {
                record
                    .diagnostics()
                    .iter()
                    .any(|found| found.code() == code)
            };
            match &again[..] {
                [Ok(again)] if !has(Code::AssumedGame) => {
                    assert_eq!(legal_plies(again), legal_plies(&record), "{written:?}")
                }
                [Ok(_)] => {}
                // Text with something left open is kept as it is, and its reading depends on its
                // neighbours.
                _ if has(Code::Unclosed) => {}
                // Once it is tidied, rubbish may look like chess or like a binary file.
                [Err(kifu::ReadError::File { reason, .. })] if reason.starts_with("this is") => {}
                _ => panic!("{written:?} is read as {} items", again.len()),
            }
        }
    }
}
