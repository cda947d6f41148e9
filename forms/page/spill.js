// Text that a page moves out of the input into which it was typed, as a chip or as the folder of a path.

import { fieldErrorElements } from "./errors.js";
import { fieldNeeded } from "./scan.js";
import { fieldTokens } from "./tokens.js";
import { fieldInput, fieldValue } from "./value.js";
/** @import { FieldRecord } from "./scan.js" */

export const spillState = {
  /**
   * What stood around each field before it was first typed in, during this fill.
   * @type {Map<string, string>}
   */
  before: new Map(),
  /**
   * The inputs that look as if they made chips, and have been seen not to.
   * @type {WeakSet<Element>}
   */
  plain: new WeakSet(),
};

/** @param {FieldRecord} field */
function spillAround({ el, wrapper }) {
  const around = wrapper === el ? (el.previousElementSibling ?? el) : wrapper;
  return around.textContent.slice(0, 4000);
}

/** @param {FieldRecord} field */
export function spillNote(field) {
  if (field.kind === "text" && !spillState.before.has(field.id)) spillState.before.set(field.id, spillAround(field));
}

/**
 * Whether the input has kept only the end of a text, and its first word has appeared beside it.
 * @param {string} id
 * @param {string} text
 */
export function fieldSpilled(id, text) {
  const field = fieldNeeded(id);
  const [kept = ""] = fieldValue(field);
  const word = text.endsWith(kept) && text.slice(0, text.length - kept.length).match(/[\p{L}\p{N}]+/u)?.[0];
  const count = (/** @type {string} */ around) => around.split(word || "").length;
  return !!word && count(spillAround(field)) > count(spillState.before.get(id) ?? "") && !fieldErrorElements(field).length;
}

/** @param {string} id */
export function fieldInputText(id) {
  return fieldInput(fieldNeeded(id))?.value ?? "";
}

/**
 * Takes a chips input for a text field from now on, if it has kept the text that was to become a chip.
 * @param {string} id
 */
export function fieldTakeAsPlain(id) {
  const field = fieldNeeded(id);
  const input = fieldInput(field);
  const addsByButton = !!input?.nextElementSibling?.matches('[type="button"]');
  const holdsItself = !!input?.name || (!field.backing.length && !addsByButton);
  if (!input?.value || !holdsItself || fieldTokens(field).length || fieldErrorElements(field).length) return false;
  spillState.plain.add(input);
  field.kind = "text";
  return true;
}
