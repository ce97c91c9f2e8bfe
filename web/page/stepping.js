// Stepping through a game, and from game to game. A step only moves the cursor.

import { redo, undo } from "@codemirror/commands";
import { editor, goTo } from "./editor.js";
import { quick, surveyor } from "./engine.js";
import { askAtCursor, inTurn, onInspection } from "./inspection.js";
import { indexAtCursor, startOf, survey } from "./survey.js";
import { attempt, dialogById, inputById, on } from "./ui.js";

/** @import { Steps } from "./calls.js" */

/** @type {Record<string, "first" | "back" | "forward" | "last">} */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };

/** @param {(steps: Steps) => number | null | undefined} choose */
export function stepTo(choose) {
  return inTurn(async () => {
    const asked = await askAtCursor((place) => quick.call("look", place));
    const offset = asked && choose(asked.answer.steps);
    if (asked && typeof offset === "number") goTo(asked.from + offset);
  });
}

async function listGames() {
  const current = indexAtCursor();
  const [found, rows] = await surveyor.call("find", inputById("search").value, current);
  byId("found").textContent = rows.length < found ? `${rows.length} of ${found}` : String(found);
  byId("hits").replaceChildren();
  for (const { index, players, occasion, result, isValid } of rows) {
    const hit = add(byId("hits"), "button", "hit");
    hit.ariaCurrent = String(index === current);
    add(hit, "span", "place", String(index + 1));
    add(add(hit, "span", "about", players ?? ""), "small", "", occasion);
    add(hit, "span", isValid ? "" : "invalid", isValid ? (result ?? "") : "fault");
    on(hit, () => {
      dialogById("games").close();
      goTo(startOf(index));
    });
  }
  byId("hits").querySelector('[aria-current="true"]')?.scrollIntoView({ block: "center" });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTyping = event.target instanceof Element && event.target.closest("#editor, input, select, textarea, dialog");
  if (isTyping || event.altKey || document.body.classList.contains("is-empty")) return;
  if (event.ctrlKey || event.metaKey) {
    const command = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
    if (command?.(editor)) event.preventDefault();
  } else if (event.key in KEYS) {
    event.preventDefault();
    stepTo((steps) => steps[KEYS[event.key]]);
  }
}

export function startStepping() {
  for (const step of Object.values(KEYS)) on(step, () => stepTo((steps) => steps[step]));
  on("undo", () => undo(editor));
  on("redo", () => redo(editor));
  document.addEventListener("keydown", onKey);
  onInspection(({ look }) => {
    for (const step of Object.values(KEYS)) byId(step).ariaDisabled = String((look?.steps[step] ?? null) === null);
    byId("open-games").hidden = survey.starts.length < 2;
    byId("open-games").textContent = `Game ${indexAtCursor() + 1} of ${survey.starts.length}`;
  });
  on("open-games", () => {
    dialogById("games").showModal();
    inputById("search").select();
    return listGames();
  });
  on("search", listGames, "input");
  byId("search").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    attempt(() => listGames().then(() => byId("hits").querySelector("button")?.click()));
  });
}
