//! The replayer's signals, set-ups and book, in a pseudo-terminal.

use crate::replay::{PATIENCE, Terminal};
use crate::support::{Folder, binary, fixture};
use insta::assert_snapshot;
use std::time::{Duration, Instant};

const GAMES: [&str; 2] = ["english.pdn", "club.bushi"];
const BUSHI_PROBLEM: &str = "10/10/10/4M5/4g5/10/10/10/10/10 b";

#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "it never came to pass");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn signal(folder: &Folder, name: &str, process: impl std::fmt::Display) {
    folder.shell(&format!("kill -s {name} {process}")).exits(0);
}

/// Runs a script in a shell with job control, in which `$0` is kifu.
fn shell(folder: &Folder, script: &str) -> Terminal {
    let kifu = binary().display().to_string();
    Terminal::spawn(folder, &["/bin/sh", "-m", "-c", script, &kifu])
}

#[test]
fn each_signal_that_ends_it_restores_the_terminal() {
    for name in GAMES {
        for ending in ["HUP", "INT", "QUIT", "TERM", "USR1"] {
            let folder = Folder::with(name, fixture(name));
            let mut terminal = shell(&folder, &format!("ulimit -c 0; exec $0 replay {name}"));
            terminal.sees("record ").press("cx\r").sees("(unsaved)");
            signal(&folder, ending, terminal.process());
            assert!(!terminal.ends());
            assert_eq!(folder.text(name), fixture(name));
            Terminal::replay(&folder, name).sees("There is unsaved work");
        }
    }
}

#[test]
fn a_stop_gives_the_terminal_back_and_fg_redraws_it() {
    for name in GAMES {
        let folder = Folder::with(name, fixture(name));
        // The inner shell must stop too, or the outer one would wait for ever.
        let job = format!("/bin/sh -c \"$0 replay {name}; exit\"");
        let mut terminal = shell(&folder, &format!("{job}; echo Away; read line; fg"));
        let before = terminal
            .sees("record ")
            .press("cx\r")
            .sees("(unsaved)")
            .text();
        terminal.press("\x1a").sees("Away").is_restored();
        assert_eq!(terminal.press("\n").sees("? keys").text(), before);
        assert!(
            terminal
                .press("q")
                .sees("unsaved changes")
                .press("n")
                .ends()
        );

        let job = format!("/bin/sh -c \"echo \\$\\$ >pid; exec $0 replay {name}\"");
        let mut terminal = shell(&folder, &format!("{job}; echo Away; read line; fg"));
        terminal.sees("record ");
        signal(&folder, "TSTP", folder.text("pid").trim());
        terminal.sees("Away").is_restored();
        assert!(terminal.press("\n").sees("? keys").press("q").ends());
    }
}

#[test]
fn ctrl_z_does_not_stop_it_where_no_shell_could_go_on() {
    let folder = Folder::with("a.pdn", fixture("english.pdn"));
    let mut terminal = Terminal::replay(&folder, "a.pdn");
    assert!(terminal.press("\x1a?").sees("autoplay").press(" q").ends());
}

#[test]
fn it_ends_when_its_terminal_closes_while_sighup_is_ignored() {
    let folder = Folder::with("a.pdn", fixture("english.pdn"));
    let pty = portable_pty::native_pty_system().openpty(Default::default());
    let pty = pty.unwrap();
    let mut command = portable_pty::CommandBuilder::new("/bin/sh");
    command.args(["-c", "trap '' HUP; exec $0 replay a.pdn"]);
    command.arg(binary());
    command.cwd(folder.path(""));
    command.env("TERM", "xterm");
    let mut child = pty.slave.spawn_command(command).unwrap();
    eventually(|| {
        !format!("{:?}", pty.master.get_termios().unwrap().local_flags).contains("ICANON")
    });
    drop(pty);
    eventually(|| child.try_wait().unwrap().is_some());
    assert_eq!(child.wait().unwrap().exit_code(), 2);
}

#[test]
fn a_dumb_terminal_gets_the_plain_output() {
    for name in GAMES {
        let folder = Folder::with(name, fixture(name));
        let plain = folder.kifu(&format!("replay {name} --ascii")).exits(0).out;
        let mut terminal = shell(&folder, &format!("TERM=dumb $0 replay {name} --ascii"));
        assert!(terminal.ends());
        let last_lines: Vec<_> = plain.lines().rev().take(8).collect();
        assert!(
            last_lines
                .iter()
                .all(|line| terminal.text().contains(line.trim_end()))
        );
        let mut terminal = shell(&folder, &format!("TERM=dumb $0 replay --new {name}"));
        assert!(!terminal.sees("needs a terminal").ends());
    }
}

#[test]
fn a_draughts_problem_is_set_up_and_solved_in_a_new_record() {
    let folder = Folder::with("a.pdn", fixture("international.pdn"));
    let mut terminal = Terminal::replay(&folder, "a.pdn --color never");
    terminal.press("E32 37 3 \r").sees("Black has no piece");
    terminal.press("\t\t22 51 ").sees("no square 51");
    terminal.press("\r").sees("crowning row, on 3");
    assert_snapshot!(terminal.press("3xt").sees("Black to move").text());
    terminal.press("t\r").sees("Legal:");
    terminal.press("32-28\r22x33\r\x13").sees("Who won?");
    terminal.press("n").sees("Saved");
    let saved = folder.text("a.pdn");
    assert!(saved.starts_with(&fixture("international.pdn")));
    assert!(saved.contains("[FEN \"W:W32,37:B22\"]"), "{saved}");
    assert!(saved.ends_with("1. 32-28 22x33 *\n"), "{saved}");
    folder.kifu("check a.pdn").exits(0);
}

