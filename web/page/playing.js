// The board: showing the position at the cursor, and making one of the moves that kifu offers.

import { apply, cursor, editor, highlightMove } from "./editor.js";
import { quick } from "./engine.js";
import { askAtCursor, editAtCursor, inTurn, onInspection, whenSettled } from "./inspection.js";
import { stepTo } from "./stepping.js";
import { on, selectById, setOptions } from "./ui.js";

/** @import { ChangeSet, Text } from "@codemirror/state" */
/** @import { Look, Offer, Place } from "./calls.js" */
/** @import { Inspection } from "./inspection.js" */

/** @type {?Look} */
let look = null;
let flipped = false;
/**
 * The bonuses that the last move has earned. That move is in the text already, so nothing is lost if
 * none is made. They are on offer while the text and the cursor stay as they are.
 * @type {?{offers: Offer[], place: Place, from: number, back: ChangeSet, doc: Text, cursor: number}}
 */
let bonus = null;
/**
 * The squares that have been tapped for this move.
 * @type {number[]}
 */
let tapped = [];
/** What the move being made belongs to. */
let position = "";
/** Whether the last tap was part of no legal move. */
let hasMissed = false;

const offers = () => bonus?.offers ?? look?.scene?.moves ?? [];

/** @param {Offer} offer */
const endOf = ({ leg }) => leg.path[leg.path.length - 1];

/** The moves that start on the first square tapped, and pass through the others. */
const fitting = () => offers().filter(({ leg }) => leg.path[0] === tapped[0] && tapped.every((square) => leg.path.includes(square)));

/**
 * @param {string} words
 * @param {() => unknown} job
 */
const addChoice = (words, job) => on(add(byId("choices"), "button", "choice", words), job);

function drawPrompt() {
  const hadFocus = byId("choices").contains(document.activeElement);
  byId("choices").replaceChildren();
  byId("state").textContent = bonus ? "Make a bonus move, or" : hasMissed ? "Not legal. The ringed pieces can move." : (look?.scene?.view.state ?? "");
  if (bonus) addChoice("Decline it", decline);
  const last = tapped[tapped.length - 1];
  // A pass and leaving have no square to tap, and two captures may have the same ends.
  const unclear = tapped.length ? fitting().filter((offer) => endOf(offer) === last) : offers().filter(({ leg }) => !leg.path.length);
  for (const offer of unclear) addChoice(offer.leg.leaves ? "Take it off" : offer.text, () => make(offer));
  if (look && !bonus && !tapped.length && look.steps.instead.length > 0) {
    add(byId("choices"), "span", "", "Instead:");
    for (const [index, [text]] of look.steps.instead.entries()) addChoice(text, () => stepTo(({ instead }) => instead[index]?.[1]));
  }
  if (hadFocus) byId("board").focus();
}

function draw() {
  const scene = look?.scene;
  drawPrompt();
  if (!scene) return void (byId("board").style.visibility = "hidden");
  /** @type {(squares: number[], className: string) => [number, string][]} */
  const marksOn = (squares, className) => [...new Set(squares)].map((square) => [square, className]);
  const marks = tapped.length
    ? [...marksOn(fitting().map(endOf), "target"), ...marksOn(tapped, "picked")]
    : bonus || hasMissed
      ? marksOn(offers().flatMap(({ leg }) => leg.path.slice(0, 1)), "movable")
      : marksOn(scene.marked, "at-fault");
  byId("play-area").classList.toggle("in-variation", scene.isInVariation);
  drawBoard(scene.board, scene.view, { flipped, marks });
}

/** A list that stays the same keeps its choice. */
function listMoves() {
  if (String([...selectById("legal").options].map(({ value }) => value)) === String(offers().map(({ text }) => text))) return;
  setOptions("legal", offers().map(({ text }) => [text, text]));
  byId("play-legal").toggleAttribute("disabled", offers().length === 0);
}

function decline() {
  [bonus, tapped] = [null, []];
  listMoves();
  draw();
}

/** @param {Offer} offer */
function make({ text, earnsBonus }) {
  const earned = bonus;
  [bonus, tapped, hasMissed] = [null, [], false];
  return inTurn(async () => {
    if (earned) {
      // The whole turn takes the place of the move that earned the bonus.
      const edit = await quick.call("play", earned.place, text);
      if (editor.state.doc !== earned.doc) throw new Error("the text was changing. Try again");
      return apply(edit, earned.from, earned.back);
    }
    const asked = await askAtCursor((place) => Promise.all([quick.call("play", place, text), earnsBonus && quick.call("bonuses", place, text)]));
    if (!asked) throw new Error("the text was changing. Try again");
    const { place, from, answer: [edit, offers] } = asked;
    const back = apply(edit, from);
    if (offers) bonus = { offers, place, from, back, doc: editor.state.doc, cursor: cursor() };
  });
}

/** @param {number} square */
function tap(square) {
  const ending = fitting().filter((offer) => endOf(offer) === square);
  const passing = fitting().filter(({ leg }) => leg.path.indexOf(square) > 0);
  const meant = ending.length > 0 ? ending : passing;
  if (meant.length === 1) return void make(meant[0]);
  /** @param {Offer[]} moves */
  const startsOne = (moves) => moves.some(({ leg }) => leg.path[0] === square);
  // To go on with the other side's move is to decline the bonus.
  if (bonus && meant.length === 0 && startsOne(look?.scene?.moves ?? [])) decline();
  hasMissed = square >= 0 && meant.length === 0 && !startsOne(offers()) && offers().length > 0;
  tapped = meant.length > 0 ? [...tapped, square] : square !== tapped[0] && startsOne(offers()) ? [square] : [];
  draw();
}

/** @param {Inspection} inspection */
function show({ from, look: found }) {
  const now = `${from} ${found?.span} ${found?.scene?.view.fen}`;
  if (now !== position) [position, tapped, hasMissed] = [now, [], false];
  if (bonus?.doc !== editor.state.doc || bonus.cursor !== cursor()) bonus = null;
  look = found;
  byId("title").textContent = byId("title").title = [look?.title, look?.game].filter(Boolean).join(" · ");
  setOptions("result", [["", look?.outcome ?? "none"], ...(look?.results ?? [])]);
  highlightMove(look?.span?.map((offset) => from + offset) ?? null);
  listMoves();
  draw();
}

export function startPlaying() {
  onInspection(show);
  byId("board").addEventListener("click", ({ target }) => {
    const name = target instanceof SVGElement ? target.dataset.square : undefined;
    whenSettled(() => tap(look?.scene?.board.squares.findIndex((square) => square[2] === name) ?? -1));
  });
  on("flip", () => {
    flipped = !flipped;
    draw();
  });
  on("play-legal", () => {
    const chosen = offers()[selectById("legal").selectedIndex];
    if (chosen) make(chosen);
  });
  on("mark", () => editAtCursor((place) => quick.call("mark", place)));
  on("result", () => {
    const { value } = selectById("result");
    if (value) editAtCursor((place) => quick.call("setResult", place, value));
  }, "change");
  new ResizeObserver(draw).observe(byId("play-area"));
}
