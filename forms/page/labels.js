// What a field is called, and which sections it is in.

import { closestOf, containsDeep, parentOf, queryAll, squash } from "../../browser/page/dom.js";
import { isVisible } from "../../browser/page/visible.js";
import { calendarNames } from "./calendarfield.js";
import { fieldCommonAncestor, fieldPartOf } from "./composite.js";
import { fieldIsLifted, fieldIsNative, fieldIsTextControl, fieldLiesOver } from "./controls.js";
import { formButtonSelector } from "./group.js";
import { formMemory } from "./memory.js";
import { fieldLabelLeads, fieldLabelTrails, fieldNearbyText, fieldTextAbove, fieldTextBeside, fieldUnitAfter } from "./nearby.js";
import { promptAgrees, promptOutranks } from "./prompt.js";
import { formState } from "./scan.js";
import { fieldColumnHeader, fieldSectionName, fieldTableHeaders } from "./sections.js";
import {
  fieldAncestors, fieldControlSelector, fieldHasWords, fieldIsPlaceholder, fieldLooksLikeError, fieldPieces, fieldReferenced, fieldSiblings,
  fieldText, fieldWords,
} from "./text.js";
import { fieldInput } from "./value.js";
/** @import { FieldRecord } from "./scan.js" */

/**
 * The <label> elements of a control, or of the custom elements around it.
 * @param {Element} el
 * @returns {Element[]}
 */
export function fieldLabelElements(el) {
  const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
  const own = fieldIsNative(el) || el instanceof HTMLButtonElement ? fieldLabelIndex(root).get(el) : undefined;
  if (own) return own;
  const pointing = el.id ? [...root.querySelectorAll(`label[for="${CSS.escape(el.id)}"]`)] : [];
  if (pointing.length && root.getElementById(el.id) === el) return pointing;
  const around = closestOf(el, "label");
  const control = around instanceof HTMLLabelElement ? around.control : null;
  const anothers = control && isVisible(control) && !containsDeep(control, el);
  if (around && !anothers) return [around];
  return root instanceof ShadowRoot && root.querySelectorAll("input,select,textarea").length <= 1 ? fieldLabelElements(root.host) : [];
}

/** @type {Map<Node, Map<Element, Element[]>>} */
const fieldLabelIndexes = new Map();

/**
 * The labels in a tree by their control. Asking each control for its labels
 * would walk the whole tree each time.
 * @param {Document | ShadowRoot} root
 */
function fieldLabelIndex(root) {
  let index = fieldLabelIndexes.get(root);
  if (index) return index;
  if (!fieldLabelIndexes.size) queueMicrotask(() => fieldLabelIndexes.clear());
  fieldLabelIndexes.set(root, (index = new Map()));
  for (const label of root.querySelectorAll("label")) {
    // Repeated rows often share an id, which would give the first all labels.
    const inside = label.querySelector('input:not([type="hidden"]),select,textarea');
    const control = inside && inside.id === label.htmlFor ? inside : label.control;
    if (control) index.set(control, [...(index.get(control) ?? []), label]);
  }
  return index;
}

/**
 * The names that the markup gives el, best first.
 * @param {Element} el
 */
