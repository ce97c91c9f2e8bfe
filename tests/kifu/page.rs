//! The HTML page and the SVG, in headless Chromium.

use crate::generate;
use crate::support::{Folder, binary, check, first_error, fixture, kifu};
use kifu::Game;
use serde_json::{Value, json};
use std::process::Command;

const ATTACK: &str = "</script><img src=x onerror=document.write('owned')>]]><!--";

const DESKTOP: (u32, u32) = (1280, 800);
const PHONE: (u32, u32) = (390, 664);
const PHONE_ON_ITS_SIDE: (u32, u32) = (844, 340);

/// What a visitor can do and see. Its names hide the page's own.
const VISITOR: &str = r##"
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const text = (selector) => one(selector).textContent;
const box = (element) => element.getBoundingClientRect();
const press = (...keys) => keys.forEach((key) =>
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true })));
const tap = (selector, words) => all(selector).find((element) => element.textContent.includes(words)).click();
const look = () => [text("#fen"), all(".piece").length, all(".arrow").length];
const goBack = () => new Promise((done) => {
  addEventListener("popstate", done, { once: true });
  history.back();
});
const isInView = (element) => {
  const [inner, outer] = [box(element), box(one("#text"))];
  return inner.height > 0 && inner.top >= outer.top && inner.bottom <= Math.min(outer.bottom, innerHeight);
};
"##;

/// Opens a page at an address, runs the body of an async function in it, and returns its value.
/// The page is in a frame, since Chromium's own window can't be as narrow as a phone.
fn visit(page: &str, (width, height): (u32, u32), address: &str, script: &str) -> Value {
    let visitor = format!(
        "<script>onload = () => setTimeout(() => (async () => {{ {VISITOR} {script} }})()\
         .catch(String).then((seen) => parent.postMessage(seen, '*')));</script></body>"
    );
    let folder = Folder::with("game.html", page.replace("</body>", &visitor));
    // Chromium prints the document once it has loaded, which an open frame puts off.
    let window = format!(
        "<title></title><iframe id=wait></iframe><script>\
         const held = document.getElementById('wait').contentDocument; held.open();\
         setTimeout(() => held.close(), 60000);\
         onmessage = (event) => {{ document.title = encodeURIComponent(JSON.stringify(event.data)); held.close(); }};\
         </script><iframe width={width} height={height} src='game.html{address}'></iframe>"
    );
    let dom = dom(folder.put("window.html", window), "window.html");
    let (_, rest) = dom.split_once("<title>").unwrap();
    let (title, _) = rest.split_once("</title>").unwrap();
    serde_json::from_slice(&percent_decoded(title)).expect("the visitor should report")
}

fn page_of(text: &str) -> String {
    kifu("convert --to html", text).out
}

fn dom(folder: &Folder, name: &str) -> String {
    let mut chromium = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
    ]);
    chromium.args(["--disable-component-update", "--disable-sync", "--dump-dom"]);
    chromium.arg("--timeout=90000");
    chromium.args((folder.shell("id -u").out.trim() == "0").then_some("--no-sandbox"));
    chromium
        .arg(format!(
            "--user-data-dir={}",
            folder.path("profile").display()
        ))
        .arg(format!("file://{}", folder.path(name).display()));
    folder.run(&mut chromium, b"").exits(0).out
}

fn percent_decoded(text: &str) -> Vec<u8> {
    let mut pieces = text.split('%');
    let start = pieces.next().unwrap().bytes();
    start
        .chain(pieces.flat_map(|piece| {
            [u8::from_str_radix(&piece[..2], 16).unwrap()]
                .into_iter()
                .chain(piece[2..].bytes())
        }))
        .collect()
}

