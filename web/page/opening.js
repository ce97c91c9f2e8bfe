// Opening a file, a sample, a new game or work that was kept. Unsaved work is never dropped unasked.

import { LIMIT, MOST_MEGABYTES, apply, editor, goTo, onUpdate } from "./editor.js";
import { assets, quick } from "./engine.js";
import { editAtCursor } from "./inspection.js";
import { saveText } from "./saving.js";
import { findOpenTabs, forget, openStore } from "./store.js";
import { survey } from "./survey.js";
import { ask, attempt, inputById, messageOf, notify, on, selectById, setOptions, showPane } from "./ui.js";
import { begin, decode, isUnsaved, onOpen, resume, work } from "./work.js";

/** @import { Recent } from "./store.js" */
/** @import { Source } from "./work.js" */

// Any that the command takes will do. These are the ones in which records are found.
const ENCODINGS = ["windows-1250", "windows-1251", "windows-1252", "windows-1253", "windows-1254", "windows-1255",
  "windows-1257", "ISO-8859-2", "KOI8-R", "IBM866", "macintosh", "GBK", "Big5", "Shift_JIS", "EUC-KR"];
const DAY = 24 * 60 * 60 * 1000;

/**
 * @param {File} file
 * @returns {Promise<Source>}
 */
export async function sourceOf(file) {
  if (file.size > LIMIT) {
    throw new Error(`${file.name} is larger than ${MOST_MEGABYTES} MB, the most that this page opens. The kifu command can split it`);
  }
  if (/\.(zip|gz|bz2|xz|zst|tar|tgz|7z|rar)$/i.test(file.name)) throw new Error(`${file.name} is packed. Unpack it first`);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()), encoding: null };
}

async function mayReplaceWork() {
  if (!isUnsaved()) return true;
  byId("unsaved-text").textContent = `Your work in ${work.source.name || "the text"} is not saved.`;
  const answer = await ask("unsaved");
  return answer === "save" ? saveText() : answer === "discard";
}

/** @param {Source} source */
async function open(source) {
  notify(`Opening ${source.name}…`);
  const opened = await decode(source);
  notify("");
  if (!(await mayReplaceWork())) return;
  const notes = [
    opened.guessedEncoding && `${source.name} is not UTF-8, so it is read as ${opened.guessedEncoding}. If names look wrong, choose another encoding under Tools.`,
    opened.form !== "text" && `${source.name} is shown as record text.`,
  ];
  notify([...notes, ...opened.warnings].filter(Boolean).join("\n"));
  showPane("text");
  await begin(source, opened);
}

function showEncoding() {
  const encoding = work.source.encoding ?? work.guessedEncoding;
  byId("encoding-row").hidden = !encoding;
  if (encoding) setOptions("encoding", [...new Set([encoding, ...ENCODINGS])].map((label) => [label, label]));
}

async function changeEncoding() {
  const encoding = selectById("encoding").value;
  showEncoding();
  if (!work.opened.eq(editor.state.doc)) throw new Error("that would drop your edits. Save, open the saved file, and choose then");
  await open({ ...work.source, encoding });
}

/** JSON or a table that is pasted as the whole text becomes record text, as when it is opened. */
async function convertPaste() {
  const { doc } = editor.state;
  const bytes = new TextEncoder().encode(doc.toString());
  // Whatever can't be read stays, and is listed among the faults.
  const opened = await decode({ name: "", bytes, encoding: null }).catch(() => null);
  if (!opened || opened.form === "text" || editor.state.doc !== doc) return;
  const message = ["What you pasted is shown as record text.", ...opened.warnings].join("\n");
  apply({ changes: [{ from: 0, to: doc.length, insert: opened.text }], cursor: 0, message }, 0);
}

/** @param {string} name */
const openSample = (name) => open({ name, bytes: new TextEncoder().encode(assets.samples[name]), encoding: null });