export function fieldOwnLabels(el) {
  /** @type {Element[]} */
  const hints = fieldReferenced(el, "aria-describedby");
  // A button with no text of its own has its value drawn beside it, for the eye alone.
  const drawnValue = (/** @type {Element} */ inner) => inner.matches('[aria-hidden="true"]') && el.matches("button:empty") && parentOf(inner) === parentOf(el) && fieldHasWords(inner.textContent);
  const skip = (/** @type {Element} */ inner) => inner === el || hints.includes(inner) || fieldLooksLikeError(inner) || drawnValue(inner);
  // A button that lists itself among its labels would be named by its value.
  const named = fieldReferenced(el, "aria-labelledby").filter((by) => !containsDeep(el, by) && !by.matches(fieldControlSelector));
  const labels = fieldLabelElements(el).filter((label) => !fieldLooksLikeError(label));
  const root = el.getRootNode();
  const stated = el.getAttribute("aria-label") ?? "";
  // The thumbs of a range share a label, and tell themselves apart by their own.
  const thumb = el.matches('[type="range"],[role="slider"]') && fieldReferenced(el, "aria-labelledby").some((by) => by === el) ? stated : "";
  // A label around a whole widget holds its chosen values too.
  const wraps = stated && el.matches('[role="combobox"],button') && labels.some((label) => label.contains(el) && fieldText(label, skip).includes(stated));
  return [
    [...new Set([thumb, ...named.map((by) => fieldText(by, skip))])].join(" ").trim(),
    ...(wraps ? [] : labels.map((label) => fieldText(label, skip))),
    stated,
    el instanceof SVGElement ? (el.querySelector(":scope > title")?.textContent ?? "") : "",
    (root instanceof ShadowRoot && (root.host.getAttribute("label") ?? root.host.getAttribute("aria-label"))) || "",
  ].filter(fieldHasWords);
}

/** What editor libraries call their input when the page has given it no name. */
const fieldStockEditorName = /^editor content|cursor at row/i;

const fieldRequiredWord = /[\s*]*(\((required|pflichtfeld|obligatoire|obligatorio)\)|, required\.?|[※([（【]?(必須|必填|필수)[)\]）】]?)$/i;

/**
 * A label without its marks for "required" and its colon.
 * @param {string} text
 */
export function fieldClean(text) {
  return squash(text).replace(/^[*＊\s]+|[\s*＊:：]+$/g, "").replace(fieldRequiredWord, "").slice(0, 200);
}

/**
 * Sets a field's label and aliases.
 * @param {FieldRecord} field
 * @returns {boolean} whether the page shows a name for it
 */
export function fieldName(field) {
  const { el, kind } = field;
  const names = kind === "calendar" ? calendarNames(field) : fieldStatedNames(field);
  const table = fieldTableHeaders(field);
  if (!names.some(fieldHasWords)) names.push(table.column, fieldUnitAfter(el), fieldTextAbove(field), ...fieldGuessedNames(field));
  else if (/combobox|chips|richtext|code/.test(kind) && !fieldLabelElements(el).length) names.push(...fieldNearbyText(field.wrapper, field, false));
  names.push(fieldPlaceholder(field), el.getAttribute("title") ?? "");
  const legend = closestOf(el, "fieldset");
  const shown = names.some(fieldHasWords);
  if (!shown) names.push(...fieldLastNames(field, legend));
  if (legend && formState.counts.get(legend) === 1) names.push(fieldSectionName(legend));
  if (kind === "code") names.push("Editor", "Code editor", ...fieldOwnLabels(field.keys).map((name) => name.split(/[;,]/)[0]));
  const all = names.filter(fieldHasWords);
  field.starred = /^\s*[*＊]|[*＊][\s:]*$|\(required\)/i.test(all[0] ?? "") || fieldRequiredWord.test(all[0] ?? "");
  [field.label = "", ...field.aliases] = [...new Set(all.map(fieldClean))];
  if (table.row && table.row !== field.label) field.sections = [table.row];
  if (table.row && formState.counts.get(closestOf(el, "tr") ?? el) === 1) field.aliases.push(table.row);
  return shown;
}

/**
 * The names that a field's labels and its own text give it, best first.
 * @param {FieldRecord} field
 */
