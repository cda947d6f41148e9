// Calendars, recognised by the days of a month in order.

import { activeElement, allRoots, containsDeep, elementAt, queryAll } from "../../browser/page/dom.js";
import { nameOf } from "../../browser/page/name.js";
import { refOf } from "../../browser/page/runtime.js";
import { isDisabled, isRendered, isVisible } from "../../browser/page/visible.js";
import { formAwaitAnimations } from "./animation.js";
import { calendarButtons } from "./calendarturn.js";
import { fieldIsLifted, fieldIsNative } from "./controls.js";
import { fieldBegin } from "./edit.js";
import { formIsSubmitButton } from "./group.js";
import { widgetAdjoins } from "./popup.js";
import { formState } from "./scan.js";
import { fieldAncestors, fieldNaming, fieldPieces } from "./text.js";
/** @import { FieldRecord } from "./scan.js" */

export const calendarState = {
  /**
   * The calendars that were showing before the field was touched.
   * @type {Element[]}
   */
  before: [],
  /**
   * The inputs that were seen to open one when they had the focus.
   * @type {WeakSet<Element>}
   */
  openers: new WeakSet(),
};

/**
 * The cells of the first month under root, from day 1.
 * @param {Element} root
 */
export function calendarDays(root) {
  /** @type {Element[]} */
  const days = [];
  const skip = (/** @type {Element} */ el) => el.matches('th,[role="rowheader"],[role="option"]:not([aria-label])') || /\bweek ?(number|num|col)s?\b|^cw\b/.test(fieldNaming(el));
  for (const { el, text } of fieldPieces(root, skip)) {
    if (!/^\d\d?$/.test(text)) continue;
    if (Number(text) === days.length + 1) days.push(el);
    else if (days.length >= 28) break;
  }
  if (days.length < 28) return [];
  // A list of the numbers 1 to 31 is no calendar: a week stands in a column.
  return Math.abs(days[7].getBoundingClientRect().left - days[8].getBoundingClientRect().left) > 8 ? days : [];
}

/** The smallest elements that show a whole month. */
export function calendarGrids() {
  /** @type {Set<Element>} */
  const grids = new Set();
  for (const root of allRoots()) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(), seen = 0; node && seen < 24; node = walker.nextNode()) {
      if (node.nodeValue?.trim() !== "17" || !node.parentElement || !isVisible(node.parentElement)) continue;
      seen++;
      const grid = fieldAncestors(node, 7).find((a) => !formState.counts.has(a) && a.querySelectorAll("*").length < 1000 && calendarDays(a).length);
      if (grid) grids.add(grid);
    }
  }
  return [...grids];
}

/**
 * Whether a calendar has popped up for the input that has the focus.
 * @param {Element} grid
 * @param {Element} input
 */
function calendarHangsFrom(grid, input) {
  const popup = input === activeElement() && [grid, ...fieldAncestors(grid, 7)].find((a) => !formState.counts.has(a) && fieldIsLifted(a));
  return !!popup && widgetAdjoins(popup, input);
}

/** @param {Element} input */
export function calendarNote(input) {
  if (calendarGrids().some((grid) => calendarHangsFrom(grid, input))) calendarState.openers.add(input);
}

/**
 * The months that a field's calendar has drawn, from the top.
 * @param {FieldRecord} field
 */
export function calendarMonths(field) {
  if (field.kind === "calendar") return [field.el];
  const own = calendarGrids().filter((grid) => !calendarState.before.includes(grid) || containsDeep(field.wrapper, grid) || calendarHangsFrom(grid, field.el));
  return own.length > 1 && calendarScroller(own[0]) ? own.sort((a, b) => calendarTop(a) - calendarTop(b)) : own;
}

/**
 * The first month of a field's calendar; of one that scrolls, the first in view.
 * @param {FieldRecord} field
 */
export function calendarGrid(field) {
  const months = calendarMonths(field);
  return (months.length > 1 && calendarScroller(months[0]) && months.find(calendarIsInView)) || months[0];
}

