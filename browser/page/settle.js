// Whether a page has come to rest.

import { changesListen, changesState } from "./changes.js";
import { allRoots, nextFrame, queryAll } from "./dom.js";
import { runtimeAsk } from "./runtime.js";
import { isVisible, visibleLines } from "./visible.js";
import { watchNewFields, watchObserve, watchStates, watchText } from "./watch.js";
/** @import { WatchState } from "./watch.js" */

/** @typedef {{origin: number, due: number, delay: number, routine: boolean}} SettleTimer routine is set for a poll or a clock */

/**
 * @typedef {object} SettleOptions
 * @property {boolean} text whether to compare the page's text
 * @property {number} limit in milliseconds
 * @property {number} timers the longest timer to wait for
 * @property {number} frames the least number of frames to wait for
 * @property {boolean} untouched no script came from outside the page
 * @property {boolean} doubt a request is open which may or may not bring content
 * @property {boolean} acted there was input
 */

/** What the hook in the page's own world knows. */
function settleHook() {
  /** @type {{inputAt: number, plain: boolean, timers: SettleTimer[]}} */
  let report = { inputAt: -1, plain: false, timers: [] };
  runtimeAsk("timers", (answer) => (report = JSON.parse(/** @type {CustomEvent} */ (answer).detail)));
  return report;
}

/** Whether the document has no script and is at rest, so that a frame could change nothing. */
async function settleInert() {
  if (document.readyState === "loading" || !settleHook().plain || allRoots().length > 1) return false;
  // A form or link starts its navigation in a task of its own.
  await new Promise((resolve) => AbortSignal.timeout(0).addEventListener("abort", resolve));
  return document.getAnimations().length === 0;
}

/**
 * The time that each timer caused since the start has left to run.
 * @param {WatchState} state
 * @returns {{delay: number, left: number}[]}
 */
function settleTimers(state) {
  const report = settleHook();
  // A frame that got no input, such as an advertisement, is busy with its own affairs.
  if (window !== top && report.inputAt < state.since) return [];
  const now = performance.now();
  return report.timers.filter((timer) => !timer.routine && timer.origin >= state.since).map(({ delay, due }) => ({ delay, left: due - now }));
}

/**
 * Whether text is on its way in or out, by a short animation that began since the start.
 * @param {WatchState} state
 */
function settleAnimating(state) {
  return document.getAnimations().some((animation) => {
    const effect = animation.effect;
    if (animation.playState !== "running" || !(effect instanceof KeyframeEffect) || effect.pseudoElement) return false;
    if (Number(animation.startTime ?? Infinity) < state.since - 20) return false;
    if (Number(effect.getComputedTiming().endTime) > 600 || !effect.target?.textContent?.trim()) return false;
    const reveals = ["opacity", "visibility", "height", "maxHeight", "display"];
    return effect.getKeyframes().some((frame) => reveals.some((property) => /^(?:0|0px|hidden|none)$/.test(String(frame[property]))));
  });
}

/** Whether the page shows that its content is still to come: it is blank, or has a spinner, a skeleton or a line such as "Loading…". */
function settleUnfinished() {
  if (queryAll("[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value])").some(isVisible)) return true;
  const endless = document.getAnimations().filter(({ playState, effect }) => playState === "running" && effect?.getTiming().iterations === Infinity);
  if (endless.some(({ effect }) => effect instanceof KeyframeEffect && !!effect.target && isVisible(effect.target))) return true;
  const lines = visibleLines(document.querySelector("main, [role=main]") ?? document);
  return lines.length === 0 || lines.some(settleSaysLoading);
}

/** @param {string} line */
function settleSaysLoading(line) {
  return line.length < 30 && /(?:…|\.\.\.)$|^loading\b/i.test(line);
}

/** How long, in milliseconds since its last change, an empty shell is given to be filled. */
const settleShellMs = 1000;

