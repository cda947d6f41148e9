// A calendar that is always open, as a field by itself.

import { containsDeep } from "../../browser/page/dom.js";
import { calendarDays, calendarPartsOf } from "./calendar.js";
import { fieldIsLifted } from "./controls.js";
import { fieldOwnLabels } from "./labels.js";
import { fieldTextBeside } from "./nearby.js";
import { formState } from "./scan.js";
import { fieldSectionName } from "./sections.js";
import { fieldAncestors } from "./text.js";
/** @import { FieldRecord } from "./scan.js" */

/**
 * Whether el is a grid of days that stands in the page, and is no other field's popup.
 * @param {Element} el
 */
export function calendarStands(el) {
  const popped = () => fieldAncestors(el, 7).some((a) => !formState.counts.has(a) && fieldIsLifted(a));
  return el.matches('[role="grid"]') && el.querySelectorAll("*").length < 1000 && calendarDays(el).length > 0 && !popped();
}

/**
 * What a calendar is called, without the month that it shows.
 * @param {FieldRecord} field
 */
export function calendarNames(field) {
  const root = calendarPartsOf(field)?.root ?? field.el;
  const boxes = [field.el, ...fieldAncestors(field.el, 8)].filter((a) => (formState.counts.get(a) ?? 0) <= (formState.counts.get(root) ?? 0) && !a.matches("form,body,main"));
  const names = [...boxes.flatMap(fieldOwnLabels), ...boxes.map(fieldSectionName), ...boxes.filter((a) => containsDeep(a, root)).map((a) => fieldTextBeside(a, false))];
  return [...names.map((name) => name.split(",").filter((part) => !/\d{4}/.test(part)).join(",")), "Calendar"];
}

/**
 * The days that are chosen in the month that a calendar shows.
 * @param {FieldRecord} field
 */
export function calendarChosen({ el }) {
  const chosen = (/** @type {Element} */ day) => [day, ...fieldAncestors(day, 2)].some((a) => a.matches('[aria-selected="true"],[aria-pressed="true"]'));
  return calendarDays(el).flatMap((day, i) => (chosen(day) ? [String(i + 1)] : []));
}
