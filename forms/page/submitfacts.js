// What expectations are checked against.

import { activeElement, closestOf, containsDeep } from "../../browser/page/dom.js";
import { isSecretField } from "../../browser/page/secret_field.js";
import { isDisabled, isVisible, visibleLines, visibleText } from "../../browser/page/visible.js";
import { fieldIsSensitive } from "./describe.js";
import { formScan } from "./scan.js";
import { fieldValue } from "./value.js";

/** The lines of text that a person sees, and the page's title. */
export function submitFactsText() {
  return { title: document.title, lines: innerWidth > 1 && innerHeight > 1 ? visibleLines(document) : [] };
}

/**
 * The state and the value of an element, or of the field that it is a label or a part of.
 * @param {Element} target
 */
export function submitFactsElement(target) {
  const label = closestOf(target, "label");
  const el = (label instanceof HTMLLabelElement && !target.matches("input,select,textarea,button,a") && label.control) || target;
  const field = formScan().flatMap((form) => form.fields).find((own) => own.members.some((member) => member === el));
  const aria = (/** @type {string} */ name) => el.getAttribute(name) === "true";
  const states = {
    visible: isVisible(target),
    enabled: !isDisabled(el),
    checked: el.matches(":checked") || aria("aria-checked") || aria("aria-pressed"),
    focused: containsDeep(el, activeElement()),
    expanded: aria("aria-expanded") || el.matches("details[open],details[open] > summary,dialog[open]"),
    selected: aria("aria-selected") || el.matches(':checked,[aria-current]:not([aria-current="false"])'),
  };
  const own = el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement ? el.value : visibleText(el);
  return {
    states: Object.entries(states).flatMap(([name, holds]) => (holds ? [name] : [])),
    value: field ? fieldValue(field).join(", ") : own,
    secret: field ? fieldIsSensitive(field) : isSecretField(el),
  };
}
