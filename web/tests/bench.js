// Opens a file of one game and one of 20,000, and types in each. It prints both, and their ratio.

import { DESKTOP, Visitor, fixture, launch } from "./support.js";

const GAMES = 20_000;
const KEYS = 60;

const median = (times) => times.sort((one, other) => one - other)[times.length >> 1];

/** Runs in the page. A timer that is late shows for how long the page was frozen. */
function watchForFreezes() {
  let last = performance.now();
  window.longestFreeze = 0;
  setInterval(() => {
    window.longestFreeze = Math.max(window.longestFreeze, performance.now() - last);
    last = performance.now();
  }, 1);
}

/** Runs in the page: the time from a key to the fault that it makes or removes. */
function timeKey() {
  const hasFault = () => document.querySelector(".underline-error") !== null;
  const had = hasFault();
  window.timed = new Promise((resolve) => {
    addEventListener("keydown", ({ timeStamp }) => {
      const observer = new MutationObserver(() => {
        if (hasFault() === had || (document.querySelector("#own-faults .error") !== null) === had) return;
        observer.disconnect();
        resolve(performance.now() - timeStamp);
      });
      observer.observe(document.body, { childList: true, subtree: true });
    }, { once: true, capture: true });
  });
}

async function measure(browser, name, game, count) {
  const visitor = await Visitor.come(browser, DESKTOP);
  const { page } = visitor;
  await visitor.open(`first-${name}`, game);
  // The file is made in the page, since handing it over from here would freeze that.
  await page.evaluate(([name, game, count]) => {
    window.dataTransfer = new DataTransfer();
    window.dataTransfer.items.add(new File([game.repeat(count)], name));
  }, [name, game, count]);
  await page.evaluate(watchForFreezes);
  const start = performance.now();
  await page.evaluate(() => dispatchEvent(new DragEvent("drop", { dataTransfer: window.dataTransfer, cancelable: true })));
  await page.waitForFunction((name) => document.querySelector("#name").textContent === name, name);
  await visitor.sees("#summary", `${count.toLocaleString("en")} valid`);
  const opening = performance.now() - start;
  const freeze = await page.evaluate(() => window.longestFreeze);
  if (count > 1) {
    await visitor.press("#open-games");
    await page.keyboard.type(`${count / 2}\n`);
    await visitor.sees("#open-games", `Game ${count / 2} `);
  }
  for (let step = 0; step < 3; step++) await visitor.press("#forward");
  await page.waitForTimeout(500);
  await page.locator(".cm-content").focus();
  const times = [];
  for (let key = 0; key < KEYS; key++) {
    await page.evaluate(timeKey);
    await page.keyboard.press(key % 2 ? "Backspace" : "9");
    times.push(await page.evaluate(() => window.timed));
    await page.waitForTimeout(100);
  }
  await visitor.leave();
  return { megabytes: (game.length * count) / 1e6, opening, freeze, key: median(times) };
}

const browser = await launch();
console.log("| File | MB | Open and checked, s | Longest freeze, ms | From a key to its verdict, ms | Ratio |\n|---|---|---|---|---|---|");
for (const name of ["race.bushi", "english.pdn"]) {
  const game = `${fixture(name).replace(/\s*\{[^}]*\}/g, "")}\n`;
  const small = await measure(browser, name, game, 1);
  const large = await measure(browser, name, game, GAMES);
  for (const [count, { megabytes, opening, freeze, key }] of [[1, small], [GAMES, large]]) {
    const cells = [megabytes.toFixed(1), (opening / 1000).toFixed(1), freeze.toFixed(0), key.toFixed(1), (key / small.key).toFixed(2)];
    console.log(`| ${count} × ${name} | ${cells.join(" | ")} |`);
  }
}
await browser.close();
