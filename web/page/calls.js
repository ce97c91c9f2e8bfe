// What a worker does for the page, and the types of the answers from `web/src`.

import * as kifu from "../target/bindings/kifu.js";

/**
 * @typedef {{from: number, to: number, message: string}} Remark
 * @typedef {{message: string, isSure: boolean, canApply: boolean}} Suggestion
 * @typedef {Remark & {code: string, isError: boolean, record: number, notes: string[], related: Remark[],
 *   suggestions: Suggestion[]}} Fault
 * @typedef {{from: number, to: number, insert: string}} Change
 * @typedef {{changes: Change[], cursor: ?number, message: string}} Edit
 * @typedef {{text: string, form: "text" | "json" | "table", guessedEncoding: ?string, warnings: string[]}} Opened
 * @typedef {{starts: number[], summary: string, errors: number, faults: Fault[], guess: ?string,
 *   game: ?string, extension: ?string, trouble: ?string}} Survey
 * @typedef {{index: number, players: ?string, occasion: string, result: ?string, isValid: boolean}} Row
 * @typedef {{text: string, leg: Leg, earnsBonus: boolean}} Offer
 * @typedef {{board: Board, view: View, marked: number[], isInVariation: boolean, moves: Offer[]}} Scene
 * @typedef {{first: ?number, back: ?number, forward: ?number, last: ?number, instead: [string, number][]}} Steps
 * @typedef {{title: ?string, game: ?string, outcome: ?string, results: [text: string, words: string][],
 *   scene: ?Scene, span: ?[number, number], steps: Steps}} Look
 * @typedef {{findings: [words: string, cursor: ?number][], edit: ?Edit}} Report
 * @typedef {{name: string, title: string, extension: string, question: ?string}} GameChoice
 */

/**
 * Some whole records of the text, and the cursor in them.
 * @typedef {{text: string, name: string, guess: ?string, cursor: number}} Place
 */

/** @type {?{place: Place, excerpt: kifu.Excerpt}} */
let last = null;
/** @type {?kifu.Survey} */
let survey = null;

/**
 * The last excerpt is kept, so that moving the cursor reads nothing again.
 * @param {Place} place
 */
function excerptOf(place) {
  const { text, name, guess } = place;
  if (last?.place.text === text && last.place.name === name && last.place.guess === guess) return last.excerpt;
  const excerpt = new kifu.Excerpt(text, name, guess);
  last?.excerpt.free();
  last = { place, excerpt };
  return excerpt;
}

export const calls = {
  /** @type {(bytes: Uint8Array, name: string, encoding: ?string) => Opened} */
  open: (bytes, name, encoding) => JSON.parse(kifu.open(bytes, name, encoding)),
  /** @type {(bytes: Uint8Array, name: string, encoding: ?string, changes: Change[]) => Uint8Array | undefined} */
  withChanges: (bytes, name, encoding, changes) => kifu.with_changes(bytes, name, encoding, JSON.stringify(changes)),
  convert: kifu.convert,
  /** @type {(old: string, oldName: string, text: string, name: string) => [differing: number, reports: string[]]} */
  compare: (old, oldName, text, name) => JSON.parse(kifu.compare(old, oldName, text, name)),
  /** @type {(text: string, name: string) => Edit} */
  mend: (text, name) => JSON.parse(kifu.mend(text, name)),
  /** @type {() => GameChoice[]} */
  games: () => JSON.parse(kifu.games()),
  newGame: kifu.new_game,

  /** @type {(pieces: ArrayBuffer[], name: string) => Survey} */
  survey(pieces, name) {
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    survey?.free();
    survey = new kifu.Survey(pieces.map((piece) => decoder.decode(piece)).join(""), name);
    return JSON.parse(survey.report());
  },
  /** @type {(words: string, near: number) => [found: number, rows: Row[]]} */
  find: (words, near) => (survey ? JSON.parse(survey.find(words, near)) : [0, []]),

  /** @type {(place: Place) => Look} */
  look: (place) => JSON.parse(excerptOf(place).look(place.cursor)),
  /** @type {(place: Place, suggests: boolean) => Fault[]} */
  faults: (place, suggests) => JSON.parse(excerptOf(place).faults(place.cursor, suggests)),
  /** @type {(place: Place, move: string) => Offer[]} */
  bonuses: (place, move) => JSON.parse(excerptOf(place).bonuses(place.cursor, move)),
  /** @type {(place: Place, move: string) => Edit} */
  play: (place, move) => JSON.parse(excerptOf(place).play(place.cursor, move)),
  /** @type {(place: Place, fault: number, suggestion: number) => Edit} */
  repair: (place, fault, suggestion) => JSON.parse(excerptOf(place).repair(place.cursor, fault, suggestion)),
  /** @type {(place: Place, text: string) => Edit} */
  append: (place, text) => JSON.parse(excerptOf(place).append(text)),
  /** @type {(place: Place, result: string) => Edit} */
  setResult: (place, result) => JSON.parse(excerptOf(place).set_result(place.cursor, result)),
  /** @type {(place: Place) => Edit} */
  mark: (place) => JSON.parse(excerptOf(place).mark(place.cursor)),
  /** @type {(place: Place, effort: number) => Report} */
  solve: (place, effort) => JSON.parse(excerptOf(place).solve(place.cursor, effort)),
  /** @type {(place: Place, effort: number) => Report} */
  analyze: (place, effort) => JSON.parse(excerptOf(place).analyze(place.cursor, effort)),
};
