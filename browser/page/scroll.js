// Scrolling by pages, in whatever part of the page it is that scrolls.

import { parentOf, queryAll } from "./dom.js";
import { isVisible } from "./visible.js";

/**
 * @param {Element} el
 * @param {boolean} sideways
 */
function scrollCan(el, sideways) {
  const room = sideways ? el.scrollWidth - el.clientWidth : el.scrollHeight - el.clientHeight;
  if (room < 2) return false;
  return el === document.scrollingElement || /auto|scroll/.test(getComputedStyle(el)[sideways ? "overflowX" : "overflowY"]);
}

/**
 * What scrolls around an element or, without one, the page or its largest pane.
 * @param {Element | null} el
 * @param {boolean} sideways
 * @returns {Element}
 */
function scrollPane(el, sideways) {
  const page = document.scrollingElement ?? document.documentElement;
  const modal = queryAll("dialog:modal, [aria-modal=true]").findLast(isVisible);
  if (!el && !modal && scrollCan(page, sideways)) return page;
  if (el && scrollCan(el, sideways)) return el;
  const area = (/** @type {Element} */ pane) => pane.clientWidth * pane.clientHeight;
  const panes = queryAll("*", el ?? modal ?? document).filter((pane) => scrollCan(pane, sideways) && isVisible(pane));
  const largest = panes.sort((a, b) => area(b) - area(a))[0];
  if (largest) return largest;
  let at = el ?? modal ?? null;
  while (at && !scrollCan(at, sideways)) at = parentOf(at);
  return at ?? page;
}

/**
 * @param {Element | null} el
 * @param {number} across pages to the right
 * @param {number} down pages down
 */
export function scrollPages(el, across, down) {
  const sideways = across !== 0;
  const pane = scrollPane(el, sideways);
  const at = () => Math.abs(sideways ? pane.scrollLeft : pane.scrollTop);
  const before = at();
  // A page is a little less than the pane, so that nothing slips by under a sticky header.
  pane.scrollBy({ left: across * pane.clientWidth * 0.9, top: down * pane.clientHeight * 0.9, behavior: "instant" });
  const end = sideways ? pane.scrollWidth - pane.clientWidth : pane.scrollHeight - pane.clientHeight;
  return { moved: at() !== before, at: Math.round(at()), end };
}
