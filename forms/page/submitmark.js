// How a page marks a text: as a message of some tone, a heading, an item or data.

import { closestOf, squash } from "../../browser/page/dom.js";
import { isRendered } from "../../browser/page/visible.js";
import { formNamesDetour } from "./group.js";
import { fieldWords } from "./text.js";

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
 * Whether an element that is named like a message is one. A class on something
 * that holds fields, or a whole page, only describes its state.
 * @param {Element} el
 * @param {boolean} announced
 */
function submitHoldsMessage(el, announced) {
  const wraps = (el.textContent ?? "").length >= 1500 || el.matches("html,body,main,form");
  if (wraps || [...el.querySelectorAll("input,select,textarea")].some(isRendered)) return false;
  // A coloured panel with a title and buttons of its own is a section of the page.
  const acts = (/** @type {Element} */ button) => /\p{L}{4}/u.test(button.textContent ?? "") && !formNamesDetour(squash(button.textContent));
  return announced || !el.querySelector("h1,h2,h3,h4,h5,h6,legend,header") || ![...el.querySelectorAll("button")].some(acts);
}

/**
 * The mark that an element's naming and colour give a message, or "" if they say nothing.
 * @param {string} naming
 * @param {string} tint
 * @param {string} warning the mark of one
 */
function submitTone(naming, tint, warning) {
  if (/\b(errors?|errorlist|errornote|danger|invalid|fail|failed|failure|destructive|negative|critical)\b/.test(naming)) return "error";
  if (/\b(success|successful|confirmation|thanks|thank|positive)\b/.test(naming)) return "success";
  if (/\b(warning|warn)\b/.test(naming)) return warning;
  return { red: "error", green: "success" }[tint] ?? "";
}

/**
 * The mark of an element that is no message, by its place in the page.
 * @param {Element} el
 * @param {string} inherited
 */
function submitPlaceMark(el, inherited) {
  if (!/^(|data|item)$/.test(inherited)) return inherited;
  if (el.matches('h1,h2,[role="heading"]') && !closestOf(el, "nav,aside,footer,td,li")) return "heading";
  if (el.matches('dialog,[role="dialog"]')) return "";
  const records = el.matches('table:has(> thead, > tbody > tr > th + th),[role="grid"],[role="table"],[role="feed"],[role="log"]');
  if (records || el.matches('nav,aside,body > header,body > footer,[role="navigation"],[role="banner"],[role="contentinfo"]')) return "data";
  return inherited || (el.matches('li,dd,[role="listitem"]') ? "item" : "");
}

/**
 * How el presents its content, given the mark that it inherits.
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 * @param {string} inherited
 */
export function submitMark(el, style, inherited) {
  const naming = submitNaming(el);
  const announced = el.matches('[role="alert"],[role="status"],[role="alertdialog"],output,[aria-live="polite"],[aria-live="assertive"]');
  if (announced || /\b(toast|snackbar|flash|notice|notification|alert|callout)\b/.test(naming)) {
    if (!submitHoldsMessage(el, announced)) return submitPlaceMark(el, inherited);
    // A toast may warn of anything, so it is left to its words.
    const tone = submitTone(naming, submitHue(style.backgroundColor) || submitHue(style.color), "live");
    return tone || (/^(error|success)$/.test(inherited) ? inherited : "live");
  }
  if (/\b(badge|pill|chip|tag)\b/.test(naming)) return inherited || "data";
  if (el.matches("a")) return inherited;
  const tone = inherited === "data" ? "" : submitTone(naming, "", "red");
  return tone && submitHoldsMessage(el, false) ? tone : submitPlaceMark(el, inherited);
}


