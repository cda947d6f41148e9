// Getting a field ready for input, and setting those that take no typing.

import { activeElement, containsDeep, nextFrame, parentOf, squash } from "../../browser/page/dom.js";
import { refOf } from "../../browser/page/runtime.js";
import { isDisabled, isVisible } from "../../browser/page/visible.js";
import { calendarNote } from "./calendar.js";
import { fieldIsNative, fieldIsTextControl, fieldKindOf } from "./controls.js";
import { fieldOptions } from "./describe.js";
import { fieldLabelElements } from "./labels.js";
import { formMemory } from "./memory.js";
import { fieldById, fieldNeeded, formState } from "./scan.js";
import { spillNote } from "./spill.js";
import { fieldCarriedState, fieldCheckedRadios, fieldIsChecked, fieldIsMixed, fieldRangeValue, fieldValue } from "./value.js";
/** @import { FieldRecord } from "./scan.js" */

/** One of the obstacles of obstacle.go, as are "changed", "unfit", "disabled" and "read-only". */
export const fieldUnreachable = "out of reach, perhaps behind a dialog";

export const fieldTyping = {
  /**
   * The elements that may receive text now.
   * @type {Element[] | null}
   */
  targets: null,
  /** @type {FieldRecord | null} */
  field: null,
  /** Whether text has gone in since the last keyup of ours. */
  inserted: false,
};

/**
 * A page can move the focus between our focusing a field and the text's
 * arrival. The text must not land in another field, nor Enter send the form.
 * @param {Event} event
 */
function fieldGuard(event) {
  const { targets } = fieldTyping;
  if (!targets || !event.isTrusted || performance.now() > formMemory.fillingUntil) return;
  const active = activeElement();
  const strayed = targets.every((el) => el.isConnected && !containsDeep(el, active));
  const enter = event instanceof KeyboardEvent && event.key === "Enter" && active instanceof HTMLInputElement;
  if (strayed || enter) event.preventDefault();
  else fieldTyping.inserted = true;
}

/**
 * Begins work on a field.
 * @param {string} id
 */
export function fieldBegin(id) {
  fieldKeyUp();
  formMemory.fillingUntil = performance.now() + 10_000;
  for (const type of ["beforeinput", "keypress"]) addEventListener(type, fieldGuard, true);
  const field = fieldNeeded(id);
  fieldTyping.targets = [field.wrapper, ...field.members];
  return (fieldTyping.field = field);
}

/** Inserted text makes no key events, and older scripts act on keyup alone. */
function fieldKeyUp() {
  const { field, inserted } = fieldTyping;
  fieldTyping.inserted = false;
  if (inserted && field && /^(text|textarea|number)$/.test(field.kind) && field.el === activeElement()) {
    field.el.dispatchEvent(new KeyboardEvent("keyup", { key: "Unidentified", bubbles: true, composed: true }));
    if (fieldIsNative(field.el) && /^\d{4}-\d\d-\d\d$|^\d\d?\.? \p{L}+ \d{4}$|^\p{L}+ \d\d?, \d{4}$/u.test(field.el.value)) calendarNote(field.el);
  }
}

/** Takes the focus out of the field, which is when many pages commit or check it. */
export function fieldLeave() {
  fieldKeyUp();
  const active = activeElement();
  if (active instanceof HTMLElement || active instanceof SVGElement) active.blur();
  fieldTyping.targets = [];
}

/**
 * Focuses an element and selects its text.
 * @param {HTMLElement} el
 * @returns {{reason?: string, empty?: boolean}}
 */
export function fieldSelect(el) {
  if (isDisabled(el)) return { reason: "disabled" };
  el.focus({ preventScroll: true });
  // Some fields are read-only until they get the focus, to keep autofill out.
  if (el.matches('[readonly],[aria-readonly="true"]') || (fieldKindOf(el) === "richtext" && !el.isContentEditable)) return { reason: "read-only" };
  if (el.isConnected && !containsDeep(el, activeElement())) return { reason: fieldUnreachable };
  if (fieldIsTextControl(el)) {
    if (/^\D*mm\D*$/i.test(el.value || el.placeholder)) formMemory.masks.set(el, el.value || el.placeholder);
    el.select();
    return { empty: el.value === "" && !el.validity.badInput };
  }
  if (el.isContentEditable && !el.matches('[role="spinbutton"]')) getSelection()?.selectAllChildren(el);
  return { empty: !el.textContent };
}

/**
 * Focuses one of a field's members, so that typing replaces what it holds.
 * @param {string} id
 * @param {number} member
 * @param {boolean} patiently to let the page react to the focus first: masks and editors place the caret then
 */
