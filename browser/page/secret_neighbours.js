// Fields that are secret by the fields and the words around them.

import { parentOf } from "./dom.js";
import { nameLabels } from "./name.js";
import { runtimeState } from "./runtime.js";
import {
  secretAsksOther, secretCache, secretCalled, secretCaptions, secretGroupCaption, secretIsCardNumber, secretSays, secretSpaced, secretTakesText,
  secretTextBefore,
} from "./secret_field.js";
import { secretWords } from "./secret_words.js";
/** @import { SecretControl } from "./secret_field.js" */

/**
 * The text inputs of el's form that are at most reach places from it, in order and with el among them.
 * @param {SecretControl} el
 * @param {number} reach
 */
export function secretAround(el, reach) {
  if (secretCache.call !== runtimeState.calls) Object.assign(secretCache, { call: runtimeState.calls, inputs: new Map() });
  const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
  let inputs = secretCache.inputs.get(root);
  if (!inputs?.at.has(el)) {
    const list = [...root.querySelectorAll("input")].filter((input) => secretTakesText(input) || input.type === "password");
    secretCache.inputs.set(root, inputs = { list, at: new Map(list.map((input, i) => [input, i])) });
  }
  const at = inputs.at.get(el);
  return at === undefined ? [] : inputs.list.slice(Math.max(at - reach, 0), at + reach + 1).filter((other) => other.form === el.form);
}

/**
 * How many characters a field has room for, or else holds.
 * @param {HTMLInputElement} el
 */
function secretRoom(el) {
  return el.maxLength > 0 ? el.maxLength : Number(el.getAttribute("size")) || el.value.length;
}

/**
 * Whether el is one of a row of small boxes that share a secret between them.
 * @param {HTMLInputElement} el
 */
export function secretIsBox(el) {
  const small = (/** @type {HTMLInputElement} */ box) => secretRoom(box) <= 6;
  if (!small(el)) return false;
  const near = secretAround(el, 8);
  let [from, to] = [near.indexOf(el), near.indexOf(el) + 1];
  const continues = (/** @type {number} */ i) => i > 0 && i < near.length && [near[i - 1], near[i]].every(small) && secretContinues(near[i - 1], near[i]);
  while (continues(from)) from--;
  while (continues(to)) to++;
  const row = near.slice(from, to);
  if (row.length < 2) return false;
  if (secretCalled(row[0], "plain")) return false;
  const captions = [...secretCaptions(row[0]), secretTextBefore(row[0]), secretGroupCaption(row[0])];
  if (captions.some((text) => secretSays(text, "secret")) || secretIsCardNumber(row.map((box) => box.value).join(""))) return true;
  // Whatever the language: a box for each character of a code, or the groups of a card's digits.
  return /^(1{4,8}|4444\d?|46[45])$/.test(row.map((box) => Math.max(box.maxLength, 0)).join(""));
}

/**
 * Whether a box goes on where another ends: no words stand between them.
 * @param {HTMLInputElement} before
 * @param {HTMLInputElement} box
 */
function secretContinues(before, box) {
  const purpose = (/** @type {HTMLInputElement} */ el) => (el.getAttribute("autocomplete") ?? "").replace(/^(on|off)$/, "");
  if (purpose(box) && purpose(box) !== purpose(before)) return false;
  let shared = box.parentElement;
  for (let up = 0; up < 2 && !shared?.contains(before); up++) shared = shared?.parentElement ?? null;
  if (!shared?.contains(before)) return false;
  const between = new Range();
  between.setStartAfter(before);
  between.setEndBefore(box);
  // The boxes may be labelled "Digit 2", "Digit 3".
  const words = (/** @type {string} */ text) => text.replace(/\P{L}/gu, "");
  const text = words(between.toString());
  return !text || (/\d/.test(between.toString()) && nameLabels(before).some((label) => words(label.textContent ?? "") === text));
}

/**
 * Whatever it is called, a field for three or four digits beside a card's number is its security code, unless it is for a date or the like.
 * @param {HTMLInputElement} el
 */
export function secretIsCardCode(el) {
  const sized = [3, 4].includes(el.maxLength);
  if (!sized && !/^\d{3}$/.test(el.value) && !secretCalled(el, "vague")) return false;
  if (secretAsksOther(el)) return false;
  const isCard = (/** @type {HTMLInputElement} */ other) => secretIsCardNumber(other.value) || secretCalled(other, "card");
  // The name and the expiry date may come between the two.
  const near = secretAround(el, 4);
  return near.slice(0, near.indexOf(el)).some(isCard);
}

/**
 * A field that is just called "Code", and stands almost alone under words about a code that was sent.
 * @param {HTMLInputElement} el
 */
export function secretIsAskedCode(el) {
  if (!secretCalled(el, "vague") || secretCalled(el, "plain") || secretAround(el, 3).length > 2) return false;
  let scope = parentOf(el.form ?? el);
  for (let up = 0; scope && up < 4; up++, scope = parentOf(scope)) {
    const text = scope instanceof HTMLElement ? scope.innerText : "";
    if (text.length > 600) return false;
    if (secretWords.challenge.test(secretSpaced(text))) return true;
  }
  return false;
}
