// The list of options that a combobox opens.

import { closestOf, containsDeep, elementAt, nextFrame, parentOf, queryAll, squash, walkElements } from "../../browser/page/dom.js";
import { refOf } from "../../browser/page/runtime.js";
import { isDisabled, isRendered, isVisible, visibleBox } from "../../browser/page/visible.js";
import { formAwaitAnimations } from "./animation.js";
import { calendarGrid, calendarGrids, calendarState } from "./calendar.js";
import { fieldCommonAncestor } from "./composite.js";
import { fieldFloats, fieldIsLifted, fieldIsNative, fieldIsTextControl } from "./controls.js";
import { drawnKinds } from "./drawn.js";
import { fieldBegin, fieldSelect, fieldTyping } from "./edit.js";
import { widgetDescribe, widgetIsWhole, widgetItems, widgetNesting } from "./options.js";
import { formState } from "./scan.js";
import { fieldAncestors, fieldLooksLikeError, fieldReferenced } from "./text.js";
import { fieldRemover, fieldTokens } from "./tokens.js";
import { fieldInput } from "./value.js";
/** @import { FieldRecord } from "./scan.js" */

export const widgetListSelector = '[role="listbox"],[role="menu"],[role="tree"],ul,ol,[class*="dropdown" i],[class*="suggest" i],[class*="autocomplete" i],[class*="options" i]';

export const widgetState = {
  /**
   * The lists that were showing before the widget was touched.
   * @type {Set<Element>}
   */
  before: new Set(),
  /** @type {Element[]} */
  items: [],
  /** The text of the option that was clicked last. */
  picked: "",
  /**
   * What lay over the page's corner then, such as a dialog's backdrop.
   * @type {Element | null}
   */
  corner: null,
  /**
   * The elements that have changed since, and whether each is new.
   * @type {Map<Element, boolean>}
   */
  stirred: new Map(),
  observer: new MutationObserver((records) => {
    const { stirred } = widgetState;
    for (const { target, addedNodes } of stirred.size < 300 ? records : []) {
      if (target instanceof Element && !stirred.has(target)) stirred.set(target, false);
      for (const node of [...addedNodes].slice(0, 5)) if (node instanceof Element) stirred.set(node, true);
    }
  }),
  /**
   * The parts of the widget, and its neighbours, that were out of sight.
   * @type {Element[]}
   */
  folded: [],
};

/**
 * Begins work on a widget, and says where a click would open it without
 * removing or clearing a value.
 * @param {string} id
 */
export function widgetBegin(id) {
  const field = fieldBegin(id);
  widgetState.before = new Set(queryAll(widgetListSelector).filter(isVisible));
  widgetState.corner = elementAt(1, 1);
  widgetState.stirred.clear();
  widgetState.picked = "";
  widgetState.observer.observe(document, { subtree: true, childList: true, attributeFilter: ["class", "style", "hidden"] });
  const parts = [field.face ?? field.el, ...fieldAncestors(field.el, 2)].filter((a) => containsDeep(field.wrapper, a));
  widgetState.folded = parts.flatMap((a) => [...a.children, a.nextElementSibling ?? a]).filter((el) => !formState.counts.has(el) && !fieldIsNative(el) && !isVisible(el));
  calendarState.before = calendarGrids();
  const input = fieldInput(field);
  const face = field.face && isVisible(field.face) ? field.face : field.el;
  if (isDisabled(field.el)) return { reason: "disabled" };
  face.scrollIntoView({ block: "center", behavior: "instant" });
  const box = face.getBoundingClientRect();
  const chips = fieldTokens(field).flatMap((token) => fieldRemover(token.el, face, input ?? field.el) ?? []);
  for (const [x, y] of [[0.5, 0.5], [0.7, 0.5], [0.3, 0.5], [0.7, 0.85], [0.1, 0.5], [0.85, 0.85], [0.02, 0.5]]) {
    const hit = elementAt(box.left + box.width * x, box.top + box.height * y);
    if (!hit || !containsDeep(face, hit)) continue;
    const button = closestOf(hit, 'button,a,svg,[role="button"]');
    const onChip = chips.some((remover) => containsDeep(parentOf(remover) ?? remover, hit));
    if (!onChip && (!button || containsDeep(button, field.el))) return { ref: refOf(face), at: { x, y }, text: input?.value ?? "" };
  }
  return { ref: refOf(face), text: input?.value ?? "" };
}

