// What matching and the drivers need to know of a field: traits in model.go.

import { closestOf, squash } from "../../browser/page/dom.js";
import { fieldCarried, fieldHasCopy, fieldReplacesTextarea } from "./backing.js";
import { calendarMonthTexts, calendarState } from "./calendar.js";
import { fieldIsNative, fieldNamedForChips } from "./controls.js";
import { drawnSuggests } from "./drawn.js";
import { fieldHints } from "./labels.js";
import { lateNever, lateWritten } from "./late.js";
import { formMemory } from "./memory.js";
import { fieldAncestors } from "./text.js";
import { fieldTokens } from "./tokens.js";
import { fieldCallingCode, fieldInput, fieldValue } from "./value.js";
/** @import { FieldRecord } from "./scan.js" */

/**
 * @param {FieldRecord} field
 * @param {string[]} names those of its controls
 */
export function fieldTraits(field, names) {
  const { el, kind } = field;
  const typed = kind === "text" || kind === "split";
  const select = [el, ...field.backing].find((c) => c instanceof HTMLSelectElement);
  return {
    aliases: field.aliases,
    ids: [...names, el.id].filter(Boolean),
    sections: field.sections,
    groupID: field.groupID,
    hints: typed ? fieldHints(field) : [],
    locale: fieldLocale(el),
    prefix: typed ? fieldCallingCode(field) : "",
    native: fieldIsNative(el),
    prompt: select && !select.value ? squash(select.selectedOptions[0]?.label) : "",
    sharesLabel: !!field.sharesLabel,
    month: kind === "calendar" ? calendarMonthTexts(field) : [],
    own: kind === "checkbox" ? (el.getAttribute("value") ?? "") : "",
    chips: kind === "combobox" && fieldNamedForChips(el),
    picker: kind === "text" && fieldOpensPicker(field),
    suggests: kind === "text" && drawnSuggests(field),
    minor: !!field.minor,
    stepped: kind === "number" && !fieldIsNative(el) && !el.isContentEditable,
    said: kind === "number" || kind === "slider" ? (el.getAttribute("aria-valuetext") ?? "") : "",
    boxes: kind === "split" ? field.members.map((box) => Math.max(Number(box.getAttribute("maxlength")), 1)) : [],
    ...fieldSendingTraits(field),
  };
}

/**
 * The traits that say how a field's value gets to the server.
 * @param {FieldRecord} field
 */
function fieldSendingTraits(field) {
  const { el, kind } = field;
  const input = fieldInput(field);
  const memory = formMemory.fields.get(field.id);
  return {
    carried: fieldCarried(field),
    typed: !!input?.value && !field.backing.some((c) => c instanceof HTMLSelectElement) && !input.readOnly,
    uncommitted: !!memory?.uncommitted,
    named: !!input?.name,
    stranded: (kind === "text" || kind === "richtext") && lateNever(field),
    bare: kind === "combobox" && input?.form === null && !field.backing.length && !fieldTokens(field).length,
    copied: fieldHasCopy(field),
    replaces: fieldReplacesTextarea(field),
    late: /^(text|richtext|code)$/.test(kind) && !el.hasAttribute("name") && fieldValue(field).length > 0 && lateWritten(field),
  };
}

/**
 * Whether a text field gives signs of opening a calendar or list when clicked.
 * @param {FieldRecord} field
 */
function fieldOpensPicker({ el, backing }) {
  if (el.matches("[aria-haspopup],[aria-expanded]") || calendarState.openers.has(el)) return true;
  if (el.hasAttribute("readonly") && (el.matches("[onclick],:placeholder-shown") || backing.length || getComputedStyle(el).cursor === "pointer")) return true;
  return [el, ...fieldAncestors(el, 2)].some((a) => /picker|pickr|calendar/i.test(a.getAttribute("class") ?? ""));
}

/** @type {Map<string, {decimal: string, order: string}>} */
const fieldLocales = new Map();

/**
 * How the language of el writes numbers and dates. Plain English, which is
 * written both ways, gives no order.
 * @param {Element} el
 */
function fieldLocale(el) {
  const lang = closestOf(el, "[lang]")?.getAttribute("lang") || "en";
  const locale = fieldLocales.get(lang) ?? { decimal: ".", order: "" };
  if (lang === "en" || fieldLocales.has(lang)) return locale;
  fieldLocales.set(lang, locale);
  try {
    locale.decimal = (1.5).toLocaleString(lang).includes(",") ? "," : ".";
    locale.order = new Intl.DateTimeFormat(lang).formatToParts(0).map((p) => (/^(day|month|year)$/.test(p.type) ? p.type[0] : "")).join("");
  } catch {
    // A malformed language tag says nothing.
  }
  return locale;
}
