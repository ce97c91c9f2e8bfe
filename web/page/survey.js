// Checking the whole text when typing pauses, and knowing meanwhile where each record starts.

import { ChangeSet } from "@codemirror/state";
import { cursor, editor, onUpdate } from "./editor.js";
import { surveyor } from "./engine.js";
import { piecesOf } from "./pieces.js";
import { attempt } from "./ui.js";
import { onOpen, work } from "./work.js";

/** @import { ChangeDesc } from "@codemirror/state" */
/** @import { Place, Survey } from "./calls.js" */

/** A longer text waits for a longer pause, and is never read whole for a keystroke. */
const LARGE = 200_000;

/** @type {Survey} */
const NOTHING = { starts: [], summary: "", errors: 0, faults: [], guess: null, game: null, extension: null, trouble: null };

/** The last survey. Its offsets are in the text as it was then. */
export let survey = NOTHING;
/** @type {ChangeDesc} */
let sinceSurvey = ChangeSet.empty(0);
/** @type {?ChangeDesc} */
let sinceRequest = null;
let openings = 0;
let timer = 0;
/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export const onSurvey = (listener) => listeners.push(listener);

export const isSurveyFresh = () => survey !== NOTHING && sinceSurvey.empty;

/** @param {number} offset In the surveyed text. */
export const nowAt = (offset) => sinceSurvey.mapPos(offset, -1);

/** @param {number} index */
export const startOf = (index) => (index < survey.starts.length ? nowAt(survey.starts[index]) : editor.state.doc.length);

export function indexAtCursor() {
  let [low, high] = [0, survey.starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (startOf(middle) <= cursor()) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * The record at the cursor. `null` while a large text waits for its survey.
 * @returns {?{from: number, to: number, place: Place}}
 */
export function excerpt() {
  const index = indexAtCursor();
  const [from, to] = [index === 0 ? 0 : startOf(index), startOf(index + 1)];
  if (to - from > LARGE && !isSurveyFresh()) return null;
  // A record that is alone is its own evidence of its game.
  const guess = survey.starts.length > 1 ? survey.guess : null;
  return { from, to, place: { text: editor.state.sliceDoc(from, to), name: work.source.name, guess, cursor: cursor() - from } };
}

async function run() {
  if (sinceRequest) return;
  const [{ doc }, opening] = [editor.state, openings];
  sinceRequest = ChangeSet.empty(doc.length).desc;
  try {
    const found = doc.length ? await surveyor.call("survey", await piecesOf(doc), work.source.name) : { ...NOTHING };
    if (opening === openings) [survey, sinceSurvey] = [found, sinceRequest];
  } finally {
    sinceRequest = null;
  }
  if (opening === openings) listeners.forEach((listener) => listener());
  if (!isSurveyFresh()) schedule();
}

function schedule() {
  clearTimeout(timer);
  timer = window.setTimeout(() => attempt(run), survey === NOTHING ? 0 : editor.state.doc.length > LARGE ? 1000 : 150);
}

export function startSurveys() {
  onOpen(() => {
    [survey, sinceSurvey] = [NOTHING, ChangeSet.empty(editor.state.doc.length).desc];
    openings += 1;
    // What is being surveyed is no longer the text.
    if (sinceRequest) sinceRequest = sinceSurvey;
    listeners.forEach((listener) => listener());
    schedule();
  });
  onUpdate(({ docChanged, changes }) => {
    if (!docChanged) return;
    sinceSurvey = sinceSurvey.composeDesc(changes.desc);
    sinceRequest = sinceRequest?.composeDesc(changes.desc) ?? null;
    schedule();
  });
}
