// Getting an element ready for real input, and finding where the pointer reaches it.

import { closestOf, containsDeep, describe, elementAt, nextFrame, parentOf, queryAll } from "./dom.js";
import { inputSetTrap } from "./input_trap.js";
import { nameLabels } from "./name.js";
import { roleIsWidget, roleOf } from "./role.js";
import { refOf } from "./runtime.js";
import { isDisabled, isRendered, isVisible, visibleBox, visibleOffPage } from "./visible.js";

/** @typedef {{x: number, y: number}} InputPoint */
/** @typedef {{reason: string, final?: boolean, obstacle?: ReturnType<typeof describe>}} InputRefusal */

/**
 * @param {Element} el
 * @returns {Element[]} the labels through which a checkbox, radio button or file input can be clicked
 */
export function inputLabels(el) {
  return el instanceof HTMLInputElement && /^(?:checkbox|radio|file)$/.test(el.type) ? nameLabels(el) : [];
}

/**
 * Whether the element is of a kind that takes typed text.
 * @param {Element} el
 */
export function inputTypable(el) {
  if (el instanceof HTMLInputElement) return /^(?:text|search|email|url|tel|password|number)$/.test(el.type);
  if (el instanceof HTMLTextAreaElement) return true;
  return el instanceof HTMLElement && el.isContentEditable && !el.parentElement?.isContentEditable;
}

/**
 * Names what is in the way: the dialog or banner that was hit rather than a word in it.
 * @param {Element | null} hit
 * @param {Element} el
 * @returns {InputRefusal}
 */
function inputCovered(hit, el) {
  if (!hit) return { reason: "out of view" };
  const modal = queryAll("dialog:modal").find((dialog) => !containsDeep(dialog, el));
  if (!modal && containsDeep(hit, el)) {
    const ignores = getComputedStyle(el).pointerEvents === "none" || closestOf(el, "[inert]");
    return { reason: ignores ? "not taking clicks" : "out of view" };
  }
  let obstacle = hit;
  for (let at = /** @type {Element | null} */ (hit); at && !containsDeep(at, el); at = parentOf(at)) {
    if (/^(?:fixed|sticky|absolute)$/.test(getComputedStyle(at).position)) obstacle = at;
  }
  return { reason: "covered", obstacle: describe(modal ?? obstacle) };
}

/**
 * Whether a click on hit counts as a click on el.
 * @param {Element} el
 * @param {Element | null} hit
 */
export function inputReaches(el, hit) {
  if (!hit) return false;
  if (containsDeep(el, hit)) return true;
  if (inputFallsThrough(el, hit) || inputIsDouble(el, hit)) return true;
  const control = closestOf(hit, "a[href], button, input, select, textarea, label");
  if (control instanceof HTMLLabelElement) return control.control === el;
  // The text of a button often lets clicks through to the button.
  return control !== null && (containsDeep(control, el) || inputStretchedOver(control, el));
}

/**
 * Whether el is a caption that lets the pointer through to the shape that it is written on.
 * @param {Element} el
 * @param {Element} hit
 */
function inputFallsThrough(el, hit) {
  if (getComputedStyle(el).pointerEvents !== "none" || roleIsWidget(roleOf(el)) || closestOf(el, "a[href], button, [inert]")) return false;
  // The first box around it that takes the pointer is the thing that it names.
  let owner = parentOf(el);
  while (owner && getComputedStyle(owner).pointerEvents === "none") owner = parentOf(owner);
  if (!owner || !containsDeep(owner, hit) || owner === document.body) return false;
  const beneath = containsDeep(hit, el) || !!(hit.compareDocumentPosition(el) & Node.DOCUMENT_POSITION_FOLLOWING);
  return beneath && owner.querySelectorAll("*").length < 60;
}

/**
 * Whether hit is a transparent file input or box to tick, laid over the styled element in order to take its clicks.
 * @param {Element} el
 * @param {Element} hit
 */
function inputIsDouble(el, hit) {
  if (!hit.matches("input:is([type=file], [type=checkbox], [type=radio])") || Number(getComputedStyle(hit).opacity) > 0.05) return false;
  const wrapper = parentOf(hit);
  return wrapper !== null && containsDeep(wrapper, el) && wrapper.querySelectorAll("input, button, a[href]").length <= 2;
}

/**
 * Whether a link is laid over the card that holds a plain text, to make all of the card clickable.
 * @param {Element} link
 * @param {Element} el
 */
function inputStretchedOver(link, el) {
  if (!(link instanceof HTMLAnchorElement) || roleIsWidget(roleOf(el)) || closestOf(el, "a[href], button, label")) return false;
  const card = link.offsetParent;
  return card !== null && card !== document.body && containsDeep(card, el) && card.querySelectorAll("*").length < 60;
}

/**
 * Looks for a point at which the element is on top.
 * @param {Element} el
 * @param {Element} surface the element, or a label of it
 * @param {InputPoint | null} at a fraction of the box, when only that point will do
 * @returns {InputPoint | InputRefusal}
 */
