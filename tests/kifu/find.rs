//! `kifu find`, held to a plain walk over the records' trees.

use crate::generate;
use crate::support::{Folder, Run, check, fixture, kifu, verdicts};
use fastrand::Rng;
use kifu::{Game, Piece, PieceKind, Play, Position, Record, Side, Square};

type Found = Vec<(u64, Vec<u64>)>;

fn found(run: &Run) -> Found {
    let plies = |line: &serde_json::Value| serde_json::from_value(line["plies"].clone()).unwrap();
    let lines = run.lines();
    lines
        .iter()
        .map(|line| (line["record"].as_u64().unwrap(), plies(line)))
        .collect()
}

fn numbers(arguments: &str, input: &str) -> Vec<u64> {
    let run = kifu(&format!("find --format json {arguments}"), input);
    assert!(run.code < 2, "{}", run.err);
    found(&run).into_iter().map(|(number, _)| number).collect()
}

/// Each position of the main line, and the move that led to it.
fn stops(record: &Record) -> Vec<Seen<'_>> {
    let start = record.start().unwrap();
    let mut last = Seen {
        before: start,
        position: start,
        play: None,
        is_turned: false,
    };
    let mut stops = vec![last];
    for turn in record.main_line().moves() {
        (last.before, last.position, last.play) =
            (last.position, turn.position().unwrap(), turn.play());
        stops.push(last);
    }
    stops
}

/// A position as one side sees it: as it is, or turned with the colours swapped.
#[derive(Clone, Copy)]
struct Seen<'a> {
    before: &'a Position,
    position: &'a Position,
    play: Option<&'a Play>,
    is_turned: bool,
}

impl Seen<'_> {
    fn square(self, square: Square) -> Square {
        let (files, ranks) = self.position.game().size();
        if self.is_turned {
            Square::new(files - 1 - square.file(), ranks - 1 - square.rank())
        } else {
            square
        }
    }

    fn side(self, side: Side) -> Side {
        if self.is_turned {
            side.opponent()
        } else {
            side
        }
    }

    fn piece(self, square: Square) -> Option<Piece> {
        let piece = self.position.piece_at(self.square(square))?;
        Some(Piece::new(self.side(piece.side), piece.kind))
    }

    fn crowns(self) -> bool {
        let king = Some(Piece::new(self.before.side_to_move(), PieceKind::King));
        let kings = |position: &Position| {
            squares(position.game())
                .filter(|&at| position.piece_at(at) == king)
                .count()
        };
        kings(self.position) > kings(self.before)
    }

    fn pieces(self) -> Vec<Option<Piece>> {
        squares(self.position.game())
            .map(|square| self.piece(square))
            .collect()
    }

    fn count(self, side: Side, kind: PieceKind) -> usize {
        let wanted = Some(Piece::new(side, kind));
        self.pieces()
            .iter()
            .filter(|&&piece| piece == wanted)
            .count()
    }
}

fn squares(game: Game) -> impl Iterator<Item = Square> {
    let (files, ranks) = game.size();
    let all = (0..files).flat_map(move |file| (0..ranks).map(move |rank| Square::new(file, rank)));
    all.filter(move |&square| game.square_name(square).is_some())
}

fn kinds(game: Game) -> &'static [(PieceKind, &'static str)] {
    use PieceKind::*;
    match game.name() {
        "bushi" => &[(Small, "P"), (Medium, "M"), (Large, "G")],
        _ => &[(Man, "M"), (King, "K")],
    }
}

type Test<'a> = Box<dyn Fn(Seen) -> bool + 'a>;

