// Keyboard focus, and the text of the element that has it.

import { activeElement, closestOf, containsDeep, describe, queryAll } from "./dom.js";
import { inputTypable } from "./input.js";
import { refOf } from "./runtime.js";
import { isSecretField } from "./secret_field.js";
import { isDisabled, isRendered, isVisible } from "./visible.js";
/** @import { InputRefusal } from "./input.js" */

/**
 * The field that an element stands for: itself, the control it labels, or the only one it wraps.
 * @param {Element} el
 * @returns {Element}
 */
export function inputField(el) {
  if (inputTypable(el) || el.matches("input, select")) return el;
  if (el instanceof HTMLLabelElement && el.control) return el.control;
  const inner = queryAll("input, textarea, [contenteditable]", el).filter((field) => inputTypable(field) && isRendered(field));
  return inner.length === 1 && inner[0] ? inner[0] : el;
}

/**
 * @param {Element} el
 * @returns {InputRefusal | {}}
 */
export function inputFocus(el) {
  if (isDisabled(el)) return { reason: "disabled" };
  if (!isRendered(el)) return { reason: "hidden" };
  if (el instanceof HTMLElement || el instanceof SVGElement) el.focus();
  if (containsDeep(el, activeElement())) return {};
  const modal = queryAll("dialog:modal, [aria-modal=true]").find((dialog) => isVisible(dialog) && !containsDeep(dialog, el));
  return modal ? { reason: "covered", obstacle: describe(modal) } : { reason: "not focusable" };
}

/**
 * Focuses a text field and selects its text, so that what is typed next replaces it.
 * @param {Element} target
 * @returns {InputRefusal | {empty: boolean}}
 */
export function inputSelectAll(target) {
  const el = inputField(target);
  if (isDisabled(el)) return { reason: "disabled" };
  if (!inputTypable(el) && !(el instanceof HTMLElement && el.isContentEditable)) return { reason: "not editable", final: true };
  // Some fields are read-only until they get the focus, to keep autofill out.
  const focused = inputFocus(el);
  if (el.matches("[readonly], [aria-readonly=true]")) return { reason: "read-only" };
  if ("reason" in focused) return focused;
  if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) {
    el.select();
    return { empty: el.value === "" && !el.validity.badInput };
  }
  getSelection()?.selectAllChildren(el);
  return { empty: !el.textContent };
}

/** @param {Element} target */
export function inputValue(target) {
  const el = inputField(target);
  if (el instanceof HTMLSelectElement) return { text: [...el.selectedOptions].map((option) => option.label).join(", ") };
  const native = el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement;
  const text = native ? el.value : el instanceof HTMLElement && el.isContentEditable ? el.innerText.replace(/\n$/, "") : "";
  return { text, secret: isSecretField(el), rich: !native };
}

/** The focused element, and whether the focus is further down, in its frame. */
export function inputFocused() {
  const el = activeElement();
  if (!el || (el === document.body && !document.body.isContentEditable)) return {};
  return { ref: refOf(el), frame: el.matches("iframe, frame") };
}

/** @param {Element} el */
export function inputFileKind(el) {
  if (!(el instanceof HTMLInputElement) || el.type !== "file") return { reason: "not a file input", final: true };
  return el.disabled ? { reason: "disabled" } : { multiple: el.multiple };
}

/** @param {Element} target */
export function inputState(target) {
  const label = closestOf(target, "a[href], button, label");
  const el = (label instanceof HTMLLabelElement && label.control) || target;
  if (el instanceof HTMLInputElement && /^(?:checkbox|radio)$/.test(el.type)) return el.checked ? "checked" : "unchecked";
  if (el.matches("details > summary")) return el.matches("[open] > *") ? "expanded" : "collapsed";
  const states = { checked: "unchecked", pressed: "not pressed", expanded: "collapsed", selected: "" };
  for (const [on, off] of Object.entries(states)) {
    const value = el.getAttribute(`aria-${on}`);
    if (value) return value === "true" ? on : off;
  }
  return "";
}
