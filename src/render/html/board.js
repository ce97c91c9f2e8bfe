// The board, drawn from numbers and from kifu's own pictures of the pieces. `web/` draws with it too.

/**
 * @typedef {{rows: string[], squares: [number, number, string][], numbered: boolean,
 *   pieces: Record<string, string>, homes: {side: string, set: string}[]}} Board
 */

/**
 * A move or its bonus.
 * @typedef {{captures: boolean, leaves: boolean, path: number[], over: number[]}} Leg
 */

/**
 * What is shown of a position. `pieces` has a letter for each square that has a piece.
 * @typedef {{pieces: string[], legs: Leg[], state: string, fen: string}} View
 */

const CELL = 60;
/** The least height of a square's number, in the screen's pixels. */
const LEAST_LABEL = 10.5;
/** How far a move and its bonus each keep to their side, where they share a hop. */
const LANE = 9;
/** The height of the strip for the pieces that have gone home, and their width in it. */
const HOME = 50;

/** @typedef {[number, number]} Point */

/** @param {Leg} leg */
const hopsOfLeg = (leg) => Math.max(leg.path.length - 1, 1);

/** @param {View} view */
const hopsOf = (view) => view.legs.reduce((sum, leg) => sum + hopsOfLeg(leg), 0);

/**
 * The board part of the way through a move.
 * @param {View} before
 * @param {View} after
 * @param {number} hops
 * @returns {View}
 */
