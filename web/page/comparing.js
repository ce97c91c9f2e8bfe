// Comparing the text with another version of it.

import { editor } from "./editor.js";
import { filer } from "./engine.js";
import { onFile } from "./opening.js";
import { dialogById, inputById, messageOf, on } from "./ui.js";
import { decode, work } from "./work.js";

/** @param {string} report As `kifu diff` prints it: `[-old-]` and `{+new+}`. A comment may have such marks too, so they stay. */
function showReport(report) {
  for (const [index, part] of `${report}\n`.split(/(\[-.*?-\]|\{\+.*?\+\})/).entries()) {
    if (index % 2) add(byId("differences"), part[0] === "[" ? "del" : "ins", "", part);
    else byId("differences").append(part);
  }
}

/**
 * @param {string} words What to call the other version.
 * @param {() => Promise<[text: string, name: string]>} read
 */
async function compareWith(words, read) {
  byId("verdict").textContent = "Comparing…";
  byId("differences").replaceChildren();
  try {
    const [old, name] = await read();
    const [differing, reports] = await filer.call("compare", old, name, editor.state.doc.toString(), work.source.name);
    const rest = reports.length < differing ? ` The first ${reports.length} are shown.` : "";
    const records = differing === 1 ? "1 record differs" : `${differing} records differ`;
    byId("verdict").textContent = differing ? `${records} from ${words}, which is the old version here.${rest}` : `The text means the same as ${words}.`;
    byId("differences").replaceChildren();
    reports.forEach(showReport);
  } catch (error) {
    say(byId("verdict"), `Not compared: ${messageOf(error)}`);
  }
}

export function startComparing() {
  const withOpened = () => compareWith("the file as it was opened", async () => [work.opened.toString(), work.source.name]);
  on("compare", () => {
    byId("with-opened").hidden = !work.source.bytes;
    byId("verdict").textContent = inputById("other-text").value = "";
    byId("differences").replaceChildren();
    dialogById("comparing").showModal();
    if (work.source.bytes && !work.opened.eq(editor.state.doc)) withOpened();
  });
  on("with-opened", withOpened);
  on("with-file", () => byId("other-file").click());
  onFile("other-file", (source) => compareWith(source.name, async () => [(await decode(source)).text, source.name]));
  on("other-text", () => compareWith("the pasted text", async () => [inputById("other-text").value, work.source.name]), "input");
}
