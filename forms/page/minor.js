// Controls that hold a value but are seldom what a form asks for: those of toolbars, toggle
// buttons, trees, grids and menus. They are fields only once they have been asked for, so
// that an editor's toolbar or a row of stars does not change how the rest of a form reads.

import { closestOf, queryAll, walkElements } from "../../browser/page/dom.js";
import { fieldJoinRadios } from "./composite.js";
import { fieldIsOffered, fieldKindOf } from "./controls.js";
import { formIsSubmitButton } from "./group.js";
import { fieldRecord, formState } from "./scan.js";
import { treeMenuOf } from "./tree.js";
/** @import { FieldRecord } from "./scan.js" */

export const minorToolbar = '[role="toolbar"]:not(:has([type="submit"]))';
export const minorSelector = `${minorToolbar},[aria-pressed],[role="tree"],[role="treegrid"],[role="grid"],[role="menuitemradio"],[role="menuitemcheckbox"],[role="separator"][aria-valuenow]`;

/**
 * Makes them fields from now on.
 * @returns {boolean} whether the document may have any
 */
export function minorAdmit() {
  return (formState.wide ||= queryAll(minorSelector).length > 0);
}

/**
 * The kind of field that el is outside a toolbar too, or "".
 * @param {HTMLElement} el
 */
function minorKindOf(el) {
  if (el.matches('[aria-pressed="true"],[aria-pressed="false"],[aria-pressed="mixed"]')) return formIsSubmitButton(el) ? "" : "checkbox";
  if (el.matches('[role="menuitemcheckbox"]')) return "checkbox";
  if (el.matches('[role="menuitemradio"]')) return "radios";
  if (el.matches('[role="separator"][aria-valuenow][tabindex]')) return "slider";
  if (el.matches('[role="tree"]')) return el.querySelector('[role="treeitem"]:not(a[href])') ? "tree" : "";
  if (el.matches('[role="grid"],[role="treegrid"]')) return el.querySelector('[role="row"][aria-selected]') ? "tree" : "";
  return treeMenuOf(el) ? "menu" : "";
}

/**
 * Finds them, in document order.
 * @param {FieldRecord[]} majors the other fields
 */
export function minorCollect(majors) {
  /** @type {FieldRecord[]} */
  const found = [];
  // Each button of a row of toggles is a field by itself too, since several may be pressed.
  const taken = new Set(majors.flatMap((field) => field.members).filter((el) => !el.hasAttribute("aria-pressed")));
  /** @type {Set<Element | null>} */
  const menus = new Set();
  walkElements(document.documentElement, (node) => {
    const el = /** @type {HTMLElement} */ (node);
    if (taken.has(el) || menus.has(el) || el.matches("head,script,style")) return false;
    const own = fieldKindOf(el);
    const kind = minorKindOf(el) || (own && closestOf(el, minorToolbar) ? own : "");
    if (!kind || !fieldIsOffered(el, kind)) return true;
    if (kind === "menu") menus.add(treeMenuOf(el));
    found.push({ ...fieldRecord(el, kind), minor: true });
    return false;
  });
  return fieldJoinRadios(found);
}
