//! The HTML page and the SVG, in headless Chromium.

use crate::support::{Folder, fixture, kifu};
use std::process::Command;

const ATTACK: &str = "</script><img src=x onerror=document.write('owned')>]]><!--";

/// Drives the page as a user would, and leaves what it saw in the title.
const VISITOR: &str = r##"<script>
const text = (id) => document.getElementById(id).textContent;
const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
const look = () => [text("fen"), document.querySelectorAll("#board > g > g[transform]").length, document.querySelectorAll(".arrow").length];
const seen = { title: text("title"), moves: text("moves"), images: document.images.length, steps: [look()] };
const step = (action) => { action(); seen.steps.push(look()); };
step(() => press("ArrowRight"));
step(() => document.getElementById("forward").click());
step(() => [...document.querySelectorAll(".move")].find((move) => move.textContent.includes("29-24")).click());
step(() => press("ArrowDown"));
step(() => { press("Home"); press("End"); });
step(() => press("ArrowLeft"));
step(() => { press("n"); press("ArrowRight"); });
document.title = encodeURIComponent(JSON.stringify(seen));
</script>"##;

fn dom(name: &str, content: &str) -> String {
    let folder = Folder::with(name, content);
    let mut chromium = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
    ]);
    chromium.args(["--disable-component-update", "--disable-sync", "--dump-dom"]);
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
    let page = kifu("convert --to html", attacked()).exits(0).out;
    assert!(!page.contains("://"));
    let dom = dom(
        "game.html",
        &page.replace("</body>", &format!("{VISITOR}</body>")),
    );
    let title = dom
        .split_once("<title>")
        .unwrap()
        .1
        .split_once("</title>")
        .unwrap()
        .0;
    let seen: serde_json::Value = serde_json::from_slice(&percent_decoded(title)).unwrap();
    assert!(
        seen["title"].as_str().unwrap().contains(ATTACK)
            && seen["moves"].as_str().unwrap().contains(ATTACK)
            && seen["images"] == 0,
        "{seen}"
    );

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
    assert_eq!(seen["steps"], serde_json::json!(expected));
}

#[test]
#[ignore = "needs Chromium"]
fn the_svg_shows_text_as_text() {
    let dom = dom(
        "board.svg",
        &kifu("show --move 8 --format svg", attacked()).exits(0).out,
    );
    let escaped = ATTACK.replace('<', "&lt;").replace('>', "&gt;");
    assert!(
        dom.matches(&escaped).count() >= 2 && !dom.contains("<img") && !dom.contains("parsererror"),
        "{dom}"
    );
}
