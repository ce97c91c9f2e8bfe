//! Counts the moves that jump three pieces or more: `cargo run --release --example count PATH...`

use kifu::{CheckedRecord, Ply, ReadError, Reader, Visitor};

#[derive(Default)]
struct LongJumps(usize);

impl Visitor for LongJumps {
    type Output = (usize, usize);

    fn ply(&mut self, ply: &Ply) {
        self.0 += usize::from(ply.jumps() >= 3);
    }

    fn end(self, record: CheckedRecord) -> (usize, usize) {
        (self.0, record.plies())
    }
}

fn main() -> Result<(), ReadError> {
    let (mut long_jumps, mut plies) = (0, 0);
    Reader::open_all(std::env::args_os().skip(1)).walk(LongJumps::default, |counts| {
        let (more_jumps, more_plies) = counts?;
        long_jumps += more_jumps;
        plies += more_plies;
        Ok(())
    })?;
    println!("{long_jumps} of {plies} plies jump three pieces or more");
    Ok(())
}
