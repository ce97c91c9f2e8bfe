//! `kifu analyze`

use crate::generate;
use crate::support::{Folder, Run, kifu};
use fastrand::Rng;
use insta::assert_snapshot;
use kifu::analysis::{FindingKind, Solver, Verdict};
use kifu::{Game, Record};
use serde_json::{Value, json};

/// White's second move loses a man to a shot.
const DRAUGHTS: &str = "[GameType \"20\"]\n[White \"Ada\"]\n\n1. 33-28 18-22 2. 39-33 22-27 3. 31x22 19-23 4. 28x19 17x30 5. 35x24 20x29 *\n";
/// Black passes over a chain of three jumps, and then makes it.
const BUSHI: &str = "[Game \"Bushi\"]\n[FEN \"1P6P1/10/10/4p5/10/4p5/10/4p5/4p5/10 b\"]\n\n1. e7-e8 b10-b9 2. e8-e7 b9-b8 3. e2:e4:e6:e8 *\n";

/// These tests need little effort, and aren't optimised.
fn analyze(arguments: &str, input: &str) -> Run {
    kifu(&format!("analyze --effort 0.05 {arguments}"), input)
}

fn findings(input: &str) -> Value {
    let lines = analyze("--format json", input).exits(0).lines();
    let brief = |line: &Value| json!([line["ply"], line["kind"], line["gain"], line["wins_in"]]);
    lines.iter().map(brief).collect()
}

#[test]
fn the_report_names_each_move_with_its_fact_and_line() {
    assert_snapshot!(analyze("", &format!("{DRAUGHTS}\n{BUSHI}")).transcript());
}

#[test]
fn each_kind_is_found_at_its_ply() {
    assert_eq!(
        findings(DRAUGHTS),
        json!([[3, "loses", 1, null], [4, "shot", 1, null]])
    );
    assert_eq!(
        findings("[GameType \"20\"] 1. 33-28 18-22 2. 39-33 12-18 *"),
        json!([[3, "loses", 1, null], [4, "missed", 1, null]])
    );
    assert_eq!(
        findings("[GameType \"21\"] [FEN \"W:WK19:BK31\"] 19-15 *"),
        json!([[1, "missed", null, 3]])
    );
    assert_eq!(
        findings("[GameType \"21\"] [FEN \"B:WK19:BK27\"] 27-31 *"),
        json!([[1, "loses", null, 3]])
    );
    // Black could leave first.
    let race = "[Game \"Bushi\"] [FEN \"4p5/10/10/10/10/10/10/10/10/4P5 b\"] e10-e9 *";
    assert_eq!(
        findings(race),
        json!([[1, "loses", null, 1], [1, "missed", null, 1]])
    );
}

#[test]
fn exchanges_and_lost_races_are_no_findings() {
    assert_eq!(
        findings("[GameType \"20\"] 1. 32-28 19-23 2. 28x19 14x23 3. 37-32 10-14 *"),
        json!([])
    );
    let race =
        "[Game \"Bushi\"] [FEN \"10/10/10/10/4p5/10/10/10/4P5/10 b\"] e6-e5 e2-e1 e5-e4 e1-off *";
    assert_eq!(findings(race), json!([]));
}

#[test]
fn a_game_is_analysed_up_to_a_fault_and_on_after_a_setup() {
    let faulty = "[GameType \"20\"] 1. 33-28 18-22 2. 39-33 1-50 3. 44-39 *";
    analyze("", faulty)
        .exits(0)
        .says("39-33 loses")
        .says("1 record with a fault");
    let resumed = "[GameType \"21\"] 1. 11-15 /FEN \"W:WK19:BK31\"/ 19-15 *";
    assert_eq!(findings(resumed), json!([[2, "missed", null, 3]]));
}

#[test]
fn annotating_keeps_what_people_wrote_and_adds_nothing_twice() {
    let own = DRAUGHTS.replace("2. 39-33", "2.39-33!? {Bold.} (2. 38-33)");
    let untouched = "[GameType  \"20\"]\n1.32-28   19-23 *\n";
    let folder = Folder::with(
        "a.pdn",
        format!("{own}\n{untouched}\n{BUSHI}").replace('\n', "\r\n"),
    );
    folder
        .kifu("analyze --effort 0.05 -w a.pdn")
        .exits(0)
        .says("a.pdn: annotated 2 games");
    let annotated = folder.text("a.pdn");
    assert_eq!(
        annotated.matches('\n').count(),
        annotated.matches("\r\n").count()
    );
    assert_snapshot!(annotated.replace("\r\n", "\n"));
    assert!(
        !folder
            .kifu("analyze --effort 0.05 -w a.pdn")
            .exits(0)
            .err
            .contains("annotated")
    );
    assert_eq!(folder.text("a.pdn"), annotated);
    folder.kifu("check --strict a.pdn").exits(0);
    // Nor does it matter how the comments are wrapped, or in which format they are kept.
    for format in ["text", "jsonl"] {
        folder
            .kifu(&format!("convert a.pdn --to {format} -o b"))
            .exits(0);
        assert!(
            !folder
                .kifu("analyze --effort 0.05 -w b")
                .exits(0)
                .err
                .contains("annotated")
        );
    }
}

