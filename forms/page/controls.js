// Which elements are controls, of what kind, and whether a person can see them.

import { closestOf, queryAll, squash } from "../../browser/page/dom.js";
import { isRendered, isVisible } from "../../browser/page/visible.js";
import { fieldHints, fieldLabelElements } from "./labels.js";
import { spillState } from "./spill.js";
import { fieldAncestors, fieldControlSelector, fieldLinkSelector, fieldNaming, fieldPieces } from "./text.js";
import { fieldRemover, fieldTokens } from "./tokens.js";
/** @import { FieldRecord } from "./scan.js" */

/**
 * The kind of field that el is by itself, or "". Radio buttons are "radios"
 * one by one; the scan joins them.
 * @param {Element} el
 */
export function fieldKindOf(el) {
  const role = el.getAttribute("role") ?? "";
  const popup = el.getAttribute("aria-haspopup") ?? "";
  if (el instanceof HTMLInputElement) return fieldKindOfInput(el, role, popup);
  if (el instanceof HTMLSelectElement) return "select";
  if (role === "combobox") return "combobox";
  if (el instanceof HTMLTextAreaElement) return "textarea";
  if (role === "listbox") return popup || el.hasAttribute("aria-expanded") ? "combobox" : "listbox";
  // The arrow beside a combobox's input has a popup too, but is no stop for Tab.
  const opens = popup === "listbox" || (popup && el instanceof HTMLButtonElement && el.labels.length);
  if (opens && el.getAttribute("tabindex") !== "-1" && !el.parentElement?.querySelector(':scope > input[role="combobox"]')) return "combobox";
  // A form-associated custom element can have a role that scripts cannot read.
  if (!role && el.localName.includes("-") && el.matches(":enabled,:disabled") && !queryAll("input,[role]", el).length) {
    return /radio$/.test(el.localName) ? "radios" : /(checkbox|switch)$/.test(el.localName) ? "checkbox" : "";
  }
  const aria = { checkbox: "checkbox", switch: "checkbox", radio: "radios", slider: "slider", spinbutton: "number" }[role];
  if (aria) return aria;
  if (el.hasAttribute("aria-pressed") && el.parentElement?.matches('[role="group"]:is([aria-label],[aria-labelledby]):has(> [aria-pressed] ~ [aria-pressed])')) return "radios";
  return role === "textbox" || fieldIsEditableRegion(el) ? "richtext" : "";
}

/**
 * @param {HTMLInputElement} el
 * @param {string} role
 * @param {string} popup
 */
function fieldKindOfInput(el, role, popup) {
  if (/^(submit|image|reset)$/.test(el.type)) return "";
  if (/^(date|time|month|week|datetime-local)$/.test(el.type)) return "date";
  const plain = { checkbox: "checkbox", radio: "radios", range: "slider", file: "file", color: "color" }[el.type];
  if (plain) return plain;
  const lists = role === "combobox" || popup === "listbox" || popup === "tree" || /^(list|both)$/.test(el.getAttribute("aria-autocomplete") ?? "");
  if (lists && !el.list && popup !== "dialog") return "combobox";
  return el.type === "button" ? "" : el.type === "number" ? "number" : "text";
}

/** @param {Element} el */
function fieldIsEditableRegion(el) {
  const editable = el instanceof HTMLElement && el.hasAttribute("contenteditable") && el.isContentEditable;
  const drawsItsText = "editContext" in el && !!el.editContext;
  const wholePage = el === document.body && document.designMode === "on";
  return editable || drawsItsText || wholePage;
}

/**
 * @param {Element | null | undefined} el
 * @returns {el is HTMLInputElement | HTMLTextAreaElement}
 */
export function fieldIsTextControl(el) {
  return el instanceof HTMLTextAreaElement || (el instanceof HTMLInputElement && /^(text|search|email|tel|url|number|password)$/.test(el.type));
}

/**
 * @param {Element} el
 * @returns {el is HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement}
 */
export function fieldIsNative(el) {
  return el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement || el instanceof HTMLSelectElement;
}

/**
 * Whether a person is offered this control. Styled controls are often
 * transparent and lie over or beside what is drawn for them; honeypots, and the
 * controls that carry a widget's value, are hidden with nothing in their place.
 * @param {HTMLElement} el
 * @param {string} kind
 */
export function fieldIsOffered(el, kind) {
  if (fieldIsWithheld(el, kind)) return false;
  const skipped = el.getAttribute("tabindex") === "-1";
  const box = el.getBoundingClientRect();
  if (isVisible(el) && box.width > 2 && box.height > 2) return true;
  const around = fieldAncestors(el, 3).find((a) => a.getClientRects().length && a.getBoundingClientRect().height > 2);
  const framed = !!around && isVisible(around) && fieldAncestors(el, 1).every((a) => isRendered(a) || a.localName === "slot");
  const usable = !skipped && box.width > 20 && box.height > 10;
  // The segments of a date stay transparent under a floating label.
  switch (kind === "number" && !fieldIsNative(el) ? "slider" : kind) {
    case "file":
      // Upload scripts keep a nameless input at the end of the page, far from their drop zone.
      return (framed && !el.matches("body > :not([name],[id])")) || fieldLabelElements(el).some(isVisible);
    case "checkbox":
    case "radios":
      return fieldLabelElements(el).some(isVisible) || (framed && !skipped && fieldLiesOver(el, around));
    case "combobox":
    case "slider":
      return isRendered(el) && (framed || fieldAncestors(el, 4).some((a) => !a.matches("form,body") && isVisible(a) && fieldLiesOver(el, a)));
    case "select":
      return framed && usable && fieldLiesOver(el, around);
    default:
      if (usable && fieldIsDrawnByHost(el)) return true;
      return framed && !skipped && fieldIsDrawnAsPieces(el, around);
  }
}

