// Forms and fields as plain data for Go.

import { closestOf, containsDeep, squash } from "../../browser/page/dom.js";
import { refOf } from "../../browser/page/runtime.js";
import { isSecretField, secretSays } from "../../browser/page/secret_field.js";
import { isDisabled, isVisible } from "../../browser/page/visible.js";
import { animationNoteReading } from "./animation.js";
import { fieldPartners } from "./backing.js";
import { codeRead, codeRefresh, codeText } from "./code.js";
import { fieldIsNative } from "./controls.js";
import { fieldErrorElements, fieldMarkedInvalid } from "./errors.js";
import { frontBlocks, frontModal, frontRow } from "./front.js";
import { formDescribeButtons, formName, formNativeOwner } from "./group.js";
import { fieldClean, fieldLabelElements, fieldOwnLabels, fieldPlaceholder, fieldRadioText } from "./labels.js";
import { formMemory } from "./memory.js";
import { menuOptions } from "./menu.js";
import { minorAdmit, minorSelector } from "./minor.js";
import { fieldTextBeside } from "./nearby.js";
import { widgetDescribe, widgetItems } from "./options.js";
import { fieldNeeded, fieldRecord, formScan, formState } from "./scan.js";
import { fieldAncestors, fieldSiblings, fieldText } from "./text.js";
import { fieldTraits } from "./traits.js";
import { treeNodes, treeOptions } from "./tree.js";
import { fieldControlName, fieldInput, fieldSent, fieldValue } from "./value.js";
/** @import { FieldRecord } from "./scan.js" */

const fieldOptionLimit = 300;

/**
 * Reads every form of this document afresh.
 * @param {boolean} whole to read all code editors in full
 */
export async function formInspect(whole) {
  const { wide } = formState;
  formState.wide ||= whole;
  animationNoteReading();
  let forms = formScan();
  if (forms.some((form) => form.fields.some((field) => field.kind === "code")) && (await codeRefresh(whole))) forms = formScan();
  formState.wide = wide;
  const inFront = forms.length ? frontModal() : () => false;
  const row = frontRow(forms.flatMap((form) => form.fields));
  return forms.map((form) => {
    const { root } = form;
    const owner = formNativeOwner(root);
    const method = (owner?.getAttribute("method") ?? "").toUpperCase();
    const lone = form.fields.length === 1 ? form.fields[0].el : null;
    const aside = closestOf(root, '[role="search"],search,nav,aside,header,footer,[role="banner"],[role="contentinfo"]');
    const modal = !!closestOf(root, 'dialog:modal,[aria-modal="true"],[role="dialog"],[role="alertdialog"]');
    const fields = form.fields.map(fieldDescribe);
    fields.forEach(({ traits }, i) => Object.assign(traits, { front: inFront(form.fields[i].el), editing: !!row && containsDeep(row, form.fields[i].el) }));
    return {
      ref: refOf(root),
      key: form.key,
      name: formName(form),
      origin: self.origin,
      native: root === owner,
      action: owner ? (URL.parse(owner.getAttribute("action") ?? "", document.baseURI)?.href ?? "") : "",
      method: owner ? (method === "POST" || method === "DIALOG" ? method : "GET") : "",
      search: !modal && ((!!aside && !closestOf(aside, "main,article")) || !!lone?.matches('[type="search"],[role="searchbox"],[name="q"]')),
      modal,
      front: [root, ...form.fields.map((field) => field.el), ...form.buttons].some(inFront) && frontBlocks(inFront),
      touched: form.key === formMemory.touched,
      buttons: formDescribeButtons(form),
      buttonCount: form.buttons.length,
      hidden: form.hidden.slice(0, 200).map((el) => fieldClean(fieldOwnLabels(el)[0] ?? el.getAttribute("name") ?? "")),
      fields,
    };
  });
}

/**
 * Reads one field afresh.
 * @param {string} id
 */
export function fieldInspect(id) {
  if (fieldNeeded(id).backing.some((control) => !control.isConnected)) formScan();
  return fieldDescribe(fieldNeeded(id));
}

/**
 * Reads a text control by itself, even if it is only a part of a field.
 * @param {HTMLElement} el
 */
export async function fieldDescribeControl(el) {
  const own = formScan().flatMap((form) => form.fields).find((field) => field.el === el);
  if (own?.kind === "code") await codeRead(own);
  return fieldDescribe(own ?? fieldRecord(el, fieldIsNative(el) ? "text" : "richtext"));
}

