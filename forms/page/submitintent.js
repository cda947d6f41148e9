// What a click or a key is about to do.

import { closestOf, containsDeep, queryAll, squash } from "../../browser/page/dom.js";
import { elementOf, refOf } from "../../browser/page/runtime.js";
import { isDisabled, isRendered, isVisible } from "../../browser/page/visible.js";
import {
  formButtonName, formButtonSelector, formDescribeButtons, formIsAction, formIsSubmitButton, formNamesDetour, formNamesSending, formNativeOwner,
} from "./group.js";
import { formScan } from "./scan.js";
import { submitEnd, submitNotices } from "./submitlook.js";
import { fieldWords } from "./text.js";
import { fieldValue } from "./value.js";
/** @import { FormRecord } from "./scan.js" */

export const submitControlSelector = `${formButtonSelector},a[href],[role="link"],[role="menuitem"],[onclick]`;

/** The values of earlier steps that the page holds and has not sent yet. */
const submitCarried = {
  /** @type {unknown} */
  values: null,
  /** The key of the form that comes next. */
  form: "",
  /** @type {Element[]} the buttons that the last step brought up */
  buttons: [],
};

/**
 * Ends a submit, and keeps the values for the next step if it sent nothing.
 * @param {unknown} values
 * @param {string} form
 * @param {string[] | null} buttons
 */
export function submitFinish(values, form, buttons) {
  submitEnd();
  Object.assign(submitCarried, { values, form, buttons: (buttons ?? []).map(elementOf).filter((el) => !!el) });
}

/** The button that a step without fields is waiting on, such as a dialog's "Confirm". */
export function submitAwaited() {
  const buttons = submitCarried.form ? [] : submitCarried.buttons.filter((el) => el instanceof HTMLElement);
  const open = buttons.filter((el) => el.isConnected && isVisible(el) && formIsAction(el));
  const button = open.find((el) => formNamesSending(formButtonName(el))) ?? (open.length === 1 ? open[0] : null);
  return button ? refOf(button) : "";
}

/**
 * The control that pressing key on el, or clicking it, activates. For Enter in a
 * field that is the form's default button, if it has one.
 * @param {Element} el
 * @param {string} key
 * @returns {{control: Element | null, field: Element | null}}
 */
function submitActivated(el, key) {
  if (el instanceof HTMLFormElement) return { control: null, field: el };
  const control = closestOf(el, submitControlSelector);
  const editing = el.matches('input,textarea,select,[contenteditable],[role="textbox"]') && !el.matches(formButtonSelector);
  if (!editing) {
    const label = closestOf(el, "label");
    if (label instanceof HTMLLabelElement && !control) return { control: label.control?.matches(formButtonSelector) ? label.control : null, field: null };
    // Anything can be made clickable, and its text says what it does.
    return { control: control ?? (getComputedStyle(el).cursor === "pointer" ? el : null), field: null };
  }
  if (key !== "Enter" || el.getAttribute("aria-expanded") === "true") return { control: null, field: null };
  const form = el instanceof HTMLInputElement ? el.form : null;
  const scope = /** @type {Document | ShadowRoot} */ (el.getRootNode());
  const buttons = form ? [...scope.querySelectorAll("button,input")].filter((button) => formIsSubmitButton(button) && formNativeOwner(button) === form) : [];
  return { control: buttons[0] ?? null, field: el };
}

/**
 * What the markup says about a control, for its risk to be judged.
 * @param {Element} el
 */
