// Which fields hold a secret: by what the field is called, by what it holds, and by the fields around it.
// The words are those of extract/value, which judges names in the same way outside a page.

import { closestOf, parentOf, queryAll, squash } from "./dom.js";
import { nameLabels, nameReferences } from "./name.js";
import { secretAround, secretIsAskedCode, secretIsBox, secretIsCardCode } from "./secret_neighbours.js";
import { secretCardDigits, secretMaxName, secretWords } from "./secret_words.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} SecretControl */
/** @typedef {keyof typeof secretWords} SecretRule */

/** A field stays secret when a "show password" button changes its type. @type {WeakSet<Element>} */
export const secretMarked = new WeakSet();

export const secretCache = {
  /** @type {Map<string, boolean>} */
  said: new Map(),
  /** The text inputs of each root in order, as of one call. @type {Map<Node, {list: HTMLInputElement[], at: Map<Element, number>}>} */
  inputs: new Map(),
  call: -1,
};

/**
 * Whether the element holds a password, a card's number or security code, a one-time code, or a key.
 * @param {Element} el
 * @returns {boolean}
 */
export function isSecretField(el) {
  if (!(el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement)) return false;
  if (el.type === "password") secretMarked.add(el);
  if (secretMarked.has(el)) return true;
  if (!secretTakesText(el)) return false;
  if (secretIsDeclared(el) || secretIsCardNumber(el.value) || secretIsNamed(el)) return true;
  if (el instanceof HTMLInputElement && [secretIsBox, secretIsCardCode, secretIsAskedCode].some((rule) => rule(el))) return true;
  return !["", "none"].includes(getComputedStyle(el).getPropertyValue("-webkit-text-security"));
}

/** @param {SecretControl} el */
export function secretTakesText(el) {
  return ["text", "tel", "number", "textarea"].includes(el.type) && el.role !== "button";
}

/** @param {SecretControl} el */
function secretIsDeclared(el) {
  const tokens = el.getAttribute("autocomplete") ?? "";
  // Pages also put this one on ordinary fields, to keep a browser from filling them.
  if (/\bnew-password\b/i.test(tokens)) return !secretAsksOther(el);
  return /\b(cc-number|cc-csc|one-time-code|current-password)\b/i.test(tokens);
}

/**
 * Whether the field is known to ask for a date, a name, a part of an address or the like.
 * @param {SecretControl} el
 */
export function secretAsksOther(el) {
  return secretCalled(el, "plain") || secretCalled(el, "address") || secretCalled(el, "ordinary");
}

/**
 * Text as the patterns want it: folded words, each between spaces.
 * @param {string} text
 */
