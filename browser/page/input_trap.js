// The trap that swallows a press which would land on another element than the one aimed at.

import { closestOf, elementAt } from "./dom.js";
import { inputReaches, inputShifted } from "./input.js";
import { isVisible } from "./visible.js";

const inputTrap = { hovered: false, missed: false, slipped: false, stop: new AbortController() };

/**
 * The page can change between aiming and clicking. The trap swallows a click
 * that would land on something else, so that it can be tried again.
 * @param {Element} el
 * @param {Element} surface
 */
export function inputSetTrap(el, surface) {
  inputTrap.stop.abort();
  Object.assign(inputTrap, { hovered: false, missed: false, slipped: false, stop: new AbortController() });
  const signal = AbortSignal.any([inputTrap.stop.signal, AbortSignal.timeout(5000)]);
  /** @type {DOMRect | undefined} */
  let pressed;
  let released = false;
  /** @param {Event} event */
  const check = (event) => {
    if (!event.isTrusted || !(event instanceof MouseEvent)) return;
    const onTarget = () => inputReaches(el, elementAt(event.clientX, event.clientY));
    if (event.type === "pointermove") {
      inputTrap.hovered = true;
      return;
    }
    if (event.type === "pointerdown" && !pressed) {
      pressed = surface.getBoundingClientRect();
      inputTrap.missed = !onTarget();
    }
    // Pressing blurs a field, whose error message can push a button away before the release.
    if (event.type === "pointerup" && pressed && !released) {
      released = true;
      const button = closestOf(el, "a[href], button, input, label") && !closestOf(el, "[aria-expanded=true]");
      inputTrap.slipped = Boolean(button) && isVisible(surface) && inputShifted(surface, pressed) && !onTarget();
    }
    if (inputTrap.missed || inputTrap.slipped) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  for (const type of ["pointermove", "pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick", "contextmenu"]) {
    addEventListener(type, check, { capture: true, signal });
  }
}

/** Whether the pointer has arrived in this frame since the trap was set. */
export function inputHovered() {
  return inputTrap.hovered;
}

/** Removes the trap and says whether it swallowed the click. */
export function inputMissed() {
  inputTrap.stop.abort();
  return inputTrap.missed || inputTrap.slipped;
}
