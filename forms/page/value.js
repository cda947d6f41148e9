// What a field holds. Where a widget keeps its value in a hidden control, that
// is believed over what it shows.

import { closestOf, queryAll, squash } from "../../browser/page/dom.js";
import { editorDrawnText } from "../../browser/page/editor.js";
import { isRendered, isVisible } from "../../browser/page/visible.js";
import { fieldCarried, fieldPartners } from "./backing.js";
import { calendarChosen } from "./calendarfield.js";
import { codeText } from "./code.js";
import { fieldIsNative, fieldIsTextControl } from "./controls.js";
import { drawnHeldInstead, drawnIsChosen } from "./drawn.js";
import { fieldFiles } from "./files.js";
import { fieldRadioText } from "./labels.js";
import { formMemory } from "./memory.js";
import { menuOptions } from "./menu.js";
import { widgetDescribe, widgetIsSelected, widgetItems } from "./options.js";
import { richValue } from "./rich.js";
import { formState } from "./scan.js";
import { fieldAncestors, fieldPieces } from "./text.js";
import { fieldTokens } from "./tokens.js";
import { treeOptions } from "./tree.js";
/** @import { FieldRecord } from "./scan.js" */

/**
 * The input of a field into which text is typed, if it has one.
 * @param {FieldRecord} field
 * @returns {HTMLInputElement | HTMLTextAreaElement | null}
 */
export function fieldInput(field) {
  if (fieldIsTextControl(field.el)) return field.el;
  if (field.kind !== "combobox") return null;
  return queryAll("input,textarea", field.el).filter(fieldIsTextControl).find((el) => isRendered(el) && el.getAttribute("aria-hidden") !== "true") ?? null;
}

/** @param {Element} el */
export function fieldIsChecked(el) {
  if (el instanceof HTMLInputElement) return el.checked;
  if (el.hasAttribute("aria-pressed")) return el.getAttribute("aria-pressed") === "true";
  if (el.hasAttribute("role")) return el.getAttribute(el.matches('[role="tab"]') ? "aria-selected" : "aria-checked") === "true";
  const form = closestOf(el, "form");
  const name = el.getAttribute("name");
  return form instanceof HTMLFormElement && name ? new FormData(form).getAll(name).includes(el.getAttribute("value") ?? "on") : el.hasAttribute("checked");
}

/**
 * A row of stars that are only numbered has all of them checked up to the chosen one.
 * @param {FieldRecord} field
 */
export function fieldCheckedRadios({ members }) {
  const checked = members.filter(fieldIsChecked);
  const counts = checked.length > 1 && checked.every((star, i) => fieldRadioText(star) === String(i + 1) && star.hasAttribute("aria-posinset"));
  return counts ? checked.slice(-1) : checked;
}

/** @param {Element} el */
export function fieldIsMixed(el) {
  return el.matches('[type="checkbox"]:indeterminate,[aria-checked="mixed"]:not(input),[aria-pressed="mixed"]');
}

/**
 * The number of a slider or spin button, as a person counts: January is 1.
 * @param {FieldRecord} field
 * @param {"now" | "min" | "max"} which
 */
export function fieldRangeValue({ el, part }, which) {
  const stated = el.getAttribute(`aria-value${which}`) ?? "";
  return stated && part === "month" && el.matches('[aria-valuemin="0"][aria-valuemax="11"]') ? String(Number(stated) + 1) : stated;
}

/**
 * The chosen options of a <select>, less a prompt such as "Choose…".
 * @param {HTMLSelectElement} select
 */
function fieldSelected(select) {
  return [...select.selectedOptions].filter((o) => o.value !== "" && !(o.disabled && o.index === 0)).map((o) => squash(o.label || o.text) || o.value);
}

/**
 * @param {FieldRecord} field
 * @returns {string[]}
 */
