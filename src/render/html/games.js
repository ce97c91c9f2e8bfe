// The list of games, and its search.

/** How many games are listed at a time, so that an archive's list opens at once. */
const BATCH = 200;

const gamesDialog = /** @type {HTMLDialogElement} */ (byId("games"));
const search = /** @type {HTMLInputElement} */ (byId("search"));

/**
 * What each game is searched by, from the first search on.
 * @type {string[] | undefined}
 */
let searchTexts;
/** @type {number[]} */
let hits = [];

/**
 * Without case or accents.
 * @param {string} text
 */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {number} limit */
function listHits(limit) {
  const list = byId("hits");
  for (const index of hits.slice(list.children.length, limit)) {
    const record = records[index];
    const row = add(list, "button", "hit");
    row.ariaCurrent = String(record === tree.record);
    add(row, "span", "index", String(index + 1));
    const isHidden = record === tree.record ? isHiding : opensHidden(record);
    // Whoever searches for a problem needs to see its title.
    const isNamed = !(isHidden && record.task) || search.value !== "";
    const about = add(row, "span", "about", isNamed ? record.title : record.task);
    const event = record.event && !record.title.startsWith(record.event) ? record.event : null;
    const occasion = [event, record.date?.[0]].filter(Boolean).join(" · ");
    if (isNamed && occasion) add(about, "small", "", occasion);
    if (!isHidden) add(row, "span", "score", record.result ?? "");
    row.addEventListener("click", () => {
      gamesDialog.close();
      jumpToGame(index);
    });
  }
  byId("more").hidden = list.children.length === hits.length;
}

/**
 * Whether a word such as `2007-05` or `12.5.2007` names a game's date, or a period that it is in.
 * @param {string} word
 * @param {GameRecord} record
 */
function isDateOf(word, { date }) {
  if (!date || !/^\d+([./-]\d+){1,2}$/.test(word)) return false;
  const asked = word.split(/[./-]/).map(Number);
  if (asked[0] < 100) asked.reverse();
  return asked.every((part, index) => part === date[1][index]);
}

/** The game with a number comes first, then those with that number as a word, then the rest. */
function searchGames() {
  searchTexts ??= records.map((record) => folded([record.title, record.event, record.date?.[0], record.date?.[1][0]].join(" ")));
  const words = folded(search.value).split(/\s+/).filter(Boolean);
  const wholeNumbers = words.filter((word) => /^\d+$/.test(word)).map((word) => new RegExp(`(^|\\D)0*${word}(\\D|$)`));
  /** @type {number[][]} */
  const [numbered, whole, partial] = [[], [], []];
  for (const [index, text] of searchTexts.entries()) {
    const number = String(index + 1);
    if (!words.every((word) => text.includes(word) || word === number || isDateOf(word, records[index]))) continue;
    if (words.includes(number)) numbered.push(index);
    else (wholeNumbers.every((pattern) => pattern.test(text)) ? whole : partial).push(index);
  }
  hits = [...numbered, ...whole, ...partial];
  byId("found").textContent = `${hits.length} of ${records.length}`;
  byId("hits").replaceChildren();
  listHits(BATCH);
}

function openGames() {
  gamesDialog.showModal();
  searchGames();
  const place = hits.indexOf(records.indexOf(tree.record));
  listHits(place + BATCH);
  byId("hits").children[place]?.scrollIntoView({ block: "center" });
  search.select();
}

/** @param {KeyboardEvent} event */
function onGamesKey(event) {
  if (!gamesDialog.open) return;
  const rows = /** @type {HTMLElement[]} */ ([...byId("hits").children]);
  const at = rows.findIndex((row) => row === document.activeElement);
  if (event.key === "ArrowDown") {
    if (at === rows.length - 1) listHits(rows.length + BATCH);
    const open = at < 0 && !search.value ? rows.find((row) => row.ariaCurrent === "true") : null;
    /** @type {HTMLElement | undefined} */ (open ?? byId("hits").children[at + 1])?.focus();
  } else if (event.key === "ArrowUp") {
    (rows[at - 1] ?? search).focus();
  } else if (event.key === "Enter" && event.target === search) {
    rows[0]?.click();
  } else if (event.key === "Escape") {
    gamesDialog.close();
  } else {
    return;
  }
  event.preventDefault();
}

search.addEventListener("input", searchGames);
gamesDialog.addEventListener("keydown", onGamesKey);
byId("more").addEventListener("click", () => listHits(byId("hits").children.length + BATCH));
