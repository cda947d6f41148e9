// The page's side of a Watch: waiting until it is quiet, and what its text did meanwhile.

/**
 * @typedef {object} WatchState
 * @property {number} since
 * @property {string[] | null} before the lines at the start; null when text is not compared
 * @property {Map<Element, string>} values of the fields at the start, when text is compared
 * @property {Set<Element>} shown those of them that were rendered
 * @property {Set<string>} drawn lines that were written since
 * @property {number} changes how often nodes or text changed
 * @property {boolean} mutated
 * @property {boolean} download a link has asked for a download
 * @property {() => void} stop
 */

/** @type {Map<number, WatchState>} */
const watchStates = new Map();
const watchMaxLines = 400;
const watchFieldSelector = "input:not([type=hidden], [type=submit], [type=button]), textarea, select";

/**
 * @param {number} id
 * @param {boolean} text whether to compare text
 * @param {number[]} open the watches that are still in use
 */
function watchBegin(id, text, open) {
  for (const other of watchStates.keys()) if (!open.includes(other)) watchEnd(other);
  runtimeAsk("arm");
  const state = watchObserve(id, performance.now(), text ? visibleLines(document) : null);
  if (!text) return;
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
function watchEndUpTo(last) {
  for (const id of watchStates.keys()) if (id <= last) watchEnd(id);
}

/**
 * @param {number} id
 * @param {number} since
 * @param {string[] | null} before
 */
function watchObserve(id, since, before) {
  const observer = new MutationObserver((records) => watchRecord(state, records));
  // A link with a download attribute makes no request that the protocol reports.
  const navigation = /** @type {EventTarget | undefined} */ (Reflect.get(window, "navigation"));
  const onNavigate = (/** @type {Event} */ event) => (state.download ||= Reflect.get(event, "downloadRequest") !== null);
  navigation?.addEventListener("navigate", onNavigate);
  const stop = () => {
    observer.disconnect();
    navigation?.removeEventListener("navigate", onNavigate);
  };
  /** @type {WatchState} */
  const state = { since, before, values: new Map(), shown: new Set(), drawn: new Set(), changes: 0, mutated: false, download: false, stop };
  for (const root of allRoots()) {
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  }
  watchStates.set(id, state);
  return state;
}

/**
 * Notes text as it is written, because a toast may be gone again when the page has settled.
 * @param {WatchState} state
 * @param {MutationRecord[]} records
 */
function watchRecord(state, records) {
  state.mutated = true;
  /** @type {Set<Element>} */
  const touched = new Set();
  for (const record of records) {
    if (record.type !== "attributes") state.changes++;
    if (!state.before || state.since === 0) continue;
    for (const node of record.type === "childList" ? record.addedNodes : [record.target]) {
      const el = node instanceof Element ? node : node.parentElement;
      if (el && (record.type !== "attributes" || watchRevealed(el, record))) touched.add(el);
    }
  }
  for (const el of [...touched].slice(0, 30)) {
    if (state.drawn.size >= watchMaxLines || !el.isConnected || !isRendered(el)) continue;
    for (const line of visibleLines(el)) state.drawn.add(line);
  }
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

/** What the hook in the page's own world knows. */
function watchHook() {
  /** @type {{inputAt: number, plain: boolean, timers: {origin: number, due: number, delay: number}[]}} */
  let report = { inputAt: -1, plain: false, timers: [] };
  runtimeAsk("timers", (answer) => (report = JSON.parse(/** @type {CustomEvent} */ (answer).detail)));
  return report;
}

/** Whether the document has no script and is at rest, so that a frame could change nothing. */
async function watchInert() {
  if (document.readyState === "loading" || !watchHook().plain || allRoots().length > 1) return false;
  // A form or link starts its navigation in a task of its own.
  await new Promise((resolve) => AbortSignal.timeout(0).addEventListener("abort", resolve));
  return document.getAnimations().length === 0;
}

/**
 * The time that each timer caused since the start has left to run.
 * @param {WatchState} state
 * @returns {{delay: number, left: number}[]}
 */
function watchTimers(state) {
  const report = watchHook();
  // A frame that got no input, such as an advertisement, is busy with its own affairs.
  if (window !== top && report.inputAt < state.since) return [];
  const now = performance.now();
  return report.timers.filter((timer) => timer.origin >= state.since).map(({ delay, due }) => ({ delay, left: due - now }));
}

/**
 * Whether text is on its way in or out, by a short animation that began since the start.
 * @param {WatchState} state
 */
function watchAnimating(state) {
  return document.getAnimations().some((animation) => {
    const effect = animation.effect;
    if (animation.playState !== "running" || !(effect instanceof KeyframeEffect) || effect.pseudoElement) return false;
    if (Number(animation.startTime ?? Infinity) < state.since - 20) return false;
    if (Number(effect.getComputedTiming().endTime) > 600 || !effect.target?.textContent?.trim()) return false;
    const reveals = ["opacity", "visibility", "height", "maxHeight", "display"];
    return effect.getKeyframes().some((frame) => reveals.some((property) => /^(?:0|0px|hidden|none)$/.test(String(frame[property]))));
  });
}

/**
 * Waits until the page is quiet, for at most limit milliseconds.
 * @param {number} id
 * @param {{text: boolean, limit: number, timers: number, frames: number, untouched: boolean}} options
 *   timers is the longest timer to wait for; frames the least number of frames; untouched, that no script came from outside the page
 */
async function watchSettle(id, options) {
  const state = watchStates.get(id) ?? watchObserve(id, 0, options.text ? [] : null);
  if (innerWidth <= 1 || innerHeight <= 1) return { busy: "" };
  const deadline = performance.now() + options.limit;
  const longest = state.since === 0 ? Math.min(options.timers, 500) : options.timers;
  let busy = "";
  let restless = 0;
  const inert = options.untouched && (await watchInert());
  for (let frame = 1; !inert; frame++) {
    const changes = state.changes;
    await nextFrame();
    if (document.readyState === "loading") busy = "the page is still loading";
    else if (watchTimers(state).some((timer) => timer.delay <= longest)) busy = "the page's timers are still running";
    else if (state.before && state.since > 0 && watchAnimating(state)) busy = "an animation is running";
    // A page that redraws on every frame never comes to rest, and is not waited for.
    else if (state.changes !== changes && ++restless < 8) busy = "the page is still changing";
    else busy = "";
    if ((!busy && frame >= options.frames) || performance.now() >= deadline) break;
  }
  const later = Math.max(0, ...watchTimers(state).filter((timer) => timer.delay <= 10000).map((timer) => timer.left));
  const download = state.download;
  state.download = false;
  return { busy, later, download, title: document.title, mutated: state.mutated, ...watchText(state) };
}

/**
 * The lines of a that b lacks, counting repeats.
 * @param {string[]} a
 * @param {string[]} b
 */
function watchMinus(a, b) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const line of b) counts.set(line, (counts.get(line) ?? 0) + 1);
  return a.filter((line) => {
    const count = counts.get(line) ?? 0;
    counts.set(line, count - 1);
    return count <= 0;
  });
}

