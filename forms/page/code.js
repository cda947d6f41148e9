// Reading a code editor in full. Its text is in no element, so it is asked for
// as a person would ask: by selecting all of it and copying.

import { activeElement, containsDeep, nextFrame } from "../../browser/page/dom.js";
import { editorClipboardEvent, editorDrawnText } from "../../browser/page/editor.js";
import { richText } from "./rich.js";
import { fieldNeeded, formState } from "./scan.js";
/** @import { FieldRecord } from "./scan.js" */

export const codeState = {
  /**
   * The last full reading of each editor, and what it had drawn then.
   * @type {WeakMap<Element, {text: string, drawn: string}>}
   */
  readings: new WeakMap(),
  /**
   * The ids of the editors that were given text, which are read again when they change.
   * @type {Set<string>}
   */
  followed: new Set(),
};

/**
 * An editor's whole text, or null if it has changed since that was read.
 * @param {FieldRecord} field
 */
export function codeText({ el }) {
  const reading = codeState.readings.get(el);
  return reading?.drawn === el.textContent ? reading.text : null;
}

/**
 * Has an editor read afresh at the next look, and from then on.
 * @param {string} id
 */
export function codeFollow(id) {
  codeState.followed.add(id);
  codeState.readings.delete(fieldNeeded(id).el);
}

/**
 * Brings the readings up to date. That moves an editor's caret, so others than the followed ones are read only on request.
 * @param {boolean} all
 * @returns {Promise<boolean>} whether any was read
 */
export async function codeRefresh(all) {
  const due = [...formState.fields.values()].filter((field) => field.kind === "code" && (all || codeState.followed.has(field.id)) && codeText(field) === null);
  for (const field of due) await codeRead(field);
  return due.length > 0;
}

/** @param {FieldRecord} field */
export async function codeRead({ el, keys }) {
  const before = activeElement();
  keys.focus({ preventScroll: true });
  if (!containsDeep(el, activeElement())) return;
  const bound = codePress("a", "KeyA", 65, /Mac/.test(navigator.userAgent) ? { metaKey: true } : { ctrlKey: true });
  if (!bound) document.execCommand("selectAll");
  await nextFrame();
  const text = containsDeep(el, activeElement()) ? codeCopy(keys) : null;
  if (!codePress("ArrowRight", "ArrowRight", 39, {}) && keys.isContentEditable && getSelection()?.rangeCount) getSelection()?.collapseToEnd();
  if (before !== keys) keys.blur();
  if (before instanceof HTMLElement && before !== document.body) before.focus({ preventScroll: true });
  await nextFrame();
  const drawn = editorDrawnText(el);
  // With nothing to select, editors copy the caret's line and its line break.
  if (text !== null && codeCovers(text, drawn, bound)) codeState.readings.set(el, { text: text === "\n" ? "" : text, drawn: el.textContent });
}

/**
 * @param {string} key
 * @param {string} code
 * @param {number} keyCode
 * @param {KeyboardEventInit} modifiers
 * @returns {boolean} whether the editor acted on the key
 */
function codePress(key, code, keyCode, modifiers) {
  const init = { key, code, keyCode, which: keyCode, ...modifiers, bubbles: true, cancelable: true, composed: true };
  const target = activeElement();
  const acted = target?.dispatchEvent(new KeyboardEvent("keydown", init)) === false;
  target?.dispatchEvent(new KeyboardEvent("keyup", init));
  return acted;
}

/**
 * What copying would put on the clipboard.
 * @param {HTMLElement} keys
 */
function codeCopy(keys) {
  const data = new DataTransfer();
  editorClipboardEvent("copy", data);
  const selected = () => (keys instanceof HTMLTextAreaElement ? keys.value.slice(keys.selectionStart, keys.selectionEnd) : richText(keys));
  return (data.types.includes("text/plain") ? data.getData("text/plain") : selected()).replaceAll("\r\n", "\n");
}

/**
 * Whether a copied text can be all of an editor's. What is drawn may hold hints that are
 * no part of it, which is allowed for only if the editor has acted on the key that selects all.
 * @param {string} text
 * @param {string} drawn
 * @param {boolean} bound
 */
function codeCovers(text, drawn, bound) {
  const bare = text.replace(/\s/g, "");
  const lines = drawn.split("\n").map((line) => line.replace(/\s/g, "")).filter(Boolean);
  const missing = lines.filter((line) => !bare.includes(line)).length;
  const onlyHints = missing * 2 < lines.length || lines.length <= text.split("\n").length;
  return missing === 0 || (bound && onlyHints && bare !== "");
}
