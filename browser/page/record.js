// Which record a ref stands for. A list that is sorted, filtered or paged may keep its nodes and rewrite their text,
// so the same button comes to act on another record.

import { childrenOf, containsDeep, parentOf } from "./dom.js";
import { refOf, runtimeOnce, runtimeState } from "./runtime.js";
import { snapSkippedTags } from "./snapshot.js";
import { snapIsRepeated } from "./snapshot_roles.js";

/**
 * The words by which a row was told from the others of its list when it was seen.
 * @typedef {object} RecordKey
 * @property {Element} row
 * @property {string[]} words
 * @property {boolean} names they name the record. Otherwise they may be a count or a button's state, which change in place.
 * @property {boolean} entered they are what its fields hold, which the caller may change. The row has nothing else of its own.
 * @property {Map<Element, RecordKey>} list
 */

/** The keys for each element's present ref, from the innermost row outwards. @type {WeakMap<Element, RecordKey[]>} */
const recordKeys = new WeakMap();

export const recordRows = "tr, li, article, [role=row], [role=listitem], [role=article], [role=option], [role=treeitem]";
const recordCaptions = "button, select, textarea, [role=button], [role=switch], [role=combobox], [role=textbox], [contenteditable], time";
const recordMaxText = 3000;
const recordMaxRows = 3;

/** @param {string} text */
function recordSplit(text) {
  return text.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];
}

/**
 * A row's words: those of its content, and those on its controls.
 * @param {Element} row
 */
function recordWords(row) {
  const words = { content: /** @type {string[]} */ ([]), captions: /** @type {string[]} */ ([]) };
  /** @type {(node: Node, into: string[]) => void} */
  const visit = (node, into) => {
    if (node instanceof Text) into.push(...recordSplit(node.data.slice(0, recordMaxText)));
    if (!(node instanceof Element) || snapSkippedTags.has(node.localName)) return;
    // A name that is being edited in place has moved into a field.
    if (node instanceof HTMLInputElement && node.type === "text") words.captions.push(...recordSplit(node.value.slice(0, 200)));
    const inner = node.matches(recordCaptions) ? words.captions : into;
    for (const child of childrenOf(node)) visit(child, inner);
  };
  visit(row, words.content);
  return words;
}

/**
 * The keys of the rows under one parent: each row's first words that no other row has, up to one made of letters.
 * @param {Element} parent
 */
function recordList(parent) {
  const rows = [...parent.children].filter((row) => row.textContent.length <= recordMaxText).map((row) => ({ row, ...recordWords(row) }));
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { content, captions } of rows) for (const word of new Set([...content, ...captions])) counts.set(word, (counts.get(word) ?? 0) + 1);
  const lettered = (/** @type {string} */ word) => /^\p{L}/u.test(word);
  /** @type {Map<Element, RecordKey>} */
  const list = new Map();
  for (const { row, content, captions } of rows) {
    const all = content.length || row.querySelector("input, textarea, select") ? content : captions;
    const own = all.filter((word) => counts.get(word) === 1);
    const name = own.findIndex(lettered);
    const words = name < 0 ? [...own.slice(0, 3), ...all.filter(lettered).slice(0, 2)] : own.slice(Math.max(0, name - 3), name + 1);
    const values = own.length || all !== content ? [] : captions.filter((word) => counts.get(word) === 1).slice(0, 4);
    const entered = values.length > 0 && !words.length;
    list.set(row, { row, words: entered ? values : words, names: all === content && !entered, entered, list });
  }
  return list;
}

/**
 * Remembers which record an element belongs to, as it gets a ref.
 * @param {Element} el
 */
export function recordNote(el) {
  /** @type {RecordKey[]} */
  const keys = [];
  let row = el;
  for (let parent = parentOf(row), steps = 0; parent && steps < 12 && keys.length < recordMaxRows; row = parent, parent = parentOf(row), steps++) {
    if (row.matches("body, main, dialog, [role=main], [role=dialog]")) break;
    if (!row.matches(recordRows) && (row.matches("td, th, input") || !snapIsRepeated(row))) continue;
    const key = runtimeOnce(recordList, row.parentElement ?? parent).get(row);
    if (!key) break;
    if (key.words.length) keys.push(key);
    if (key.names && key.words.length && row.matches(recordRows)) break;
  }
  recordKeys.set(el, keys);
}

/**
 * The words of a key that its row no longer holds.
 * @param {RecordKey} key
 */
function recordLost({ row, words }) {
  const { content, captions } = recordWords(row);
  return words.filter((word) => !content.includes(word) && !captions.includes(word));
}

/**
 * How many rows of a list have changed or gone.
 * @param {Map<Element, RecordKey>} list
 */
function recordChanged(list) {
  return [...list.values()].filter((key) => !key.row.isConnected || (!key.entered && recordLost(key).length)).length;
}

/**
 * Whether another row of the list now holds a key's words.
 * @param {RecordKey} key
 */
function recordMoved(key) {
  return [...key.list.keys()].some((row) => row !== key.row && !recordLost({ ...key, row }).length);
}

/**
 * Whether the element's row shows another record than when it got its ref: the row has lost its name, or it has
 * changed together with others of its list.
 * @param {Element} el
 */
function recordReplaced(el) {
  return (recordKeys.get(el) ?? []).some((key, level) => {
    const lost = containsDeep(key.row, el) ? recordLost(key) : [];
    if (!lost.length) return false;
    if (key.entered) return recordMoved(key);
    const isRow = level === 0 || key.row.matches(recordRows);
    if (isRow && key.names && lost.some((word) => /^\p{L}|\d{3}/u.test(word))) return true;
    return runtimeOnce(recordChanged, key.list) > 1;
  });
}

/**
 * The ref under which an element is shown to the agent. It is a new one if the element now stands for another record.
 * @param {Element} el
 */
export function recordRef(el) {
  if (recordReplaced(el)) runtimeState.refs.delete(el);
  return refOf(el);
}

/**
 * Whether a ref that the agent gives still means what it was shown.
 * @param {Element} el
 * @param {string} ref
 */
export function recordHolds(el, ref) {
  return runtimeState.refs.get(el) === ref && !recordReplaced(el);
}
