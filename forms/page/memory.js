// What was read back in this document. It is kept by field id, so it outlives a
// re-mount and dies with the document.

import { codeState } from "./code.js";
import { fieldIsNative } from "./controls.js";
import { fieldTyping } from "./edit.js";
import { menuState } from "./menu.js";
import { widgetState } from "./popup.js";
import { formScan, formState } from "./scan.js";
import { spillState } from "./spill.js";

export const formMemory = {
  /** @type {Map<string, {verified: string[], wrong: boolean, changed: boolean, uncommitted: boolean}>} */
  fields: new Map(),
  /** @type {Set<string>} */
  secret: new Set(),
  /**
   * The files that were given to a field which the page then emptied, by its id and its input: the page may change either.
   * @type {Map<string | Element, string[]>}
   */
  files: new Map(),
  /**
   * The fields whose hidden controls are written only on sending.
   * @type {Set<string>}
   */
  late: new Set(),
  /**
   * The formats that masks showed while they had the focus.
   * @type {WeakMap<Element, string>}
   */
  masks: new WeakMap(),
  /** The key of the form that was filled last. */
  touched: "",
  /** Until when input events are taken to be our own. */
  fillingUntil: 0,
};

/**
 * Records what a fill read back, and ends it.
 * @param {string} formKey
 * @param {{id: string, verified: string[] | null, wrong: boolean, changed: boolean, uncommitted: boolean, secret: boolean}[] | null} fields
 */
export function formRemember(formKey, fields) {
  formMemory.touched = formKey || formMemory.touched;
  formMemory.fillingUntil = 0;
  widgetState.observer.disconnect();
  fieldTyping.field = fieldTyping.targets = null;
  for (const { id, verified, wrong, changed, uncommitted, secret } of fields ?? []) {
    formMemory.fields.set(id, { verified: verified ?? [], wrong, uncommitted, changed: changed || !!formMemory.fields.get(id)?.changed });
    if (secret) formMemory.secret.add(id);
  }
  spillState.before.clear();
  Object.assign(menuState, { trying: false, id: "" });
  formState.wide = [...formMemory.fields.keys()].some((id) => formState.fields.get(id)?.minor);
  for (const type of ["input", "pointerdown", "keydown"]) addEventListener(type, formNoteEdit, true);
}

/**
 * Forgets what was read back in a form, once it has been sent.
 * @param {string} formKey
 */
export function formForget(formKey) {
  for (const id of formMemory.fields.keys()) if (id.startsWith(`${formKey}\n`)) formMemory.fields.delete(id);
  codeState.followed.clear();
}

/**
 * A value that somebody changes on purpose has not drifted.
 * @param {Event} event
 */
function formNoteEdit(event) {
  if (!event.isTrusted || performance.now() < formMemory.fillingUntil) return;
  const path = event.composedPath();
  if ([...formState.fields.values()].some((field) => !field.el.isConnected)) formScan();
  for (const id of formMemory.fields.keys()) {
    const field = formState.fields.get(id);
    // A code editor need raise no input event.
    if (!field || (event.type === "keydown" && field.kind !== "code")) continue;
    const pointed = /combobox|listbox|chips/.test(field.kind) || !fieldIsNative(field.el) || field.el.hasAttribute("readonly");
    const edited = event.type === "input" ? field.members : pointed ? [field.face ?? field.anchor] : [];
    if (edited.some((el) => path.includes(el))) formMemory.fields.delete(id);
  }
}