function fieldStatedNames(field) {
  const { el, kind } = field;
  const several = kind === "radios" || kind === "split";
  const input = kind === "combobox" ? fieldInput(field) : null;
  const own = kind === "radios" ? [] : [el, ...(input && input !== el ? [input] : []), ...field.backing].flatMap(fieldOwnLabels);
  if (kind === "code") own.push(...fieldOwnLabels(field.keys).filter((name) => !fieldStockEditorName.test(name)));
  const names = several ? [fieldGroupLabel(field.members, 1), ...own] : own;
  // A widget's own name for its input ("Open", "Search") yields to a visible label.
  if (!several && (!own.length || /combobox|chips|richtext|code|slider|file/.test(kind))) {
    const loose = queryAll("label", field.wrapper).filter(isVisible).map((label) => fieldText(label)).filter(fieldHasWords);
    names.splice(el.hasAttribute("aria-labelledby") && own.length ? 1 : 0, 0, ...loose.slice(0, 1));
  }
  if ((kind === "checkbox" || kind === "menu") && !fieldIsNative(el)) names.push(fieldText(el, (inner) => inner.matches('[role="menu"],[aria-hidden="true"]') || fieldLooksLikeError(inner)));
  if (kind === "menu" && names[0]) names.unshift(names[0].split(":")[0]); // "Font: Serif" names its value too
  if (field.minor && kind !== "radios") names.push(el.getAttribute("title") ?? "");
  if (kind === "file") names.push(...queryAll(formButtonSelector, parentOf(el) ?? el).filter((button) => fieldLiesOver(el, button)).map((button) => fieldText(button)));
  return names;
}

/**
 * What to call a field for which the page shows no name at all.
 * @param {FieldRecord} field
 * @param {Element | null} legend the fieldset around it
 */
function fieldLastNames(field, legend) {
  const { el, kind } = field;
  const heading = [...fieldSiblings(field.wrapper, false)].slice(0, 1).filter((n) => n instanceof HTMLHeadingElement);
  return [
    // A legend over a choice and the box that adds to it names the choice.
    legend && /select|combobox/.test(kind) && !fieldPartOf(field) ? fieldSectionName(legend) : "",
    el instanceof HTMLSelectElement && !el.options[0]?.value ? (el.options[0]?.text ?? "") : "",
    ...heading.map((h) => fieldText(h)),
    fieldDialogTitle(el),
    kind === "radios" && field.members.length === 1 ? fieldRadioText(el) : "",
    el.getAttribute("autocomplete")?.replace(/^(on|off)$/, "") || fieldWords(el.getAttribute("name") || field.backing[0]?.name || el.id),
  ];
}

/**
 * The title of the dialog in which el is the only place for text, or "".
 * @param {Element} el
 */
function fieldDialogTitle(el) {
  const dialog = fieldIsTextControl(el) ? closestOf(el, 'dialog,[role="dialog"]') : null;
  const alone = dialog && queryAll("input,textarea", dialog).filter((other) => fieldIsTextControl(other) && isVisible(other)).length === 1;
  if (!alone) return "";
  return fieldReferenced(dialog, "aria-labelledby").map((title) => fieldText(title)).join(" ") || (dialog.getAttribute("aria-label") ?? "");
}

/**
 * What a field that has no label may be called, best first.
 * @param {FieldRecord} field
 */
function fieldGuessedNames(field) {
  const near = fieldNearbyText(field.wrapper, field, field.kind === "checkbox" ? !fieldLabelLeads(field.el) : fieldLabelTrails(field.el));
  // A plain input shows no chosen values, so a text in the box that is drawn around it is its caption.
  if (!near.length && field.kind === "text") near.push(...fieldNearbyText(field.wrapper, { ...field, face: null }, false));
  const caption = near.length ? fieldOwnCaption(field, near[0]) : "";
  if (caption) return [caption];
  return near.length && promptOutranks(field, near[0]) ? [fieldPlaceholder(field), ...near] : near;
}

/**
 * The text on a dropdown that shows what it is for, and lists what was chosen after itself.
 * @param {FieldRecord} field
 * @param {string} near the text that would name it otherwise
 */
function fieldOwnCaption({ el, kind, backing }, near) {
  if (kind !== "combobox") return "";
  const face = fieldPieces(el, (inner) => inner.matches('[role="listbox"],[role="menu"]') || fieldIsLifted(inner) || fieldIsPlaceholder(inner));
  const offered = [...el.querySelectorAll('[data-value],[role="option"]')].map((item) => squash(item.textContent));
  if (face.length !== 1 || !offered.length || offered.includes(face[0].text)) return "";
  const follows = [...fieldSiblings(el, true)].some((node) => squash(node.textContent ?? "").includes(near));
  const agreesBetter = backing.some(({ name }) => face[0].text.split(" ").length === 1 && promptAgrees(name, face[0].text) && !promptAgrees(name, near));
  return follows || agreesBetter ? face[0].text : "";
}

