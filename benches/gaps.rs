//! Cuts seeded gaps into legal games, and prints how often `fix -w` reaches the true last position.

/// What the benchmarks share. Each uses a part of it.
pub mod support;

use fastrand::Rng;
use kifu::{Reader, Record};
use std::ops::RangeInclusive;
use support::{data, kifu, race, setting, write};

const CASES: usize = 200;
const WELL_FOLLOWED: RangeInclusive<usize> = 14..=usize::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Shown {
    ByMarks,
    ByNumbers,
    /// No move is missing, but the numbers skip as if some were.
    Falsely,
}

#[derive(Clone)]
struct Kind {
    name: String,
    /// The length of each gap.
    gaps: Vec<usize>,
    shown: Shown,
    /// How many moves get a wrong digit.
    slips: usize,
    plies_after: RangeInclusive<usize>,
}

fn kinds() -> Vec<Kind> {
    let kind = |name: &str, gaps: &[usize], shown| Kind {
        name: name.to_owned(),
        gaps: gaps.to_vec(),
        shown,
        slips: 0,
        plies_after: WELL_FOLLOWED,
    };
    let with_slip = |kind| Kind { slips: 1, ..kind };
    let near_end = |kind| Kind {
        plies_after: 1..=4,
        ..kind
    };
    let mut kinds = Vec::new();
    for plies in [1, 2, 3, 4, 6] {
        for (how, shown) in [("marked", Shown::ByMarks), ("left out", Shown::ByNumbers)] {
            kinds.push(kind(&format!("{plies} {how}"), &[plies], shown));
        }
    }
    kinds.extend([
        kind("1 and 2 marked", &[1, 2], Shown::ByMarks),
        with_slip(kind("2 marked, and a slip", &[2], Shown::ByMarks)),
        near_end(kind("2 left out near the end", &[2], Shown::ByNumbers)),
        kind("8 left out", &[8], Shown::ByNumbers),
        kind("numbers skip", &[2], Shown::Falsely),
        with_slip(kind("numbers skip, and a slip", &[2], Shown::Falsely)),
    ]);
    kinds
}

fn plant(game: &Record, kind: &Kind, rng: &mut Rng) -> Option<String> {
    let played = game.main_line().moves();
    let mut moves: Vec<String> = played.iter().map(|turn| turn.text().to_owned()).collect();
    let mut is_lost = vec![false; moves.len()];
    for &plies in &kind.gaps {
        let at = rng.usize(1..moves.len());
        let after = moves.len().checked_sub(at + plies)?;
        if !kind.plies_after.contains(&after) || is_lost[at - 1..=at + plies].contains(&true) {
            return None;
        }
        is_lost[at..at + plies].fill(true);
    }
    for _ in 0..kind.slips {
        let at = Some(rng.usize(..moves.len())).filter(|&at| !is_lost[at])?;
        let place = rng.usize(..moves[at].len());
        let (old, new) = (char::from(moves[at].as_bytes()[place]), rng.char('1'..='9'));
        if !old.is_ascii_digit() || old == new {
            return None;
        }
        moves[at].replace_range(place..=place, &new.to_string());
    }

    let mut head = Record::new(game.game()?);
    head.set_tag("Result", game.result());
    let mut text = head.to_text().split("\n\n").next()?.to_owned() + "\n";
    let mut skipped = 0;
    for (ply, turn) in moves.iter().enumerate() {
        let turn = match kind.shown {
            _ if !is_lost[ply] => turn,
            Shown::ByMarks => "?-?",
            Shown::ByNumbers => continue,
            Shown::Falsely => {
                skipped += 1;
                turn
            }
        };
        if ply % 2 == 0 {
            text += &format!("{}. ", (ply + skipped) / 2 + 1);
        }
        text += &format!("{turn} ");
    }
    Some(text + "*\n")
}

fn last_fen(record: &Record) -> Option<String> {
    Some(record.main_line().moves().last()?.position()?.fen())
}

/// The percentages that are mended rightly and wrongly, and the time that `check` takes for one.
fn cell(games: &[Record], kind: &Kind) -> String {
    let wanted = setting("KIFU_CASES", CASES);
    let mut rng = Rng::with_seed(setting("KIFU_SEED", 2) as u64);
    let read = |text: &str| text.parse::<Record>().ok();
    // A record that is still legal is never searched, so it is a case only where that is the test.
    let may_be_legal = kind.shown == Shown::Falsely && kind.slips == 0;
    let case = |_| {
        let game = &games[rng.usize(..games.len())];
        let text = plant(game, kind, &mut rng)?;
        (may_be_legal || !read(&text)?.is_valid()).then_some((text, game))
    };
    let cases: Vec<(String, &Record)> = (0..500 * wanted).filter_map(case).take(wanted).collect();
    let texts: Vec<&str> = cases.iter().map(|(text, _)| text.as_str()).collect();
    let file = write("gaps.pdn", texts.join("\n"));
    let [seconds] = race([kifu("check --threads 1 --format json", &[&file])], 1);
    race([kifu("fix -w", &[&file])], 1);
    let fixed = std::fs::read_to_string(file).unwrap();
    assert_eq!(fixed.split("\n\n").count(), cases.len());

    let (mut right, mut wrong) = (0, 0);
    for ((text, game), fixed) in cases.iter().zip(fixed.split("\n\n")) {
        if fixed.trim() == text.trim() {
            continue;
        }
        if read(fixed).is_some_and(|new| new.is_valid() && last_fen(&new) == last_fen(game)) {
            right += 1;
        } else {
            wrong += 1;
        }
    }
    let each = |total: f64| total / cases.len() as f64;
    let [right, wrong] = [right, wrong].map(|count| each(100.0 * f64::from(count)));
    format!("{right:.1} / {wrong:.1} / {:.0}", each(seconds * 1e3))
}

fn real(paths: [&str; 2]) -> Vec<Record> {
    let records = paths.iter().flat_map(|path| Reader::open(data(path)));
    let is_whole_game = |record: &Record| {
        record.is_valid() && record.tag("FEN").is_none() && record.main_line().moves().len() >= 20
    };
    records.flatten().filter(is_whole_game).take(3000).collect()
}

fn main() {
    let arguments = std::env::args().skip(1);
    let filter: Vec<String> = arguments.filter(|word| !word.starts_with('-')).collect();
    let draughts = [
        real(["pdn/checkerboard/tinsley.pdn", "pdn/oca/OCA_2.0.pdn.gz"]),
        real(["pdn/dammen/wk2007.pdn", "pdn/standard/succeed/wk2003.pdn"]),
    ];
    let bushi = real(["bushi/dagaz.bushi", "bushi/readings.bushi"]);
    println!("| Plies | English | International | Bushi |\n|---|---|---|---|");
    for kind in kinds() {
        if !filter.iter().all(|word| kind.name.contains(word)) {
            continue;
        }
        let [english, international] = draughts.each_ref().map(|games| cell(games, &kind));
        // Most longer gaps in Bushi only use up the budget.
        let bushi = match kind.gaps[0] {
            4 | 6 => String::new(),
            _ => cell(&bushi, &kind),
        };
        println!("| {} | {english} | {international} | {bushi} |", kind.name);
    }
}
