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

/**
 * Whether a text stands for itself in a target. Any other could be read as a ref, a selector or a quotation.
 * @param {string} text
 */
function lastingPlain(text) {
  return /^[\p{L}\p{N}][^="[\]]*$/u.test(text) && !/^e\d+$/.test(text);
}

/**
 * Whether a text has the look of an id, a date or a time, which another run will not show.
 * @param {string} text
 */
function lastingGenerated(text) {
  return /\d[-:/]\d/.test(text) || /^(?=.*\d[a-z])[\w-]{8,}$/i.test(text);
}

/** @param {Element} el */
export function lastingTarget(el) {
  const name = squash(nameOf(el) || visibleText(el));
  const byRole = lastingGenerated(name) && lastingInRow(el, [roleOf(el)]);
  if (byRole) return byRole;
  for (const role of name && name.length <= 80 ? ["", roleOf(el)] : []) {
    if (!lastingAlone(el, targetByName({ kind: "name", pattern: name, role, field: false }).elements)) continue;
    if (!role) return lastingPlain(name) ? name : JSON.stringify(name);
    if (/^[a-z]+$/.test(role)) return `${role} ${JSON.stringify(name)}`;
  }
  return lastingChosen(el) || lastingInRow(el, [name, roleOf(el)]) || lastingSelector(el);
}

/**
 * A target such as `Mug / Delete`, or "".
 * @param {Element} el
 * @param {string[]} names what it may be called in its row
 */
function lastingInRow(el, names) {
  const usable = names.filter((name) => lastingPlain(name) && name.length <= 80 && !name.includes(" / "));
  for (const { text: row } of lastingTexts(el).filter(({ text }) => lastingPlain(text))) {
    const name = usable.find((pattern) => lastingAlone(el, targetByName({ kind: "name", pattern, role: "", field: false, row }).elements));
    if (name) return `${row} / ${name}`;
  }
  return "";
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
 * A target by such an attribute, or "".
 * @param {Element} el
 */
function lastingChosen(el) {
  const css = lastingByAttribute(el).find((selector) => lastingAlone(el, queryAll(selector)));
  return css ? `css=${css}` : "";
}

/**
 * The first texts of each record around the element, such as its row's cells. The nearest come first, and generated ones last.
 * @param {Element} el
 */
function lastingTexts(el) {
  const own = squash(el.textContent ?? "");
  const found = [];
  for (let at = el.parentElement; at && at !== document.body && at.querySelectorAll("*").length <= 100; at = at.parentElement) {
    const texts = document.createTreeWalker(at, NodeFilter.SHOW_TEXT);
    for (let left = 5; left > 0 && texts.nextNode(); ) {
      const text = squash(texts.currentNode.textContent ?? "");
      if (text === own || !/^.{2,80}$/.test(text) || !/\p{L}/u.test(text)) continue;
      left--;
      found.push({ text, record: at.localName, generated: lastingGenerated(text) || !!texts.currentNode.parentElement?.closest("time") });
    }
    if (at.matches("tr, [role=row]")) break;
  }
  return found.sort((a, b) => Number(a.generated) - Number(b.generated));
}

/**
 * Paths to the element from each of those texts.
 * @param {Element} el
 */
function lastingByRecord(el) {
  const own = squash(el.textContent ?? "");
  const label = el.getAttribute("aria-label");
  const step = el.localName + (own ? `[normalize-space()='${own}']` : label ? `[@aria-label='${label}']` : "");
  if (`${own}${label}`.includes("'") || own.length > 80 || el.localName.includes(":")) return [];
  return lastingTexts(el).flatMap(({ text, record }) => (text.includes("'") ? [] : [`//text()[normalize-space()='${text}']/ancestor::${record}[.//${step}][1]//${step}`]));
}

/** @param {Element} el */
export function lastingSelector(el) {
  const chosen = lastingChosen(el);
  if (chosen) return chosen;
  const path = lastingByRecord(el).find((candidate) => lastingAlone(el, targetByXPath(candidate)));
  if (path) return `xpath=${path}`;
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