export function submitControl(el) {
  const form = el instanceof HTMLFormElement ? el : formIsSubmitButton(el) ? formNativeOwner(el) : null;
  const attribute = (/** @type {string[]} */ ...names) => names.map((name) => el.getAttribute(name)).find(Boolean) ?? "";
  const href = el.matches("a") ? attribute("href") : "";
  const deletes = attribute("hx-delete", "data-hx-delete") || form?.getAttribute("hx-delete");
  const override = form?.querySelector('input[name="_method" i]')?.getAttribute("value");
  const method = deletes ? "DELETE" : attribute("data-turbo-method", "data-method") || override || attribute("formmethod") || form?.getAttribute("method") || "";
  const address = deletes || attribute("formaction") || href || form?.getAttribute("action") || (form && method ? location.href : "");
  const dialog = closestOf(el, 'dialog,[role="dialog"],[role="alertdialog"],[aria-modal="true"]');
  const asks = dialog && [...dialog.querySelectorAll("input,textarea,select")].filter(isRendered).length < 3;
  // A form of nothing but buttons answers the question in the page's heading.
  const heading = !dialog && form && !form.querySelector('input:not([type="hidden"],[type="submit"]),select,textarea') ? squash(queryAll("h1").at(-1)?.textContent) : "";
  const question = asks ? submitNotices(dialog, "", new Set(queryAll(formButtonSelector, dialog))).map((notice) => notice.text).join(" ") : heading;
  // A tab or an option named "Buy" only chooses, and what opens a menu or a dialog does no more.
  const chooses = !form && el.matches('[role="tab"],[role="radio"],[role="option"],[role="checkbox"],[role="switch"],summary,[aria-haspopup]:not([aria-haspopup="false"])');
  return {
    name: el === form || chooses || !(el instanceof HTMLElement) ? "" : formButtonName(el),
    link: /^(?!#|javascript:)./i.test(href) && !method && !el.matches("[onclick]"),
    method: method.toUpperCase(),
    url: address ? (URL.parse(address, document.baseURI)?.href ?? "") : "",
    question: question.length < 500 ? question : "",
  };
}

/**
 * The hidden values that tell one record's form from another's. Tokens change
 * with every page, and would make each repeat look new.
 * @param {FormRecord} form
 */
function submitSubject({ root, fields }) {
  const hidden = [...root.querySelectorAll('input[type="hidden"]')].map((input) => [fieldWords(input.getAttribute("name") ?? ""), input.getAttribute("value")]);
  const lasting = hidden.filter(([name]) => !/token|nonce|csrf|xsrf|state|validation|time|build|request|idempot|session|submission|captcha|uuid|sig/.test(name ?? ""));
  return JSON.stringify(fields.length ? lasting.filter(([name]) => /\b(ids?|pk|sku|slug|item|product)\b/.test(name ?? "")) : lasting).slice(0, 5000);
}

/**
 * @param {Element} el
 * @param {string} key "" for a click
 */
export function submitIntent(el, key) {
  const { control, field } = submitActivated(el, key);
  if ((!control && !field) || (control && isDisabled(control))) return null;
  const forms = !field && !control?.matches(formButtonSelector) ? [] : formScan();
  const form = forms.find((f) => (field ? f.root === field || f.fields.some((own) => containsDeep(own.el, field)) : f.buttons.some((button) => button === control)));
  const ranked = form ? formDescribeButtons(form).filter((button) => button.submits).map((button) => elementOf(button.ref)) : [];
  const native = field ? field.matches("form") || (field instanceof HTMLInputElement && !!field.form && (!!control || form?.fields.length === 1)) : !!control && formIsSubmitButton(control);
  // Without a default button, Enter most likely does what the main button does.
  const pressed = control ?? (field?.matches("input,form") ? ranked[0] : null) ?? (native && field ? formNativeOwner(field) : null);
  const described = pressed ? submitControl(pressed) : null;
  const name = described?.name ?? "";
  const awaited = !!control && !submitCarried.form && submitCarried.buttons.includes(control) && !formNamesDetour(name);
  const filled = !!form?.fields.some((own) => fieldValue(own).some((value) => value !== "false"));
  const candidate = !!form && (native || (filled && (!!field || (control instanceof HTMLElement && formIsAction(control)))));
  return {
    control: described,
    form: candidate ? form.key : "",
    subject: candidate ? submitSubject(form) : "",
    submits: candidate || awaited,
    // Otherwise it counts as a submit only if a request then carries the values.
    certain: awaited || (candidate && !formNamesDetour(name) && (native || (!field && filled && ranked.includes(control) && formNamesSending(name)))),
    carried: awaited || (candidate && form.key === submitCarried.form) ? submitCarried.values : null,
  };
}

/** Whether a form's own input holds files, which then go with the form. */
export function submitHoldsFiles() {
  return queryAll('input[type="file"][name]').some((el) => el instanceof HTMLInputElement && !!el.form && !!el.files?.length);
}
