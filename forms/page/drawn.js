// Fields that a script draws without roles. They give themselves away by a hidden
// control or a label that belongs to nothing, beside a box that takes clicks.

import { closestOf, containsDeep, parentOf, squash } from "../../browser/page/dom.js";
import { isRendered, isVisible } from "../../browser/page/visible.js";
import { fieldCarried } from "./backing.js";
import { fieldFloats, fieldIsLifted, fieldIsNative } from "./controls.js";
import { formButtonSelector, formIsSubmitButton, formNamesSending } from "./group.js";
import { fieldTextBeside } from "./nearby.js";
import { formCount } from "./scan.js";
import { fieldAncestors, fieldLinkSelector, fieldSiblings, fieldText } from "./text.js";
/** @import { FieldRecord } from "./scan.js" */

/**
 * The kinds that were found, which hold while a list is open or a box is hidden.
 * @type {WeakMap<Element, string>}
 */
export const drawnKinds = new WeakMap();

/**
 * Finds the drawn fields that are not known yet.
 * @param {Element[]} clues hidden controls, then labels without a control
 * @param {FieldRecord[]} fields
 * @returns {boolean} whether there were any
 */
export function drawnFind(clues, fields) {
  if (!clues.length) return false;
  /** @type {Map<Element, number>} */
  const counts = new Map();
  for (const field of fields) formCount(field.el, counts);
  let some = false;
  let budget = 300; // a table may have a hidden control in each of thousands of rows
  for (const clue of clues) {
    if (!isRendered(parentOf(clue) ?? clue)) continue;
    if (budget-- === 0) break;
    const box = drawnBeside(clue, counts);
    if (box) formCount(box, counts);
    some ||= !!box;
  }
  return some;
}

/**
 * @param {Element} clue
 * @param {Map<Element, number>} counts
 */
function drawnBeside(clue, counts) {
  const sides = clue instanceof HTMLLabelElement ? [true] : clue instanceof HTMLSelectElement ? [true, false] : [false, true];
  /** @type {(el: Element, sure: boolean, depth: number) => Element | undefined} */
  const search = (el, sure, depth) => {
    if (!isRendered(el) || el.matches(`label,h1,h2,h3,h4,${fieldLinkSelector}`)) return undefined;
    const kind = drawnKindOf(el, clue, sure);
    if (kind) drawnKinds.set(el, kind);
    if (kind || !depth) return kind ? el : undefined;
    return [...el.children].slice(0, 3).reduce((/** @type {Element | undefined} */ box, child) => box ?? search(child, sure, depth - 1), undefined);
  };
  for (const at of [clue, ...fieldAncestors(clue, 2)]) {
    const parent = parentOf(at);
    if (!parent || counts.has(at) || at.matches("form,body")) break;
    if (!counts.has(parent) && !parent.matches("form,body,:has(label)") && search(parent, true, 0)) return parent;
    for (const after of sides) {
      const all = [];
      for (const node of fieldSiblings(at, after)) if (node instanceof Element && all.push(node) > 3) break;
      const end = all.findIndex((el) => counts.has(el) || el.matches("label"));
      // What stands with another field is most likely a part of that.
      const inFieldsBox = counts.get(parent) === 1 && !parent.matches("form");
      const beforeUnlabelledField = after && end >= 0 && !all[end].matches("label,:has(label)");
      const shared = inFieldsBox || beforeUnlabelledField;
      if (shared && clue instanceof HTMLLabelElement) return undefined;
      for (const el of end < 0 ? all : all.slice(0, end)) {
        const box = search(el, shared, 4);
        if (box) return box;
      }
    }
  }
  return undefined;
}

/**
 * @param {Element} el
 * @param {Element} clue
 * @param {boolean} sure to accept nothing but a box with a list at hand
 */
function drawnKindOf(el, clue, sure) {
  const { width, height } = el.getBoundingClientRect();
  if (width < 20 || height < 12 || height > 200 || el.matches('[role="tab"],details,summary:not(:has(~ * [data-value]))')) return "";
  const carrier = fieldIsNative(clue) ? clue : null;
  const next = el.nextElementSibling;
  const list = [next, ...(drawnIsPressable(el) ? [next?.nextElementSibling, ...el.children] : [])].find((e) => e && drawnIsFolded(e, !!carrier));
  const opensList = list && (drawnIsPressable(el) || (carrier && fieldFloats(list)));
  if (opensList && !formIsSubmitButton(el) && isVisible(el)) return width > 40 ? "combobox" : "";
  if (sure || !isVisible(el)) return "";
  const rows = [...el.children];
  const offers = (/** @type {Element} */ row) => row.matches("[data-value]") && !formIsSubmitButton(row) && (drawnIsPressable(row) || drawnIsPressable(el));
  if (carrier && rows.length > 1 && rows.every(offers)) return "listbox";
  return drawnKindOfBox(el, carrier);
}

