// Closing a widget's list without changing its value.

import { activeElement, closestOf, containsDeep, elementAt, nextFrame, parentOf, queryAll } from "../../browser/page/dom.js";
import { nameOf } from "../../browser/page/name.js";
import { refOf } from "../../browser/page/runtime.js";
import { isDisabled, isVisible } from "../../browser/page/visible.js";
import { formAwaitAnimations } from "./animation.js";
import { calendarGrid } from "./calendar.js";
import { fieldIsLifted } from "./controls.js";
import { drawnKinds } from "./drawn.js";
import { fieldLeave } from "./edit.js";
import { formButtonSelector, formIsSubmitButton } from "./group.js";
import { widgetDescribe, widgetItems } from "./options.js";
import { widgetExpanded, widgetPopup, widgetState } from "./popup.js";
import { fieldById, fieldNeeded, formState } from "./scan.js";
import { fieldAncestors } from "./text.js";
import { fieldInput } from "./value.js";
/** @import { FieldRecord } from "./scan.js" */

const widgetConfirmWords = /^(ok|okay|done|apply|confirm|select|set|übernehmen|fertig|valider|appliquer|aceptar|aplicar|conferma|确 ?定|確定|決定|확인)$/i;

/**
 * Closes a widget's popup by leaving it, then by pressing beside it. Escape is
 * the caller's last resort, since it may also close a dialog or clear a value.
 * @param {string} id
 * @param {boolean} staged whether a choice was made in it, which may need its OK button
 * @returns {Promise<{open: boolean, confirm?: string}>} confirm is the ref of that button
 */
export async function widgetClose(id, staged) {
  const shown = () => {
    const field = fieldById(id);
    return field && field.kind !== "listbox" && widgetExpanded(field) !== false ? field : null;
  };
  const open = async () => {
    await nextFrame();
    if (shown()) await formAwaitAnimations();
    const field = shown();
    return !!field && !!(calendarGrid(field) ?? widgetPopup(field));
  };
  const pending = staged ? shown() : null;
  const confirm = pending && widgetConfirmer(pending);
  if (confirm) return { open: true, confirm: refOf(confirm) };
  const active = activeElement();
  fieldLeave();
  if (!(await open())) return { open: false };
  const { el, wrapper } = fieldNeeded(id);
  const corner = elementAt(1, 1);
  const backdrop = corner && !containsDeep(corner, el) && corner.clientWidth >= innerWidth - 20 && corner.clientHeight >= innerHeight - 20;
  widgetPress(backdrop && corner !== widgetState.corner ? corner : (closestOf(el, "form") ?? parentOf(wrapper) ?? document.body));
  if (!(await open())) return { open: false };
  if (active instanceof HTMLElement) active.focus({ preventScroll: true });
  return { open: true };
}

/**
 * The OK button of the very popup in which a choice was made. A question that the choice has raised is not ours to answer.
 * @param {FieldRecord} field
 */
function widgetConfirmer(field) {
  const grid = calendarGrid(field);
  const popup = grid ?? widgetPopup(field);
  if (!popup) return undefined;
  const items = grid ? [] : widgetItems(popup);
  const { picked } = widgetState;
  if (!grid && !(picked ? items.some((item) => widgetDescribe(item).text === picked) : items.length > 9)) return undefined;
  const panel = [popup, ...fieldAncestors(popup, 8)].find((a) => !formState.counts.has(a) && fieldIsLifted(a));
  const buttons = panel ? queryAll(formButtonSelector, panel).filter((button) => widgetConfirmWords.test(nameOf(button))) : [];
  return buttons.find((button) => isVisible(button) && !isDisabled(button) && !formIsSubmitButton(button) && !items.some((item) => containsDeep(item, button)));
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
