// What makes a page wider than its viewport.

import { childrenOf } from "./dom.js";
import { refOf } from "./runtime.js";

/** The element that reaches furthest past the edge while its parent does not, or whose own text does. */
export function overflowCulprit() {
  const edge = document.documentElement.clientWidth;
  const rtl = getComputedStyle(document.documentElement).direction === "rtl";
  /** @param {DOMRect} box */
  const past = (box) => (box.width ? Math.round(rtl ? -box.left - scrollX : box.right + scrollX - edge) : 0);
  let worst = { el: /** @type {Element | null} */ (null), by: 0 };
  /** @param {Element} parent */
  const visit = (parent) => {
    for (const node of childrenOf(parent)) {
      if (node instanceof Text) {
        const range = new Range();
        range.selectNodeContents(node);
        const by = past(range.getBoundingClientRect());
        if (by > worst.by) worst = { el: parent, by };
      } else if (node instanceof Element) {
        const style = getComputedStyle(node);
        if (style.position === "fixed" || style.display === "none") continue;
        const by = past(node.getBoundingClientRect());
        if (by > worst.by) worst = { el: node, by };
        if (style.overflowX === "visible" || node === document.body) visit(node);
      }
    }
  };
  visit(document.documentElement);
  if (!worst.el) return null;
  const classes = [...worst.el.classList].slice(0, 3).map((name) => `.${name}`);
  return { ref: refOf(worst.el), selector: worst.el.localName + (worst.el.id ? `#${worst.el.id}` : classes.join("")), by: worst.by };
}
