// What a control is about: itself, and the row or card that it stands in.

import { closestOf, containsDeep, parentOf, queryAll, squash } from "../../browser/page/dom.js";
import { nameOf } from "../../browser/page/name.js";
import { refOf } from "../../browser/page/runtime.js";
import { isRendered, isVisible } from "../../browser/page/visible.js";
import { formNativeOwner } from "./group.js";
import { formState } from "./scan.js";
import { submitControlSelector } from "./submitintent.js";
import { submitIsMessage, submitNotices } from "./submitnotices.js";
import { fieldAncestors } from "./text.js";

/**
 * @typedef {{name: string, state: string, lines: string[], selection?: string[]}} SubmitTopicSign how a topic is known again, also in another document
 * @typedef {{control: Element, record: Element | null, row: Element | null, place: string, sign: SubmitTopicSign}} SubmitTopic
 */

export const submitTopic = {
  /** @type {SubmitTopic | null} that of the last action, which a dialog or a menu inherits from the control that opened it */
  current: null,
  /** @type {Element[]} the form or record that was acted on, and its parent */
  zone: [],
};

const submitTickedSelector = 'input[type="checkbox"]:checked,[role="checkbox"][aria-checked="true"]';

const submitPopupSelector = 'dialog,[role="dialog"],[role="alertdialog"],[aria-modal="true"],[role="menu"],[popover]';

/**
 * The row or card of a control: by its role, or by having siblings of its own make.
 * @param {Element} control
 */
function submitRecordOf(control) {
  const own = squash(control.textContent).length;
  const make = (/** @type {Element} */ el) => `${el.localName} ${el.className || [...el.children].map((child) => child.localName)}`;
  const repeats = (/** @type {Element} */ el) =>
    [el.previousElementSibling, el.nextElementSibling].some((other) => other && make(other) === make(el) && other.querySelector(control.localName));
  const around = fieldAncestors(control, 8).filter((el) => !el.matches("html,body,main") && squash(el.textContent).length > own && (el.textContent ?? "").length < 3000);
  return around.find((el) => el.matches('tr,li,article,[role="row"],[role="listitem"],[role="article"],[role="treeitem"]') || repeats(el)) ?? null;
}

/**
 * The lines of a record, without its messages and its times.
 * @param {Element} record
 */
function submitLinesOf(record) {
  const notices = submitNotices(record, "", new Set(queryAll("time,[datetime]", record)), new Set());
  return notices.filter((notice) => !submitIsMessage(notice) && !/\d:\d\d/.test(notice.text)).map((notice) => notice.text).slice(0, 30);
}

/**
 * @param {Element} control
 * @returns {SubmitTopicSign}
 */
function submitSignOf(control) {
  const record = submitRecordOf(control);
  const states = ["aria-pressed", "aria-checked", "aria-selected"].map((name) => control.getAttribute(name));
  return {
    name: (squash(control.textContent) || nameOf(control)).slice(0, 200),
    state: [...states, control.getAttribute("aria-label"), control.matches(":checked")].join(),
    lines: record ? submitLinesOf(record) : [],
  };
}

/**
 * Where something that can be dragged stands.
 * @param {Element} el
 */
function submitPlaceOf(el) {
  const item = closestOf(el, '[draggable="true"],li,tr') ?? el;
  const parent = parentOf(item);
  return parent ? `${refOf(parent)} ${[...parent.children].indexOf(item)}` : "";
}

/**
 * Whether a control stands in something that floats over the page and has no record of its own.
 * @param {Element} control
 */
function submitInPopup(control) {
  return !!closestOf(control, submitPopupSelector) || fieldAncestors(control).some((el) => getComputedStyle(el).position === "fixed" && !!submitTopic.current && !containsDeep(el, submitTopic.current.control));
}

/**
 * Whether a box belongs to a row of a table, or to an item that leads to a record.
 * @param {Element} box
 */
function submitSelectsRow(box) {
  const row = isRendered(box) ? submitRecordOf(box) : null;
  if (!row || row.querySelector('th[scope="col"],[role="columnheader"]')) return false;
  return row.matches('tbody > tr,[role="row"]') || !!row.querySelector("a[href]");
}

/**
 * A control that stands in no record, as in a toolbar, may be about the row that is ticked.
 * @param {Element} control
 * @returns {SubmitTopic}
 */
function submitTopicOf(control) {
  const record = submitRecordOf(control);
  const ticked = record ? undefined : queryAll(submitTickedSelector).slice(0, 20).find(submitSelectsRow);
  const selection = ticked ? submitSignOf(ticked).lines : [];
  return { control, record, row: ticked ? submitRecordOf(ticked) : null, place: submitPlaceOf(control), sign: { ...submitSignOf(control), selection } };
}

/**
 * Whether the page no longer has the name of a row, which is its first line of words. One line may change by itself, as an age does.
 * @param {string[]} lines
 */
