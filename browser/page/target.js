// Finding the elements that a target names.

import { allRoots, closestOf, containsDeep, describe, parentOf, queryAll, squash, walkElements } from "./dom.js";
import { inputLabels, inputTypable } from "./input.js";
import { nameOf } from "./name.js";
import { recordRef } from "./record.js";
import { roleIsWidget, roleOf } from "./role.js";
import { secretVeil, secretVeiled } from "./secret.js";
import { isRendered, isVisible, visibleText } from "./visible.js";

/** @typedef {{kind: "css" | "xpath" | "name", pattern: string, role: string, field: boolean, row?: string}} TargetQuery */

/** How well an element answers to a name; the lowest rank that has any match wins. */
const targetRank = { field: 0, widget: 1, text: 2, fieldStart: 3, widgetStart: 4, textStart: 5, hidden: 6, near: 7 };

/**
 * Text as it is compared: without case, typographic variants, or ornaments at its ends.
 * @param {string} text
 */
function targetFold(text) {
  const plain = squash((secretVeil.length ? secretVeiled(text) : text).normalize("NFKC").replace(/[\u00ad\u200b\u200e\u200f]/g, ""))
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
  return plain.replace(/^[\s*←‹«<\p{So}]+|[\s*:.!→›»>\p{So}\ufe0f]+$/gu, "") || plain;
}

/**
 * Whether text starts with the wanted words. "Save" may stand for "Save draft", never for "Don't save".
 * @param {string} text
 * @param {string} wanted
 */
function targetStarts(text, wanted) {
  return text.startsWith(wanted) && !/^(?:[\p{L}\p{N}\p{M}]|[.,]\d)/u.test(text.slice(wanted.length));
}

/** @param {Element} el */
export function targetShown(el) {
  if (innerWidth <= 1 || innerHeight <= 1) return false;
  return isVisible(el) || inputLabels(el).some(isVisible);
}

/**
 * @param {string} xpath
 * @returns {Element[]}
 */
