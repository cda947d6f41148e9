// What a person can see, decided from the top down so that a whole page costs one style and one box per element.

import { childrenOf } from "./dom.js";
import { runtimeOnce } from "./runtime.js";
import { visibleBox } from "./visible.js";

/**
 * What an element's ancestors mean for its visibility.
 * @typedef {object} SnapSight
 * @property {number} left the leftmost viewport coordinate that scrolling can reveal
 * @property {number} right the rightmost one that is plausible
 * @property {number} top the topmost one
 * @property {number[] | null} backdrop the colour behind text, or null where something else may be painted there
 * @property {boolean} painted text is coloured by a background clipped to it
 */

/** How far past the right edge a positioned element must be to count as parked there. */
const snapParkedPx = 4000;

export const snapStyledControls = "select,input:is([type=checkbox],[type=radio],[type=file],[type=range],[role=combobox],"
  + "[autocomplete=one-time-code])";

/** @returns {SnapSight} */
export function snapRootSight() {
  const root = document.documentElement;
  const style = getComputedStyle(document.body ?? root);
  const backwards = style.direction === "rtl" || style.writingMode === "vertical-rl";
  const white = window === window.top && !style.colorScheme.includes("dark") && !document.querySelector("meta[name=color-scheme]");
  return {
    left: -scrollX - (backwards ? root.scrollWidth - root.clientWidth : 0),
    right: innerWidth + snapParkedPx,
    top: -scrollY,
    backdrop: white ? [255, 255, 255] : null,
    painted: false,
  };
}

/**
 * The properties that several rules go by. Reading one from a computed style costs more than any rule.
 * @typedef {{style: CSSStyleDeclaration, display: string, position: string}} SnapLook
 */

/** @param {Element} el */
export function snapLookOf(el) {
  const style = getComputedStyle(el);
  return { style, display: style.display, position: style.position };
}

/**
 * The sight inside an element, or null if nothing in it can be seen.
 * @param {Element} el
 * @param {SnapLook} look
 * @param {SnapSight} outer
 * @returns {SnapSight | null}
 */
export function snapSightIn(el, look, outer) {
  const { style, display } = look;
  // Neither a run of text nor a row or group of a table can contain or scroll its content. A frame or picture can.
  const contains = (display !== "inline" || !el.firstChild) && !display.startsWith("table-row");
  if (display === "none" || (contains && style.contentVisibility === "hidden")) return null;
  const backdrop = snapBackdrop(look, outer.backdrop);
  const painted = outer.painted || (!backdrop && style.backgroundClip === "text");
  const sight = { left: outer.left, right: outer.right, top: outer.top, backdrop, painted };
  if (display === "contents") return sight;
  const isPage = el === document.documentElement || el === document.body;
  const box = el.getBoundingClientRect();
  if (!isPage && (snapIsParked(box, look, outer) || snapIsClipped(el, box, look) || snapIsFaded(el, box, style))) return null;
  if (contains && style.overflowX !== "visible" && el !== document.scrollingElement) {
    const reversed = style.flexDirection.endsWith("reverse") || style.direction === "rtl";
    sight.left = Math.min(outer.left, box.left - (reversed ? el.scrollWidth : el.scrollLeft));
    sight.top = Math.min(outer.top, box.top - (reversed ? el.scrollHeight : el.scrollTop));
    if (!isPage) sight.right = Math.max(outer.right, box.left + el.scrollWidth);
  }
  return sight;
}

/**
 * @param {SnapLook} look
 * @param {number[] | null} outer
 */
function snapBackdrop({ style, display, position }, outer) {
  const fill = snapColour(style.backgroundColor);
  if (fill?.[3] === 1) return style.backgroundImage === "none" ? fill : null;
  if (!outer || fill?.[3] !== 0 || style.backgroundImage !== "none") return null;
  // Text over a picture is nearly always positioned, stacked in a grid or pulled up.
  const pulledUp = !display.startsWith("table-") && style.marginTop.startsWith("-");
  return position !== "static" || display.endsWith("grid") || pulledUp ? null : outer;
}