/// Flags that `model` passes, and what they mean.
fn board_filter<'a>(choice: usize, model: Seen<'a>, rng: &mut Rng) -> (Vec<String>, Test<'a>) {
    let game = model.position.game();
    let (flag, value, test): (_, _, Test) = match choice {
        0 => {
            let (pieces, side) = (model.pieces(), model.position.side_to_move());
            let test = move |seen: Seen| {
                seen.side(seen.position.side_to_move()) == side && seen.pieces() == pieces
            };
            ("--position", model.position.fen(), Box::new(test))
        }
        1 => {
            let mut chosen: Vec<Square> = squares(game).collect();
            rng.shuffle(&mut chosen);
            chosen.truncate(3);
            let part = |&square: &Square| {
                let name = game.square_name(square).unwrap();
                let Some(piece) = model.piece(square) else {
                    return format!("E{name}");
                };
                let (_, letter) = kinds(game)
                    .iter()
                    .find(|(kind, _)| *kind == piece.kind)
                    .unwrap();
                let letter = if piece.kind == PieceKind::Man {
                    ""
                } else {
                    letter
                };
                format!("{}{letter}{name}", &piece.side.to_string()[..1])
            };
            let text = chosen.iter().map(part).collect::<Vec<_>>().join(":");
            let test = move |seen: Seen| chosen.iter().all(|&at| seen.piece(at) == model.piece(at));
            ("--pattern", text, Box::new(test))
        }
        2 => {
            let counts = move |seen: Seen| -> Vec<usize> {
                kinds(game)
                    .iter()
                    .map(|&(kind, _)| seen.count(Side::White, kind))
                    .collect()
            };
            let wanted = counts(model);
            let mut text = format!("W{}+{}", wanted[0], kinds(game)[0].1);
            for (count, (_, letter)) in wanted.iter().zip(kinds(game)).skip(1) {
                if *count > 0 {
                    text += &format!("{count}{letter}");
                }
            }
            let test = move |seen: Seen| {
                let counts = counts(seen);
                counts[0] >= wanted[0] && counts[1..] == wanted[1..]
            };
            ("--material", text, Box::new(test))
        }
        _ => return (Vec::new(), Box::new(|_| true)),
    };
    (vec![flag.into(), value], test)
}

fn move_filter<'a>(choice: usize, model: Seen<'a>) -> (Vec<String>, Test<'a>) {
    let game = model.position.game();
    let of_play =
        |test: fn(&Play) -> bool| -> Test { Box::new(move |seen| seen.play.is_some_and(test)) };
    let last_mark = |seen: Seen| {
        let text = seen.position.spell(seen.play?);
        text.split('+')
            .next()?
            .chars()
            .rfind(|mark| "-x:".contains(*mark))
    };
    match (choice, model.play.and_then(|play| play.path().first())) {
        (0, Some(&from)) => {
            let mark = last_mark(model);
            let text = format!(
                "--move={}{}?",
                game.square_name(from).unwrap(),
                mark.unwrap()
            );
            let test = move |seen: Seen| {
                seen.play.and_then(|play| play.path().first()) == Some(&seen.square(from))
                    && last_mark(seen) == mark
            };
            (vec![text], Box::new(test))
        }
        (0 | 1, _) => (
            vec!["--jumps=1..2".into()],
            of_play(|play| (1..=2).contains(&play.over().len())),
        ),
        (2, _) => (vec!["--crowns".into()], Box::new(|seen| seen.crowns())),
        (3, _) => (
            vec!["--bonus".into()],
            of_play(|play| play.bonus().is_some()),
        ),
        _ => (Vec::new(), Box::new(|_| true)),
    }
}

