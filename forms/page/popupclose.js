// Closing a widget's list without changing its value.

import { activeElement, closestOf, containsDeep, elementAt, nextFrame, parentOf } from "../../browser/page/dom.js";
import { calendarGrid } from "./calendar.js";
import { drawnKinds } from "./drawn.js";
import { fieldLeave, formAwaitAnimations } from "./edit.js";
import { formIsSubmitButton } from "./group.js";
import { widgetExpanded, widgetPopup, widgetState } from "./popup.js";
import { fieldById, fieldNeeded } from "./scan.js";
import { fieldInput } from "./value.js";

/**
 * Closes a widget's popup by leaving it, then by pressing beside it. Escape is
 * the caller's last resort, since it may also close a dialog or clear a value.
 * @param {string} id
 * @returns {Promise<boolean>} whether it is still open
 */
export async function widgetClose(id) {
  const open = async () => {
    await nextFrame();
    const field = fieldById(id);
    if (!field || field.kind === "listbox" || widgetExpanded(field) === false) return false;
    await formAwaitAnimations();
    return !!(calendarGrid(field) ?? widgetPopup(field));
  };
  const active = activeElement();
  fieldLeave();
  if (!(await open())) return false;
  const { el, wrapper } = fieldNeeded(id);
  const corner = elementAt(1, 1);
  const backdrop = corner && !containsDeep(corner, el) && corner.clientWidth >= innerWidth - 20 && corner.clientHeight >= innerHeight - 20;
  widgetPress(backdrop && corner !== widgetState.corner ? corner : (closestOf(el, "form") ?? parentOf(wrapper) ?? document.body));
  if (!(await open())) return false;
  if (active instanceof HTMLElement) active.focus({ preventScroll: true });
  return true;
}

/**
 * Presses an element without moving the pointer.
 * @param {Element} el
 */
export function widgetPress(el) {
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    const init = { bubbles: true, cancelable: true, composed: true, view: window, pointerType: "mouse" };
    el.dispatchEvent(type.startsWith("mouse") ? new MouseEvent(type, init) : new PointerEvent(type, init));
  }
}

/**
 * Closes a list that only its own button closes.
 * @param {string} id
 */
export function widgetToggleShut(id) {
  const field = fieldNeeded(id);
  if ((widgetExpanded(field) ?? (drawnKinds.has(field.el) && widgetPopup(field))) && !fieldInput(field) && !formIsSubmitButton(field.el)) widgetPress(field.el);
}
