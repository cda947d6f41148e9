// The messages that a page shows for a field.

import { closestOf, containsDeep } from "../../browser/page/dom.js";
import { isVisible } from "../../browser/page/visible.js";
import { fieldClean, fieldLabelElements } from "./labels.js";
import { formState } from "./scan.js";
import { fieldAncestors, fieldIsRed, fieldLooksLikeError, fieldPieces, fieldReferenced, fieldSiblings } from "./text.js";
import { fieldInput } from "./value.js";
/** @import { FieldRecord } from "./scan.js" */

/**
 * The elements that hold the field's error messages now.
 * @param {FieldRecord} field
 * @returns {Element[]}
 */
export function fieldErrorElements(field) {
  const { el, wrapper } = field;
  const group = field.members.length > 1 || field.groupID ? closestOf(el, 'fieldset,[role="group"],[role="radiogroup"]') : null;
  const controls = [el, fieldInput(field) ?? el, group ?? el];
  const invalid = fieldMarkedInvalid(field);
  const labels = fieldLabelElements(el).filter((label) => !fieldLooksLikeError(label));
  /** @type {Set<Element>} */
  const found = new Set(invalid ? controls.flatMap((c) => fieldReferenced(c, "aria-errormessage")) : []);
  /** @param {Element} root */
  const search = (root) => {
    const skip = (/** @type {Element} */ inner) => inner === field.face || field.members.some((member) => member === inner);
    for (const piece of skip(root) ? [] : fieldPieces(root, skip)) {
      if (!/\p{L}/u.test(piece.text) || fieldClean(piece.text) === field.label || formState.counts.has(piece.el)) continue;
      const chain = [piece.el, ...fieldAncestors(piece.el, 4)];
      const own = chain.filter((a) => containsDeep(root, a) && !formState.counts.has(a));
      const inLabel = chain.some((a) => labels.includes(a) || a.matches("legend,a,button"));
      // Some libraries keep hints, too, in a live region.
      const hints = (/** @type {Element} */ a) => a.matches('[role="alert"]') && own[0] !== a && !invalid && !fieldIsRed(piece.el);
      const marked = own.find((a) => fieldLooksLikeError(a) && !hints(a));
      if (marked || (!inLabel && fieldIsRed(piece.el))) found.add(marked ?? piece.el);
    }
  };
  for (const described of new Set(controls.flatMap((c) => fieldReferenced(c, "aria-describedby")))) search(described);
  search(wrapper);
  // In a form without wrappers, a message follows its control.
  for (const node of wrapper === field.anchor || wrapper === field.face || wrapper.matches("label") ? fieldSiblings(wrapper, true) : []) {
    if (!(node instanceof Element)) continue;
    if (formState.counts.has(node) || (node.matches("label") && !labels.includes(node) && !fieldLooksLikeError(node))) break;
    search(node);
  }
  return [...found].filter((message) => isVisible(message) && ![...found].some((other) => other !== message && containsDeep(other, message)));
}

/** @param {FieldRecord} field */
export function fieldMarkedInvalid(field) {
  return [field.el, fieldInput(field), closestOf(field.el, '[role="radiogroup"]')].some((c) => c?.getAttribute("aria-invalid") === "true");
}
