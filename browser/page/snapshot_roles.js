// The lines of a widget, a group, an image, a label and an item.

import { parentOf, squash } from "./dom.js";
import { roleOf } from "./role.js";
import { refOf } from "./runtime.js";
import { snapChildren, snapCountHidden } from "./snapshot.js";
import { snapControl, snapMaxName, snapName, snapStates } from "./snapshot_control.js";
import { snapAppend, snapContent, snapInline, snapSays, snapWithoutEcho } from "./snapshot_lines.js";
import { snapTakesSpace } from "./snapshot_sight.js";
import { isRendered, isVisible, visibleConceals } from "./visible.js";
/** @import { SnapNode, SnapScope, SnapWalk } from "./snapshot.js" */
/** @import { SnapPart } from "./snapshot_control.js" */

const snapMaxItemLines = 15;

/**
 * A control with content. One that holds other controls, like a tree item or a card, keeps them as its children.
 * @param {Element} el
 * @param {string} role
 * @param {SnapScope} scope
 * @param {SnapWalk} walk
 */
export function snapWidget(el, role, scope, walk) {
  const nodes = snapContent(el, { ...scope, inWidget: true, mute: false, cells: null }, walk);
  const parts = snapInline(nodes);
  if (!parts.some((part) => part.ref)) {
    // Pictures name a control only when it has no words: beside words they are icons.
    const shown = squash(parts.map((part) => part.text ?? " ").join("")) || squash(parts.map((part) => part.name ?? "").join(" "));
    if (shown || snapTakesSpace(el)) walk.parts.push(snapControl(el, role, shown));
    else snapCountHidden(el, walk);
  } else if (role === "clickable" && parts.length === 1) {
    walk.parts.push(parts[0]);
  } else {
    const caption = nodes.find((node) => node.kind === "text" && node.parts.length === 1 && node.parts[0].text);
    const part = snapControl(el, role, squash(caption?.parts[0].text));
    const children = nodes.filter((node) => node !== caption || !snapSays(node, part.name ?? ""));
    snapAppend(walk, [{ kind: "group", parts: [part], children }]);
  }
}

/**
 * @param {Element} el
 * @param {string} role
 * @param {SnapScope} scope
 * @param {SnapWalk} walk
 */
export function snapGroup(el, role, scope, walk) {
  const name = snapName(el);
  const nodes = snapContent(el, scope, walk);
  // Some libraries put a menu's role on the thing that opens it.
  const opens = el.matches('[role="menu"][tabindex="0"][aria-expanded]');
  if (!nodes.length && !opens) return;
  if (role === "group" && !name) {
    snapAppend(walk, nodes);
    return;
  }
  const dialog = role.endsWith("dialog");
  /** @type {SnapPart} */
  const part = { role, name };
  if (dialog || opens || role === "form" || role === "listbox") part.ref = refOf(el);
  if (opens) part.states = snapStates(el);
  if (dialog && el.matches(":modal,[aria-modal=true]")) part.states = ["modal"];
  const node = { kind: "group", parts: [part], children: snapWithoutEcho(nodes, name) };
  if (dialog) walk.dialogs.unshift(node);
  else snapAppend(walk, [node]);
}

/**
 * @param {Element} el
 * @param {SnapScope} scope
 * @param {SnapWalk} walk
 */
export function snapImage(el, scope, walk) {
  const name = snapName(el);
  if (name && !snapTakesSpace(el)) walk.hidden++;
  else if (name && !scope.mute) walk.parts.push({ role: "img", name });
  if (el.localName === "svg") snapChildren(el, scope, walk);
}

/**
 * A label says nothing that its control's name does not. It also stands in for a native control that was hidden in
 * order to style it.
 * @param {HTMLLabelElement} label
 * @param {HTMLElement} control
 * @param {SnapScope} scope
 * @param {SnapWalk} walk
 */
export function snapLabel(label, control, scope, walk) {
  const standsIn = control.matches("input:is([type=checkbox],[type=radio],[type=file])");
  const names = !control.matches("[aria-label],[aria-labelledby]") && snapName(control).length <= snapMaxName;
  if (standsIn && !walk.listed.has(control)) {
    walk.listed.add(control);
    walk.parts.push(snapControl(control, roleOf(control), ""));
  }
  snapChildren(label, { ...scope, mute: names && (standsIn || snapShowsBeside(control, label)) }, walk);
}

/**
 * Whether a control can be seen, given that its label can. Only what they do not share needs looking at.
 * @param {Element} control
 * @param {Element} label
 */
function snapShowsBeside(control, label) {
  if (!isRendered(control)) return false;
  for (let at = /** @type {Element | null} */ (control); at && !at.contains(label); at = parentOf(at)) {
    if (visibleConceals(at, getComputedStyle(at))) return isVisible(control);
  }
  const { width, height, right, bottom } = control.getBoundingClientRect();
  return Math.min(width, height, right, bottom) >= 1 || isVisible(control);
}

/**
 * Whether an element is one of several records.
 * @param {Element} el
 * @param {string} role
 */
export function snapIsItem(el, role) {
  return role === "listitem" || role === "article" || snapIsRepeated(el);
}

/**
 * Whether the element is one of a run of like siblings, as cards and results are.
 * @param {Element} el
 */
export function snapIsRepeated(el) {
  const kind = el.getAttribute("class") ?? (el.localName.includes("-") ? null : undefined);
  const isLike = (/** @type {Element | null} */ other) => other?.localName === el.localName && other.getAttribute("class") === kind;
  return kind !== undefined && (isLike(el.previousElementSibling) || isLike(el.nextElementSibling));
}

/**
 * Keeps the lines of a list item or card together, under its first line.
 * @param {string} role
 * @param {SnapNode[]} nodes
 * @param {SnapWalk} walk
 */
export function snapItem(role, nodes, walk) {
  const [first, ...rest] = nodes;
  const fits = rest.length > 0 && (role === "listitem" || nodes.length <= snapMaxItemLines);
  if (fits && (first.kind === "text" || first.kind === "heading")) snapAppend(walk, [{ kind: "item", parts: first.parts, children: rest }]);
  else snapAppend(walk, nodes);
}
