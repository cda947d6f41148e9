// Entering a secret, and keeping queries from testing one.

import { activeElement, allRoots, squash } from "./dom.js";
import { inputTypable } from "./input.js";
import { isSecretField, secretMarked } from "./secret_field.js";
import { storageRead } from "./storage.js";

/** Secrets as this document shows them, in lower case. @type {string[]} */
export const secretVeil = [];

/** @param {string[]} pieces */
export function secretSetVeil(pieces) {
  secretVeil.splice(0, Infinity, ...pieces.map((piece) => squash(piece).toLowerCase()).filter(Boolean));
}

/**
 * Text in lower case, as a query may see it.
 * @param {string} text
 */
export function secretVeiled(text) {
  return secretVeil.reduce((rest, piece) => rest.replaceAll(piece, "[secret]"), squash(text).toLowerCase());
}

export function secretOrigin() {
  return self.origin;
}

/**
 * This document's origin and the field's room, if the element takes text. A field of the wanted origin is secret from now on.
 * @param {Element} el
 * @param {string} origin
 */
export function secretClaim(el, origin) {
  if (!inputTypable(el) && !(el instanceof HTMLElement && el.isContentEditable)) return {};
  if (self.origin === origin) secretMarked.add(el);
  return { origin: self.origin, maxLength: "maxLength" in el ? el.maxLength : -1 };
}

/**
 * Replaces the selection in a field that still has the focus.
 * @param {Element} el
 * @param {string} origin
 * @param {string} text
 */
export function secretInsert(el, origin, text) {
  if (self.origin !== origin || activeElement() !== el) return false;
  document.execCommand("insertText", false, text);
  return true;
}

/**
 * Wherever a secret might be. Markup is text and attributes, and state what only script can read. Values are
 * those of secret fields, and mirrored their value attributes.
 */
export function secretHeld() {
  let text = "";
  const [attributes, state, values, mirrored] = /** @type {string[][]} */ ([[], [location.href, document.referrer, window.name], [], []]);
  for (const root of allRoots()) {
    text += (root instanceof Document ? root.documentElement : root)?.textContent ?? "";
    for (const el of root.querySelectorAll("*")) {
      // A form's fields shadow its properties.
      for (const name of Element.prototype.getAttributeNames.call(el)) attributes.push(Element.prototype.getAttribute.call(el, name) ?? "");
      if (!(el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) || !el.value) continue;
      state.push(el.value);
      if (!isSecretField(el)) continue;
      values.push(el.value);
      mirrored.push(el.defaultValue);
    }
  }
  state.push(...storageRead("localStorage").flat(), ...storageRead("sessionStorage").flat());
  if (self.origin !== "null" && location.protocol.startsWith("http")) state.push(document.cookie);
  return { markup: [text, ...attributes].join(" | ").toWellFormed(), state: state.join(" | ").toWellFormed(), values, mirrored };
}
