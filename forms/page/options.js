// The options in a widget's list, and scrolling to them.

import { closestOf, nextFrame, squash, walkElements } from "../../browser/page/dom.js";
import { refOf } from "../../browser/page/runtime.js";
import { isRendered, visibleLines } from "../../browser/page/visible.js";
import { fieldBegin } from "./edit.js";
import { widgetShows, widgetState } from "./popup.js";
import { formState } from "./scan.js";
import { fieldAncestors, fieldHasWords, fieldPieces, fieldText } from "./text.js";
import { treeItemText, treeNest, treeUnfolder } from "./tree.js";

/**
 * The options in a list, by role or else by structure.
 * @param {Element} list
 */
export function widgetItems(list) {
  /** @type {Element[]} */
  const all = [];
  walkElements(list, (el) => {
    if (el.localName === "svg" || (el !== list && el.matches('[role="listbox"]') && !widgetShows(el))) return false;
    if (el !== list) all.push(el);
    return el === list || el.getAttribute("role") !== "option";
  });
  for (const selector of ['[role="option"],[role^="menuitem"],[role="treeitem"]', '[role="row"]:has([role="gridcell"])', "[aria-selected]", "li:not(:has(li))"]) {
    const items = all.filter((el) => el.matches(selector));
    if (items.length) return items.filter(isRendered);
  }
  const rows = (/** @type {Element} */ el) => [...el.children].filter((child) => child.textContent?.trim() && isRendered(child) && !child.matches('b,strong,em,mark,[role="listbox"]'));
  for (const selector of ["label:has(input)", "[data-value]", '[role="radio"],[role="checkbox"]']) {
    const items = all.filter((el) => el.matches(selector) && isRendered(el) && (!el.hasAttribute("aria-checked") || el.textContent));
    if (items.length) return items;
  }
  return [list, ...all].map(rows).reduce((best, some) => (some.length > best.length ? some : best));
}

/** @param {Element} item */
export function widgetIsSelected(item) {
  return item.matches('[aria-selected="true"],[aria-checked="true"]');
}

/** @param {Element} item */
export function widgetDescribe(item) {
  const shown = item.matches('[role="treeitem"]') ? treeItemText(item) : fieldText(item, (el) => el.getAttribute("aria-hidden") === "true");
  const text = shown || squash(item.getAttribute("aria-label") ?? item.textContent) || (item.querySelector("[title]")?.getAttribute("title") ?? "");
  const lines = item.childElementCount ? fieldPieces(item, (el) => el.getAttribute("aria-hidden") === "true").filter((piece) => fieldHasWords(piece.text)) : [];
  // A description is set apart in a block or in another style; a highlighted match is not a title.
  const [first, second] = lines.map((piece) => getComputedStyle(piece.el));
  const dimmed = second && first.color !== second.color && first.fontWeight === second.fontWeight && text.includes(`${lines[0].text} `);
  const apart = dimmed || (second && first.fontSize !== second.fontSize);
  const rows = item.childElementCount ? visibleLines(item).filter(fieldHasWords) : [];
  return {
    text,
    title: item.matches('[role="row"]') ? treeItemText(item) : rows.length > 1 ? rows[0] : apart ? lines[0].text : "",
    value: item.getAttribute("data-value") ?? item.getAttribute("value") ?? item.querySelector("input[name]")?.getAttribute("value") ?? "",
    disabled: item.matches('[aria-disabled="true"],[data-disabled=""],[disabled],.disabled,[class*="option-disabled"]'),
  };
}

/**
 * The ref of an option in the last view, if it still reads the same.
 * @param {number} index
 * @param {string} text
 */
export async function widgetOption(index, text) {
  const item = widgetState.items[index];
  const stands = () => item?.isConnected && widgetDescribe(item).text === text;
  if (!stands()) return "";
  widgetState.picked = text;
  const scroller = widgetScroller(item);
  if (scroller) {
    const [inner, outer] = [item.getBoundingClientRect(), scroller.getBoundingClientRect()];
    if (inner.top < outer.top || inner.bottom > outer.bottom) {
      scroller.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
      await nextFrame().then(nextFrame);
    }
  }
  return stands() ? refOf(item) : "";
}

/**
 * What unfolds an item of a tree in the last view.
 * @param {string} id
 * @param {number} index
 */
export function widgetUnfolder(id, index) {
  fieldBegin(id);
  const item = widgetState.items[index];
  return item?.isConnected ? treeUnfolder(item) : { reason: "changed" };
}

/**
 * How the options of the last view are nested: as a tree, whose items have their paths for values, or as a cascade of menus.
 * @param {Element | null} list
 * @param {{value: string}[]} options
 */
export function widgetNesting(list, options) {
  const { items } = widgetState;
  if (list && items[0]?.matches('[role="treeitem"]')) {
    treeNest(items, list).forEach(({ path }, i) => (options[i].value ||= path));
    return { folded: items.flatMap((item, i) => (item.matches('[aria-expanded="false"]') ? [i] : [])) };
  }
  const menus = items[0]?.matches('[role^="menuitem"]') ? items.map((item) => closestOf(item, '[role="menu"]')) : [];
  const columns = [...new Set(menus)];
  return { columns: menus.map((menu) => columns.indexOf(menu)) };
}

/** @param {Element} item */
function widgetScroller(item) {
  return fieldAncestors(item, 6).find((a) => !formState.counts.has(a) || a.matches('[role="listbox"]') ? a.scrollHeight > a.clientHeight + 4 && getComputedStyle(a).overflowY !== "visible" : false);
}

/**
 * Scrolls a list on, past the options that it has drawn, or back to its top.
 * @param {boolean} rewind
 * @returns {Promise<boolean>} whether it moved
 */
export async function widgetScroll(rewind) {
  const last = widgetState.items.at(-1);
  const scroller = last?.isConnected && widgetScroller(last);
  if (!scroller) return false;
  const from = scroller.scrollTop;
  const drawn = last.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
  scroller.scrollTo({ top: rewind ? 0 : from + Math.max(drawn, scroller.clientHeight * 0.8), behavior: "instant" });
  if (scroller.scrollTop === from) return false;
  // Waiting a frame for each screenful would make a long list take minutes.
  const observer = { watch: /** @type {MutationObserver | null} */ (null) };
  const redrawn = new Promise((resolve) => {
    observer.watch = new MutationObserver(() => setTimeout(resolve));
    observer.watch.observe(scroller, { childList: true, subtree: true, characterData: true });
  });
  scroller.dispatchEvent(new Event("scroll"));
  await Promise.race([redrawn, nextFrame().then(nextFrame)]);
  observer.watch?.disconnect();
  return true;
}

/** Whether the options of the last view fill all that their list can scroll through. */
export function widgetIsWhole() {
  const [first, last] = [widgetState.items[0], widgetState.items.at(-1)];
  const scroller = last && widgetScroller(last);
  return !scroller || last.getBoundingClientRect().bottom - first.getBoundingClientRect().top > scroller.scrollHeight - 40;
}