/** @param {FieldRecord} field */
export function fieldPlaceholder(field) {
  const el = fieldInput(field) ?? field.el;
  return squash(el.getAttribute("placeholder") ?? el.getAttribute("aria-placeholder") ?? el.getAttribute("data-placeholder") ?? "");
}

/**
 * The label that is shared by several controls.
 * @param {HTMLElement[]} members
 * @param {number} count how many fields they are
 */
export function fieldGroupLabel(members, count) {
  const anchor = fieldCommonAncestor(members);
  const around = [anchor, ...fieldAncestors(anchor, 6)];
  const alone = around.filter((a) => (formState.counts.get(a) ?? 0) <= count && !a.matches("form,body,main"));
  // A fieldset still names its choices when one of them has revealed a field.
  const first = around.find((a) => a.matches('fieldset,[role="radiogroup"],[role="group"]'));
  const choices = members[0].matches('[type="radio"],[type="checkbox"],[role="radio"],[role="checkbox"],[role="menuitemradio"]');
  const named = alone.map(fieldSectionName).find(Boolean);
  if (named) return named;
  let top = alone[alone.length - 1];
  if (!top) top = [members[0], ...fieldAncestors(members[0])].find((a) => parentOf(a) === anchor) ?? members[0];
  const row = anchor.matches("tr") ? [...anchor.children].find((cell) => !formState.counts.has(cell)) : null;
  if (row && fieldText(row)) return fieldText(row);
  for (const a of alone.length ? alone : [top]) {
    const lead = a === anchor ? [members[0], ...fieldAncestors(members[0])].find((inner) => parentOf(inner) === a) : null;
    const start = lead ?? a;
    const [previous] = fieldSiblings(start, false);
    // The first member's own label may stand before it.
    const from = choices && (fieldLabelElements(members[0]).some((label) => label === previous) || (start === members[0] && fieldLabelLeads(start))) ? previous : start;
    const text = fieldTextBeside(from, false) || (lead && fieldTextBeside(a, false));
    if (text && (choices || !fieldOwnLabels(members[0]).includes(text) || !fieldOwnLabels(members[1] ?? members[0]).length)) return text;
  }
  const [before] = fieldSiblings(top, false);
  if (choices && before instanceof HTMLHeadingElement) return fieldText(before);
  return choices && first ? fieldSectionName(first) : "";
}

/**
 * The text of one radio button.
 * @param {HTMLElement} el
 */
export function fieldRadioText(el) {
  const cell = closestOf(el, "td");
  const own = fieldOwnLabels(el)[0] || fieldText(el);
  if (own) return own;
  const [next] = fieldSiblings(el, !fieldLabelLeads(el));
  const beside = next && !(next instanceof Element && next.matches(fieldControlSelector)) ? fieldText(next) : "";
  const column = cell ? fieldColumnHeader(cell) : "";
  return beside || column || fieldText(parentOf(el) ?? el) || (el.getAttribute("value") ?? el.getAttribute("aria-posinset") ?? "");
}

/**
 * The texts that may say how a value is to be written.
 * @param {FieldRecord} field
 */
export function fieldHints(field) {
  const { el } = field;
  const stated = ["data-date-format", "data-format", "format"].map((name) => el.getAttribute(name) ?? "");
  const described = fieldReferenced(el, "aria-describedby").map((by) => fieldText(by));
  const [next] = fieldSiblings(el, true);
  const beside = next instanceof Element && next.matches("small,span,p,div") && !formState.counts.has(next) ? fieldText(next) : "";
  return [fieldPlaceholder(field), ...stated, field.label, ...described, el.getAttribute("title") ?? "", beside, formMemory.masks.get(el) ?? ""].filter(Boolean);
}