fn attacked() -> String {
    fixture("international.pdn")
        .replacen("\"A\"", &format!("\"{ATTACK}\""), 1)
        .replace("Two men at once.", ATTACK)
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_steps_through_a_game_and_shows_text_as_text() {
    let folder = Folder::with("games.pdn", attacked());
    let mut convert = Command::new(binary());
    convert.args(["convert", "games.pdn", "--to", "html", "--title"]);
    let page = folder
        .run(convert.arg(format!("</title>{ATTACK}")), b"")
        .exits(0)
        .out;
    assert!(!page.contains("://"));
    let script = r##"
        press("/");
        const texts = ["#title", "#players", "#moves", "#hits", "#tags"].map(text);
        press("Escape");
        const seen = { texts, images: document.images.length, steps: [look()] };
        const step = (action) => { action(); seen.steps.push(look()); };
        step(() => press("ArrowRight"));
        step(() => one("#forward").click());
        step(() => tap(".move", "29-24"));
        step(() => press("ArrowDown"));
        step(() => press("Home", "End"));
        step(() => press("ArrowLeft"));
        step(() => press("n", "ArrowRight"));
        return seen;"##;
    let seen = visit(&page, DESKTOP, "", script);
    assert_eq!(seen["images"], 0, "{seen}");
    for text in seen["texts"].as_array().unwrap() {
        assert!(text.as_str().unwrap().contains(ATTACK), "{text}");
    }

    let records = kifu("convert --to jsonl", attacked()).lines();
    let moves = &records[0]["moves"];
    let stops = [
        &moves[0],
        &moves[1],
        &moves[4],
        &moves[4]["variations"][0]["moves"][0],
        &moves[39],
        &moves[38],
        &records[1]["moves"][0],
    ];
    let expected = stops.map(|turn| {
        (
            turn["position"].as_str().unwrap(),
            turn["path"].as_array().unwrap().len() - 1,
        )
    });
    let expected = [(records[0]["start"].as_str().unwrap(), 0)]
        .into_iter()
        .chain(expected);
    let expected: Vec<_> = expected
        .map(|(fen, arrows)| (fen, fen.split([',', ':']).count() - 1, arrows))
        .collect();
    assert_eq!(seen["steps"], json!(expected));
}

#[test]
#[ignore = "needs Chromium"]
fn the_svg_shows_text_as_text() {
    let svg = kifu("show --move 8 --format svg", attacked()).exits(0).out;
    let dom = dom(&Folder::with("board.svg", svg), "board.svg");
    let escaped = ATTACK.replace('<', "&lt;").replace('>', "&gt;");
    assert!(
        dom.matches(&escaped).count() >= 2 && !dom.contains("<img") && !dom.contains("parsererror"),
        "{dom}"
    );
}

fn records_of(text: &str) -> Vec<Value> {
    kifu("convert --to jsonl", text).lines()
}

fn moves_of(record: &Value) -> &[Value] {
    record["moves"].as_array().unwrap()
}

/// A random game of up to 80 plies.
fn generated(game: Game) -> String {
    generate::record(game, 80, &mut fastrand::Rng::with_seed(1)).to_text()
}

/// The main line of a text's first record, with `notes` after each ply, counted from 1.
fn annotated(text: &str, notes: impl Fn(usize) -> String) -> String {
    let tags: Vec<_> = text
        .lines()
        .take_while(|line| line.starts_with('['))
        .collect();
    let mut out = tags.join("\n") + "\n\n";
    for (turn, ply) in moves_of(&records_of(text)[0]).iter().zip(1..) {
        out += &format!("{} {}\n", turn["text"].as_str().unwrap(), notes(ply));
    }
    out + "\n"
}

#[test]
#[ignore = "needs Chromium"]
fn every_position_on_every_board_is_unpacked_as_it_was_played() {
    let text = ["bushi", "international", "canadian", "russian"]
        .map(|name| generated(name.parse().unwrap()))
        .join("\n");
    let records = records_of(&text);
    let script = format!(
        r##"return Array.from({{ length: {} }}, () => {{
            const fens = [text("#fen")];
            while (one("#forward").ariaDisabled === "false") {{
              press("ArrowRight");
              fens.push(text("#fen"));
            }}
            press("n");
            return fens;
        }});"##,
        records.len()
    );
    let expected: Vec<Vec<_>> = records
        .iter()
        .map(|record| {
            let later = moves_of(record).iter().map(|turn| &turn["position"]);
            [&record["start"]].into_iter().chain(later).collect()
        })
        .collect();
    assert_eq!(visit(&page_of(&text), PHONE, "", &script), json!(expected));
}

