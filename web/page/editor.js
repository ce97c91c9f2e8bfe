// The text, in CodeMirror. Every edit is made here, so its undo takes back any of them.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import { ChangeSet, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { notify } from "./ui.js";

/** @import { Range, Text } from "@codemirror/state" */
/** @import { ViewUpdate } from "@codemirror/view" */
/** @import { Edit, Fault, Remark } from "./calls.js" */

export const MOST_MEGABYTES = 64;
export const LIMIT = MOST_MEGABYTES * 1_000_000;

/** @type {((update: ViewUpdate) => void)[]} */
const listeners = [];

/** Marks that follow the text as it is edited, and the way to replace those in a range. */
function layer() {
  /** @type {import("@codemirror/state").StateEffectType<{from: number, to: number, marks: Range<Decoration>[]}>} */
  const replace = StateEffect.define();
  const field = StateField.define({
    create: () => Decoration.none,
    update(old, { changes, effects }) {
      let all = old.map(changes);
      for (const effect of effects) {
        if (!effect.is(replace)) continue;
        const { from, to, marks } = effect.value;
        all = all.update({ filterFrom: from, filterTo: to, filter: (start, end) => end <= from || start >= to, add: marks, sort: true });
      }
      return all;
    },
    provide: (field) => EditorView.decorations.from(field),
  });
  return { field, replace };
}

const [underlines, highlight] = [layer(), layer()];

/**
 * Gives a class to all that matches in the visible text.
 * @param {RegExp} regexp
 * @param {string} name
 */
function marking(regexp, name) {
  const matches = new MatchDecorator({ regexp, decoration: Decoration.mark({ class: name }) });
  return ViewPlugin.define(
    (view) => ({
      marks: matches.createDeco(view),
      /** @param {ViewUpdate} update */
      update(update) {
        this.marks = matches.updateDeco(update, this.marks);
      },
    }),
    { decorations: ({ marks }) => marks },
  );
}

const extensions = [
  history(),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
  lineNumbers(),
  placeholder("Type or paste a game here, such as 1. e1:e3 e10:e8 or 1. 32-28 19-23"),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": "The records' text" }),
  marking(/^\[.*\]\s*$/g, "tag-line"),
  underlines.field,
  highlight.field,
  // A line doesn't wrap at the dash of a move.
  marking(/(?<!\S)\S{1,20}-\S{1,20}/g, "unbroken"),
  EditorState.transactionFilter.of((transaction) => {
    if (!transaction.docChanged || transaction.newDoc.length <= LIMIT) return transaction;
    notify(`That would make the text larger than ${MOST_MEGABYTES} MB, so it was left out.`);
    return [];
  }),
  EditorView.updateListener.of((update) => listeners.forEach((listener) => listener(update))),
];

export const editor = new EditorView({ parent: byId("editor"), extensions });

/** @param {(update: ViewUpdate) => void} listener */
export const onUpdate = (listener) => listeners.push(listener);

/**
 * Starts afresh, with no history.
 * @param {Text} doc
 */
export const setText = (doc) => editor.setState(EditorState.create({ doc, extensions }));

export const cursor = () => editor.state.selection.main.head;

/** @param {number} anchor */
export function goTo(anchor) {
  editor.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "nearest", yMargin: 40 }) });
}

/**
 * Makes an edit of kifu's, whose offsets count from `start`. It is one step for undo.
 * @param {Edit} edit
 * @param {number} start
 * @param {ChangeSet} back Leads back to the text that the edit is for.
 * @returns {ChangeSet} What leads back to that text now.
 */
export function apply({ changes, cursor, message }, start, back = editor.state.changes()) {
  const own = ChangeSet.of(changes.map(({ from, to, insert }) => ({ from: start + from, to: start + to, insert })), back.newLength);
  const inverse = own.invert(back.apply(editor.state.doc));
  editor.dispatch({
    changes: back.compose(own),
    selection: cursor === null ? undefined : { anchor: start + cursor },
    scrollIntoView: true,
    annotations: isolateHistory.of("full"),
  });
  if (message) notify(message);
  return inverse;
}

/**
 * Replaces the underlines in a range.
 * @param {Fault[]} faults
 * @param {number} from
 * @param {number} to
 */
export function underline(faults, from, to) {
  /** @type {(remark: Remark, kind: string) => Range<Decoration>[]} */
  const mark = (remark, kind) => {
    // A fault between two characters is shown on the one before it.
    const start = Math.max(0, Math.min(remark.from, remark.to - 1));
    const attributes = { title: remark.message.replaceAll("`", "") };
    return start < remark.to ? [Decoration.mark({ class: `underline-${kind}`, attributes }).range(start, remark.to)] : [];
  };
  const marks = faults.flatMap((fault) => [
    ...mark(fault, fault.isError ? "error" : "warning"),
    ...fault.related.flatMap((other) => mark(other, "related")),
  ]);
  editor.dispatch({ effects: underlines.replace.of({ from, to, marks }) });
}

/** @param {?number[]} span The move that the board shows. */
export function highlightMove(span) {
  const marks = span && span[0] < span[1] ? [Decoration.mark({ class: "current-move" }).range(span[0], span[1])] : [];
  editor.dispatch({ effects: highlight.replace.of({ from: 0, to: editor.state.doc.length, marks }) });
}