function submitRowLeft(lines) {
  const row = submitTopic.current?.row;
  const kept = row?.isConnected && isRendered(row) ? submitLinesOf(row).filter((line) => lines.includes(line)) : [];
  if (kept.length > 0 && kept.length >= lines.length - 1) return false;
  const unspaced = (/** @type {string} */ line) => line.replace(/\s/g, "");
  const text = unspaced(submitNotices(document.documentElement, "", new Set()).map((notice) => notice.text).join(""));
  const name = lines.find((line) => /\p{L}{3}/u.test(line));
  return !!name && !text.includes(unspaced(name));
}

/**
 * Notes what an action is about, before it is made.
 * @param {Element | null} target
 * @param {string} formKey
 */
export function submitTopicBegin(target, formKey) {
  const label = target && closestOf(target, "label");
  const labelled = label instanceof HTMLLabelElement && label.control;
  const control = target && (labelled || closestOf(target, `${submitControlSelector},[role="switch"],[role="checkbox"]`) || target);
  const inherits = !!control && submitInPopup(control) && !closestOf(control, 'tr,[role="row"],input,[aria-checked],[aria-pressed]');
  if (!inherits) submitTopic.current = control && submitTopicOf(control);
  const zone = submitFormRoot(formKey) ?? (inherits ? closestOf(control, submitPopupSelector) : (submitTopic.current?.record ?? control));
  submitTopic.zone = zone ? [zone, ...fieldAncestors(zone, 1)] : [];
  return submitTopic.current?.sign ?? null;
}

/** @param {string} key */
function submitFormRoot(key) {
  const fields = [...formState.fields.values()].filter((field) => key && field.id.startsWith(`${key}\n`) && field.el.isConnected);
  const root = fields.length ? (formNativeOwner(fields[0].el) ?? fieldAncestors(fields[0].el).find((a) => fields.every((field) => containsDeep(a, field.wrapper) && a !== field.wrapper))) : null;
  return root && !root.matches("html,body,main") ? root : null;
}

/**
 * The elements whose text is in or beside what was acted on.
 * @param {string} formKey
 */
export function submitBeside(formKey) {
  const zone = submitTopic.zone.find((el) => el.isConnected && !el.matches("html,body,main")) ?? submitFormRoot(formKey);
  const neighbours = zone && zone !== submitTopic.current?.record ? [zone.previousElementSibling, zone.nextElementSibling] : [];
  return new Set([zone, ...neighbours.filter((el) => (el?.textContent ?? "").length < 500)].filter((el) => !!el));
}

/** Whether the control says "Saving…", in any language. */
export function submitTopicWorks() {
  const control = submitTopic.current?.control;
  return !!control?.isConnected && /(…|\.\.\.)$/.test(squash(control.textContent));
}

/**
 * What became of a control that is still in the document. Being disabled or styled anew is no change.
 * @param {SubmitTopic} topic
 * @param {SubmitTopicSign} was
 */
function submitChangeInPlace({ control, record, place }, was) {
  const now = submitSignOf(control);
  const box = control instanceof HTMLInputElement && ["checkbox", "radio"].includes(control.type) ? control : null;
  if (now.state !== was.state && !box) return now.name === was.name ? "flipped" : "changed";
  const moved = control.matches('[draggable="true"],[draggable="true"] *,:not(a,button,input,[role])') && submitPlaceOf(control) !== place;
  // A menu that has closed takes its lines along, and an unmarked remark adds some.
  const rewritten = was.lines.some((line) => !now.lines.includes(line)) && now.lines.some((line) => !was.lines.includes(line));
  const hidden = !!record && !isRendered(record) && !submitInPopup(record);
  if (moved || now.name !== was.name || rewritten || hidden) return "changed";
  return box && now.state !== was.state ? String(box.checked) : "";
}

/**
 * What became of a control and its record: "flipped" for a switch that stands the other way, "changed", or "".
 * A native box that the browser itself has turned gives "true" or "false".
 * @param {SubmitTopicSign} was
 */
export function submitTopicChange(was) {
  if (was.selection?.length && submitRowLeft(was.selection)) return "changed";
  if (submitTopic.current?.control.isConnected) return submitChangeInPlace(submitTopic.current, was);
  const twins = queryAll(`${submitControlSelector},input,[role="switch"],[role="checkbox"],[draggable="true"]`)
    .filter((el) => !el.textContent || squash(el.textContent).slice(0, 200) === was.name)
    .slice(0, 300)
    .map(submitSignOf)
    // A remark that a refusal adds to the record leaves it the same record.
    .filter(({ name, lines }) => name === was.name && was.lines.every((line) => lines.includes(line)));
  if (twins.some(({ state }) => state === was.state)) return "";
  return twins.length === 1 ? "flipped" : "changed";
}

/** The controls that could sign in or out, hidden ones too. */
export function submitLinks() {
  return queryAll('a,button,form[action],input[type="submit"],[role="button"],[role="link"],[role="menuitem"]')
    .slice(0, 2000)
    .map((el) => ({
      name: el.matches("form") ? "" : squash(el.getAttribute("aria-label") || el.textContent || el.getAttribute("value")),
      target: el.getAttribute("href") ?? el.getAttribute("action") ?? el.getAttribute("data-url") ?? "",
      hidden: !isVisible(el),
    }))
    .filter((link) => link.name.length <= 60);
}
