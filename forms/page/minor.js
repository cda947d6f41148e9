// Controls that hold a value but are seldom what a form asks for: those of toolbars, toggle
// buttons, tabs, trees, grids and menus. They are fields only once they have been asked for, so
// that an editor's toolbar or a row of stars does not change how the rest of a form reads.

import { closestOf, queryAll, walkElements } from "../../browser/page/dom.js";
import { calendarStands } from "./calendarfield.js";
import { fieldJoinRadios } from "./composite.js";
import { fieldIsOffered, fieldKindOf } from "./controls.js";
import { formIsSubmitButton } from "./group.js";
import { fieldClean } from "./labels.js";
import { menuAnyToTry, menuIsField, menuState, menuWithChoices } from "./menu.js";
import { fieldTextBeside } from "./nearby.js";
import { fieldRecord, formState } from "./scan.js";
import { fieldSectionName } from "./sections.js";
import { fieldLinkSelector } from "./text.js";
/** @import { FieldRecord } from "./scan.js" */

export const minorToolbar = '[role="toolbar"]:not(:has([type="submit"]))';
const minorHolder = '[role="toolbar"],[role="group"]';
const minorTabs = '[role="tablist"]:is([aria-label],[aria-labelledby])';
export const minorSelector = `${minorToolbar},[aria-pressed],[role="tree"],[role="treegrid"],[role="grid"],[role="menuitemradio"],[role="menuitemcheckbox"],[role="separator"][aria-valuenow],${minorTabs}`;

/**
 * Makes them fields from now on.
 * @param {boolean} closedMenus to take any button with a menu for one
 * @returns {boolean} whether the document may have any
 */
export function minorAdmit(closedMenus) {
  const tries = closedMenus && !menuState.trying && menuAnyToTry();
  menuState.trying ||= tries;
  formState.wide ||= tries || queryAll(minorSelector).length > 0;
  return formState.wide;
}

/**
 * The kind of field that el is outside a toolbar too, or "".
 * @param {HTMLElement} el
 */
function minorKindOf(el) {
  if (el.matches('[aria-pressed="true"],[aria-pressed="false"],[aria-pressed="mixed"]')) return formIsSubmitButton(el) ? "" : "checkbox";
  if (el.matches('[role="menuitemcheckbox"]')) return "checkbox";
  if (el.matches(`[role="menuitemradio"],${minorTabs} [role="tab"]:not(${fieldLinkSelector})`)) return "radios";
  if (calendarStands(el)) return "calendar";
  if (el.matches('[role="separator"][aria-valuenow][tabindex]')) return "slider";
  if (el.matches('[role="tree"]')) return el.querySelector('[role="treeitem"]:not(a[href])') ? "tree" : "";
  if (el.matches('[role="grid"],[role="treegrid"]')) return el.querySelector('[role="row"][aria-selected]') ? "tree" : "";
  return menuIsField(el) ? "menu" : "";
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
    if (kind === "menu") menus.add(menuWithChoices(el));
    found.push({ ...fieldRecord(el, kind), minor: true });
    return false;
  });
  return fieldJoinRadios(found);
}

/**
 * Makes a group of the toggle buttons that are all that a named toolbar, group or row holds.
 * @param {FieldRecord[]} minors
 * @param {number} taken how many ids the other groups may have
 */
export function minorGroupToggles(minors, taken) {
  for (const [holder, run] of Map.groupBy(minors, ({ el }) => closestOf(el, minorHolder) ?? minorRow(el))) {
    const name = holder ? fieldClean(holder.matches(minorHolder) ? fieldSectionName(holder) : fieldTextBeside(holder, false)) : "";
    if (!name || run.length < 2 || !run.every((field) => field.el.hasAttribute("aria-pressed"))) continue;
    const groupID = taken + minors.indexOf(run[0]) + 1;
    for (const field of run) Object.assign(field, { group: name, groupID });
  }
}

/**
 * The box around a toggle button, if it holds nothing else than such buttons.
 * @param {Element} el
 */
function minorRow(el) {
  const row = el.parentElement;
  return row?.querySelector(":scope > :not([aria-pressed])") ? null : row;
}
