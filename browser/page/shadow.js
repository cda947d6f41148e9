// Closed shadow roots that the hook cannot know of: those written in the HTML,
// and those attached before we came. Only the protocol can open them, and that
// is slow, so it is asked about likely hosts alone.

import { queryAll, shadowOf } from "./dom.js";

const shadowSearch = { done: false, suspects: /** @type {Element[]} */ ([]) };

/**
 * Whether an element with nothing in it is as tall as if it had content.
 * @param {Element} el
 */
function shadowPadded(el) {
  if (el.firstElementChild || el.textContent?.trim()) return false;
  const style = getComputedStyle(el);
  if (el.getBoundingClientRect().height <= parseFloat(style.paddingTop) + parseFloat(style.paddingBottom) + 4) return false;
  if (style.backgroundImage !== "none" || String(el.computedStyleMap().get("height")) !== "auto") return false;
  return getComputedStyle(el, "::before").content === "none";
}

/**
 * Finds the likely hosts, once for a document that has been parsed.
 * @returns {number} how many there are
 */
export function shadowFindSuspects() {
  if (shadowSearch.done || document.readyState === "loading") return 0;
  shadowSearch.done = true;
  for (const el of queryAll("*")) {
    if (shadowSearch.suspects.length === 30) break;
    const custom = el.localName.includes("-");
    if (shadowOf(el) || !(custom || /^(?:div|span|section|article|aside|main|p)$/.test(el.localName))) continue;
    if ((custom && el.matches(":defined")) || shadowPadded(el)) shadowSearch.suspects.push(el);
  }
  return shadowSearch.suspects.length;
}

/** Hands over one of the hosts that were found, until none is left. */
export function shadowNextSuspect() {
  return shadowSearch.suspects.pop();
}
