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
  const block = display === "block" && style.cssFloat === "none" && !/^(?:absolute|fixed)$/.test(style.position)
    && parent && !/(?:flex|grid|contents)$/.test(getComputedStyle(parent).display);
  return block || display === "inline-block" ? `${css};display:${display}` : css;
}

/**
 * @param {number} limit the most characters to return
 * @returns {{html: string, title: string, cut: boolean}} with a comment holding its ref in place of each frame
 */
export function renderDocument(limit) {
  const mark = "data-readback-hidden";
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
      html += `<div${hidden || (style && !isVisible(el)) ? ` ${mark}` : ""}><!--frame ${refOf(el)}--></div>`;
      return;
    }
    const name = tag === "slot" ? "span" : tag === "frameset" ? "body" : tag;
    html += `<${name}`;
    const reading = style && !hidden ? renderReading(el, style) : "";
    if (reading) html += ` style="${renderEscape(el.getAttribute("style") ?? "")}${reading}"`;
    // A form's fields shadow its properties, and "attributes" is a likely name for one.
    for (const key of el.getAttributeNames()) {
      const value = el.getAttribute(key) ?? "";
      const typed = key === "value" && el instanceof HTMLInputElement;
      if (key !== mark && !typed && !(reading && key === "style") && /^[\w:-]+$/.test(key)) html += ` ${key}="${renderEscape(value)}"`;
    }
    html += hidden ? ` ${mark}>` : ">";
    if (empty.test(tag)) return;
    const plain = !style || hidden || tag === "select";
    for (const child of tag === "textarea" ? [] : childrenOf(el)) {
      if (child instanceof Element) write(child, plain);
      else if (child instanceof Text) {
        const text = renderEscape(child.data);
        html += !plain && text.trim() && renderIllegible(el, style) ? `<span ${mark}>${text}</span>` : text;
      }
    }
    html += `</${name}>`;
  };
  const root = window === top ? document.documentElement : document.body;
  if (root) write(root, false);
  if (window !== top) html = html.replace(/^<body/, "<div").replace(/<\/body>$/, "</div>");
  return { html: html.toWellFormed(), title: document.title, cut: html.length > limit };
}
