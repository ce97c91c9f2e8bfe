// Hiding the coming moves, so that a pupil can guess them.

/** The coming moves of the open record are hidden. */
let isHiding = false;
/** The reader has chosen to hide those of games. Each problem opens hidden, whatever was chosen. */
let hidesGames = false;

/**
 * Whether there is anything to hide: moves, or a problem's comments beyond its task.
 * @param {GameRecord} record
 */
function hasSolution(record) {
  const { steps, after = [] } = record.line;
  const remarks = record.task ? [...introductionOf(record, null), ...after] : [];
  return steps.length > 0 || remarks.some(([words]) => words);
}

/** @param {GameRecord} record */
const opensHidden = (record) => hasSolution(record) && (Boolean(record.task) || hidesGames);

/** @param {GameRecord} record */
function toggleHiding(record) {
  isHiding = !isHiding && hasSolution(record);
  if (!record.task) hidesGames = isHiding;
}

/**
 * The stops that led to one, with those that their variations stand for. `null` if nothing is
 * hidden, as at the end of the main line.
 * @param {Tree} tree
 * @param {Stop} stop
 * @param {boolean} isPartWay Only some hops of its move have been shown.
 */
function seenAt(tree, stop, isPartWay) {
  const end = tree.main.filter(({ reachable }) => reachable).at(-1);
  if (!isHiding || (stop === end && stop.number && !isPartWay)) return null;
  /** @type {Set<Stop>} */
  const seen = new Set();
  for (let at = isPartWay ? stop.previous : stop; at; at = at.previous) {
    seen.add(at);
    for (let outer = at.replaces; outer; outer = outer.replaces) seen.add(outer);
  }
  return seen;
}

/**
 * The comments before the first move. A problem's may give its solution away, and its task is
 * shown already.
 * @param {GameRecord} record
 * @param {?Set<Stop>} seen
 */
function introductionOf({ task, line: { comments = [] } }, seen) {
  if (!task) return comments;
  const isTask = (/** @type {Remark} */ [words]) => words !== "" && task.endsWith(prose(words));
  return seen ? [] : comments.filter((remark) => !isTask(remark));
}
