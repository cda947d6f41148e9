// Trees, grids of rows, and menus: lists whose items may first have to be unfolded.

import { activeElement, containsDeep, nextFrame, queryAll } from "../../browser/page/dom.js";
import { refOf } from "../../browser/page/runtime.js";
import { isRendered } from "../../browser/page/visible.js";
import { fieldBegin } from "./edit.js";
import { fieldAncestors, fieldHasWords, fieldReferenced, fieldText } from "./text.js";
/** @import { FieldRecord } from "./scan.js" */

const treeChoices = '[role="menuitemradio"],[role="menuitemcheckbox"]';

/**
 * The menu that el opens, if that holds choices.
 * @param {Element} el
 */
export function treeMenuOf(el) {
  if (!el.matches('[aria-haspopup="true"],[aria-haspopup="menu"]')) return null;
  const near = [...fieldReferenced(el, "aria-controls"), el.nextElementSibling, ...el.children];
  return near.find((menu) => menu?.matches('[role="menu"]') && menu.querySelector(treeChoices)) ?? null;
}

/** @param {FieldRecord} field */
function treeItems({ el, kind }) {
  if (kind === "menu") return queryAll(treeChoices, treeMenuOf(el) ?? el);
  return queryAll(el.matches('[role="tree"]') ? '[role="treeitem"]' : '[role="row"]:not(:has([role="columnheader"],th[scope="col"]),thead *)', el);
}

/** @param {Element} item */
export function treeItemText(item) {
  const cell = item.matches('[role="row"]') ? [...item.children].map((c) => fieldText(c)).find(fieldHasWords) : "";
  const nested = (/** @type {Element} */ inner) => inner.matches('[role="group"],[role="treeitem"],[aria-hidden="true"]');
  return cell || fieldText(item, nested) || (item.getAttribute("aria-label") ?? "");
}

/**
 * A field's items, each with those that it stands under, outermost first.
 * @param {FieldRecord} field
 */
export function treeNodes(field) {
  /** @type {{item: Element, level: number, text: string}[]} */
  const open = [];
  return treeItems(field).map((item) => {
    const level = Number(item.getAttribute("aria-level")) || fieldAncestors(item).filter((a) => a.matches('[role="group"]') && containsDeep(field.el, a)).length + 1;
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
 */
export async function treeApproach(id, path) {
  await nextFrame();
  const field = fieldBegin(id);
  const node = treeNodes(field).find((n) => n.path === path);
  if (!node) return { reason: "changed" };
  if (isRendered(node.item)) return treeHandle(node.item, false);
  if (field.kind === "menu") return { ref: refOf(field.el), unfolds: true };
  const folded = node.above.find((item) => item.getAttribute("aria-expanded") === "false");
  return folded ? treeHandle(folded, true) : { reason: "hidden" };
}

/**
 * An item whose children are not drawn until it is unfolded; those named in wanted come first.
 * @param {string} id
 * @param {string} wanted
 */
export function treeUnexplored(id, wanted) {
  const nodes = treeNodes(fieldBegin(id));
  const folded = nodes.filter(({ item }, i) => item.matches('[aria-expanded="false"]') && !nodes[i + 1]?.above.includes(item));
  return (folded.find((node) => wanted.toLowerCase().includes(node.text.toLowerCase())) ?? folded[0])?.path ?? "";
}

/**
 * Focuses an item if it can be, and says where its own line is: its box holds its children too.
 * @param {Element} item
 * @param {boolean} unfolds
 */
function treeHandle(item, unfolds) {
  if (item instanceof HTMLElement) item.focus({ preventScroll: true });
  const words = document.createTreeWalker(item, NodeFilter.SHOW_TEXT, (node) => (fieldHasWords(node.textContent ?? "") ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP));
  const line = new Range();
  line.selectNode(words.nextNode() ?? item);
  const [box, own] = [item.getBoundingClientRect(), line.getBoundingClientRect()];
  const at = { x: (own.left + Math.min(own.width / 2, 12) - box.left) / box.width, y: (own.top + own.height / 2 - box.top) / box.height };
  return { ref: refOf(item), at: own.width && box.width ? at : null, focused: activeElement() === item, unfolds };
}
