// What a click or a key is about to do.

import { closestOf, containsDeep, queryAll, squash } from "../../browser/page/dom.js";
import { elementOf, refOf } from "../../browser/page/runtime.js";
import { isDisabled, isRendered, isVisible } from "../../browser/page/visible.js";
import {
  formButtonName, formButtonSelector, formDescribeButtons, formIsAction, formIsSubmitButton, formNamesDetour, formNamesSending, formNativeOwner,
} from "./group.js";
import { formScan } from "./scan.js";
import { submitEnd } from "./submitlook.js";
import { submitNotices } from "./submitnotices.js";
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
 * The first of these attributes that el has.
 * @param {Element | null} el
 * @param {string[]} names
 */
function submitAttribute(el, ...names) {
  return names.map((name) => el?.getAttribute(name)).find(Boolean) ?? "";
}

/**
 * The request that the markup declares for a control.
 * @param {Element} el
 * @param {Element | null} form
 * @param {string} href
 */
function submitDeclared(el, form, href) {
  const deletes = submitAttribute(el, "hx-delete", "data-hx-delete") || submitAttribute(form, "hx-delete");
  if (deletes) return { method: "DELETE", address: deletes };
  const override = submitAttribute(form && form.querySelector('input[name="_method" i]'), "value");
  const method = submitAttribute(el, "data-turbo-method", "data-method") || override || submitAttribute(el, "formmethod") || submitAttribute(form, "method");
  const address = submitAttribute(el, "formaction") || href || submitAttribute(form, "action");
  return { method: method.toUpperCase(), address: address || (form && method ? location.href : "") };
}

/**
 * The question that a control answers: its dialog's or, for a form of nothing but buttons, the page's heading.
 * @param {Element} el
 * @param {Element | null} form
 */
function submitQuestion(el, form) {
  const dialog = closestOf(el, 'dialog,[role="dialog"],[role="alertdialog"],[aria-modal="true"]');
  if (!dialog) {
    const bare = form && !form.querySelector('input:not([type="hidden"],[type="submit"]),select,textarea');
    return bare ? squash(queryAll("h1").at(-1)?.textContent) : "";
  }
  if ([...dialog.querySelectorAll("input,textarea,select")].filter(isRendered).length > 2) return "";
  return submitNotices(dialog, "", new Set(queryAll(formButtonSelector, dialog))).map((notice) => notice.text).join(" ");
}

/**
 * What the markup says about a control, for its risk to be judged.
 * @param {Element} el
 */
export function submitControl(el) {
  const form = el instanceof HTMLFormElement ? el : formIsSubmitButton(el) ? formNativeOwner(el) : null;
  const href = el.matches("a") ? submitAttribute(el, "href") : "";
  const { method, address } = submitDeclared(el, form, href);
  const question = submitQuestion(el, form);
  // A tab or an option named "Buy" only chooses, and what opens a menu or a dialog does no more.
  const chooses = !form && el.matches('[role="tab"],[role="radio"],[role="option"],[role="checkbox"],[role="switch"],summary,[aria-haspopup]:not([aria-haspopup="false"])');
  return {
    name: el === form || chooses || !(el instanceof HTMLElement) ? "" : formButtonName(el),
    link: /^(?!#|javascript:)./i.test(href) && !method && !el.matches("[onclick]"),
    method,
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
 * @typedef {object} SubmitPress
 * @property {Element | null} pressed the button, or the form itself if it has none
 * @property {FormRecord | undefined} form the one that it may send
 * @property {boolean} sure the browser sends that form, or the button is its main one and named so
 */

/** @param {FormRecord | undefined} form */
function submitMainButtons(form) {
  return form ? formDescribeButtons(form).filter((button) => button.submits).map((button) => elementOf(button.ref)) : [];
}

/** @param {FormRecord | undefined} form */
function submitHasValues(form) {
  return !!form?.fields.some((own) => fieldValue(own).some((value) => value !== "false"));
}

/**
 * What Enter in a field does, or a script's submit of a form.
 * @param {Element} field
 * @param {Element | null} button the form's default one
 * @returns {SubmitPress}
 */
function submitByField(field, button) {
  const form = formScan().find(({ root, fields }) => root === field || fields.some((own) => containsDeep(own.el, field)));
  const implicit = field instanceof HTMLInputElement && !!field.form && (!!button || form?.fields.length === 1);
  const native = implicit || field.matches("form");
  // Without a default button, Enter most likely does what the main button does.
  const main = button ?? (field.matches("input,form") ? submitMainButtons(form)[0] : null);
  return { pressed: main ?? (native ? formNativeOwner(field) : null), form: native || submitHasValues(form) ? form : undefined, sure: native };
}

/**
 * @param {Element} pressed
 * @returns {SubmitPress}
 */
function submitByControl(pressed) {
  const form = pressed.matches(formButtonSelector) ? formScan().find(({ buttons }) => buttons.some((button) => button === pressed)) : undefined;
  if (formIsSubmitButton(pressed)) return { pressed, form, sure: true };
  if (!(pressed instanceof HTMLElement) || !submitHasValues(form) || !formIsAction(pressed)) return { pressed, form: undefined, sure: false };
  return { pressed, form, sure: submitMainButtons(form).includes(pressed) && formNamesSending(formButtonName(pressed)) };
}

/**
 * @param {Element} el
 * @param {string} key "" for a click
 */
export function submitIntent(el, key) {
  const { control, field } = submitActivated(el, key);
  const press = field ? submitByField(field, control) : control && submitByControl(control);
  if (!press || (control && isDisabled(control))) return null;
  const described = press.pressed && submitControl(press.pressed);
  const onward = !formNamesDetour(described?.name ?? "");
  const awaited = onward && !submitCarried.form && submitCarried.buttons.some((button) => button === control);
  const { form, sure } = press;
  if (!form) return { control: described, submits: awaited, certain: awaited, carried: awaited ? submitCarried.values : null };
  return {
    control: described,
    form: form.key,
    subject: submitSubject(form),
    submits: true,
    // Otherwise it counts as a submit only if a request then carries the values.
    certain: awaited || (onward && sure),
    carried: awaited || form.key === submitCarried.form ? submitCarried.values : null,
  };
}

/** Whether a form's own input holds files, which then go with the form. */
export function submitHoldsFiles() {
  return queryAll('input[type="file"][name]').some((el) => el instanceof HTMLInputElement && !!el.form && !!el.files?.length);
}
