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
    if (isNamed && record.event && !record.title.startsWith(record.event)) add(about, "small", "", record.event);
    if (!isHidden) add(row, "span", "score", record.result ?? "");
    row.addEventListener("click", () => {
      gamesDialog.close();
      jumpToGame(index);
    });
  }
  byId("more").hidden = list.children.length === hits.length;
}

function searchGames() {
  searchTexts ??= records.map((record) => folded(`${record.title} ${record.event ?? ""}`));
  const words = folded(search.value).split(/\s+/);
  hits = [];
  for (const [index, text] of searchTexts.entries()) {
    if (words.every((word) => text.includes(word) || word === String(index + 1))) hits.push(index);
  }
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
