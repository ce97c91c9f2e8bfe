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
    assert!(problems.contains("<b>1.</b> White to move"));
    assert!(problems.contains("<b>2.</b> Black to move <small>Bushi"));
    for spoiler in ["Shot", "Hint", " won", "32-28", "c3:e5", "<script"] {
        assert!(!problems.contains(spoiler), "{spoiler}");
    }
    assert_eq!(
        solutions(&page),
        [
            "Hint 1. 32-28! +- Takes the centre. (1. 37-31? 19-23) 1... 19-23 2. 28x19 \
             2-0 (White won)",
            "Hint 1. c3:e5:c5xc7+d4-d3 1-0 (Black won)"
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
    let text = "[FEN \"W:W21,K5:BK17,K14\"] *";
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
