// The page as a witness: its text, and how each piece of it is presented.

import { challengeKind } from "../../browser/page/challenge.js";
import { allRoots, childrenOf, closestOf, parentOf, queryAll, squash } from "../../browser/page/dom.js";
import { refOf } from "../../browser/page/runtime.js";
import { isDisabled, isRendered, isVisible, visibleConceals } from "../../browser/page/visible.js";
import { watchIsRestless } from "../../browser/page/watch.js";
import { fieldErrorElements } from "./errors.js";
import { formButtonName, formButtonSelector, formIsSubmitButton, formNamesDetour, formNativeOwner } from "./group.js";
import { formState } from "./scan.js";
import { submitBeside, submitLinks, submitTopic, submitTopicBegin, submitTopicChange, submitTopicWorks } from "./submittopic.js";
import { fieldAncestors, fieldIsRed, fieldLooksLikeError, fieldWords } from "./text.js";
/** @import { SubmitTopicSign } from "./submittopic.js" */

/** @typedef {{text: string, mark: string, near?: boolean, redrawn?: boolean}} SubmitNotice */

const submitMaxNotices = 1500;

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
 * The words that a developer gave an element. Utility classes that apply only
 * in some state, like "aria-invalid:ring", say nothing about now.
 * @param {Element} el
 */
