//! `chess-yardstick generate PLIES` prints seeded legal games.
//! `chess-yardstick check FILE` replays a file's games and prints how many plies were legal.

use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::{Chess, Position};
use std::ops::ControlFlow::{self, Break, Continue};

struct LegalPlies(u64);

impl Visitor for LegalPlies {
    type Tags = ();
    type Movetext = Chess;
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<()> {
        Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<(), Chess> {
        Continue(Chess::new())
    }

    fn san(&mut self, board: &mut Chess, written: SanPlus) -> ControlFlow<()> {
        let Ok(legal) = written.san.to_move(board) else {
            return Break(());
        };
        board.play_unchecked(legal);
        self.0 += 1;
        Continue(())
    }

    fn end_game(&mut self, _: Chess) {}
}

/// Games of up to 80 plies with the six tags that the OCA archive has.
fn generate(mut plies: i64) {
    let mut rng = fastrand::Rng::with_seed(1);
    while plies > 0 {
        let mut text =
            "[Event \"Generated\"]\n[Date \"2000.01.01\"]\n[White \"One, A.\"]\n[Black \"Other, B.\"]\n".to_owned();
        text += "[Site \"Nowhere\"]\n[Result \"1/2-1/2\"]\n\n";
        let mut board = Chess::new();
        for ply in 0..80 {
            let Some(turn) = rng.choice(board.legal_moves()) else {
                break;
            };
            if ply % 2 == 0 {
                text += &format!("{}. ", ply / 2 + 1);
            }
            text += &format!(
                "{}{}",
                SanPlus::from_move_and_play_unchecked(&mut board, turn),
                if ply % 12 == 11 { '\n' } else { ' ' }
            );
            plies -= 1;
        }
        println!("{text}1/2-1/2\n");
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [job, plies] if job == "generate" => generate(plies.parse()?),
        [job, path] if job == "check" => {
            let mut plies = LegalPlies(0);
            Reader::new(std::fs::File::open(path)?).visit_all_games(&mut plies)?;
            println!("{}", plies.0);
        }
        _ => return Err("usage: chess-yardstick generate PLIES | check FILE".into()),
    }
    Ok(())
}
