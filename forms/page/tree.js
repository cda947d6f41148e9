// Trees and grids of rows: lists whose items may first have to be unfolded.

import { activeElement, closestOf, containsDeep, nextFrame, queryAll } from "../../browser/page/dom.js";
import { refOf } from "../../browser/page/runtime.js";
import { isRendered, isVisible } from "../../browser/page/visible.js";
import { fieldBegin } from "./edit.js";
import { fieldAncestors, fieldHasWords, fieldNaming, fieldText } from "./text.js";
/** @import { FieldRecord } from "./scan.js" */

/** @param {FieldRecord} field */
function treeItems({ el }) {
  return queryAll(el.matches('[role="tree"]') ? '[role="treeitem"]' : '[role="row"]:not(:has([role="columnheader"],th[scope="col"]),thead *)', el);
}

/** @param {Element} item */
export function treeItemText(item) {
  const cell = item.matches('[role="row"]') ? [...item.children].map((c) => fieldText(c)).find(fieldHasWords) : "";
  const nested = (/** @type {Element} */ inner) => inner.matches('[role="group"],[role="treeitem"],[aria-hidden="true"]');
  return cell || fieldText(item, nested) || (item.getAttribute("aria-label") ?? "");
}

/** @param {FieldRecord} field */
export function treeNodes(field) {
  return treeNest(treeItems(field), field.el);
}

/**
 * A tree's items, each with those that it stands under, outermost first.
 * @param {Element[]} items
 * @param {Element} root
 */
export function treeNest(items, root) {
  /** @type {{item: Element, level: number, text: string}[]} */
  const open = [];
  return items.map((item) => {
    const level = Number(item.getAttribute("aria-level")) || fieldAncestors(item).filter((a) => a.matches('[role="group"]') && containsDeep(root, a)).length + 1;
    while (open.length && open[open.length - 1].level >= level) open.pop();
    const above = open.map((node) => node.item);
    open.push({ item, level, text: treeItemText(item) });
    return { item, above, text: open[open.length - 1].text, path: open.map((node) => node.text).join(" / ") };
  });
}

/**
 * The items as options. An item's value is its path, which is its text too where others have its name.
 * @param {FieldRecord} field
 */
export function treeOptions(field) {
  const nodes = treeNodes(field);
  const named = Map.groupBy(nodes, (node) => node.text);
  return nodes.map(({ item, text, path }) => ({
    text: named.get(text)?.length === 1 ? text : path,
    title: text,
    value: path,
    disabled: item.matches('[aria-disabled="true"]'),
    chosen: item.getAttribute(item.hasAttribute("aria-checked") ? "aria-checked" : "aria-selected") === "true",
  }));
}

/**
 * What to press next to get at an item: the item, or the first thing that hides it.
 * @param {string} id
 * @param {string} path
 * @param {boolean} toUnfold whether the item is to be unfolded, and not chosen
 */
export async function treeApproach(id, path, toUnfold) {
  await nextFrame();
  const field = fieldBegin(id);
  const node = treeNodes(field).find((n) => n.path === path);
  if (!node) return { reason: "changed" };
  if (isRendered(node.item)) return toUnfold ? treeUnfolder(node.item) : treeHandle(node.item);
  const folded = node.above.find((item) => item.getAttribute("aria-expanded") === "false");
  return folded ? { ...treeUnfolder(folded), unfolds: true } : { reason: "hidden" };
}

/**
 * An item whose children are not drawn until it is unfolded; those named in wanted come first.
 * @param {string} id
 * @param {string} wanted
 * @param {string[]} tried the paths of those that turned out to have none
 */
export function treeUnexplored(id, wanted, tried) {
  const nodes = treeNodes(fieldBegin(id));
  const folded = nodes.filter(({ item, path }, i) => item.matches('[aria-expanded="false"]') && !tried.includes(path) && !nodes[i + 1]?.above.includes(item));
  return (folded.find((node) => wanted.toLowerCase().includes(node.text.toLowerCase())) ?? folded[0])?.path ?? "";
}

/**
 * Like treeHandle, but with the arrow that unfolds the item, if it has one: a click elsewhere may choose it.
 * @param {Element} item
 */
export function treeUnfolder(item) {
  const own = treeArrow(item);
  if (own) return { ...treeHandle(item), ref: refOf(own), at: null, toggler: true };
  // Where folders have arrows, an item without one is a leaf whatever it claims, and a key might choose it.
  const tree = closestOf(item, '[role="tree"]');
  const leaf = !!tree && queryAll("[aria-expanded]", tree).slice(0, 50).some(treeArrow);
  return leaf ? { ...treeHandle(item), focused: false } : treeHandle(item);
}

/** @param {Element} item */
function treeArrow(item) {
  const arrow = (/** @type {Element} */ el) => el.matches('button,[role="button"]') || /\b(toggler?|switcher|expander|expand|chevron|caret|twistie)\b/.test(fieldNaming(el));
  return queryAll("*", item).find((el) => arrow(el) && !fieldHasWords(el.textContent) && closestOf(el, '[role="treeitem"],[role="row"]') === item && isVisible(el));
}

/**
 * Focuses an item if it can be, and says where its own line is: its box holds its children too.
 * @param {Element} item
 */
function treeHandle(item) {
  if (item instanceof HTMLElement) item.focus({ preventScroll: true });
  const words = document.createTreeWalker(item, NodeFilter.SHOW_TEXT, (node) => (fieldHasWords(node.textContent ?? "") ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP));
  const line = new Range();
  line.selectNode(words.nextNode() ?? item);
  const [box, own] = [item.getBoundingClientRect(), line.getBoundingClientRect()];
  const at = { x: (own.left + Math.min(own.width / 2, 12) - box.left) / box.width, y: (own.top + own.height / 2 - box.top) / box.height };
  return { ref: refOf(item), at: own.width && box.width ? at : null, focused: activeElement() === item };
}
