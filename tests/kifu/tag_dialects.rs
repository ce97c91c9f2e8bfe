//! Tags and positions as other programs and other languages write them, and the near misses.

use crate::support::{Folder, check, codes, first_error, kifu, verdicts};
use kifu::{Record, Score, TagRole};
use serde_json::Value;

/// The one record of `text`, once `fmt -w` and JSON have been seen to keep its meaning.
#[track_caller]
fn read(text: &str) -> Value {
    let mut records = check(text);
    assert_eq!(records.len(), 1, "{text}");
    let folder = Folder::with("a.pdn", text);
    let run = folder.kifu("fmt -w a.pdn");
    let written = folder.text("a.pdn");
    assert_eq!(written, kifu("fmt", text).out, "{}", run.transcript());
    let json = kifu("convert --to jsonl", text).out;
    assert_eq!(kifu("convert --to text", &json).out, written, "{text}");
    let again = check(&written);
    assert_eq!(verdicts(&again), verdicts(&records), "{written}");
    let winner = |text: &str| kifu("convert --to jsonl", text).lines()[0]["winner"].clone();
    assert_eq!(winner(&written), winner(text), "{written}");
    records[0]["winner"] = winner(text);
    records[0].clone()
}

#[track_caller]
fn assert_valid(text: &str, warnings: &[&str]) -> Value {
    let record = read(text);
    assert_eq!(record["valid"], true, "{text}\n{record}");
    assert_eq!(codes(&record, "warning"), warnings, "{text}");
    record
}

#[track_caller]
fn assert_fault(text: &str, code: &str) {
    assert_eq!(first_error(&check(text)[0])["code"], code, "{text}");
}

fn bushi_start() -> String {
    kifu::Game::named("bushi").unwrap().start().fen()
}

fn bushi_move() -> String {
    let moves = kifu("moves --game bushi", "").out;
    moves.split_whitespace().next().unwrap().to_owned()
}