#[test]
#[ignore = "needs Chromium"]
fn a_link_opens_its_position_a_player_is_found_and_back_returns() {
    let bushi = fixture("club.bushi");
    let text = format!(
        "{}\n[White \"Zoë Ångström\"]\n{}",
        fixture("international.pdn"),
        without_white(&bushi)
    );
    let records = records_of(&text);
    let script = r##"
        const linked = [text("#fen"), one("#leave").hidden];
        press("Escape");
        const left = [location.hash, text("#fen"), one("#leave").hidden];
        press("/");
        one("#search").value = "angstrom ZOE";
        one("#search").dispatchEvent(new Event("input"));
        press("ArrowDown");
        const hits = [all(".hit").length, text(".hit:focus .score")];
        one(".hit:focus").click();
        press("ArrowRight", "ArrowRight");
        const found = [location.hash, text("#fen"), text(".white + .name")];
        await goBack();
        const back = text("#fen");
        await goBack();
        return { linked, left, hits, found, back: [back, text("#fen")] };"##;
    let (fifth, last) = (&records[0]["moves"][4], records.last().unwrap());
    let instead = &fifth["variations"][0]["moves"][0]["position"];
    let expected = json!({
        "linked": [instead, false],
        "left": ["#game=1&ply=5", fifth["position"], true],
        "hits": [1, last["result"]],
        "found": [format!("#game={}&ply=2", records.len()), last["moves"][1]["position"], "Zoë Ångström"],
        "back": [fifth["position"], instead],
    });
    for size in [DESKTOP, PHONE] {
        assert_eq!(
            visit(&page_of(&text), size, "#game=1&ply=5v1.1", script),
            expected
        );
    }
}

