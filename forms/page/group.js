// Which fields and buttons make up a form.

import { closestOf, containsDeep, squash } from "../../browser/page/dom.js";
import { nameOf } from "../../browser/page/name.js";
import { refOf } from "../../browser/page/runtime.js";
import { isDisabled } from "../../browser/page/visible.js";
import { fieldIsNative } from "./controls.js";
import { fieldClean } from "./labels.js";
import { formScan, formState } from "./scan.js";
import { fieldAncestors, fieldNaming, fieldReferenced, fieldText } from "./text.js";
/** @import { FieldRecord, FormRecord } from "./scan.js" */

export const formButtonSelector =
  'button,input[type="submit"],input[type="image"],input[type="button"],input[type="reset"],[role="button"],a[class*="btn"],a[class*="button"]';

/** @param {HTMLElement} button */
export function formButtonName(button) {
  return squash(nameOf(button) || fieldText(button)).slice(0, 100);
}

/**
 * Whether the browser itself submits a form when button is pressed.
 * @param {Element} button
 */
export function formIsSubmitButton(button) {
  return (button instanceof HTMLButtonElement || button instanceof HTMLInputElement) && /^(submit|image)$/.test(button.type) && !!button.form;
}

/**
 * Whether a button's name says that it does something other than send the form.
 * @param {string} name
 */
export function formNamesDetour(name) {
  return /^[^\p{L}]*(back|go back|previous|prev|cancel|reset|clear|close|dismiss|discard|skip|remove|show|hide|toggle|help|browse|choose|select files?|attach|resend|forgot|edit|preview|save (as )?draft|save for later|add (an?other|row|more|line|item|an? )|(sign|log) ?in with|continue with|zurück|abbrechen|zurücksetzen|schließen|entfernen|retour|précédent|annuler|fermer|effacer|atrás|anterior|volver|cancelar|cerrar|voltar|indietro|annulla|terug|annuleren|wstecz|anuluj|назад|отмена)(?![\p{L}])|^\+|^add an? |^(戻る|キャンセル|取消|返回|上一步|취소|이전)/iu.test(name);
}

/** @param {string} name */
export function formNamesSending(name) {
  return /(?<![\p{L}])(submit|send|save|continue|next|finish|done|confirm|apply|register|create|sign ?(in|up)|log ?in|subscribe|pay|order|book|update|verify|search|(ab)?senden|speichern|weiter|anmelden|envoyer|enregistrer|valider|suivant|continuer|enviar|guardar|salvar|continuar|siguiente|invia|salva|avanti|verzenden|opslaan|wyślij|zapisz|отправить|сохранить|далее)(?![\p{L}])|送信|保存|次へ|登録|提交|下一步|제출|저장/iu.test(name);
}

/**
 * Whether button could be the one that sends a form.
 * @param {HTMLElement} button
 */
export function formIsAction(button) {
  if (button.matches('[type="reset"],[aria-haspopup]:not([aria-haspopup="false"],[type="submit"]),[aria-expanded],[aria-pressed],[role="tab"]')) return false;
  const name = formButtonName(button);
  if (formNamesDetour(name)) return false;
  if (formIsSubmitButton(button)) return true;
  // The arrows of a widget are no stop for Tab, and may be called "Next".
  if (button.getAttribute("tabindex") === "-1") return isDisabled(button) && formNamesSending(name);
  return formNamesSending(name) || /\p{L}/u.test(button instanceof HTMLInputElement ? button.value : fieldText(button));
}

/** @param {Element} el */
export function formNativeOwner(el) {
  return ((fieldIsNative(el) || el instanceof HTMLButtonElement) && el.form) || closestOf(el, "form");
}

/**
 * @param {FieldRecord[]} fields
 * @param {HTMLElement[]} buttons
 * @param {HTMLElement[]} actions the buttons that could send a form
 * @param {Element[]} hidden
 * @returns {FormRecord[]}
 */
