// What a person can do on the page, at a desktop's size and at a phone's.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { DESKTOP, PHONE, Visitor, fixture, kifu, launch } from "./support.js";

const browser = await launch();
after(() => browser.close());

function visit(name, job, devices = { desktop: DESKTOP, phone: PHONE }) {
  for (const [size, device] of Object.entries(devices)) {
    test(`${name} (${size})`, async () => {
      const visitor = await Visitor.come(browser, device);
      await job(visitor, visitor.page);
      await visitor.leave();
    });
  }
}

const once = (name, job) => visit(name, job, { desktop: DESKTOP });
const movesOf = (text) => text.split("\n\n").at(-1).trim().replace(/\s+/g, " ");

visit("a Bushi game is recorded with a chain, a bonus and a variation", async (visitor, page) => {
  await visitor.press("#welcome-new");
  await page.fill("#new-black", 'Ann "A"');
  await visitor.press("#new-game [value=start]");
  await visitor.sees("#state", "Black to move");
  await visitor.tapSquares("e1", "e3", "d9", "d8", "e3", "e4", "d8", "d7", "e4", "e5", "d7", "d6", "e5", "c7");
  await visitor.sees("#state", "bonus");
  await visitor.tapSquares("g1", "c3");
  await visitor.sees(".current-move", "e5xc7+g1:e1:c3");
  assert.equal(await page.locator(".arrow.bonus").count(), 2);
  await visitor.press("#back");
  await visitor.tapSquares("e5", "c7");
  await visitor.press("#choices >> text=Decline");
  await visitor.sees("#choices", "Instead:e5xc7+g1:e1:c3");
  await visitor.pane("tools");
  await page.selectOption("#result", { label: "Black won" });
  await visitor.sees("#result", "1-0 (Black won)");
  const { name, bytes } = await visitor.save();
  assert.equal(name, "game.bushi");
  assert.equal(movesOf(bytes.toString()), "1. e1:e3 d9-d8 2. e3-e4 d8-d7 3. e4-e5 d7-d6 4. e5xc7+g1:e1:c3 (4. e5xc7) 1-0");
  const record = JSON.parse(kifu(["convert", "--to", "jsonl"], bytes).stdout);
  assert.deepEqual([record.valid, record.tags.Black, record.rules["repeat-jump"]], [true, 'Ann "A"', "free"]);
  const fits = () => [...document.querySelectorAll("header button, nav button, #board, #tabs")].every((element) => {
    const { right, bottom } = element.getBoundingClientRect();
    return right <= innerWidth && bottom <= innerHeight;
  });
  assert.ok(await page.evaluate(fits));
});

once("a jump is in the text before its bonus is settled", async (visitor) => {
  const start = "1.e1:e3  d9-d8 2.e3-e4 d8-d7 3.e4-e5 d7-d6";
  await visitor.open("a.bushi", `${start} * {Adjourned.}`);
  await visitor.press("#last");
  await visitor.tapSquares("a5");
  await visitor.sees("#state", "Not legal");
  await visitor.tapSquares("e5", "c7");
  await visitor.sees("#state", "bonus");
  assert.equal(await visitor.savedText(), `${start} 4. e5xc7 * {Adjourned.}`);
  await visitor.tapSquares("d2", "d3");
  await visitor.sees(".current-move", "e5xc7+d2-d3");
  await visitor.press("#back");
  await visitor.tapSquares("e5", "c7", "d2", "d3");
  await visitor.sees("#state", "White to move");
  assert.equal(await visitor.savedText(), `${start} 4. e5xc7+d2-d3 * {Adjourned.}`);
  await visitor.press("#back");
  await visitor.tapSquares("e5", "c7", "d6", "d5");
  await visitor.sees(".current-move", "d6-d5");
  assert.equal(await visitor.savedText(), `${start} 4. e5xc7+d2-d3 (4. e5xc7 d6-d5) * {Adjourned.}`);
});