#[test]
fn a_game_is_named_in_words() {
    for (tags, moves, game) in [
        (r#"[Variant "Standard"]"#, "32-28", "international"),
        (
            r#"[Variant "From Position"] [FEN "W:W28:B9"]"#,
            "28-22",
            "international",
        ),
        (r#"[Variant "Frysk!"]"#, "46-41", "frysk"),
        (r#"[Variant "breakthrough"]"#, "32-28", "breakthrough"),
        (r#"[Variant "Brazilian"]"#, "c3-d4", "brazilian"),
        (r#"[Variant "Pool"]"#, "c3-d4", "pool"),
        (r#"[Variant "Pool"]"#, "b6-a5", "pool"),
        (r#"[Game "Russian draughts"]"#, "c3-d4", "russian"),
        (r#"[GameType "40"] [Variant "Frysk!"]"#, "46-41", "frysk"),
        (
            r#"[GameType "99"] [Variant "Antidraughts"]"#,
            "32-28",
            "antidraughts",
        ),
        (
            r#"[GameType "40"] [Variant "Standard"]"#,
            "32-28",
            "frisian",
        ),
        (
            r#"[GameType "20"] [Variant "Keller"]"#,
            "32-28",
            "international",
        ),
        (r#"[Variant "Bushi"]"#, &bushi_move(), "bushi"),
    ] {
        let record = assert_valid(&format!("{tags} 1. {moves} *"), &[]);
        assert_eq!(record["game"], game, "{tags}");
    }
    let overruled = r#"[GameType "25"] [Variant "Frisian"] 1. c3-d4 *"#;
    assert_eq!(assert_valid(overruled, &["tag-differs"])["game"], "russian");
    let other_site = r#"[Variant "Standard"] 1. 11-15 23-19 *"#;
    assert_eq!(check(other_site)[0]["game"], "english");
}

#[test]
fn naming_another_game_takes_the_variant_away() {
    let text = r#"[GameType "20"] [Variant "Antidraughts"] 1. 32-28 *"#;
    let written = kifu("fmt --game international", text).out;
    assert_eq!(check(written)[0]["game"], "international");
}

#[test]
fn a_foreign_game_is_a_fault_and_a_title_is_not() {
    for tag in [r#"Game "Kōnane""#, r#"Variant "Dameo""#, r#"Game "chess""#] {
        assert_fault(&format!("[{tag}] 1. c3-d4 *"), "unknown-game");
    }
    for title in ["12", "Final", "The Chess Player's Mistake"] {
        assert_eq!(
            check(format!("[Game \"{title}\"] 1. c3-d4 *"))[0]["valid"],
            true
        );
    }
    let warned = check(r#"[Game "Kolowis"] 1. c3-d4 *"#);
    assert!(warned[0]["diagnostics"].to_string().contains("Kolowis"));
}

#[test]
fn the_moves_tell_who_starts_under_a_long_game_type() {
    let tags = r#"[GameType "20,B,10,10,N2,0"] [Result "2-0"]"#;
    for (moves, winner) in [("32-28 19-23", "white"), ("19-23 32-28", "black")] {
        assert_eq!(
            assert_valid(&format!("{tags} 1. {moves} *"), &[])["winner"],
            winner
        );
    }
    assert_eq!(check(format!("{tags} 1. 32-28 33-29 *"))[0]["valid"], false);
}

#[test]
fn lidraughts_clocks_and_results_are_kept() {
    let text = "[Result \"0-2\"]\n[GameType \"40\"]\n[TimeControl \"180+2\"]\n\n\
        1. 31-26 {[%clock w0:03:00 B0:03:00]} 20-25 { [%clk 0:02:58] } 0-2\n";
    assert_eq!(assert_valid(text, &[])["winner"], "black");
    kifu("fmt", text).says("[%clock w0:03:00 B0:03:00]");
}

#[test]
fn a_damaged_tag_is_a_tag_and_leaves_no_litter() {
    for damaged in [
        "[[White \"A\"]",
        "[[White \"A\"]]",
        "[White \"A\"]]",
        "White \"A\"]",
        "[White \"A\"",
        "[\nWhite \"A\"]",
        "[White \"A\"\n]",
        "[White Team Name \"Y\"]\n[White \"A\"]",
    ] {
        for game in ["[GameType \"20\"]", "[Game \"Bushi\"]"] {
            for text in [
                format!("{damaged}\n{game}\n*"),
                format!("{game}\n{damaged}\n*"),
            ] {
                let record = check(&text).remove(0);
                assert_eq!(record["tags"]["White"], "A", "{text}");
                assert_eq!(record["valid"], true, "{text}");
                let folder = Folder::with("a.pdn", &text);
                folder.kifu("fmt -w a.pdn").exits(0);
                assert!(!folder.text("a.pdn").contains('{'), "{text}");
                assert!(
                    codes(&record, "warning").contains(&"tag-quotes".into()),
                    "{text}"
                );
            }
        }
    }
    assert_fault("[White \"A\n[GameType \"20\"] 1. 32-28 *", "unclosed");
    let aside = check("[GameType \"20\"] 1. 32-28 [see the \"Keller\"] 19-23 *");
    assert_eq!((aside.len(), &aside[0]["plies"]), (1, &Value::from(2)));
}

#[test]
fn written_line_ends_are_space_and_are_reported_once() {
    let bushi = format!("[Game \"Bushi\"]\\r\n\\r\n1. {}\\r\n*\\r\n", bushi_move());
    for text in [
        "[GameType \"20\"]\\r\n\\r\n1. 32-28\\r\n19-23 \\r\n2.\\r\n28x19 2-0\\r\n\\r\n",
        r#"[GameType "25"]\r\n\r\n1. c3-d4\nf6-e5 *\n"#,
        &bushi,
    ] {
        assert_valid(text, &["written-line-end"]);
        assert!(!kifu("fmt", text).out.contains('\\'), "{text}");
        let said = kifu("check", text.repeat(3)).transcript();
        assert_eq!(said.matches("[written-line-end]:").count(), 1, "{said}");
    }
    kifu("fmt", r#"[GameType "20"] 1. 32-28 C:\new *"#).says(r"C:\new");
    for slip in [r"32\28", r"32-2\r", r"32-\n28x"] {
        assert_eq!(
            check(format!("[GameType \"20\"] 1. {slip} *"))[0]["valid"],
            false,
            "{slip}"
        );
    }
}

#[test]
fn weighted_draws_are_results() {
    for result in [
        "1+ - 1-",
        "1- - 1+",
        "1 1/2 - 1/2",
        "1/2 - 1 1/2",
        "1.01-0.99",
        "-0.98-1.02",
    ] {
        let start = format!("[GameType \"20\"] [Result \"{result}\"] 1. 32-28 19-23");
        for (end, warnings) in [("*", &[][..]), ("1-1", &[]), (result, &["odd-result"])] {
            let record = assert_valid(&format!("{start} {end}\n"), warnings);
            assert_eq!(
                (&record["result"], &record["plies"]),
                (&result.into(), &2.into())
            );
        }
        assert_eq!(
            codes(&check(format!("{start} 2-0"))[0], "warning"),
            ["result-differs"]
        );
    }
    assert_valid(
        r#"[GameType "20"] [Result "1+ - 1+"] 1. 32-28 *"#,
        &["unknown-result"],
    );
}

#[test]
fn a_fen_dialect_is_written_in_the_standard_form() {
    for (dialect, standard) in [
        ("W:W:W32:B19", "W:W32:B19"),
        ("B:B:W32:B19:H0:F1", "B:W32:B19:H0:F1"),
        ("BB:W32:B19", "B:W32:B19"),
        ("B:W6,K10.", "B:W6,K10:B"),
        ("W:W32,33,B19", "W:W32,33:B19"),
        ("W:W32 BK19", "W:W32:BK19"),
        ("W;W32;B19", "W:W32:B19"),
        ("W:W32.:B19:", "W:W32:B19"),
        ("W:WK31-K33:B19", "W:WK31-33:B19"),
    ] {
        let text = format!("[GameType \"20\"] [FEN \"{dialect}\"] *");
        assert_valid(&text, &["odd-fen"]);
        kifu("fmt", &text).says(&format!("[FEN \"{standard}\"]"));
    }
    for fen in [
        "W:B:W32:B19",
        "W:W32:W19",
        "W:W:W32",
        "W:W:W32:W19",
        "W32:B19",
        "W:W",
        "W:W31-K33:B19",
        "W:W32,B",
        "W:W32,?19",
        "W:W32:B19:B20",
        "W:WK28,50:B1:+0+228",
    ] {
        assert_fault(&format!("[GameType \"20\"] [FEN \"{fen}\"] *"), "bad-fen");
    }
    kifu("check", r#"[GameType "20"] [FEN "W:W32:WK19"] *"#).says("`BK19`");
}

#[test]
fn a_bushi_fen_has_dialects_too() {
    let (start, first) = (bushi_start(), bushi_move());
    let text = |fen: &str| format!("[Game \"Bushi\"] [FEN \"{fen}\"] {first} *");
    for ending in [".", " b", " - 0 12"] {
        assert_valid(&text(&format!("{start}{ending}")), &["odd-fen"]);
    }
    kifu("fmt", text(&format!("{start} - 0 12"))).says(&format!("12. {first}"));
    assert_valid(&text(&start.replace(" b", " ?")), &["assumed-side"]);
    for ending in [" w", " 12"] {
        assert_fault(&text(&format!("{start}{ending}")), "bad-fen");
    }
}

#[test]
fn frisian_counters_bind_the_king_that_they_name() {
    let text = |counters: &str, moves: &str| {
        format!("[GameType \"40\"] [FEN \"W:WK28,50:BK4,1:H0:F1:{counters}\"] 1. {moves} *")
    };
    assert_valid(&text("+0+0", "28-33 1-6 2. 33-38"), &[]);
    assert_valid(&text("+0+228", "28-33 1-6 2. 50-45 4-9 3. 33-38"), &[]);
    assert_fault(&text("+0+328", "28-33"), "king-moves");
    assert_fault(&text("+0+3", "28-33"), "king-moves");
    assert_fault(&text("+34+0", "28-33 4-9"), "king-moves");
    assert_eq!(read(&text("+0+328", "28-33"))["valid"], false);
    for counters in ["+0+229", "+0+428", "+228+0", "+0"] {
        assert_fault(&text(counters, "50-45"), "bad-fen");
    }
}

#[test]
fn a_fens_move_number_yields_to_a_written_one() {
    let tags = r#"[GameType "20"] [FEN "W:W32,33:B18,19:H0:F45"]"#;
    for (moves, written) in [("32-28", "45. 32-28"), ("1. 32-28", "\n1. 32-28")] {
        assert_valid(&format!("{tags} {moves} *"), &[]);
        kifu("fmt", format!("{tags} {moves} *")).says(written);
    }
}

const LANGUAGES: [[&str; 5]; 8] = [
    ["Bianco", "Nero", "Evento", "Data", "Risultato"],
    ["Blancs", "Noirs", "Événement", "Date", "Résultat"],
    ["Wit", "Zwart", "Toernooi", "Datum", "Uitslag"],
    ["Weiß", "Schwarz", "Turnier", "Datum", "Ergebnis"],
    ["Blancas", "Negras", "Torneo", "Fecha", "Resultado"],
    ["Brancas", "Pretas", "Torneio", "Data", "Resultado"],
    ["Белые", "Чёрные", "Турнир", "Дата", "Результат"],
    ["БЕЛЫЕ", "черные", "СОРЕВНОВАНИЕ", "дата", "РЕЗУЛЬТАТ"],
];

#[test]
fn tags_are_found_in_other_languages_before_and_after_fmt() {
    let tags = |[white, black, event, date, result]: [&str; 5]| {
        format!(
            "[{white} \"Ada\"] [{black} \"Bob\"] [{event} \"Cup\"] [{date} \"1999.01.02\"] \
            [{result} \"0-1\"]"
        )
    };
    let bushi = format!("[Game \"Bushi\"] 1. {} *", bushi_move());
    for game in ["[GameType \"25\"] 1. c3-d4 *", &bushi] {
        let standard = tags(["White", "Black", "Event", "Date", "Result"]) + game;
        let expected = kifu("list", &standard).out;
        for names in LANGUAGES {
            let folder = Folder::with("a.pdn", tags(names) + game);
            assert_eq!(
                kifu("list", folder.text("a.pdn")).out,
                expected,
                "{names:?}"
            );
            folder.kifu("fmt -w a.pdn").exits(0);
            let written = folder.text("a.pdn");
            assert_eq!(kifu("list", &written).out, expected, "{written}");
            let [one, other]: [Record; 2] = [&written, &standard].map(|text| text.parse().unwrap());
            assert_eq!(one.tag_for(TagRole::Date), Some("1999.01.02"));
            assert_eq!(one.title(), other.title());
        }
    }
}

#[test]
fn a_translated_result_is_checked_and_edited_like_the_standard_one() {
    let text = |tags: &str, end: &str| format!("[GameType \"22\"] {tags} 1. 21-17 {end}");
    let words = assert_valid(&text("[Risultato \"Patta\"]", "1/2-1/2"), &[]);
    assert_eq!(words["result"], "1/2-1/2");
    let both = assert_valid(&text("[Risultato \"0-1\"] [Result \"1-0\"]", "*"), &[]);
    assert_eq!(both["winner"], "white");
    assert_valid(&text("[Risultato \"0-1\"]", "1-0"), &["result-differs"]);
    let mut record: Record = text("[Risultato \"0-1\"]", "*").parse().unwrap();
    record.set_score(Score::Draw);
    assert_eq!(
        (record.score(), record.tag("Risultato")),
        (Some(Score::Draw), Some("1/2-1/2"))
    );
}

#[test]
fn translated_names_tell_games_with_the_same_moves_apart() {
    let game = |tags: &str| -> Record {
        let text = format!("{tags} [GameType \"20\"] 1. 32-28 19-23 2. 28x19 14x23 *");
        text.parse().unwrap()
    };
    let standard = game(r#"[White "Ada Lund"] [Black "Bob Moor"] [Date "1999.01.02"]"#);
    let same = game(r#"[Wit "Ada Lund"] [Zwart "Bob Moor"] [Datum "02.01.1999"]"#);
    let other = game(r#"[Wit "Cleo Nash"] [Zwart "Dirk Post"] [Datum "05.06.2004"]"#);
    assert!(kifu::same_game(&standard, &same));
    assert!(!kifu::same_game(&standard, &other));
}
