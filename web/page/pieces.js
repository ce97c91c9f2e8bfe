// A long text goes into the editor and out of it in pieces, and the page responds between them.

import { Text } from "@codemirror/state";

const PIECE = 1_000_000;

const breathe = () => new Promise((resolve) => setTimeout(resolve));

/** @param {string} text */
export async function docOf(text) {
  let doc = Text.empty;
  for (let from = 0; from < text.length; from += PIECE) {
    if (text.length > PIECE) await breathe();
    doc = doc.append(Text.of(text.slice(from, from + PIECE).split("\n")));
  }
  return doc;
}

/**
 * In UTF-8. Each piece ends with a line, so none cuts through a character.
 * @param {Text} doc
 */
export async function piecesOf(doc) {
  const pieces = [];
  for (let from = 0, to; from < doc.length; from = to) {
    if (from > 0) await breathe();
    to = doc.lineAt(Math.min(from + PIECE, doc.length)).to;
    pieces.push(new TextEncoder().encode(doc.sliceString(from, to)).buffer);
  }
  return pieces;
}