#[test]
fn every_filter_on_plies_agrees_with_a_plain_walk() {
    let mut rng = Rng::with_seed(14);
    for name in [
        "english",
        "international",
        "russian",
        "turkish",
        "canadian",
        "bushi",
    ] {
        let game = Game::named(name).unwrap();
        let records: Vec<Record> = (0..5)
            .map(|_| generate::record(game, 60, &mut rng))
            .collect();
        let folder = Folder::with(
            "a.txt",
            records.iter().map(Record::to_text).collect::<String>(),
        );
        let mut matches = 0;
        for (board, turn) in (0..4).flat_map(|board| (0..6).map(move |turn| (board, turn))) {
            let record = &records[rng.usize(..records.len())];
            let model = rng.choice(stops(record)).unwrap();
            let (mut flags, on_board) = board_filter(board, model, &mut rng);
            let (move_flags, on_move) = move_filter(turn, model);
            let lasting = if matches!(board, 1 | 2) {
                rng.usize(1..6)
            } else {
                1
            };
            flags.extend(move_flags);
            if flags.is_empty() {
                continue;
            }
            if lasting > 1 {
                flags.push(format!("--lasting={lasting}"));
            }
            let views: &[bool] = if rng.bool() { &[false, true] } else { &[false] };
            if views.len() > 1 {
                flags.push("--either-side".into());
            }
            let mut expected = Found::new();
            for (number, record) in (1..).zip(&records) {
                let mut plies = std::collections::BTreeSet::new();
                for &is_turned in views {
                    let seen = |seen| Seen { is_turned, ..seen };
                    let all: Vec<Seen> = stops(record).into_iter().map(seen).collect();
                    let held: Vec<(u64, bool)> =
                        (0..).zip(all.iter().map(|&seen| on_board(seen))).collect();
                    for run in held
                        .windows(lasting)
                        .filter(|run| run.iter().all(|ply| ply.1))
                    {
                        plies.extend(
                            run.iter()
                                .map(|ply| ply.0)
                                .filter(|&ply| on_move(all[ply as usize])),
                        );
                    }
                }
                if !plies.is_empty() {
                    expected.push((number, plies.into_iter().collect()));
                }
            }
            let find = |output: &str| {
                let mut command = std::process::Command::new(crate::support::binary());
                folder.run(command.args(["find", "a.txt", output]).args(&flags), b"")
            };
            let run = find("--format=json").exits(expected.is_empty().into());
            assert_eq!(found(&run), expected, "{name} {flags:?}");
            assert_eq!(
                find("--count").out,
                format!("{}\n", expected.len()),
                "{name} {flags:?}"
            );
            matches += expected.len();
        }
        assert!(matches > 10, "{name}");
    }
}

#[test]
fn every_filter_on_records_agrees_with_the_tree() {
    let mut rng = Rng::with_seed(3);
    let names = ["Tinsley, M.F.", "Éric O'Neil", "Martins"];
    let records: Vec<Record> = (0..40)
        .map(|_| {
            let game = Game::named(["english", "international", "bushi"][rng.usize(..3)]).unwrap();
            let mut record = generate::record(game, rng.usize(1..9), &mut rng);
            record.set_tag(["Black", "Zwart"][rng.usize(..2)], rng.choice(names));
            record.set_tag("White", rng.choice(names));
            record.set_tag("Event", rng.choice(["Ohio State Ty", "US Open"]));
            record.set_tag("Date", Some(&format!("{}.??.??", rng.u32(1945..1965))));
            record.set_score(
                rng.choice(["1-0", "0-1", "1-1", "*"])
                    .unwrap()
                    .parse()
                    .unwrap(),
            );
            record
        })
        .collect();
    let text: String = records.iter().map(Record::to_text).collect();
    fn is(record: &Record, name: &str, start: &str) -> bool {
        record
            .tag(name)
            .is_some_and(|value| value.starts_with(start))
    }
    type RecordTest = fn(&Record) -> bool;
    let cases: [(&str, RecordTest); 11] = [
        ("--variant bushi", |record| {
            record.game() == Game::named("bushi")
        }),
        ("--player m,TINS", |record| {
            ["White", "Black", "Zwart"]
                .iter()
                .any(|tag| is(record, tag, "Tin"))
        }),
        ("--black oneil.eric", |record| {
            is(record, "Black", "É") || is(record, "Zwart", "É")
        }),
        ("--white tins", |record| is(record, "White", "Tin")),
        ("--event state-oh", |record| is(record, "Event", "Ohio")),
        ("--tag event=open", |record| is(record, "Event", "US")),
        ("--date 1950..1959", |record| is(record, "Date", "195")),
        ("--plies 3..5", |record| (3..=5).contains(&record.plies())),
        ("--winner black", |record| {
            record.winner() == Some(Side::Black)
        }),
        ("--winner draw", |record| {
            record.score() == Some(kifu::Score::Draw)
        }),
        ("--winner none", |record| {
            record.winner().is_none() && record.score() != Some(kifu::Score::Draw)
        }),
    ];
    for (flags, test) in cases {
        let (yes, no): (Vec<u64>, Vec<u64>) =
            (1..=40).partition(|&number| test(&records[number as usize - 1]));
        assert!(!yes.is_empty(), "{flags}");
        assert_eq!(numbers(flags, &text), yes, "{flags}");
        assert_eq!(numbers(&format!("{flags} --invert"), &text), no, "{flags}");
    }
}