once("a new game doesn't run into a record that has only tags", async (visitor) => {
  await visitor.open("a.pdn", '[GameType "25"]\n[Event "x"]');
  await visitor.press("#new");
  await visitor.press("#new-game [value=start]");
  await visitor.sees("#open-games", "Game 2 of 2");
  await visitor.sees("#title", "Russian");
});

once("a game that is saved alone stays the game that its file showed it to be", async (visitor) => {
  const ending = '[FEN "W:W22:B5"]\n1.22-18   *\n';
  await visitor.open("a.pdn", `${ending}\n${"1. 32-28 19-23 2. 28x19 14x23 *\n\n".repeat(2)}`);
  await visitor.sees("#open-games", "Game 1 of 3");
  const { bytes } = await visitor.download(async () => {
    for (const control of ["#save", "#only-this", "#saving [value=text]"]) await visitor.press(control);
  });
  const gameOf = (text) => JSON.parse(kifu(["check", "--format", "json"], text).stdout).game;
  assert.deepEqual([gameOf(ending), gameOf(bytes)], ["english", "international"]);
  assert.ok(bytes.includes("1.22-18   *"));
});

once("pasted JSON becomes record text", async (visitor, page) => {
  const text = kifu(["fmt"], fixture("club.bushi")).stdout;
  await page.evaluate((json) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", json);
    document.querySelector(".cm-content").dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, kifu(["convert", "--to", "json"], text).stdout);
  await visitor.sees("#notice", "shown as record text");
  assert.equal(await visitor.savedText(), text);
});

once("another encoding can be chosen, but not at the cost of an edit", async (visitor, page) => {
  await visitor.open("a.bushi", Buffer.from('[Event "Café"] 1. e1:e3', "latin1"));
  await visitor.pane("tools");
  await page.selectOption("#encoding", "windows-1251");
  await visitor.sees(".cm-content", "Cafй");
  await visitor.type(" {Да}");
  assert.equal(new TextDecoder("windows-1251").decode((await visitor.save()).bytes), '[Event "Cafй"] 1. e1:e3 {Да}');
  await visitor.pane("tools");
  await page.selectOption("#encoding", "KOI8-R");
  await visitor.sees("#notice", "would drop your edits");
  assert.equal(await page.inputValue("#encoding"), "windows-1251");
});

once("a move is made on the board of every game", async (visitor, page) => {
  const games = /Games:\n([^]*?)\n\n/.exec(kifu(["--help"]).stdout)[1].match(/\w+/g);
  assert.equal(games.length, 18);
  const expected = [];
  for (const game of games) {
    const { text, path } = JSON.parse(kifu(["moves", "--game", game, "--format", "json"]).stdout.split("\n")[0]);
    await visitor.press("#new");
    await page.selectOption("#new-kind", game);
    await visitor.press("#new-game [value=start]");
    await visitor.sees("#summary", `${expected.length + 1} valid`);
    await page.waitForFunction(() => !document.querySelector(".current-move"));
    await visitor.tapSquares(path[0], path.at(-1));
    await visitor.sees(".current-move", text);
    expected.push([game, 1]);
  }
  const lines = kifu(["check", "--format", "json"], await visitor.savedText()).stdout.trim().split("\n");
  assert.deepEqual(lines.map((line) => JSON.parse(line)).map(({ game, plies }) => [game, plies]), expected);
});

visit("a capture with two routes is asked about, and a piece leaves", async (visitor) => {
  await visitor.open("a.pdn", '[GameType "20"]\n[FEN "W:W42:B37,38,27,28,K1"]\n\n*\n');
  await visitor.tapSquares("42", "42");
  await visitor.sees(".current-move", "42x42");
  await visitor.save();
  await visitor.open("b.pdn", '[GameType "21"]\n[FEN "W:W30:B25,26,17,18,K1"]\n\n*\n');
  await visitor.tapSquares("30", "14");
  await visitor.press("#choices >> text=30x23x14");
  await visitor.sees(".current-move", "30x23x14");
  await visitor.save();
  await visitor.open("c.bushi", '[FEN "4p5/4P5/10/10/10/10/10/10/10/10 b"]\n\n*\n');
  await visitor.tapSquares("e10");
  await visitor.press("#choices >> text=Take it off");
  await visitor.sees("#state", "Black has won");
  assert.equal(movesOf(await visitor.savedText()), "1. e10-off 1-0");
});

