// The page's side of a Watch: what its text and fields did since the start.

import { changesListen, changesNearest, changesRegion, changesState } from "./changes.js";
import { describe, queryAll } from "./dom.js";
import { inputState, inputValue } from "./focus.js";
import { runtimeAsk } from "./runtime.js";
import { isSecretField } from "./secret_field.js";
import { targetShown } from "./target.js";
import { isRendered, visibleLines, visibleRuns } from "./visible.js";
/** @import { VisibleLine } from "./visible.js" */

/**
 * @typedef {object} WatchState
 * @property {number} since
 * @property {VisibleLine[] | null} before the lines at the start; null when text is not compared
 * @property {Map<Element, string>} values of the fields at the start, when text is compared
 * @property {Set<Element>} shown those of them that were rendered
 * @property {Set<string>} drawn lines that were written since
 * @property {Map<Node, Node>} touched the nodes that came, went or changed, each with its region
 * @property {Set<Node>} disturbed the regions that changed other than by the page's routine
 * @property {number} changes how often nodes or text changed
 * @property {boolean} mutated
 * @property {boolean} download a link has asked for a download
 * @property {() => void} stop
 */

/** @type {Map<number, WatchState>} */
export const watchStates = new Map();
const watchMaxLines = 400;
const watchMaxFields = 50;
const watchFieldSelector = "input:not([type=hidden], [type=submit], [type=button]), textarea, select";

/**
 * @param {number} id
 * @param {boolean} text whether to compare text
 * @param {number[]} open the watches that are still in use
 */
export function watchBegin(id, text, open) {
  for (const other of watchStates.keys()) if (!open.includes(other)) watchEnd(other);
  runtimeAsk("arm");
  const state = watchObserve(id, performance.now(), text);
  if (!text) return;
  state.before = visibleRuns(document);
  const fields = queryAll(watchFieldSelector);
  state.values = new Map(fields.map((el) => [el, watchValue(el)]));
  state.shown = new Set(fields.filter(isRendered));
}

/** @param {number} id */
function watchEnd(id) {
  watchStates.get(id)?.stop();
  watchStates.delete(id);
}

/** @param {number} last */
export function watchEndUpTo(last) {
  for (const id of watchStates.keys()) if (id <= last) watchEnd(id);
}

/**
 * @param {number} id
 * @param {number} since
 * @param {boolean} text whether to compare text
 */
export function watchObserve(id, since, text) {
  changesListen();
  // A link with a download attribute makes no request that the protocol reports.
  const navigation = /** @type {EventTarget | undefined} */ (Reflect.get(window, "navigation"));
  const onNavigate = (/** @type {Event} */ event) => (state.download ||= Reflect.get(event, "downloadRequest") !== null);
  navigation?.addEventListener("navigate", onNavigate);
  /** @type {WatchState} */
  const state = {
    since, before: text ? [] : null, values: new Map(), shown: new Set(), drawn: new Set(), touched: new Map(), disturbed: new Set(),
    changes: 0, mutated: false, download: false, stop: () => navigation?.removeEventListener("navigate", onNavigate),
  };
  watchStates.set(id, state);
  return state;
}

/**
 * Notes text as it is written, because a toast may be gone again when the page has settled.
 * @param {WatchState} state
 * @param {MutationRecord[]} records
 * @param {Set<Node>} routine the regions that these records change by the page's routine
 */
export function watchRecord(state, records, routine) {
  /** @type {Set<Element>} */
  const written = new Set();
  for (const record of records) {
    const region = changesRegion(record);
    if (!routine.has(region)) state.disturbed.add(region);
    const nodes = record.type === "childList" ? [...record.addedNodes, ...record.removedNodes] : [record.target];
    if (state.before && state.since > 0) for (const node of nodes) state.touched.set(node, region);
    if (!state.disturbed.has(region)) continue;
    state.mutated = true;
    if (record.type !== "attributes") state.changes++;
    if (!state.before || state.since === 0) continue;
    for (const node of nodes) {
      const el = node instanceof Element ? node : node.parentElement;
      if (el?.isConnected && (record.type !== "attributes" || watchRevealed(el, record))) written.add(el);
    }
  }
  for (const el of [...written].slice(0, 30)) {
    if (state.drawn.size >= watchMaxLines || !isRendered(el)) continue;
    for (const line of visibleLines(el)) state.drawn.add(line);
  }
}

/**
 * The lines in which all that changed was the page's routine.
 * @param {WatchState} state
 * @param {VisibleLine[]} lines that came or went
 * @param {VisibleLine[]} others all the lines of the other moment
 */
function watchRoutine(state, lines, others) {
  const stayed = new Set(lines.length ? others.flatMap((line) => line.nodes) : []);
  return lines.filter((line) => {
    const changed = line.nodes.filter((node) => !stayed.has(node) || state.touched.has(node));
    const regions = changed.map((node) => changesNearest(state.touched, node));
    return regions.length > 0 && regions.every((region) => region && !state.disturbed.has(region));
  });
}

