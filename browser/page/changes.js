// The one observer of the document. It runs between actions too, to learn which parts change by themselves: a clock,
// a carousel, a feed.

import { allRoots } from "./dom.js";
import { runtimeAsk, runtimeState } from "./runtime.js";
import { watchRecord, watchStates } from "./watch.js";

/**
 * How an element's content has been changing.
 * @typedef {object} ChangesRhythm
 * @property {number} at when it last did
 * @property {number} gap the time before that; Infinity if an input may have set it
 * @property {string} text what it then held
 * @property {number} inputs how many the page had had by then
 * @property {boolean} steady it keeps a beat that no input gave it
 */

/**
 * What is making a change.
 * @typedef {object} ChangesSource
 * @property {number} inputs how many the page has had
 * @property {boolean} action it is the action's own code
 * @property {number} period that of an old repeating timer, or 0
 * @property {number} ticks how often that timer has fired
 * @property {number} late by how much it is overdue, as on a busy machine
 */

export const changesState = {
  /** @type {MutationObserver | null} */
  observer: null,
  /** When the observer began. */
  since: 0,
  /** When anything last changed. */
  lastAt: -Infinity,
  /** @type {WeakMap<Node, ChangesRhythm>} */
  rhythms: new WeakMap(),
  /** @type {WeakMap<Node, boolean>} whether routine last added or changed the node */
  restless: new WeakMap(),
  /** @type {WeakMap<Node, number>} when an element's own style last changed */
  styledAt: new WeakMap(),
};

/** The longest pause, in milliseconds, between two frames of an animation that a script draws. */
const changesFrameGap = 250;

/** A batch that touches more places than this redraws the page, and is not looked into. */
const changesMaxRegions = 50;
/** The observer runs in the page's time, where long work would pass for a hang. What it skips is never taken for routine. */
const changesMaxRecords = 5000;

/** Observes the document and the shadow roots that it has now, and hands out what is not delivered yet. */
export function changesListen() {
  if (!changesState.observer) changesState.since = performance.now();
  const observer = (changesState.observer ??= new MutationObserver(changesObserve));
  const waiting = observer.takeRecords();
  if (waiting.length) changesDeliver(waiting);
  for (const root of allRoots()) observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true, attributeOldValue: true });
}

/**
 * The node whose content a mutation changes. Slides take turns within their parent.
 * @param {MutationRecord} record
 */
export function changesRegion(record) {
  return record.type === "childList" ? record.target : (record.target.parentNode ?? record.target);
}

/** @param {MutationRecord[]} records */
function changesObserve(records) {
  runtimeState.observing = true;
  changesDeliver(records);
  runtimeState.observing = false;
}

/**
 * Whether a mutation only set an attribute to the value that it had.
 * @param {MutationRecord} record
 */
function changesIsIdle({ target, attributeName, oldValue }) {
  return target instanceof Element && attributeName !== null && target.getAttribute(attributeName) === oldValue;
}

/**
 * Whether a mutation goes on with a slide or a fade. Its frames keep a beat too, but it belongs to whatever began it.
 * @param {MutationRecord} record
 * @param {number} now
 */
function changesIsNextFrame({ target, attributeName }, now) {
  return attributeName === "style" && now - (changesState.styledAt.get(target) ?? -Infinity) < changesFrameGap;
}

/** @param {MutationRecord[]} all */
function changesDeliver(all) {
  const records = all.values().filter((record) => !changesIsIdle(record)).take(changesMaxRecords).toArray();
  if (!records.length) return;
  const now = (changesState.lastAt = performance.now());
  /** @type {Map<Node, boolean>} whether an attribute changed there */
  const regions = new Map();
  for (const record of records) {
    const region = changesRegion(record);
    regions.set(region, regions.get(region) || record.type === "attributes");
    if (regions.size > changesMaxRegions) break;
  }
  /** @type {Set<Node>} */
  const routine = new Set();
  if (regions.size <= changesMaxRegions) {
    // This runs in a microtask of whatever made the change, so the hook still knows what that was.
    /** @type {ChangesSource} */
    let source = { inputs: 0, action: true, period: 0, ticks: 0, late: 0 };
    runtimeAsk("source", (answer) => (source = JSON.parse(/** @type {CustomEvent} */ (answer).detail)));
    for (const [region, restyled] of regions) if (changesIsRoutine(region, restyled, source, now)) routine.add(region);
  }
  for (const record of records.filter((record) => !changesIsNextFrame(record, now))) {
    const own = routine.has(changesRegion(record));
    for (const node of record.type === "childList" ? record.addedNodes : [record.target]) changesState.restless.set(node, own);
  }
  for (const record of records) if (record.attributeName === "style") changesState.styledAt.set(record.target, now);
  for (const state of watchStates.values()) watchRecord(state, records, routine);
}

/**
 * Notes a change, and judges whether it is the page's own routine: made by an old timer that changes this region at
 * every tick, or else on the region's beat.
 * @param {Node} region
 * @param {boolean} restyled
 * @param {ChangesSource} source
 * @param {number} now
 */
function changesIsRoutine(region, restyled, source, now) {
  const last = changesState.rhythms.get(region);
  const text = region instanceof Element && region.childElementCount > 500 ? String(region.childElementCount) : (region.textContent ?? "");
  // A loop that draws the same text again and again must not hide the one time that it draws news.
  if (last?.text === text && !restyled) return source.period > 0;
  const gap = now - (last?.at ?? -Infinity);
  const undisturbed = last?.inputs === source.inputs;
  const onBeat = !!last && Math.abs(gap - last.gap) <= Math.min(Math.max(0.15 * gap, 40), 250);
  const steady = onBeat && (undisturbed || last.steady);
  changesState.rhythms.set(region, { at: now, gap: undisturbed || steady ? gap : Infinity, text, inputs: source.inputs, steady });
  if (source.action || (region instanceof Element && region.closest("[role=alert]"))) return false;
  if (!last) return source.period > 0 && (source.ticks === 0 || now - source.late - changesState.since < 1.5 * source.period);
  return (source.period > 0 && gap - source.late < 1.5 * source.period + 100) || (onBeat && last.steady);
}

/**
 * The entry of a node, or else of its nearest ancestor that has one.
 * @template T
 * @param {Map<Node, T> | WeakMap<Node, T>} entries
 * @param {Node} node
 * @returns {T | undefined}
 */
export function changesNearest(entries, node) {
  for (let at = /** @type {Node | null} */ (node); at; at = at instanceof ShadowRoot ? at.host : at.parentNode) {
    if (entries.has(at)) return entries.get(at);
  }
  return undefined;
}
