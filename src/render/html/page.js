// Where the reader is, the address that names it, and the keys and buttons that change it.

const heading = document.title;
const keysDialog = /** @type {HTMLDialogElement} */ (byId("keys"));

/** @type {Tree} */
let tree;
/** @type {Stop} */
let current;
/** How many hops of the current move are shown, or 0 for the whole of it. */
let hops = 0;
let flipped = false;
/** The list has all of the open record, and so needn't change from move to move. */
let isListedWhole = false;
let addressTimer = 0;

function draw() {
  const board = boards[tree.record.board ?? ""];
  const before = current.previous?.view;
  const view = hops && before ? partWay(before, current.view, hops) : current.view;
  const seen = seenAt(tree, current, hops > 0);
  if (seen || !isListedWhole) showRecord(seen);
  const said = !seen || seen.has(current) ? [view.state, captionOf(current), ...meaningsOf(current)] : [view.state];
  byId("state").textContent = byId("state").title = said.filter(Boolean).join(" · ");
  byId("fen").textContent = fenOf(board, current.view);
  byId("legend").hidden = (seen ? view : current.view).legs.length < 2;
  byId("hide").textContent = isHiding ? "Show" : "Hide";
  for (const id of ["first", "back", "hop-back"]) byId(id).ariaDisabled = String(!current.previous);
  for (const id of ["forward", "last", "hop"]) byId(id).ariaDisabled = String(!hops && !following(current));
  drawBoard(board, view, { flipped });
  showNotice(current, tree.record, seen);
  pointAt(listed.has(current) ? current : (current.previous ?? current));
}

/** @param {?Set<Stop>} seen The only stops to list, if the coming moves are hidden. */
function showRecord(seen) {
  const { record } = tree;
  // A problem's title may name its idea.
  const number = seen && record.task ? `Problem ${records.indexOf(record) + 1}` : null;
  document.title = [number ?? record.title, heading].filter(Boolean).join(" · ");
  byId("title").textContent = heading || number || record.event || record.title;
  listRecord(tree, seen);
  isListedWhole = !seen;
}

/**
 * Forward keeps to its own line, and stops at an illegal move.
 * @param {Stop} stop
 */
function following(stop) {
  return stop.step.fault ? undefined : stop.next[0];
}

/** @param {number} index */
function openRecord(index) {
  const record = records[index];
  if (record === tree?.record) return;
  tree = unpack(record);
  [isHiding, isListedWhole] = [opensHidden(record), false];
  byId("open-games").textContent = `${record.task ? "" : "Game "}${index + 1} of ${records.length}`;
  const hasChains = [...tree.places.values()].some((stop) => hopsOf(stop.view) > 1);
  // In a problem, these buttons would tell whether the solution has a chain.
  for (const id of ["hop-back", "hop"]) byId(id).hidden = !hasChains && !record.task;
  byId("hide").hidden = !hasSolution(record);
}

const address = () => `#game=${records.indexOf(tree.record) + 1}&ply=${current.place}${flipped ? "&flip=1" : ""}`;

/** A page that is part of another, as in a notebook, must leave that one's history alone. */
const hasOwnAddress = location.protocol !== "about:";