#[test]
fn a_bushi_problem_is_set_up_with_the_mouse_and_solved() {
    let folder = Folder::new();
    let mut terminal = Terminal::replay(&folder, "--new a.bushi --color never");
    terminal.press("\r\r\r\r").sees("Legal:");
    terminal
        .press("\x1b")
        .sees("? keys")
        .press("e")
        .sees("Set-up");
    terminal
        .press("e5 ")
        .sees("every small white piece is on the board");
    terminal.click_on("wipe").click_on("large black");
    // e6, and e5 twice.
    terminal.click(20, 9).click(20, 11).click(20, 11);
    assert_snapshot!(
        terminal
            .click_on("medium white")
            .press("e7 ")
            .sees("□○○○△")
            .text()
    );
    terminal.click_on("the solution").sees("Legal:");
    terminal.press("e6-e5\re7-e8\r\x13").sees("Who won?");
    terminal.press("n").sees("Saved");
    let saved = folder.text("a.bushi");
    assert!(
        saved.contains(&format!("[FEN \"{BUSHI_PROBLEM}\"]")),
        "{saved}"
    );
    assert!(saved.ends_with("1. e6-e5 e7-e8 *\n"), "{saved}");
    assert_eq!(saved.matches("[Game ").count(), 1);
}

#[test]
fn a_new_record_starts_from_a_fen() {
    let folder = Folder::new();
    let mut terminal = Terminal::replay(&folder, "--new a.pdn --fen W:W46,32:B22");
    assert!(!terminal.sees("Which game?").text().contains("English"));
    terminal
        .press("\r")
        .sees("Legal:")
        .press("32-28\r\x13n")
        .sees("Saved");
    assert!(folder.text("a.pdn").contains("[FEN \"W:W46,32:B22\"]"));

    let mut terminal = shell(
        &folder,
        &format!("$0 replay --new a.bushi --fen '{BUSHI_PROBLEM}'"),
    );
    terminal.sees("twice in a game?").press("\r").sees("Legal:");
    terminal.press("e6-e5\r\x13n").sees("Saved");
    assert!(folder.text("a.bushi").contains(BUSHI_PROBLEM));
    folder.kifu("check a.pdn a.bushi").exits(0);

    for (flags, why) in [
        ("--game english --fen W:W46:B1", "no playing square 46"),
        ("--fen nonsense", "no position of any game"),
    ] {
        let mut terminal = Terminal::run(&folder, &format!("replay --new b.pdn {flags}"));
        assert!(!terminal.sees(why).ends());
    }
}

const ARCHIVE: &str = r#"[Event "Cup"] [GameType "20"] 1.32-28 17-21 2-0
[Event "Open"] [GameType "20"] 1. 32-28 19-23 1-1
[Event "Open"] [GameType "20"] 1. 33-29 19-23 0-2
[Event "Cup"] [Game "Bushi"] 1. e1:e3 d9-d8 1-0
[Event "Open"] [Game "Bushi"] 1. d2-d3 d9-d8 *
[Event "Open"] [Game "Bushi"] 1. e1:e3 e9-e8 0-1
"#;

#[test]
fn the_book_shows_what_was_played_and_is_followed() {
    let folder = Folder::with("book.pdn", ARCHIVE);
    folder.put(
        "a.pdn",
        "[GameType \"20\"] 1. 32-28 *\n\n[Game \"Bushi\"] *\n",
    );
    let mut terminal = Terminal::replay(&folder, "a.pdn --book book.pdn --color never");
    assert_snapshot!(terminal.sees("Book: 3 games").text());
    assert!(
        !terminal
            .press("w")
            .sees("Book: 2 games")
            .text()
            .contains("unsaved")
    );
    terminal
        .press("W")
        .sees(">19-23")
        .press("ww")
        .sees("no move here");
    assert_snapshot!(terminal.press("]").sees(">e1:e3").text());
    terminal
        .click_on("d2-d3")
        .sees(">d9-d8")
        .press("ws")
        .sees("Saved");
    let saved = folder.text("a.pdn");
    assert!(saved.contains("1. 32-28 19-23 *") && saved.contains("1. d2-d3 d9-d8 *"));
    let mut terminal = Terminal::run(&folder, "replay a.pdn --book none.pdn");
    assert!(!terminal.sees("none.pdn").ends());
}

#[test]
fn the_filter_saves_its_hits_to_a_new_file() {
    let folder = Folder::with("a.pdn", ARCHIVE);
    let mut terminal = Terminal::replay(&folder, "a.pdn --record 4");
    terminal.press("cMine.\r/cup").sees("2 of 6 records");
    terminal.press("\x13a.pdn\r").sees("exists already");
    terminal
        .press("\x15cup.pdn\r")
        .sees("Saved 2 records to cup.pdn");
    let saved = folder.text("cup.pdn");
    assert!(
        saved.starts_with(ARCHIVE.lines().next().unwrap()),
        "{saved}"
    );
    assert!(saved.contains("{Mine.} 1. e1:e3 d9-d8") && !saved.contains("Open"));
    assert_eq!(folder.text("a.pdn"), ARCHIVE);
}
