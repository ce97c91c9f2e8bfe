// Keeps the open work in the browser's own database, so that it outlasts a reload.
//
// Each load of the page keeps its work under an id of its own, so two tabs never overwrite each
// other. The base is large and seldom written. The recent edits are written at every keystroke.

/**
 * @typedef {{name: string, bytes: ?Uint8Array, encoding: ?string, changes: unknown}} Base
 * @typedef {{version: 1, id: string, name: string, time: number, isUnsaved: boolean, cursor: number,
 *   changes: unknown}} Recent
 */

const STORES = ["bases", "recent"];
const LAST_ID = "kifu-work";

export const id = `${Date.now()}-${Math.random()}`;

/** @type {?IDBDatabase} */
let database = null;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {string} name */
function reading(name) {
  if (!database) throw new Error("the browser gives this page no storage");
  return database.transaction(name).objectStore(name);
}

/**
 * All or nothing. It starts at once, so a reload right after it loses nothing.
 * @param {(bases: IDBObjectStore, recent: IDBObjectStore) => void} change
 */
function write(change) {
  return new Promise((resolve, reject) => {
    if (!database) throw new Error("the browser gives this page no storage");
    const transaction = database.transaction(STORES, "readwrite");
    change(transaction.objectStore("bases"), transaction.objectStore("recent"));
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    transaction.commit();
  });
}

/**
 * Opens the database. It gives all kept work, the newest first, and the id of this tab's own.
 * @returns {Promise<[Recent[], ?string]>}
 */
export async function openStore() {
  const request = indexedDB.open("kifu", 1);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  database = await answer(request);
  /** @type {Recent[]} */
  const all = await answer(reading("recent").getAll());
  return [all.sort((one, other) => other.time - one.time), sessionStorage.getItem(LAST_ID)];
}

/** @type {(id: string) => Promise<[Base | undefined, Recent | undefined]>} */
export const read = (id) => Promise.all([answer(reading("bases").get(id)), answer(reading("recent").get(id))]);

/** Another tab may have taken this one's work over. */
export const hasBase = async () => (await answer(reading("bases").count(id))) > 0;

/**
 * @param {Recent} edits
 * @param {?Base} base If it has changed.
 */
export async function keep(edits, base) {
  const written = write((bases, recent) => {
    if (base) bases.put(base, id);
    recent.put(edits, id);
  });
  if (!base) sessionStorage.setItem(LAST_ID, id);
  await written;
  sessionStorage.setItem(LAST_ID, id);
}

/** @param {string} id */
export const forget = (id) => write((...stores) => stores.forEach((store) => store.delete(id)));

const tabs = new BroadcastChannel("kifu");

/**
 * Has each open tab say its id. Work that is open in one has not been left behind.
 * @param {(id: string) => void} listener
 */
export function findOpenTabs(listener) {
  tabs.onmessage = ({ data }) => (data === null ? tabs.postMessage(id) : listener(data));
  tabs.postMessage(null);
}
