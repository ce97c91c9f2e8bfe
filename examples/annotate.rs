//! Marks each forced move with `$7`, comments on each capture of several pieces, and prints the
//! records.
//!
//! `cargo run --example annotate -- fixtures/international.pdn`

use kifu::{Comment, Reader};

const FORCED: u32 = 7;

fn main() -> Result<(), kifu::ReadError> {
    for record in std::env::args_os().skip(1).flat_map(Reader::open) {
        let mut record = record?;
        let mut before = record.start().cloned();
        record.edit(|line| {
            for turn in line.moves_mut() {
                if before.as_ref().is_some_and(|position| {
                    position.legal_plays().is_ok_and(|plays| plays.len() == 1)
                }) {
                    turn.nags_mut().push(FORCED);
                }
                if let Some(taken @ 2..) = turn.play().map(|play| play.captured().len()) {
                    turn.comments_mut()
                        .push(Comment::new(&format!("Takes {taken} pieces.")));
                }
                before = turn.position().cloned();
            }
        });
        record.set_tag("Annotator", Some("kifu's annotate example"));
        println!("{}", record.to_text());
    }
    Ok(())
}