/** @param {FieldRecord} field */
function fieldDescribe(field) {
  const { el, kind } = field;
  const controls = [...field.members, ...field.backing];
  const input = fieldInput(field);
  const memory = formMemory.fields.get(field.id);
  const options = fieldOptions(field);
  const errors = fieldErrorElements(field).map((message) => fieldText(message, () => false)).filter(Boolean);
  const failing = controls.filter(fieldIsNative).find((c) => c.willValidate && !c.validity.valid && !c.form?.noValidate);
  const names = [...new Set([...field.members, ...fieldPartners(field)].map(fieldControlName).filter(Boolean))];
  const group = kind === "radios" ? closestOf(el, '[role="radiogroup"]') : null;
  const states = [...controls, input, group].filter((c) => !!c);
  return {
    ref: refOf(el),
    key: field.key,
    label: field.label,
    group: field.group,
    part: field.part,
    kind,
    type: el instanceof HTMLInputElement ? el.type : "",
    autocomplete: (el.getAttribute("autocomplete") ?? "").toLowerCase().replace(/^(on|off)$/, ""),
    required: field.starred || states.some((c) => c.matches('[required],[aria-required="true"]')),
    disabled: field.members.every(isDisabled) || !!input?.disabled,
    readOnly: fieldIsReadOnly(field),
    multiple: kind === "chips" || controls.some((c) => c.matches('select[multiple],[type="file"][multiple],[aria-multiselectable="true"],[role="tree"]:has([aria-checked])')),
    sensitive: fieldIsSensitive(field),
    placeholder: fieldPlaceholder(field),
    maxLength: kind !== "split" && input ? Math.max(input.maxLength, 0) : 0,
    value: fieldValue(field),
    partial: (kind === "code" && codeText(field) === null) || (kind === "menu" && !options.length),
    names,
    sent: fieldSent(field),
    options: options.slice(0, fieldOptionLimit),
    optionCount: options.length,
    errors: [...new Set(errors)].slice(0, 3),
    invalid: errors.length > 0 || fieldMarkedInvalid(field),
    validation: failing?.validationMessage ?? "",
    filled: !!memory,
    ...memory,
    traits: fieldTraits(field, names),
  };
}

/** @param {FieldRecord} field */
function fieldIsReadOnly({ el, keys, kind }) {
  if (kind === "code") return keys.matches('[readonly],[aria-readonly="true"]');
  // On a combobox these mean only that it cannot be typed in.
  if (kind === "combobox") return el.getAttribute("aria-readonly") === "true" && !fieldIsNative(el);
  if (kind === "richtext") return !el.isContentEditable;
  return el.getAttribute("aria-readonly") === "true" || (el.hasAttribute("readonly") && /text|number|date|split|chips/.test(kind));
}

/**
 * Once sensitive, a field stays so: a "show password" button changes its type.
 * @param {FieldRecord} field
 */
export function fieldIsSensitive(field) {
  const code = field.kind === "split" && field.members.every((box) => Number(box.getAttribute("maxlength")) <= 1);
  const named = /^(text|number|split|code)$/.test(field.kind) && secretSays(field.label, "secret");
  // A combobox asks for a "new password" only to keep the browser's own suggestions away.
  const wards = field.kind === "combobox" && field.el.matches('[autocomplete="new-password"]:not([type="password"])') && !secretSays(field.label, "secret");
  if (code || named || (!wards && isSecretField(field.el))) formMemory.secret.add(field.id);
  return formMemory.secret.has(field.id);
}

/**
 * The options that can be known without opening anything.
 * @param {FieldRecord} field
 * @returns {{text: string, value: string, title?: string, disabled: boolean}[]}
 */
export function fieldOptions(field) {
  const select = [field.el, ...field.backing].find((c) => c instanceof HTMLSelectElement);
  if (field.kind === "tree") return treeOptions(field);
  if (field.kind === "menu") return menuOptions(field);
  if (field.kind === "listbox") return widgetItems(field.el).map(widgetDescribe);
  if (select) return [...select.options].map((o) => ({ text: squash(o.label || o.text), value: o.value, disabled: o.matches(":disabled") || o.hidden }));
  if (field.kind !== "radios") return [];
  return field.members.map((radio) => ({
    text: fieldRadioText(radio),
    title: widgetDescribe(fieldLabelElements(radio)[0] ?? radio).title,
    value: radio.getAttribute("value") ?? radio.getAttribute("data-value") ?? "",
    disabled: isDisabled(radio),
  }));
}

/**
 * Whether a frame can be seen, and the label that stands before it.
 * @param {Element} owner
 */
export function formFrameOwner(owner) {
  const seen = { visible: isVisible(owner), front: frontModal()(owner) };
  let wrapper = owner;
  for (const parent of fieldAncestors(owner, 6)) {
    const label = fieldTextBeside(wrapper, false);
    const [before] = [...fieldSiblings(wrapper, false)].filter((node) => node instanceof Element && isVisible(node));
    if (label && before instanceof HTMLLabelElement) return { ...seen, label: fieldClean(label) };
    if (formState.counts.has(parent)) break;
    wrapper = parent;
  }
  return { ...seen, label: owner.getAttribute("title") ?? "" };
}

/**
 * The field of which el is a part, and the option if it is a radio button.
 * @param {Element} el
 */
export function fieldAround(el) {
  if (closestOf(el, `${minorSelector},[aria-haspopup]`) && minorAdmit(!!closestOf(el, "[aria-haspopup]"))) formScan();
  const fields = [...formState.fields.values()].sort((a, b) => Number(!a.minor) - Number(!b.minor));
  const part = el instanceof HTMLLabelElement ? (el.control ?? el) : el;
  const owner = fields.find((f) => [...f.members, ...f.backing].some((c) => containsDeep(c, part))) ?? fields.find((f) => containsDeep(f.wrapper, part));
  const radio = owner?.kind === "radios" && owner.members.find((member) => containsDeep(member, part));
  const item = owner?.kind === "tree" && treeNodes(owner).findLast((node) => containsDeep(node.item, part));
  return { ref: owner ? refOf(owner.el) : "", option: radio ? fieldRadioText(radio) : item ? item.path : "" };
}
