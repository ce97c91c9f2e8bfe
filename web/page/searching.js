// What can be forced in the position, and the analysis of the game.

import { apply, cursor, goTo, onUpdate } from "./editor.js";
import { Engine, Stopped } from "./engine.js";
import { askAtCursor } from "./inspection.js";
import { excerpt } from "./survey.js";
import { messageOf, on, selectById } from "./ui.js";
import { onOpen } from "./work.js";

const searcher = new Engine();
let searches = 0;
/** The findings are about the text as it was, and the cursor within this range. */
let about = { from: 0, to: 0 };

function clear() {
  if (!byId("stop").hidden) searcher.stop();
  searches += 1;
  byId("stop").hidden = true;
  byId("findings").replaceChildren();
}

/** @param {"solve" | "analyze"} kind */
async function search(kind) {
  clear();
  const [number, list] = [searches, byId("findings")];
  about = (kind === "analyze" && excerpt()) || { from: cursor(), to: cursor() + 1 };
  list.textContent = "Searching…";
  byId("stop").hidden = false;
  try {
    const asked = await askAtCursor((place) => searcher.call(kind, place, Number(selectById("effort").value)));
    if (number !== searches) return;
    list.textContent = asked?.answer.findings.length === 0 ? "No move loses by force, and no shot was found." : "";
    if (!asked) return;
    const { findings, edit } = asked.answer;
    for (const [words, offset] of findings) {
      on(add(list, "button", "link finding", words), () => offset !== null && goTo(asked.from + offset));
    }
    if (edit) on(add(list, "button", "add", "Add this to the text"), () => apply(edit, asked.from));
  } catch (error) {
    if (!(error instanceof Stopped)) say(list, `No answer: ${messageOf(error)}`);
  } finally {
    if (number === searches) byId("stop").hidden = true;
  }
}

export function startSearching() {
  on("solve", () => search("solve"));
  on("analyze", () => search("analyze"));
  on("stop", clear);
  onOpen(clear);
  onUpdate(({ docChanged, state }) => (docChanged || cursor() < about.from || Math.min(cursor(), state.doc.length - 1) >= about.to) && clear());
}
