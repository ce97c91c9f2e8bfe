//! Plants seeded slips in legal games, and prints how well `check` and `fix` undo them.

mod support;

use fastrand::Rng;
use kifu::{Game, Position, Reader, Record, Square};
use serde_json::Value;
use support::{data, json_lines, kifu, race, write};

const CASES: usize = 500;
const FAILS_LATER: &str = "wrong character, legal as it stands";

/// Makes a slip in the move at an index, if it can.
type Slip = fn(&mut Vec<String>, usize, Game, &mut Rng) -> Option<()>;

const KINDS: [(&str, Slip); 14] = [
    ("wrong character", wrong_character),
    (FAILS_LATER, wrong_character),
    ("missing character", |moves, at, _, rng| {
        let place = rng.usize(..moves[at].len());
        Some(_ = moves[at].remove(place))
    }),
    ("extra character", |moves, at, game, rng| {
        let place = rng.usize(..moves[at].len());
        let extra = like(moves[at].as_bytes()[place].into(), game, rng);
        moves[at].insert(place, extra);
        Some(())
    }),
    ("swapped characters", |moves, at, _, rng| {
        let place = rng.usize(1..moves[at].len());
        let moved = moves[at].remove(place);
        moves[at].insert(place - 1, moved);
        Some(())
    }),
    ("neighbouring square", |moves, at, game, rng| {
        let (files, ranks) = (rng.i8(-1..=1), rng.i8(-1..=1));
        move_square(&mut moves[at], game, rng, |square| {
            Square::new(square.file().wrapping_add_signed(files), square.rank().wrapping_add_signed(ranks))
        })
    }),
    ("mirrored square", |moves, at, game, rng| {
        let (files, ranks) = game.size();
        move_square(&mut moves[at], game, rng, |square| {
            Square::new(files - 1 - square.file(), ranks - 1 - square.rank())
        })
    }),
    ("written backwards", |moves, at, _, _| {
        let mark = moves[at].chars().find(|mark| "-x:".contains(*mark))?;
        let (from, to) = moves[at].split_once(mark).filter(|(_, to)| !to.contains(['-', 'x', ':', 'o']))?;
        moves[at] = format!("{to}{mark}{from}");
        Some(())
    }),
    ("move left out", |moves, at, _, _| Some(_ = moves.remove(at))),
    ("move written twice", |moves, at, _, _| {
        moves.insert(at, moves[at].clone());
        Some(())
    }),
    ("two moves swapped", |moves, at, _, rng| {
        let other = at + rng.usize(1..=2);
        (other < moves.len()).then(|| moves.swap(at, other))
    }),
    ("missing +", |moves, at, _, _| moves[at].contains('+').then(|| moves[at] = moves[at].replace('+', " "))),
    ("bonus left out", |moves, at, _, _| moves[at].find('+').map(|plus| moves[at].truncate(plus))),
    ("two wrong characters", |moves, at, game, rng| {
        let other = Some(rng.usize(..moves.len())).filter(|&other| other != at)?;
        wrong_character(moves, at, game, rng).and(wrong_character(moves, other, game, rng))
    }),
];

/// Any digit for a digit, and any file for a letter.
fn like(character: char, game: Game, rng: &mut Rng) -> char {
    if character.is_ascii_lowercase() && character != 'x' {
        (b'a' + rng.u8(..game.size().0)).into()
    } else {
        rng.digit(10)
    }
}

fn wrong_character(moves: &mut Vec<String>, at: usize, game: Game, rng: &mut Rng) -> Option<()> {
    let mut turn = moves.remove(at);
    let (place, old) =
        rng.choice(turn.char_indices().filter(|(_, old)| old.is_alphanumeric() && *old != 'x').collect::<Vec<_>>())?;
    turn.replace_range(place..=place, &like(old, game, rng).to_string());
    moves.insert(at, turn);
    Some(())
}

fn move_square(turn: &mut String, game: Game, rng: &mut Rng, to: impl Fn(Square) -> Square) -> Option<()> {
    let name = rng.choice(turn.split(['-', 'x', ':', '+']).collect::<Vec<_>>())?;
    let start = name.as_ptr().addr() - turn.as_ptr().addr();
    let (range, new) = (start..start + name.len(), game.square_name(to(game.square(name)?))?);
    turn.replace_range(range, &new);
    Some(())
}

/// A record whose moves are all on its last line.
fn text(record: &Record, moves: &[String]) -> String {
    let mut head = Record::new(record.game().unwrap());
    head.set_tag("Result", record.result());
    let numbered = moves.chunks(2).zip(1..).map(|(pair, number)| format!("{number}. {} ", pair.join(" ")));
    format!("{}\n{}*\n", head.to_text().split("\n\n").next().unwrap(), numbered.collect::<String>())
}

/// The position after each of the legal moves that a line starts with.
fn positions<'a>(game: Game, moves: impl Iterator<Item = &'a str>) -> Vec<Position> {
    let play = |position: &mut Position, turn| position.play(turn).ok().inspect(|next| *position = next.clone());
    moves.scan(game.start(), play).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.trim_end().lines().last().unwrap().split(' ').filter(|word| !word.is_empty() && !word.ends_with(['.', '*']))
}

fn restores(text: &str, original: &Record) -> bool {
    let moves = original.main_line().moves();
    let reached = positions(original.game().unwrap(), words(text));
    words(text).count() == moves.len() && reached.iter().map(Some).eq(moves.iter().map(|turn| turn.position()))
}

