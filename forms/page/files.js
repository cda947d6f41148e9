// What became of the files that were given to a page.

import { closestOf, containsDeep, nextFrame } from "../../browser/page/dom.js";
import { fieldBegin } from "./edit.js";
import { formMemory } from "./memory.js";
import { fieldNeeded } from "./scan.js";
import { fieldAncestors, fieldIsRed, fieldLooksLikeError, fieldPieces } from "./text.js";
/** @import { FieldRecord } from "./scan.js" */

/**
 * The names of a file input's files. Upload widgets often empty the input and
 * list the names themselves.
 * @param {FieldRecord} field
 */
export function fieldFiles(field) {
  const held = [.../** @type {FileList} */ (/** @type {HTMLInputElement} */ (field.el).files)].map((file) => file.name);
  const around = closestOf(field.el, "form") ?? document.body;
  return held.length ? held : formListedFiles(around, formMemory.files.get(field.el) ?? formMemory.files.get(field.id) ?? []);
}

/**
 * Those of the file names that the page shows, other than in a complaint.
 * @param {Element} around
 * @param {string[]} names
 */
function formListedFiles(around, names) {
  if (!names.length) return [];
  const pieces = fieldPieces(around, fieldLooksLikeError).filter((piece) => !fieldIsRed(piece.el));
  const complaint = /\b(not|cannot|can't|too|failed|invalid|unsupported|exceeds|rejected|must)\b/i;
  return names.filter((name) => pieces.some(({ text }) => text.includes(name) && !complaint.test(text.replace(name, ""))));
}

/**
 * @param {string} id
 * @param {string[]} names
 */
export function fieldExpectFiles(id, names) {
  formMemory.files.set(id, names).set(fieldBegin(id).el, names);
}

/** @param {string[]} names */
export function formShownFiles(names) {
  return formListedFiles(document.body, names);
}

/**
 * Gives an upload widget a moment to list its files, since a script may fade them in.
 * @param {string} id
 */
export async function fieldAwaitFiles(id) {
  const end = performance.now() + 1000;
  while (!fieldFiles(fieldNeeded(id)).length && performance.now() < end) await nextFrame();
}

/**
 * What the page says against a file: the messages nearest to its name, or else its alerts.
 * @param {string} name
 */
export function formFileComplaints(name) {
  const pieces = fieldPieces(document.body, () => false);
  const against = pieces.filter(({ el, text }) => text !== name && [el, ...fieldAncestors(el, 2)].some(fieldLooksLikeError));
  const mention = pieces.findLast(({ text }) => text.includes(name));
  const around = mention && fieldAncestors(mention.el, 4).find((a) => against.some(({ el }) => containsDeep(a, el)));
  return against.filter(({ el }) => !around || containsDeep(around, el)).slice(0, 2).map(({ text }) => text);
}
