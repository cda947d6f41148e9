// What a person can see and use.

import { childrenOf, closestOf, parentOf, shadowOf, squash } from "./dom.js";

/**
 * Whether the element takes part in layout and is not visibility:hidden.
 * @param {Element} el
 * @returns {boolean}
 */
export function isRendered(el) {
  if (el.checkVisibility({ visibilityProperty: true })) return true;
  const style = getComputedStyle(el);
  if (style.display !== "contents" || style.visibility !== "visible") return false;
  const parent = parentOf(el);
  return parent !== null && isRendered(parent);
}

/**
 * Whether a person could see the element, after scrolling if need be.
 * @param {Element} el
 * @returns {boolean}
 */
export function isVisible(el) {
  if (!isRendered(el)) return false;
  const box = visibleBox(el);
  if (box.width < 1 || box.height < 1) return false;
  let escaped = false;
  for (let at = /** @type {Element | null} */ (el); at; at = parentOf(at)) {
    const style = getComputedStyle(at);
    if (style.opacity === "0") return false;
    // An ancestor's overflow does not clip what is positioned outside it.
    if (escaped && style.position === "static") continue;
    if (visibleClipped(at, style)) return false;
    if (style.position === "fixed") return el.checkVisibility({ opacityProperty: true }) && !visibleOffPage(el, box);
    escaped = style.position === "absolute";
  }
  return !visibleOffPage(el, box);
}

/**
 * The element's box, or that of its content when it has none of its own.
 * @param {Element} el
 * @returns {DOMRect}
 */
export function visibleBox(el) {
  const box = el.getBoundingClientRect();
  if (box.width >= 1 && box.height >= 1) return box;
  const range = document.createRange();
  range.selectNodeContents(shadowOf(el) ?? el);
  return range.getBoundingClientRect();
}

/**
 * Whether the element clips all of its content away.
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 */
function visibleClipped(el, style) {
  if (style.position !== "static" && /^rect\((?:[01]px,? ?){4}\)$/.test(style.clip)) return true;
  if (/^(?:inset\((?:[5-9]\d|100)%\)|circle\(0(?:px|%)?[ )])/.test(style.clipPath)) return true;
  if (style.overflow === "visible" || style.display === "inline" || style.display === "contents") return false;
  if (el === document.body || el === document.documentElement) return false;
  const box = el.getBoundingClientRect();
  return (style.overflowX !== "visible" && box.width <= 1) || (style.overflowY !== "visible" && box.height <= 1);
}

/**
 * Whether the box lies before the page's start, where no scrolling reaches.
 * @param {Element} el
 * @param {DOMRect} box
 */
export function visibleOffPage(el, box) {
  if (box.right > 0 && box.bottom > 0) return false;
  let { right, bottom } = box;
  for (let at = parentOf(el); at; at = parentOf(at)) {
    right += at.scrollLeft;
    bottom += at.scrollTop;
  }
  const root = document.documentElement;
  const leftEdge = getComputedStyle(document.body ?? root).direction === "rtl" ? root.clientWidth - root.scrollWidth : 0;
  return right <= leftEdge || bottom <= 0;
}

/**
 * Whether the element hides itself and all that it holds.
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 */
export function visibleConceals(el, style) {
  if (style.display === "none" || style.opacity === "0" || style.contentVisibility === "hidden") return true;
  if (visibleClipped(el, style)) return true;
  if (style.position === "static") return false;
  const box = el.getBoundingClientRect();
  return box.width > 0 && box.height > 0 && visibleOffPage(el, box);
}

/**
 * @param {Element} el
 * @returns {boolean}
 */
export function isDisabled(el) {
  return closestOf(el, ":is(button, input, select, textarea, option, optgroup):disabled, [aria-disabled=true]") !== null;
}

/**
 * The text that a person sees below root, a line for each block or table row.
 * The values of form controls are left out.
 * @param {Node} root
 * @returns {string[]}
 */
export function visibleLines(root) {
  return visibleRuns(root).map((line) => line.text);
}

/** @typedef {{text: string, nodes: Text[]}} VisibleLine */

/**
 * The lines of visibleLines, each with the nodes that it is made of.
 * @param {Node} root
 * @returns {VisibleLine[]}
 */
export function visibleRuns(root) {
  /** @type {VisibleLine[]} */
  const lines = [];
  let line = "";
  /** @type {Text[]} */
  let nodes = [];
  const flush = () => {
    const text = squash(line);
    if (text) lines.push({ text, nodes });
    line = "";
    nodes = [];
  };
  /**
   * @param {Node} node
   * @param {boolean} shown whether text directly in the parent is drawn
   */
  const visit = (node, shown) => {
    if (node instanceof Text) {
      if (!shown) return;
      line += node.data;
      nodes.push(node);
      return;
    }
    if (!(node instanceof Element)) {
      for (const child of childrenOf(node)) visit(child, shown);
      return;
    }
    if (/^(?:script|style|noscript|select|textarea|iframe|video|audio|canvas|title|desc)$/.test(node.localName)) return;
    const style = getComputedStyle(node);
    if (visibleConceals(node, style)) return;
    const display = style.display;
    const inline = display === "inline" || display === "contents";
    const block = node.localName === "br" || !(inline || display.startsWith("inline") || display === "table-cell");
    if (block) flush();
    else if (!inline) line += " ";
    const drawn = style.visibility === "visible" && style.fontSize !== "0px";
    const folded = node instanceof HTMLDetailsElement && !node.open;
    for (const child of childrenOf(node)) {
      if (!folded || child.nodeName === "SUMMARY") visit(child, drawn);
    }
    if (block) flush();
    else if (!inline) line += " ";
  };
  visit(root, true);
  flush();
  return lines;
}

/**
 * @param {Node} root
 * @returns {string}
 */
export function visibleText(root) {
  return visibleLines(root).join(" ");
}
