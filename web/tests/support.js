// The built page in Chromium, opened from a `file:` address as a user would.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const project = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const fixture = (name) => readFileSync(project(`fixtures/${name}`), "utf8");

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true, colorScheme: "dark" };

/** What the command prints. `KIFU_BIN` names another build. */
export function kifu(words, input = "") {
  const run = spawnSync(process.env.KIFU_BIN ?? project("target/debug/kifu"), words, { input, encoding: "utf8", maxBuffer: 1 << 30 });
  assert.ifError(run.error);
  return run;
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/** One person's browser, with a tab on the page. */
export class Visitor {
  static async come(browser, device, context = null) {
    const visitor = new Visitor();
    visitor.context = context ?? (await browser.newContext(device));
    visitor.device = device;
    visitor.troubles = [];
    const page = (visitor.page = await visitor.context.newPage());
    page.setDefaultTimeout(60_000);
    const address = new URL("../dist/kifu.html", import.meta.url).href;
    visitor.context.on("request", (request) => {
      if (request.url() !== address && !/^(blob|data):/.test(request.url())) visitor.troubles.push(request.url());
    });
    page.on("pageerror", (error) => visitor.troubles.push(error.stack));
    page.on("console", (message) => message.type() === "error" && visitor.troubles.push(message.text()));
    await page.goto(address);
    await page.waitForSelector("body.is-ready");
    return visitor;
  }

  /** No request may have left the page, and no script may have failed. */
  async leave() {
    await this.context.close();
    assert.deepEqual(this.troubles, []);
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("body.is-ready");
  }

  press(selector) {
    const control = this.page.locator(selector).first();
    return this.device.hasTouch ? control.tap() : control.click();
  }

  pane(name) {
    return this.press(`#tabs [data-pane=${this.device.isMobile || name !== "text" ? name : "faults"}]`);
  }

  async tapSquares(...names) {
    for (const name of names) await this.press(`[data-square="${name}"]`);
  }

  choose(name, content, input = "#file") {
    return this.page.setInputFiles(input, { name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  async open(name, content) {
    await this.choose(name, content);
    await this.sees("#name", name);
    await this.sees("#summary", " valid");
  }

  async sees(selector, words) {
    const has = ([selector, words]) => document.querySelector(selector)?.textContent.includes(words);
    await this.page.waitForFunction(has, [selector, words]).catch(async () => {
      const texts = await this.page.locator(`${selector}, #notice-text`).allTextContents();
      assert.fail(`no ${JSON.stringify(words)} in ${selector}: ${JSON.stringify(texts)}`);
    });
  }

  /** Types at the end of the text. */
  async type(text) {
    await this.pane("text");
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press("Control+End");
    await this.page.keyboard.type(text);
  }

  /** The name and the bytes of the file that an action downloads. */
  async download(action) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  save(format = "text") {
    return this.download(async () => {
      await this.press("#save");
      await this.press(`#saving [value=${format}]`);
    });
  }

  async savedText() {
    return (await this.save()).bytes.toString();
  }
}
