// Finding elements by their words or by their taking clicks, and describing what was found.

import { childrenOf, containsDeep, parentOf, squash, walkElements } from "./dom.js";
import { nameLabels, nameOf } from "./name.js";
import { roleIsWidget, roleOf } from "./role.js";
import { elementOf, refOf } from "./runtime.js";
import { secretVeiled } from "./secret.js";
import { snapSkippedTags } from "./snapshot.js";
import { snapActs } from "./snapshot_acts.js";
import { snapControl } from "./snapshot_control.js";
import { snapStyledControls } from "./snapshot_sight.js";
import { isRendered, isVisible, visibleText } from "./visible.js";
/** @import { SnapPart } from "./snapshot_control.js" */

const findMaxText = 200;

/**
 * Visible elements that take clicks, in document order.
 * @param {string[]} handled refs of elements with a script's click handler
 * @returns {Element[]}
 */
export function findClickable(handled) {
  const withHandler = new Set(handled.map(elementOf));
  /** @type {Element[]} */
  const found = [];
  walkElements(document.documentElement, (el) => {
    const style = getComputedStyle(el);
    if (style.display === "none") return false;
    const standsIn = el instanceof HTMLLabelElement && el.control?.matches("[type=checkbox],[type=radio],[type=file]")
      && !findIsShown(el.control);
    if (standsIn || roleIsWidget(roleOf(el))) {
      if (findIsShown(el)) found.push(el);
      return true;
    }
    const parent = parentOf(el);
    const looks = snapActs(el, style, style.cursor, parent ? getComputedStyle(parent).cursor : "") !== "";
    const scripted = withHandler.has(el) && !el.matches("html,body,label[for]");
    if ((looks || scripted) && isVisible(el) && findActsAlone(el, looks, found[found.length - 1])) found.push(el);
    return true;
  });
  return found;
}

/**
 * Whether the element is visible, or is a transparent native control over its styled double.
 * @param {Element} el
 */
function findIsShown(el) {
  if (isVisible(el)) return true;
  const parent = parentOf(el);
  const takesSpace = el.matches(snapStyledControls) && isRendered(el) && el.getBoundingClientRect().width >= 4;
  return takesSpace && !!parent && isVisible(parent);
}

/**
 * Whether a plain element that takes clicks is a target of its own, and not a part or a wrapper of another.
 * @param {Element} el
 * @param {boolean} looks it looks clickable, and does not merely have a handler
 * @param {Element | undefined} previous the target before it
 */
function findActsAlone(el, looks, previous) {
  if (previous && containsDeep(previous, el) && (roleIsWidget(roleOf(previous)) || previous.textContent === el.textContent)) return false;
  /** @type {Element[]} */
  const inside = [];
  walkElements(el, (inner) => {
    if (inside.length > 1) return false;
    const control = roleIsWidget(roleOf(inner));
    if (control && findIsShown(inner)) inside.push(inner);
    return !control;
  });
  // A handler on a container of several controls is theirs, by delegation.
  if (inside.length !== 1) return looks || !inside.length;
  return !`${nameOf(inside[0])} ${visibleText(inside[0])}`.includes(visibleText(el).replaceAll("\u200b", "").trim());
}

/**
 * The innermost visible elements whose name or text holds the words, in any case and with or without accents.
 * Text inside a control gives the control, and a label gives its field.
 * @param {string} words
 * @returns {Element[]}
 */
function findByWords(words) {
  // Capitals are often written without their accents.
  const bare = (/** @type {string} */ text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").replaceAll("ı", "i").normalize();
  const wanted = bare(squash(words).toLowerCase());
  /** @type {Set<Element>} */
  const found = new Set();
  /**
   * Returns the element's text, or null once a match was found in it.
   * @type {(el: Element, control: Element | null) => string | null}
   */
  const search = (el, control) => {
    const display = getComputedStyle(el).display;
    if (display === "none" || snapSkippedTags.has(el.localName)) return "";
    const role = roleOf(el);
    const owner = roleIsWidget(role) ? el : control;
    let text = "";
    let matched = false;
    for (const child of el.localName === "textarea" ? [] : childrenOf(el)) {
      const inner = child instanceof Element ? search(child, owner) : child instanceof Text ? child.data : "";
      matched ||= inner === null;
      text += inner ?? "\0";
    }
    if (matched) return null;
    const named = owner === el || role === "img" || el.hasAttribute("aria-label");
    if (bare(secretVeiled(text)).includes(wanted) || (named && bare(secretVeiled(nameOf(el))).includes(wanted))) {
      const field = /** @type {HTMLLabelElement | null} */ (el.closest("label"))?.control;
      if (findIsShown(el)) found.add(owner ?? field ?? el);
      return null;
    }
    // Words run on across inline elements only, which also keeps the search linear.
    return display.startsWith("inline") || display === "contents" ? text : "\0";
  };
  search(document.documentElement, null);
  return [...found];
}

/**
 * One line of a snapshot for each element. A hidden one is described by its tag alone, since its words are not what a
 * person reads.
 * @param {Element[]} elements
 * @param {boolean} clickable they all take clicks
 * @returns {SnapPart[]}
 */
export function findDescribe(elements, clickable) {
  return elements.map((found) => {
    const el = clickable && found instanceof HTMLLabelElement ? found.control ?? found : found;
    const role = roleOf(el);
    const shown = findIsShown(found) || (el.localName === "input" && nameLabels(el).some((label) => isVisible(label)));
    if (!shown) return { role: findTag(el), ref: refOf(el), states: ["hidden"] };
    const text = el.matches("input,select,textarea") ? "" : squash(visibleText(el));
    if (roleIsWidget(role)) return snapControl(el, role, text);
    const plain = ["generic", "none"].includes(role) || clickable;
    return snapControl(el, plain ? (clickable ? "clickable" : findTag(el)) : role, text.slice(0, 4 * findMaxText).toWellFormed());
  });
}

/** @param {Element} el */
function findTag(el) {
  return /^[a-z][a-z0-9]{0,11}$/i.test(el.localName) ? el.localName : "element";
}

/**
 * The first elements of this frame that hold the words, or that take clicks if there are no words.
 * @param {string} words
 * @param {string[]} handled
 * @param {number} limit
 */
export function findList(words, handled, limit) {
  const found = words ? findByWords(words) : findClickable(handled);
  return { parts: findDescribe(found.slice(0, limit), !words), total: found.length };
}

/** The ref of the frame's root element. */
export function findRoot() {
  return refOf(document.documentElement);
}
