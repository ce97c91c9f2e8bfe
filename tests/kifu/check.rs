use crate::support::{Folder, check, codes, first_error, fixture, kifu, project};
use insta::assert_snapshot;

const BAD_MARK: &str = "[GameType \"20\"]\n1. 32x28 19x23 *\n";

#[test]
fn a_fault_shows_its_line_its_rule_its_board_and_its_cause() {
    assert_snapshot!(
        Folder::with("slip.pdn", fixture("slip.pdn"))
            .kifu("check slip.pdn")
            .transcript()
    );
}

#[test]
fn a_repeated_jump_points_at_the_earlier_one_and_names_the_rule_that_allows_it() {
    let text = "[Game \"Bushi\"]\n[FEN \"1M8/10/10/10/10/10/10/4P5/4g5/10 b\"]\n1. e2xe4 b10-b9\n2. e4xe2 *\n";
    assert_snapshot!(kifu("check", text).transcript());
}

#[test]
fn json_has_a_line_for_each_record() {
    let lines = Folder::with("slip.pdn", fixture("slip.pdn"))
        .kifu("check --format json slip.pdn")
        .exits(1)
        .lines();
    assert_snapshot!(serde_json::to_string_pretty(&lines).unwrap());
}

#[test]
fn short_is_one_line_for_editors() {
    let run = kifu(
        "check --format short",
        "[GameType \"20\"]\n{é} 1. 32-28 19-23 2. 37-32 *",
    )
    .exits(1);
    assert!(
        run.out
            .starts_with("-:2:23: error[must-capture]: White must capture, with `28x19`"),
        "{}",
        run.out
    );
    assert_eq!(run.out.lines().count(), 1);
}

#[test]
fn the_fixtures_are_valid_but_for_the_slip() {
    let records = Folder::new()
        .kifu(&format!(
            "check --strict --format json {}",
            project("fixtures").display()
        ))
        .lines();
    assert_eq!(records.len(), 12);
    for record in records {
        assert_eq!(
            record["valid"],
            !record["file"].as_str().unwrap().ends_with("slip.pdn"),
            "{record}"
        );
    }
}

#[test]
fn a_fault_ends_only_its_own_line() {
    let records = check(
        "[GameType \"20\"] 1. 32-28 (1. 31-27 19-23 2. 27-20) 19-23 (1... 18-12) 2. 28x19 *\n1. 33-29 *",
    );
    assert_eq!(
        (&records[0]["plies"], &records[1]["valid"]),
        (&3.into(), &true.into())
    );
    assert_eq!(codes(&records[0], "error"), ["occupied", "occupied"]);
    assert_eq!(
        first_error(&records[0])["variation"],
        serde_json::json!(["31-27", "19-23", "27-20"])
    );
}

#[test]
fn warnings_can_be_silenced_or_made_to_fail() {
    assert_eq!(
        kifu("check", BAD_MARK)
            .exits(0)
            .says("1 more like this")
            .out
            .matches("warning[")
            .count(),
        1
    );
    assert_eq!(kifu("check --allow wrong-mark", BAD_MARK).exits(0).out, "");
    kifu("check --deny wrong-mark", BAD_MARK).exits(1);
    kifu("check --deny prose", BAD_MARK).exits(0);
    kifu("check --strict", BAD_MARK).exits(1);
    kifu("check --strict --allow wrong-mark", BAD_MARK).exits(0);
    kifu("check --allow no-piece", BAD_MARK)
        .exits(2)
        .says("only warnings");
    kifu("check --deny wrong-mrak", BAD_MARK)
        .exits(2)
        .says("did you mean `wrong-mark`");
    assert_eq!(
        kifu("check --quiet", BAD_MARK)
            .says("2 warning[wrong-mark]")
            .out,
        ""
    );
}

#[test]
fn what_is_no_record_gets_one_message_and_exit_code_2() {
    let cases: [(&[u8], &str); 6] = [
        (b"", "no game record"),
        (b"{Only a comment.}\n", "no game record"),
        (b"Dear Sir, here are the games.\n", "no game record"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"\x01\x02\x03\x00\xff\x10\x11\x04\x05", "binary"),
        (b"[Event \"?\"]\n1. e4 e5 2. Nf3 Nc6 3. O-O *", "chess"),
    ];
    for (bytes, words) in cases {
        assert_eq!(
            kifu("check", bytes)
                .exits(2)
                .says(words)
                .err
                .lines()
                .count(),
            1
        );
    }
}

#[test]
fn an_unreadable_file_does_not_stop_the_run() {
    let run = Folder::with("good.pdn", fixture("english.pdn"))
        .kifu("check --format json missing.pdn good.pdn");
    let lines = run.exits(2).says("missing.pdn: no such file").lines();
    assert!(lines[0]["record"].is_null() && lines[1]["valid"] == true);
}

#[test]
fn a_file_that_was_cut_off_says_so() {
    let text = fixture("english.pdn");
    kifu("check", &text[..text.find("24-20").unwrap() + 3])
        .exits(1)
        .says("error[syntax]")
        .says("cut off");
    kifu("check", &text[..20 + 5])
        .exits(1)
        .says("error[unclosed]");
}

#[test]
fn threads_and_pipes_change_nothing() {
    let untagged = fixture("english.pdn")
        .replace("[GameType \"21\"]\n", "")
        .replace("17x10", "17-10")
        + "\n";
    let text = (untagged.repeat(150) + &fixture("slip.pdn") + &fixture("club.bushi")).repeat(8);
    let folder = Folder::with("-.pdn", &text);
    for command in [
        "check",
        "check --format json",
        "list",
        "fmt",
        "convert --to json --no-positions",
    ] {
        let expected = folder
            .feed(&format!("{command} --threads 1"), &text)
            .transcript();
        assert!(
            expected
                == folder
                    .kifu(&format!("{command} --threads 4 ./-.pdn"))
                    .transcript()
                    .replace("./-.pdn", "-"),
            "{command}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let run = Folder::with("a.pdn", fixture("english.pdn").repeat(500))
        .shell("kifu convert --to jsonl a.pdn | head -c 1");
    assert_eq!((run.out.as_str(), run.err.as_str()), ("{", ""));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let text = "[Event \"\x1b]0;title\x07\"]\n[Black \"\u{9b}31m\u{202e}\"]\n[GameType \"20\"]\n1. 32-28 {\x1b[2J} 19-\x1b *";
    let folder = Folder::with("a.pdn", text);
    folder.put("b.pdn", "1. 32-28 *");
    for command in [
        "check",
        "check --format short",
        "check --format json",
        "list",
        "show",
        "show --format svg",
        "convert --to json",
        "fix",
        "diff b.pdn",
    ] {
        let said = folder.kifu(&format!("{command} a.pdn")).transcript();
        assert!(
            !said.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']),
            "{command}: {said:?}"
        );
    }
}

#[test]
fn colour_comes_only_when_asked_for_or_on_a_terminal() {
    assert!(kifu("check --color always", BAD_MARK).out.contains("\x1b["));
    assert!(!kifu("check", BAD_MARK).out.contains('\x1b'));
}

#[test]
fn list_gives_a_line_for_each_record() {
    assert_snapshot!(
        kifu(
            "list",
            ["international.pdn", "club.bushi", "russian.pdn", "slip.pdn"]
                .map(fixture)
                .concat()
        )
        .transcript()
    );
}
