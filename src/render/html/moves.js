// The list of moves, and the notice above it.

/** What the commands in comments are called. Any other keeps its own name. */
const COMMAND_NAMES = new Map([
  ["clk", "clock"],
  ["emt", "took"],
  ["egt", "time used"],
  ["mct", "clock shows"],
  ["eval", "evaluation"],
  ["match", "search match"],
]);

/** The marks that judge a move, which are written close up to it. */
const STRENGTH = /^[!?]+$/;

/**
 * What the list has for each stop: its button, that among its comments, and its variations.
 * @type {Map<Stop, {button: ?HTMLElement, all: HTMLElement[], blocks: HTMLElement[]}>}
 */
const listed = new Map();

/** @param {Stop} stop */
function moveText({ step }) {
  if (step.setup !== undefined) return "Set-up";
  const marks = (step.marks ?? []).map(([symbol], index) =>
    index === 0 && STRENGTH.test(symbol) ? symbol : ` ${symbol}`,
  );
  return (step.text ?? "") + marks.join("");
}

/** @param {Stop} stop */
const captionOf = (stop) => `${stop.number} ${moveText(stop)}`.trim();

/** @param {Stop} stop */
const meaningsOf = (stop) => (stop.step.marks ?? []).map(([, meaning]) => meaning).filter(Boolean);

/**
 * A comment's words without the file's line wraps. An empty line still parts paragraphs.
 * @param {string} words
 */
function prose(words) {
  const paragraphs = words.split(/\n\s*\n/);
  return paragraphs.map((paragraph) => paragraph.replace(/\s+/g, " ")).join("\n");
}

/**
 * @param {HTMLElement} parent
 * @param {Remark[] | undefined} remarks
 */
function listRemarks(parent, remarks = []) {
  return remarks.map(([words, commands]) => {
    const element = add(parent, "span", "comment");
    for (const [name, value] of commands) {
      add(element, "span", "command", `${COMMAND_NAMES.get(name) ?? name} ${value}`.trim());
      element.append(" ");
    }
    element.append(prose(words));
    parent.append(" ");
    return element;
  });
}

/**
 * @param {HTMLElement} parent
 * @param {Stop[]} stops
 * @param {HTMLElement[]} introduction The comments that open the line.
 * @param {?Set<Stop>} seen The only stops to list, if others are hidden.
 */
function listLine(parent, stops, introduction, seen) {
  let needsNumber = true;
  for (const stop of stops) {
    if (seen && !seen.has(stop)) break;
    const { step } = stop;
    const before = [...(stop === stops[0] ? introduction : []), ...listRemarks(parent, step.before)];
    const isNumbered = needsNumber || before.length > 0 || !stop.number.endsWith("...");
    const button = add(parent, "button", "move", isNumbered ? captionOf(stop) : moveText(stop));
    parent.append(" ");
    button.title = step.setup ?? meaningsOf(stop).join(", ");
    // The arrow keys walk the moves, so Tab passes over them.
    button.tabIndex = -1;
    button.classList.toggle("illegal", Boolean(step.fault));
    button.toggleAttribute("disabled", !stop.reachable);
    button.addEventListener("click", () => jump(stop));
    // What is said of a set-up is about the moves to come.
    const comments = listRemarks(parent, seen && !stop.number ? [] : step.comments);
    /** @type {HTMLElement[]} */
    const blocks = [];
    listed.set(stop, { button, all: [...before, button, ...comments], blocks });
    for (const variation of stop.variations) {
      if (seen && !seen.has(variation.stops[0])) continue;
      const block = add(parent, "div", "variation");
      blocks.push(block);
      listLine(block, variation.stops, listRemarks(block, variation.line.comments), seen);
      if (!seen) listRemarks(parent, variation.line.after);
    }
    needsNumber = comments.length + blocks.length > 0 || !stop.number;
  }
}

/**
 * @param {Tree} tree
 * @param {?Set<Stop>} seen The only stops to list, if the coming moves are hidden.
 */
function listRecord({ record, start, main }, seen) {
  for (const id of ["moves", "faults", "tags", "players"]) byId(id).replaceChildren();
  for (const [colour, name] of record.players) {
    const player = add(byId("players"), "span", "player");
    const disc = add(player, "span", `disc ${colour.toLowerCase()}`);
    disc.role = "img";
    disc.ariaLabel = disc.title = colour;
    add(player, "span", "name", name ?? colour).title = name ?? colour;
  }
  byId("task").textContent = record.task ?? "";
  byId("game").textContent = `${seen ? "Position" : "Tags and position"} (${record.game ?? "an unknown game"})`;
  listed.clear();
  listed.set(start, { button: null, all: listRemarks(byId("moves"), introductionOf(record, seen)), blocks: [] });
  listLine(byId("moves"), main, [], seen);
  if (seen) add(byId("moves"), "p", "to-guess", "The coming moves are hidden. Guess the next, then step forward.");
  else listEnding(record);
}

/**
 * The result, the last comments, the faults and the tags, any of which may tell how play goes on.
 * @param {GameRecord} record
 */
function listEnding(record) {
  add(byId("players"), "span", "score", record.result ?? "");
  add(byId("moves"), "p", "result", record.outcome ?? "");
  listRemarks(byId("moves"), record.line.after);
  for (const fault of record.faults ?? []) say(add(byId("faults"), "p", ""), fault);
  for (const [name, value] of record.tags) {
    add(byId("tags"), "dt", "", name);
    add(byId("tags"), "dd", "", value);
  }
}

/**
 * Marks a move and its comments, and scrolls so that they show, with its variations if there is room.
 * @param {Stop} stop
 */
function pointAt(stop) {
  for (const old of byId("moves").querySelectorAll(".current")) old.classList.remove("current");
  const { button, all, blocks } = listed.get(stop) ?? { button: null, all: [], blocks: [] };
  for (const element of all) element.classList.add("current");
  const list = byId("text");
  if (!button) return list.scrollTo(0, 0);
  const PADDING = 4;
  const room = list.clientHeight - 2 * PADDING;
  const { bottom } = all[all.length - 1].getBoundingClientRect();
  let { top } = all[0].getBoundingClientRect();
  if (bottom - top > room) top = button.getBoundingClientRect().top;
  const end = blocks.at(-1)?.getBoundingClientRect().bottom ?? bottom;
  const above = Math.max(0, Math.min(room / 4, room - (end - top)));
  list.scrollTop += top - list.getBoundingClientRect().top - PADDING - above;
}

/**
 * Says what is wrong with a move, whether it is in a variation, and what else could be played.
 * @param {Stop} stop
 * @param {GameRecord} record
 * @param {?Set<Stop>} seen
 */
function showNotice(stop, record, seen) {
  const { fault } = stop.step;
  const isDeadEnd = !stop.previous && !record.start;
  const illegal = fault ? `${captionOf(stop)} can't be played: ${fault}` : "";
  say(byId("fault"), isDeadEnd ? (record.faults?.[0] ?? "") : illegal);
  document.body.classList.toggle("in-variation", Boolean(stop.replaces));
  byId("leave").hidden = !stop.replaces;
  const choices = byId("choices");
  choices.replaceChildren();
  const others = (stop.previous?.next ?? []).filter((other) => other !== stop && (!seen || seen.has(stop)));
  if (others.length > 0) add(choices, "span", "", "Instead:");
  for (const other of others) {
    add(choices, "button", "choice", captionOf(other)).addEventListener("click", () => jump(other));
  }
}