/** Browsers drop or refuse changes of address that come too fast, so a lost one is tried again. */
function updateAddress() {
  const RETRY_MILLISECONDS = 500;
  if (!hasOwnAddress) return;
  clearTimeout(addressTimer);
  try {
    history.replaceState(null, "", address());
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
  if (location.hash !== address()) addressTimer = setTimeout(updateAddress, RETRY_MILLISECONDS);
}

/**
 * Goes to a stop without adding to the browser's history.
 * @param {Stop | null | undefined} stop
 */
function step(stop, shownHops = 0) {
  if (!stop?.reachable) return;
  [current, hops] = [stop, shownHops];
  draw();
  updateAddress();
}

/** Keeps the present position for the browser's Back. */
function remember() {
  if (!hasOwnAddress) return;
  try {
    history.pushState(null, "", location.href);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

/** @param {Stop | null | undefined} stop */
function jump(stop) {
  if (stop?.reachable && stop !== current) remember();
  step(stop);
}

/** @param {number} index */
function jumpToGame(index) {
  if (!records[index] || records[index] === tree.record) return;
  remember();
  openRecord(index);
  step(opening(tree));
}

/** Opens what the address names, or else the first position that a search marked. */
function followAddress() {
  clearTimeout(addressTimer);
  const named = new URLSearchParams(location.hash.slice(1));
  const [game, ply] = [named.get("game"), named.get("ply")];
  flipped = named.get("flip") === "1";
  let index = Number(game ?? 1) - 1;
  if (game === null && ply === null && byId("records").textContent?.includes('["match",')) {
    index = Math.max(0, records.findIndex((record) => JSON.stringify(record.line).includes('["match",')));
  }
  openRecord(records[index] ? index : 0);
  const stop = ply === null ? opening(tree) : tree.places.get(ply);
  const isFound = records[index] && stop;
  [current, hops] = [isFound ? stop : tree.start, 0];
  draw();
  if (!isFound) byId("fault").textContent = "This page doesn't have the position that the address names.";
}

/** @param {number} offset Which of the other moves that could have been played here. */
function chooseSibling(offset) {
  const siblings = current.previous?.next ?? [];
  step(siblings[siblings.indexOf(current) + offset]);
}

function goToEnd() {
  let stop = current;
  for (let next = following(stop); next; next = following(stop)) stop = next;
  jump(stop);
}

function hopForward() {
  const [stop, shown] = hops ? [current, hops + 1] : [following(current), 1];
  if (stop) step(stop, shown < hopsOf(stop.view) ? shown : 0);
}

function hopBack() {
  const shown = (hops || hopsOf(current.view)) - 1;
  if (shown > 0) step(current, shown);
  else step(current.previous);
}

function leaveVariation() {
  const { replaces } = current;
  jump(replaces?.reachable ? replaces : replaces?.previous);
}

/**
 * Scrolls a fault that is too long for its box, and then the moves with their comments.
 * @param {number} direction
 */
function scrollPage(direction) {
  const boxes = [byId("fault"), byId("text")];
  for (const box of direction > 0 ? boxes : boxes.reverse()) {
    const before = box.scrollTop;
    box.scrollTop += direction * 0.8 * box.clientHeight;
    if (box.scrollTop !== before) return;
  }
}

function downloadGame() {
  const { record } = tree;
  const [text, extension] = record.download;
  // A problem's title may name its idea.
  const title = record.task ? `Problem ${records.indexOf(record) + 1}` : record.title;
  const name = title.replace(/[^\p{L}\p{N}-]+/gu, " ").slice(0, 80).trim();
  download(`${name || "game"}.${extension}`, text);
}

/** By the id of the button. */
const actions = {
  first: () => jump(tree.start),
  back: () => step(current.previous),
  forward: () => step(hops ? current : following(current)),
  last: goToEnd,
  hop: hopForward,
  "hop-back": hopBack,
  leave: leaveVariation,
  flip: () => {
    flipped = !flipped;
    step(current, hops);
  },
  hide: () => {
    toggleHiding(tree.record);
    draw();
  },
  download: downloadGame,
  "open-games": openGames,
  "open-keys": () => keysDialog.showModal(),
};

/** @type {Record<string, () => void>} */
const keys = {
  Home: actions.first,
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  End: actions.last,
  ArrowUp: () => chooseSibling(-1),
  ArrowDown: () => chooseSibling(1),
  PageUp: () => scrollPage(-1),
  PageDown: () => scrollPage(1),
  ",": hopBack,
  ".": hopForward,
  Escape: leaveVariation,
  b: leaveVariation,
  d: downloadGame,
  f: actions.flip,
  H: actions.hide,
  h: actions.hide,
  n: () => jumpToGame(records.indexOf(tree.record) + 1),
  p: () => jumpToGame(records.indexOf(tree.record) - 1),
  "/": openGames,
  "?": actions["open-keys"],
};

function begin() {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  byId("board").addEventListener("click", (event) => {
    const { left, width } = byId("board").getBoundingClientRect();
    (event.clientX < left + width / 3 ? actions.back : actions.forward)();
  });
  for (const dialog of [gamesDialog, keysDialog]) {
    const close = dialog.querySelector(".close");
    dialog.addEventListener("click", ({ target }) => {
      if (target === dialog || target === close) dialog.close();
    });
  }
  document.addEventListener("keydown", (event) => {
    const action = keys[event.key];
    const scrolls = event.target === byId("text") && byId("text").matches(":focus-visible") && /^Arrow(Up|Down)/.test(event.key);
    const isTaken = event.defaultPrevented || gamesDialog.open || keysDialog.open || scrolls;
    if (!action || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
  addEventListener("popstate", followAddress);
  addEventListener("resize", draw);
  history.scrollRestoration = "manual";
  byId("open-games").hidden = records.length < 2;
  followAddress();
}

if (records.length > 0) begin();
else byId("fault").textContent = "This page has no games.";
