//! Very large records under a cap on memory, and broken ones in `split`.

use crate::support::{Folder, Run, check};

const KINGS: &str = "[GameType \"20\"] [FEN \"W:WK1:BK4\"] 1-6";
const BUSHI: &str = "[Game \"Bushi\"] d2-d3";

fn in_a_gigabyte(folder: &Folder, arguments: &str) -> Run {
    folder.shell(&format!("ulimit -v 1000000 && kifu {arguments}"))
}

#[test]
#[cfg(target_os = "linux")]
fn a_record_too_large_for_the_memory_is_refused_and_kept() {
    for (start, items, commands) in [
        (KINGS, 1_000_001, &["fmt -w a", "show a"][..]),
        (
            BUSHI,
            500_001,
            &["convert a --to json", "convert a --to html", "diff a a"],
        ),
        (KINGS, 250_001, &["merge a a -o a"]),
    ] {
        let text = format!("{start}{} *\n", "{}".repeat(items));
        let folder = Folder::with("a", &text);
        for command in commands {
            let run = in_a_gigabyte(&folder, command).exits(2);
            run.says("a:1:1: error[limit]").says("2 GB");
            assert!(folder.text("a") == text);
        }
        in_a_gigabyte(&folder, "check a").exits(0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn json_too_large_for_the_memory_spares_its_neighbours() {
    let moves = "\"1-6\",".repeat(2_000_000);
    let small = "{\"game\": \"bushi\", \"moves\": [\"e1:e3\"]}";
    let folder = Folder::with("a", format!("{{\"moves\": [{moves}\"4-9\"]}}\n{small}\n"));
    let run = in_a_gigabyte(&folder, "fmt a").exits(2);
    run.says("error[limit]").says("1. e1:e3");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes minutes unless it is optimised"]
fn the_worst_records_within_the_limits_fit_in_a_gigabyte() {
    let line = (" d9-d8 d3-d2 d8-d9 d2-d3".to_owned(), 4);
    let nested = ("(d2-c3".repeat(200) + &")".repeat(200), 600);
    for (piece, items) in [line, nested] {
        for (most, commands) in [
            (1_000_000, &["fmt a a"][..]),
            (
                500_000,
                &["convert a --to json", "convert a --to html", "diff a b"],
            ),
            (250_000, &["merge a b --base a"]),
        ] {
            let moves = piece.repeat((most - 10) / items);
            let folder = Folder::with("a", format!("{BUSHI}{moves} *"));
            folder.put("b", format!("{BUSHI}{{new}}{moves} *"));
            for command in commands {
                let run = in_a_gigabyte(&folder, &format!("{command} >/dev/null"));
                run.exits(command.starts_with("diff").into());
            }
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_handout_too_large_for_the_memory_is_refused() {
    let marked = " {[%match]} 4-9 {[%match]} 6-1 {[%match]} 9-4 {[%match]} 1-6".repeat(7000);
    let folder = Folder::with("a", format!("{KINGS}{marked} *"));
    let run = in_a_gigabyte(&folder, "convert a --to handout").exits(2);
    assert_eq!(run.says("over the limit").out, "");
}

#[test]
fn a_record_that_would_grow_past_the_limit_is_not_rewritten() {
    let text = format!("{KINGS} {{{}}} 4-9 6-1 9-4 *", "a".repeat((16 << 20) - 55));
    let folder = Folder::with("a", &text);
    let run = folder.kifu("fmt -w a").exits(2);
    run.says("too large for kifu to read back");
    assert!(folder.text("a") == text);
}

#[test]
fn one_broken_record_stops_no_split() {
    for (tag, moves) in [
        ("[GameType \"20\"]", "32-28"),
        ("[Game \"Bushi\"]", "e1:e3"),
    ] {
        let sound = |event, end| format!("{tag} [Event \"{event}\"]\n1. {moves} {end}*\n\n");
        for broken in [
            "[White \"Zed\n1. MOVES *",
            "[White \"Zed]\n1. MOVES *",
            "[White Zed\"]\n1. MOVES *",
            "[White \"Zed\"\n1. MOVES *",
            "[White \"Zed",
            "[White \"Zed\"] ( 1. MOVES",
            "[White \"Zed\"] 1. MOVES {open",
            "[White \"Zed\"] 1. MOVES 2",
        ] {
            let broken = format!("[Event \"A\"]\n{}\n\n", broken.replace("MOVES", moves));
            let text = [
                sound("A", ""),
                broken,
                sound("B", "{a} "),
                sound("A", "b} "),
            ]
            .concat();
            let folder = Folder::with("a", &text);
            folder.kifu("split a --by event -o parts").exits(0);
            let records = folder.kifu("check --format json parts").lines();
            assert_eq!(records.len(), check(&text).len(), "{text}");
            folder.shell("grep -r Zed parts").exits(0);
        }
    }
}