/**
 * @param {FieldRecord} field
 * @returns {Element | null}
 */
export function widgetPopup(field) {
  if (field.kind === "listbox") return field.el;
  const owners = [field.el, fieldInput(field)].filter((el) => !!el);
  for (const list of owners.flatMap((el) => [...fieldReferenced(el, "aria-controls"), ...fieldReferenced(el, "aria-owns")])) {
    if (widgetShows(list)) return list;
    // A virtual list may keep its roles on an invisible copy beside the real one.
    const parent = parentOf(list);
    const standsIn = isRendered(list) && list.childElementCount > 0;
    if (standsIn && parent && isVisible(parent) && !formState.counts.has(parent)) return parent;
  }
  const fresh = queryAll(widgetListSelector).filter((list) => !widgetState.before.has(list) && !formState.counts.has(list) && isVisible(list) && !widgetAsksMore(list));
  const near = fresh.filter((list) => !fieldLooksLikeError(list) && (containsDeep(field.wrapper, list) || [list, ...fieldAncestors(list, 3)].some(fieldFloats) || parentOf(list) === parentOf(field.wrapper)));
  const own = widgetExpanded(field) ? queryAll('[role="listbox"]', field.wrapper).filter((list) => !containsDeep(list, field.el)).findLast(isVisible) : null;
  const cascade = fresh.filter((list) => list.matches('[role="menu"]'));
  if (cascade.length > 1 && !formState.counts.has(fieldCommonAncestor(cascade))) return fieldCommonAncestor(cascade);
  return fresh.find((list) => list.matches('[role="listbox"],[role="menu"],[role="tree"]')) ?? near.findLast((list) => list.matches("ul,ol")) ?? near[0] ?? own ?? widgetAppeared(field);
}

/**
 * Whether what has appeared in the flow of the page is more of the form, such as a new row, and no list of options.
 * @param {Element} el
 */
function widgetAsksMore(el) {
  return !fieldFloats(el) && queryAll("select[name],input[name],textarea[name]", el).some((control) => control.matches(':not([type="checkbox"],[type="radio"])') && isVisible(control));
}

/**
 * A list that nothing marks as one: what has come into sight by the widget, or
 * over the page, since it was touched.
 * @param {FieldRecord} field
 */
function widgetAppeared(field) {
  /** @type {(el: Element, anywhere: boolean) => boolean} */
  const lists = (el, anywhere) => {
    if (!el.textContent?.trim() || !isVisible(el) || el.matches('label,[role="tooltip"],[role="status"]') || fieldLooksLikeError(el)) return false;
    if (widgetAsksMore(el)) return false;
    return widgetAdjoins(el, field.face ?? field.el) || (anywhere && !containsDeep(field.wrapper, el) && widgetItems(el).length > 1);
  };
  const unfolded = widgetState.folded.find((el) => lists(el, false) && (fieldIsLifted(el) || widgetItems(el).length > 1));
  if (unfolded) return unfolded;
  for (const [el, added] of widgetState.stirred) {
    const lifted = [el, ...fieldAncestors(el, 2)].find((a) => !formState.counts.has(a) && fieldIsLifted(a));
    if (lifted && lists(lifted, added && field.kind === "combobox" && lifted === el)) return lifted;
  }
  return null;
}

/**
 * Whether a popup lies just below or above an element.
 * @param {Element} popup
 * @param {Element} el
 */
export function widgetAdjoins(popup, el) {
  const [a, b] = [visibleBox(popup), el.getBoundingClientRect()];
  const gap = Math.max(a.top - b.bottom, b.top - a.bottom);
  return gap > -12 && gap < 40 && a.left < b.right && a.right > b.left;
}

/**
 * Whether a list can be seen. One without a box of its own goes by its content.
 * @param {Element} list
 */
export function widgetShows(list) {
  let shows = isVisible(list);
  if (shows || getComputedStyle(list).display !== "contents") return shows;
  walkElements(list, (el) => !(shows ||= isVisible(el)));
  return shows;
}

/**
 * The input that filters the list: the widget's own, or one in its popup.
 * @param {FieldRecord} field
 * @param {Element | null} list
 */
