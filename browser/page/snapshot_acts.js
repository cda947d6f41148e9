// Elements that have no widget's role and still take clicks or drags.

import { shadowOf, squash } from "./dom.js";
import { recordRows } from "./record.js";
import { runtimeAsk, runtimeOnce } from "./runtime.js";
import { snapIsRepeated } from "./snapshot_roles.js";

const snapDragCursor = /^(?:grab|grabbing|move|all-scroll|[a-z]+-resize)$/;
const snapFocusable = "a[href], button, input, select, textarea, summary, iframe, [tabindex]:not([tabindex='-1']), [contenteditable]";

/** A handler on anything with more text than this is there for what it holds. */
const snapMaxHandledText = 200;

/** The elements on which the page listens for the pointer, as the hook in its own world knows them. */
function snapHandled() {
  /** @type {Set<EventTarget>} */
  const handled = new Set();
  runtimeAsk("handlers", (answer) => handled.add(answer.composedPath()[0]));
  return handled;
}

/**
 * How a plain element shows that it can be used: "clickable", "draggable" or "".
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 * @param {string} ownCursor
 * @param {string} outerCursor the cursor that it inherits
 */
export function snapActs(el, style, ownCursor, outerCursor) {
  if (el === document.body || el === document.documentElement || (el instanceof HTMLLabelElement && el.control)) return "";
  const cursor = ownCursor === outerCursor ? "" : ownCursor;
  if (snapDragCursor.test(cursor) || el.getAttribute("draggable") === "true") return "draggable";
  if (cursor === "pointer" || el.hasAttribute("onclick")) return "clickable";
  // What follows the pointer keeps the browser from scrolling in its place.
  if (style.touchAction === "none" && snapIsLeaf(el)) return "draggable";
  return snapIsScripted(el) && snapIsLeaf(el) ? "clickable" : "";
}

/**
 * Whether a script waits for input on the element, or on the list that it is an item of.
 * @param {Element} el
 */
function snapIsScripted(el) {
  const handled = runtimeOnce(snapHandled, null);
  if (handled.has(el) || el.getAttribute("tabindex") === "0") return true;
  const listens = (/** @type {Element | null} */ holder) => !!holder && handled.has(holder) && holder !== document.body;
  const list = el.parentElement;
  if (listens(list)) return el.matches(recordRows) || snapIsRepeated(el);
  // A widget listens at its own root, which holds the list beside its heading or scroll bar.
  return el.localName === "li" && el.hasAttribute("class") && listens(list?.parentElement ?? null);
}

/**
 * Whether the element is one small thing, and no container of others that can be used.
 * @param {Element} el
 */
function snapIsLeaf(el) {
  if (el.childElementCount > 20 || el.textContent.length > 5 * snapMaxHandledText || squash(el.textContent).length > snapMaxHandledText) return false;
  if (el.matches("h1, h2, h3, pre") || el.querySelector(`${snapFocusable}, table, h1, [role]:not([role=img], [role=none], [role=presentation])`)) return false;
  return !shadowOf(el)?.querySelector(snapFocusable) && ![...el.querySelectorAll("*")].some(snapIsScripted);
}

/**
 * Inside a control only a handle for dragging is a thing of its own.
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 * @param {string} ownCursor
 * @param {string} outerCursor
 */
export function snapActsWithin(el, style, ownCursor, outerCursor) {
  const handle = ownCursor !== outerCursor && snapDragCursor.test(ownCursor) && !snapDragCursor.test(outerCursor);
  return handle || (el.getAttribute("tabindex") === "0" && style.touchAction === "none") ? "draggable" : "";
}
