// What lies in front of the rest of a page: a modal dialog, or a row that is open for editing.

import { activeElement, closestOf, containsDeep, elementAt, parentOf, queryAll } from "../../browser/page/dom.js";
import { isVisible, visibleBox } from "../../browser/page/visible.js";
import { fieldIsLifted } from "./controls.js";
import { formButtonName, formButtonSelector, formNamesDetour, formNamesSending } from "./group.js";
import { formState } from "./scan.js";
import { fieldAncestors } from "./text.js";
/** @import { FieldRecord } from "./scan.js" */

/**
 * Returns the test of whether an element is in the modal dialog that is on top.
 * @returns {(el: Element) => boolean}
 */
export function frontModal() {
  const declared = queryAll('dialog:modal,[aria-modal="true"]').filter(isVisible).findLast(frontIsOnTop);
  if (declared) return (el) => containsDeep(declared, el);
  // Without a role, a dialog is what is not covered by a sheet over the whole window.
  const hit = elementAt(2, innerHeight - 2);
  const sheet = hit && [hit, ...fieldAncestors(hit, 3)].find(frontIsSheet);
  if (!sheet) return () => false;
  /** @type {Map<Element, boolean>} */
  const panels = new Map();
  /** @param {Element} el */
  const inFront = (el) => {
    if (containsDeep(sheet, el)) return true;
    const panel = fieldAncestors(el).findLast(fieldIsLifted);
    return !!panel && !containsDeep(panel, sheet) && (panels.get(panel) ?? panels.set(panel, frontIsOnTop(panel)).get(panel) ?? false);
  };
  // A sheet that leaves other fields free is a background.
  return frontBlocks(inFront) ? inFront : () => false;
}

/**
 * Whether all the fields that are not in front are out of the pointer's reach.
 * @param {(el: Element) => boolean} inFront
 */
export function frontBlocks(inFront) {
  return ![...formState.fields.values()].slice(0, 50).some(({ el }) => !inFront(el) && frontIsOnTop(el));
}

/** @param {Element} el */
function frontIsSheet(el) {
  const { width, height } = el.getBoundingClientRect();
  const { position } = getComputedStyle(el);
  const stays = position === "fixed" || (position === "absolute" && height >= document.documentElement.scrollHeight - 2);
  return stays && width >= innerWidth - 20 && height >= innerHeight - 2 && !el.matches("body,html");
}

/**
 * Whether nothing covers the middle of what shows of el.
 * @param {Element} el
 */
function frontIsOnTop(el) {
  const { left, right, top, bottom } = visibleBox(el);
  return containsDeep(el, elementAt((Math.max(left, 0) + Math.min(right, innerWidth)) / 2, (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2));
}

/**
 * The row that is open for editing: the only one of its list with text fields, and with buttons of its own.
 * @param {FieldRecord[]} fields
 */
export function frontRow(fields) {
  const rows = new Set(fields.filter((field) => field.kind !== "checkbox" && !field.minor).flatMap((field) => closestOf(field.el, 'tr,li,[role="row"],[role="listitem"]') ?? []));
  const alone = [...Map.groupBy(rows, parentOf).values()].filter((some) => some.length === 1).flat();
  const open = alone.filter((row) => {
    const names = /** @type {HTMLElement[]} */ (queryAll(formButtonSelector, row)).filter(isVisible).map(formButtonName);
    return names.some(formNamesSending) && (names.some(formNamesDetour) || containsDeep(row, activeElement()));
  });
  return open.length === 1 ? open[0] : null;
}
