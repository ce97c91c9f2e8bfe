// Reading the record at the cursor after each edit or step, and acting on it.

import { apply, cursor, editor, onUpdate } from "./editor.js";
import { quick } from "./engine.js";
import { excerpt, onSurvey, survey } from "./survey.js";
import { attempt, messageOf } from "./ui.js";

/** @import { Edit, Fault, Look, Place } from "./calls.js" */

/**
 * What was found in an excerpt. Its offsets count from `from`.
 * @typedef {{from: number, to: number, look: ?Look, faults: Fault[], trouble: string}} Inspection
 */

/** How long typing must pause before kifu searches for what a faulty move meant. */
const PAUSE = 200;

/** @type {((found: Inspection) => void)[]} */
const listeners = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let taps = Promise.resolve();
let isQueued = false;
let timer = 0;
/** The last text that got suggestions. Steps within it keep them. */
let searched = "";

/** @param {(found: Inspection) => void} listener */
export const onInspection = (listener) => listeners.push(listener);

/**
 * Runs a job after the earlier ones, so that each starts from what the last has done.
 * @param {() => Promise<unknown>} job
 */
export function inTurn(job) {
  return (queue = queue.then(() => attempt(job)));
}

/**
 * Runs a job once nothing is left to do, so that a quick tap finds the board as the last has left it.
 * @param {() => unknown} job
 */
export function whenSettled(job) {
  taps = taps.then(async () => {
    for (let awaited; awaited !== queue; ) await (awaited = queue);
    await attempt(job);
  });
}

/**
 * Asks kifu about the record at the cursor. It gives nothing if the text has changed meanwhile.
 * @template T
 * @param {(place: Place) => Promise<T>} question
 */
export async function askAtCursor(question) {
  const [{ doc }, at] = [editor.state, excerpt()];
  if (!at) return null;
  const answer = await question(at.place);
  return editor.state.doc === doc ? { ...at, answer } : null;
}

/** @param {(place: Place) => Promise<Edit>} question */
export function editAtCursor(question) {
  return inTurn(async () => {
    const asked = await askAtCursor(question);
    if (!asked) throw new Error("the text was changing. Try again");
    apply(asked.answer, asked.from);
  });
}

/** @param {Place} place */
async function read(place) {
  const suggests = place.text === searched && !survey.trouble;
  try {
    const [look, faults] = await Promise.all([quick.call("look", place), quick.call("faults", place, suggests)]);
    return { look, faults, trouble: "" };
  } catch (error) {
    return { look: null, faults: [], trouble: place.text.trim() ? messageOf(error) : "" };
  }
}

async function inspect() {
  isQueued = false;
  const before = cursor();
  const asked = await askAtCursor(read);
  if (!asked || cursor() !== before) return;
  const { from, to, place, answer } = asked;
  listeners.forEach((listener) => listener({ from, to, ...answer }));
  if (place.text === searched || !answer.faults.some(({ isError }) => isError)) return;
  timer = window.setTimeout(() => {
    searched = place.text;
    request();
  }, PAUSE);
}

function request() {
  clearTimeout(timer);
  if (!isQueued) inTurn(inspect);
  isQueued = true;
}

export function startInspections() {
  onSurvey(request);
  onUpdate(({ docChanged, selectionSet }) => (docChanged || selectionSet) && request());
}
