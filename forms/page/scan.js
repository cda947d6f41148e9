// One pass over the document that finds its fields and forms.

import { closestOf, parentOf, queryAll, walkElements } from "../../browser/page/dom.js";
import { editorBox } from "../../browser/page/editor.js";
import { isVisible } from "../../browser/page/visible.js";
import { fieldAttachBacking, fieldIsToken, fieldReplacesTextarea } from "./backing.js";
import { fieldGroupCheckboxes, fieldGroupParts, fieldJoinBoxes, fieldJoinRadios, fieldShareLabels } from "./composite.js";
import {
  fieldFace, fieldFloats, fieldIsBareList, fieldIsNative, fieldIsOffered, fieldIsTextControl, fieldKindOf, fieldStandIn, fieldTakesChips,
} from "./controls.js";
import { drawnFind, drawnKinds, drawnSearches } from "./drawn.js";
import { formButtonSelector, formGroup, formIdentity, formIsAction, formIsSubmitButton } from "./group.js";
import { fieldIdentity, formAssignKeys } from "./keys.js";
import { fieldName } from "./labels.js";
import { minorCollect, minorGroupToggles, minorToolbar } from "./minor.js";
import { promptShareCaptions } from "./prompt.js";
import { richJoinBlocks } from "./rich.js";
import { fieldAssignSections } from "./sections.js";
import { fieldAncestors, fieldReferenced } from "./text.js";

/**
 * @typedef {object} FieldRecord
 * @property {HTMLElement} el the control, or the first of its members
 * @property {string} kind
 * @property {HTMLElement} keys the element that takes its keys: el, unless that is a code editor's box
 * @property {boolean} [minor] see minor.js
 * @property {HTMLElement[]} members its radio buttons or boxes; otherwise just el
 * @property {Element} anchor the smallest element around the members
 * @property {Element} wrapper the largest element that holds this field and no other
 * @property {Element | null} face where a widget shows its chosen values
 * @property {(HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement)[]} backing hidden controls that carry its value
 * @property {string} label
 * @property {boolean} [sharesLabel] whether one label stands over it and its neighbours
 * @property {boolean} starred whether the label marks it as required
 * @property {string[]} aliases
 * @property {string[]} sections
 * @property {string} group
 * @property {number} groupID
 * @property {string} part
 * @property {string} key
 * @property {string} id the form's key and the field's
 *
 * @typedef {object} FormRecord
 * @property {Element} root
 * @property {string} key
 * @property {FieldRecord[]} fields
 * @property {HTMLElement[]} buttons
 * @property {Element[]} hidden
 */

const formSkippedSelector = `head,script,style,math,svg:not([role],:has([role])),${minorToolbar}`;

export const formState = {
  /** @type {Map<string, FieldRecord>} */
  fields: new Map(),
  /**
   * How many fields and action buttons each element contains.
   * @type {Map<Element, number>}
   */
  counts: new Map(),
  /** @type {WeakMap<Element, {base: string, key: string}>} */
  keys: new WeakMap(),
  /** Whether the controls of minor.js count as fields. */
  wide: false,
};

/**
 * @param {HTMLElement} el
 * @param {string} kind
 * @returns {FieldRecord}
 */
export function fieldRecord(el, kind) {
  const names = { label: "", starred: false, aliases: [], sections: [], group: "", groupID: 0, part: "", key: "", id: "" };
  return { el, kind, keys: el, members: [el], anchor: el, wrapper: el, face: null, backing: [], ...names };
}