#[test]
fn a_line_after_the_last_move_is_a_variation_that_repeats_it() {
    let text = analyze(
        "--format text",
        "[GameType \"20\"] 1. 33-28 18-22 2. 39-33 0-2",
    )
    .out;
    let record: Record = text.parse().unwrap();
    assert!(
        record.plies() == 3 && text.contains("(2. 39-33 22-27"),
        "{text}"
    );
}

#[test]
fn a_file_gets_no_annotation_that_depends_on_a_guessed_game() {
    // These moves are legal in antidraughts too, where giving men away is the aim.
    let text = "1. 33-28 18-22 2. 39-33 *\n";
    let folder = Folder::with("a.pdn", text);
    for command in [
        "analyze -w a.pdn",
        "solve a.pdn --ply 3 --format text -o a.pdn",
    ] {
        let run = folder.kifu(&format!("{command} --effort 0.05"));
        run.exits(0).says("so nothing is added there");
        assert_eq!(folder.text("a.pdn"), text);
    }
    folder
        .kifu("analyze -w a.pdn --effort 0.05 --game international")
        .exits(0);
    assert!(folder.text("a.pdn").contains("39-33?"));
}

#[test]
fn an_untagged_game_that_no_other_rules_allow_is_no_guess() {
    let folder = Folder::with("a.bushi", BUSHI.replace("[Game \"Bushi\"]\n", ""));
    let run = folder.kifu("analyze -w a.bushi --effort 0.05").exits(0);
    assert!(!run.err.contains("is a guess"), "{}", run.err);
    assert!(folder.text("a.bushi").contains("e7-e8?"));
    folder.kifu("check a.bushi").exits(0);
}

#[test]
fn an_input_is_not_replaced_by_a_report_by_problems_or_by_some_of_its_games() {
    let text = format!("{DRAUGHTS}\n{BUSHI}");
    let folder = Folder::with("a.pdn", &text);
    for arguments in [
        "--format json",
        "--format problems",
        "--format text --record 1",
    ] {
        folder
            .kifu(&format!("analyze --effort 0.05 a.pdn -o a.pdn {arguments}"))
            .exits(2);
    }
    folder.kifu("analyze -w a.pdn --format json").exits(2);
    assert_eq!(folder.text("a.pdn"), text);
    folder
        .kifu("analyze --effort 0.05 -w a.pdn --record 1")
        .exits(0);
    assert!(folder.text("a.pdn").ends_with(BUSHI) && folder.text("a.pdn").contains("39-33?"));
}

#[test]
fn problems_hold_and_make_a_handout() {
    let problems = analyze("--format problems", &format!("{DRAUGHTS}\n{BUSHI}"))
        .exits(0)
        .out;
    assert_snapshot!(problems);
    let lines = kifu("solve --effort 0.05 --format json", &problems)
        .exits(0)
        .lines();
    assert!(lines.len() > 1 && lines.iter().all(|line| line["recorded"] == "holds"));
    kifu("convert --to handout", &problems)
        .exits(0)
        .says("Black to play and gain a man.")
        .says("22-27");
}

#[test]
fn threads_change_nothing_in_the_output_or_its_order() {
    let folder = Folder::with(
        "a.pdn",
        [DRAUGHTS, BUSHI, "[GameType \"20\"] *\n"]
            .join("\n")
            .repeat(3),
    );
    folder.put("b.pdn", DRAUGHTS);
    let run = |threads| {
        folder
            .kifu(&format!(
                "analyze --effort 0.05 a.pdn b.pdn --format json --threads {threads}"
            ))
            .lines()
    };
    let alone = run(1);
    assert_eq!(run(5), alone);
    let mut records: Vec<_> = alone
        .iter()
        .map(|line| line["record"].as_u64().unwrap())
        .collect();
    records.dedup();
    assert_eq!(records, [1, 2, 4, 5, 7, 8, 1]);
}

#[test]
fn in_random_games_every_line_is_legal_and_every_problem_holds() {
    let (mut rng, solver) = (Rng::with_seed(22), Solver::new().effort(0.005));
    let (mut kinds, mut problems) = (std::collections::BTreeSet::new(), 0);
    for game in Game::all() {
        let mut record = generate::record(game, 70, &mut rng);
        let review = solver.analyze(&record).unwrap();
        for finding in review.findings() {
            let before = record
                .main_line()
                .position_before(finding.plies_before_line(), record.start());
            let end = finding
                .line()
                .iter()
                .try_fold(before.unwrap(), |position, step| position.after(&step.play))
                .unwrap();
            if let Some(plies) = finding.fact().wins_in() {
                assert!(
                    end.winner() == Some(finding.fact().side()) && finding.line().len() <= plies,
                    "{finding:?}"
                );
            }
            kinds.insert(finding.kind());
        }
        for problem in solver.problems(&record, &review).unwrap() {
            let read: Record = problem.to_text().parse().unwrap();
            assert_eq!(
                solver.solve_record(&read).unwrap().verdict(),
                Some(&Verdict::Holds),
                "{read}"
            );
            problems += 1;
        }
        let (plies, end) = (record.plies(), record.end().cloned());
        review.annotate(&mut record);
        let mut read: Record = record.to_text().parse().unwrap();
        assert!(
            read.is_valid() && (read.plies(), read.end()) == (plies, end.as_ref()),
            "{read}"
        );
        assert!(!review.annotate(&mut read), "{read}");
    }
    assert!(
        kinds
            .into_iter()
            .eq([FindingKind::Loses, FindingKind::Shot, FindingKind::Missed])
    );
    assert!(problems > 5, "{problems}");
}
