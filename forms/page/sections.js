// The groups, table cells and headings that a field stands under.

import { childrenOf, closestOf } from "../../browser/page/dom.js";
import { fieldClean, fieldLabelElements } from "./labels.js";
import { formState } from "./scan.js";
import { fieldAncestors, fieldHasWords, fieldReferenced, fieldText } from "./text.js";
/** @import { FieldRecord } from "./scan.js" */

/**
 * The name of a fieldset, group or section, or "" if el is none.
 * @param {Element} el
 */
export function fieldSectionName(el) {
  if (!el.matches('fieldset,section,details,[role="group"],[role="radiogroup"],[role="region"],[role="toolbar"],[role="menu"],[role="tablist"],[role="tabpanel"]')) return "";
  const caption = childrenOf(el).find((child) => child instanceof Element && child.matches("legend,summary"));
  const named = fieldReferenced(el, "aria-labelledby").map((by) => fieldText(by)).join(" ");
  // A label may point at a group, though the browser makes nothing of that.
  const pointing = el.id && el.matches('[role$="group"]') ? fieldLabelElements(el).find((label) => label.getAttribute("for") === el.id) : undefined;
  const [captioned, labelled] = [caption, pointing].map((node) => (node ? fieldText(node) : ""));
  return captioned || named.trim() || labelled || (el.getAttribute("aria-label") ?? "");
}

/** @param {Element} cell */
export function fieldColumnHeader(cell) {
  const table = cell.closest("table");
  const head = table?.tHead?.rows[table.tHead.rows.length - 1] ?? table?.rows[0];
  if (!head || !(cell instanceof HTMLTableCellElement) || formState.counts.has(head)) return "";
  if (!table?.tHead && !head.querySelector("th")) return "";
  const cells = [.../** @type {HTMLTableRowElement} */ (cell.parentElement).cells];
  let column = cells.slice(0, cell.cellIndex).reduce((sum, before) => sum + before.colSpan, 0);
  const header = [...head.cells].find((th) => (column -= th.colSpan) < 0);
  return header?.colSpan === 1 ? fieldText(header) : "";
}

/** @param {FieldRecord} field */
export function fieldTableHeaders(field) {
  const cell = closestOf(field.anchor, "td");
  const column = cell ? fieldColumnHeader(cell) : "";
  const row = cell?.parentElement;
  if (!column || !(row instanceof HTMLTableRowElement)) return { column: "", row: "" };
  const header = [...row.cells].find((c) => !formState.counts.has(c) && !c.querySelector("button") && fieldHasWords(fieldText(c)));
  const number = row.sectionRowIndex + (row.closest("table")?.tHead ? 1 : 0);
  return { column, row: header ? fieldClean(fieldText(header)) : `Row ${number}` };
}

/**
 * Adds to each field the groups that it is in and the headings that it is under.
 * @param {FieldRecord[]} fields
 * @param {Element[]} headings
 * @param {Map<Element, number>} order
 */
export function fieldAssignSections(fields, headings, order) {
  /** @type {Map<Element, string>} */
  const names = new Map();
  /** @type {{level: number, text: string, scope: Element | undefined}[]} */
  let open = [];
  let next = 0;
  for (const field of fields) {
    for (; next < headings.length && (order.get(headings[next]) ?? 0) < (order.get(field.el) ?? 0); next++) {
      const heading = headings[next];
      const level = Number(heading.getAttribute("aria-level") ?? heading.localName[1]) || 2;
      const scope = fieldAncestors(heading).find((a) => formState.counts.has(a));
      open = [{ level, text: fieldText(heading), scope }, ...open.filter((h) => h.level < level)];
    }
    const ancestors = fieldAncestors(field.el);
    const groups = ancestors.map((a) => names.get(a) ?? names.set(a, fieldSectionName(a)).get(a) ?? "");
    const above = open.filter((h) => h.scope && ancestors.includes(h.scope)).map((h) => h.text);
    const all = [...field.sections, ...groups, ...above].filter(Boolean).map(fieldClean);
    field.sections = [...new Set(all)].filter((section) => section !== field.label);
  }
}