function inputFindPoint(el, surface, at) {
  const whole = visibleBox(surface);
  /** @type {InputPoint[]} */
  const points = [];
  if (at) {
    const inside = (/** @type {number} */ size, /** @type {number} */ part) => Math.min(Math.max(size * part, 0.5), size - 0.5);
    points.push({ x: whole.left + inside(whole.width, at.x), y: whole.top + inside(whole.height, at.y) });
  } else {
    const lines = [...surface.getClientRects()].filter((box) => box.width >= 1 && box.height >= 1);
    for (const box of lines.length ? lines.slice(0, 4) : [whole]) {
      const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
      const [upper, lower] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
      if (right <= left || lower <= upper) continue;
      for (const y of [0.5, 0.15, 0.85]) {
        for (const x of [0.5, 0.1, 0.9]) points.push({ x: left + (right - left) * x, y: upper + (lower - upper) * y });
      }
    }
  }
  const hits = [];
  /** @type {InputPoint | undefined} */
  let onInnerControl;
  for (const point of points) {
    const hit = elementAt(point.x, point.y);
    hits.push(hit);
    if (!hit || !inputReaches(el, hit)) continue;
    // A link in a label, or a delete button in a row, does something else than its surroundings.
    const inner = closestOf(hit, "a[href], button");
    if (!inner || inner === surface || !surface.contains(inner)) return point;
    if (surface === el) onInnerControl ??= point;
  }
  return onInnerControl ?? inputCovered(hits[0] ?? null, el);
}

/**
 * Whether an animation that will end is moving the element.
 * @param {Element} el
 */
async function inputMoving(el) {
  const animated = document.getAnimations().some(({ playState, effect }) => {
    if (playState !== "running" || !(effect instanceof KeyframeEffect) || !effect.target) return false;
    if (Number(effect.getComputedTiming().endTime) > 3000 || !containsDeep(effect.target, el)) return false;
    return effect.getKeyframes().some((frame) => Object.keys(frame).some((key) => /transform|translate|scale|^(?:top|left|right|bottom|margin)/.test(key)));
  });
  if (!animated) return false;
  const before = el.getBoundingClientRect();
  await nextFrame();
  await nextFrame();
  return inputShifted(el, before);
}

/**
 * @param {Element} el
 * @param {DOMRect} before
 */
export function inputShifted(el, before) {
  const box = el.getBoundingClientRect();
  return Math.abs(box.x - before.x) > 1 || Math.abs(box.y - before.y) > 1;
}

/**
 * Scrolls the element to where the pointer can reach it, and says where that is.
 * @param {Element} el
 * @param {{at: InputPoint | null, enabled: boolean, trap: boolean}} options
 * @returns {Promise<InputPoint & {own: boolean} | InputRefusal>} own is false if another control is on top there
 */
export async function inputAim(el, options) {
  if (options.enabled && isDisabled(el)) return { reason: "disabled" };
  if (el instanceof HTMLOptionElement && !isRendered(el)) return { reason: "an option of a closed list", final: true };
  if (await inputMoving(el)) return { reason: "moving" };
  /** @type {InputRefusal | undefined} */
  let refusal;
  for (const surface of [el, ...inputLabels(el)]) {
    const box = visibleBox(surface);
    if (!isRendered(surface) || box.width < 1 || box.height < 1 || visibleOffPage(surface, box)) continue;
    // The other alignments get it out from under a sticky header or footer.
    for (const block of /** @type {const} */ ([null, "center", "end", "start"])) {
      if (block) surface.scrollIntoView({ block, inline: "center", behavior: "instant" });
      const found = inputFindPoint(el, surface, options.at);
      if ("x" in found) {
        if (options.trap) inputSetTrap(el, surface);
        const hit = elementAt(found.x, found.y);
        return { ...found, own: !hit || inputIsPart(el, hit) };
      }
      if (block === "center" && isVisible(surface)) refusal ??= found;
    }
  }
  return refusal ?? { reason: "hidden" };
}

/**
 * Where a frame's viewport lies in this one, and how it is scaled.
 * @param {Element} owner
 */
export function inputFrameBox(owner) {
  const box = owner.getBoundingClientRect();
  const style = getComputedStyle(owner);
  const scale = owner instanceof HTMLElement && owner.offsetWidth ? box.width / owner.offsetWidth : 1;
  const x = box.left + (owner.clientLeft + parseFloat(style.paddingLeft)) * scale;
  return { x, y: box.top + (owner.clientTop + parseFloat(style.paddingTop)) * scale, scale };
}

/**
 * Carries a point of a frame over to this document, scrolling if it is out of reach.
 * @param {Element} owner
 * @param {InputPoint} point
 * @returns {InputPoint | InputRefusal}
 */
export function inputThroughFrame(owner, point) {
  if (!isRendered(owner)) return { reason: "hidden" };
  for (let attempt = 0; ; attempt++) {
    const box = inputFrameBox(owner);
    const [x, y] = [box.x + point.x * box.scale, box.y + point.y * box.scale];
    const hit = elementAt(x, y);
    if (hit === owner) return { x, y };
    if (attempt === 0) owner.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    else if (attempt === 1) scrollBy({ left: x - innerWidth / 2, top: y - innerHeight / 2, behavior: "instant" });
    else return inputCovered(hit, owner);
  }
}

/** @param {InputPoint} point */
export function inputRefAt(point) {
  const el = elementAt(point.x, point.y);
  return el ? refOf(el) : "";
}

/** @param {Element} el */
export function inputScrollTo(el) {
  if (!isRendered(el)) return { reason: "hidden" };
  el.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  return {};
}

/**
 * Whether hit is a mere part of el, such as its icon or label, and no control of its own.
 * @param {Element} el
 * @param {Element} hit
 */
export function inputIsPart(el, hit) {
  const control = closestOf(hit, "a[href], button, input, [role=button], [role=menuitem], [role=link]");
  return !control || containsDeep(control, el);
}
