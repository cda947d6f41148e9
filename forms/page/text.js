// Text as a person reads it off a form.

import { childrenOf, parentOf, squash } from "../../browser/page/dom.js";
import { isRendered, isVisible } from "../../browser/page/visible.js";

export const fieldControlSelector =
  'input,select,textarea,[role="combobox"],[role="listbox"],[role="textbox"],[role="spinbutton"],[role="slider"]';

/** Links that lead to another page. */
export const fieldLinkSelector = 'a[href]:not([href^="#"],[href^="javascript"])';

/**
 * The ancestors of node in the flat tree, nearest first.
 * @param {Node} node
 * @param {number} [limit]
 */
export function fieldAncestors(node, limit = Infinity) {
  const all = [];
  for (let el = parentOf(node); el && all.length < limit; el = parentOf(el)) all.push(el);
  return all;
}

/**
 * The nodes on one side of node, nearest first.
 * @param {Node} node
 * @param {boolean} after
 * @returns {Generator<Node>}
 */
export function* fieldSiblings(node, after) {
  for (let n = node; (n = /** @type {Node} */ (after ? n.nextSibling : n.previousSibling)); ) {
    if (n instanceof Element || (n instanceof Text && n.data.trim())) yield n;
  }
}

/**
 * The elements that an ID-list attribute of el points to.
 * @param {Element} el
 * @param {string} attribute
 */
export function fieldReferenced(el, attribute) {
  const ids = el.getAttribute(attribute)?.split(/\s+/) ?? [];
  const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
  return ids.flatMap((id) => (id && (root.getElementById?.(id) ?? document.getElementById(id))) || []);
}

/**
 * The words of a label, without the controls, buttons and messages inside it.
 * @param {Node} root
 * @param {(el: Element) => boolean} [skip]
 */
export function fieldText(root, skip = fieldLooksLikeError) {
  let text = "";
  const shown = !(root instanceof Element) || isRendered(root);
  /** @param {Node} node */
  const visit = (node) => {
    if (node instanceof Text) text += node.data;
    if (!(node instanceof Element) || text.length > 600 || node.matches("script,style,svg,noscript")) return;
    const style = getComputedStyle(node);
    if (node !== root) {
      if (node.matches(`${fieldControlSelector},button,[role="tooltip"],i[aria-hidden="true"]`) || skip(node) || fieldIsIcon(style)) return;
      if (shown && (style.display === "none" || style.visibility === "hidden")) return;
    }
    const gap = node.localName === "br" || !/^(inline|contents)$/.test(style.display) ? " " : "";
    text += gap + (node instanceof HTMLImageElement ? node.alt : "");
    childrenOf(node).forEach(visit);
    text += gap;
  };
  visit(root);
  return squash(text.replaceAll("\u200b", "")).slice(0, 300);
}

/**
 * Icon fonts draw a word, such as "arrow_drop_down", as a picture.
 * @param {CSSStyleDeclaration} style
 */
function fieldIsIcon(style) {
  return /^"?material (icons|symbols)/i.test(style.fontFamily);
}

/**
 * The visible pieces of text under root, one for each element that holds some.
 * @param {Element} root
 * @param {(el: Element) => boolean} skip
 * @returns {{el: Element, text: string}[]}
 */
export function fieldPieces(root, skip) {
  /** @type {Map<Element, string>} */
  const pieces = new Map();
  /** @type {(el: Element, holder: Element) => void} */
  const visit = (el, holder) => {
    for (const child of childrenOf(el)) {
      if (child instanceof Text) pieces.set(holder, (pieces.get(holder) ?? "") + child.data);
      if (!(child instanceof Element) || child.matches("script,style,svg,select,textarea") || skip(child)) continue;
      // Highlights of the matching letters do not start a new piece.
      visit(child, child.matches("b,strong,em,mark,u,slot") ? holder : child);
    }
  };
  visit(root, root);
  return [...pieces]
    .map(([el, text]) => ({ el, text: squash(text.replaceAll("\u200b", "")) }))
    .filter(({ el, text }) => text && isVisible(el) && !fieldIsIcon(getComputedStyle(el)));
}

/** @param {string} text */
export function fieldHasWords(text) {
  return /[\p{L}\p{N}]/u.test(text);
}

/**
 * An element's class and id as lower-case words.
 * @param {Element} el
 */
export function fieldNaming(el) {
  return fieldWords(`${el.getAttribute("class") ?? ""} ${el.getAttribute("id") ?? ""} ${el.getAttribute("part") ?? ""}`);
}

/** @param {string} identifier */
export function fieldWords(identifier) {
  return identifier.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[_-]+/g, " ").toLowerCase();
}

/**
 * The red, green, blue and alpha of an element's text, from 0 to 1.
 * @param {Element} el
 */
function fieldColor(el) {
  const color = getComputedStyle(el).color;
  const [a = 0, b = 0, c = 0, alpha = 1] = (color.match(/-?[\d.]+/g) ?? []).map(Number);
  if (color.startsWith("rgb")) return [a / 255, b / 255, c / 255, alpha];
  if (color.startsWith("oklch")) return b > 0.12 && c < 40 ? [0.8, 0.1, 0.1, alpha] : [a, a, a, alpha];
  return color.startsWith("color(") ? [a, b, c, alpha] : [0, 0, 0, 1];
}

/** @param {Element} el */
export function fieldIsRed(el) {
  const [r, g, b] = fieldColor(el);
  return r > 0.5 && g < r * 0.5 && b < r * 0.55;
}

/**
 * Whether el is marked up as an error message. A label that has merely turned
 * red is not one.
 * @param {Element} el
 */
export function fieldLooksLikeError(el) {
  if (el.getAttribute("role") === "alert") return true;
  // Utility classes such as "aria-invalid:ring" name a state that may not hold.
  const naming = fieldWords(`${el.getAttribute("class") ?? ""} ${el.getAttribute("id") ?? ""}`.replace(/\S*:\S*/g, ""));
  return /\b(errors?|errorlist|err|invalid|danger|fehler|erreur)\b/.test(naming) && !/\b(label|asterisk|required)\b/.test(naming);
}

/**
 * Whether el shows a prompt such as "Select…" in place of a value. Some widgets
 * give the chosen value the same class, and differ only in colour.
 * @param {Element} el
 */
export function fieldIsPlaceholder(el) {
  if (/^(true)?$/.test(el.getAttribute("data-placeholder") ?? "no")) return true;
  if (!/\bplaceholder\b/.test(fieldNaming(el).replace(/\S*[:[]\S*/g, ""))) return false;
  const [r, g, b, alpha] = fieldColor(el);
  const lightness = (r + g + b) / 3;
  return alpha * Number(getComputedStyle(el).opacity) < 0.7 || (lightness > 0.42 && lightness < 0.8) || /placeholder/.test(el.id);
}
