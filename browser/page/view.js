// What the pictures of a page need to know about it: where things are, what lies on top, and how it loaded.

import { containsDeep, elementAt, nextFrame, parentOf, queryAll, squash } from "./dom.js";
import { findClickable, findDescribe } from "./find.js";
import { nameLabels } from "./name.js";
import { roleOf } from "./role.js";
import { refOf } from "./runtime.js";
import { snapName } from "./snapshot_control.js";
import { isVisible, visibleText } from "./visible.js";

/** @typedef {{x: number, y: number, width: number, height: number}} ViewBox */

const viewConsentWords = /cookie|consent|gdpr|çerez|evästee|ciasteczk|kakor|sütik|куки|쿠키|クッキー|คุกกี้|कुकी|تعريف الارتباط|עוגיות/i;

/**
 * @param {DOMRect} rect
 * @returns {ViewBox}
 */
export function viewPlain({ x, y, width, height }) {
  return { x, y, width, height };
}

/** @param {Element} el */
export function viewBoxOf(el) {
  return viewPlain(el.getBoundingClientRect());
}

/**
 * The box in which a click reaches the element, "covered" if something else takes it, or null if it is out of view.
 * @param {Element} el
 * @returns {ViewBox | "covered" | null}
 */
function viewReach(el) {
  /** @type {"covered" | null} */
  let outcome = null;
  for (const rect of el.getClientRects()) {
    const [left, top] = [Math.max(rect.left, 0), Math.max(rect.top, 0)];
    const [width, height] = [Math.min(rect.right, innerWidth) - left, Math.min(rect.bottom, innerHeight) - top];
    if (width < 2 || height < 2) continue;
    for (const [across, down] of [[0.5, 0.5], [0.1, 0.1], [0.9, 0.1], [0.1, 0.9], [0.9, 0.9]]) {
      const hit = elementAt(left + width * across, top + height * down);
      if (hit && (containsDeep(el, hit) || nameLabels(el).some((label) => containsDeep(label, hit)))) {
        return { x: left, y: top, width, height };
      }
      if (hit && viewLayerOf(hit) && viewLayerOf(hit) !== viewLayerOf(el)) outcome = "covered";
    }
  }
  return outcome;
}

/**
 * The dialog that holds the element, or else its outermost fixed ancestor.
 * @param {Element} el
 * @returns {Element | null}
 */
function viewLayerOf(el) {
  let layer = null;
  for (let at = /** @type {Element | null} */ (el); at; at = parentOf(at)) {
    if (at.matches("dialog,[role=dialog],[role=alertdialog]")) return at;
    if (["fixed", "sticky"].includes(getComputedStyle(at).position)) layer = at;
  }
  return layer;
}

/**
 * The targets that a click can reach in the viewport, the frames in view, and what lies over the page.
 * @param {string[]} handled refs of elements with a script's click handler
 * @param {number} limit
 */
export function viewTargets(handled, limit) {
  let covered = 0;
  /** @param {Element[]} elements */
  const reachable = (elements) => elements.flatMap((el) => {
    const box = viewReach(el);
    if (box === "covered") covered++;
    return box && box !== "covered" ? { el, box } : [];
  });
  const targets = reachable(findClickable(handled));
  const frames = reachable(queryAll("iframe,frame").filter((el) => isVisible(el)));
  const parts = findDescribe(targets.slice(0, limit).map(({ el }) => el), true);
  const centre = elementAt(innerWidth / 2, innerHeight / 2);
  const layers = new Set([...targets, ...frames, ...(centre ? [{ el: centre }] : [])].flatMap(({ el }) => viewLayerOf(el) ?? []));
  return {
    targets: parts.map((part, i) => ({ part, box: targets[i].box })),
    total: targets.length,
    covered,
    frames: frames.map(({ el, box }) => ({ ref: refOf(el), box })),
    overlay: viewOverlay([...layers], covered),
  };
}

/**
 * The layer that most needs dealing with, or null. A fixed toolbar or a whole app in a fixed box is none.
 * @param {Element[]} layers
 * @param {number} covered how many targets in view are covered
 */
function viewOverlay(layers, covered) {
  const kinds = ["cookie wall", "modal", "dialog", "overlay"];
  const overlays = layers.flatMap((el) => {
    const text = squash(visibleText(el));
    const frames = [el, ...queryAll("iframe", el)].map((frame) => `${frame.getAttribute("title")} ${frame.getAttribute("src")}`);
    const box = el.getBoundingClientRect();
    const isDialog = roleOf(el).endsWith("dialog");
    const isNotice = isDialog || (text.length < 3000 && !el.querySelector("main,nav"));
    const matches = [
      isNotice && (text.length > 20 || el.matches("iframe,:has(iframe)")) && viewConsentWords.test(`${text} ${frames.join(" ")}`),
      el.matches(":modal,[aria-modal=true]"),
      isDialog,
      covered > 0 && box.width * box.height > 0.25 * innerWidth * innerHeight,
    ];
    const rank = matches.indexOf(true);
    return rank < 0 ? [] : { el, rank, text: snapName(el) || text.slice(0, 300).toWellFormed() };
  });
  const top = overlays.sort((a, b) => a.rank - b.rank || Number(!a.text) - Number(!b.text))[0];
  return top ? { kind: kinds[top.rank], ref: refOf(top.el), text: top.text } : null;
}

/** The viewport as the page has it. */
export async function viewMeasure() {
  await nextFrame();
  const mobile = navigator.maxTouchPoints > 0 && matchMedia("(hover: none)").matches;
  return {
    width: mobile ? screen.width : innerWidth,
    height: mobile ? screen.height : innerHeight,
    scale: devicePixelRatio,
    mobile,
    dark: matchMedia("(prefers-color-scheme: dark)").matches,
    contentWidth: document.documentElement.scrollWidth,
  };
}

/**
 * Entries that the browser has buffered since the document began.
 * @param {string} type
 * @returns {(PerformanceEntry & {value?: number, hadRecentInput?: boolean, interactionId?: number})[]}
 */
function viewEntries(type) {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type, buffered: true });
  const entries = observer.takeRecords();
  observer.disconnect();
  return entries;
}

/** Load timings and Web Vitals, in milliseconds. Zero means that it has not happened. */
export function viewTimings() {
  const load = /** @type {PerformanceNavigationTiming | undefined} */ (performance.getEntriesByType("navigation")[0]);
  // CLS is the worst burst of shifts: at most 1 s apart and 5 s long.
  let [worst, burst, first, previous] = [0, 0, 0, -Infinity];
  for (const shift of viewEntries("layout-shift")) {
    if (shift.hadRecentInput) continue;
    if (shift.startTime - previous > 1000 || shift.startTime - first > 5000) [burst, first] = [0, shift.startTime];
    burst += shift.value ?? 0;
    previous = shift.startTime;
    worst = Math.max(worst, burst);
  }
  const interactions = [...viewEntries("event").filter((entry) => entry.interactionId), ...viewEntries("first-input")];
  return {
    firstByte: load?.responseStart ?? 0,
    domReady: load?.domContentLoadedEventEnd ?? 0,
    load: load?.loadEventEnd ?? 0,
    fcp: performance.getEntriesByName("first-contentful-paint", "paint")[0]?.startTime ?? 0,
    lcp: viewEntries("largest-contentful-paint").pop()?.startTime ?? 0,
    inp: Math.max(0, ...interactions.map((entry) => entry.duration)),
    cls: worst,
  };
}
