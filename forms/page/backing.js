// The hidden controls that carry the values of widgets.

import { containsDeep, parentOf } from "../../browser/page/dom.js";
import { isRendered } from "../../browser/page/visible.js";
import { fieldIsBareList, fieldIsNative } from "./controls.js";
import { formMemory } from "./memory.js";
import { promptAgrees } from "./prompt.js";
import { formState } from "./scan.js";
import { fieldAncestors, fieldSiblings } from "./text.js";
/** @import { FieldRecord } from "./scan.js" */

/**
 * Whether a hidden control is the server's own, and no field's.
 * @param {{name: string}} control
 */
export function fieldIsToken({ name }) {
  return /csrf|xsrf|nonce|authenticity|verification|captcha|^_(token|method)$|^__/i.test(name);
}

/**
 * Hands each hidden control to the widget whose value it carries: the one whose
 * wrapper it is in, or stands next to. Returns the others.
 * @param {FieldRecord[]} fields
 * @param {FieldRecord["backing"]} concealed
 */
export function fieldAttachBacking(fields, concealed) {
  const byWrapper = new Map(fields.map((field) => [field.wrapper, field]));
  /** @type {(el: Element, after: boolean) => FieldRecord | undefined} */
  const beside = (el, after) => {
    let steps = 0;
    for (const node of fieldSiblings(el, after)) {
      if (!(node instanceof Element)) continue;
      if (formState.counts.has(node) || node.matches("label") || ++steps > 3) return byWrapper.get(node);
    }
    return undefined;
  };
  return concealed.filter((control) => {
    if (fieldIsToken(control)) return false;
    const inside = fieldAncestors(control, 10).map((a) => byWrapper.get(a)).find(Boolean);
    const sides = control instanceof HTMLSelectElement ? [true, false] : [false, true];
    const near = inside ? [inside] : sides.map((after) => beside(control, after));
    const owner = near.find((field) => field && fieldCarriedBy(field, control));
    owner?.backing.push(control);
    return !owner && control.type !== "hidden";
  });
}

/**
 * Whether control could be what holds the field's value, rather than a field
 * that is hidden for now.
 * @param {FieldRecord} field
 * @param {FieldRecord["backing"][number]} control
 */
function fieldCarriedBy(field, control) {
  if (control.type === "hidden") return !fieldIsNative(field.el) || /combobox|text/.test(field.kind);
  const parent = parentOf(control);
  if (parent && !isRendered(parent) && parent.localName !== "slot") return false;
  // A list of bare values is there for the browser's autofill, and is not kept in step.
  const unnamed = field.kind === "text" && !field.el.hasAttribute("name");
  if (control instanceof HTMLSelectElement) return (/combobox|listbox/.test(field.kind) || (unnamed && field.face !== field.el)) && !fieldIsBareList(control);
  if (control.type === "checkbox" || control.type === "radio") return !fieldIsNative(field.el) && /checkbox|radios/.test(field.kind);
  // Without a name, it is there only to show the browser's validation message.
  if (/checkbox|radios/.test(field.kind) && !control.name) return false;
  return field.kind === "combobox" || !fieldIsNative(field.el) || unnamed;
}

/**
 * The values of the hidden controls behind a field.
 * @param {FieldRecord} field
 */
export function fieldCarried(field) {
  if (formMemory.late.has(field.id) && !field.backing.some((c) => c.value)) return [];
  return field.backing.filter((c) => !/^(checkbox|radio)$/.test(c.type)).map((c) => (c instanceof HTMLSelectElement ? [...c.selectedOptions].map((o) => o.value).join() : c.value));
}

/**
 * Whether the field is an editor that a script has put in the place of a <textarea>.
 * @param {FieldRecord} field
 */
export function fieldReplacesTextarea({ kind, backing }) {
  return (kind === "code" || kind === "richtext") && backing.some((control) => control instanceof HTMLTextAreaElement && control.name);
}

/**
 * Whether a hidden control is plainly meant to send a field's text, and does not merely stand next to it.
 * @param {FieldRecord} field
 * @param {FieldRecord["backing"][number]} control
 */
function fieldIsMeantFor({ el, kind, label, wrapper }, control) {
  return kind !== "text" || containsDeep(wrapper, control) || promptAgrees(control.name, `${label} ${el.id}`);
}

/** @param {FieldRecord} field */
export function fieldHasCopy(field) {
  return field.backing.some((control) => control.name && fieldIsMeantFor(field, control));
}

/**
 * The hidden controls that are sent for a field. One that sends its own text has none of those
 * that only stand beside it.
 * @param {FieldRecord} field
 */
export function fieldPartners(field) {
  const own = /^text(area)?$/.test(field.kind) && field.el.getAttribute("name");
  if (!own) return field.backing;
  const kin = (/** @type {string} */ name) => name.startsWith(own) || promptAgrees(name, `${field.label} ${field.el.id} ${own}`);
  return field.backing.filter((control) => kin(control.name) || (field.backing.length === 1 && containsDeep(field.wrapper, control)));
}