/** Finds the controls, buttons and headings, in document order. */
function formCollect() {
  const found = {
    /** @type {FieldRecord[]} */ fields: [],
    /** @type {FieldRecord["backing"]} */ concealed: [],
    /** @type {HTMLElement[]} */ buttons: [],
    /** @type {Element[]} */ headings: [],
    /** @type {Element[]} */ strayLabels: [],
    /** @type {Map<Element, number>} */ order: new Map(),
  };
  /** @type {Set<Element>} */
  const popups = new Set();
  /** @type {Set<Element>} */
  const standIns = new Set();
  /** @type {HTMLElement | null} */
  let editor = null;
  /** @param {HTMLElement} el one that is no control */
  const note = (el) => {
    if (el instanceof HTMLLabelElement && !el.control) found.strayLabels.push(el);
    if (el.matches(formButtonSelector)) found.buttons.push(el);
    if (el.matches('h1,h2,h3,h4,h5,h6,[role="heading"]') && isVisible(el)) {
      found.headings.push(el);
      found.order.set(el, found.order.size);
    }
  };
  walkElements(document.documentElement, (node) => {
    const el = /** @type {HTMLElement} */ (node); // or a part of a drawing, which has all that is used of one
    if (editor?.contains(el) || el.matches(formSkippedSelector)) return false;
    const kind = standIns.has(el) ? "combobox" : (drawnKinds.get(el) ?? fieldKindOf(el));
    if (!kind) {
      note(el);
      return true;
    }
    const box = kind === "textarea" || kind === "richtext" ? editorBox(el) : null;
    if (box && isVisible(box)) {
      found.fields.push({ ...fieldRecord((editor = box), "code"), keys: el, face: box });
      found.order.set(box, found.order.size);
      return false;
    }
    if (!fieldIsOffered(el, kind)) {
      if (!fieldIsNative(el)) return true;
      found.concealed.push(el);
      const standIn = el instanceof HTMLSelectElement && fieldStandIn(el);
      if (standIn) standIns.add(standIn);
      return false;
    }
    const opened = found.fields.at(-1)?.el.getAttribute("aria-expanded") === "true";
    if (kind === "listbox" && !drawnKinds.has(el) && (opened || formIsPopup(el, popups))) return true;
    // A box around a native control may claim its role.
    if (!fieldIsNative(el) && kind === "richtext" && !el.isContentEditable && el.querySelector("input,textarea")) return true;
    const field = fieldRecord(el, kind);
    for (const popup of [...fieldReferenced(el, "aria-controls"), ...fieldReferenced(el, "aria-owns")]) popups.add(popup);
    if (!fieldIsNative(el) && kind !== "richtext") {
      field.backing = queryAll("input,select", el).filter(fieldIsNative).filter((c) => (fieldIsTextControl(c) ? c.getAttribute("aria-hidden") === "true" : !fieldIsBareList(c)));
    }
    found.fields.push(field);
    found.order.set(el, found.order.size);
    // A radio button drawn as a card may hold the fields that it reveals.
    return kind === "radios" && !fieldIsNative(el) && !field.backing.length;
  });
  return found;
}

/**
 * Whether a listbox is another field's, or is waiting to be.
 * @param {Element} list
 * @param {Set<Element>} popups the elements that fields have named as theirs
 */
function formIsPopup(list, popups) {
  return popups.has(list) || fieldFloats(list) || !list.querySelector('[role="option"],slot');
}

/**
 * @param {Element} el
 * @param {Map<Element, number>} counts
 */
export function formCount(el, counts) {
  for (const a of [el, ...fieldAncestors(el)]) counts.set(a, (counts.get(a) ?? 0) + 1);
}