export async function fieldFocus(id, member, patiently) {
  spillNote(fieldBegin(id));
  const first = fieldSelect(fieldBegin(id).members[member]);
  if (first.reason === "disabled" || (!patiently && fieldById(id) === fieldTyping.field)) return first;
  await nextFrame();
  const second = fieldSelect(fieldBegin(id).members[member]);
  if (!fieldIsNative(fieldNeeded(id).el)) await nextFrame(); // editors learn of a selection from an event
  return second;
}

/**
 * Changes a native control as its picker would.
 * @param {HTMLElement} el
 * @param {() => void} change
 */
export function fieldCommit(el, change) {
  el.focus({ preventScroll: true });
  change();
  el.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  el.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Sets a date, colour, range or empty file input, unless it cannot hold the value.
 * @param {string} id
 * @param {string} value
 */
export function fieldSet(id, value) {
  const el = /** @type {HTMLInputElement} */ (fieldBegin(id).el);
  if (isDisabled(el)) return { reason: "disabled" };
  const trial = /** @type {HTMLInputElement} */ (el.cloneNode());
  trial.value = value;
  if (el.type === "range" ? Number(trial.value) !== Number(value) : value && !trial.value) return { reason: "unfit" };
  fieldCommit(el, () => (el.value = value));
  return {};
}

/** @param {string} id */
export function fieldAllOptions(id) {
  return fieldOptions(fieldNeeded(id));
}

/**
 * Selects exactly these options of a <select>, if they are still there.
 * @param {string} id
 * @param {{text: string, value: string}[]} options
 */
export function fieldChoose(id, options) {
  const el = /** @type {HTMLSelectElement} */ (fieldBegin(id).el);
  if (isDisabled(el)) return { reason: "disabled" };
  const chosen = options.map(({ text, value }) => [...el.options].find((o) => o.value === value && squash(o.label || o.text) === text && !o.disabled));
  if (chosen.includes(undefined)) return { reason: "changed" };
  fieldCommit(el, () => {
    el.selectedIndex = -1;
    for (const option of chosen) if (option) option.selected = true;
  });
  return {};
}

/**
 * Readies a checkbox or radio button to be switched, unless it already is as wanted.
 * @param {string} id
 * @param {number} member
 * @param {boolean} on
 */
export function fieldToggle(id, member, on) {
  const field = fieldBegin(id);
  const el = field.members[member];
  if (!el) return { reason: "changed" };
  if (field.kind === "checkbox" ? fieldValue(field)[0] === String(on) : fieldCheckedRadios(field).includes(el)) return { done: true };
  if (field.kind === "checkbox" && fieldCarriedState(field) === !on && fieldIsChecked(el) === on && !fieldIsMixed(el)) return { done: true };
  if (isDisabled(el)) return { reason: "disabled" };
  el.focus({ preventScroll: true });
  // An input that also states its state in ARIA is run by a script, which may cancel the key's own click.
  const parent = parentOf(el);
  const scripted = fieldIsNative(el) && el.hasAttribute("aria-checked") && el.offsetWidth <= 2;
  if (scripted && parent && formState.counts.get(parent) === 1) return { ref: refOf(parent) };
  const label = fieldSoleHandle(el);
  if (label) return { ref: refOf(label) };
  const drawn = el.getBoundingClientRect().width > 2 ? el : (fieldLabelElements(el).find(isVisible) ?? el);
  return { ref: refOf(fieldIsNative(el) && fieldLabelElements(el).length ? el : drawn), focused: activeElement() === el };
}

/**
 * The label of a box that a person can neither see nor tab to. The page may listen to that label
 * alone, so a key would tick the box and tell the page nothing.
 * @param {HTMLElement} el
 */
function fieldSoleHandle(el) {
  if (!fieldIsNative(el) || el.tabIndex >= 0 || el.offsetWidth > 2) return undefined;
  return fieldLabelElements(el).find((label) => isVisible(label) && !label.querySelector("a[href]"));
}

/** What the field that was worked on last held, even if the page has removed it since. */
export function fieldLastValue() {
  return fieldTyping.field ? fieldValue(fieldTyping.field) : [];
}

/** @param {string} id */
export async function fieldSliderState(id) {
  await nextFrame();
  const field = fieldBegin(id);
  const [now, min, max] = /** @type {const} */ (["now", "min", "max"]).map((which) => Number(fieldRangeValue(field, which)) || 0);
  return { now, min, max, said: field.el.getAttribute("aria-valuetext") ?? "" };
}