export function fieldValue(field) {
  const { el } = field;
  // A box without a name sends nothing, and need not be kept in step.
  const carrier = field.backing.find((c) => /^(checkbox|radio)$/.test(c.type) && (c.name || !el.hasAttribute("aria-checked")));
  switch (field.kind) {
    case "checkbox":
      if (fieldIsMixed(carrier ?? el)) return ["mixed"];
      return [String(fieldCarriedState(field) ?? fieldIsChecked(carrier ?? el))];
    case "radios":
      return fieldCheckedRadios(field).map(fieldRadioText);
    case "listbox":
      return widgetItems(el).filter((item) => widgetIsSelected(item) || drawnIsChosen(field, item)).map((item) => widgetDescribe(item).text);
    case "tree":
    case "menu":
      return (field.kind === "tree" ? treeOptions : menuOptions)(field).filter((option) => option.chosen).map((option) => option.text);
    case "calendar":
      return calendarChosen(field);
    case "split":
      return [field.members.map((box) => (fieldIsNative(box) ? box.value : "")).join("")].filter(Boolean);
    case "file":
      return fieldFiles(field);
    case "combobox":
    case "chips":
      return fieldWidgetValue(field);
  }
  if (el instanceof HTMLSelectElement) return fieldSelected(el);
  if (fieldIsNative(el)) return el.value ? [el.value] : [];
  if (field.kind === "richtext") return [richValue(field)].filter(Boolean);
  if (field.kind === "code") return [codeText(field) ?? editorDrawnText(el)].filter(Boolean);
  if (el.hasAttribute("data-placeholder")) return [];
  return [(field.part === "period" ? squash(el.textContent ?? "") : fieldRangeValue(field, "now"))].filter(Boolean);
}

/**
 * The state of a scripted switch according to its hidden input, if that says.
 * @param {FieldRecord} field
 */
export function fieldCarriedState(field) {
  const carried = fieldCarried(field);
  if (carried.length !== 1) return null;
  return /^(true|1|on|yes)$/i.test(carried[0]) || (/^(false|0|off|no|)$/i.test(carried[0]) ? false : null);
}

/** @param {FieldRecord} field */
function fieldWidgetValue(field) {
  const select = field.backing.find((c) => c instanceof HTMLSelectElement);
  const input = fieldInput(field);
  const tokens = fieldTokens(field).map((token) => token.text);
  if (select) {
    // A <select> falls on its first option by itself, which then counts only if the widget shows it.
    const held = fieldSelected(select);
    const fallen = !select.multiple && select.selectedIndex === 0 && !select.options[0].defaultSelected;
    return fallen && ![input?.value ?? "", ...tokens].some((text) => text && (text.includes(held[0]) || held[0]?.includes(text))) ? [] : held;
  }
  // With nothing behind it, what a button shows is its prompt.
  const nothingBehind = field.backing.length > 0 && !formMemory.late.has(field.id) && !fieldCarried(field).join("");
  if (!input && field.kind === "combobox" && nothingBehind) return [];
  // Text left in a chips input is sent only if the input has a name.
  const counts = input?.value && (field.kind === "chips" ? input.name && !tokens.length : !tokens.length || isVisible(input));
  return counts ? [input.value] : (drawnHeldInstead(field, tokens) ?? tokens);
}

/**
 * The name under which a control is submitted. A custom element submits for
 * the control inside it.
 * @param {Element} el
 */
export function fieldControlName(el) {
  const root = el.getRootNode();
  return el.getAttribute("name") || (root instanceof ShadowRoot && root.host.getAttribute("name")) || "";
}

/**
 * What a native submission would carry for the field.
 * @param {FieldRecord} field
 */
export function fieldSent(field) {
  return [...field.members, ...fieldPartners(field)].filter(fieldIsNative).flatMap((c) => {
    const { name } = c;
    if (!name || c.matches(":disabled") || (/^(checkbox|radio)$/.test(c.type) && !fieldIsChecked(c))) return [];
    if (c instanceof HTMLSelectElement) return [...c.selectedOptions].map((o) => ({ name, value: o.value }));
    if (c instanceof HTMLInputElement && c.files) return [...c.files].map((file) => ({ name, value: file.name }));
    return [{ name, value: c.value }];
  });
}

/**
 * The calling code that a telephone field shows outside its input, or "".
 * @param {FieldRecord} field
 */
export function fieldCallingCode({ el }) {
  if (!el.matches('[type="tel"],[inputmode="tel"],[autocomplete~="tel"]')) return "";
  for (const around of fieldAncestors(el, 2)) {
    if ((formState.counts.get(around) ?? 0) > 2 || around.matches("form")) break;
    const shown = fieldPieces(around, (inner) => inner.matches('label,[role="listbox"]')).map((piece) => piece.text).filter((text) => /^\D{0,6}\+\d{1,4}\)?$/.test(text));
    const told = [...around.querySelectorAll('button,[role="combobox"]')].flatMap((b) => [b.getAttribute("title"), b.getAttribute("aria-label")]);
    const code = [...shown, ...told].map((text) => text?.match(/\+(\d{1,4})(?!\s?\d)/)?.[1]).find(Boolean);
    if (code) return code;
  }
  return "";
}
