//! `Reader::walk` shows what the tree holds.

use crate::generate;
use fastrand::Rng;
use kifu::{
    CheckedRecord, Game, Line, MoveNumber, MovePath, Piece, PieceKind, PlayKind, Ply, Position,
    ReadError, Reader, Record, RecordStart, Side, Square, Visit, Visitor,
};

/// Writes down all that it is shown.
struct Diary(Visit, Vec<String>);

impl Visitor for Diary {
    type Output = String;

    fn begin(&mut self, record: &RecordStart) -> Visit {
        let game = record.position().map_or("?", |start| start.game().name());
        self.1.push(format!(
            "{game}/{}",
            record.tag("event").unwrap_or_default()
        ));
        self.0
    }

    fn ply(&mut self, ply: &Ply) {
        let text = ply.position_before().spell(&ply.play());
        self.1.push(format!("{}{text}", ply.number()));
    }

    fn setup(&mut self, position: &Position) {
        self.1.push(format!("/{position}/"));
    }

    fn comment(&mut self, text: &str) {
        self.1.push(format!("{{{text}}}"));
    }

    fn begin_variation(&mut self) {
        self.1.push("(".into());
    }

    fn end_variation(&mut self) {
        self.1.push(")".into());
    }

    fn end(self, record: CheckedRecord) -> String {
        let verdict = if record.is_valid() {
            "valid"
        } else {
            "invalid"
        };
        format!("{} {verdict}", self.1.join(" "))
    }
}

fn outputs<V: Visitor<Output: Send>>(
    reader: Reader,
    make: impl Fn() -> V + Sync,
) -> Vec<V::Output> {
    let mut all = Vec::new();
    reader
        .walk(make, |output| output.map(|output| all.push(output)))
        .unwrap();
    all
}

fn diaries(text: &str, visit: Visit) -> Vec<String> {
    outputs(Reader::from_text(text), || Diary(visit, Vec::new()))
}

const ANNOTATED: &str = "[Event \"A\"] [GameType \"20\"] {a} 1. 32-28 {b} (1. 31-27 {c} 19-25 2. 27-22) {d} 19-23 2. {e} 28x19 *";

#[test]
fn a_visitor_is_shown_as_much_as_it_asks_for_and_the_verdict_is_on_all() {
    let shown = |visit| diaries(ANNOTATED, visit).concat();
    assert_eq!(
        shown(Visit::AllLines),
        "international/A {a} 1.32-28 {b} ( 1.31-27 {c} ) {d} 1...19-23 {e} 2.28x19 invalid"
    );
    assert_eq!(
        shown(Visit::MainLine),
        "international/A {a} 1.32-28 {b} {d} 1...19-23 {e} 2.28x19 invalid"
    );
    assert_eq!(shown(Visit::Nothing), "international/A invalid");
}

#[test]
fn json_is_walked_as_its_text_is() {
    let json = ANNOTATED.parse::<Record>().unwrap().to_json();
    assert_eq!(
        diaries(&json, Visit::AllLines),
        diaries(ANNOTATED, Visit::AllLines)
    );
}

#[test]
fn a_record_of_an_unknown_game_begins_and_ends() {
    assert_eq!(
        diaries("[GameType \"77\"] 1. 32-28 *", Visit::AllLines),
        ["?/ invalid"]
    );
}

#[test]
fn a_record_that_is_not_of_its_files_game_is_shown_once_as_its_own() {
    let text = "1. 11-15 23-19 *\n\n".repeat(3)
        + "1. 32-28 19-23 2. 28x19 14x23 3. 37-32 10-14 4. 41-37 5-10 5. 46-41 20-25 6. 35-30 15-20 *";
    let last = diaries(&text, Visit::MainLine).pop().unwrap();
    assert!(
        last.starts_with("international/ 1.32-28 1...19-23"),
        "{last}"
    );
}

/// Holds each cheap answer to the full one, and keeps what the tree must agree with.
#[derive(Default)]
struct Auditor(Vec<(MovePath, MoveNumber, Position)>);

impl Visitor for Auditor {
    type Output = (Auditor, Record);

    fn begin(&mut self, _: &RecordStart) -> Visit {
        Visit::AllLines
    }

    fn ply(&mut self, ply: &Ply) {
        let (play, before, after) = (ply.play(), ply.position_before(), ply.position());
        let (from, mut to) = (play.path().first().copied(), play.path().last().copied());
        if play.kind() == PlayKind::Leave {
            to = None;
        }
        assert_eq!((ply.side(), ply.from(), ply.to()), (play.side(), from, to));
        assert_eq!(ply.jumps(), play.over().len());
        assert_eq!(ply.has_bonus(), play.bonus().is_some());
        let kind = |position: &Position, square: Option<_>| Some(position.piece_at(square?)?.kind);
        let crowns = kind(&before, from) == Some(PieceKind::Man)
            && kind(&after, to) == Some(PieceKind::King);
        assert_eq!(ply.crowns(), crowns);
        assert_eq!((ply.key(), ply.count()), (after.key(), ply.path().ply()));

        let (files, ranks) = after.game().size();
        let squares = || (0..files * ranks).map(|index| Square::new(index % files, index / files));
        assert!(squares().all(|square| ply.piece_at(square) == after.piece_at(square)));
        for kind in [
            PieceKind::Man,
            PieceKind::King,
            PieceKind::Small,
            PieceKind::Large,
        ] {
            for piece in [Side::White, Side::Black].map(|side| Piece::new(side, kind)) {
                let found = squares().filter(|&square| after.piece_at(square) == Some(piece));
                assert_eq!(ply.piece_count(piece), found.count());
            }
        }
        self.0.push((ply.path(), ply.number(), after));
    }