export function secretSpaced(text) {
  /** @type {Record<string, string>} */
  const plain = { ß: "ss", æ: "ae", œ: "oe", ø: "o", đ: "d", ł: "l", ı: "i", ς: "σ", "'": "", "’": "", "(": " and " };
  const folded = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").normalize("NFKD").toLowerCase()
    .replace(/[\u0300-\u036f]|[\u064b-\u0655]|[\u05b0-\u05bd]|\u00ad/g, "").replace(/[ßæœøđłıς'’(]/g, (c) => plain[c]).normalize("NFC");
  const words = folded.replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\p{Nd}+/gu, " $& ").match(/[\p{L}\p{M}\p{Nd}]+/gu) ?? [];
  return ` ${words.join(" ")} `;
}

/**
 * Whether a name matches a rule. A sentence is no name.
 * @param {string} name
 * @param {SecretRule} rule
 */
export function secretSays(name, rule) {
  if (!name || name.length > 300) return false;
  const key = `${rule} ${name}`;
  let said = secretCache.said.get(key);
  if (said === undefined) {
    const spaced = secretSpaced(name);
    said = spaced.split(" ").length - 2 <= secretMaxName && secretWords[rule].test(spaced) && secretWords[rule].test(spaced.replace(secretWords.mention, " "));
    if (secretCache.said.size > 5000) secretCache.said.clear();
    secretCache.said.set(key, said);
  }
  return said;
}

/**
 * Whether text has a payment card's prefix, length and check digit.
 * @param {string} text
 */
export function secretIsCardNumber(text) {
  const digits = text.length > 30 ? "" : text.replace(/[ -]/g, "");
  if (!secretCardDigits.test(digits)) return false;
  const sum = [...digits].reverse().reduce((total, digit, i) => {
    const n = Number(digit) * (i % 2 ? 2 : 1);
    return total + (n > 9 ? n - 9 : n);
  }, 0);
  return sum % 10 === 0;
}

/**
 * What a person reads as the field's name, and then what the page's code calls it.
 * @param {SecretControl} el
 */
export function secretCaptions(el) {
  const labels = [...nameLabels(el), ...nameReferences(el, "aria-labelledby")].flatMap(secretLabelTexts);
  const own = [el.getAttribute("aria-label") ?? "", ...labels].filter(Boolean);
  return [...(own.length ? own : [secretTextBefore(el)]), el.placeholder, el.title, el.name, el.id].filter(Boolean);
}

/**
 * A label's text, and its first words alone: help that follows them can make a sentence of it.
 * @param {Element} label
 */
function secretLabelTexts(label) {
  const texts = [];
  const walker = document.createTreeWalker(label, NodeFilter.SHOW_TEXT);
  while (texts.length < 20 && walker.nextNode()) {
    const text = squash(walker.currentNode.nodeValue ?? "");
    if (text && !walker.currentNode.parentElement?.closest("textarea,select,style,script")) texts.push(text);
  }
  const whole = texts.join(" ");
  return whole.length > 40 ? [texts[0], whole] : [whole];
}

/**
 * The nearest text before a node, unless another control stands between.
 * @param {Node} start
 */
export function secretTextBefore(start) {
  const controls = "input:not([type=hidden]),select,textarea,button,a[href]";
  /** @type {Node | null} */
  let node = start;
  for (let steps = 0; node && steps < 12; steps++) {
    if (!node.previousSibling) {
      node = parentOf(node);
      continue;
    }
    node = node.previousSibling;
    if (node instanceof Element && node.matches("style,script")) continue;
    if (node instanceof Element && (node.matches(`${controls},h1,h2,h3`) || node.querySelector("input:not([type=hidden]),select,textarea"))) return "";
    const text = node instanceof Comment ? "" : squash((node.textContent ?? "").slice(0, 2000));
    if (text) return text;
  }
  return "";
}

/**
 * The name of the group that a field stands in.
 * @param {Element} el
 */
export function secretGroupCaption(el) {
  const group = closestOf(el, "fieldset,[role=group]");
  if (!group) return "";
  const naming = nameReferences(group, "aria-labelledby")[0] ?? group.querySelector("legend");
  return group.getAttribute("aria-label") ?? squash(naming?.textContent ?? "");
}

/** @param {SecretControl} el */
function secretIsNamed(el) {
  const captions = secretCaptions(el);
  // Prose is written into a text area, under a question that may well speak of a password.
  const names = el instanceof HTMLTextAreaElement ? captions.filter((text) => text.split(" ").length <= 4) : captions;
  // A label that plainly asks for something else outweighs an id, or a message that is tied to the field.
  if (secretSays(names[0] ?? "", "ordinary")) return false;
  const naming = names.filter((text) => secretSays(text, "secret"));
  if (naming.length) return !secretIsPostalPin(el, naming);
  // "Number" under "Credit card".
  return names.some((text) => secretSays(text, "vague") && secretSays(`${secretGroupCaption(el)} ${text}`, "secret"));
}

/**
 * In an Indian address, the PIN code is the postal code.
 * @param {SecretControl} el
 * @param {string[]} names those that speak of a secret
 */
function secretIsPostalPin(el, names) {
  if (!names.every((text) => / pin ?code | (zip|postal) /.test(secretSpaced(text)))) return false;
  return /postal-code/i.test(el.autocomplete) || secretAround(el, 3).some((other) => secretCalled(other, "address"));
}

/**
 * @param {SecretControl} el
 * @param {SecretRule} rule
 */
export function secretCalled(el, rule) {
  return [...secretCaptions(el), el.getAttribute("autocomplete") ?? ""].some((text) => secretSays(text, rule));
}

/** What the secret fields of this document hold, with the fields' names. Empty ones are among them. */
export function secretValues() {
  const fields = /** @type {SecretControl[]} */ (queryAll("input,textarea"));
  return fields.filter(isSecretField).map((el) => ({ name: el.name, value: el.value.toWellFormed() }));
}
