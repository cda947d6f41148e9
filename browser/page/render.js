// The document as HTML for a reader: flattened, without scripts, and with what is hidden marked.

import { childrenOf, parentOf } from "./dom.js";
import { refOf } from "./runtime.js";
import { isVisible, visibleConceals } from "./visible.js";

/** @param {string} text */
function renderEscape(text) {
  return text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
}

/**
 * Whether text in the element is too small, or too like its background, to be read.
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 */
function renderIllegible(el, style) {
  if (style.visibility !== "visible" || parseFloat(style.fontSize) < 2 || parseFloat(style.textIndent) < -900) return true;
  if (style.textShadow !== "none" || el instanceof SVGElement) return false;
  const clear = /^rgba\(.*, 0\)$/;
  for (let at = /** @type {Element | null} */ (el); at; at = parentOf(at)) {
    const behind = at === el ? style : getComputedStyle(at);
    // Over a picture, or placed over something else, the colour behind the text is unknown.
    if (behind.backgroundImage !== "none") return false;
    if (!clear.test(behind.backgroundColor)) return clear.test(style.color) || behind.backgroundColor === style.color;
    if (behind.position !== "static") return clear.test(style.color);
  }
  return clear.test(style.color) || (style.color === "rgb(255, 255, 255)" && !style.colorScheme.includes("dark"));
}

/**
 * Whether a transparent element is only waiting to fade in when it is scrolled to.
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 */
function renderFadesIn(el, style) {
  if (style.opacity !== "0" || style.display === "none" || /^(?:absolute|fixed)$/.test(style.position)) return false;
  if (el.getAnimations().length) return true;
  return parseFloat(style.transitionDuration) > 0 && el.getBoundingClientRect().top > innerHeight;
}

/**
 * What the style sheets, which are left out, say about how the element's text reads: struck, raised, or apart from its neighbours.
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 */
function renderReading(el, style) {
  let css = style.textDecorationLine.includes("line-through") ? ";text-decoration:line-through" : "";
  const display = style.display;
  if (/(?:flex|grid)$/.test(display)) return `${css};display:flex`;
  if (el.localName !== "span") return css;
  if (/^su(?:per|b)$/.test(style.verticalAlign)) css += `;vertical-align:${style.verticalAlign}`;
  // Floats, positioned boxes and flex items compute to blocks without starting a line.
  const parent = parentOf(el);
  const inFlow = style.cssFloat === "none" && !/^(?:absolute|fixed)$/.test(style.position);
  const startsLine = display === "block" && inFlow && parent && !/(?:flex|grid|contents)$/.test(getComputedStyle(parent).display);
  return startsLine || display === "inline-block" ? `${css};display:${display}` : css;
}

const renderMark = "data-readback-hidden";

/**
 * An element's attributes, but for a field's value and a mark that the page has made up.
 * @param {Element} el
 * @param {string} reading declarations to add to its style
 */
function renderAttributes(el, reading) {
  let html = reading ? ` style="${renderEscape(el.getAttribute("style") ?? "")}${reading}"` : "";
  // A form's fields shadow its properties, and "attributes" is a likely name for one.
  for (const key of el.getAttributeNames()) {
    const typed = key === "value" && el instanceof HTMLInputElement;
    const replaced = key === renderMark || (reading && key === "style");
    if (!typed && !replaced && /^[\w:-]+$/.test(key)) html += ` ${key}="${renderEscape(el.getAttribute(key) ?? "")}"`;
  }
  return html;
}

/**
 * @param {number} limit the most characters to return
 * @returns {{html: string, title: string, cut: boolean}} with a comment holding its ref in place of each frame
 */
export function renderDocument(limit) {
  const marked = (/** @type {boolean} */ hidden) => (hidden ? ` ${renderMark}` : "");
  const empty = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
  let html = "";
  /**
   * @param {Element} el
   * @param {boolean} unjudged inside something already marked, or whose hiding the markup shows
   */
  const write = (el, unjudged) => {
    const tag = el.localName;
    if (html.length > limit || /^(?:style|noscript|template)$/.test(tag)) return;
    if (el instanceof HTMLScriptElement) {
      if (el.type === "application/ld+json") html += `<script type="${el.type}">${el.text.replaceAll("<", "\\u003c")}</script>`;
      return;
    }
    const style = unjudged || tag === "head" ? null : getComputedStyle(el);
    const hidden = style !== null && visibleConceals(el, style) && !renderFadesIn(el, style);
    if (tag === "iframe" || tag === "frame") {
      html += `<div${marked(hidden || (!!style && !isVisible(el)))}><!--frame ${refOf(el)}--></div>`;
      return;
    }
    const name = tag === "slot" ? "span" : tag === "frameset" ? "body" : tag;
    html += `<${name}${renderAttributes(el, style && !hidden ? renderReading(el, style) : "")}${marked(hidden)}>`;
    if (empty.test(tag)) return;
    const plain = !style || hidden || tag === "select";
    if (tag !== "textarea") writeChildren(el, plain ? null : style);
    html += `</${name}>`;
  };
  /**
   * @param {Element} el
   * @param {CSSStyleDeclaration | null} style null if its content is not judged
   */
  const writeChildren = (el, style) => {
    for (const child of childrenOf(el)) {
      if (child instanceof Element) write(child, !style);
      else if (child instanceof Text) {
        const text = renderEscape(child.data);
        html += style && text.trim() && renderIllegible(el, style) ? `<span ${renderMark}>${text}</span>` : text;
      }
    }
  };
  const root = window === top ? document.documentElement : document.body;
  if (root) write(root, false);
  if (window !== top) html = html.replace(/^<body/, "<div").replace(/<\/body>$/, "</div>");
  return { html: html.toWellFormed(), title: document.title, cut: html.length > limit };
}
