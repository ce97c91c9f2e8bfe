//! `kifu convert --to handout`

use crate::support::{Folder, fixture, kifu};
use kifu::{Game, Reader};

const DRAUGHTS: &str = "[Event \"Shot\"] [GameType \"20\"] [FEN \"W:W32,37:B19\"]
{Hint} 1. 32-28! $18 {Takes the
  centre. [%clk 0:01:00]} (1. 37-31? 19-23) 1... 19-23 2. 28x19 2-0\n\n";
const BUSHI: &str = "[Event \"Shot\"] [Game \"Bushi\"]
[FEN \"1M8/10/10/10/2P7/3m6/3p6/2g7/10/10 b\"] {Hint} 1. c3:e5:c5xc7+d4-d3 1-0\n\n";
/// Each game's tag, and its first three plies.
const OPENINGS: [(&str, [&str; 3]); 2] = [
    ("[GameType \"20\"]", ["32-28", "19-23", "28x19"]),
    ("[Game \"Bushi\"]", ["e1:e3", "e10:e8", "d1:f3"]),
];

fn handout(text: &str) -> String {
    kifu("convert --to handout", text).exits(0).out
}

/// The FEN of each diagram.
fn diagrams(page: &str) -> Vec<&str> {
    let labels = page.split("aria-label=\"").skip(1);
    labels.map(|rest| rest.split('"').next().unwrap()).collect()
}

/// Each solution without its markup.
fn solutions(page: &str) -> Vec<String> {
    let text = |rest: &str| {
        let paragraph = rest.split("</p>").next().unwrap();
        paragraph.split(['<', '>']).step_by(2).collect()
    };
    page.split("<p>").skip(1).map(text).collect()
}

/// The words beside each diagram's number.
fn tasks(page: &str) -> Vec<&str> {
    let captions = page.split("</b> ").skip(1);
    captions
        .map(|rest| rest.split(" <small").next().unwrap())
        .collect()
}

fn fen_after(text: &str, ply: usize) -> String {
    let shown = kifu(&format!("show --format fen --ply {ply}"), text);
    shown.exits(0).out.trim().to_owned()
}

#[test]
fn the_answers_stand_only_among_the_solutions() {
    let page = handout(&format!("{DRAUGHTS}{BUSHI}"));
    assert_eq!(
        diagrams(&page),
        [fen_after(DRAUGHTS, 0), fen_after(BUSHI, 0)]
    );
    let (problems, _) = page.split_once("<h2>Solutions").unwrap();
    assert!(problems.contains("<b>1.</b> White to play and win. Hint"));
    assert!(problems.contains("<b>2.</b> Black to play and win. Hint <small>Bushi"));
    for spoiler in ["Shot", "centre", " won", "32-28", "c3:e5", "<script"] {
        assert!(!problems.contains(spoiler), "{spoiler}");
    }
    assert_eq!(
        solutions(&page),
        [
            "1. 32-28! +- Takes the centre. (1. 37-31? 19-23) 1... 19-23 2. 28x19 \
             2-0 (White won)",
            "1. c3:e5:c5xc7+d4-d3 1-0 (Black won)"
        ]
    );
}

#[test]
fn a_marked_position_is_answered_by_what_follows_it() {
    for (tag, [one, two, three]) in OPENINGS {
        let text = format!(
            "{tag} 1. {one} {{[%match]}} {{[%match]}} (1. {one}) 1... {two} {{[%match]}} 2. {three} *"
        );
        let page = handout(&text);
        assert_eq!(diagrams(&page), [fen_after(&text, 1), fen_after(&text, 2)]);
        assert_eq!(
            solutions(&page),
            [
                format!("1... {two} Play goes on from the next diagram."),
                format!("2. {three}")
            ]
        );
    }
}

#[test]
fn what_find_marks_is_shown() {
    for (tag, [one, two, three]) in OPENINGS {
        let text = format!("{tag} 1. {one} {two} 2. {three} *");
        let marked = kifu(&format!("find --after {one} --mark"), &text).exits(0);
        let page = handout(&marked.out);
        assert_eq!(diagrams(&page), [fen_after(&text, 1)]);
        assert_eq!(solutions(&page), [format!("1... {two} 2. {three}")]);
    }
}

#[test]
fn a_mark_in_a_variation_is_answered_by_that_variation() {
    for (tag, [one, two, three]) in OPENINGS {
        let page = handout(&format!(
            "{tag} 1. {one} {two} (1... {two} {{[%match]}} 2. {three}) *"
        ));
        let plain = format!("{tag} 1. {one} {two} *");
        assert_eq!(diagrams(&page), [fen_after(&plain, 2)]);
        assert_eq!(solutions(&page), [format!("2. {three}")]);
    }
}

#[test]
fn a_fault_is_named_and_a_mark_after_it_is_counted() {
    for (tag, [one, _, three]) in OPENINGS {
        let text = format!("{tag} 1. {one} {{[%match]}} 1... {one} 2. {three} {{[%match]}} *");
        let run = kifu("convert --to handout", text).exits(1);
        let page = run.says("left out 1 mark").says("with a fault").out;
        assert_eq!(
            solutions(&page),
            [format!(
                "1... {one} [This move can’t be played.] 2. {three}"
            )]
        );
    }
}

#[test]
fn records_without_a_position_are_counted_and_an_empty_handout_is_refused() {
    kifu("convert --to handout", fixture("international.pdn"))
        .exits(0)
        .says("1 record had no position to show");
    let folder = Folder::with("old.html", "old");
    let from_start = "[GameType \"21\"] [FEN \"B:W21-32:B1-12\"] 1. 11-15 *";
    for text in [&fixture("club.bushi"), from_start, ""] {
        let run = folder.feed("convert --to handout -o old.html", text);
        assert_eq!(run.exits(2).out, "");
        assert_eq!(folder.text("old.html"), "old");
    }
}

#[test]
fn a_file_is_written_but_never_over_an_input() {
    for text in [DRAUGHTS, BUSHI] {
        let folder = Folder::with("in/a.pdn", text);
        folder.kifu("convert in --to handout -o a.html").exits(0);
        let records: Vec<_> = Reader::from_text(text).map(Result::unwrap).collect();
        assert_eq!(Some(folder.text("a.html")), kifu::handout(&records, None));
        folder.kifu("convert in --to handout -o in/a.pdn").exits(2);
        assert_eq!(folder.text("in/a.pdn"), text);
        folder
            .kifu("convert in gone.pdn --to handout -o a.html")
            .exits(2)
            .says("left as it is");
    }
}

#[test]
fn a_guessed_board_is_warned_of() {
    let text = "[FEN \"W:W21,K5:BK17,K14\"] 1. 5-1 *";
    kifu("convert --to handout", text)
        .exits(0)
        .says("1 diagram is a guess");
    assert_eq!(
        kifu("convert --to handout --game english", text)
            .exits(0)
            .err,
        ""
    );
}

#[test]
fn users_text_stays_text() {
    for text in [DRAUGHTS, BUSHI] {
        let text = text.replace("Shot", "<img>").replace("Hint", "<img>\x1b");
        let page = kifu("convert --to handout --title </title><img>", text).out;
        assert_eq!(page.matches("&lt;img&gt;").count(), 4);
        assert!(!page.contains("<img") && !page.contains('\x1b'));
    }
}

#[test]
fn every_game_is_drawn_with_all_its_pieces() {
    for game in Game::all() {
        let start = game.start();
        let after = start.after(&start.legal_plays().unwrap()[0]).unwrap();
        let mut record = kifu::Record::new(game);
        record.set_tag("FEN", Some(&after.fen()));
        let page = kifu::handout(&[record], None).unwrap();
        let on_screen = kifu::Diagram::new(&after).to_svg();
        let circles = |svg: &str| svg.matches("<circle").count();
        assert_eq!(circles(&page), circles(&on_screen), "{}", game.name());
    }
}

#[test]
fn a_diagram_says_what_the_rules_remember() {
    let bushi = "[Game \"Bushi\"] [FEN \"1M8/10/10/2g7/2P7/3m6/10/3p6/10/10 w c7>c6\"] *";
    assert!(handout(bushi).contains("has jumped: c7&gt;c6"));
    let frisian = "[GameType \"40\"] [FEN \"W:WK46,50:B1\"] 1. 46-41 1-6 2. 41-47 {[%match]} *";
    assert!(handout(frisian).contains("moves in a row by the king on 47: 2"));
    assert!(!handout(BUSHI).contains("has jumped"));
}

/// Each game's set-up, its side to move, its first move, and the results for and against that side.
const SETUPS: [(&str, &str, &str, [&str; 2]); 2] = [
    (
        "[GameType \"20\"] [FEN \"W:W32,37:B19\"]",
        "White",
        "32-28",
        ["2-0", "0-2"],
    ),
    (
        "[Game \"Bushi\"] [FEN \"1M8/10/10/10/2P7/3m6/3p6/2g7/10/10 b\"]",
        "Black",
        "c3:e5",
        ["1-0", "0-1"],
    ),
];

#[test]
fn a_set_up_states_its_task_from_its_first_comment_or_its_result() {
    let story = "It was composed for a club evening, and is still shown to every new member there.";
    for (tags, side, key, [won, lost]) in SETUPS {
        let other = if side == "White" { "Black" } else { "White" };
        let (gain, win) = (
            format!("{side} to play and gain 2."),
            format!("{side} to play and win"),
        );
        for (comment, result, task, left_over) in [
            ("", won, &*win, ""),
            ("", lost, &format!("{side} to play, {other} wins"), ""),
            ("", "1/2-1/2", &format!("{side} to play and draw"), ""),
            ("[%clk 0:01:00]", "*", &format!("{side} to move"), ""),
            (&gain, lost, &gain, ""),
            (
                &format!("By Ada. {gain} {story}"),
                won,
                &gain,
                &format!("By Ada. {story} "),
            ),
            (
                "Wie wint hier",
                "*",
                &format!("{side} to move. Wie wint hier"),
                "",
            ),
            (
                &format!("{win} (A. Smith)"),
                "*",
                &format!("{win} (A. Smith)"),
                "",
            ),
            (
                &format!("{story} How?"),
                won,
                &format!("{win}. How?"),
                &format!("{story} "),
            ),
            (
                &format!("{other} to play."),
                won,
                &win,
                &format!("{other} to play. "),
            ),
            (story, won, &win, &format!("{story} ")),
            (&format!("Try {key}!"), won, &win, &format!("Try {key}! ")),
            (
                &format!("{win} by {key}."),
                won,
                &win,
                &format!("{win} by {key}. "),
            ),
        ] {
            let page = handout(&format!(
                "{{A header}}\n{tags} {{{comment}}} 1. {key} {result}"
            ));
            assert_eq!(tasks(&page), [task]);
            let solution = &solutions(&page)[0];
            assert!(
                solution.starts_with(&format!("A header {left_over}1. {key}")),
                "{solution}"
            );
        }
    }
}

#[test]
fn a_mark_takes_no_task_from_the_result_or_from_what_is_said_of_the_last_move() {
    for (tag, [one, two, three]) in OPENINGS {
        let side = if tag.contains("Bushi") {
            "White"
        } else {
            "Black"
        };
        for (comments, task) in [
            (
                "{[%match]} {Loses a man. What else?}",
                format!("{side} to move"),
            ),
            ("{[%match] Be bold}", format!("{side} to move. Be bold")),
            (
                "{Bad. Find the reply.} {[%match]}",
                format!("{side} to move. Find the reply."),
            ),
        ] {
            let page = handout(&format!("{tag} 1. {one} {comments} {two} 2. {three} 0-1"));
            assert_eq!(tasks(&page), [task]);
        }
    }
}

#[test]
fn the_result_of_a_game_from_a_set_up_is_no_task() {
    for (tag, moves) in [
        ("[GameType \"20\"]", DRAUGHTS_GAME),
        ("[Game \"Bushi\"]", BUSHI_GAME),
    ] {
        let moves = moves.replace(['<', '>'], "");
        let setup = fen_after(&format!("{tag} {moves} *"), 2);
        let rest = moves.splitn(3, ' ').last().unwrap();
        let problem = format!("{tag} [FEN \"{setup}\"] {rest} 1-0");
        assert!(tasks(&handout(&problem))[0].ends_with("to play and win"));
        let game = format!("[White \"Ada\"] [Black \"Ben\"] {problem}");
        assert!(tasks(&handout(&game))[0].ends_with("to move"));
    }
}

/// Games with a run of forcing play between `<` and `>`, and then at least eight quiet plies.
const DRAUGHTS_GAME: &str = "32-28 18-23 33-29 <23x32 37x28 20-24 29x20 15x24> \
                             41-37 12-18 46-41 7-12 39-33 1-7 44-39 10-15 50-44 5-10";
const BUSHI_GAME: &str = "e1:e3 e10:e8 d1:f3 d10:f8 e3-e4 f8-e7 e4-e5 e8:e6 e5-d6 e6-f6 \
                          <d6xf8+f3-f4> b10-a9 b1-a2 a9-a8 a2-a3 a8-a7 a3-a4 i10-j9 i1-j2 j9-j8";

/// The solution of the one mark in a record, without its move numbers.
fn answer(text: &str) -> String {
    let [solution] = &solutions(&handout(text))[..] else {
        panic!("there should be one solution")
    };
    let is_number = |word: &&str| word.trim_end_matches('.').parse::<u32>().is_ok();
    let words = solution.split(' ').filter(|word| !is_number(word));
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_solution_ends_with_the_forcing_play_unless_somebody_wrote_more() {
    for (tag, moves) in [
        ("[GameType \"20\"]", DRAUGHTS_GAME),
        ("[Game \"Bushi\"]", BUSHI_GAME),
    ] {
        let [before, run, after] = moves.split(['<', '>']).map(str::trim).collect::<Vec<_>>()[..]
        else {
            panic!("{moves}")
        };
        let marked = |rest: &str| format!("{tag} {before} {{[%match]}} {run} {rest} 1-0");
        let cut = format!("{run} Play goes on.");
        assert_eq!(answer(&marked(after)), cut);
        assert_eq!(
            answer(&marked(&after.replace(' ', " {[%clk 0:01:00]} "))),
            cut
        );

        let quiet: Vec<_> = after.split(' ').collect();
        let (near, far) = (quiet[..4].join(" "), quiet[4..].join(" "));
        assert_eq!(
            answer(&marked(&format!("{near} {{Done.}} {far} "))),
            format!("{run} {near} Done. Play goes on.")
        );
        assert_eq!(
            answer(&marked(&format!("{after} {{A later thought.}}"))),
            cut
        );

        let first = run.split(' ').next().unwrap();
        let in_variation = format!("{tag} {before} {first} ({{[%match]}} {run} {after}) *");
        assert_eq!(answer(&in_variation), format!("{run} {after}"));
        let setup = fen_after(&marked(after), before.split(' ').count());
        for mark in ["", "{[%match]}"] {
            let problem = format!("{tag} [FEN \"{setup}\"] {mark} {run} {after} *");
            assert_eq!(answer(&problem), format!("{run} {after}"));
        }
    }
}

#[test]
fn a_move_that_find_marks_is_the_answer_to_its_diagram() {
    let crowning = "[GameType \"20\"] [FEN \"W:W12:B30\"] 12-7 30-34 7-1 *";
    let bushi = format!("[Game \"Bushi\"] {} *", BUSHI_GAME.replace(['<', '>'], ""));
    for (text, flags, ply, found) in [
        (DRAUGHTS, "--jumps 1..", 2, "28x19"),
        (DRAUGHTS, "--move 32-28", 0, "32-28"),
        (crowning, "--crowns --material W1K", 2, "7-1"),
        (&bushi, "--bonus", 10, "d6xf8+f3-f4"),
        (&bushi, "--move e1:e3", 0, "e1:e3"),
    ] {
        let marked = kifu(&format!("find {flags} --mark"), text).exits(0).out;
        assert_eq!(
            diagrams(&handout(&marked)),
            [fen_after(text, ply)],
            "{flags}"
        );
        assert!(answer(&marked).starts_with(found), "{flags}");
    }
}

#[test]
fn missing_solutions_are_told_of_once_and_take_no_room() {
    for (tags, side, key, [won, _]) in SETUPS {
        let bare = format!("{tags} {{By Ada. {side} to play and win.}} {won}\n\n");
        let run = kifu("convert --to handout", bare.repeat(3)).exits(0);
        assert_eq!(run.err.lines().count(), 1);
        let page = run.says("no solutions are recorded").out;
        assert_eq!(diagrams(&page).len(), 3);
        assert_eq!(page.matches("No solutions are recorded").count(), 1);
        assert!(!page.contains("<section class=\"solutions"));

        let (moves, words) = (
            format!("{tags} 1. {key} *"),
            format!("{tags} {{Play {key}.}} *"),
        );
        let run = kifu(
            "convert --to handout",
            format!("{bare}{moves}\n{bare}{bare}{words}"),
        );
        let page = run.exits(0).says("for 3 of 5 diagrams").out;
        assert_eq!(
            solutions(&page),
            [format!("1. {key}"), format!("Play {key}.")]
        );
        assert!(page.contains("No solution is recorded for 1, 3–4."));
    }
}

#[test]
fn an_unusable_set_up_is_left_out_with_its_place_and_cause() {
    let (draughts, bushi) = ("[GameType \"20\"]", "[Game \"Bushi\"]");
    for (tag, fen, code, cause) in [
        (draughts, "W:W99:B19", 1, "no playing square 99"),
        (draughts, "W:W:B", 0, "the board is empty"),
        (draughts, "W:W32:B", 0, "Black has no piece"),
        (
            draughts,
            "W:W46:B37,41",
            0,
            "already over, and Black has won",
        ),
        (draughts, "?:W32:B19", 0, "whose turn"),
        (bushi, "10/10 b", 1, "10 ranks"),
        (bushi, "10/10/10/10/10/10/4p5/10/10/10 b", 0, "already over"),
    ] {
        for mark in ["", "{[%match]}"] {
            let unusable = format!("{tag} [FEN \"{fen}\"] {mark} *\n");
            let folder = Folder::with("a.pdn", format!("{DRAUGHTS}{unusable}{BUSHI}"));
            let run = folder.kifu("convert a.pdn --to handout").exits(code);
            let run = run
                .says("warning: a.pdn: record 2 is left out: ")
                .says(cause);
            assert!(!run.err.contains("no position to show"), "{}", run.err);
            assert_eq!(run.out, handout(&format!("{DRAUGHTS}{BUSHI}")));
            kifu("convert --to handout", unusable).exits(2).says(cause);
        }
    }
}

#[test]
fn a_man_on_its_crowning_row_is_drawn_and_warned_of() {
    let run = kifu(
        "convert --to handout",
        "[GameType \"20\"] [FEN \"W:W1,32:B19\"] *",
    );
    let page = run.exits(0).says("record 1 may have a misprint").out;
    assert_eq!(diagrams(&page), ["W:W1,32:B19"]);
}