function widgetSearchBox(field, list) {
  const known = new Set([...formState.fields.values()].map((other) => other.el));
  const panel = list ? [list, ...fieldAncestors(list, 4)].filter((a) => !formState.counts.has(a) && !a.matches("body,html")) : [];
  const boxes = [...panel.flatMap((a) => queryAll("input", a)).filter((el) => !known.has(/** @type {HTMLElement} */ (el)) && isVisible(el)), fieldInput(field)];
  return boxes.filter(fieldIsTextControl).find((box) => !box.readOnly && !box.disabled && box.inputMode !== "none" && box.getAttribute("aria-readonly") !== "true") ?? null;
}

/**
 * What a widget offers now.
 * @param {string} id
 */
export function widgetView(id) {
  const field = fieldBegin(id);
  const list = widgetPopup(field);
  widgetState.items = list ? widgetItems(list) : [];
  const options = widgetState.items.map(widgetDescribe);
  if (options.length === 1 && /^(no (options?|results?|match|data|items?|choices)|nothing|keine? |aucun|sin resultados|暂?无)/i.test(options[0].text)) options[0].disabled = true;
  const around = [list, field.wrapper].filter((el) => !!el);
  const spinning = around.some((el) => el.matches('[aria-busy="true"]') || queryAll('[aria-busy="true"],[role="progressbar"]:not([aria-hidden="true"])', el).some(isVisible));
  const notice = list && options.length <= 1 ? squash(list.textContent) : "";
  const boxes = widgetState.items.map((item) => item.querySelector('input[type="checkbox"]'));
  const ticked = drawnKinds.has(field.el) && boxes.length > 0 && !boxes.includes(null);
  const declared = list?.matches('[aria-multiselectable="true"]') || list?.querySelector('[aria-multiselectable="true"],[aria-checked] [type="checkbox"]');
  const multiple = !!declared || ticked || !!widgetState.items[0]?.matches('[role="checkbox"]');
  // Some lists use aria-selected for the option that is merely highlighted.
  const marked = widgetState.items.some((item) => item.hasAttribute("aria-checked")) ? "aria-checked" : "aria-selected";
  const trusted = multiple && !field.backing.some((c) => c instanceof HTMLSelectElement);
  return {
    options,
    ...widgetNesting(list, options),
    multiple,
    selected: options.filter((_, i) => trusted && (ticked ? boxes[i]?.matches(":checked") : widgetState.items[i].getAttribute(marked) === "true")).map((option) => option.text),
    open: !!list,
    expanded: widgetExpanded(field) === true,
    collapsed: widgetExpanded(field) === false,
    whole: multiple && widgetIsWhole(),
    busy: spinning || /^(loading|searching|lädt|laden|chargement|cargando|buscando|加载中|読み込み中)/i.test(notice),
    searchable: !!widgetSearchBox(field, list),
    calendar: field.kind !== "listbox" && !!calendarGrid(field),
  };
}

/**
 * What the widget says of its list: open, closed, or null for nothing.
 * @param {FieldRecord} field
 */
export function widgetExpanded(field) {
  const states = [field.el, fieldInput(field)].map((el) => el?.getAttribute("aria-expanded"));
  return states.includes("true") || (states.includes("false") ? false : null);
}

/**
 * Focuses the input that filters the list, and selects its text.
 * @param {string} id
 */
export function widgetFocusSearch(id) {
  const field = fieldBegin(id);
  const box = widgetSearchBox(field, widgetPopup(field));
  if (!box) return { reason: "read-only" };
  fieldTyping.targets?.push(box);
  return fieldSelect(box);
}

/**
 * The ref of the button that removes a chip, or "".
 * @param {string} id
 * @param {string} text
 */
export function widgetRemover(id, text) {
  const field = fieldBegin(id);
  const token = fieldTokens(field).find((piece) => piece.text === text);
  const button = token && fieldRemover(token.el, field.wrapper, fieldInput(field) ?? field.el);
  return button && button.getClientRects().length ? refOf(button) : "";
}

/**
 * What a widget offers once it has had time to draw.
 * @param {string} id
 */
export async function widgetViewSoon(id) {
  await nextFrame();
  // Options that are sliding in would be clicked where they no longer are.
  await formAwaitAnimations();
  return widgetView(id);
}
