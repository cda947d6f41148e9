// Where the secrets on a page are drawn. The page's text goes out to be searched, so that no secret enters a frame.

import { activeElement, childrenOf, queryAll } from "./dom.js";
import { isSecretField } from "./secret_field.js";
import { viewPlain } from "./view.js";
import { isRendered } from "./visible.js";
/** @import { ViewBox } from "./view.js" */

/** The text nodes and fields behind the last maskText. @type {{node: Text | Element, start: number, end: number}[]} */
let maskPieces = [];

/** @type {Animation | undefined} */
let maskCaret;

/** All of the frame's text and field values, run together. */
export function maskText() {
  maskPieces = [];
  let text = "";
  /** @type {(node: Text | Element, value: string) => void} */
  const add = (node, value) => {
    maskPieces.push({ node, start: text.length, end: text.length + value.length });
    text += value.toWellFormed();
  };
  /** @param {Node} node */
  const visit = (node) => {
    if (node instanceof Text) add(node, node.data);
    else if (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement) add(node, `${node.value}\n${node.placeholder}\n`);
    else if (node instanceof HTMLSelectElement) add(node, `${node.textContent}\n`);
    else if (node instanceof Element && !node.matches("head,script,style")) childrenOf(node).forEach(visit);
  };
  visit(document.documentElement);
  return text;
}

/**
 * The boxes to paint over: filled secret fields, and the given spans of the last maskText.
 * @param {[number, number][]} spans in UTF-16 units
 * @param {boolean} shooting a picture is about to be taken; until the next call the caret does not blink in it
 * @returns {ViewBox[]}
 */
export function maskBoxes(spans, shooting) {
  maskCaret?.cancel();
  const focused = shooting ? activeElement() : null;
  const typing = focused instanceof HTMLElement && (focused.isContentEditable || focused.matches("input,textarea"));
  maskCaret = typing ? focused.animate({ caretColor: "transparent" }, { fill: "forwards" }) : undefined;

  const rects = queryAll("input,textarea")
    .filter((el) => /** @type {HTMLInputElement} */ (el).value && isSecretField(el) && isRendered(el))
    .map((el) => el.getBoundingClientRect());
  for (const [from, to] of spans) {
    for (const { node, start, end } of maskPieces) {
      if (end <= from || start >= to) continue;
      if (node instanceof Element) {
        rects.push(node.getBoundingClientRect());
        continue;
      }
      const range = new Range();
      range.setStart(node, Math.min(Math.max(from - start, 0), node.length));
      range.setEnd(node, Math.min(to - start, node.length));
      rects.push(...range.getClientRects());
    }
  }
  if (!shooting) maskPieces = [];
  const inFrame = (/** @type {DOMRect} */ r) => r.right > 0 && r.bottom > 0 && r.left < innerWidth && r.top < innerHeight;
  return rects.filter((r) => r.width && r.height && (window === window.top || inFrame(r))).map(viewPlain);
}
