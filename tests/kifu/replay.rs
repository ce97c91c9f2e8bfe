//! The real binary in a pseudo-terminal.

use crate::support::{Folder, binary, fixture};
use insta::assert_snapshot;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

const RIGHT: &str = "\x1b[C";
const DOWN: &str = "\x1b[B";
const UP: &str = "\x1b[A";
/// Only a test that fails waits this long.
pub const PATIENCE: Duration = Duration::from_secs(20);

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

impl Terminal {
    pub fn run(folder: &Folder, arguments: &str) -> Terminal {
        let binary = binary().display().to_string();
        let words: Vec<_> = [binary.as_str()]
            .into_iter()
            .chain(arguments.split(' '))
            .collect();
        Terminal::spawn(folder, &words)
    }

    pub fn process(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Ends it with no chance to tidy up, as a power cut would.
    pub fn kill(&mut self) {
        let kill = format!("kill -KILL {}", self.process());
        Folder::new().shell(&kill).exits(0);
        self.child.wait().unwrap();
    }

    pub fn spawn(folder: &Folder, words: &[&str]) -> Terminal {
        let pty = native_pty_system().openpty(size(80, 24)).unwrap();
        let mut command = CommandBuilder::new(words[0]);
        command.args(&words[1..]);
        command.cwd(folder.path(""));
        command.env_clear();
        command.env("TERM", "xterm-256color");
        command.env("XDG_STATE_HOME", folder.path(".state"));
        let (sender, output) = channel();
        let mut screen = pty.master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = screen.read(&mut bytes)
                && sender.send(bytes[..length].to_vec()).is_ok()
            {}
        });
        let (child, keyboard) = (
            pty.slave.spawn_command(command).unwrap(),
            pty.master.take_writer().unwrap(),
        );
        Terminal {
            child,
            master: pty.master,
            keyboard,
            output,
            parser: vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
        }
    }

    pub fn replay(folder: &Folder, arguments: &str) -> Terminal {
        let mut terminal = Terminal::run(folder, &format!("replay {arguments}"));
        terminal.sees("record ");
        terminal
    }

    pub fn text(&self) -> String {
        self.parser
            .screen()
            .rows(0, 200)
            .map(|row| row.trim_end().to_owned() + "\n")
            .collect()
    }

    /// Waits for some words on a picture that is finished, which ratatui ends by hiding or placing
    /// the cursor.
    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Terminal {
        let mut is_finished = false;
        loop {
            let is_seen = self.text().contains(words);
            match self.output.recv_timeout(if is_seen {
                Duration::from_millis(if is_finished { 20 } else { 250 })
            } else {
                PATIENCE
            }) {
                Ok(bytes) => {
                    self.parser.process(&bytes);
                    is_finished = bytes.windows(5).any(|code| code == b"\x1b[?25");
                }
                Err(_) if is_seen => return self,
                Err(_) => panic!("no {words:?} on:\n{}", self.text()),
            }
        }
    }

    #[track_caller]
    pub fn lacks(&mut self, all_words: &[&str]) -> &mut Terminal {
        let text = self.text();
        for words in all_words {
            assert!(!text.contains(words), "{words:?} on:\n{text}");
        }
        self
    }

    pub fn press(&mut self, keys: &str) -> &mut Terminal {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn click(&mut self, column: usize, row: usize) -> &mut Terminal {
        self.press(&format!(
            "\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m",
            column + 1,
            row + 1
        ))
    }

    pub fn click_on(&mut self, words: &str) -> &mut Terminal {
        let text = self.text();
        let (row, line) = text
            .lines()
            .enumerate()
            .find(|(_, line)| line.contains(words))
            .unwrap();
        self.click(line[..line.find(words).unwrap()].chars().count(), row)
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Terminal {
        self.parser
            .screen_mut()
            .set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.parser.process(b"\x1b[2J");
        self.master.resize(size(columns, rows)).unwrap();
        self
    }

    /// Waits for the end, and checks that the terminal is as it was.
    #[track_caller]
    pub fn ends(&mut self) -> bool {
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("it goes on:\n{}", self.text()),
            }
        }
        self.is_restored();
        self.child.wait().unwrap().success()
    }

    #[track_caller]
    pub fn is_restored(&self) {
        let screen = self.parser.screen();
        assert!(
            !screen.alternate_screen() && !screen.hide_cursor(),
            "{}",
            self.text()
        );
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON"));
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

fn with(name: &str) -> Folder {
    Folder::with(name, fixture(name))
}

#[test]
fn a_game_is_stepped_through_annotated_and_saved() {
    let neighbour = b"[Event  \"Caf\xe9\"]\r\n1.32-28   *\r\n\r\n";
    let folder = Folder::with(
        "a.pdn",
        [
            neighbour,
            fixture("international.pdn")
                .replace('\n', "\r\n")
                .as_bytes(),
        ]
        .concat(),
    );
    let mut terminal = Terminal::replay(&folder, "a.pdn --record 2");
    terminal
        .press(&RIGHT.repeat(4))
        .sees("> 3. 29-24?!")
        .press(DOWN)
        .sees("> 3. 30-25")
        .press(RIGHT)
        .sees("is quieter.");
    terminal
        .press("m20-25\r")
        .sees("can't land")
        .press("\x7f4\r")
        .sees("A new variation");
    terminal
        .press("cDéjà vu.\r")
        .sees("(unsaved)")
        .press("!?!\r")
        .press("s")
        .sees("Saved a.pdn")
        .press("q");
    assert!(terminal.ends());
    let saved = folder.bytes("a.pdn");
    assert!(saved.starts_with(neighbour) && saved.ends_with(b"47x38x24x13x36\r\n14-20 *\r\n"));
    let words = encoding_rs::WINDOWS_1252
        .decode(&saved)
        .0
        .replace("\r\n", " ");
    assert!(
        words.contains("(3... 7-11) (3... 20-24?! {Déjà vu.}) 4. 39-33)"),
        "{words}"
    );
}

#[test]
fn the_screens_fit_80_by_24() {
    assert_snapshot!(
        "international",
        Terminal::replay(&with("international.pdn"), "international.pdn --ply 15")
            .sees("Two men")
            .text()
    );
    assert_snapshot!(
        "bushi",
        Terminal::replay(&with("club.bushi"), "club.bushi --ascii --color never")
            .press(":6\r")
            .sees("Bonus")
            .text()
    );
    assert_snapshot!(
        "canadian",
        Terminal::replay(&with("canadian.pdn"), "canadian.pdn --color never")
            .press("Gfm")
            .sees("Legal")
            .text()
    );
    assert_snapshot!(
        "fault",
        Terminal::replay(&with("slip.pdn"), "slip.pdn --color never")
            .press("G")
            .sees("help:")
            .text()
    );
    assert_snapshot!(
        "keys",
        Terminal::replay(&with("english.pdn"), "english.pdn --color never")
            .press("?")
            .sees("autoplay")
            .text()
    );
}

#[test]
fn the_material_is_shown_at_any_size() {
    let text = "[GameType \"20\"]\n[FEN \"W:W28,31-40,K41,K42:B1,23,K5\"]\n1. 28x19 *";
    let folder = Folder::with("a.pdn", text);
    let mut terminal = Terminal::replay(&folder, "a.pdn");
    terminal.sees(" White 11+2K, Black 2+1K ");
    terminal
        .resize(140, 24)
        .sees(" White 11 men + 2 kings, Black 2 men + 1 king ")
        .press("l")
        .sees(" White 11 men + 2 kings, Black 1 man + 1 king ")
        .resize(67, 12)
        .sees(" White 11+2K, Black 1+1K ");
}

#[test]
fn the_ground_to_go_is_shown_at_any_size() {
    let folder = Folder::with("a.bushi", "1. e1:e3 *");
    Terminal::replay(&folder, "a.bushi")
        .sees(" Rows to go: Black 116, White 116 ")
        .press("l")
        .sees(" Rows to go: Black 114, White 116 ")
        .resize(64, 14)
        .sees(" To go: Black 114 White 116 ");
}

#[test]
fn a_chain_is_shown_hop_by_hop() {
    let mut terminal = Terminal::replay(&with("english.pdn"), "english.pdn --color never");
    assert_snapshot!(terminal.press(":9\r.").sees("Hop 1 of 2").text());
    terminal
        .press(".")
        .sees("taking 16, 7")
        .press(",")
        .sees("Hop 1 of 2");
}

#[test]
fn the_list_filters_as_you_type() {
    let folder = Folder::with(
        "a.pdn",
        ["international.pdn", "russian.pdn", "slip.pdn"]
            .map(fixture)
            .concat(),
    );
    let mut terminal = Terminal::replay(&folder, "a.pdn");
    assert_snapshot!(terminal.press("/").sees("4 of 4 records").text());
    terminal
        .press("белые")
        .sees("1 of 4 records")
        .press("\r")
        .sees("record 3 of 4");
}

#[test]
fn autoplay_the_mouse_and_a_resize_work() {
    let mut terminal = Terminal::replay(&with("english.pdn"), "english.pdn --color never");
    terminal
        .press("+++ ")
        .sees("╭ 20... 24x15")
        .press("g")
        .sees("╭ Start");
    terminal
        .click_on("22-17")
        .sees("╭ 1... 22-17")
        .press("\x1b[<65;5;5M")
        .sees("╭ 2. 11-15");
    terminal
        .resize(20, 5)
        .sees("small for")
        .resize(1, 1)
        .resize(140, 40)
        .sees("╭ 2. 11-15");
    assert!(terminal.text().lines().nth(38).unwrap().contains('╰'));
}

#[test]
fn a_new_bushi_game_is_recorded_with_its_rules_and_its_winner() {
    let folder = Folder::new();
    let mut terminal = Terminal::replay(&folder, "--new club.bushi --color never");
    terminal
        .sees("Who plays Black")
        .press("Me\r\r")
        .sees("same opposing piece twice")
        .press("\r")
        .sees("Legal:");
    // e1 and e3 by mouse, then d9 and d8 by arrows.
    terminal
        .click(20, 19)
        .sees("Move: e1")
        .click(20, 15)
        .sees("1. e1:e3");
    terminal
        .press(&[UP, DOWN, RIGHT, RIGHT, " ", DOWN, " "].concat())
        .sees("d9-d8");
    terminal
        .press("e3e4\rd8d7\re4e5\rd7d6\re5c7\r")
        .sees("Enter a bonus move")
        .press("d2d3\r")
        .sees("e5xc7+d2-d3");
    terminal
        .press("\x1b")
        .sees("? keys")
        .press("tDate=?\r")
        .sees("Date is set")
        .press("q")
        .sees("unsaved changes")
        .press("y")
        .sees("Who won?")
        .press("b");
    assert!(terminal.ends());
    let tags = "[Event \"?\"]\n[Date \"?\"]\n[Black \"Me\"]\n[White \"?\"]\n[Game \"Bushi\"]\n[Rules \"repeat-jump=free bonus=any far-row=free win=off\"]\n";
    let moves = "1. e1:e3 d9-d8 2. e3-e4 d8-d7 3. e4-e5 d7-d6 4. e5xc7+d2-d3 1-0\n";
    assert_eq!(
        folder.text("club.bushi"),
        format!("{tags}[Result \"1-0\"]\n\n{moves}")
    );
}

#[test]
fn leaving_the_question_of_a_bonus_keeps_the_move_that_earned_it() {
    let folder = Folder::with("a.bushi", "1. e1:e3 d9-d8 2. e3-e4 d8-d7 3. e4-e5 d7-d6 *");
    let mut terminal = Terminal::replay(&folder, "a.bushi");
    terminal
        .press("Gme5c7\r")
        .sees("Enter a bonus move")
        .press("\x1b")
        .sees("? keys")
        .press("s")
        .sees("Saved");
    assert!(folder.text("a.bushi").contains("4. e5xc7 *"));
}

#[test]
fn a_variation_shows_its_own_fault_and_not_its_siblings() {
    let text = "[GameType \"20\"]\n\n1. 32-28 (1. 31-27 19-25) (1. 33-29 1-6) 19-23 *\n";
    let folder = Folder::with("a.pdn", text);
    let mut terminal = Terminal::replay(&folder, "a.pdn");
    terminal.press("jjl").sees("the man on 1 can't land");
}

#[test]
fn a_variation_is_promoted_or_deleted_and_that_is_undone() {
    let text = "[GameType \"20\"]\n\n1.32-28 (1.31-27 19-23) (1.33-29) 17-21 *\n";
    let folder = Folder::with("a.pdn", text);
    let mut terminal = Terminal::replay(&folder, "a.pdn");
    terminal
        .press("jlp")
        .sees("Promoted")
        .press("hjjldy")
        .sees("deleted")
        .press("s")
        .sees("Saved");
    assert!(
        folder
            .text("a.pdn")
            .ends_with("1. 31-27 (1. 32-28 17-21) 1... 19-23 *\n")
    );
    terminal.press("uu").sees("Undone").press("s").sees("Saved");
    assert_eq!(folder.text("a.pdn"), text);
}

#[test]
fn saving_notices_a_change_on_disk() {
    let folder = with("english.pdn");
    let mut terminal = Terminal::replay(&folder, "english.pdn");
    folder.put("english.pdn", "1. 9-13 *");
    terminal
        .press("cMine.\rs")
        .sees("changed on disk")
        .press("acopy.pdn\r")
        .sees("Saved copy.pdn");
    assert!(
        folder.text("english.pdn") == "1. 9-13 *" && folder.text("copy.pdn").contains("{Mine.}")
    );
}

#[test]
fn the_terminal_is_restored_on_ctrl_c_and_sigterm() {
    let folder = with("english.pdn");
    assert!(
        Terminal::replay(&folder, "english.pdn")
            .press("cx\r\x03")
            .sees("unsaved changes")
            .press("\x03")
            .ends()
    );
    let mut terminal = Terminal::replay(&folder, "english.pdn");
    folder
        .shell(&format!(
            "kill -TERM {}",
            terminal.child.process_id().unwrap()
        ))
        .exits(0);
    assert!(!terminal.ends());
    assert_eq!(folder.text("english.pdn"), fixture("english.pdn"));
}

#[test]
fn control_characters_are_shown_and_not_obeyed() {
    let folder = Folder::with("a.pdn", "[Event \"a\x1b[2Jb\"]\n{c\x1b[2Jd} 1. 32-28 *");
    Terminal::replay(&folder, "a.pdn")
        .sees("a␛[2Jb")
        .sees("c␛[2Jd");
    Terminal::run(&folder, "fmt a.pdn")
        .sees("a␛[2Jb")
        .sees("c␛[2Jd");
}
