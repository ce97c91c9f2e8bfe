"use strict";

/**
 * The data that `mod.rs` writes. Users' text only ever goes into `textContent`.
 * @typedef {{pieces: string, route: string, state: string, fen: string}} View
 * @typedef {{comments: string[], moves: Move[], after: string[]}} Line
 * @typedef {{caption: string, reply: boolean, view: ?View, before: string[], comments: string[],
 *   variations: Line[]}} Move
 * @typedef {{title: string, game: ?string, board: ?string, tags: [string, string][], start: ?View,
 *   line: Line, result: ?string, faults: string[]}} GameRecord
 * @typedef {{size: [number, number], svg: string, centres: [number, number][],
 *   pieces: Record<string, string>}} Board
 */

/**
 * A position that can be shown. `next` has the moves that can follow, the line's own first.
 * @typedef {{view: ?View, caption: string, button: ?HTMLElement, previous: ?Stop, next: Stop[]}} Stop
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {GameRecord[]} */
const records = JSON.parse(byId("records").textContent ?? "[]");
/** @type {Record<string, Board>} */
const boards = JSON.parse(byId("boards").textContent ?? "{}");
const picker = /** @type {HTMLSelectElement} */ (byId("picker"));

/** @type {Board | undefined} */
let board;
/** @type {Stop} */
let start = { view: null, caption: "", button: null, previous: null, next: [] };
let current = start;
/** @type {Stop | null} The first that `kifu find --mark` has marked. */
let marked = null;

/**
 * @param {HTMLElement} parent
 * @param {string} tag
 * @param {string} className
 * @param {string} text
 */
function add(parent, tag, className, text = "") {
  const element = Object.assign(document.createElement(tag), { className, textContent: text });
  parent.append(element);
  return element;
}

/**
 * Lists a line's moves, and links them to the stop that it starts from.
 * @param {HTMLElement} parent
 * @param {Line} line
 * @param {Stop} from
 */
function listLine(parent, line, from) {
  /** @param {string[]} comments */
  const addComments = (comments) => comments.forEach((text) => add(parent, "span", "comment", text));
  /** @type {(comments: string[], stop: Stop) => void} */
  const noteMark = (comments, stop) => {
    if (stop.view && comments.some((text) => text.includes("[%match]"))) marked ??= stop;
  };
  addComments(line.comments);
  noteMark(line.comments, from);
  let previous = from;
  let needsNumber = true;
  for (const move of line.moves) {
    addComments(move.before);
    const label = move.reply && !needsNumber ? move.caption.replace(/^\d+\.+ /, "") : move.caption;
    const button = add(parent, "button", "move", label);
    /** @type {Stop} */
    const stop = { view: move.view, caption: move.caption, button, previous, next: [] };
    button.toggleAttribute("disabled", !move.view);
    button.addEventListener("click", () => show(stop));
    if (move.view) previous.next.push(stop);
    addComments(move.comments);
    noteMark(move.comments, stop);
    for (const variation of move.variations) {
      listLine(add(parent, "div", "variation"), variation, previous);
      addComments(variation.after);
    }
    needsNumber = move.comments.length + move.variations.length > 0;
    previous = stop;
  }
}

/** @param {number} index */
function openRecord(index) {
  const record = records[index];
  if (!record) return;
  picker.selectedIndex = index;
  document.title = byId("title").textContent = record.title;
  byId("game").textContent = `Tags and position (${record.game ?? "an unknown game"})`;
  for (const id of ["moves", "faults", "tags"]) byId(id).replaceChildren();
  for (const [name, value] of record.tags) {
    add(byId("tags"), "dt", "", name);
    add(byId("tags"), "dd", "", value);
  }
  record.faults.forEach((fault) => add(byId("faults"), "p", "", fault));
  board = boards[record.board ?? ""];
  byId("board").setAttribute("viewBox", `0 0 ${(board?.size ?? [1, 1]).join(" ")}`);
  start = { view: record.start, caption: "", button: null, previous: null, next: [] };
  marked = null;
  listLine(byId("moves"), record.line, start);
  add(byId("moves"), "p", "result", record.result ?? "");
  record.line.after.forEach((text) => add(byId("moves"), "p", "comment", text));
  byId("text").scrollTop = 0;
  show(marked ?? start);
}

/** @param {Stop | null | undefined} stop */
function show(stop) {
  if (!stop) return;
  current.button?.classList.remove("current");
  current = stop;
  stop.button?.classList.add("current");
  stop.button?.scrollIntoView({ block: "nearest" });
  const letters = [...(stop.view?.pieces ?? "")];
  const pieces = letters.map((letter, square) =>
    letter === "." ? "" : `<g transform="translate(${board?.centres[square]})">${board?.pieces[letter]}</g>`,
  );
  // kifu drew all of this from numbers alone.
  byId("board").innerHTML = `<g>${board?.svg ?? ""}${pieces.join("")}${stop.view?.route ?? ""}</g>`;
  byId("state").textContent = [stop.caption, stop.view?.state].filter(Boolean).join(" · ");
  byId("fen").textContent = stop.view?.fen ?? "";
  for (const id of ["first", "back"]) byId(id).toggleAttribute("disabled", !stop.previous);
  for (const id of ["forward", "last"]) byId(id).toggleAttribute("disabled", stop.next.length === 0);
}

/**
 * Goes to another move that could have been played instead of this one.
 * @param {number} step
 */
function showSibling(step) {
  const siblings = current.previous?.next ?? [];
  show(siblings[siblings.indexOf(current) + step]);
}

function showLast() {
  let stop = current;
  while (stop.next[0]) stop = stop.next[0];
  show(stop);
}

const buttons = {
  first: () => show(start),
  back: () => show(current.previous),
  forward: () => show(current.next[0]),
  last: showLast,
  flip: () => void byId("board").classList.toggle("flipped"),
};

/** @type {Record<string, () => void>} */
const keys = {
  Home: buttons.first,
  ArrowLeft: buttons.back,
  ArrowRight: buttons.forward,
  End: buttons.last,
  ArrowUp: () => showSibling(-1),
  ArrowDown: () => showSibling(1),
  f: buttons.flip,
  n: () => openRecord(picker.selectedIndex + 1),
  p: () => openRecord(picker.selectedIndex - 1),
};

for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
byId("board").addEventListener("click", (event) => {
  const { left, width } = byId("board").getBoundingClientRect();
  (event.clientX < left + width / 3 ? buttons.back : buttons.forward)();
});
document.addEventListener("keydown", (event) => {
  const action = keys[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey || event.target === picker) return;
  event.preventDefault();
  action();
});
picker.addEventListener("change", () => {
  openRecord(picker.selectedIndex);
  picker.blur();
});
records.forEach((record, index) => add(picker, "option", "", `${index + 1}. ${record.title}`));
picker.hidden = records.length < 2;
openRecord(0);
