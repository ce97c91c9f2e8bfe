// The records as `record.rs` writes them, and the tree of positions that one of them unpacks to.
// Users' text only ever goes into `textContent` and `title`.

/**
 * @typedef {[words: string, commands: [string, string][]]} Remark
 * @typedef {{count: number, comments?: Remark[], steps: (string | Step)[], after?: Remark[]}} Line
 * @typedef {{text?: string, setup?: string, change?: ?string, count?: number, fault?: string,
 *   marks?: [string, string][], before?: Remark[], comments?: Remark[], variations?: Line[]}} Step
 * @typedef {{title: string, game: ?string, board: ?string, players: [string, ?string][],
 *   event: ?string, date: ?[written: string, parts: number[]], tags: [string, string][], task?: string,
 *   start: ?string, phrases: string[], line: Line, result: ?string, outcome: ?string, faults?: string[],
 *   download: [text: string, extension: string]}} GameRecord
 */

/**
 * A place in a record: its start, a move or a set-up.
 * @typedef {object} Stop
 * @property {string} place How the address names it.
 * @property {Step} step
 * @property {string} number Such as `12...`.
 * @property {View} view From a fault onward, the last position that there was.
 * @property {boolean} reachable It has a position, or is the first move that has none.
 * @property {?Stop} previous
 * @property {Stop[]} next What can follow, the line's own move first.
 * @property {?Stop} replaces In a variation, the move that the variation stands for.
 * @property {{line: Line, stops: Stop[]}[]} variations
 */

/** @type {GameRecord[]} */
const records = JSON.parse(byId("records").textContent ?? "[]");
/** @type {Record<string, Board>} */
const boards = JSON.parse(byId("boards").textContent ?? "{}");

/**
 * The reverse of `digit` in `change.rs`.
 * @param {string} digit
 */
function numberOf(digit) {
  const code = digit.charCodeAt(0);
  return code < 0xc0 ? code - 0x3f : code - 0xc0 + 64;
}

/** @param {string} digits */
const numbersOf = (digits) => [...digits].map(numberOf);

/**
 * @param {string} text
 * @param {string} edits
 */
function edited(text, edits) {
  let [result, done, at] = ["", 0, 0];
  while (at < edits.length) {
    const [kept, dropped, inserted] = numbersOf(edits.slice(at, at + 3));
    result += text.slice(done, done + kept) + edits.slice(at + 3, at + 3 + inserted);
    done += kept + dropped;
    at += 3 + inserted;
  }
  return result + text.slice(done);
}

/**
 * The view after a change, which `change.rs` describes.
 * @param {View} view
 * @param {string | null | undefined} change
 * @param {string[]} phrases
 * @returns {View}
 */
function changed(view, change, phrases) {
  if (!change) return { ...view, legs: [] };
  const [letters, route, state, edits] = change.split("#");
  const legs = (route ? route.split("/") : []).map((leg) => {
    const [path, over = []] = leg.slice(1).split(",").map(numbersOf);
    return { captures: leg[0] === "*", leaves: leg[0] === "!", path, over };
  });
  const { pieces } = partWay(view, { ...view, legs }, Infinity);
  for (let at = 0; at < letters.length; at += 2) {
    pieces[numberOf(letters[at])] = letters[at + 1].replace(".", "");
  }
  return { pieces, legs, state: phrases[numberOf(state)], fen: edited(view.fen, edits) };
}

/**
 * The reverse of `short_fen` in `change.rs`.
 * @param {Board | undefined} board
 * @param {View} view
 */
function fenOf(board, { fen, pieces }) {
  if (!board || !fen.startsWith("=")) return fen;
  const rows = board.rows.map((row) => [...row].fill("."));
  for (const [square, [column, row]] of board.squares.entries()) rows[row][column] = pieces[square] || ".";
  const dotted = rows.map((row) => row.join("")).join("/");
  return dotted.replace(/\.+/g, (run) => String(run.length)) + fen.slice(1);
}

/**
 * @param {string} packed A change and then the move's text.
 * @returns {Step}
 */
function plainStep(packed) {
  const change = packed.split("#", 4).join("#");
  return { change, text: packed.slice(change.length + 1) };
}

/**
 * A record's start, its main line, and all that can be reached, by place and in the record's order.
 * @param {GameRecord} record
 */
function unpack(record) {
  /** @type {Map<string, Stop>} */
  const places = new Map();

  /**
   * @param {Line} line
   * @param {Stop} from
   * @param {?Stop} replaces
   * @param {string} prefix
   */
  function unpackLine(line, from, replaces, prefix) {
    let [previous, count, plies, setups] = [from, line.count, 0, 0];
    return line.steps.map((packed) => {
      const step = typeof packed === "string" ? plainStep(packed) : packed;
      let number = "";
      if (step.setup === undefined) {
        count = step.count ?? count;
        number = Math.floor(count / 2) + (count % 2 ? "..." : ".");
        [count, plies, setups] = [count + 1, plies + 1, 0];
      } else {
        setups += 1;
      }
      /** @type {Stop} */
      const stop = {
        place: prefix + plies + (setups ? `s${setups}` : ""),
        step,
        number,
        view: changed(previous.view, step.change, record.phrases),
        reachable: Boolean(step.change || step.fault),
        previous,
        next: [],
        replaces,
        variations: [],
      };
      if (stop.reachable) {
        previous.next.push(stop);
        places.set(stop.place, stop);
      }
      stop.variations = (step.variations ?? []).map((line, index) => ({
        line,
        stops: unpackLine(line, previous, stop, `${stop.place}v${index + 1}.`),
      }));
      previous = stop;
      return stop;
    });
  }

  /** @type {Stop} */
  const start = {
    place: "0",
    step: { comments: record.line.comments },
    number: "",
    view: changed({ pieces: [], legs: [], state: "", fen: "" }, record.start, record.phrases),
    reachable: true,
    previous: null,
    next: [],
    replaces: null,
    variations: [],
  };
  places.set(start.place, start);
  return { record, start, main: unpackLine(record.line, start, null, ""), places };
}

/** @typedef {ReturnType<typeof unpack>} Tree */

/**
 * The first position that `kifu find --mark` marked.
 * @param {Tree} tree
 */
function firstMatch(tree) {
  /** @param {Remark[] | undefined} remarks */
  const hasMark = (remarks) => remarks?.some(([, commands]) => commands.some(([name]) => name === "match"));
  for (const stop of tree.places.values()) {
    if (hasMark(stop.step.before)) return stop.previous;
    if (hasMark(stop.step.comments)) return stop;
    for (const { line } of stop.variations) {
      if (hasMark(line.comments)) return stop.previous;
      if (hasMark(line.after)) return stop;
    }
  }
  return null;
}

/**
 * Where a record opens: at its first mark, or at its start. A problem starts after any set-ups.
 * @param {Tree} tree
 */
function opening(tree) {
  let stop = tree.start;
  while (tree.record.task && stop.next[0]?.step.setup !== undefined) stop = stop.next[0];
  return firstMatch(tree) ?? stop;
}
