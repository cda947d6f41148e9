// Widgets whose hidden control is written only when the form is sent.

import { formIsSubmitButton } from "./group.js";
import { formMemory } from "./memory.js";
import { fieldNeeded } from "./scan.js";
import { fieldValue } from "./value.js";
/** @import { FieldRecord } from "./scan.js" */

/**
 * Goes by what a widget shows from now on, if the page will write its hidden control on sending.
 * @param {string} id
 * @returns {boolean} whether it will
 */
export function lateAccept(id) {
  const late = lateWritten(fieldNeeded(id));
  if (late) formMemory.late.add(id);
  return late;
}

/**
 * Whether a field's hidden controls are empty and will be written on sending. A submit
 * cannot be rehearsed, so the evidence is the form's data or the text of its handlers.
 * @param {FieldRecord} field
 */
export function lateWritten({ backing }) {
  const [control] = backing;
  const form = control?.form;
  if (!form || !control.name || backing.some((c) => c.value || c instanceof HTMLSelectElement)) return false;
  const names = [control.name, control.id].filter(Boolean).map((name) => name.replace(/\W/g, "\\$&")).join("|");
  const writes = new RegExp(`(?:(?<![\\w$.])[\\w$]+|\\b(?:${names})\\W{0,5})\\.(?:value\\s*=(?!=)|val\\()(?!\\s*(?:["']{2}|\\)))`);
  // Gathering the data raises the form's formdata event, and sends nothing.
  return new FormData(form).getAll(control.name).some(Boolean) || lateHandlers(form).some((code) => writes.test(code));
}

/**
 * Whether a text will never reach the hidden control that stands for it. Editors
 * usually copy theirs on sending, so that is said only if all the page's code can be read.
 * @param {FieldRecord} field
 */
export function lateNever(field) {
  const { el, backing, wrapper } = field;
  const [copy] = backing;
  const sentEmpty = backing.length === 1 && copy.form && copy.name && !copy.value;
  if (!sentEmpty || el.hasAttribute("name") || !wrapper.contains(copy)) return false;
  return fieldValue(field).length > 0 && !document.querySelector("script[src],script[type=module]") && !lateWritten(field);
}

/**
 * The code in the page's own markup that runs on sending, and the functions that it names.
 * @param {HTMLFormElement} form
 */
function lateHandlers(form) {
  const source = [...document.scripts].map((script) => script.text).join("\n");
  /** @param {RegExp} opening matches up to where a statement or an argument goes on */
  const following = (opening) =>
    [...source.matchAll(opening)].slice(0, 20).map((found) => {
      const rest = source.slice(found.index + found[0].length).slice(0, 4000);
      let depth = 0;
      const ends = (/** @type {string} */ c) => (depth += Number("({".includes(c)) - Number(")}".includes(c))) < 0 || (!depth && ";}\n".includes(c));
      return rest.slice(0, rest.split("").findIndex(ends) + 1);
    });
  const buttons = [...form.querySelectorAll("[onclick]")].filter(formIsSubmitButton).map((button) => button.getAttribute("onclick") ?? "");
  const clicks = following(/["']click["']\s*,|\.onclick\s*=/g).filter((code) => /\.(requestS|s)ubmit\(/.test(code));
  const direct = [form.getAttribute("onsubmit") ?? "", ...buttons, ...clicks, ...following(/["']submit["']\s*,|\.onsubmit\s*=|\.submit\((?!\))/g)];
  const named = [...new Set(direct.join(" ").match(/\w{3,}/g))].slice(0, 200);
  return named.length ? [...direct, ...following(new RegExp(`function (?:${named.join("|")})(?=\\s*\\()`, "g"))] : direct;
}