/** @param {WatchState} state */
function watchText(state) {
  if (!state.before) return {};
  const after = visibleLines(document);
  const [was, is] = [new Set(state.before), new Set(after)];
  const drawn = [...state.drawn].slice(0, watchMaxLines);
  const [wasText, isText] = drawn.length ? [state.before.join("\n"), after.join("\n")] : ["", ""];
  /** @param {string[]} lines */
  const cap = (lines) => lines.slice(0, watchMaxLines).map((line) => line.slice(0, 2000).toWellFormed());
  const before = state.before;
  const [added, removed] = [watchMinus(after, before), watchMinus(before, after)];
  const moved = added.length || removed.length ? -1 : after.findIndex((line, i) => line !== before[i]);
  return {
    added: cap(added),
    removed: cap(removed),
    reordered: moved < 0 ? [] : cap(after.slice(moved, after.findLastIndex((line, i) => line !== before[i]) + 1)),
    fields: watchFields(state),
    newFields: state.since > 0 ? watchNewFields(state) : [],
    transient: cap(drawn.filter((line) => !isText.includes(line) && !wasText.includes(line))),
    repeated: cap(drawn.filter((line) => was.has(line) && is.has(line))),
  };
}

/** @param {Element} el a form control */
function watchValue(el) {
  if (el instanceof HTMLInputElement && /^(?:checkbox|radio)$/.test(el.type)) return inputState(el);
  return inputValue(el).text;
}

/**
 * The fields that hold something else than at the start, which no mutation tells of.
 * @param {WatchState} state
 */
function watchFields(state) {
  const changed = [...state.values].filter(([el, was]) => el.isConnected && watchValue(el) !== was && targetShown(el));
  return changed.slice(0, 50).map(([el]) => {
    const secret = isSecretField(el);
    return { ...describe(el), secret, value: secret ? "" : watchValue(el).slice(0, 2000).toWellFormed() };
  });
}

/**
 * The fields that have appeared. One that was only drawn anew, under the same name, has not.
 * @param {WatchState} state
 */
function watchNewFields(state) {
  const key = (/** @type {Element} */ el) => ["type", "name", "aria-label", "placeholder"].map((name) => el.getAttribute(name)).join();
  const replaced = [...state.shown].filter((el) => !el.isConnected).map(key);
  const fresh = queryAll(watchFieldSelector).filter((el) => {
    if (state.shown.has(el) || !targetShown(el)) return false;
    const twin = replaced.indexOf(key(el));
    if (twin >= 0) replaced.splice(twin, 1);
    return twin < 0;
  });
  return fresh.slice(0, 50).map(describe);
}
