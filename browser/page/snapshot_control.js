// How one element appears in a snapshot: its role, name, value and states.

import { squash } from "./dom.js";
import { editorDrawnText } from "./editor.js";
import { nameLabels, nameOf } from "./name.js";
import { recordRef } from "./record.js";
import { runtimeOnce } from "./runtime.js";
import { isSecretField } from "./secret_field.js";
import { isDisabled } from "./visible.js";

/**
 * A piece of a line: plain text, or an element. Go formats it (see snapshot/line.go).
 * @typedef {object} SnapPart
 * @property {string} [text]
 * @property {number} [level] of the heading that it opens
 * @property {boolean} [verbatim]
 * @property {boolean} [submits]
 * @property {string} [role]
 * @property {string} [name]
 * @property {string} [ref]
 * @property {string} [value]
 * @property {string} [url]
 * @property {string[]} [states]
 * @property {string[]} [options]
 */

/** A name that comes from attributes cannot be seen on the page, so it gets little room. */
export const snapMaxName = 150;

/** ARIA attributes and the word for each of their values. @type {[string, Record<string, string>][]} */
const snapAriaStates = [
  ["aria-checked", { true: "checked", mixed: "mixed" }],
  ["aria-pressed", { true: "pressed", mixed: "mixed" }],
  ["aria-selected", { true: "selected" }],
  ["aria-expanded", { true: "expanded", false: "collapsed" }],
  ["aria-current", { true: "current", page: "current", step: "current", date: "current", location: "current" }],
  ["aria-sort", { ascending: "ascending", descending: "descending" }],
  ["aria-required", { true: "required" }],
  ["aria-readonly", { true: "readonly" }],
  ["aria-invalid", { true: "invalid" }],
  ["aria-busy", { true: "busy" }],
];

/** @param {Element} el */
export function snapName(el) {
  const name = runtimeOnce(nameOf, el) || snapWrapperName(el);
  return name.length > snapMaxName ? `${name.slice(0, snapMaxName).toWellFormed()}…` : name;
}

/**
 * The name that a plain box gives the only input in it.
 * @param {Element} el
 */
function snapWrapperName(el) {
  const box = el instanceof HTMLInputElement ? el.parentElement : null;
  const names = box?.matches(":is(div, span)[aria-label]:not([role])") && box.querySelectorAll("input, select, textarea, button").length === 1;
  return (names && box?.getAttribute("aria-label")?.trim()) || "";
}

/**
 * @param {Element} el
 * @returns {string[]}
 */
export function snapStates(el) {
  /** @type {Set<string>} */
  const states = new Set();
  if (el instanceof HTMLInputElement) {
    if (/^(password|file|color|date|time|datetime-local|month|week)$/.test(el.type)) states.add(el.type);
    if (el.type === "checkbox" && el.indeterminate) states.add("mixed");
    else if (el.checked) states.add("checked");
  }
  if (el.matches("input,select,textarea")) {
    for (const flag of ["required", "readonly", "multiple"]) if (el.hasAttribute(flag)) states.add(flag);
    if (el.matches(":user-invalid")) states.add("invalid");
  }
  if (el.localName === "summary") states.add(el.parentElement?.hasAttribute("open") ? "expanded" : "collapsed");
  const hasAria = el.getAttributeNames().some((name) => name.startsWith("aria-"));
  for (const [attribute, words] of hasAria ? snapAriaStates : []) {
    const value = el.getAttribute(attribute);
    if (value && Object.hasOwn(words, value)) states.add(words[value]);
  }
  if (isDisabled(el)) states.add("disabled");
  if (el.getAttribute("draggable") === "true") states.add("draggable");
  if (el.matches(":focus")) states.add("focused");
  return [...states];
}

/**
 * An element that one can act on.
 * @param {Element} el
 * @param {string} role
 * @param {string} shown the text that is visible in it
 * @returns {SnapPart}
 */
export function snapControl(el, role, shown) {
  const states = snapStates(el);
  /** @type {SnapPart} */
  const part = { role, ref: recordRef(el), states: states.filter((state) => state !== role) };
  const isField = el.matches("input,select,textarea") || /^(textbox|searchbox|combobox|listbox|slider|spinbutton)$/.test(role);
  const labelled = el.hasAttribute("aria-label") || el.hasAttribute("aria-labelledby") || nameLabels(el).length > 0;
  // Visible words come first: text that is hidden inside a link or button stays out of its name.
  part.name = isField || labelled || !/[\p{L}\p{N}]/u.test(shown) ? snapName(el) : shown;
  if (!isField) part.name ||= shown;

  if (el instanceof HTMLSelectElement) {
    part.value = [...el.selectedOptions].map((option) => squash(option.label)).join(", ");
    part.options = [...el.options].filter((option) => !option.hidden && !option.disabled).map((option) => squash(option.label));
  } else if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) {
    if (!isSecretField(el)) part.value = snapInputValue(el);
    else if (el.value) part.states?.push("filled");
  } else if (isField) {
    part.value = el.getAttribute("aria-valuetext") ?? el.getAttribute("aria-valuenow") ?? shown;
  } else if (/[\p{L}\p{N}]{2}|\p{N}/u.test(shown) && !part.name.toLowerCase().includes(shown.toLowerCase())) {
    part.value = shown;
  }
  if ((el instanceof HTMLButtonElement || el instanceof HTMLInputElement) && el.form && /^(submit|image)$/.test(el.type)) part.submits = true;
  if (el instanceof HTMLAnchorElement && /^(https?|mailto|tel):$/.test(el.protocol)) {
    part.url = el.origin === location.origin ? el.href.slice(el.origin.length) : el.href;
  }
  return part;
}

/** @param {HTMLInputElement | HTMLTextAreaElement} el */
function snapInputValue(el) {
  if (el instanceof HTMLInputElement && el.files) return [...el.files].map((file) => file.name).join(", ");
  return /^(checkbox|radio|button|submit|reset|image)$/.test(el.type) ? "" : el.value;
}

/**
 * A code editor, as one field. Its value is the lines that are drawn.
 * @param {Element} box
 * @param {Element} input
 * @returns {SnapPart}
 */
export function snapEditor(box, input) {
  const replaced = [box, box.parentElement].map((el) => el?.previousElementSibling).find((el) => el instanceof HTMLTextAreaElement);
  const name = snapName(box) || (replaced ? squash(nameLabels(replaced)[0]?.textContent) : "") || snapName(input);
  const states = ["code", ...snapStates(input).filter((state) => state === "readonly" || state === "focused")];
  return { role: "textbox", name, ref: recordRef(box), states, value: editorDrawnText(box) };
}

/**
 * A progress bar or meter.
 * @param {Element} el
 * @param {string} role
 * @returns {SnapPart}
 */
export function snapGauge(el, role) {
  const native = el.hasAttribute("value") ? `${el.getAttribute("value")}/${el.getAttribute("max") ?? 1}` : "";
  return { role, name: snapName(el), value: el.getAttribute("aria-valuetext") ?? el.getAttribute("aria-valuenow") ?? native };
}
