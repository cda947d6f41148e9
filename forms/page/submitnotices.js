// A page's text, cut into notices.

import { childrenOf, closestOf, parentOf, squash } from "../../browser/page/dom.js";
import { runtimeOnce } from "../../browser/page/runtime.js";
import { isRendered, visibleConceals } from "../../browser/page/visible.js";
import { watchIsRestless } from "../../browser/page/watch.js";
import { submitMark } from "./submitmark.js";
import { submitTopic } from "./submittopic.js";
import { fieldIsRed, fieldLooksLikeError } from "./text.js";

/** @typedef {{text: string, mark: string, near?: boolean, redrawn?: boolean}} SubmitNotice */

const submitMaxNotices = 1500;

/**
 * Whether an element has words of its own, so that its inline children are parts of a sentence.
 * @param {Element | null} el
 */
function submitHasLooseText(el) {
  return !!el && [...childrenOf(el)].some((child) => child instanceof Text && /\p{L}/u.test(child.data));
}

/**
 * Whether an element stands among words. Its siblings are looked at once, since a table may have thousands.
 * @param {Element} el
 */
function submitIsAmongWords(el) {
  return runtimeOnce(submitHasLooseText, parentOf(el));
}

/**
 * Whether el is a button, or a link that stands by itself. Their texts name things, and tell nothing.
 * @param {Element} el
 * @param {string} outer the mark around it
 */
function submitIsControl(el, outer) {
  if (el.matches('button,[role="button"],[role="tab"],[role="menuitem"],summary')) return true;
  // A summary of errors is a list of links.
  return el.matches("a[href]") && outer !== "error" && (!submitIsAmongWords(el) || runtimeOnce(submitAfterMessage, el.parentNode) === el);
}

/**
 * What stands after the last full stop of a block, as the "Undo" of a message does.
 * @param {Node | null} block
 */
function submitAfterMessage(block) {
  const line = [...(block?.childNodes ?? [])].filter((node) => node.textContent?.trim() && (!(node instanceof Element) || isRendered(node)));
  const last = line.pop();
  return /\p{Sentence_Terminal}\P{L}*$/u.test(line.map((node) => node.textContent).join("")) ? last : undefined;
}

/**
 * The style of an element that shows text of the page's own, or null.
 * @param {Element} el
 */
function submitShownStyle(el) {
  if (/^(script|style|noscript|select|textarea|iframe|svg|template|head)$/.test(el.localName)) return null;
  if (el instanceof HTMLElement && el.isContentEditable) return null;
  const style = getComputedStyle(el);
  // What is fading in is still transparent.
  return visibleConceals(el, style) && (style.display === "none" || !el.getAnimations().length) ? null : style;
}

/**
 * What an element says to those who hear the page: the name of an icon, or the text of an alert that is out of sight.
 * @param {Element} el
 */
function submitUnseenText(el) {
  if (!el.matches('svg[aria-label],[role="alert"]') || !el.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return "";
  return squash(el.getAttribute("aria-label") ?? el.textContent).slice(0, 200).toWellFormed();
}

/**
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 * @param {string} outer the mark around it
 */
function submitOwnMark(el, style, outer) {
  const label = el.localName === "label" && (!fieldLooksLikeError(el) || !!parentOf(el)?.matches('[class*="with_errors"]'));
  if (label || submitIsControl(el, outer)) return "data";
  // In the row that was acted on, text may well be about the action.
  return el === submitTopic.current?.record ? "item" : submitMark(el, style, outer);
}

/**
 * Whether an element's text is a line of its own, and no part of a sentence.
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 * @param {string} outer the mark around it
 */
function submitStandsApart(el, style, outer) {
  const alone = /^(|item|data)$/.test(outer) && !submitIsAmongWords(el);
  return alone || /^(br|button)$/.test(el.localName) || !/^(inline|contents)/.test(style.display);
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
   * @param {string} data
   */
  const write = (el, data) => {
    text += data;
    if (closestOf(el, "a[href]")) linked += data.trim().length;
    if (data.trim() && !el.matches("a,button") && fieldIsRed(el)) red += data.trim().length;
  };
  /**
   * @param {Element} el
   * @param {string} outer
   */
  const visit = (el, outer) => {
    const style = skipped.has(el) ? null : submitShownStyle(el);
    const unseen = style ? "" : submitUnseenText(el);
    if (unseen && !skipped.has(el)) notices.push({ text: unseen, mark: "item" });
    if (!style) return;
    const mark = submitOwnMark(el, style, outer);
    const breaks = mark !== outer || submitStandsApart(el, style, outer);
    if (beside && !el.childElementCount && watchIsRestless(el)) return;
    if (breaks) flush(outer);
    const close = Number(!!beside?.has(el));
    near += close;
    if (mark === "error" && !/\p{L}/u.test(el.textContent ?? "")) write(el, el.getAttribute("title") ?? "");
    const folded = el instanceof HTMLDetailsElement && !el.open;
    for (const child of childrenOf(el)) {
      if (child instanceof Element) {
        if (!folded || child.localName === "summary") visit(child, mark);
      } else if (child instanceof Text && style.visibility === "visible" && !folded) {
        write(el, child.data);
      }
    }
    if (breaks) flush(mark);
    near -= close;
  };
  visit(root, inherited);
  flush(inherited);
  return notices;
}

/** @param {SubmitNotice} notice */
export function submitIsMessage(notice) {
  return /^(live|success|error)$/.test(notice.mark);
}