visit("a fault is underlined as it is typed, and a click mends it", async (visitor, page) => {
  const text = '[Game "Bushi"] {Zoë 😀} 1. e1:e4 d9-d8 2. e3-e4 d8-d7';
  await visitor.type(text);
  await visitor.sees(".underline-error", "e1:e4");
  await visitor.sees("#state", "Black to move");
  await visitor.pane("faults");
  const [fault] = JSON.parse(kifu(["check", "--format", "json"], text).stdout).diagnostics;
  await visitor.sees("#own-faults .message", fault.message);
  await visitor.sees(".suggestion", fault.suggestions[0].message.replaceAll("`", ""));
  await visitor.press(".suggestion");
  await visitor.sees("#summary", "1 valid; 4 plies");
  assert.equal(await page.locator(".underline-error").count(), 0);
  assert.equal(await visitor.savedText(), text.replace("e1:e4", "e1:e3 {[%was e1:e4]}"));
  await visitor.press("#undo");
  await visitor.sees("#summary", "1 invalid");
});

once("another rule is applied with a click", async (visitor) => {
  await visitor.open("a.bushi", "1. e10:e8 e1:e3 2. d9-d8 d2-d3 *\n");
  await visitor.press(".suggestion >> text=first=white");
  await visitor.sees("#summary", "1 valid");
});

visit("all sure repairs are those of the command, and the other bytes stay", async (visitor) => {
  const latin = (text) => Buffer.from(text.replaceAll("\n", "\r\n").replace("Sample", "Café"), "latin1");
  const text = fixture("english.pdn") + "\n" + fixture("slip.pdn") + "\n" + fixture("slip.pdn");
  await visitor.open("a.pdn", latin(text));
  await visitor.sees("#notice", "windows-1252");
  await visitor.press("#notice-close");
  assert.deepEqual((await visitor.save()).bytes, latin(text));
  await visitor.pane("faults");
  await visitor.sees("#other-faults", "unfinished-capture");
  await visitor.press("#mend");
  await visitor.sees("#notice", "Made 2 repairs; 0 faults left.");
  await visitor.press("#notice-close");
  const patch = kifu(["fix"], text).stdout.split("\n");
  const [old, mended] = ["-", "+"].map((sign) => patch.find((line) => line.startsWith(`${sign}11.`)).slice(1));
  assert.deepEqual((await visitor.save()).bytes, latin(text.replaceAll(old, mended)));
});

once("an edit keeps the encoding and the line ends, or asks", async (visitor) => {
  const wide = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
  await visitor.open("wide.bushi", wide("{😀}\r\n1. e1:e3\n\r\n"));
  await visitor.type("d9-d8 {é}\n");
  assert.deepEqual((await visitor.save()).bytes, wide("{😀}\r\n1. e1:e3\n\r\nd9-d8 {é}\r\n"));
  await visitor.open("old.bushi", Buffer.from('[Event "Café"] 1. e1:e3', "latin1"));
  await visitor.type(" {Иван}");
  await visitor.press("#save");
  await visitor.press("#saving [value=text]");
  const { bytes } = await visitor.download(() => visitor.press("#to-utf8 [value=yes]"));
  assert.equal(bytes.toString(), '[Event "Café"] 1. e1:e3 {Иван}');
});

