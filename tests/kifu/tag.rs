//! `kifu tag`

use crate::support::{Folder, fixture, kifu};

#[test]
fn three_spellings_of_an_event_become_one_and_no_other_byte_changes() {
    let records = |events: [&str; 3]| {
        let [one, two, three] = events;
        format!(
            "% Scanned.\r\n[Event  \"{one}\" ]\r\n[White \"Zoë\"]\r\n1.32-28   19-23\r\n\r\n\r\n\
             [Event \"Café cup\"] 1. 33-29 *\r\n\
             [White \"B\"][event \"{two}\"] 1. 31-26 99-1 {{faulty}} 2-0 {{after}}\r\n\
             [Event \"{three}\"]\r\n1. 31-27 {{never closed"
        )
    };
    let old = records(["Winter lge", "WINTER LEAGUE", "winter-league"]);
    let new = records(["Hiver à \\\"P\\\""; 3]);
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
    ];
    for encode in encodings {
        let folder = Folder::with("a.pdn", encode(&old));
        let command = "kifu tag a.pdn --event winter --set 'Event=Hiver à \"P\"'";
        assert_eq!(folder.shell(command).exits(0).bytes, encode(&new));
        folder.shell(&format!("{command} -o b.pdn")).exits(0);
        assert_eq!(
            [folder.bytes("a.pdn"), folder.bytes("b.pdn")],
            [encode(&old), encode(&new)]
        );
        folder
            .shell(&format!("{command} -w"))
            .exits(0)
            .says("Chose 3 of 4 records, and changed 3.");
        assert_eq!(folder.bytes("a.pdn"), encode(&new));
    }
}

#[test]
fn a_tag_is_added_and_removed_in_the_layout_of_its_record() {
    for (old, new) in [
        (
            "[A \"1\"]\n[B \"2\"]\n\n1. e1:e3 *\n",
            "[A \"1\"]\n[B \"2\"]\n[Site \"X\"]\n\n1. e1:e3 *\n",
        ),
        (
            "[A \"1\"]\r\n1. e1:e3 *",
            "[A \"1\"]\r\n[Site \"X\"]\r\n1. e1:e3 *",
        ),
        (
            "[A \"1\"] [B \"2\"]\n1. e1:e3",
            "[A \"1\"] [B \"2\"] [Site \"X\"]\n1. e1:e3",
        ),
        ("[A \"1\"] 1. e1:e3 *", "[A \"1\"] [Site \"X\"] 1. e1:e3 *"),
        (
            "1. e1:e3 *\n\n1. d2-d3 *",
            "[Site \"X\"]\n1. e1:e3 *\n\n[Site \"X\"]\n1. d2-d3 *",
        ),
    ] {
        assert_eq!(kifu("tag --set Site=X", old).exits(0).out, new);
        assert_eq!(kifu("tag --remove site", new).exits(0).out, old);
    }
}

#[test]
fn a_new_result_is_not_contradicted_and_a_translated_tag_is_the_one_that_is_set() {
    let old = "[Bianco \"A\"]\n[Result \"0-1\"]\n1. e1:e3 0-1\n";
    let run = kifu("tag --set Result=1-0 --set White=B", old).exits(0);
    assert_eq!(run.out, "[Bianco \"B\"]\n[Result \"1-0\"]\n1. e1:e3 1-0\n");
}

#[test]
fn records_are_chosen_by_number_and_by_what_happens_in_them() {
    let rounds = |filters: &str, input: String| {
        let out = kifu(&format!("tag --set Round=9 {filters}"), input)
            .exits(0)
            .out;
        let records = kifu("find --tag Round=9 --format json", out).lines();
        records
            .iter()
            .map(|one| one["record"].as_u64().unwrap())
            .collect::<Vec<_>>()
    };
    let text = fixture("league.bushi");
    for input in [kifu("convert --to jsonl", &text).out, text] {
        assert_eq!(rounds("--move d1:f3", input.clone()), [1, 2]);
        assert_eq!(rounds("--record 2- --player ada", input), [3, 4]);
    }
}

#[test]
fn several_files_are_joined_or_each_is_rewritten() {
    let folder = Folder::with("in/a.bushi", "1.e1:e3");
    folder.put(
        "in/b.pdn",
        b"[GameType \"20\"] [White \"Ren\xe9e\"] 1.32-28 *",
    );
    folder.kifu("tag in --set Site=X -o all.pdn").exits(0);
    folder
        .kifu("find all.pdn --tag Site=x --count")
        .says("2 of 2");
    assert!(folder.text("all.pdn").contains("Renée"));
    folder
        .kifu("tag in --set Site=X -o in/a.bushi")
        .exits(2)
        .says("`-w`");
    folder.kifu("tag -w in --set Site=X").exits(0);
    assert_eq!(folder.text("in/a.bushi"), "[Site \"X\"]\n1.e1:e3");
}

#[test]
fn what_cannot_be_done_is_refused_and_the_file_kept() {
    let old = b"[White \"Ren\xe9e\"]\n[GameType \"20\"]\n1. 32-28 *\n";
    let folder = Folder::with("a.pdn", old);
    for (arguments, code, words) in [
        ("", 2, "--set"),
        ("--set Event", 2, "NAME=VALUE"),
        ("--set ]=1", 2, "no tag's name"),
        ("--set A=1 --remove a", 2, "named twice"),
        ("--set A=1 --record 2", 2, "record 2"),
        ("--set Black=Иван", 2, "--encoding"),
        ("--set A=1 --player nobody", 1, "Chose 0"),
    ] {
        folder
            .kifu(&format!("tag -w a.pdn {arguments}"))
            .exits(code)
            .says(words);
        assert_eq!(folder.bytes("a.pdn"), old);
    }
    folder
        .kifu("tag a.pdn --set GameType=21")
        .says("put a fault into 1 record");
    let run = kifu(
        "tag --set Rules=first=white",
        "[Game \"Bushi\"] [Result \"1-0\"] *",
    );
    run.says("the other side has now won 1 record");
}
