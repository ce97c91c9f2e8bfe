//! Prints the ten commonest positions after four plies in some record files.
//!
//! `cargo run --example positions -- fixtures`

use kifu::Reader;
use std::collections::HashMap;

fn main() -> Result<(), kifu::ReadError> {
    let mut games = HashMap::<String, usize>::new();
    for record in std::env::args_os().skip(1).flat_map(Reader::open) {
        if let Some(position) = record?
            .main_line()
            .moves()
            .get(3)
            .and_then(|turn| turn.position())
        {
            *games.entry(position.fen()).or_default() += 1;
        }
    }
    let mut games: Vec<_> = games.into_iter().collect();
    games.sort_by(|one, other| other.1.cmp(&one.1).then(one.0.cmp(&other.0)));
    for (fen, count) in games.iter().take(10) {
        println!("{count:>6}  {fen}");
    }
    Ok(())
}
