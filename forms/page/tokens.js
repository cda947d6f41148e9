// The chosen values and chips that a widget shows on its face.

import { containsDeep, parentOf, queryAll, squash } from "../../browser/page/dom.js";
import { fieldFloats, fieldIsLifted, fieldIsTextControl } from "./controls.js";
import { fieldClean, fieldPlaceholder } from "./labels.js";
import { widgetExpanded } from "./popup.js";
import { fieldAncestors, fieldHasWords, fieldIsPlaceholder, fieldLooksLikeError, fieldNaming, fieldPieces, fieldReferenced } from "./text.js";
/** @import { FieldRecord } from "./scan.js" */

/**
 * The chosen values or chips that a widget shows.
 * @param {FieldRecord} field
 */
export function fieldTokens(field) {
  const { el } = field;
  const face = field.kind === "chips" && field.face === el ? field.wrapper : field.face;
  if (!face || fieldIsTextControl(face) || (face === el && fieldIsPlaceholder(el))) return [];
  const skip = fieldTrimmings(field, face);
  const prompts = [field.label, fieldPlaceholder(field)];
  return fieldPieces(face, skip)
    .map((piece) => ({ el: piece.el, text: piece.text.replace(/^[×✕✖]\s*|\s*[×✕✖▾▼⌄▲▴]$/g, "") }))
    .filter((piece) => fieldHasWords(piece.text) && !prompts.includes(fieldClean(piece.text)) && !fieldRemoves(piece.el));
}

/**
 * Returns the test of whether a part of a widget's face is something else than its value.
 * @param {FieldRecord} field
 * @param {Element} face
 * @returns {(part: Element) => boolean}
 */
function fieldTrimmings(field, face) {
  const { el } = field;
  /** @type {Element[]} */
  const about = [...fieldReferenced(el, "aria-describedby"), ...fieldReferenced(el, "aria-controls")];
  const box = face.getBoundingClientRect();
  /** @type {Record<string, (part: Element) => boolean>} */
  const trimmings = {
    control: (part) => part === el || fieldAddsChip(part, el),
    caption: (part) => part.matches("label,legend,small") || (part.matches('[aria-hidden="true"]') && !el.matches("button:empty")),
    hint: (part) => about.includes(part) && !containsDeep(part, el) && !part.matches("ul"),
    prompt: fieldIsPlaceholder,
    list: (part) => part.matches('[role="listbox"],[role="menu"]') && (fieldFloats(part) || widgetExpanded(field) !== false),
    popup(part) {
      const { top, bottom } = part.getBoundingClientRect();
      return (top >= box.bottom - 4 || bottom <= box.top + 4) && fieldIsLifted(part);
    },
    message(part) {
      // Some widgets announce their value from where it is shown.
      const announcesValue = part.matches("[aria-live][aria-atomic=true]") && parentOf(part) === el;
      return !announcesValue && (part.matches('[role="status"],[role="log"],[aria-live]:not([aria-live="off"])') || fieldLooksLikeError(part));
    },
  };
  const tests = Object.values(trimmings);
  return (part) => tests.some((is) => is(part));
}

/**
 * Whether el is the button after a chips input that adds what was typed.
 * @param {Element} el
 * @param {Element} input
 */
function fieldAddsChip(el, input) {
  const follows = input.compareDocumentPosition(el) === Node.DOCUMENT_POSITION_FOLLOWING;
  return follows && input instanceof HTMLInputElement && el.matches("button") && /^\W*(add|hinzufügen|ajouter|añadir|agregar)\b/i.test(el.textContent);
}

/**
 * Whether el is the button that removes a chip.
 * @param {Element} el
 */
function fieldRemoves(el) {
  if (el.matches('button,a,[role="button"]') && /^([×✕✖x]|remove( item)?)$/i.test(el.textContent?.trim() ?? "")) return true;
  const naming = `${fieldNaming(el)} ${el.getAttribute("aria-label") ?? ""}`;
  return !fieldHasWords(el.textContent ?? "") && /\b(remove|delete|close|dismiss|entfernen|supprimer|eliminar)\b/i.test(naming);
}

/**
 * The button that removes the chip whose text is in token.
 * @param {Element} token
 * @param {Element} face
 * @param {Element} input
 */
export function fieldRemover(token, face, input) {
  const text = squash(token.textContent ?? "");
  for (const chip of [token, ...fieldAncestors(token, 3)]) {
    if (chip === face || containsDeep(chip, input) || squash(chip.textContent ?? "").length > text.length + 12) break;
    const parts = queryAll("*", chip).filter((el) => !containsDeep(el, token));
    const button = parts.find(fieldRemoves) ?? parts.find((el) => el.matches('button,[role="button"]'));
    if (button) return button;
  }
  return null;
}