visit("work survives a reload and a closed tab, and is never dropped unasked", async (visitor, page) => {
  const old = Buffer.from('[Event "Café"]\r\n1. e1:e3', "latin1");
  await visitor.open("a.bushi", old);
  await visitor.press("#notice-close");
  await visitor.type(" d9-d8");
  await visitor.reload();
  await visitor.sees("#summary", "2 plies");
  for (const [name, content, words] of [
    ["photo.pdn", "%PDF-1.4 \0\0\0", "a PDF"],
    ["letter.txt", "Dear all,\nthe club meets on Friday.\n", "no game record"],
    ["empty.pdn", "", "no game record"],
    ["games.zip", "PK", "Unpack it first"],
  ]) {
    await visitor.choose(name, content);
    await visitor.sees("#notice", words);
  }
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(64_000_001)], "huge.pdn"));
    document.querySelector(".cm-content").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await visitor.sees("#notice", "larger than 64 MB");
  await visitor.choose("b.pdn", fixture("english.pdn"));
  await visitor.press("#unsaved >> text=Cancel");
  await page.close();

  const later = await Visitor.come(browser, visitor.device, visitor.context);
  await later.press("#kept .resume");
  await later.sees("#name", "a.bushi");
  await later.choose("b.pdn", fixture("english.pdn"));
  const { bytes } = await later.download(() => later.press("#unsaved [value=save]"));
  assert.deepEqual(bytes, Buffer.concat([old, Buffer.from(" d9-d8")]));
  await later.sees("#name", "b.pdn");
  assert.deepEqual(later.troubles, []);
});

once("two tabs keep their own work, and a third is not offered it", async (visitor) => {
  const other = await Visitor.come(browser, DESKTOP, visitor.context);
  await visitor.type("1. e1:e3");
  await other.type("1. 32-28 19-23");
  await other.sees("#summary", "2 plies");
  const third = await Visitor.come(browser, DESKTOP, visitor.context);
  await third.page.waitForFunction(() => !document.querySelector("#kept .row"));
  for (const [tab, plies] of [[visitor, "1 ply"], [other, "2 plies"]]) {
    await tab.reload();
    await tab.sees("#summary", plies);
  }
});

visit("a position is solved and a game analysed, as by the command", async (visitor, page) => {
  const game = '[GameType "20"]\n\n1. 33-28 18-22 2. 39-33 *\n';
  await visitor.open("a.pdn", game);
  await visitor.pane("tools");
  await visitor.press("#analyze");
  await visitor.sees("#findings", "2. 39-33 loses: Black gains a man");
  await visitor.press(".finding");
  await visitor.sees("#state", "Black to move");
  await visitor.press("#solve");
  await visitor.sees("#findings", "key: 22-27");
  await visitor.press("#back");
  await page.waitForSelector("#findings", { state: "hidden" });
  await visitor.press("#analyze");
  await visitor.press("#findings .add");
  assert.equal(await visitor.savedText(), kifu(["analyze", "--format", "text"], game).stdout);

  await visitor.open("race.bushi", fixture("race.bushi"));
  await visitor.pane("tools");
  await page.selectOption("#effort", "100");
  await visitor.press("#analyze");
  await visitor.press("#forward");
  await visitor.sees("#state", "White to move");
  await visitor.sees("#findings", "Searching");
  await visitor.press("#stop");
  await page.waitForSelector("#findings", { state: "hidden" });
});

visit("two versions are compared", async (visitor, page) => {
  await visitor.open("a.bushi", "1. e1:e3 e10:e8");
  await visitor.type(" {Usual.}");
  await visitor.press("#compare");
  await visitor.sees("#differences ins", "Usual.");
  await visitor.choose("b.json", kifu(["convert", "--to", "json", "--game", "bushi"], "1. e1:e3 d9-d8").stdout, "#other-file");
  await visitor.sees("#differences", "d9-d8");
  await page.fill("#other-text", "1.e1e3   e10e8 {Usual.} *");
  await visitor.sees("#verdict", "means the same");
});

