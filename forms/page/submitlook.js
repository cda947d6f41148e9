// The page as a witness: its text, and how each piece of it is presented.

import { challengeKind } from "../../browser/page/challenge.js";
import { allRoots, closestOf, parentOf, queryAll, squash } from "../../browser/page/dom.js";
import { refOf } from "../../browser/page/runtime.js";
import { isDisabled, isRendered, isVisible } from "../../browser/page/visible.js";
import { fieldErrorElements } from "./errors.js";
import { formButtonName, formButtonSelector, formIsSubmitButton, formNativeOwner } from "./group.js";
import { formState } from "./scan.js";
import { submitMark } from "./submitmark.js";
import { submitIsMessage, submitNotices } from "./submitnotices.js";
import { submitBeside, submitLinks, submitTopicBegin, submitTopicChange, submitTopicWorks } from "./submittopic.js";
import { fieldAncestors } from "./text.js";
/** @import { SubmitNotice } from "./submitnotices.js" */
/** @import { SubmitTopicSign } from "./submittopic.js" */

/** What has been drawn since the submit, including messages that are gone again. */
const submitDrawn = {
  /** @type {MutationObserver | null} */
  observer: null,
  /** @type {Map<string, SubmitNotice>} */
  notices: new Map(),
  /** @type {string[]} the values being submitted */
  typed: [],
  /** When one of them was last drawn. */
  valuesAt: 0,
};

/**
 * Whether an element is in a small box that floats over the page, as a toast does that nothing marks as one.
 * @param {Element} el
 */
function submitFloats(el) {
  const box = [el, ...fieldAncestors(el, 4)].find((a) => getComputedStyle(a).position === "fixed");
  return !!box && (box.textContent ?? "").length < 300 && !box.querySelector("nav,input,select,textarea") && !closestOf(el, '[role="tooltip"],[role="menu"],[role="listbox"]');
}

/**
 * Keeps the marked messages that a change has drawn, and short texts that it drew by themselves.
 * @param {MutationRecord[]} records
 */
function submitNoteDrawn(records) {
  // A class on the form or the body draws nothing anew; one on a message may show it.
  const written = new Set(records.flatMap((r) => (r.type === "attributes" ? [] : [r.type === "childList" ? r.target : r.target.parentNode, ...r.addedNodes])));
  const drawn = records.flatMap((r) => (r.type === "childList" ? [...r.addedNodes] : (r.target.textContent ?? "").length < 300 ? [r.target] : []));
  const values = records.flatMap((r) => (r.type === "childList" ? [...r.addedNodes] : r.type === "characterData" ? [r.target] : []));
  if (values.some((node) => submitDrawn.typed.some((value) => node.textContent?.includes(value)))) submitDrawn.valuesAt = Date.now();
  for (const el of [...new Set(drawn.map((node) => (node instanceof Element ? node : parentOf(node))))].slice(0, 40)) {
    if (!el?.isConnected || !isRendered(el) || (el.textContent ?? "").length > 20000) continue;
    const inherited = fieldAncestors(el, 4).reduceRight((mark, a) => submitMark(a, getComputedStyle(a), mark), "");
    for (const notice of submitNotices(el, inherited, new Set())) {
      const alone = notice.mark !== "data" && (el.textContent ?? "").length < 300 && written.has(el);
      notice.near = alone && !notice.mark && submitFloats(el);
      if ((alone || submitIsMessage(notice)) && submitDrawn.notices.size < 200) submitDrawn.notices.set(notice.text, notice);
    }
  }
}

/**
 * Reads the page, after a scan of its forms. With begin set, it starts to note
 * what is drawn from now on.
 * @param {{begin: boolean, typed: string[], form: string, control: Element | null, topic: SubmitTopicSign | null, account: boolean}} asked
 *   typed are the values being submitted, and form the key of their form; topic is what an earlier look said of the control
 */
export function submitLook({ begin, typed, form, control, topic, account }) {
  const root = document.documentElement;
  // Chrome draws its own page for an error status without a body.
  if (innerWidth <= 1 || innerHeight <= 1 || !root || location.protocol === "chrome-error:") return { notices: [] };
  const fieldErrors = new Set([...formState.fields.values()].filter((field) => field.el.isConnected).flatMap(fieldErrorElements));
  const sign = begin ? submitTopicBegin(control, form) : null;
  const notices = submitNotices(root, "", fieldErrors, submitBeside(form));
  if (begin) {
    submitEnd();
    submitDrawn.typed = typed.map((value) => value.trim().slice(0, 30)).filter((value) => value.length > 2);
    submitDrawn.observer = new MutationObserver(submitNoteDrawn);
    for (const scope of allRoots()) {
      submitDrawn.observer.observe(scope, { subtree: true, childList: true, characterData: true, attributeFilter: ["hidden", "open", "class", "style"] });
    }
  }
  const shown = new Set(notices.map((notice) => notice.text));
  for (const notice of notices) {
    const drawn = submitDrawn.notices.get(notice.text);
    Object.assign(notice, { redrawn: !!drawn, near: notice.near || !!drawn?.near });
  }
  const buttons = queryAll(formButtonSelector)
    .slice(0, 300)
    .filter((el) => el instanceof HTMLElement)
    .filter((el) => isVisible(el) && !closestOf(el, "nav,body > header,body > footer"));
  /** @param {Element} form */
  const holdsValues = (form) => {
    const hidden = [...form.querySelectorAll('input[type="hidden"]')].map((input) => input.getAttribute("value"));
    return typed.filter((value) => hidden.includes(value)).length * 2 > typed.length;
  };
  const tied = [...fieldErrors].map((el) => squash(el.textContent));
  return {
    visible: true,
    notices,
    topic: sign,
    change: topic ? submitTopicChange(topic) : "",
    boxes: topic ? queryAll('input[type="checkbox"],input[type="radio"]').map((el) => el.matches(":checked")) : [],
    valuesAt: submitDrawn.valuesAt,
    links: account ? submitLinks() : [],
    inputs: queryAll('input:not([type="hidden"],[type="checkbox"]),textarea').filter(isRendered).map((el) => el.getAttribute("type") ?? ""),
    dialogs: queryAll('dialog,[role="dialog"],[role="alertdialog"]').filter(isVisible).length,
    wall: !begin && challengeKind() === "wall",
    gone: [...submitDrawn.notices.values()].filter((notice) => submitIsMessage(notice) && !shown.has(notice.text) && !tied.some((text) => text.includes(notice.text))),
    buttons: buttons.map((el) => ({ ref: refOf(el), name: formButtonName(el), disabled: isDisabled(el) })),
    asks: buttons.some((el) => {
      const form = formIsSubmitButton(el) && formNativeOwner(el);
      return form && holdsValues(form) && !/resend|again|undo/i.test(formButtonName(el));
    }),
    stepper: queryAll('[aria-current="step"]').some(isVisible),
    busy: queryAll('[aria-busy="true"],[role="progressbar"]:not([aria-valuenow]),progress:not([value]),[class*="spinner" i]').filter(isVisible).length + Number(submitTopicWorks()),
  };
}

/** Stops noting what is drawn. */
export function submitEnd() {
  submitDrawn.observer?.disconnect();
  submitDrawn.observer = null;
  submitDrawn.notices.clear();
  submitDrawn.valuesAt = 0;
}