function submitNaming(el) {
  if (!el.hasAttributes()) return "";
  const classes = [...el.classList].filter((name) => !/[:[]|^ng-|boundary/i.test(name));
  const variants = ["id", "data-type", "data-variant", "data-status", "data-state", "data-severity", "variant", "status"].map((name) => el.getAttribute(name) ?? "");
  return fieldWords([...classes, ...variants, el.localName.includes("-") ? el.localName : ""].join(" "));
}

/**
 * "red" or "green" for a colour that is clearly one of them, pale tints included.
 * @param {string} color
 */
function submitHue(color) {
  const [x, y, z, alpha = 1] = (color.match(/-?[\d.]+/g) ?? []).map(Number);
  if (alpha < 0.05) return "";
  if (color.startsWith("oklch")) return y < 0.012 ? "" : z < 35 ? "red" : z > 135 && z < 170 ? "green" : "";
  if (!color.startsWith("rgb")) return "";
  const redness = x - Math.max(y, z);
  if (redness >= 10 && Math.abs(y - z) < redness * 0.4) return "red";
  return y - x >= 10 && y - z >= 8 ? "green" : "";
}

/**
 * How el presents its content, given the mark that it inherits.
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 * @param {string} inherited
 */
function submitMark(el, style, inherited) {
  const naming = submitNaming(el);
  const announced = el.matches('[role="alert"],[role="status"],[role="alertdialog"],output,[aria-live="polite"],[aria-live="assertive"]');
  const live = announced || /\b(toast|snackbar|flash|notice|notification|alert|callout)\b/.test(naming);
  const bad = /\b(errors?|errorlist|errornote|danger|invalid|fail|failed|failure|destructive|negative|critical)\b/.test(naming);
  const good = /\b(success|successful|confirmation|thanks|thank|positive)\b/.test(naming);
  const warns = /\b(warning|warn)\b/.test(naming);
  if (!live && /\b(badge|pill|chip|tag)\b/.test(naming)) return inherited || "data";
  if (!live && el.matches("a")) return inherited;
  // A class on something that holds fields, or a whole page, describes its state and is no message.
  const message = (live || bad || good || warns) && (el.textContent ?? "").length < 1500 && !el.matches("html,body,main,form") && ![...el.querySelectorAll("input,select,textarea")].some(isRendered);
  // A coloured panel with a title and buttons of its own is a section of the page.
  const panel = message && !announced && !!el.querySelector("h1,h2,h3,h4,h5,h6,legend,header") && [...el.querySelectorAll("button")].some((button) => /\p{L}{4}/u.test(button.textContent ?? "") && !formNamesDetour(squash(button.textContent)));
  if (message && !panel && (inherited !== "data" || live)) {
    const tint = live ? submitHue(style.backgroundColor) || submitHue(style.color) : "";
    if (good && !bad) return "success";
    if (bad || (tint === "red" && !warns)) return "error";
    if (warns) return "red";
    if (tint === "green") return "success";
    return inherited === "error" || inherited === "success" ? inherited : "live";
  }
  if (inherited && inherited !== "data" && inherited !== "item") return inherited;
  if (el.matches('h1,h2,[role="heading"]') && !closestOf(el, "nav,aside,footer,td,li")) return "heading";
  if (el.matches('dialog,[role="dialog"]')) return "";
  const records = el.matches('table:has(> thead, > tbody > tr > th + th),[role="grid"],[role="table"],[role="feed"],[role="log"]');
  return records || el.matches('nav,aside,body > header,body > footer,[role="navigation"],[role="banner"],[role="contentinfo"]') ? "data" : inherited || (el.matches('li,dd,[role="listitem"]') ? "item" : "");
}

/**
 * Whether an element has words of its own, so that its inline children are parts of a sentence.
 * @param {Element | null} el
 */
function submitHasLooseText(el) {
  return !!el && [...childrenOf(el)].some((child) => child instanceof Text && /\p{L}/u.test(child.data));
}

/**
 * Whether el is a button, or a link that stands by itself. Their texts name things, and tell nothing.
 * @param {Element} el
 * @param {string} outer the mark around it
 */
function submitIsControl(el, outer) {
  if (el.matches('button,[role="button"],[role="tab"],[role="menuitem"],summary')) return true;
  // A summary of errors is a list of links.
  return el.matches("a[href]") && outer !== "error" && (!submitHasLooseText(parentOf(el)) || submitFollowsMessage(el));
}

/**
 * Whether a link stands after the last full stop of its block, as the "Undo" of a message does.
 * @param {Element} link
 */
function submitFollowsMessage(link) {
  const before = link.previousSibling;
  const last = [...(link.parentNode?.childNodes ?? [])].findLast((node) => node.textContent?.trim());
  return last === link && before instanceof Text && /\p{Sentence_Terminal}\s*$/u.test(before.data);
}

/**
 * The visible text below root, a notice for each block and each marked part.
 * @param {Element} root
 * @param {string} inherited
 * @param {Set<Element>} skipped
 * @param {Set<Element>} [beside] the form or the control's record, and their neighbours
 */
export function submitNotices(root, inherited, skipped, beside) {
  /** @type {SubmitNotice[]} */
  const notices = [];
  let text = "";
  let red = 0;
  let near = 0;
  let linked = 0;
  /** @param {string} mark */
  const flush = (mark) => {
    const line = squash(text);
    // A line that is mostly links leads somewhere, and reports nothing.
    if (linked * 2 > line.length && /^(|item)$/.test(mark)) mark = "data";
    const reddened = red * 2 > line.length && /^(|heading|live|item)$/.test(mark);
    // Past the limit only marked text is kept: toasts come last in a document.
    if (/[\p{L}\p{N}✓✔]/u.test(line) && notices.length < submitMaxNotices * (/^(|data|item)$/.test(mark) ? 1 : 2)) {
      notices.push({ text: line.slice(0, 500).toWellFormed(), mark: reddened ? (mark === "live" ? "error" : "red") : mark, near: near > 0 });
    }
    [text, red, linked] = ["", 0, 0];
  };
  /**
   * @param {Element} el
   * @param {string} outer
   */
  const visit = (el, outer) => {
    if (skipped.has(el) || /^(script|style|noscript|select|textarea|iframe|svg|template|head)$/.test(el.localName)) return;
    if (el instanceof HTMLElement && el.isContentEditable) return;
    const style = getComputedStyle(el);
    // What is fading in is still transparent.
    if (visibleConceals(el, style) && (style.display === "none" || !el.getAnimations().length)) return;
    const label = el.localName === "label" && (!fieldLooksLikeError(el) || !!parentOf(el)?.matches('[class*="with_errors"]'));
    // In the row that was acted on, text may well be about the action.
    const mark = label || submitIsControl(el, outer) ? "data" : el === submitTopic.current?.record ? "item" : submitMark(el, style, outer);
    const apart = /^(|item|data)$/.test(outer) && !submitHasLooseText(parentOf(el));
    const breaks = mark !== outer || apart || /^(br|button)$/.test(el.localName) || !/^(inline|contents)/.test(style.display);
    if (beside && !el.childElementCount && watchIsRestless(el)) return;
    if (breaks) flush(outer);
    near += Number(beside?.has(el) ?? false);
    const folded = el instanceof HTMLDetailsElement && !el.open;
    for (const child of childrenOf(el)) {
      if (child instanceof Element) {
        if (!folded || child.localName === "summary") visit(child, mark);
      } else if (child instanceof Text && style.visibility === "visible" && !folded) {
        text += child.data;
        if (closestOf(el, "a[href]")) linked += child.data.trim().length;
        if (child.data.trim() && !el.matches("a,button") && fieldIsRed(el)) red += child.data.trim().length;
      }
    }
    if (breaks) flush(mark);
    near -= Number(beside?.has(el) ?? false);
  };
  visit(root, inherited);
  flush(inherited);
  return notices;
}

/** @param {SubmitNotice} notice */
export function submitIsMessage(notice) {
  return /^(live|success|error)$/.test(notice.mark);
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
  for (const notice of notices) notice.redrawn = submitDrawn.notices.has(notice.text);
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
