// The list of faults: those of the record at the cursor with their suggestions, and then the others.

import { apply, editor, goTo, underline } from "./editor.js";
import { filer, quick } from "./engine.js";
import { editAtCursor, onInspection } from "./inspection.js";
import { isSurveyFresh, nowAt, onSurvey, survey } from "./survey.js";
import { on } from "./ui.js";
import { work } from "./work.js";

/** @import { Fault, Remark } from "./calls.js" */
/** @import { Inspection } from "./inspection.js" */

const BATCH = 50;

/** The range of the record whose faults are listed first. */
let own = { from: 0, to: 0 };
let listed = BATCH;
/** What the two lists were made from. A list that stays the same keeps its focus. */
const shown = { own: "", survey, others: "" };

/**
 * @param {Fault} fault
 * @param {(offset: number) => number} move
 * @returns {Fault}
 */
function moved(fault, move) {
  /** @param {Remark} remark */
  const ends = ({ from, to }) => ({ from: move(from), to: move(to) });
  return { ...fault, ...ends(fault), related: fault.related.map((other) => ({ ...other, ...ends(other) })) };
}

/**
 * @param {HTMLElement} parent
 * @param {Remark} remark
 * @param {() => number} offset Where it is by the time of a click.
 */
function addLink(parent, { from, message }, offset, code = "") {
  const link = add(parent, "button", "link");
  add(link, "span", "place", `Line ${editor.state.doc.lineAt(from).number} `);
  if (code) add(link, "span", "code", `${code} `);
  say(add(link, "span", "message"), message);
  on(link, () => goTo(Math.min(offset(), editor.state.doc.length)));
  return link;
}

/**
 * @param {string} list
 * @param {Fault} fault
 */
function addFault(list, fault, offset = () => fault.to) {
  const item = add(byId(list), "div", `fault ${fault.isError ? "error" : "warning"}`);
  addLink(item, fault, offset, fault.code);
  return item;
}

/** @param {Fault[]} faults */
function listOwn(faults) {
  const key = JSON.stringify(faults);
  if (key === shown.own) return;
  shown.own = key;
  byId("own-faults").replaceChildren();
  const order = [...faults.entries()].sort(([, one], [, other]) => Number(other.isError) - Number(one.isError));
  for (const [index, fault] of order) {
    const item = addFault("own-faults", fault);
    for (const other of fault.related) addLink(item, other, () => other.to).classList.add("related");
    for (const note of fault.notes) say(add(item, "p", "note"), note);
    for (const [number, { message, isSure, canApply }] of fault.suggestions.entries()) {
      const offer = canApply ? add(item, "button", isSure ? "suggestion is-sure" : "suggestion") : add(item, "p", "note");
      say(offer, message);
      // The second click of two would land on the next fault's suggestion.
      if (canApply) offer.onclick = ({ detail }) => detail < 2 && editAtCursor((place) => quick.call("repair", place, index, number));
    }
  }
}

function listOthers() {
  const isOwn = (/** @type {Fault} */ { record }) => {
    const start = nowAt(survey.starts[record - 1]);
    return own.from <= start && start < own.to;
  };
  const others = survey.faults.filter((fault) => !isOwn(fault));
  const key = `${own.from} ${others.length} ${listed}`;
  if (survey === shown.survey && key === shown.others) return;
  Object.assign(shown, { survey, others: key });
  byId("other-faults").replaceChildren();
  for (const fault of others.slice(0, listed)) addFault("other-faults", moved(fault, nowAt), () => nowAt(fault.to));
  byId("others-heading").hidden = others.length === 0;
  byId("more-faults").hidden = others.length <= listed;
}

function showSurvey() {
  const unlisted = survey.errors - survey.faults.filter(({ isError }) => isError).length;
  const isWaiting = !survey.summary && editor.state.doc.length > 0;
  byId("summary").textContent = isWaiting ? "Checking…" : survey.summary + (unlisted ? `; the last ${unlisted} faults are not listed` : "");
  byId("count").textContent = survey.errors ? ` ${survey.errors}` : "";
  byId("mend").hidden = survey.errors === 0;
  say(byId("trouble"), survey.trouble ?? "");
  if (isSurveyFresh()) underline(survey.faults, 0, editor.state.doc.length);
  listOthers();
}

/** @param {Inspection} inspection */
function showInspection({ from, to, faults, trouble }) {
  const placed = faults.map((fault) => moved(fault, (offset) => from + offset));
  own = { from, to };
  say(byId("trouble"), survey.trouble ?? trouble);
  underline(placed, from, to);
  listOwn(placed);
  listOthers();
}

async function mend() {
  const { doc } = editor.state;
  const edit = await filer.call("mend", doc.toString(), work.source.name);
  if (editor.state.doc !== doc) throw new Error("the text was changing. Try again");
  apply(edit, 0);
}

export function startFaults() {
  onSurvey(showSurvey);
  onInspection(showInspection);
  on("mend", mend);
  on("more-faults", () => {
    listed += 4 * BATCH;
    listOthers();
  });
}
