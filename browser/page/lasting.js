// Naming an element so that a later session finds it again.

import { queryAll, squash } from "./dom.js";
import { nameOf } from "./name.js";
import { roleOf } from "./role.js";
import { targetByName, targetByXPath, targetShown } from "./target.js";
import { visibleText } from "./visible.js";

/**
 * @param {Element} el
 * @param {Element[]} found
 */
function lastingAlone(el, found) {
  const shown = found.filter((other) => other === el || targetShown(other));
  return shown.length === 1 && shown[0] === el;
}

/** @param {Element} el */
export function lastingTarget(el) {
  const name = squash(nameOf(el) || visibleText(el));
  // Any other name could be read as a ref, a selector or a quotation.
  const plain = /^[\p{L}\p{N}][^="[\]]*$/u.test(name) && !/^e\d+$/.test(name);
  for (const role of name && name.length <= 80 ? ["", roleOf(el)] : []) {
    if (!lastingAlone(el, targetByName({ kind: "name", pattern: name, role, field: false }).elements)) continue;
    if (!role) return plain ? name : JSON.stringify(name);
    if (/^[a-z]+$/.test(role)) return `${role} ${JSON.stringify(name)}`;
  }
  return lastingSelector(el);
}

/**
 * A selector by each attribute that a developer chose. An id with a number may be another at the next load.
 * @param {Element} el
 */
function lastingByAttribute(el) {
  return ["data-testid", "data-test", "id", "name", "aria-label", "placeholder"].flatMap((name) => {
    const value = el.getAttribute(name) ?? "";
    const chosen = /^[^'\\\n]{1,80}$/.test(value) && (name !== "id" || !/[\d:«]/.test(value));
    return chosen ? [`${CSS.escape(el.localName)}[${name}='${value}']`] : [];
  });
}

/**
 * Paths to the element from each text of the records around it, such as its row's first cell.
 * @param {Element} el
 */
function* lastingByRecord(el) {
  const own = squash(el.textContent ?? "");
  const label = el.getAttribute("aria-label");
  const test = own ? `[normalize-space()='${own}']` : label ? `[@aria-label='${label}']` : "";
  if (`${own}${label}`.includes("'") || own.length > 80) return;
  for (let at = el.parentElement; at && at !== document.body && at.querySelectorAll("*").length <= 100; at = at.parentElement) {
    const texts = document.createTreeWalker(at, NodeFilter.SHOW_TEXT);
    for (let left = 5; left > 0 && texts.nextNode(); ) {
      const text = squash(texts.currentNode.textContent ?? "");
      if (text === own || !/^[^']{2,80}$/.test(text) || !/\p{L}/u.test(text)) continue;
      left--;
      yield `//text()[normalize-space()='${text}']/ancestor::${at.localName}[.//${el.localName}${test}][1]//${el.localName}${test}`;
    }
  }
}

/** @param {Element} el */
export function lastingSelector(el) {
  const css = lastingByAttribute(el).find((selector) => lastingAlone(el, queryAll(selector)));
  if (css) return `css=${css}`;
  for (const path of el.localName.includes(":") ? [] : lastingByRecord(el)) {
    if (lastingAlone(el, targetByXPath(path))) return `xpath=${path}`;
  }
  const steps = [];
  for (let at = /** @type {Element | null} */ (el); at; at = at.parentElement) {
    const [here, tag] = [at, at.localName];
    const anchor = lastingByAttribute(here).find((selector) => lastingAlone(here, queryAll(selector)));
    const twins = [...(at.parentNode?.children ?? [])].filter((other) => other.localName === tag);
    steps.unshift(anchor ?? CSS.escape(tag) + (twins.length > 1 ? `:nth-of-type(${twins.indexOf(at) + 1})` : ""));
    if (anchor) break;
  }
  return `css=${steps.join(" > ")}`;
}
