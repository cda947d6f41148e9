// Accessible names, after Accessible Name Computation 1.2 and HTML-AAM.

import { childrenOf } from "./dom.js";
import { roleOf } from "./role.js";
import { runtimeOnce, runtimeStep } from "./runtime.js";
import { isSecretField } from "./secret_field.js";

const nameFromContentRoles = new Set(`button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox
  menuitemradio option radio row rowheader switch tab term tooltip treeitem`.split(/\s+/));

/** Containers whose content is no part of an ancestor's name: a submenu does not name its menu item. */
const nameOpaqueRoles = new Set(`alert alertdialog application article banner complementary dialog document feed form
  grid log main menu menubar navigation radiogroup search status tablist tabpanel timer toolbar tree treegrid`.split(/\s+/));

const nameSilentTags = new Set(["script", "style", "template", "noscript", "title", "desc", "datalist", "iframe"]);

/** The child that names an element. */
const nameChildByTag = new Map(Object.entries({ fieldset: "legend", table: "caption", svg: "title" }));

const nameMaxDepth = 200;

/**
 * @typedef {object} NameWalk
 * @property {Element} root the element being named
 * @property {Set<Element>} seen
 * @property {boolean} referenced inside an aria-labelledby reference, which is followed only once
 * @property {boolean} withHidden inside a label that is hidden as a whole, and so counts as a whole
 * @property {number} depth
 */

/**
 * The element's accessible name with white space collapsed, or "". It never holds the value of a secret field.
 * @param {Element} el
 * @returns {string}
 */
export function nameOf(el) {
  const withHidden = getComputedStyle(el).visibility !== "visible";
  return nameText(el, { root: el, seen: new Set(), referenced: false, withHidden, depth: 0 })
    .replace(/\s+/g, " ").trim();
}

/**
 * The label elements of a control.
 * @param {Element} el
 * @returns {Element[]}
 */
export function nameLabels(el) {
  runtimeStep();
  if (!("labels" in el) || el.localName === "form") return [];
  const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
  // Chrome walks the whole tree for each use of `labels`, which is quadratic on a page full of fields.
  return runtimeOnce(nameLabelIndex, root).get(el) ?? [];
}

/** @param {Document | ShadowRoot} root */
function nameLabelIndex(root) {
  /** @type {Map<Element, Element[]>} */
  const index = new Map();
  for (const label of root.querySelectorAll("label")) {
    if (label.control) index.set(label.control, [...(index.get(label.control) ?? []), label]);
  }
  return index;
}

/**
 * The elements that an attribute holding a list of ids points to.
 * @param {Element} el
 * @param {string} attribute
 * @returns {Element[]}
 */
export function nameReferences(el, attribute) {
  const ids = el.getAttribute(attribute)?.trim();
  const root = el.getRootNode();
  if (!ids || !(root instanceof Document || root instanceof ShadowRoot)) return [];
  return ids.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
}

/**
 * @param {Element} el
 * @param {NameWalk} walk
 * @returns {string}
 */
function nameText(el, walk) {
  if (walk.seen.has(el) || walk.depth > nameMaxDepth) return "";
  if (!walk.referenced) {
    const text = nameReferences(el, "aria-labelledby").map((label) => nameOfLabel(label, walk, true)).join(" ");
    if (text.trim()) return text;
  }
  walk.seen.add(el);
  const role = roleOf(el);
  if (el !== walk.root) {
    const value = nameEmbeddedValue(el, role);
    if (value !== null) return value;
  }
  const given = el.getAttribute("aria-label")?.trim() || (role === "none" ? "" : nameNative(el, walk));
  if (given.trim()) return el === walk.root ? given : ` ${given} `;

  const fromContent = walk.depth === 0 ? nameFromContentRoles.has(role) : walk.referenced || !nameIsOpaque(el, role);
  const content = fromContent ? nameContent(el, walk) : "";
  if (content.trim() || role === "none") return content;
  return el.getAttribute("title")?.trim() || el.getAttribute("placeholder") || el.getAttribute("aria-placeholder") || content;
}

/**
 * @param {Element} el
 * @param {string} role
 */
function nameIsOpaque(el, role) {
  return nameOpaqueRoles.has(role) || (role === "group" && el.hasAttribute("role"));
}