/**
 * @param {DOMRect} box
 * @param {SnapLook} look
 * @param {SnapSight} sight
 */
function snapIsParked({ x, y, width, height }, { position }, sight) {
  if (!width && !height && !x && !y) return false;
  const slack = width && height ? 0 : 100;
  if (x + width + slack <= sight.left || y + height + slack <= sight.top) return true;
  if (position === "fixed" && !slack) return x >= innerWidth || y >= innerHeight;
  return position === "absolute" && x > sight.right;
}

/**
 * @param {Element} el
 * @param {DOMRect} box
 * @param {SnapLook} look
 */
function snapIsClipped(el, box, { style, display, position }) {
  // A styled slider keeps its native input, clipped away, for the keyboard.
  if (el instanceof HTMLInputElement && el.type === "range") return false;
  if (/^(inset\((50|100)%|circle\(0)/.test(style.clipPath)) return true;
  if (position === "absolute" || position === "fixed") {
    const edges = style.getPropertyValue("clip").match(/-?[\d.]+/g)?.map(Number);
    if (edges?.length === 4 && (edges[1] - edges[3] <= 1 || edges[2] - edges[0] <= 1)) return true;
  }
  if (box.width > 1 && box.height > 1) return false;
  if (style.transform.startsWith("matrix(0, 0, 0,") || style.scale === "0") return true;
  const clips = (box.width <= 1 && style.overflowX !== "visible") || (box.height <= 1 && style.overflowY !== "visible");
  if (!clips || (display === "inline" && !el.matches("iframe,img,svg,canvas"))) return false;
  // A positioned child escapes the clip of a parent that is not positioned.
  return !childrenOf(el).some((child) => {
    const inner = child instanceof Element ? getComputedStyle(child).position : "";
    return inner === "fixed" || (inner === "absolute" && position === "static");
  });
}

/**
 * @param {Element} el
 * @param {DOMRect} box
 * @param {CSSStyleDeclaration} style
 */
function snapIsFaded(el, box, style) {
  if (Number(style.opacity) > 0.05) return false;
  // A transparent native control laid over its styled double is the thing that takes the click.
  if (el.matches(snapStyledControls)) return box.width < 4;
  const awaitsScroll = box.top >= innerHeight && parseFloat(style.transitionDuration) > 0
    && ["static", "relative"].includes(style.position);
  return !awaitsScroll && !el.getAnimations().some((animation) => animation.playState === "running");
}

/**
 * Whether the element's own text can be read.
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 * @param {SnapSight} sight
 */
export function snapIsLegible(el, style, sight) {
  if (el instanceof SVGElement) return true;
  if (parseFloat(style.fontSize) < 3 || parseFloat(style.textIndent) < -900) return false;
  const ink = snapColour(style.webkitTextFillColor);
  if (!ink || sight.painted) return true;
  const backdrop = sight.backdrop;
  const blends = ink[3] < 0.05 || (backdrop !== null && [0, 1, 2].every((i) => Math.abs(ink[i] - backdrop[i]) < 8));
  return !blends || style.textShadow !== "none" || parseFloat(style.webkitTextStrokeWidth) > 0;
}

/**
 * Whether an element without words draws anything. One that does not is only a label that nobody sees.
 * @param {Element} el
 */
export function snapTakesSpace(el) {
  const box = visibleBox(el);
  // A lazy image has no size until it is scrolled to.
  if ((box.width > 1 && box.height > 1) || (el instanceof HTMLImageElement && !el.complete)) return true;
  return ["::before", "::after"].some((pseudo) => getComputedStyle(el, pseudo).content !== "none");
}

/**
 * Red, green, blue and alpha of a computed colour, or null for one in another colour space.
 * @param {string} text
 * @returns {number[] | null}
 */
function snapColour(text) {
  return runtimeOnce(snapParseColour, text);
}

/** @param {string} text */
function snapParseColour(text) {
  if (!text.startsWith("rgb")) return null;
  const [red, green, blue, alpha = 1] = text.slice(text.indexOf("(") + 1, -1).split(",").map(Number);
  return [red, green, blue, alpha];
}