fn with_edits(text: &str, suggestion: &Value) -> String {
    let (mut text, line) = (text.to_owned(), text.trim_end().rfind('\n').unwrap());
    for edit in suggestion["edits"].as_array().unwrap().iter().rev() {
        let at = |field: &str| line + edit[field].as_u64().unwrap() as usize;
        text.replace_range(at("column")..at("end_column"), edit["replacement"].as_str().unwrap());
    }
    text
}

struct Case<'a> {
    original: &'a Record,
    text: String,
}

/// Slips that make their record illegal, and that leave it one record.
fn plant<'a>(games: &'a [Record], slip: Slip, only_later: bool, rng: &mut Rng) -> Vec<Case<'a>> {
    let attempt = |_| {
        let original = &games[rng.usize(..games.len())];
        let (game, played) = (original.game()?, original.main_line().moves());
        let mut moves: Vec<String> = played.iter().map(|turn| turn.text().to_owned()).collect();
        let at = rng.usize(..moves.len());
        slip(&mut moves, at, game, rng)?;
        let before = at.checked_sub(1).map_or(original.start(), |last| played[last].position())?;
        if only_later && before.play(&moves[at]).is_err() {
            return None;
        }
        let text = text(original, &moves);
        let is_result = |word| ["1-0", "0-1", "2-0", "0-2", "1-1", "0-0"].contains(&word);
        let is_illegal = positions(game, words(&text)).len() < words(&text).count();
        (is_illegal && !words(&text).any(is_result)).then_some(Case { original, text })
    };
    (0..200 * CASES).filter_map(attempt).take(CASES).collect()
}

/// For each case: first suggestion, among the first three, restored, and made something else.
fn judge(cases: &[Case]) -> (Vec<[bool; 4]>, f64) {
    let file = write("slips.pdn", cases.iter().map(|case| case.text.as_str()).collect::<Vec<_>>().join("\n"));
    let [seconds] = race([kifu("check --threads 1 --format json", &[&file])], 1);
    let checked = json_lines(kifu("check --format json", &[&file]));
    race([kifu("fix -w --no-trace", &[&file])], 1);
    let fixed = std::fs::read_to_string(file).unwrap();
    assert_eq!([checked.len(), fixed.split("\n\n").count()], [cases.len(); 2]);
    let judge = |((case, checked), fixed): ((&Case, &Value), &str)| {
        let fault = checked["diagnostics"].as_array().unwrap().iter().find(|found| found["severity"] == "error");
        let suggestions = fault.and_then(|fault| fault["suggestions"].as_array());
        let is_right = |suggestion| restores(&with_edits(&case.text, suggestion), case.original);
        let rank = suggestions.into_iter().flatten().take(3).position(is_right);
        let is_changed = fixed.trim() != case.text.trim();
        let is_restored = is_changed && restores(fixed, case.original);
        [rank == Some(0), rank.is_some(), is_restored, is_changed && !is_restored]
    };
    (cases.iter().zip(&checked).zip(fixed.split("\n\n")).map(judge).collect(), seconds / cases.len() as f64)
}

fn cell(outcomes: &[[bool; 4]]) -> String {
    let share = |column: usize| {
        100.0 * outcomes.iter().filter(|outcome| outcome[column]).count() as f64 / outcomes.len() as f64
    };
    format!("{:.1} / {:.1} / {:.1} / {:.1}", share(0), share(1), share(2), share(3))
}

fn real(paths: &[&str]) -> Vec<Record> {
    let records = paths.iter().flat_map(|path| Reader::open(data(path))).flatten();
    records
        .filter(|record| record.is_valid() && record.tag("FEN").is_none() && record.main_line().moves().len() >= 20)
        .take(3000)
        .collect()
}

fn main() {
    let filter: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let games = [
        ("English", real(&["pdn/checkerboard/tinsley.pdn", "pdn/oca/OCA_2.0.pdn.gz"])),
        ("International", real(&["pdn/dammen/wk2007.pdn", "pdn/standard/succeed/wk2003.pdn"])),
        ("Russian", real(&["pdn/standard/succeed/ussr1947.pdn", "pdn/standard/fail/abatsiev.pdn"])),
        ("Italian", real(&["pdn/standard/succeed/Campionato_Assoluto_2005.pdn"])),
        ("Bushi", real(&["bushi/dagaz.bushi", "bushi/readings.bushi"])),
    ];
    println!("| Slip | {} |\n|{}", games.each_ref().map(|(name, _)| *name).join(" | "), "---|".repeat(games.len() + 1));
    let mut times: [Vec<f64>; 5] = Default::default();
    for (kind, slip) in KINDS.into_iter().filter(|(kind, _)| filter.iter().all(|word| kind.contains(word))) {
        print!("| {kind} |");
        for ((_, games), times) in games.iter().zip(&mut times) {
            let cases = plant(games, slip, kind == FAILS_LATER, &mut Rng::with_seed(2));
            let judged = (!cases.is_empty()).then(|| judge(&cases));
            print!(" {} |", judged.as_ref().map(|(outcomes, _)| cell(outcomes)).unwrap_or_default());
            times.extend(judged.map(|(_, seconds)| seconds * 1e3));
        }
        println!();
    }
    let cell = |times: &Vec<f64>| {
        let (mean, slowest) =
            (times.iter().sum::<f64>() / times.len() as f64, times.iter().copied().fold(0.0, f64::max));
        format!("{mean:.1} / {slowest:.1}")
    };
    println!("| ms a record: mean of the kinds / slowest kind | {} |", times.each_ref().map(cell).join(" | "));
}
