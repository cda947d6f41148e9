// The only code that runs in the page's own world. It learns what an isolated world cannot:
// which timers are pending, which closed shadow roots exist, what listens to the pointer, and whether any script has run.
// A page can mislead it, so it decides how long to wait and what gets a ref, and never what is true.

/**
 * @param {string} channel the name of the event by which the isolated world asks
 */
function installHook(channel) {
  /** @typedef {{origin: number, depth: number, due: number, delay: number, ticks: number}} Timer origin is when its chain of timers began */
  /** @type {Map<number, Timer>} */
  const pending = new Map();
  /** @type {Map<string, {streak: number, inputs: number, fired: boolean}>} */
  const habits = new Map();
  /** @type {Set<WeakRef<ShadowRoot>>} */
  const closedRoots = new Set();
  const now = performance.now.bind(performance);
  const maxDepth = 3;
  /** @type {Timer | null} */
  let running = null;
  let armedAt = 0;
  let inputs = 0;
  let inputAt = -1;

  for (const type of ["pointerdown", "pointermove", "keydown", "input", "change", "drop", "wheel"]) {
    const note = () => {
      inputs++;
      inputAt = now();
    };
    addEventListener(type, note, { capture: true, passive: true });
  }

  // The names of these two show in a request's stack, which tells Go whose request it is.
  /** @param {() => void} run */
  const readbackCausedTimer = (run) => run();
  /** @param {() => void} run */
  const readbackBackgroundTimer = (run) => run();

  /**
   * A poll that goes through a promise looks like a fresh timer each time.
   * It gives itself away by coming back again and again with no input in between.
   * @param {Function} callback
   * @param {number} delay
   */
  const habitOf = (callback, delay) => {
    const key = `${delay} ${Function.prototype.toString.call(callback).length}`;
    if (habits.size > 500) habits.clear();
    const habit = habits.get(key) ?? { streak: 0, inputs, fired: false };
    habits.set(key, habit);
    if (habit.streak < 2) habit.streak = habit.inputs === inputs ? habit.streak + Number(habit.fired) : 0;
    habit.inputs = inputs;
    habit.fired = false;
    return habit;
  };

  /**
   * @param {any} native setTimeout or setInterval
   * @param {boolean} repeats
   */
  const track = (native, repeats) =>
    new Proxy(native, {
      apply(target, self, [callback, wait, ...rest]) {
        if (typeof callback !== "function") return Reflect.apply(target, self, [callback, wait, ...rest]);
        const delay = Number(wait) || 0;
        const habit = habitOf(callback, delay);
        // A timer without a delay is a step of a scheduler or a promise library, and no poll.
        const polls = delay > 4 && habit.streak >= 2 && !(window.event instanceof UIEvent) && now() - inputAt > 20;
        const depth = polls || (repeats && delay > 250) ? Infinity : (running?.depth ?? 0) + Number(delay > 4 || repeats) + 0.1;
        /** @type {Timer} */
        const timer = { origin: running?.origin ?? now(), depth, due: now() + delay, delay, ticks: polls ? 1 : 0 };
        const fire = () => {
          pending.delete(id);
          habit.fired = true;
          running = { ...timer };
          if (repeats) pending.set(id, Object.assign(timer, { depth: Infinity, due: now() + delay, ticks: timer.ticks + 1 }));
          const caused = running.origin >= armedAt && running.depth < maxDepth + 2;
          try {
            (caused ? readbackCausedTimer : readbackBackgroundTimer)(() => Reflect.apply(callback, window, rest));
          } finally {
            // Code that awaited this timer resumes in a microtask and belongs to it too.
            queueMicrotask(() => queueMicrotask(() => (running = null)));
          }
        };
        const id = /** @type {number} */ (Reflect.apply(target, self, [fire, wait]));
        pending.set(id, timer);
        return id;
      },
    });

  /** @param {any} native clearTimeout or clearInterval */
  const untrack = (native) =>
    new Proxy(native, {
      apply(target, self, args) {
        pending.delete(args[0]);
        return Reflect.apply(target, self, args);
      },
    });

  window.setTimeout = track(setTimeout, false);
  window.setInterval = track(setInterval, true);
  window.clearTimeout = untrack(clearTimeout);
  window.clearInterval = untrack(clearInterval);
  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply(target, self, args) {
      const root = Reflect.apply(target, self, args);
      if (root.mode === "closed") closedRoots.add(new WeakRef(root));
      return root;
    },
  });

  const pressed = ["click", "dblclick", "mousedown", "pointerdown", "dragstart"];
  /** @type {WeakSet<EventTarget>} */
  const listening = new WeakSet();
  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    apply(target, self, args) {
      if (self instanceof Element && pressed.includes(args[0])) listening.add(self);
      return Reflect.apply(target, self, args);
    },
  });

  // Until a document has had one of these, nothing in it can wait for a frame to be drawn.
  // The parser lets observers run before a script, so one that removes itself is seen too.
  const lively = 'script, iframe, frame, object, embed, [autofocus], meta[http-equiv="refresh" i], [href*="script:" i], [action*="script:" i], [formaction]';
  let plain = !document.documentElement && window === top && !window.opener;
  let parsed = 0;
  const parsing = new MutationObserver((records) => {
    /** @param {Node} node */
    const inert = (node) => !(node instanceof Element) || !(node.matches(lively) || node.getAttributeNames().some((name) => name.startsWith("on")));
    plain = (parsed += records.length) < 5000 && records.every((record) => [...record.addedNodes].every(inert));
    if (!plain) parsing.disconnect();
  });
  if (plain) parsing.observe(document, { childList: true, subtree: true });

  const answer = `${channel}-answer`;
  const handOverRoots = () => {
    for (const weak of closedRoots) {
      const root = weak.deref();
      const inside = [...(root?.querySelectorAll("*") ?? [])].find((el) => el instanceof HTMLElement);
      // submitter is the one field of an event that carries a node out of a closed root as it is.
      if (inside) dispatchEvent(new SubmitEvent(answer, { submitter: inside }));
      if (inside || !root) closedRoots.delete(weak);
    }
  };

  /** @param {any} el */
  const handles = (el) => {
    if (listening.has(el) || pressed.some((type) => type !== "dragstart" && el[`on${type}`])) return true;
    // React listens at its root, and keeps each element's handlers on the element.
    const props = el[Object.keys(el).find((key) => key.startsWith("__reactProps")) ?? ""];
    return !!props && ["onClick", "onDoubleClick", "onMouseDown", "onPointerDown"].some((name) => props[name]);
  };

  /** @param {Document | ShadowRoot} root */
  const pointAtHandlers = (root) => {
    for (const el of root.querySelectorAll(":not(a[href], button, input, select, textarea)")) {
      if (handles(el)) el.dispatchEvent(new Event(answer, { composed: true }));
      if (el.shadowRoot) pointAtHandlers(el.shadowRoot);
    }
  };

  /** What is running now: the action's own code, a repeating timer that is not the action's, or neither. */
  const source = () => {
    const routine = running && running.depth >= maxDepth + 1 && running.delay >= 15 && running.origin < armedAt ? running : null;
    const ownTimer = !!running && running.depth < maxDepth + 1 && running.origin >= armedAt;
    const action = ownTimer || (!routine && now() - inputAt < 50);
    return { inputs, action, period: routine?.delay ?? 0, ticks: routine?.ticks ?? 0, late: routine ? now() - routine.due : 0 };
  };

  addEventListener(channel, (event) => {
    const question = /** @type {CustomEvent} */ (event).detail;
    if (question === "arm") armedAt = now();
    if (question === "roots") handOverRoots();
    if (question === "handlers" && !plain) pointAtHandlers(document);
    if (question === "timers") {
      const timers = [...pending.values()].map(({ origin, due, delay, depth }) => ({ origin, due, delay, routine: depth >= maxDepth + 1 }));
      dispatchEvent(new CustomEvent(answer, { detail: JSON.stringify({ inputAt, plain, timers }) }));
    }
    if (question === "source") dispatchEvent(new CustomEvent(answer, { detail: JSON.stringify(source()) }));
  });
}
