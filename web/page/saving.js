// Saving, as a download.

import { editor } from "./editor.js";
import { filer } from "./engine.js";
import { excerpt, indexAtCursor, survey } from "./survey.js";
import { ask, attempt, inputById, on } from "./ui.js";
import { allChanges, noteSaved, work } from "./work.js";

/** @type {Record<string, string>} */
const ENDINGS = { json: ".json", html: ".html", handout: " handout.html" };

const stem = () => work.source.name.replace(/\.[^.]*$/, "") || "games";

const textExtension = () => (work.form === "text" && /\.[^.]+$/.exec(work.source.name)?.[0]) || `.${survey.extension ?? "pdn"}`;

/** @type {(name: string, content: string | Uint8Array) => void} */
const offer = (name, content) => download(name, /** @type {BlobPart} */ (content));

/**
 * Saves the whole text. A file that was opened keeps the bytes of all that wasn't edited.
 * @returns {Promise<boolean>} Whether it was saved.
 */
export async function saveText() {
  const [{ doc }, { name, bytes, encoding }] = [editor.state, work.source];
  let content;
  if (!bytes || work.form !== "text") content = doc.toString();
  else content = doc.eq(work.opened) ? bytes : await filer.call("withChanges", bytes, name, encoding, allChanges());
  if (content === undefined && !(await ask("to-utf8"))) return false;
  offer(stem() + textExtension(), content ?? doc.toString());
  await noteSaved(doc);
  return true;
}

async function save() {
  if (editor.state.doc.length === 0 || document.querySelector("dialog[open]")) return;
  byId("scope").hidden = survey.starts.length < 2;
  inputById("only-this").checked = false;
  const format = await ask("saving");
  if (!format) return;
  const [{ doc }, { name, bytes }] = [editor.state, work.source];
  const part = inputById("only-this").checked ? excerpt()?.place : null;
  if (part) {
    const content = await filer.call("convert", part.text, name, part.guess, format);
    return offer(`${stem()} ${indexAtCursor() + 1}${ENDINGS[format] ?? textExtension()}`, content);
  }
  if (format === "text") return void (await saveText());
  if (format === "json" && bytes && work.form === "json" && doc.eq(work.opened)) return offer(name, bytes);
  offer(stem() + ENDINGS[format], await filer.call("convert", doc.toString(), name, null, format));
  if (format === "json") await noteSaved(doc);
}

export function startSaving() {
  on("save", save);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    attempt(save);
  });
}
