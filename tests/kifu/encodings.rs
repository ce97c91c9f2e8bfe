//! An older encoding is guessed, the guess is named, and no rewrite makes it permanent.

use crate::support::{Folder, fixture};
use encoding_rs::{Encoding, WINDOWS_1251, WINDOWS_1257};

const GAMES: [&str; 2] = [
    "[GameType \"20\"] 1.32-28 *\n",
    "[Game \"Bushi\"] 1.e1:e3 *\n",
];
const LATVIANS: &str = "[White \"Jānis Bērziņš\"] [Black \"Pēteris Kalniņš\"] [Site \"Rīga\"] ";

fn encoded(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    let (bytes, _, is_lossy) = encoding.encode(text);
    assert!(!is_lossy, "{text}");
    bytes.into_owned()
}

#[test]
fn names_of_many_languages_are_read() {
    let cases = [
        ("windows-1257", "Jānis Bērziņš un Pēteris Kalniņš, Rīga"),
        ("windows-1250", "Michał Wiśniewski i Paweł Dębski, Łódź"),
        ("windows-1252", "François Lefèvre et Michaël Müller"),
        ("windows-1251", "Чемпионат СССР, Иванов"),
        ("ibm866", "Чемпионат СССР, Иванов"),
        ("koi8-r", "Чемпионат СССР, Иванов"),
    ];
    for ((label, event), game) in cases.into_iter().zip(GAMES.iter().cycle()) {
        let encoding = Encoding::for_label(label.as_bytes()).unwrap();
        let folder = Folder::with(
            "a.pdn",
            encoded(encoding, &format!("[Event \"{event}\"] {game}")),
        );
        folder.kifu("fmt a.pdn").exits(0).says(event);
    }
}

#[test]
fn every_command_names_its_guess_once() {
    let commands = "check; check --quiet; list; show; moves; replay; find --plies 0..; tree; stats; \
        fmt; fmt --check; fmt -w; convert --to json -o b.json; fix; dedup; sort -o a.pdn; split --by year -o out; \
        diff a.pdn; merge a.pdn";
    for (command, game) in commands.split("; ").zip(GAMES.iter().cycle()) {
        let folder = Folder::with(
            "a.pdn",
            encoded(WINDOWS_1257, &[LATVIANS, game].concat().repeat(2)),
        );
        let run = folder.kifu(&format!("{command} a.pdn"));
        let said = &run.err;
        assert!(
            said.contains("a.pdn: not UTF-8, so read as windows-1257"),
            "{command}: {said}"
        );
        assert_eq!(
            run.transcript().matches("1257").count(),
            1,
            "{command}: {said}"
        );
        let said = folder
            .kifu(&format!("{command} a.pdn --encoding cp1257"))
            .err;
        assert!(!said.contains("guess"), "{command}: {said}");
    }
}

#[test]
fn a_guess_is_one_warning_for_programs_and_can_be_denied() {
    for game in GAMES {
        let text = [game.repeat(10_000), [LATVIANS, game].concat().repeat(5_000)].concat();
        let folder = Folder::with("a.pdn", encoded(WINDOWS_1257, &text));
        let json = folder.kifu("check a.pdn --format json").out;
        let lines = json.lines().enumerate();
        let warned = lines.filter(|(_, line)| line.contains("read as windows-1257"));
        assert_eq!(warned.map(|(at, _)| at).collect::<Vec<_>>(), [10_000]);
        folder
            .kifu("check a.pdn --deny encoding")
            .exits(1)
            .says("a.pdn:10001:10");
        folder
            .kifu("check a.pdn --strict --encoding cp1257")
            .exits(0);
    }
}

#[test]
fn accents_count_wherever_in_the_file_they_come() {
    let first = format!("[White \"Misāns\"] {}", GAMES[0]);
    let text = [&first, &GAMES[1].repeat(40_000), LATVIANS, GAMES[0]].concat();
    let folder = Folder::with("a.pdn", encoded(WINDOWS_1257, &text));
    for script in [
        "kifu fmt a.pdn --record 1",
        "gzip < a.pdn | kifu fmt --record 1",
    ] {
        folder.shell(script).exits(0).says("Misāns");
    }
}

