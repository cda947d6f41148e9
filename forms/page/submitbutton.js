// Which button sends a form.

import { closestOf, containsDeep, parentOf, queryAll } from "../../browser/page/dom.js";
import { refOf } from "../../browser/page/runtime.js";
import { isDisabled, isVisible } from "../../browser/page/visible.js";
import { formButtonName, formButtonSelector, formIsAction, formIsSubmitButton, formNamesDetour, formNamesSending } from "./group.js";
import { formMemory } from "./memory.js";
import { formScan, formState } from "./scan.js";
import { fieldAncestors, fieldNaming } from "./text.js";
/** @import { FormRecord } from "./scan.js" */

/**
 * Whether a button only leads away from a form, or edits it. Saving a draft does send it.
 * @param {HTMLElement} button
 */
function submitIsAside(button) {
  const name = formButtonName(button);
  const sendsToo = formNamesDetour(name) && (formNamesSending(name) || /^[^\p{L}]*add/iu.test(name));
  return !formIsAction(button) && !(sendsToo && formIsSubmitButton(button));
}

/**
 * The buttons that could send what was entered in a form: those of the smallest
 * part of the page that has both. An inline editor so keeps to its own row.
 * @param {FormRecord} form
 */
function submitCandidates(form) {
  const entered = form.fields.filter((field) => formMemory.fields.has(field.id));
  const fields = entered.length ? entered : form.fields;
  const own = form.buttons.filter((button) => !submitIsAside(button));
  const row = fields.length && fields.length < form.fields.length ? closestOf(fields[0].el, 'tr,li,[role="row"],dialog,[role="dialog"]') : null;
  if (row && containsDeep(form.root, row) && fields.every((field) => containsDeep(row, field.el))) {
    const inRow = queryAll(formButtonSelector, row).filter((el) => el instanceof HTMLElement).filter((el) => isVisible(el) && formIsAction(el));
    if (inRow.length) return inRow;
  }
  const last = fields.at(-1)?.el;
  // "Apply" beside a coupon field yields to the button under the last field.
  const under = own.filter((button) => !last || last.compareDocumentPosition(button) & Node.DOCUMENT_POSITION_FOLLOWING);
  return under.length ? under : own;
}

/**
 * The form's button, or all those among which nothing on the page decides.
 * @param {string} key
 */
export function submitButtons(key) {
  const form = formScan().find((other) => other.key === key);
  let left = form ? submitCandidates(form) : [];
  const name = formButtonName;
  /** @type {((button: HTMLElement, all: HTMLElement[]) => boolean)[]} */
  const preferences = [
    (button) => formIsAction(button),
    (button) => formIsSubmitButton(button) && !button.hasAttribute("formnovalidate"),
    (button) => !fieldAncestors(button, 1).some((a) => form?.fields.slice(0, -1).some((field) => parentOf(field.wrapper) === a) && a !== form?.root && formState.counts.get(a) === 2),
    (button) => /\b(primary|submit|default)\b/.test(fieldNaming(button)) && !isDisabled(button),
    (button) => formNamesSending(name(button)),
    // "Save" among "Save and add another"; and the same button above and below.
    (button, all) => all.every((other) => name(other).startsWith(name(button))) && button === all.find((other) => name(other) === name(button)),
  ];
  for (const prefers of preferences) {
    const preferred = left.filter((button) => prefers(button, left));
    if (preferred.length) left = preferred;
  }
  return left.map((button) => ({ ref: refOf(button), name: name(button), submits: true, disabled: isDisabled(button) }));
}
