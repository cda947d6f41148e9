// When a field's placeholder is a better name for it than the text that happens to stand near it.

import { parentOf, squash } from "../../browser/page/dom.js";
import { fieldClean, fieldOwnLabels, fieldPlaceholder } from "./labels.js";
import { fieldTextBeside } from "./nearby.js";
import { fieldSiblings, fieldWords } from "./text.js";
/** @import { FieldRecord } from "./scan.js" */

/**
 * Whether a placeholder reads as a name, and not as an example or a format.
 * @param {string} text
 */
function promptIsName(text) {
  return /\p{L}{2}/u.test(text) && !/[\d@_]|\b(e\.?g|example|dd|mm|yy|yyyy|optional)\b/i.test(text) && text.split(" ").length <= 6;
}

/**
 * Whether two texts have a word in common, or one's word is a part of the other's.
 * @param {string} a
 * @param {string} b
 */
export function promptAgrees(a, b) {
  const [wordsOfA, wordsOfB] = [a, b].map((text) => fieldWords(text.replace(/(?<=\b\p{L})-/gu, "")).match(/\p{L}{4,}/gu)?.filter((word) => !/^(your|enter|please)$/.test(word)) ?? []);
  return wordsOfA.some((word) => wordsOfB.some((other) => word.includes(other) || other.includes(word)));
}

/**
 * Whether a text that no markup ties to a field is no label of it, given its placeholder.
 * @param {FieldRecord} field
 * @param {string} text
 */
export function promptOutranks(field, text) {
  const { el, wrapper } = field;
  const prompt = fieldPlaceholder(field);
  if (!promptIsName(prompt)) return false;
  const [previous] = fieldSiblings(wrapper, false);
  const near = [wrapper, previous].flatMap((node) => (node instanceof Element ? [node, ...[...node.querySelectorAll("*")].slice(0, 40)] : []));
  const holders = near.filter((other) => squash(other.textContent) === text);
  if (holders.some((other) => other.matches('label,dt,th,[class*="label" i]')) || /[:：*]$/.test(text)) return false;
  const pressable = holders.some((other) => other.matches('a,[role="button"],[onclick]'));
  const follows = holders.some((other) => el.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING);
  const prose = /[.!]$/.test(text) || text.split(" ").length > 8 || /^(or|and|oder|ou|o)$/i.test(text);
  const identity = ["name", "id", "type", "autocomplete"].map((name) => el.getAttribute(name) ?? "").join(" ");
  const offTopic = !promptAgrees(text, `${prompt} ${identity}`) && (follows || promptAgrees(prompt, identity));
  return pressable || prose || offTopic;
}

/**
 * Makes a section of a text that stands over several fields which are named by their placeholders.
 * @param {FieldRecord[]} fields
 */
export function promptShareCaptions(fields) {
  const prompted = (/** @type {FieldRecord} */ field) => promptIsName(fieldPlaceholder(field)) && !fieldOwnLabels(field.el).length;
  fields.forEach((first, start) => {
    const own = fieldClean(fieldPlaceholder(first));
    const joins = (/** @type {FieldRecord} */ next) =>
      parentOf(next.wrapper) === parentOf(first.wrapper) && prompted(next) && [next.label, ...next.aliases].join() === fieldClean(fieldPlaceholder(next));
    const namedByPrompt = first.label === own || promptAgrees(first.label, own);
    if (!own || namedByPrompt || !prompted(first) || !fieldClean(fieldTextBeside(first.wrapper, false)).startsWith(first.label)) return;
    let end = start + 1;
    while (fields[end] && joins(fields[end])) end++;
    if (end === start + 1) return;
    const caption = first.label;
    for (const field of fields.slice(start, end)) field.sections.push(caption);
    [first.label, first.aliases] = [own, [caption, ...first.aliases.filter((alias) => alias !== own)]];
  });
}