function partWay(before, after, hops) {
  const pieces = [...before.pieces];
  const legs = [];
  let left = hops;
  for (const whole of after.legs) {
    if (left <= 0) break;
    const leg = { ...whole, path: whole.path.slice(0, left + 1), over: whole.over.slice(0, left) };
    const mover = pieces[leg.path[0]];
    for (const square of [leg.path[0], ...(leg.captures ? leg.over : [])]) pieces[square] = "";
    if (!leg.leaves) pieces[leg.path[leg.path.length - 1]] = mover;
    legs.push(leg);
    left -= hopsOfLeg(whole);
  }
  return { ...before, pieces, legs, state: `hop ${hops} of ${hopsOf(after)}` };
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {string} className
 * @param {number} aside
 */
function arrow([x, y], [toX, toY], className, aside) {
  const tip = Math.round(Math.hypot(toX - x, toY - y)) - 8;
  const degrees = Math.round((Math.atan2(toY - y, toX - x) * 180) / Math.PI);
  const neck = tip - 18;
  return `<path class="arrow ${className}" d="M0-4H${neck}V-11L${tip} 0L${neck} 11V4H0Z"
    transform="translate(${x} ${y}) rotate(${degrees}) translate(0 ${aside})"/>`;
}

/**
 * An arrow for each hop, and a mark on each piece jumped.
 * @param {Leg[]} legs
 * @param {Point[]} centres
 * @param {number} height
 */
function drawRoute(legs, centres, height) {
  let marks = "";
  /** @type {{from: Point, to: Point, className: string}[]} */
  const hops = [];
  for (const [index, leg] of legs.entries()) {
    for (const [x, y] of leg.over.map((square) => centres[square])) {
      marks += leg.captures
        ? `<circle class="jumped" cx="${x}" cy="${y}" r="18"/>`
        : `<rect class="jumped" x="${x - 28}" y="${y - 28}" width="56" height="56"/>`;
    }
    const points = leg.path.map((square) => centres[square]);
    if (leg.leaves) {
      const [x, y] = points[0];
      points.push([x, y < height / 2 ? -CELL / 3 : height + CELL / 3]);
    }
    const className = index === 0 ? "main" : "bonus";
    hops.push(...points.slice(1).map((to, hop) => ({ from: points[hop], to, className })));
  }
  /** @param {{from: Point, to: Point}} hop */
  const ends = ({ from, to }) => [String(from), String(to)].sort().join(" ");
  const arrows = hops.map((hop) => {
    const sharing = hops.filter((other) => ends(other) === ends(hop));
    const lane = 2 * sharing.indexOf(hop) - (sharing.length - 1);
    // An arrow's own left is the other side when it points the other way.
    const direction = String(hop.from) < String(hop.to) ? 1 : -1;
    return arrow(hop.from, hop.to, hop.className, LANE * lane * direction);
  });
  return marks + arrows.join("");
}

/**
 * The pieces that have left the board, in a strip beyond the row that they left from.
 * @param {Board} board
 * @param {View} view
 * @param {number[]} middles How far down each strip is.
 */
function drawHomes(board, view, middles) {
  const strips = board.homes.map(({ side, set }, index) => {
    const gone = [...view.pieces.reduce((rest, letter) => rest.replace(letter, ""), set)];
    const pieces = gone.map(
      (letter, place) => `<g class="gone" transform="translate(${HOME * (place + 0.5)}) scale(.85)">${board.pieces[letter]}</g>`,
    );
    const width = CELL * board.rows[0].length;
    return `<g class="home" transform="translate(0 ${middles[index]})"><title>${side} has ${gone.length} of ${set.length} off the board</title>
      <rect y="${-HOME / 2}" width="${width}" height="${HOME}" rx="8"/>${pieces.join("")}</g>`;
  });
  return strips.join("");
}

/**
 * @param {Board | undefined} board
 * @param {View} view
 * @param {{flipped: boolean, marks?: [square: number, className: string][]}} options
 */
function drawBoard(board, view, { flipped, marks = [] }) {
  const svg = byId("board");
  svg.style.visibility = board ? "" : "hidden";
  if (!board) return;
  const [width, height] = [CELL * board.rows[0].length, CELL * board.rows.length];
  const margin = board.numbered ? 6 : 24;
  // The letters of the files are below the board, so the strip there is further out.
  const [above, below] = board.homes.length > 0 ? [HOME + 16, HOME + margin + 8] : [margin, margin];
  const [wholeWidth, wholeHeight] = [width + 2 * margin, above + height + below];
  svg.setAttribute("viewBox", `${-margin} ${-above} ${wholeWidth} ${wholeHeight}`);
  const scale = Math.min(svg.clientWidth / wholeWidth, svg.clientHeight / wholeHeight);
  const fontSize = Math.min(Math.max(LEAST_LABEL / scale, 13), 26);

  /** @type {(column: number, row: number) => Point} */
  const centre = (column, row) => {
    const [x, y] = [CELL * (column + 0.5), CELL * (row + 0.5)];
    return flipped ? [width - x, height - y] : [x, y];
  };
  const centres = board.squares.map(([column, row]) => centre(column, row));
  const squares = board.rows.flatMap((shades, row) =>
    [...shades].map((shade, column) => {
      if (shade === " ") return "";
      const [x, y] = centre(column, row).map((middle) => middle - CELL / 2);
      const name = board.squares.find((square) => square[0] === column && square[1] === row)?.[2] ?? "";
      return `<rect class="${shade === "d" ? "dark" : "light"}" data-square="${name}" x="${x}" y="${y}" width="${CELL}" height="${CELL}"/>`;
    }),
  );
  const pieces = view.pieces.map((letter, square) =>
    letter ? `<g class="piece" transform="translate(${centres[square]})">${board.pieces[letter]}</g>` : "",
  );

  /** @type {(x: number, y: number, text: string | number) => string} */
  const label = (x, y, text) => `<text x="${x}" y="${y}">${text}</text>`;
  const labels = [];
  if (board.numbered) {
    for (const [square, [x, y]] of centres.entries()) {
      labels.push(label(x - CELL / 2 + 1, y - CELL / 2 + fontSize / 2, board.squares[square][2]));
    }
  } else {
    for (let row = 0; row < board.rows.length; row++) {
      labels.push(label(-margin / 2, centre(0, row)[1], board.rows.length - row));
    }
    for (let column = 0; column < board.rows[0].length; column++) {
      labels.push(label(centre(column, 0)[0], height + margin / 2, "abcdefghijklmnop"[column]));
    }
  }
  const frame = `<rect class="frame" x="${-margin}" y="${-above}" width="${wholeWidth}" height="${wholeHeight}" rx="6"/>`;
  drawLayer("squares", frame + squares.join(""));
  const middles = [8 + HOME / 2 - above, height + below - 8 - HOME / 2];
  const homes = drawHomes(board, view, flipped ? middles.reverse() : middles);
  const marked = marks.map(([square, className]) => `<circle class="${className}" transform="translate(${centres[square]})"/>`);
  drawLayer("play", homes + pieces.join("") + drawRoute(view.legs, centres, height) + marked.join(""));
  // The labels are on top, so that neither a piece nor an arrow hides one.
  drawLayer("labels", `<g class="${board.numbered ? "numbers" : "edges"}" font-size="${fontSize}">${labels.join("")}</g>`);
}

/** @type {Map<string, string>} */
const drawnLayers = new Map();

/**
 * Leaves a layer that hasn't changed, since text is slow to lay out.
 * @param {string} id
 * @param {string} markup
 */
function drawLayer(id, markup) {
  if (drawnLayers.get(id) !== markup) byId(id).innerHTML = markup;
  drawnLayers.set(id, markup);
}