/**
 * @param {Element} label
 * @param {NameWalk} walk
 * @param {boolean} referenced
 */
function nameOfLabel(label, walk, referenced) {
  const withHidden = nameIsHidden(label, getComputedStyle(label)) || !label.checkVisibility();
  return nameText(label, { ...walk, referenced, withHidden, depth: walk.depth + 1 });
}

/**
 * What a control inside a label adds to that label ("Repeat [3] times"), or null if el is no such control.
 * @param {Element} el
 * @param {string} role
 * @returns {string | null}
 */
function nameEmbeddedValue(el, role) {
  if (el instanceof HTMLSelectElement) return [...el.selectedOptions].map((option) => option.label).join(" ");
  if (role === "slider" || role === "spinbutton") {
    const value = el.getAttribute("aria-valuetext") ?? el.getAttribute("aria-valuenow");
    if (value !== null) return value;
  }
  if (role === "listbox") return [...el.querySelectorAll("[aria-selected=true]")].map((o) => o.textContent).join(" ");
  if (!["textbox", "searchbox", "combobox", "slider", "spinbutton"].includes(role)) return null;
  if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) return isSecretField(el) ? "" : el.value;
  return el instanceof HTMLElement ? el.innerText : "";
}

/**
 * The name that HTML or SVG gives the element.
 * @param {Element} el
 * @param {NameWalk} walk
 * @returns {string}
 */
function nameNative(el, walk) {
  const labels = nameLabels(el).map((label) => nameOfLabel(label, walk, walk.referenced)).join(" ");
  if (labels.trim()) return labels;
  const tag = el.localName;
  if (el instanceof HTMLInputElement) {
    if (el.type === "image") return el.alt || el.getAttribute("value") || el.title || "Submit";
    if (el.type === "submit") return el.getAttribute("value") ?? "Submit";
    if (el.type === "reset") return el.getAttribute("value") ?? "Reset";
    return el.type === "button" ? el.value : "";
  }
  if (tag === "img" || tag === "area") return el.getAttribute("alt") ?? "";
  if (tag === "option" || tag === "optgroup") return el.getAttribute("label") ?? "";
  const childTag = el instanceof SVGElement ? "title" : nameChildByTag.get(tag);
  const child = childTag && el.querySelector(`:scope > ${childTag}`);
  if (!child) return "";
  return childTag === "title" ? child.textContent ?? "" : nameOfLabel(child, walk, walk.referenced);
}

/**
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 */
function nameIsHidden(el, style) {
  return style.display === "none" || style.visibility !== "visible" || el.getAttribute("aria-hidden") === "true";
}

/**
 * @param {Element} el
 * @param {NameWalk} walk
 * @returns {string}
 */
function nameContent(el, walk) {
  const inner = { ...walk, depth: walk.depth + 1 };
  let text = nameGenerated(el, "::before");
  for (const child of childrenOf(el)) {
    if (child instanceof Text) {
      text += child.data;
    } else if (child instanceof Element && !nameSilentTags.has(child.localName)) {
      const style = getComputedStyle(child);
      if (!walk.withHidden && nameIsHidden(child, style)) continue;
      const inline = ["inline", "contents"].includes(style.display) && child.localName !== "br";
      text += inline ? nameText(child, inner) : ` ${nameText(child, inner)} `;
    }
  }
  return text + nameGenerated(el, "::after");
}

/**
 * The text of ::before or ::after, less the private-use characters of icon fonts.
 * @param {Element} el
 * @param {string} pseudo
 */
function nameGenerated(el, pseudo) {
  const style = getComputedStyle(el, pseudo);
  const content = style.content;
  if (!content.includes('"') || style.display === "none") return "";
  let text = "";
  for (const [token, quoted] of content.matchAll(/[\w-]+\((?:"(?:[^"\\]|\\.)*"|[^)"])*\)|"((?:[^"\\]|\\.)*)"|\//g)) {
    // What follows a slash is the alternative text, which replaces the content.
    text = token === "/" ? "" : text + (quoted ?? "");
  }
  text = text.replace(/\\([0-9a-f]{1,6}) ?|\\(.)/gi, (_, hex, char) => (hex ? " " : char)).replace(/\p{Co}/gu, "");
  return style.display === "inline" ? text : ` ${text} `;
}