/** Whether a new document is still the empty shell of an app, whose content may come by a socket or a worker. */
function settleIsShell() {
  if (window !== top || document.getElementsByTagName("*").length > 500 || !document.querySelector("script[src]")) return false;
  const main = document.querySelector("main, [role=main]") ?? document;
  if (!visibleLines(main).every(settleSaysLoading) || queryAll("input, select, textarea, canvas, video, iframe", main).some(isVisible)) return false;
  changesListen();
  return performance.now() - Math.max(changesState.since, changesState.lastAt) < settleShellMs;
}

/**
 * The longest of the timers that could still bring what the caller is waiting for.
 * @param {WatchState} state
 * @param {SettleOptions} options
 * @param {number} shortest the delay of the shortest one that is running
 */
function settleLongestTimer(state, options, shortest) {
  const brief = Math.min(options.timers, 500);
  if (state.since === 0) return brief;
  // What opens an editor also starts its slow timers, for hints and drafts.
  const opened = () => !!state.before && watchNewFields(state).length > 0 && !settleUnfinished();
  return shortest > brief && shortest <= options.timers && opened() ? brief : options.timers;
}

/**
 * What keeps the document from being at rest, other than its changes.
 * @param {WatchState} state
 * @param {SettleOptions} options
 */
function settleBusy(state, options) {
  if (document.readyState === "loading") return "the page is still loading";
  const shortest = Math.min(...settleTimers(state).map((timer) => timer.delay));
  if (shortest <= settleLongestTimer(state, options, shortest)) return "the page's timers are still running";
  if (state.since === 0) return settleIsShell() ? "the page is still empty" : "";
  return state.before && settleAnimating(state) ? "an animation is running" : "";
}

/**
 * Waits until the page is quiet, for at most options.limit milliseconds.
 * @param {number} id of the watch
 * @param {SettleOptions} options
 */
export async function settleWait(id, options) {
  const state = watchStates.get(id) ?? watchObserve(id, 0, options.text);
  if (innerWidth <= 1 || innerHeight <= 1) return { busy: "" };
  const deadline = performance.now() + options.limit;
  let busy = "";
  let restless = 0;
  const inert = options.untouched && (await settleInert());
  for (let frame = 1; !inert; frame++) {
    const changes = state.changes;
    await nextFrame();
    busy = settleBusy(state, options);
    // A page that redraws on every frame never comes to rest, and is not waited for.
    if (!busy && state.changes !== changes && ++restless < 8) busy = "the page is still changing";
    if ((!busy && frame >= options.frames) || performance.now() >= deadline) break;
  }
  const later = Math.max(0, ...settleTimers(state).filter((timer) => timer.delay <= 10000).map((timer) => timer.left));
  const download = state.download;
  state.download = false;
  const unfinished = options.doubt && window === top && settleUnfinished();
  return { busy, later, download, unfinished, title: document.title, mutated: state.mutated, ...watchText(state, options.acted) };
}

/** The slowest tick, in milliseconds, by which a countdown is known. */
const settleTickMs = 1100;

/**
 * Whether the page may yet change by itself, for a call that waits for an element.
 * @param {number} waited milliseconds so far
 * @param {number} left milliseconds that the call may still wait
 */
export function settleUnderWay(waited, left) {
  const now = performance.now();
  changesListen();
  if (document.readyState === "loading" || changesState.lastAt > now - Math.min(waited, settleTickMs)) return true;
  const ends = (/** @type {Animation} */ { playState, effect }) => playState === "running" && Number(effect?.getComputedTiming().endTime) < left;
  if (document.getAnimations().some(ends)) return true;
  // A poll or a clock matters only if it has been changing the page, as a countdown does.
  const ticking = changesState.lastAt > now - settleTickMs || changesState.since > now - settleTickMs;
  const countsDown = (/** @type {SettleTimer} */ timer) => ticking && timer.delay < settleTickMs && timer.due - timer.delay < now - waited;
  return settleHook().timers.some((timer) => timer.due - now < left && (!timer.routine || countsDown(timer)));
}
