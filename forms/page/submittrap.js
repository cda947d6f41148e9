// Holds back the submits and risky clicks that a caller's script makes, until Go has decided on them.

import { allRoots, closestOf, queryAll } from "../../browser/page/dom.js";
import { refOf } from "../../browser/page/runtime.js";
import { formNativeOwner } from "./group.js";
import { submitControl, submitControlSelector, submitIntent } from "./submitintent.js";

/** @typedef {{el: Element, how: "click" | "request" | "submit", submitter: HTMLElement | null}} SubmitHeld */

const submitTrap = {
  /** @type {AbortController | null} */
  armed: null,
  /** @type {Element[]} */
  controls: [],
  /** @type {SubmitHeld[]} */
  held: [],
  /** @type {SubmitHeld | undefined} */
  current: undefined,
  /** @type {Set<Element>} forms and controls that have been let through */
  released: new Set(),
  wake: () => {},
};

/** Lists what a script could click, for Go to pick out the risky ones. */
export function submitTrapControls() {
  const acts = '[onclick],[data-method],[data-turbo-method],[hx-delete]';
  const all = queryAll(submitControlSelector).filter((el) => !el.matches("a[href]") || el.matches(acts) || /^#|^javascript:|delete|destroy|purge/i.test(el.getAttribute("href") ?? ""));
  submitTrap.controls = all.slice(0, 3000);
  return submitTrap.controls.map(submitControl);
}

/**
 * @param {number[] | null} risky indexes into the last list of controls
 * @param {number} limit milliseconds after which the trap lifts itself
 */
export function submitTrapArm(risky, limit) {
  submitTrap.armed?.abort();
  const armed = new AbortController();
  Object.assign(submitTrap, { armed, held: [], released: new Set() });
  const dangerous = new Set((risky ?? []).map((index) => submitTrap.controls[index]));
  const options = { capture: true, signal: AbortSignal.any([armed.signal, AbortSignal.timeout(limit)]) };
  /**
   * @param {Event} event
   * @param {SubmitHeld} held
   */
  const hold = (event, held) => {
    if (submitTrap.released.has(held.el)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!submitTrap.held.some((other) => other.el === held.el)) submitTrap.held.push(held);
    submitTrap.wake();
  };
  /** @param {Event} event */
  const onClick = (event) => {
    const target = event.composedPath()[0];
    const el = !event.isTrusted && target instanceof Element && closestOf(target, submitControlSelector);
    if (el && (dangerous.has(el) || submitIntent(el, "")?.certain)) hold(event, { el, how: "click", submitter: null });
  };
  /** @param {Event} event */
  const onSubmit = (event) => {
    if (event.target instanceof HTMLFormElement) hold(event, { el: event.target, how: "request", submitter: event instanceof SubmitEvent ? event.submitter : null });
  };
  /** @param {Event & {sourceElement?: Element | null}} event */
  const onNavigate = (event) => {
    if (event.sourceElement instanceof HTMLFormElement && event.cancelable) hold(event, { el: event.sourceElement, how: "submit", submitter: null });
  };
  for (const root of allRoots()) {
    const scope = root === document ? window : root;
    scope.addEventListener("click", onClick, options);
    scope.addEventListener("submit", onSubmit, options);
  }
  // form.submit() fires no event but this one.
  /** @type {any} */ (window).navigation?.addEventListener("navigate", onNavigate, options);
}

/** Waits for the next thing held back, and returns its ref, or "" when the script has ended. */
export async function submitTrapNext() {
  while (!submitTrap.held.length && submitTrap.armed) await new Promise((resolve) => (submitTrap.wake = () => resolve(null)));
  const held = (submitTrap.current = submitTrap.held.shift());
  return held ? refOf(held.submitter ?? held.el) : "";
}

/** Does what was held back last. */
export function submitTrapRelease() {
  if (!submitTrap.current) return;
  const { el, how, submitter } = submitTrap.current;
  submitTrap.released.add(el).add(formNativeOwner(el) ?? el);
  if (how === "request") HTMLFormElement.prototype.requestSubmit.call(el, submitter);
  else if (how === "submit") HTMLFormElement.prototype.submit.call(el);
  else if (el instanceof HTMLElement) el.click();
}

/** Lifts the trap, once a navigation that the script asked for has had its turn. */
export async function submitTrapLift() {
  await new Promise((resolve) => setTimeout(resolve));
  submitTrap.armed?.abort();
  submitTrap.armed = null;
  submitTrap.wake();
}
