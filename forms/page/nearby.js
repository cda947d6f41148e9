// The text near a control that the markup does not tie to it.

import { containsDeep } from "../../browser/page/dom.js";
import { isVisible } from "../../browser/page/visible.js";
import { fieldIsNative } from "./controls.js";
import { fieldLabelElements } from "./labels.js";
import { formState } from "./scan.js";
import { fieldLooksLikeError, fieldNaming, fieldPieces, fieldSiblings, fieldText } from "./text.js";
/** @import { FieldRecord } from "./scan.js" */

/** Rows of tabs or links, whose words name no field. */
const fieldTabsSelector = '[role="tablist"],ul:has(> li > a):has(> li + li)';

/**
 * Texts that could be the label of whatever is in wrapper, best first: those in
 * it, or else the one next to it.
 * @param {Element} wrapper
 * @param {{members: Element[], face?: Element | null, kind?: string}} field
 * @param {boolean} after whether the label is expected to follow the control
 */
export function fieldNearbyText(wrapper, field, after) {
  const others = field.members.length > 1 ? field.members.flatMap(fieldLabelElements) : [];
  const links = field.kind === "code" ? ",a" : ""; // those around an editor are its tabs
  const parts = [field.face, ...field.members, ...others];
  /** @param {Element} el */
  const skip = (el) => parts.includes(el) || el.matches(`button,[role="listbox"],${fieldTabsSelector}${links}`) || fieldLooksLikeError(el);
  const inner = skip(wrapper) ? [] : fieldPieces(wrapper, skip).filter((piece) => /\p{L}/u.test(piece.text));
  const inside = inner.slice(0, 3).map(({ el, text }) => (formState.counts.has(el) && !after ? text : fieldText(el)));
  const leads = inner.length && (after || inner[0].el.contains(field.members[0]) || inner[0].el.compareDocumentPosition(field.members[0]) & Node.DOCUMENT_POSITION_FOLLOWING);
  if (leads) return inside;
  for (const side of after ? [true, false] : [false]) {
    const text = fieldTextBeside(wrapper, side);
    if (text) return [text, ...inside];
  }
  return inside;
}

/**
 * Whether the text of a box or radio button stands before it: its line then ends with a control.
 * @param {Element} el
 */
export function fieldLabelLeads(el) {
  const [previous] = fieldSiblings(el, false);
  if (!previous?.textContent?.trim() || formState.counts.has(/** @type {Element} */ (previous))) return false;
  let ends = true;
  for (const node of fieldSiblings(el, true)) {
    if (node instanceof Element && node.matches("br,button")) break;
    ends = node instanceof HTMLInputElement ? node.type === el.getAttribute("type") || (ends && node.type === "hidden") : false;
  }
  return ends && !(previous instanceof HTMLElement && getComputedStyle(previous).display !== "inline");
}

/**
 * The nearest text on one side of el, unless another field comes first.
 * @param {Node} el
 * @param {boolean} after
 */
export function fieldTextBeside(el, after) {
  let hint = "";
  for (const node of fieldSiblings(el, after)) {
    if (node instanceof Element) {
      if (formState.counts.has(node) || node.matches("h1,h2,h3,h4,h5,h6,hr,legend,header,footer,nav")) break;
      if (node.querySelector("tr + tr")) break; // a table of data names nothing
      if (node instanceof HTMLLabelElement && node.control && !containsDeep(el, node.control) && isVisible(node.control)) break;
      if (!isVisible(node) || fieldLooksLikeError(node) || node.matches("button")) continue;
      if (node.matches(fieldTabsSelector) || node.querySelector(fieldTabsSelector)) break;
    }
    const text = fieldText(node);
    if (!/\p{L}/u.test(text)) continue;
    if (!(node instanceof Element && (node.matches("small") || /\b(hint|help|description)\b/.test(fieldNaming(node))))) return text;
    hint ||= text;
  }
  return hint;
}

/**
 * The word for a part of a date, where each follows its control: "[ ]年 [ ]月 [ ]日".
 * @param {Element} el
 */
export function fieldUnitAfter(el) {
  const unit = (/** @type {Node} */ node) => (fieldIsNative(/** @type {Element} */ (node)) ? "" : node.textContent?.trim().match(/^[年月日時时分년월일](?=生?$)/)?.[0]);
  const [next] = fieldSiblings(el, true);
  const own = next ? unit(next) : "";
  const lineEndsInUnit = own && [...fieldSiblings(el, true)].map(unit).findLast((text) => text !== undefined);
  return lineEndsInUnit ? own : "";
}

/**
 * Whether labels follow their controls here: a control comes first, and a label last.
 * @param {Element} el
 */
export function fieldLabelTrails(el) {
  if (!el.nextElementSibling?.matches("label:not([for])")) return false;
  const row = [...(el.parentElement?.children ?? [])].filter((e) => e.matches("label") || (fieldIsNative(e) && formState.counts.has(e)));
  const [before] = fieldSiblings(row[0] ?? el, false);
  return row.length % 2 === 0 && row.every((e, i) => e.matches("label") === (i % 2 === 1)) && !before?.textContent?.trim();
}

/**
 * The heading of a field's column, where a row of texts stands over a row of fields.
 * @param {FieldRecord} field
 */
export function fieldTextAbove({ wrapper, kind }) {
  if (kind === "checkbox" || kind === "radios" || (!fieldIsNative(wrapper) && fieldText(wrapper))) return "";
  const before = [];
  for (const node of fieldSiblings(wrapper, false)) if (!(node instanceof Element) || before.push(node) > 7) break;
  const cells = wrapper.matches("td") ? [...(wrapper.parentElement?.previousElementSibling?.children ?? [])] : before;
  const box = wrapper.getBoundingClientRect();
  const isText = (/** @type {Element} */ el) => !formState.counts.has(el) && /\p{L}/u.test(el.textContent ?? "");
  if (before[0] && isText(before[0]) && before[0].getBoundingClientRect().bottom > box.top + 4) return "";
  const row = cells.filter((el) => isText(el) && Math.abs(box.top - el.getBoundingClientRect().bottom - 12) < 16);
  const over = row.filter((el) => Math.abs(el.getBoundingClientRect().left - box.left) < 12);
  const spread = row.some((el) => el.getBoundingClientRect().left > box.right - 12 || el.getBoundingClientRect().right < box.left + 12);
  const beside = [wrapper.previousElementSibling, wrapper.nextElementSibling].some((el) => el && formState.counts.has(el));
  return over.length === 1 && spread && beside ? fieldText(over[0]) : "";
}