export function targetByXPath(xpath) {
  /** @type {Set<Element>} */
  const found = new Set();
  for (const root of allRoots()) {
    // A shadow root cannot be a context node, but a path from its child starts at it.
    const context = root instanceof ShadowRoot ? root.firstElementChild : root;
    if (!context) continue;
    const result = document.evaluate(xpath, context, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    for (let i = 0; i < result.snapshotLength; i++) {
      const node = result.snapshotItem(i);
      const el = node instanceof Attr ? node.ownerElement : node instanceof Element ? node : node?.parentElement;
      if (el) found.add(el);
    }
  }
  return [...found];
}

/**
 * @param {Element} el
 * @param {string} wanted
 * @param {TargetQuery} query
 * @param {number} best the best rank so far
 * @returns {number | undefined}
 */
function targetRankOf(el, wanted, query, best) {
  const role = roleOf(el);
  if (query.role && role !== query.role && el.localName !== query.role) return undefined;
  const typable = inputTypable(el);
  const widget = typable || roleIsWidget(role) || el.localName === "summary";
  const content = el.textContent ?? "";
  const names = [];
  if (widget || el.matches("[aria-label], [aria-labelledby], [alt], [title], table, fieldset")) names.push(nameOf(el));
  if (typable) names.push(el.getAttribute("placeholder") ?? "");
  else if (content.length < 2000 && targetFold(content).replaceAll(" ", "").includes(wanted.replaceAll(" ", ""))) {
    names.push(isRendered(el) ? visibleText(el) : content);
  }
  const folded = names.map(targetFold).filter(Boolean);
  const exact = folded.includes(wanted);
  if (!exact && !folded.some((name) => targetStarts(name, wanted))) {
    const words = wanted.split(" ").filter((word) => word.length > 2 || word === wanted);
    const near = best >= targetRank.near && widget && folded.some((name) => words.some((word) => name.includes(word)));
    return near && targetShown(el) ? targetRank.near : undefined;
  }
  if (!targetShown(el)) return exact && widget ? targetRank.hidden : undefined;
  if (query.field && typable) return exact ? targetRank.field : targetRank.fieldStart;
  if (widget) return exact ? targetRank.widget : targetRank.widgetStart;
  return exact ? targetRank.text : targetRank.textStart;
}

/**
 * Drops matches that are the same thing as another: a wrapper around a match,
 * a second link to the same place, and what lies behind a modal dialog.
 * @param {Element[]} elements
 */
function targetDistinct(elements) {
  if (elements.length < 2 || elements.length > 200) return elements;
  const inner = elements.filter((el) => !elements.some((other) => other !== el && containsDeep(el, other)));
  const modal = queryAll("dialog:modal, [aria-modal=true]").findLast(isVisible);
  const reachable = inner.filter((el) => (modal ? containsDeep(modal, el) : !closestOf(el, "[inert]")));
  const left = reachable.length ? reachable : inner;
  const places = new Set(left.map((el) => (el instanceof HTMLAnchorElement && /^https?:[^#]*$/.test(el.href) ? el.href : el)));
  return places.size === 1 && !places.has(location.href) ? left.slice(0, 1) : left;
}

/**
 * @param {TargetQuery} query
 * @returns {{rank: number, elements: Element[]}}
 */
export function targetByName(query) {
  const wanted = targetFold(query.pattern);
  let best = { rank: Infinity, elements: /** @type {Element[]} */ ([]) };
  walkElements(document.body ?? document, (el) => {
    if (/^(?:script|style|noscript|template)$/.test(el.localName)) return false;
    const rank = targetRankOf(el, wanted, query, best.rank);
    if (rank === undefined || rank > best.rank) return true;
    if (rank < best.rank) best = { rank, elements: [] };
    best.elements.push(el);
    return true;
  });
  const found = query.row ? targetInRow(best.elements, targetFold(query.row)) : best.elements;
  if (query.row && !(found.length && best.rank < targetRank.near)) {
    // In a row, a control that has no name goes by its role: `Mug / checkbox`.
    const ofRole = queryAll("a[href], button, input, select, textarea, [role]").filter((el) => roleOf(el) === wanted && (targetShown(el) || isRendered(el)));
    const own = targetInRow(ofRole, targetFold(query.row));
    if (own.length) return { rank: targetRank.widget, elements: own };
  }
  return { rank: best.rank, elements: targetDistinct(found) };
}

/**
 * Those of some like elements whose own row has a part that reads exactly as wanted. A row
 * is the first table row or list item around one, and never holds a second.
 * @param {Element[]} elements
 * @param {string} wanted
 */
function targetInRow(elements, wanted) {
  /** @type {Map<Element, number>} */
  const holds = new Map();
  for (const el of elements) for (let at = parentOf(el); at; at = parentOf(at)) holds.set(at, (holds.get(at) ?? 0) + 1);
  /** @param {Element} part */
  const reads = (part) => part.textContent.length < 2000 && targetFold(part.textContent) === wanted && isVisible(part);
  return elements.filter((el) => {
    let row = el;
    for (let at = parentOf(el); at && holds.get(at) === 1 && !at.matches("main,body,table,ul,ol"); at = parentOf(at)) {
      row = at;
      if (at.matches("tr,li,article,section,fieldset,[role=row],[role=listitem]")) break;
    }
    // With nothing to mark the row of a lone match, it might be taken to reach over other records.
    const bounded = elements.length > 1 || row.matches("tr,li,[role=row],[role=listitem]");
    return (bounded && queryAll("*", row).some(reads)) || targetFold(targetContext(el)) === wanted;
  });
}

/**
 * The best matches in this frame.
 * @param {TargetQuery} query
 * @param {number} limit how many to describe
 */
export function targetMatches(query, limit) {
  let rank = 0;
  let elements;
  if (query.kind === "name") {
    ({ rank, elements } = targetByName(query));
  } else {
    try {
      elements = query.kind === "css" ? queryAll(query.pattern) : targetByXPath(query.pattern);
    } catch {
      return { invalid: true };
    }
    const shown = elements.filter(targetShown);
    if (shown.length) elements = shown;
    else rank = targetRank.hidden;
  }
  if (!elements.length) return {};
  const matches = elements.slice(0, limit).map((el) => ({ ...describe(el), ref: recordRef(el), within: elements.length > 1 ? targetContext(el) : "" }));
  return { rank, total: elements.length, matches };
}

/**
 * The nearest text around an element, which tells one "Edit" button from the next.
 * @param {Element} el
 */
function targetContext(el) {
  const own = visibleText(el);
  for (let at = parentOf(el); at && at !== document.body; at = parentOf(at)) {
    if (at.querySelectorAll("*").length > 100) break;
    const text = squash(visibleText(at).replace(own, ""));
    if (text.length > 8 || (text && at.matches("tr, li, [role=row]"))) return text.slice(0, 300).toWellFormed();
  }
  return "";
}

/**
 * Whether this frame shows the text, in any case and spacing.
 * @param {string} text
 */
export function targetTextShown(text) {
  return innerWidth > 1 && innerHeight > 1 && targetFold(`(${visibleText(document)})`).includes(targetFold(text));
}
