// Small jobs on the document, for this page and for `web/`.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {HTMLElement} parent
 * @param {string} tag
 * @param {string} className
 */
function add(parent, tag, className, text = "") {
  const element = Object.assign(document.createElement(tag), { className, textContent: text });
  parent.append(element);
  return element;
}

/**
 * Shows one of kifu's messages, in which moves and tags stand between backticks.
 * @param {HTMLElement} element
 * @param {string} message
 */
function say(element, message) {
  element.replaceChildren();
  for (const [index, part] of message.split(/`([^`]*)`/).entries()) {
    if (index % 2) add(element, "code", "", part);
    else if (part) element.append(part);
  }
}

/**
 * Offers some text or bytes to the reader as a file.
 * @param {string} name
 * @param {BlobPart} content
 */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