/**
 * Whether the element's text was last changed by the page's own routine, as that of a clock, a carousel or a feed is.
 * @param {Element} el
 */
export function watchIsRestless(el) {
  const marks = visibleRuns(el).flatMap((line) => line.nodes).filter((node) => node.data.trim()).map((node) => changesNearest(changesState.restless, node));
  return marks.includes(true) && !marks.includes(false);
}

/**
 * Whether an attribute change may have shown a message that was in the page all along.
 * @param {Element} el
 * @param {MutationRecord} record
 */
function watchRevealed(el, record) {
  if (record.attributeName === "hidden" || record.attributeName === "open") return true;
  return el.matches("[role=alert], [role=status], [aria-live], output");
}

/**
 * The lines of a that b lacks, counting repeats.
 * @param {VisibleLine[]} a
 * @param {VisibleLine[]} b
 */
function watchMinus(a, b) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { text } of b) counts.set(text, (counts.get(text) ?? 0) + 1);
  return a.filter(({ text }) => {
    const count = counts.get(text) ?? 0;
    counts.set(text, count - 1);
    return count <= 0;
  });
}

/**
 * @param {WatchState} state
 * @param {boolean} acted the tab has had input since the start
 */
export function watchText(state, acted) {
  if (!state.before) return {};
  const runs = visibleRuns(document);
  const texts = (/** @type {VisibleLine[]} */ lines) => lines.map((line) => line.text);
  const [before, after] = [texts(state.before), texts(runs)];
  const [was, is] = [new Set(before), new Set(after)];
  const drawn = [...state.drawn].slice(0, watchMaxLines);
  const [wasText, isText] = drawn.length ? [before.join("\n"), after.join("\n")] : ["", ""];
  /** @param {string[]} lines */
  const cap = (lines) => lines.slice(0, watchMaxLines).map((line) => line.slice(0, 2000).toWellFormed());
  const [came, went] = [watchMinus(runs, state.before), watchMinus(state.before, runs)];
  // To a watch that only waits, what the page does by itself is the news.
  const routine = new Set(acted ? [...watchRoutine(state, came, state.before), ...watchRoutine(state, went, runs)] : []);
  const moved = came.length || went.length ? -1 : after.findIndex((line, i) => line !== before[i]);
  const [added, removed] = [came, went].map((lines) => texts(lines.filter((line) => !routine.has(line))));
  const [changed, fresh] = [watchChangedFields(state), state.since > 0 ? watchNewFields(state) : []];
  return {
    added: cap(added),
    removed: cap(removed),
    moreAdded: Math.max(0, added.length - watchMaxLines),
    moreRemoved: Math.max(0, removed.length - watchMaxLines),
    routine: cap(texts(came.filter((line) => routine.has(line)))),
    reordered: moved < 0 || !state.mutated ? [] : cap(after.slice(moved, after.findLastIndex((line, i) => line !== before[i]) + 1)),
    fields: changed.slice(0, watchMaxFields).map(watchDescribeValue),
    newFields: fresh.slice(0, watchMaxFields).map(describe),
    moreFields: Math.max(0, changed.length - watchMaxFields),
    moreNewFields: Math.max(0, fresh.length - watchMaxFields),
    transient: cap(drawn.filter((line) => !isText.includes(line) && !wasText.includes(line))),
    repeated: cap(drawn.filter((line) => was.has(line) && is.has(line))),
  };
}

/** @param {Element} el a form control */
function watchValue(el) {
  if (el instanceof HTMLInputElement && /^(?:checkbox|radio)$/.test(el.type)) return inputState(el);
  return el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement ? el.value : inputValue(el).text;
}

/**
 * The fields that hold something else than at the start, which no mutation tells of.
 * @param {WatchState} state
 */
function watchChangedFields(state) {
  return [...state.values].filter(([el, was]) => el.isConnected && watchValue(el) !== was && targetShown(el)).map(([el]) => el);
}

/** @param {Element} el a form control */
function watchDescribeValue(el) {
  const secret = isSecretField(el);
  return { ...describe(el), secret, value: secret ? "" : watchValue(el).slice(0, 2000).toWellFormed() };
}

/**
 * The fields that have appeared. One that was only drawn anew, under the same name, has not.
 * @param {WatchState} state
 */
export function watchNewFields(state) {
  const key = (/** @type {Element} */ el) => ["type", "name", "aria-label", "placeholder"].map((name) => el.getAttribute(name)).join();
  const replaced = [...state.shown].filter((el) => !el.isConnected).map(key);
  return queryAll(watchFieldSelector).filter((el) => {
    if (state.shown.has(el) || !targetShown(el)) return false;
    const twin = replaced.indexOf(key(el));
    if (twin >= 0) replaced.splice(twin, 1);
    return twin < 0;
  });
}
