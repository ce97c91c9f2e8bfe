// The open work: the file as it was opened, and all that has been changed in its text since.

import { ChangeSet } from "@codemirror/state";
import { cursor, editor, goTo, onUpdate, setText } from "./editor.js";
import { filer } from "./engine.js";
import { docOf } from "./pieces.js";
import * as store from "./store.js";
import { messageOf, notify } from "./ui.js";

/** @import { Text } from "@codemirror/state" */
/** @import { Change, Opened } from "./calls.js" */

/**
 * @typedef {{name: string, bytes: ?Uint8Array, encoding: ?string}} Source `bytes` is null for typed text.
 */

/** Recent edits of more than this join the base, so that a keystroke never has much to write. */
const MOST_RECENT = 20_000;

export const work = {
  /** @type {Source} */
  source: { name: "", bytes: null, encoding: null },
  /** @type {Opened["form"]} */
  form: "text",
  /** @type {?string} */
  guessedEncoding: null,
  opened: editor.state.doc,
  /**
   * The text when it was last saved. After a reload of unsaved work, that is unknown.
   * @type {?Text}
   */
  saved: editor.state.doc,
};

let settled = ChangeSet.empty(0);
let recent = ChangeSet.empty(0);
let needsBase = true;
let basesInFlight = 0;
let isKept = true;
/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener Is called when other work has been opened. */
export const onOpen = (listener) => listeners.push(listener);

export const isUnsaved = () => !work.saved?.eq(editor.state.doc);

/** From the text that was opened to the present one. */
export function allChanges() {
  /** @type {Change[]} */
  const changes = [];
  settled.compose(recent).iterChanges((from, to, _from, _to, text) => changes.push({ from, to, insert: text.toString() }));
  return changes;
}

function showState() {
  const isEmpty = editor.state.doc.length === 0;
  byId("name").textContent = work.source.name || "kifu";
  document.title = work.source.name ? `${work.source.name} · kifu` : "kifu";
  document.body.classList.toggle("is-empty", isEmpty);
  document.body.classList.toggle("is-unsaved", isUnsaved());
  for (const button of document.querySelectorAll(".needs-text")) button.toggleAttribute("disabled", isEmpty);
}

async function keep() {
  let size = 0;
  recent.iterChanges((_from, _to, from, to) => (size += 20 + to - from));
  const base = needsBase || size > MOST_RECENT;
  if (base) [settled, recent, needsBase] = [settled.compose(recent), ChangeSet.empty(editor.state.doc.length), false];
  const edits = { id: store.id, name: work.source.name, time: Date.now(), isUnsaved: isUnsaved(), cursor: cursor() };
  basesInFlight += Number(base);
  try {
    await store.keep({ version: 1, ...edits, changes: recent.toJSON() }, base ? { ...work.source, changes: settled.toJSON() } : null);
    isKept = true;
    if (!base && !(await store.hasBase())) {
      needsBase = true;
      await keep();
    }
  } catch (error) {
    if (isKept) notify(`Save often. Your work won't survive a reload: ${messageOf(error)}`);
    [isKept, needsBase] = [false, true];
  } finally {
    basesInFlight -= Number(base);
  }
}

/** @param {Text} text What has been saved. */
export function noteSaved(text) {
  work.saved = text;
  showState();
  return keep();
}

/**
 * Reads a source, and leaves the open work alone.
 * @param {Source} source
 * @returns {Promise<Opened & {doc: Text}>}
 */
export async function decode({ name, bytes, encoding }) {
  /** @type {Opened} */
  const opened = bytes ? await filer.call("open", bytes, name, encoding) : { text: "", form: "text", guessedEncoding: null, warnings: [] };
  return { ...opened, doc: await docOf(opened.text) };
}

/**
 * Puts other work in the place of the open one.
 * @param {Source} source
 * @param {Opened & {doc: Text}} opened
 * @param {?{changes: ChangeSet, isUnsaved: boolean, cursor: number}} edits
 */
export async function begin(source, { doc, form, guessedEncoding }, edits = null) {
  settled = edits?.changes ?? ChangeSet.empty(doc.length);
  setText(settled.apply(doc));
  Object.assign(work, { source, form, guessedEncoding, opened: doc });
  work.saved = edits?.isUnsaved ? null : editor.state.doc;
  [recent, needsBase] = [ChangeSet.empty(editor.state.doc.length), true];
  showState();
  listeners.forEach((listener) => listener());
  goTo(Math.min(edits?.cursor ?? 0, editor.state.doc.length));
  await keep();
}

/**
 * Opens work that was kept, and takes it over from the tab that kept it.
 * @param {string} id
 */
export async function resume(id) {
  const [base, edits] = await store.read(id);
  if (!base || !edits) throw new Error("that work has been taken up in another tab");
  const { changes, ...source } = base;
  const opened = await decode(source);
  if (isUnsaved()) throw new Error("something has been typed meanwhile. Open the page in a new tab for the earlier work");
  await begin(source, opened, { ...edits, changes: ChangeSet.fromJSON(changes).compose(ChangeSet.fromJSON(edits.changes)) });
  if (isKept) await store.forget(id);
}

export function startKeeping() {
  showState();
  onUpdate(({ docChanged, changes }) => {
    if (!docChanged) return;
    recent = recent.compose(changes);
    showState();
    keep();
  });
  // While this tab was asleep, another may have taken or discarded its work.
  document.addEventListener("visibilitychange", () => !document.hidden && isUnsaved() && keep());
  addEventListener("beforeunload", (event) => {
    if (isUnsaved() && (!isKept || basesInFlight > 0)) event.preventDefault();
  });
}