/**
 * Where a month's first day is. The grid itself may have no box.
 * @param {Element} grid
 */
export function calendarTop(grid) {
  return calendarDays(grid)[0].getBoundingClientRect().top;
}

/** @param {Element} grid */
export function calendarScroller(grid) {
  const scrolls = (/** @type {Element} */ el) => el.scrollHeight > el.clientHeight * 1.5 && /auto|scroll/.test(getComputedStyle(el).overflowY);
  return fieldAncestors(grid, 10).find((a) => !formState.counts.has(a) && scrolls(a));
}

/** @param {Element} grid */
export function calendarIsInView(grid) {
  const { left, top, width, height } = calendarDays(grid)[16].getBoundingClientRect();
  return containsDeep(grid, elementAt(left + width / 2, top + height / 2));
}

/** @param {string} id */
export function calendarParts(id) {
  return calendarPartsOf(fieldBegin(id));
}

/**
 * A calendar with its heading and buttons.
 * @param {FieldRecord} field
 */
export function calendarPartsOf(field) {
  const grid = calendarGrid(field);
  if (!grid) return null;
  const days = calendarDays(grid);
  const stands = field.kind === "calendar";
  const around = [grid, ...fieldAncestors(grid, stands ? 5 : 7)].filter((a) => (stands || !formState.counts.has(a)) && !a.matches("body,html"));
  /** @param {Element} root */
  const heading = (root) => {
    const controls = queryAll("select,input", root).filter(fieldIsNative).filter(isRendered);
    const chosen = controls.map((c) => (c instanceof HTMLSelectElement ? (c.selectedOptions[0]?.text ?? "") : c.value));
    return [...chosen, ...fieldPieces(root, (el) => el === grid || days.includes(el)).map((piece) => piece.text)].join(" ");
  };
  const title = around.map(heading).find((text) => /\d{4}/.test(text)) ?? "";
  const root = around.find((a) => /\d{4}/.test(heading(a)) && calendarButtons(a, days).length > 1) ?? around[around.length - 1];
  return { days, title, root };
}

/**
 * Like calendarMonthTexts, once the calendar has come to rest.
 * @param {string} id
 */
export async function calendarView(id) {
  await formAwaitAnimations();
  return calendarMonthTexts(fieldBegin(id));
}

/**
 * The texts that say which month a calendar shows.
 * @param {FieldRecord} field
 */
export function calendarMonthTexts(field) {
  const parts = calendarPartsOf(field);
  if (!parts) return [];
  const cell = [parts.days[16], ...fieldAncestors(parts.days[16], 2)];
  return [parts.title, ...cell.flatMap((el) => ["data-date", "aria-label", "title"].map((name) => el.getAttribute(name) ?? ""))].filter(Boolean);
}

/**
 * The ref of a day of the month that is showing, or "" if it cannot be chosen.
 * @param {string} id
 * @param {number} day
 */
export function calendarDay(id, day) {
  const cell = calendarParts(id)?.days[day - 1];
  const barred = (/** @type {Element} */ el) => [...el.classList].some((name) => /(^|[-_])(disabled|unavailable|unselectable)$/.test(name));
  return !cell || isDisabled(cell) || [cell, ...fieldAncestors(cell, 1)].some(barred) ? "" : refOf(cell);
}

/**
 * The ref of the button beside a field that opens its calendar, or "".
 * @param {string} id
 */
export function calendarOpener(id) {
  const buttons = queryAll('button,[role="button"],img', fieldBegin(id).wrapper).filter((el) => isVisible(el) && !formIsSubmitButton(el));
  const opener = buttons.find((el) => el.matches("[aria-haspopup]") || /calend|kalend|date|datum/i.test(`${nameOf(el)} ${fieldNaming(el)}`));
  return opener && !/clear/i.test(nameOf(opener)) ? refOf(opener) : "";
}