/**
 * A component may keep its only input transparent until it has the focus.
 * @param {Element} el
 */
function fieldIsDrawnByHost(el) {
  const root = el.getRootNode();
  return root instanceof ShadowRoot && isVisible(root.host) && fieldLiesOver(el, root.host) && root.querySelectorAll("input,textarea").length === 1;
}

/**
 * Whether a transparent input takes the keys for the digits of a code, or for chips.
 * @param {Element} el
 * @param {Element} around
 */
function fieldIsDrawnAsPieces(el, around) {
  return isRendered(el) && (el.getAttribute("autocomplete") === "one-time-code" || (fieldNamedForChips(el) && fieldLiesOver(el, around)));
}

/**
 * Whether the markup keeps a control from everybody, however it is drawn.
 * @param {HTMLElement} el
 * @param {string} kind
 */
function fieldIsWithheld(el, kind) {
  if (!fieldIsNative(el) || kind === "file") return false;
  const skipped = el.getAttribute("tabindex") === "-1";
  const unspoken = el.getAttribute("aria-hidden") === "true" && (skipped || !isVisible(el));
  const decoy = skipped && fieldIsTextControl(el) && kind !== "combobox" && !!closestOf(el, '[aria-hidden="true"]');
  return el.type === "hidden" || unspoken || decoy;
}

/**
 * @param {Element} el
 * @param {Element} other
 */
export function fieldLiesOver(el, other) {
  const a = el.getBoundingClientRect();
  const b = other.getBoundingClientRect();
  const across = a.right >= b.left && a.left <= b.right;
  const down = a.bottom >= b.top && a.top <= b.bottom;
  return isRendered(el) && across && down;
}

/** @param {Element} el */
export function fieldIsLifted(el) {
  return /absolute|fixed/.test(getComputedStyle(el).position);
}

/**
 * Whether el floats above the page, as the list of a combobox does.
 * @param {Element} el
 */
export function fieldFloats(el) {
  return [el, ...fieldAncestors(el, 2)].some((a) => fieldIsLifted(a) && !a.matches('dialog,[role="dialog"]'));
}

/**
 * The stand-in that a script drew for a hidden <select>, if that has no role to
 * go by: the next element, showing the chosen option's text.
 * @param {HTMLSelectElement} select
 */
export function fieldStandIn(select) {
  const next = select.nextElementSibling;
  if (!(next instanceof HTMLElement) || next.matches("label") || fieldIsNative(next) || !isVisible(next)) return null;
  if (next.matches(fieldControlSelector) || next.querySelector('[role="combobox"],[aria-haspopup]')) return null;
  const shown = fieldPieces(next, () => false);
  const texts = [select.selectedOptions[0]?.text, select.dataset.placeholder].map((text) => squash(text ?? ""));
  return shown.length === 1 && texts.includes(shown[0].text) ? next : null;
}

/** @param {Element} el */
export function fieldNamedForChips(el) {
  return [el, ...fieldAncestors(el, 3)].some((a) => !a.matches("form,body") && /\b(input)?(tags?|tagify|tagsinput|chips?|tokenfield|pills?)(input)?\b/.test(fieldNaming(a)));
}

/**
 * Whether typing and Enter turn text into chips in this field.
 * @param {FieldRecord} field
 */
export function fieldTakesChips(field) {
  const { el, face } = field;
  if (spillState.plain.has(el)) return false;
  if (/\b(press|hit|then|and) (enter|return)\b|enter to add|↵|⏎/i.test(fieldHints(field).join(" ")) && el instanceof HTMLInputElement) {
    if (el.type === "text" && !/search|send|submit/i.test(fieldHints(field).join(" "))) return true;
  }
  if (!face || face === el) return !el.hasAttribute("name") && el instanceof HTMLInputElement && fieldNamedForChips(el);
  return fieldNamedForChips(el) || (el instanceof HTMLInputElement && fieldTokens(field).some((token) => fieldRemover(token.el, face, el)));
}

/**
 * The box that is drawn around a borderless input, in which a widget shows its
 * chosen values; el itself if it draws its own.
 * @param {HTMLElement} el
 * @param {Map<Element, number>} counts how many fields each element contains
 * @returns {Element}
 */
export function fieldFace(el, counts) {
  /** @type {Element} */
  let face = el;
  for (const parent of fieldAncestors(el, 6)) {
    const style = getComputedStyle(face);
    const bordered = parseFloat(style.borderBottomWidth) > 0 && style.borderBottomColor !== "rgba(0, 0, 0, 0)";
    if ((bordered || style.boxShadow !== "none") && isVisible(face)) break;
    if ((counts.get(parent) ?? 0) > 1 || parent.matches("form,body,label,td,fieldset") || parent.querySelector("label") || fieldHoldsLinks(parent)) break;
    face = parent;
  }
  return face;
}

/**
 * Whether el shows links to other pages, as a menu does and a row of chosen values does not.
 * @param {Element} el
 */
function fieldHoldsLinks(el) {
  const links = [...el.querySelectorAll(fieldLinkSelector)].slice(0, 8);
  return links.filter((link) => isVisible(link) && !link.closest('[role="listbox"],[data-value]')).length > 1;
}

/** @param {Element} el */
export function fieldIsBareList(el) {
  return el instanceof HTMLSelectElement && [...el.options].some((o) => o.value) && ![...el.options].some((o) => o.label || o.text);
}
