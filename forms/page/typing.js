// Text that is typed into one field, outside a fill.

import { activeElement, containsDeep, queryAll } from "../../browser/page/dom.js";
import { editorBox } from "../../browser/page/editor.js";
import { inputField } from "../../browser/page/focus.js";
import { inputTypable } from "../../browser/page/input.js";
import { refOf } from "../../browser/page/runtime.js";
import { isVisible } from "../../browser/page/visible.js";
import { fieldFloats } from "./controls.js";
import { fieldLabelElements } from "./labels.js";
import { formMemory } from "./memory.js";
import { widgetAdjoins, widgetListSelector, widgetState } from "./popup.js";
import { formScan } from "./scan.js";
import { fieldLooksLikeError } from "./text.js";

const typingState = {
  /** @type {HTMLElement | null} */
  keys: null,
  /** Whether the field had the focus already. */
  focused: false,
};

/**
 * The editor of which el is a part, if any.
 * @param {Element} el
 */
function typingEditor(el) {
  if (el instanceof HTMLInputElement || (el instanceof HTMLTextAreaElement && isVisible(el) && !editorBox(el))) return undefined;
  const editors = formScan().flatMap((form) => form.fields).filter((field) => field.kind === "code" || field.kind === "richtext");
  const part = inputField(el);
  return editors.find((field) => [...field.members, ...field.backing].some((c) => containsDeep(c, part)) || (containsDeep(field.wrapper, el) && containsDeep(el, field.el)));
}

/**
 * The ref of the text field or editor that el stands for, or "".
 * @param {Element} el
 */
export function typingField(el) {
  const editor = typingEditor(el);
  return editor ? refOf(editor.el) : inputTypable(inputField(el)) ? refOf(el) : "";
}

/**
 * Notes how things stand before the text goes in.
 * @param {Element} el
 */
export function typingBegin(el) {
  const editor = typingEditor(el);
  const keys = editor?.keys ?? /** @type {HTMLElement} */ (inputField(el));
  Object.assign(typingState, { keys, focused: keys === activeElement() });
  widgetState.before = new Set(queryAll(widgetListSelector).filter(isVisible));
  if (editor) formMemory.fields.delete(editor.id); // a paste raises no input event
  return { id: editor?.id ?? "", oneLine: keys instanceof HTMLInputElement };
}

/** @returns {boolean} whether the field was left */
export function typingLeave() {
  const { keys, focused } = typingState;
  const active = activeElement();
  if (!keys || !(active instanceof HTMLElement) || (active !== keys && !active.isContentEditable)) return false;
  const suggests = keys.matches('[aria-expanded="true"],[list]') || queryAll(widgetListSelector).some((list) => typingSuggests(list, keys));
  // An editor in place is given the focus when it opens, has no label, and saves or gives up when it is left.
  const inPlace = focused && !fieldLabelElements(keys).some(isVisible);
  if (suggests || inPlace) return false;
  active.blur();
  return true;
}

/**
 * Whether a list has come up for what was typed.
 * @param {Element} list
 * @param {Element} field
 */
function typingSuggests(list, field) {
  if (widgetState.before.has(list) || !isVisible(list) || fieldLooksLikeError(list)) return false;
  return list.matches("[role]") || fieldFloats(list) || widgetAdjoins(list, field);
}

/**
 * The ref of the element that takes a field's keys, or "" if the focus is in the field.
 * @param {Element} el
 */
export function typingKeys(el) {
  const editor = typingEditor(el);
  return containsDeep(editor?.anchor ?? inputField(el), activeElement()) ? "" : refOf(editor?.keys ?? inputField(el));
}
