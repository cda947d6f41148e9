// Buttons whose menu holds choices. Many menus have items only while they are open.

import { closestOf, containsDeep, nextFrame, queryAll } from "../../browser/page/dom.js";
import { refOf } from "../../browser/page/runtime.js";
import { isDisabled, isRendered, isVisible } from "../../browser/page/visible.js";
import { formAwaitAnimations } from "./animation.js";
import { fieldBegin } from "./edit.js";
import { fieldNeeded } from "./scan.js";
import { fieldSectionName } from "./sections.js";
import { fieldHasWords, fieldLinkSelector, fieldPieces, fieldReferenced, fieldText } from "./text.js";
/** @import { FieldRecord } from "./scan.js" */

const menuButtons = '[aria-haspopup="true"],[aria-haspopup="menu"]';
const menuChoices = '[role="menuitemradio"],[role="menuitemcheckbox"]';

export const menuState = {
  /** Whether a button counts as a field though its menu cannot be seen. */
  trying: false,
  /**
   * The buttons whose menus were seen to hold choices.
   * @type {WeakSet<Element>}
   */
  known: new WeakSet(),
  /**
   * The menus that were showing before the button was pressed, and are not its own.
   * @type {Set<Element>}
   */
  others: new Set(),
  /** The id of the field that is being worked on. */
  id: "",
};

/**
 * The menu that the markup ties to a button, if it is in the document now.
 * @param {Element} el
 */
function menuOf(el) {
  if (!el.matches(menuButtons)) return null;
  const named = fieldReferenced(el, "aria-controls").flatMap((popup) => [popup, ...popup.querySelectorAll('[role="menu"]')]);
  return [...named, el.nextElementSibling, ...el.children].find((menu) => menu?.matches('[role="menu"]')) ?? null;
}

/**
 * A button's menu, if it is in the document and holds choices.
 * @param {Element} el
 */
export function menuWithChoices(el) {
  const menu = menuOf(el);
  return menu?.querySelector(menuChoices) ? menu : null;
}

/**
 * Whether el is a button whose menu holds choices, or is to be tried for them.
 * @param {Element} el
 */
export function menuIsField(el) {
  if (!el.matches(menuButtons)) return false;
  if (menuWithChoices(el) || menuState.known.has(el)) return true;
  const leaves = el.matches(`[type="submit"],${fieldLinkSelector}`);
  return menuState.trying && !leaves && !menuOf(el)?.querySelector('[role="menuitem"]:not([aria-haspopup])');
}

/** Whether the document has a button that may be tried for choices. */
export function menuAnyToTry() {
  return queryAll(menuButtons).length > 0;
}

/** @param {Element} item */
function menuDescribe(item) {
  const nested = (/** @type {Element} */ inner) => inner.matches('[role="menu"],[aria-hidden="true"]');
  const group = closestOf(item, '[role="group"],[role="menu"]');
  // The tick of a chosen item is no part of its name.
  const text = fieldText(item, nested).replace(/^[✓✔•●\s]+|[✓✔\s]+$/g, "") || (item.getAttribute("aria-label") ?? "");
  return {
    text,
    title: fieldPieces(item, nested).find((piece) => fieldHasWords(piece.text))?.text ?? "",
    group: group?.matches('[role="group"]') ? fieldSectionName(group) : "",
    choice: item.matches(menuChoices),
    radio: item.matches('[role="menuitemradio"]'),
    checked: item.getAttribute("aria-checked") === "true",
    opens: item.matches(menuButtons),
    expanded: item.getAttribute("aria-expanded") === "true",
    disabled: isDisabled(item),
  };
}

/**
 * The choices that can be known without opening the menu.
 * @param {FieldRecord} field
 */
export function menuOptions({ el }) {
  const menu = menuWithChoices(el);
  const items = menu ? queryAll(menuChoices, menu).map(menuDescribe) : [];
  return items.map(({ text, group, disabled, checked }) => ({ text, value: group ? `${group} / ${text}` : text, disabled, chosen: checked }));
}

/** The menu that is open and its open submenus, outermost first. */
function menuPanels() {
  return queryAll('[role="menu"]').filter((menu) => !menuState.others.has(menu) && isVisible(menu));
}

/**
 * Gives the ref of a menu's button, and says whether the menu is open already.
 * @param {string} id
 */
export async function menuBegin(id) {
  await formAwaitAnimations();
  const { el } = fieldBegin(id);
  if (isDisabled(el)) return { reason: "disabled" };
  if (menuState.id !== id) {
    const own = el.getAttribute("aria-expanded") === "false" ? null : menuOf(el);
    menuState.others = new Set(queryAll('[role="menu"]').filter((menu) => isVisible(menu) && !(own && containsDeep(own, menu))));
    menuState.id = id;
  }
  return { ref: refOf(el), done: menuPanels().length > 0 };
}

/**
 * The items of the open menu, or of its submenu at a depth.
 * @param {string} id
 * @param {number} depth
 */
export async function menuView(id, depth) {
  await nextFrame();
  await formAwaitAnimations();
  const panel = menuPanels()[depth];
  const items = panel ? queryAll('[role^="menuitem"]', panel).filter((item) => closestOf(item, '[role="menu"]') === panel && isRendered(item)) : [];
  if (items.some((item) => item.matches(menuChoices))) menuState.known.add(fieldNeeded(id).el);
  return items.map((item) => ({ ...menuDescribe(item), ref: refOf(item) }));
}

/** How many menus are open. With none, the work on the button is over. */
export async function menuDepth() {
  await nextFrame();
  await formAwaitAnimations();
  const depth = menuPanels().length;
  if (!depth) menuState.id = "";
  return depth;
}
