// The headings that a page sets over fields without marking them as headings.

import { childrenOf, squash } from "./dom.js";
import { elementOf } from "./runtime.js";
import { isRendered } from "./visible.js";

/**
 * Whether an element's text is set off as a heading is.
 * @param {Element} el
 * @param {CSSStyleDeclaration} plain the style of the text around it
 */
function leadStandsOut(el, plain) {
  const style = getComputedStyle(el);
  return Number(style.fontWeight) >= 600 || parseFloat(style.fontSize) > parseFloat(plain.fontSize) * 1.1 || style.textTransform === "uppercase";
}

/**
 * The short text that an element holds itself, unless it belongs to a control or cannot be seen.
 * @param {Element} el
 */
function leadLine(el) {
  if (el.closest("label,button,a,select,textarea,[role=alert]") || el.querySelector("input,select,textarea")) return "";
  const text = childrenOf(el).some((node) => node instanceof Text && node.data.trim()) ? squash(el.textContent ?? "") : "";
  return text.length <= 80 && /\p{L}{2}/u.test(text) && isRendered(el) ? text.toWellFormed() : "";
}

/**
 * For each field, the lines before it in its form.
 * @param {string} formRef
 * @param {string[]} refs
 * @param {string[]} labels of the fields, which are no headings however they are set
 */
export function leadsOf(formRef, refs, labels) {
  const fold = (/** @type {string} */ text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const [form, fields, known] = [elementOf(formRef), refs.map(elementOf), new Set(labels.map(fold))];
  const none = { heading: "", notes: /** @type {string[]} */ ([]) };
  const leads = new Map(fields.map((field) => [field, none]));
  let lead = none;
  /** @type {(el: Element, plain: CSSStyleDeclaration) => void} */
  const visit = (el, plain) => {
    if (leads.has(el)) leads.set(el, lead);
    // A real heading is the field's section already.
    if (el.matches("h1,h2,h3,h4,h5,h6,legend,summary,[role=heading]")) {
      lead = none;
      return;
    }
    const line = leadLine(el);
    if (line && known.has(fold(line))) return;
    if (line && leadStandsOut(el, plain)) lead = { heading: line, notes: [] };
    else if (line && line.split(" ").length <= 6 && !line.endsWith(".")) lead = { ...lead, notes: [...lead.notes.slice(-20), line] };
    for (const child of childrenOf(el)) if (child instanceof Element) visit(child, plain);
  };
  if (!form) return fields.map(() => none);
  // A form's title often stands just before it.
  const before = form.previousElementSibling;
  if (before && leadLine(before.firstElementChild ?? before)) visit(before, getComputedStyle(form));
  visit(form, getComputedStyle(form));
  return fields.map((field) => leads.get(field));
}
