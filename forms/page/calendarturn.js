// Bringing a calendar to another month.

import { nextFrame, parentOf, queryAll } from "../../browser/page/dom.js";
import { isDisabled, isRendered, visibleText } from "../../browser/page/visible.js";
import { calendarGrid, calendarIsInView, calendarMonths, calendarParts, calendarScroller, calendarTop } from "./calendar.js";
import { fieldIsNative } from "./controls.js";
import { fieldCommit } from "./edit.js";
import { widgetPress } from "./popupclose.js";
import { fieldNeeded } from "./scan.js";
import { fieldHasWords, fieldNaming } from "./text.js";
/** @import { FieldRecord } from "./scan.js" */

/**
 * The buttons that turn a calendar, with the months that each moves it by.
 * @param {Element} root
 * @param {Element[]} days
 */
export function calendarButtons(root, days) {
  const top = days[0].getBoundingClientRect().top;
  const above = queryAll("*", root).filter((el) => {
    const box = el.getBoundingClientRect();
    const narrow = box.width > 0 && box.width < 120;
    return narrow && box.bottom <= top + 2 && !el.closest("svg,select") && !/\d{4}/.test(el.textContent ?? "");
  });
  const named = above.flatMap((el) => {
    const name = `${fieldNaming(el)} ${["aria-label", "title", "slot", "data-action"].map((key) => el.getAttribute(key) ?? "").join(" ")}`.toLowerCase();
    const sign = /\bprev(ious)?\b/.test(name) ? -1 : /\bnext\b/.test(name) ? 1 : 0;
    return sign && isRendered(el) && !el.querySelector("button") ? [{ el, months: sign * (/\b(year|super|double)\b|\bd arrow/.test(name) ? 12 : 1) }] : [];
  });
  const outer = named.filter(({ el }) => !named.some((other) => other.el !== el && other.el.matches("button") && (other.el.contains(el) || el.contains(other.el))));
  if (outer.length > 1) return outer;
  const points = (/** @type {Element | null} */ el) => !!el && getComputedStyle(el).cursor === "pointer";
  const arrows = above.filter((el) => (el.matches('button,a,[role="button"]') || (points(el) && !points(parentOf(el)))) && !fieldHasWords(visibleText(el)));
  const months = arrows.length === 4 ? [-12, -1, 1, 12] : arrows.length === 2 ? [-1, 1] : [];
  return months.map((by, i) => ({ el: arrows[i], months: by }));
}

/**
 * Turns a calendar some of the way to a month.
 * @param {string} id
 * @param {number} months how far away it is
 * @param {number} year
 */
export async function calendarTurn(id, months, year) {
  const parts = calendarParts(id);
  const years = parts && queryAll("select,input", parts.root).filter(fieldIsNative).find((c) => /^\d{4}$/.test(c.value) && isRendered(c));
  const takesYear = !(years instanceof HTMLSelectElement) || [...years.options].some((o) => o.value === String(year));
  if (years && takesYear && Math.abs(months) > 11 && years.value !== String(year)) {
    fieldCommit(years, () => (years.value = String(year)));
    years.dispatchEvent(new KeyboardEvent("keyup", { bubbles: true }));
    return nextFrame();
  }
  const findButtons = () => {
    const now = calendarParts(id);
    return now ? calendarButtons(now.root, now.days) : [];
  };
  let buttons = findButtons();
  if (!buttons.length) return calendarScroll(fieldNeeded(id), months);
  for (let presses = 0; months && presses < 120; presses++) {
    if (!buttons.every(({ el }) => el.isConnected)) buttons = findButtons();
    const fitting = buttons.filter((b) => Math.sign(b.months) === Math.sign(months) && Math.abs(b.months) <= Math.abs(months) && !isDisabled(b.el));
    const [button] = fitting.sort((a, b) => Math.abs(b.months) - Math.abs(a.months));
    if (!button) break;
    widgetPress(button.el);
    months -= button.months;
    await new Promise((resolve) => setTimeout(resolve));
  }
  return nextFrame();
}

/**
 * Scrolls a calendar that has its months one under the other.
 * @param {FieldRecord} field
 * @param {number} months
 */
async function calendarScroll(field, months) {
  const drawn = calendarMonths(field);
  const grid = calendarGrid(field);
  const scroller = grid && calendarScroller(grid);
  if (!scroller) return;
  const tops = drawn.map(calendarTop);
  const from = drawn.indexOf(grid);
  const pitch = drawn.length > 1 ? (tops[tops.length - 1] - tops[0]) / (tops.length - 1) : scroller.clientHeight;
  scroller.scrollBy({ top: from + months in tops ? tops[from + months] - tops[from] : months * pitch, behavior: "instant" });
  // After a leap, such a calendar draws its months only once the scrolling has paused.
  const end = performance.now() + 1000;
  do await nextFrame().then(nextFrame);
  while (!calendarMonths(field).some(calendarIsInView) && performance.now() < end);
}