once("JSON, a page and a handout are those of the command", async (visitor) => {
  await visitor.press("#sample-draughts");
  await visitor.sees("#summary", "2 valid");
  const text = fixture("international.pdn");
  const converted = (format) => kifu(["convert", "--to", format], text).stdout;
  const json = await visitor.save("json");
  assert.equal(json.bytes.toString().replaceAll('"international.pdn"', '"-"'), converted("json"));
  assert.equal((await visitor.save("html")).bytes.toString(), converted("html"));
  await visitor.open(json.name, json.bytes);
  assert.deepEqual((await visitor.save("json")).bytes, json.bytes);
  assert.equal(await visitor.savedText(), converted("text"));

  await visitor.open("club.bushi", fixture("club.bushi"));
  await visitor.press("#save");
  await visitor.press("#saving [value=handout]");
  await visitor.sees("#notice", "Mark a position");
  await visitor.press("#notice-close");
  await visitor.press("#forward");
  await visitor.pane("tools");
  await visitor.press("#mark");
  await visitor.sees(".cm-content", "[%match]");
  assert.match((await visitor.save("handout")).bytes.toString(), /White to (move|play)/);
});

once("it works by keyboard alone", async (visitor, page) => {
  async function tabTo(selector) {
    for (let presses = 0; !(await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)); presses++) {
      assert.ok(presses < 60, `Tab never reaches ${selector}`);
      await page.keyboard.press("Tab");
    }
  }
  const use = (selector) => tabTo(selector).then(() => page.keyboard.press("Enter"));
  await use("#sample-bushi");
  await visitor.sees("#state", "Black to move");
  for (const key of ["End", "Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  await visitor.sees(".current-move", "d10:f8");
  await use("#tabs [data-pane=tools]");
  await use("#play-legal");
  await visitor.sees("#choices", "Instead:h1:f3");
  await page.keyboard.press("Control+s");
  const { bytes } = await visitor.download(() => page.keyboard.press("Enter"));
  assert.match(bytes.toString(), /2\. h1:f3\s+\(2\. \S+\)/);
});

once("a record's text stays text", async (visitor, page) => {
  const attack = "</script><img src=x onerror=alert(1)>";
  await visitor.open(`<b>.pdn`, `[GameType "20"] [White "${attack}"] {${attack}} 1. 32-28 *\n`.repeat(2) + `[GameType "${attack}"] 1. 32-28 *`);
  await visitor.sees("#title", attack);
  await visitor.sees("#other-faults", "</script><img");
  await visitor.press("#compare");
  await page.fill("#other-text", '[GameType "20"] 1. 32-28 *');
  await visitor.sees("#differences", attack);
  await page.keyboard.press("Escape");
  await visitor.press("#open-games");
  await visitor.sees("#hits", attack);
  assert.equal(await page.locator("img[src], b").count(), 0);
});

once("the deepest variations are read, as text and as JSON", async (visitor) => {
  const nested = (depth) => `[GameType "20"] 1. 32-28 ${"(1. 31-27 ".repeat(depth)}${")".repeat(depth)} *`;
  await visitor.open("deep.pdn", nested(200));
  await visitor.sees("#summary", "1 valid");
  await visitor.tapSquares("33", "29");
  await visitor.sees(".current-move", "33-29");
  await visitor.open("deep.json", (await visitor.save("json")).bytes);
  await visitor.sees("#summary", "1 valid");
  await visitor.open("deeper.pdn", nested(5000));
  await visitor.sees("#own-faults", "limit");
});

once("a game in a large file is found and edited, and keeps the file's guess at its game", async (visitor, page) => {
  const untagged = fixture("english.pdn").replace(/\[GameType.*\n/, "") + "\n";
  const [before, rest] = [untagged.repeat(10_000), untagged.repeat(9_999)];
  await visitor.open("large.pdn", `${before}[White "Zoë"]\n1. 11-15 *\n\n${rest}`);
  await visitor.sees("#summary", "20,000 valid");
  await visitor.press("#open-games");
  await page.keyboard.type("zoe\n");
  await visitor.sees("#open-games", "Game 10001 of 20000");
  await visitor.sees("#title", "English draughts (a guess)");
  await visitor.press("#last");
  await visitor.tapSquares("23", "19");
  await visitor.sees(".current-move", "23-19");
  await visitor.reload();
  assert.ok((await visitor.savedText()) === `${before}[White "Zoë"]\n1. 11-15 23-19 *\n\n${rest}`);
});
