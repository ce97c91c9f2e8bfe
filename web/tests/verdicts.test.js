// The page against the command, on the real archives in ../shared/data.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { DESKTOP, Visitor, kifu, launch, project } from "./support.js";

test("the page's verdicts are the command's", async (context) => {
  const data = process.env.KIFU_DATA ?? project("../shared/data");
  const paths = readdirSync(data, { recursive: true }).filter((path) => /\.(pdn|bushi)(\.gz)?$/i.test(path));
  assert.ok(paths.length > 50);
  const [browser, folder] = [await launch(), mkdtempSync(join(tmpdir(), "kifu-"))];
  context.after(() => browser.close().then(() => rmSync(folder, { recursive: true })));
  const visitor = await Visitor.come(browser, DESKTOP);
  let [records, faults] = [0, 0];
  for (const [index, path] of paths.entries()) {
    const name = `${index}-${basename(path, ".gz")}`;
    const bytes = (path.endsWith(".gz") ? gunzipSync : Buffer.from)(readFileSync(join(data, path)));
    writeFileSync(join(folder, name), bytes);
    const checked = kifu(["check", "--format", "json", join(folder, name)]);
    const lines = checked.stdout.trim().split("\n").map((line) => JSON.parse(line));
    if (checked.status === 2) {
      await visitor.choose(name, bytes);
      await visitor.sees("#notice", lines[0].diagnostics[0].message.replaceAll("`", ""));
      continue;
    }
    await visitor.open(name, bytes);
    await visitor.sees("#summary", /^[\d,]+ records?: .*/m.exec(checked.stderr)[0]);
    const errors = lines.flatMap(({ diagnostics }) => diagnostics).filter(({ severity }) => severity === "error");
    const expected = errors.map(({ line, code, message }) => `Line ${line} ${code} ${message.replaceAll("`", "")}`);
    await visitor.page.waitForFunction((count) => {
      if (!document.querySelector("#more-faults").hidden) document.querySelector("#more-faults").click();
      return document.querySelectorAll(".fault.error").length === count;
    }, expected.length);
    const links = visitor.page.locator(".fault.error > .link:first-child");
    const listed = await links.allTextContents();
    const placeAndCode = (fault) => fault.split(" ", 3).join(" ");
    assert.deepEqual(listed.map(placeAndCode).sort(), expected.map(placeAndCode).sort(), path);
    // The search for what was meant can reword a fault, and the page searches only at the cursor.
    for (const fault of expected.filter((fault) => !listed.includes(fault))) {
      await links.filter({ hasText: placeAndCode(fault) }).first().click();
      await visitor.sees("#own-faults", fault);
    }
    [records, faults] = [records + lines.length, faults + expected.length];
  }
  context.diagnostic(`${paths.length} files, ${records} records, ${faults} faults`);
  await visitor.leave();
});
