// Refs, and the entry point through which Go calls page functions.

import { domLearnRoots } from "./dom.js";
import { recordNote } from "./record.js";
import { shadowFindSuspects } from "./shadow.js";

/** @typedef {{id: number, token: string, aliases: [number, string][], mark: number}} RuntimeHeader */

export const runtimeState = {
  /** Go's number for this document. A page restored from the back-forward cache gets a new one. */
  id: 0,
  /** Starts every placeholder. The page cannot learn it, so its text cannot pass for a ref. */
  token: "",
  count: 0,
  /** @type {WeakMap<Element, string>} */
  refs: new WeakMap(),
  /** @type {Map<string, WeakRef<Element>>} */
  elements: new Map(),
  /** Counts calls, so that what is costly to learn is learned once in each. */
  calls: 0,
  /** Whether our observer is running, which it also does inside a page's endless loop. */
  observing: false,
  /** @type {Map<Function, Map<unknown, any>>} */
  learnt: new Map(),
  steps: 0,
  /** When Go last heard that a call is at work. */
  toldAt: 0,
};

/**
 * The ref of an element. Refs are numbered by Go, across all frames and tabs,
 * so a new one is a placeholder that Go replaces in the call's result.
 * @param {Element} el
 * @returns {string}
 */
export function refOf(el) {
  let ref = runtimeState.refs.get(el);
  if (!ref) {
    ref = `${runtimeState.token}${++runtimeState.count}_`;
    runtimeState.refs.set(el, ref);
    runtimeState.elements.set(ref, new WeakRef(el));
    recordNote(el);
  }
  return ref;
}

/**
 * The element of a ref or placeholder; null when it has left the document.
 * @param {string} ref
 * @returns {Element | null}
 */
export function elementOf(ref) {
  const el = runtimeElement(ref);
  return el?.isConnected ? el : null;
}

/** @param {string} ref */
function runtimeElement(ref) {
  return runtimeState.elements.get(ref)?.deref() ?? null;
}

/**
 * Learns something costly about the document, and keeps it until the running code pauses.
 * @template A, T
 * @param {(of: A) => T} learn
 * @param {A} of
 * @returns {T}
 */
export function runtimeOnce(learn, of) {
  const { learnt } = runtimeState;
  // Unlike queueMicrotask, a promise also works in a frame whose scripts are sandboxed away.
  if (!learnt.size) void Promise.resolve().then(() => learnt.clear());
  const known = learnt.get(learn) ?? new Map();
  learnt.set(learn, known);
  if (!known.has(of)) known.set(of, learn(of));
  return known.get(of);
}

/** Counts a step of a long walk. Now and then it tells Go that the page is kept busy by us, and not by a script of its own. */
export function runtimeStep() {
  if (++runtimeState.steps % 64 || performance.now() - runtimeState.toldAt < 500) return;
  runtimeState.toldAt = performance.now();
  if (!runtimeState.observing) /** @type {Record<string, any>} */ (globalThis).readbackMark("working");
}

/** @param {RuntimeHeader} header */
function runtimeSync(header) {
  if (header.id !== runtimeState.id) {
    Object.assign(runtimeState, { id: header.id, token: header.token, refs: new WeakMap(), elements: new Map() });
  }
  runtimeState.calls++;
  runtimeState.learnt.clear();
  Object.assign(runtimeState, { toldAt: performance.now(), observing: false });
  for (const [local, ref] of header.aliases) {
    const weak = runtimeState.elements.get(`${header.token}${local}_`);
    const el = weak?.deref();
    if (!weak || !el) continue;
    runtimeState.elements.set(ref, weak);
    if (runtimeState.refs.get(el) === `${header.token}${local}_`) runtimeState.refs.set(el, ref);
  }
}

/**
 * The element of a ref, even one that is not in the document.
 * @param {RuntimeHeader} header
 * @param {string} ref
 */
export function runtimeHandle(header, ref) {
  runtimeSync(header);
  return runtimeElement(ref);
}

/**
 * Gives a ref to an element that the protocol named.
 * @param {RuntimeHeader} header
 * @param {Element} el
 */
export function runtimeAdopt(header, el) {
  runtimeSync(header);
  domLearnRoots(el);
  return refOf(el);
}

/**
 * Calls a function that a script exports, with JSON arguments, and answers in JSON.
 * @param {RuntimeHeader} header
 * @param {string} script
 * @param {string} name
 * @param {string} json
 * @returns {Promise<string>}
 */
export async function runtimeCall(header, script, name, json) {
  runtimeSync(header);
  const suspects = shadowFindSuspects();
  if (suspects) return JSON.stringify({ suspects });
  const globals = /** @type {Record<string | symbol, any>} */ (globalThis);
  let stale = "";
  const args = JSON.parse(json, (_, value) => {
    const ref = value?.$element;
    if (typeof ref !== "string") return value;
    const el = elementOf(ref);
    if (!el) stale = ref;
    return el;
  });
  if (stale) return JSON.stringify({ stale });
  const entry = globals[Symbol.for(script)][name];
  if (typeof entry !== "function") throw new Error(`no page function ${name}`);
  const value = await entry(...args);
  // The mark travels as an event, behind every event that the page has caused so far.
  if (header.mark) globals.readbackMark(String(header.mark));
  return JSON.stringify({ value });
}

/**
 * Asks the hook in the page's own world (mainworld/hook.js). DOM events are
 * synchronous and the only thing that both worlds share.
 * @param {string} question
 * @param {(answer: Event) => void} [listen]
 */
export function runtimeAsk(question, listen = () => {}) {
  const channel = /** @type {Record<string, any>} */ (globalThis).runtimeChannel;
  addEventListener(`${channel}-answer`, listen, true);
  dispatchEvent(new CustomEvent(channel, { detail: question }));
  removeEventListener(`${channel}-answer`, listen, true);
}