#[test]
fn a_wrong_guess_is_never_made_permanent() {
    let slip = "1. 32-28 19-23 2. 28x19 14x29 3. 37-32 10-14 4. 41-37 5-10 5. 46-41 14-19 6. 35-30 20-25 *";
    let text = format!("[White \"Misāns\"] [GameType \"20\"] {slip}\n{}", GAMES[1]);
    for command in [
        "fmt -w",
        "fix -w",
        "sort --by variant -o a.pdn",
        "convert --to text -o a.pdn",
    ] {
        let folder = Folder::with("a.pdn", encoded(WINDOWS_1257, &text));
        folder
            .kifu(&format!("{command} a.pdn"))
            .says("not UTF-8, so read as");
        let new = WINDOWS_1257.decode(&folder.bytes("a.pdn")).0.into_owned();
        assert!(new != text && new.contains("Misāns"), "{command}: {new}");
    }
}

#[test]
fn only_a_named_encoding_lets_a_file_become_utf8() {
    let russian = format!("[White \"A\"]\n{}", fixture("russian.pdn"));
    let old = encoded(WINDOWS_1251, &russian);
    let folder = Folder::with("a.pdn", &old);
    folder.put("names.tsv", "A\tBērziņš\n");
    folder.put("b.pdn", [LATVIANS, GAMES[1]].concat());
    folder.kifu("fmt --check a.pdn").exits(0);
    for command in [
        "fmt -w --names names.tsv a.pdn",
        "merge a.pdn b.pdn -o a.pdn",
        "sort a.pdn b.pdn -o a.pdn",
        "convert --to json a.pdn -o a.pdn",
    ] {
        folder
            .kifu(command)
            .exits(2)
            .says("is a guess")
            .says("once `--encoding` names it");
        assert_eq!(folder.bytes("a.pdn"), old, "{command}");
    }
    folder
        .kifu("fmt -w a.pdn --encoding cp1251")
        .exits(0)
        .says("from windows-1251 to UTF-8");
    assert_eq!(folder.text("a.pdn"), russian);
    for command in ["sort", "merge"] {
        folder
            .put("a.pdn", &old)
            .kifu(&format!("{command} a.pdn b.pdn -o a.pdn --encoding cp1251"))
            .exits(0);
        assert!(
            ["Образец", "Bērziņš"]
                .iter()
                .all(|word| folder.text("a.pdn").contains(word))
        );
    }
    // git can't pass the flag, so it merges such files line by line.
    folder
        .put("a.pdn", &old)
        .put("base", "")
        .shell("kifu git-merge base a.pdn b.pdn")
        .exits(1);
    assert!(String::from_utf8_lossy(&folder.bytes("a.pdn")).contains("Bērziņš"));
}

#[test]
fn a_file_that_mixes_encodings_is_not_written_anew() {
    let (utf8, legacy) = (
        fixture("russian.pdn").into_bytes(),
        b"[Event \"Caf\xe9\"] 1. c3-d4 *\n".to_vec(),
    );
    for mixed in [[&utf8[..], &legacy].concat(), [&legacy[..], &utf8].concat()] {
        let folder = Folder::with("a.pdn", &mixed);
        for command in ["fmt -w a.pdn", "sort a.pdn -o a.pdn"] {
            folder
                .kifu(command)
                .exits(2)
                .says("left as it is")
                .says("not UTF-8");
            assert_eq!(folder.bytes("a.pdn"), mixed);
        }
        folder.kifu("fmt -w a.pdn --encoding cp1252").exits(0);
        assert!(
            ["Образец", "Café"]
                .iter()
                .all(|word| folder.text("a.pdn").contains(word))
        );
    }
}

#[test]
fn a_named_encoding_leaves_a_utf8_record_with_one_accent_alone() {
    for game in GAMES {
        let legacy = encoded(WINDOWS_1257, &[LATVIANS, game].concat());
        let utf8 = format!("[White \"José\"] {game}").into_bytes();
        for mixed in [[&legacy[..], &utf8].concat(), [&utf8[..], &legacy].concat()] {
            let folder = Folder::with("a.pdn", mixed);
            folder.kifu("fmt -w a.pdn --encoding cp1257").exits(0);
            let text = folder.text("a.pdn");
            assert!(text.contains("José") && text.contains("Bērziņš"), "{text}");
        }
    }
}