#[test]
fn a_date_passes_only_if_it_is_sure_to_be_in_the_range() {
    let dates = [
        "1959.06.21",
        "21-06-1959",
        "June 21, 1959",
        "19590621",
        "1959.??.??",
        "06.07.1959",
        "195?",
        "?",
    ];
    let text = dates
        .map(|date| format!("[Date \"{date}\"] 1. 32-28 *\n"))
        .concat();
    assert_eq!(numbers("--date 1959-06", &text), [1, 2, 3, 4]);
    assert_eq!(numbers("--date 1959", &text), [1, 2, 3, 4, 5, 6]);
    assert_eq!(numbers("--date ..1959.12.31", &text), [1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn a_position_is_found_by_any_order_of_moves_and_after_a_set_up() {
    let text = "[GameType \"20\"] 1. 34-30 17-21 2. 32-28 *\n\
                [GameType \"20\"] 1. 32-28 /FEN \"W:WK1:B45\"/ 2. 1-6 *\n[Game \"Bushi\"] 1. e1:e3 *";
    assert_eq!(numbers("--after 1.32-28,17-21,2.34-30", text), [1]);
    assert_eq!(numbers("--after e1:e3", text), [3]);
    assert_eq!(numbers("--pattern Be3", text), [3]);
    kifu("find --position W:WK1:B45 --mark", text).says("B45\"/ {[%match]} 2.");
}

#[test]
fn variations_are_searched_when_asked_for() {
    let text = "[GameType \"20\"] 1. 32-28 17-21 2. 28-23 (2. 31-26 {Edge} 11-17) 19x28 *";
    for flags in [
        "--move 31-26",
        "--comment edge",
        "--pattern W28 --lasting 4",
    ] {
        assert!(numbers(flags, text).is_empty(), "{flags}");
        assert_eq!(
            numbers(&format!("{flags} --variations"), text),
            [1],
            "{flags}"
        );
    }
    assert!(numbers("--pattern W28 --lasting 5 --variations", text).is_empty());
    kifu("find --move 11-17 --variations --mark", text).says("31-26 {[%match]} {Edge} 11-17)");
}

#[test]
fn a_move_is_marked_where_it_is_still_to_be_played() {
    for (tag, [one, other, reply, next]) in [
        ("[GameType \"20\"]", ["32-28", "31-26", "17-21", "37-32"]),
        ("[Game \"Bushi\"]", ["e1:e3", "d2-d3", "e10:e8", "d1:f3"]),
    ] {
        // Each `@` is a place for a mark: before the first move, that of a variation, and so on.
        let places =
            format!("{tag}\n@1. {one}!@ (@1. {other}) 1... {reply}@ {{Dull.}} 2. {next} *\n");
        for (wanted, place, mark) in [
            (one, 0, "{[%match]} "),
            (reply, 1, " {[%match]}"),
            (other, 2, "{[%match]} "),
            (next, 3, " {[%match]}"),
        ] {
            let (at, _) = places.match_indices('@').nth(place).unwrap();
            let expected = [&places[..at], mark, &places[at..]]
                .concat()
                .replace('@', "");
            let command = format!("find --move {wanted} --variations --mark");
            assert_eq!(kifu(&command, places.replace('@', "")).out, expected);
            assert_eq!(kifu(&command, &expected).out, expected);
        }
    }
    let text = "[GameType \"20\"] 1. 32-28 /FEN \"W:WK1:B45\"/ 2. 1-6 *";
    kifu("find --move 1-6 --mark", text).says("B45\"/ {[%match]} 2.");
}

#[test]
fn a_filter_that_makes_no_sense_shows_the_right_form() {
    for (flags, form) in [
        ("--position W:W99:B1", "W:W27,K32:B19"),
        ("--after 11-15,11-15", "11-15 23-19"),
        ("--pattern W46", "English draughts has no square `46`"),
        ("--pattern X1", "W27,K32:B19:E22,23"),
        ("--pattern W1:B1", "second time"),
        ("--pattern é", "W27,K32"),
        ("--material W3", "W3K:B2K"),
        ("--material W1G", "no piece `G`"),
        ("--material W1G --pattern W27", "different games"),
        ("--variant bushi --move 32-28", "Bushi has no square"),
        ("--move 46", "46x?"),
        ("--plies 9..3", "backwards"),
        ("--jumps many", "20..40"),
        ("--date 1960..1950", "backwards"),
        ("--date 1950-13", "1950..1959"),
        ("--tag Site", "NAME=WORDS"),
        ("--player ?", "no word"),
        ("--lasting 3", "--pattern"),
        ("--crowns --mark --format json", "--format text"),
    ] {
        let run = kifu(&format!("find {flags}"), fixture("english.pdn"))
            .exits(2)
            .says(form);
        assert_eq!(run.out, "", "{flags}");
    }
}

#[test]
fn faulty_records_and_other_games_are_passed_and_counted() {
    let text = "[GameType \"20\"] 1. 32-28 17-30 2. 28-23 *\n[Game \"Bushi\"] 1. e1:e3 *\n\
                [GameType \"20\"] 1. 32-28 *";
    let run = kifu("find --pattern W28 --count", text).exits(0);
    assert_eq!(run.out, "2\n");
    run.says("1 searched only in part")
        .says("1 of a game that the filters don't fit");
}

#[test]
fn records_read_the_same_away_from_their_files() {
    let folder = Folder::with(
        "a.pdn",
        b"[White \"Andr\xe9\"]\r\n1.32-28   19-23 2. 28x19\r\n",
    );
    folder
        .put("b.bushi", "1. e1:e3 e10:e8")
        .put("c.pdn", "[Event \"Open\"]\n1. 11-15 23-19 {never closed")
        .put("d.pdn", "[GameType \"?\"]\n1. 11-15 {a} 22-18 (22-17")
        .put(
            "e.json",
            kifu("convert --to json", fixture("club.bushi")).out,
        )
        .put("f.pdn", "1. 9-13 stray} *\n\n{Second} 1. 9-14 *");
    let files = "a.pdn b.bushi c.pdn d.pdn e.json f.pdn";
    let run = folder.kifu(&format!("find {files} --plies 1..")).exits(0);
    let run = run.says("[GameType \"20\"]\r\n[White \"André\"]\r\n1.32-28   19-23");
    let before = folder.kifu(&format!("check --format json {files}")).lines();
    assert_eq!(verdicts(&check(&run.out)), verdicts(&before), "{}", run.out);
    folder
        .kifu(&format!("find {files} --plies 1.. -o out.txt"))
        .exits(0);
    assert_eq!(folder.text("out.txt"), run.out);
    folder
        .kifu(&format!("find {files} --jumps 0.. --mark -o out.txt"))
        .exits(0);
    assert_eq!(verdicts(&check(folder.text("out.txt"))), verdicts(&before));
}

#[test]
fn an_older_file_is_not_given_up_for_less() {
    let text = fixture("english.pdn");
    let folder = Folder::with("a.pdn", &text);
    folder.kifu("find a.pdn --player nobody -o a.pdn").exits(1);
    folder
        .kifu("find a.pdn --player a --format list -o a.pdn")
        .exits(2);
    folder
        .kifu("find a.pdn missing.pdn --crowns --mark -o a.pdn")
        .exits(2);
    assert_eq!(folder.text("a.pdn"), text);
}

#[test]
fn replay_opens_at_the_mark() {
    for (name, flags, first, earlier) in [
        ("international.pdn", "--move 29-24", "2... 11-17", "17-22"),
        ("club.bushi", "--move d1:f3", "1... e10:e8", "e1:e3"),
    ] {
        let marked = kifu(&format!("find {flags} --mark"), fixture(name))
            .exits(0)
            .out;
        assert_eq!(kifu(&format!("find {flags} --mark"), &marked).out, marked);
        assert_eq!(
            verdicts(&check(&marked))[0],
            verdicts(&check(fixture(name)))[0]
        );
        assert!(!kifu("replay", &marked).says(first).out.contains(earlier));
        kifu("replay --ply 0", &marked).says(earlier);
    }
}