/** @param {Element} el */
function drawnIsPressable(el) {
  return el.matches('[tabindex="0"],[onclick],[aria-haspopup],[aria-expanded],button,summary') || getComputedStyle(el).cursor === "pointer";
}

/**
 * The kind of a box that has no list at hand.
 * @param {Element} el
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement | null} carrier the hidden control beside it
 */
function drawnKindOfBox(el, carrier) {
  const { width, height } = el.getBoundingClientRect();
  if (!drawnIsPressable(el) || formIsSubmitButton(el) || formNamesSending(fieldText(el))) return "";
  if (el.matches(`${formButtonSelector},a`)) return carrier && el.matches("[aria-haspopup]") ? "combobox" : "";
  const carriesState = carrier && /^(0|1|true|false|on|off|yes|no)$/i.test(carrier.value);
  if (carriesState && width < 100 && !fieldText(el) && !fieldIsLifted(el)) return "checkbox";
  // Its list is drawn only when it opens, so it must look like a field.
  const framed = el.matches('[tabindex="0"]') || (carrier && parseFloat(getComputedStyle(el).borderLeftWidth) > 0);
  const introduced = !carrier || carrier instanceof HTMLSelectElement || fieldTextBeside(el, false);
  const fieldSized = width >= 60 && height < 100;
  return framed && introduced && fieldSized && !el.matches("td,th,tr,li") ? "combobox" : "";
}

/**
 * Whether el is a list of options that is out of sight.
 * @param {Element} el
 * @param {boolean} inline whether it may push the page down when it opens
 */
function drawnIsFolded(el, inline) {
  if (fieldIsNative(el) || !el.firstElementChild || el.matches("[role=tooltip]") || isVisible(el)) return false;
  // With fields of its own, it is a section; unless it is a popup of boxes to tick.
  if (fieldIsLifted(el) ? el.querySelector('[name]:not([type="checkbox"],[type="radio"])') : !inline || el.querySelector("[name]")) return false;
  return [el, ...el.children].some((list) => [...list.children].filter((row) => row.textContent?.trim()).length > 1);
}

/**
 * Whether a text input only searches the options of a box that is drawn around it.
 * @param {FieldRecord} field
 */
export function drawnSearches({ el, face, backing }) {
  if (!(el instanceof HTMLInputElement) || el.name || !/^(text|search)$/.test(el.type)) return false;
  if (backing.some((control) => control instanceof HTMLSelectElement)) return true;
  if (!face || face === el) return false;
  if (el.tabIndex < 0 && !el.readOnly && containsDeep(face, closestOf(el, '[tabindex="0"]'))) return true;
  return backing.length > 0 && [...face.children].some((child) => drawnIsFolded(child, false) && !/\b17\D*18\b/.test(child.textContent ?? ""));
}

/**
 * Whether a text input that sends nothing itself has a list of suggestions at hand.
 * @param {FieldRecord} field
 */
export function drawnSuggests({ el }) {
  const next = el.nextElementSibling;
  if (!next || el.hasAttribute("name")) return false;
  return next.matches("ul:empty") || (next.matches("ul,div") && drawnIsFolded(next, false));
}

/**
 * Whether an option of a drawn row of options is the chosen one.
 * @param {FieldRecord} field
 * @param {Element} item
 */
export function drawnIsChosen(field, item) {
  return drawnKinds.has(field.el) && fieldCarried(field).join().split(",").includes(item.getAttribute("data-value") || "\n");
}

/**
 * The options that a widget's hidden control names, where the widget shows none, or another of its options.
 * @param {FieldRecord} field
 * @param {string[]} shown
 */
export function drawnHeldInstead(field, shown) {
  const carried = fieldCarried(field);
  const items = carried.length === 1 && shown.length <= 1 ? [...field.wrapper.querySelectorAll("[data-value]")] : [];
  /** @param {string} code */
  const named = (code) => items.find((item) => code && item.getAttribute("data-value") === code);
  if (!shown.length) return (carried[0] ?? "").split(",").flatMap((code) => named(code) ?? []).map((item) => squash(item.textContent));
  const showing = items.filter((item) => squash(item.textContent) === shown[0]);
  const held = named(carried[0]);
  return held && showing.length && !showing.includes(held) ? [squash(held.textContent)] : null;
}