export function formGroup(fields, buttons, actions, hidden) {
  const free = actions.filter((button) => !formNativeOwner(button) && !closestOf(button, "nav"));
  const sending = free.filter((button) => formNamesSending(formButtonName(button)));
  const [withAction, withSending] = [free, sending].map((list) => new Set(list.flatMap((button) => fieldAncestors(button))));
  const boundary = 'dialog,[role="dialog"],[role="form"],[role="search"],search,nav,aside,body > header,body > footer,[role="banner"],[role="contentinfo"],main,body';
  /** @type {Map<Element, FormRecord>} */
  const forms = new Map();
  /** @param {Element} root */
  const formAt = (root) => {
    const form = forms.get(root) ?? { root, key: "", fields: [], buttons: [], hidden: [] };
    forms.set(root, form);
    return form;
  };
  for (const field of fields) {
    const native = formNativeOwner(field.el);
    const ancestors = fieldAncestors(field.el);
    if (native) {
      // Some frameworks wrap a whole page, search box and all, in one <form>.
      const landmark = closestOf(field.el, '[role="search"],search,nav,[role="banner"],header');
      const apart = landmark && landmark !== native && containsDeep(native, landmark) && formState.counts.get(landmark) !== formState.counts.get(native);
      formAt(apart ? landmark : native).fields.push(field);
    } else {
      const reach = ancestors.slice(0, ancestors.findIndex((a) => a.matches(boundary)) + 1);
      const root = reach.find((a) => withSending.has(a)) ?? reach.find((a) => withAction.has(a)) ?? reach[reach.length - 1];
      formAt(root ?? document.documentElement).fields.push(field);
    }
  }
  /** @param {Element} el */
  const holder = (el) => {
    const native = formNativeOwner(el);
    const nearest = fieldAncestors(el).find((a) => forms.has(a) || a === native || a.matches(boundary));
    return nearest && forms.has(nearest) && (!native || containsDeep(native, nearest)) ? nearest : native;
  };
  const wrappers = new Set(fields.map((field) => field.wrapper));
  for (const button of buttons) {
    const root = holder(button);
    if (!root || (!formIsSubmitButton(button) && fieldAncestors(button, 6).some((a) => wrappers.has(a)))) continue;
    // The last step of a wizard is often a form of nothing but buttons.
    if (forms.has(root) || formIsSubmitButton(button)) formAt(root).buttons.push(button);
  }
  for (const form of forms.values()) {
    if (form.buttons.some((button) => actions.includes(button))) continue;
    // A dialog or card keeps its buttons in a footer, outside the <form>.
    const around = fieldAncestors(form.root, 4).find((a) => withAction.has(a));
    const outside = around && !form.root.matches(boundary) ? free.filter((button) => containsDeep(around, button) && !holder(button)) : [];
    form.buttons.push(...outside.filter((button) => !around?.matches("body,html") || sending.includes(button)));
  }
  for (const control of hidden) forms.get(holder(control) ?? control)?.hidden.push(control);
  return [...forms.values()];
}

/** @param {FormRecord} form */
export function formIdentity({ root }) {
  const id = root.getAttribute("id") ?? "";
  // Frameworks make up ids like ":r3:" anew for each mount.
  const stable = /[:«]|\d{2}|_r_/.test(id) ? "" : id;
  const action = root.getAttribute("action")?.split(/[?#;]/)[0];
  const name = [stable, root.getAttribute("name"), action, root.getAttribute("aria-label")].find(Boolean) ?? "";
  return `${root.localName === "form" ? "form" : "fields"}:${name}`;
}

/** @param {FormRecord} form */
export function formName({ root, fields }) {
  const named = fieldReferenced(root, "aria-labelledby").map((by) => fieldText(by)).join(" ") || root.getAttribute("aria-label");
  const shared = fields[0]?.sections.find((section) => section !== fields[0].group && fields.every((field) => field.sections.includes(section)));
  return fieldClean(named || shared || "");
}

/**
 * A form's buttons, the likeliest to send it first.
 * @param {FormRecord} form
 */
export function formDescribeButtons(form) {
  const ranked = form.buttons.map((button, position) => {
    const name = formButtonName(button);
    const action = formIsAction(button);
    const primary = /\b(primary|submit)\b/.test(fieldNaming(button));
    const native = formIsSubmitButton(button) && !button.hasAttribute("formnovalidate");
    const rank = action ? 1 + (native ? 4 : 0) + (formNamesSending(name) ? 2 : 0) + (primary ? 1 : 0) : 0;
    const last = form.fields[form.fields.length - 1]?.el;
    // "Apply" beside a coupon field yields to the button under the last field.
    const follows = last && last.compareDocumentPosition(button) & Node.DOCUMENT_POSITION_FOLLOWING;
    return { button, name, native, position, rank: rank && rank + (follows ? 2.5 : 0) };
  });
  ranked.sort((a, b) => b.rank - a.rank || a.position - b.position);
  return ranked.slice(0, 20).map(({ button, name, native, rank }, i) => ({
    ref: refOf(button),
    name,
    submits: rank > 0 && (native || i === 0),
    disabled: isDisabled(button),
  }));
}

/**
 * Opens the <details> around one of a form's hidden controls.
 * @param {string} key
 * @param {number} index
 */
export function formUnfold(key, index) {
  const control = formScan().find((form) => form.key === key)?.hidden[index];
  const folded = control ? fieldAncestors(control).filter((a) => a instanceof HTMLDetailsElement && !a.open) : [];
  for (const details of folded) details.setAttribute("open", "");
  return folded.length > 0;
}