async function newGame() {
  const games = await quick.call("games");
  const kind = selectById("new-kind");
  // The race game comes first.
  games.sort((one, other) => Number(other.name === "bushi") - Number(one.name === "bushi"));
  if (kind.length === 0) setOptions("new-kind", games.map(({ name, title }) => [name, title]));
  if (survey.game) kind.value = survey.game;
  const showQuestion = () => {
    byId("new-question").textContent = games[kind.selectedIndex].question;
    byId("new-rule").hidden = !games[kind.selectedIndex].question;
  };
  kind.onchange = showQuestion;
  showQuestion();
  byId("new-place").hidden = survey.starts.length === 0;
  if (!(await ask("new-game"))) return;
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0")).join(".");
  const [black, white] = ["new-black", "new-white"].map((id) => inputById(id).value);
  const text = await quick.call("newGame", kind.value, inputById("new-yes").checked, date, black, white);
  if (!byId("new-place").hidden && inputById("new-append").checked) {
    goTo(editor.state.doc.length);
    await editAtCursor((place) => quick.call("append", place, text));
  } else if (await mayReplaceWork()) {
    const source = { name: `game.${games[kind.selectedIndex].extension}`, bytes: null, encoding: null };
    await begin(source, await decode(source));
    apply({ changes: [{ from: 0, to: 0, insert: text }], cursor: text.lastIndexOf("*"), message: "" }, 0);
  }
  showPane("text");
}

/** @param {Recent} kept */
function offerKept({ id, name, time }) {
  const row = add(byId("kept"), "div", "row");
  row.id = id;
  add(row, "span", "", `Unsaved work in ${name || "a text"}, from ${new Date(time).toLocaleString()}`);
  on(add(row, "button", "resume", "Go on with it"), () => resume(id).then(() => row.remove()));
  on(add(row, "button", "", "Discard"), () => confirm("Discard this work for good?") && forget(id).then(() => row.remove()));
}

async function findKeptWork() {
  const [all, own] = await openStore().catch((error) => {
    notify(`Save often. Your work won't survive a reload: ${messageOf(error)}`);
    return /** @type {[Recent[], null]} */ ([[], null]);
  });
  for (const kept of all.filter(({ id }) => id !== own)) {
    if (kept.isUnsaved) offerKept(kept);
    else if (kept.time < Date.now() - DAY) forget(kept.id);
  }
  findOpenTabs((id) => document.getElementById(id)?.remove());
  if (own && all.some(({ id }) => id === own)) await resume(own);
}

/** @param {DragEvent} event */
function onDrag(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  const [file, other] = event.type === "drop" ? event.dataTransfer.files : [];
  if (other) notify("Drop one file at a time.");
  else if (file && !document.querySelector("dialog[open]")) attempt(async () => open(await sourceOf(file)));
}

/**
 * @param {string} id An input of files.
 * @param {(source: Source) => Promise<unknown>} job
 */
export function onFile(id, job) {
  on(id, async () => {
    const [file] = inputById(id).files ?? [];
    // The same file can then be chosen again.
    inputById(id).value = "";
    if (file) await job(await sourceOf(file));
  }, "change");
}

export function startOpening() {
  on("open", () => byId("file").click());
  onFile("file", open);
  on("encoding", changeEncoding, "change");
  onOpen(showEncoding);
  onUpdate(({ transactions, changes }) => {
    let replacesAll = true;
    changes.iterGaps(() => (replacesAll = false));
    if (replacesAll && transactions.some((one) => one.isUserEvent("input.paste"))) attempt(convertPaste);
  });
  on("sample-bushi", () => openSample("race.bushi"));
  on("sample-draughts", () => openSample("international.pdn"));
  for (const id of ["new", "welcome-new"]) on(id, newGame);
  addEventListener("dragover", onDrag, true);
  addEventListener("drop", onDrag, true);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "o" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    byId("file").click();
  });
  document.addEventListener("paste", (event) => {
    const insert = event.clipboardData?.getData("text/plain");
    const isTaken = event.defaultPrevented || document.querySelector("dialog[open]");
    if (insert && !isTaken && editor.state.doc.length === 0) editor.dispatch({ changes: { from: 0, insert }, userEvent: "input.paste" });
  });
  return attempt(findKeptWork);
}