fn without_white(text: &str) -> String {
    let lines = text.lines().filter(|line| !line.starts_with("[White "));
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
#[ignore = "needs Chromium"]
fn each_comment_is_in_view_and_the_buttons_stay_put() {
    let notes = |ply| {
        let words = "It goes on\nover the line. ".repeat(ply % 5);
        format!("$19 {{[%clk 1:02:03] {words}Note {ply}.}}")
    };
    let text = ["international", "bushi"]
        .map(|name| annotated(&generated(name.parse().unwrap()), notes))
        .concat();
    let plies: Vec<_> = records_of(&text)
        .iter()
        .map(|record| moves_of(record).len())
        .collect();
    assert!(plies.iter().all(|&plies| plies >= 40), "{plies:?}");
    let script = format!(
        r##"const wrong = [];
        const buttons = () => JSON.stringify(all("nav button, #board").map(box));
        for (const plies of {plies:?}) {{
          const first = buttons();
          if (box(one("nav")).bottom > innerHeight || box(one("nav")).right > innerWidth) wrong.push("cut off");
          if (box(one("#board text")).height < 10) wrong.push("small numbers");
          if (/\[%|\$19|on\n/.test(text("#moves")) || !text("#moves").includes("clock 1:02:03")) wrong.push("raw");
          for (let ply = 1; ply <= plies; ply++) {{
            one("#forward").click();
            const comment = all(".comment").find((comment) => comment.textContent.endsWith(`Note ${{ply}}.`));
            if (!isInView(comment) || !isInView(one(".move.current"))) wrong.push(`hidden at ${{ply}}`);
            if (buttons() !== first) wrong.push(`moved at ${{ply}}`);
          }}
          press("Home");
          if (one("#text").scrollTop > 0) wrong.push("not at the top");
          press("n");
        }}
        return [innerWidth, wrong];"##
    );
    let page = page_of(&text);
    for size in [DESKTOP, PHONE, PHONE_ON_ITS_SIDE] {
        assert_eq!(visit(&page, size, "", &script), json!([size.0, []]));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_opens_at_a_match_draws_a_setup_and_stops_at_an_illegal_move() {
    let text = "[GameType \"20\"]\n1. 32-28 *\n\n[GameType \"20\"]\n\
                1. 32-28 19-23 {[%match]} /FEN \"W:W31,32:B19\"/ 2. 31-27 19-29 (2... 19-24) 3. 27-22 *\n\n\
                [Game \"Bushi\"]\n1. a5-a6 *\n";
    let script = r##"
        const opened = text("#state");
        press("ArrowRight");
        const pieces = all(".piece").length;
        press("End", "ArrowRight");
        const faults = [text("#fault")];
        const choice = text(".choice");
        press("n", "ArrowRight");
        faults.push(text("#fault"));
        return { opened, pieces, choice, faults };"##;
    let seen = visit(&page_of(text), PHONE, "", script);
    assert_eq!(seen["opened"], "White to move · 1... 19-23", "{seen}");
    assert_eq!(seen["pieces"], 3);
    assert_eq!(seen["choice"], "2... 19-24");
    let checked = check(text);
    for (index, name) in ["2... 19-29", "1. a5-a6"].into_iter().enumerate() {
        let reason = first_error(&checked[index + 1])["message"]
            .as_str()
            .unwrap();
        let said = seen["faults"][index].as_str().unwrap();
        assert!(!said.contains('`'), "{said}");
        let reason = reason.replace('`', "");
        assert!(
            said.starts_with(&format!("{name} can't be played: {reason}")),
            "{said}"
        );
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_chain_and_its_bonus_are_stepped_hop_by_hop() {
    let text = fixture("club.bushi");
    let records = records_of(&text);
    let hops = |leg: &Value| {
        leg["path"]
            .as_array()
            .map_or(0, |path| path.len().max(2) - 1)
    };
    let moves = moves_of(&records[0]);
    let index = moves
        .iter()
        .position(|turn| hops(&turn["bonus"]) > 0)
        .unwrap();
    let (own, bonus) = (hops(&moves[index]), hops(&moves[index]["bonus"]));
    let script = format!(
        r##"const arrows = Array.from({{ length: {own} + {bonus} }}, () => {{
            one("#hop").click();
            return [all(".arrow.main").length, all(".arrow.bonus").length];
        }});
        return [arrows, text("#fen"), one("#legend").hidden];"##
    );
    let arrows: Vec<_> = (1..=own + bonus)
        .map(|hop| [hop.min(own), hop.saturating_sub(own)])
        .collect();
    let seen = visit(
        &page_of(&text),
        PHONE,
        &format!("#game=1&ply={index}"),
        &script,
    );
    assert_eq!(seen, json!([arrows, moves[index]["position"], false]));
}

/// All the words on the page that a reader could come upon, tooltips and the list of games included.
const WORDS_IN_SIGHT: &str = r##"
    const words = () => {
      press("/");
      const games = text("#hits");
      press("Escape");
      return [document.title, text("main"), games, ...all("main [title]").map(({ title }) => title)].join(" ");
    };
    const among = (secrets) => secrets.filter((secret) => words().includes(secret));"##;

#[test]
#[ignore = "needs Chromium"]
fn a_problem_opens_with_its_task_and_gives_nothing_away() {
    for (tags, [key, other, reply, last], task) in [
        (
            "[GameType \"20\"] [FEN \"W:W32,37:B19\"]",
            ["32-28", "37-31", "19-23", "28x19"],
            "White to play and gain 1 man.",
        ),
        (
            "[Game \"Bushi\"] [FEN \"1M8/10/10/10/2P7/3m6/3p6/2g7/10/10 b\"]",
            ["c3:e5", "d4-e4", "b10-b9", "e5-e6"],
            "Black to play and gain 2 rows.",
        ),
    ] {
        let problem = format!(
            "[Event \"Trap\"] [Answer \"{key}\"] {tags} {{{task} Sacrifice!}} \
             1. {key} {{Quiet.}} (1. {other}) 1... {reply} 2. {last} {{Done.}} 1/2-1/2\n\n"
        );
        let text = problem.repeat(2);
        let result = records_of(&text)[0]["result"].as_str().unwrap().to_owned();
        let secrets = [
            key,
            "Quiet",
            other,
            reply,
            last,
            "Done",
            "Sacrifice",
            "Trap",
            &result,
        ];
        let script = format!(
            r##"{WORDS_IN_SIGHT}
            const seen = [];
            const note = () => seen.push(among({secrets:?}));
            const opened = [text("#task"), text("#title"), all(".arrow").length];
            note();
            press("ArrowRight");
            note();
            press("ArrowRight", "ArrowRight");
            note();
            press("Home");
            note();
            one("#hide").click();
            note();
            press("n");
            note();
            press("H");
            note();
            return [opened, seen];"##
        );
        let (none, first) = (&secrets[..0], &secrets[..3]);
        let expected = json!([
            [task, "Problem 1", 0],
            [none, first, secrets, none, secrets, none, secrets]
        ]);
        assert_eq!(visit(&page_of(&text), PHONE, "", &script), expected);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_coming_moves_of_games_are_hidden_when_asked_and_a_hop_tells_no_more() {
    let text = "[GameType \"20\"] 1. 32-28 19-23 *\n\n".to_owned() + &fixture("club.bushi");
    let script = format!(
        r##"{WORDS_IN_SIGHT}
        const seen = [];
        const note = () => seen.push(among(["32-28", "19-23", "e6-f6", "f3-f4", "e7-d6"]));
        note();
        press("H", "ArrowRight");
        note();
        press("n", ...Array(10).fill("ArrowRight"), ".");
        note();
        press(".");
        note();
        return [text("#task"), seen];"##
    );
    let seen = json!([["32-28", "19-23"], ["32-28"], ["e6-f6"], ["e6-f6", "f3-f4"]]);
    assert_eq!(
        visit(&page_of(&text), DESKTOP, "", &script),
        json!(["", seen])
    );
}

#[test]
#[ignore = "needs Chromium"]
fn the_pieces_that_have_left_are_drawn_beside_the_board_and_a_flip_is_in_the_link() {
    let text = fixture("race.bushi");
    let end = kifu::Reader::from_text(&text)
        .next()
        .unwrap()
        .unwrap()
        .end()
        .unwrap()
        .clone();
    let gone = [kifu::Side::Black, kifu::Side::White].map(|side| end.departed(side).len());
    assert!(gone.contains(&12) && !gone.contains(&0));
    let script = r##"
        const homes = () => all(".home").map((home) => home.querySelectorAll(".gone").length);
        const isBlackOnTop = () => box(all(".home")[0]).top < box(all(".home")[1]).top;
        const seen = { start: homes(), linked: isBlackOnTop() };
        press("End", "f");
        const [frame, squares] = [box(one("#board")), all(".dark").map(box)];
        const isClear = (piece) => piece.width >= 6 && piece.left >= frame.left && piece.right <= frame.right
          && piece.top >= frame.top && piece.bottom <= frame.bottom
          && squares.every((square) => piece.bottom <= square.top || piece.top >= square.bottom);
        Object.assign(seen, { end: homes(), clear: all(".gone").map(box).every(isClear), turned: isBlackOnTop() });
        const hashes = [location.hash.includes("flip")];
        press("f");
        return { ...seen, hashes: [...hashes, location.hash.endsWith("&flip=1")] };"##;
    for size in [DESKTOP, PHONE, PHONE_ON_ITS_SIDE] {
        assert_eq!(
            visit(&page_of(&text), size, "#game=1&ply=0&flip=1", script),
            json!({"start": [0, 0], "linked": false, "end": gone, "clear": true, "turned": true, "hashes": [false, true]})
        );
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_game_is_found_by_its_number_first_and_by_its_date() {
    let record = |number: usize| {
        let date = if number == 4 {
            "13 mei 2006".into()
        } else {
            format!("2007.06.1{number}")
        };
        let round = if number == 9 { 7 } else { 1 };
        format!("[Event \"Cup 2007\"] [Date \"{date}\"] [Round \"{round}\"] 1. e1:e3 *\n")
    };
    let script = r##"
        press("/");
        return ["7", "2007.06.12", "12-6-2007", "2006-05", "2006", "cup 2007-06-19"].map((words) => {
          one("#search").value = words;
          one("#search").dispatchEvent(new Event("input"));
          return all(".hit .index").slice(0, 3).map((index) => Number(index.textContent));
        });"##;
    let page = page_of(&(1..=9).map(record).collect::<String>());
    for size in [DESKTOP, PHONE] {
        assert_eq!(
            visit(&page, size, "", script),
            json!([[7, 9, 1], [2], [2], [4], [4], [9]])
        );
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_long_comment_scrolls_by_keyboard_and_the_game_is_downloaded() {
    let long = format!(
        "[Game \"Bushi\"] [Black \"A/B <é>\"] 1. e1:e3 {{{}}} e10:e8 *",
        "Word. ".repeat(900)
    );
    let script = r##"
        press("n", "ArrowRight");
        const last = all(".move").at(-1);
        const seen = [isInView(last)];
        press(...Array(60).fill("PageDown"));
        seen.push(isInView(last));
        press(...Array(60).fill("PageUp"));
        seen.push(isInView(one(".move.current")), location.hash);
        let [blob, name] = [];
        URL.createObjectURL = (offered) => ((blob = offered), "#");
        HTMLAnchorElement.prototype.click = function () { name = this.download; };
        const button = box(one("#download"));
        document.elementFromPoint(button.x + 3, button.y + 9).click();
        return [seen, name, await blob.text()];"##;
    let page = page_of(&(fixture("english.pdn") + &long));
    let expected = json!([
        [false, true, true, "#game=2&ply=1"],
        "A B é -.bushi",
        kifu("fmt", &long).out
    ]);
    for size in [DESKTOP, PHONE] {
        assert_eq!(visit(&page, size, "", script), expected);
    }
}

#[test]
fn a_game_of_80_plies_costs_under_6_kb() {
    for game in Game::all() {
        let text = annotated(&generated(game), |_| String::new());
        let cost = page_of(&text.repeat(2)).len() - page_of(&text).len();
        assert!((100..6000).contains(&cost), "{game:?}: {cost}");
    }
}

#[test]
fn an_empty_page_is_refused_and_the_old_one_kept() {
    let folder = Folder::with("club.bushi", fixture("club.bushi"));
    folder.put("old.html", "old");
    let run = folder.kifu("convert club.bushi --only invalid --to html -o old.html");
    run.exits(2).says("no record to put on it");
    assert_eq!(folder.text("old.html"), "old");
}

#[test]
fn a_huge_page_is_written_with_one_warning() {
    // Each `<` takes six bytes on the page.
    let record = format!(
        "[GameType \"20\"]\n1. 32-28 {{{}}} *\n\n",
        "<".repeat(100_000)
    );
    let run = kifu("convert --to html", record.repeat(40)).exits(0);
    assert_eq!(
        run.err.matches("the page will be over 20 MB").count(),
        1,
        "{}",
        run.err
    );
    assert!(run.out.ends_with("</html>\n"));
    assert_eq!(kifu("convert --to html", record).exits(0).err, "");
}