/** @returns {FormRecord[]} */
export function formScan() {
  let found = formCollect();
  const carriers = found.concealed.filter((c) => (c.type === "hidden" || c instanceof HTMLSelectElement) && !fieldIsToken(c));
  if (drawnFind([...carriers, ...found.strayLabels], found.fields)) found = formCollect();
  const fields = richJoinBlocks(fieldJoinBoxes(fieldJoinRadios(found.fields)));
  /** @type {Map<Element, number>} */
  const counts = (formState.counts = new Map());
  for (const field of fields) formCount(field.el, counts);
  if (!fields.length) {
    formState.fields.clear();
    found.buttons = found.buttons.filter((button) => closestOf(button, "form"));
  }
  for (const field of fields) {
    const typed = field.kind === "text" || field.kind === "richtext";
    if (field.kind === "combobox" || typed) field.face = typed || fieldIsNative(field.el) ? fieldFace(field.el, counts) : field.el;
    if (field.kind === "richtext" && field.members.length > 1) field.face = field.anchor;
    // An empty button may only take the keys for a widget that is drawn around it.
    if (field.kind === "combobox" && field.el.matches("button:empty") && counts.get(parentOf(field.el) ?? field.el) === 1) field.face = parentOf(field.el);
  }
  const faces = new Set(fields.map((field) => field.face));
  const buttons = found.buttons.filter(
    (button) => (formIsSubmitButton(button) || !fieldAncestors(button, 5).some((a) => faces.has(a))) && isVisible(button),
  );
  const actions = buttons.filter(formIsAction);
  for (const button of actions) formCount(button, counts);
  const headed = new Set(found.headings.flatMap((h) => fieldAncestors(h, 2)));
  for (const field of fields) field.wrapper = fieldWrapper(field, headed);
  const hidden = fieldAttachBacking(fields, found.concealed);
  for (const field of fields) {
    if (field.kind === "text" && drawnSearches(field)) drawnKinds.set(field.el, (field.kind = "combobox"));
    if (fieldReplacesTextarea(field)) field.backing = field.backing.filter((control) => control instanceof HTMLTextAreaElement);
    if ((field.kind === "text" || field.kind === "richtext") && fieldTakesChips(field)) field.kind = "chips";
  }
  fieldShareLabels(fields, new Set(fields.filter((field) => !fieldName(field))));
  promptShareCaptions(fields);
  fieldAssignSections(fields, found.headings, found.order);
  fieldGroupCheckboxes(fields);
  fieldGroupParts(fields);
  const minors = formState.wide ? formNameMinors(minorCollect(fields), found) : [];
  minorGroupToggles(minors, fields.length);
  const forms = formGroup([...fields, ...minors], buttons, actions, hidden);
  formAssignKeys(forms.map((form) => ({ el: form.root, base: formIdentity(form), record: form })));
  formState.fields.clear();
  for (const form of forms) {
    formAssignKeys(form.fields.map((field) => ({ el: field.el, base: fieldIdentity(field), record: field })));
    for (const field of form.fields) formState.fields.set((field.id = `${form.key}\n${field.key}`), field);
  }
  return forms;
}

/**
 * Names the minor fields, once the others have been named without them.
 * @param {FieldRecord[]} minors
 * @param {ReturnType<typeof formCollect>} found
 */
function formNameMinors(minors, found) {
  for (const field of minors) formCount(field.el, formState.counts);
  const headed = new Set(found.headings.flatMap((h) => fieldAncestors(h, 2)));
  for (const field of minors) {
    field.wrapper = fieldWrapper(field, headed);
    if (field.kind === "combobox") field.face = fieldIsNative(field.el) ? fieldFace(field.el, formState.counts) : field.el;
    fieldName(field);
  }
  fieldAssignSections(minors, [], found.order);
  return minors;
}

/**
 * @param {FieldRecord} field
 * @param {Set<Element>} headed elements that have a heading near their top
 */
function fieldWrapper(field, headed) {
  let wrapper = field.anchor;
  if ((formState.counts.get(wrapper) ?? 0) > 1 || wrapper.matches("form,body")) return field.el;
  for (const parent of fieldAncestors(wrapper, 10)) {
    if ((formState.counts.get(parent) ?? 0) > 1 || parent.matches('form,body,main,dialog,table,tbody,[role="dialog"]')) break;
    if (headed.has(parent) && !parent.matches("fieldset") && !parent.querySelector("h1 > label")) break;
    wrapper = parent;
  }
  return wrapper;
}

/**
 * The field with this id, found afresh if the page has replaced its elements.
 * @param {string} id
 */
export function fieldById(id) {
  if (!formState.fields.get(id)?.members.every((el) => el.isConnected)) formScan();
  return formState.fields.get(id);
}

/**
 * Like fieldById, but it throws. A driver that gets an error asks fieldIsThere.
 * @param {string} id
 */
export function fieldNeeded(id) {
  const field = fieldById(id);
  if (!field) throw new Error("the field has gone");
  return field;
}

/** @param {string} id */
export function fieldIsThere(id) {
  return !!fieldById(id);
}
