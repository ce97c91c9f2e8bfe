// Notices, dialogs and controls.

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {string} id */
export const selectById = (id) => /** @type {HTMLSelectElement} */ (byId(id));
/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {unknown} error */
export function messageOf(error) {
  const words = (error instanceof Error ? error.message : String(error)).replace(/^-?: /, "");
  return /[.?]$/.test(words) ? words : `${words}.`;
}

/**
 * Shows a message until the next tap, or the next message. An empty one closes it.
 * @param {string} message
 */
export function notify(message) {
  byId("notice").hidden = !message;
  say(byId("notice-text"), message);
}

/**
 * Has a control start a job, whose failure becomes a notice.
 * @param {string | HTMLElement} control
 * @param {() => unknown} job
 */
export function on(control, job, type = "click") {
  (typeof control === "string" ? byId(control) : control).addEventListener(type, () => attempt(job));
}

/** @param {() => unknown} job */
export async function attempt(job) {
  try {
    await job();
  } catch (error) {
    notify(`Not done: ${messageOf(error)}`);
  }
}

/**
 * Shows a dialog, and gives the value of the button that closed it, or nothing.
 * @param {string} id
 * @returns {Promise<string>}
 */
export function ask(id) {
  const dialog = dialogById(id);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/**
 * @param {string} id
 * @param {[value: string, words: string][]} options
 */
export function setOptions(id, options) {
  selectById(id).replaceChildren(...options.map(([value, words]) => new Option(words, value)));
}

const isSmall = matchMedia("(max-width: 700px), (max-height: 500px)");

/** @param {string} pane `text`, `faults` or `tools`. On a large screen, the text is always shown. */
export function showPane(pane) {
  document.body.dataset.pane = pane;
  const pressed = pane === "text" && !isSmall.matches ? "faults" : pane;
  for (const tab of byId("tabs").querySelectorAll("button")) tab.ariaPressed = String(tab.dataset.pane === pressed);
}

export function startControls() {
  for (const tab of byId("tabs").querySelectorAll("button")) on(tab, () => showPane(tab.dataset.pane ?? "text"));
  isSmall.addEventListener("change", () => showPane("text"));
  showPane("text");
  on("notice-close", () => notify(""));
  document.querySelector("main")?.addEventListener("pointerdown", ({ target }) => {
    if (!(target instanceof Node && byId("notice").contains(target))) notify("");
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  }
}