    fn end(self, record: CheckedRecord) -> (Auditor, Record) {
        (self, record.into_record())
    }
}

fn list_tree(line: &Line, start: &MovePath, due: MoveNumber, out: &mut Auditor) {
    for (index, (number, turn)) in due.along(line.moves()).enumerate() {
        if let Some(position) = turn.position() {
            out.0
                .push((start.with_played(index + 1), number, position.clone()));
        }
        for (choice, variation) in turn.variations().iter().enumerate() {
            list_tree(
                variation,
                &start.with_played(index).into_variation(choice),
                number,
                out,
            );
        }
    }
}

/// Returns how many plies were shown.
fn assert_agrees_with_tree(reader: Reader) -> usize {
    let mut plies = 0;
    for (walked, record) in outputs(reader, Auditor::default) {
        let mut tree = Auditor::default();
        list_tree(
            record.main_line(),
            &MovePath::START,
            MoveNumber::first(&record),
            &mut tree,
        );
        assert_eq!(walked.0, tree.0, "{record}");
        plies += tree.0.len();
    }
    plies
}

#[test]
fn plies_of_random_games_agree_with_the_tree() {
    let mut rng = Rng::with_seed(7);
    for game in Game::all() {
        let (mut position, mut text) = (game.start(), String::new());
        for _ in 0..150 {
            let Some(turn) = generate::turn(&position, &mut rng) else {
                break;
            };
            position = position.play(&turn).unwrap();
            text += &format!("{turn} ");
        }
        let plies = assert_agrees_with_tree(Reader::from_text(&text).with_game(game));
        assert_eq!(plies, text.split_whitespace().count());
    }
    assert!(assert_agrees_with_tree(Reader::open("fixtures")) > 100);
}

#[test]
fn paths_and_numbers_agree_with_the_tree_in_odd_records() {
    for (moves, plies) in [
        (
            "1. 32-28 () ({only words}) (1. 31-27 (1. 33-29) 19-23) 19-23",
            5,
        ),
        ("1. 32-28 19-30 (1... 19-23 2. 28x19) 2. 1-2", 3),
        ("7. 32-28 19-23 9. 28x19", 3),
        (
            "[FEN \"B:W31:B20\"] 30... 20-25 (30... 20-24 31. 31-27) 31. 31-26",
            4,
        ),
        (
            "1. 32-28 /FEN \"W:W31:B20\"/ 31-27 20-25 /FEN \"B:W31:B20\"/ 40... 20-24 31-26",
            5,
        ),
        ("1. 32-28 /FEN \"W:W31:B20\"/ (1. 31-27 19-23) 9. 31-27", 4),
    ] {
        let text = format!("[GameType \"20\"] {moves} *");
        assert_eq!(
            assert_agrees_with_tree(Reader::from_text(&text)),
            plies,
            "{moves}"
        );
    }
}

#[test]
fn a_fault_has_the_path_of_its_move_before_and_after_an_edit() {
    let text = "[Game \"Bushi\"] 1. e1:e3 ({words}) () (1. e2-e3 e9-e2) (1. d2-d3 d9-d1) *";
    let mut record: Record = text.parse().unwrap();
    for _ in 0..2 {
        let faults = record.diagnostics().iter().filter(|fault| fault.is_error());
        let moves: Vec<_> = faults
            .map(|fault| record.move_at(fault.path().unwrap()).unwrap().text())
            .collect();
        assert_eq!(moves, ["e9-e2", "d9-d1"]);
        record.edit(|_| ());
    }
}

#[test]
fn outputs_come_in_order_from_several_threads_until_the_first_error() {
    let record = |number| format!("[Event \"{number}\"]\n[Game \"Bushi\"]\n1. e2-e3 *\n\n");
    let text: String = (0..20_000).map(record).collect();
    let mut next = 0;
    let outcome = Reader::from_text(&text).with_threads(3).walk(
        || Diary(Visit::MainLine, Vec::new()),
        |diary| {
            assert_eq!(diary.unwrap(), format!("bushi/{next} 1.e2-e3 valid"));
            next += 1;
            if next < 15_000 { Ok(()) } else { Err("enough") }
        },
    );
    assert_eq!((outcome, next), (Err("enough"), 15_000));
}

#[test]
fn a_file_that_cannot_be_read_is_an_error() {
    let outcome =
        Reader::open("fixtures/missing.pdn").walk(Auditor::default, |output| output.map(drop));
    assert!(matches!(outcome, Err(ReadError::File { .. })));
}
