// The walk that turns a document into the lines of a snapshot.

import { childrenOf, parentOf, squash } from "./dom.js";
import { editorsIn } from "./editor.js";
import { nameOf } from "./name.js";
import { roleIsWidget, roleOf } from "./role.js";
import { refOf } from "./runtime.js";
import { snapActs, snapActsWithin } from "./snapshot_acts.js";
import { snapControl, snapEditor, snapGauge, snapMaxName, snapName } from "./snapshot_control.js";
import { snapAppend, snapBreak, snapContent, snapInline, snapSays, snapText, snapWithoutEcho } from "./snapshot_lines.js";
import { snapRootSight, snapSightIn, snapTakesSpace } from "./snapshot_sight.js";
import { snapCell, snapRow, snapTable } from "./snapshot_table.js";
import { isVisible } from "./visible.js";
/** @import { SnapPart } from "./snapshot_control.js" */
/** @import { SnapSight } from "./snapshot_sight.js" */
/** @import { SnapCell, SnapTable } from "./snapshot_table.js" */

/**
 * @typedef {object} SnapNode
 * @property {string} kind text, heading, item, group, table, row or frame
 * @property {SnapPart[]} parts
 * @property {SnapNode[]} children
 */

/**
 * What an element inherits from its ancestors.
 * @typedef {object} SnapScope
 * @property {SnapSight} sight
 * @property {number} depth
 * @property {string} cursor
 * @property {boolean} inWidget
 * @property {boolean} mute in a label, whose words are its control's name
 * @property {string} pre the white space that text keeps: "", "breaks" or "all"
 * @property {SnapTable | null} table
 * @property {SnapCell[] | null} cells of the row being read
 */

/**
 * @typedef {object} SnapWalk
 * @property {SnapNode[]} nodes finished lines
 * @property {SnapPart[]} parts the line being written
 * @property {SnapNode[]} dialogs
 * @property {Set<Element>} listed native controls that are already in the snapshot
 * @property {{columns: SnapPart[][], node: SnapNode} | null} loneHeader the last table, if it had a header and no rows
 * @property {Map<Element, Element>} editors the boxes of code editors, each with the element that takes its keys
 * @property {number} hidden
 * @property {number} budget elements that may still be visited
 * @property {boolean} cut
 */

const snapMaxElements = 200000;
const snapGlanceElements = 20000;
const snapMaxDepth = 400;
const snapMaxItemLines = 15;

export const snapSkippedTags = new Set(["head", "script", "style", "template", "noscript", "datalist", "title", "desc", "defs"]);

const snapGroupRoles = new Set(`alert alertdialog banner complementary contentinfo dialog form group listbox log main menu
  menubar navigation radiogroup region search status tablist tabpanel toolbar tooltip tree`.split(/\s+/));

/**
 * The lines of the document, or of one element. Open dialogs come first, wherever they stand in the document.
 * @param {Element | null} root
 * @param {boolean} glance only the start is wanted
 */
export function snapTake(root, glance) {
  /** @type {SnapWalk} */
  const walk = { nodes: [], parts: [], dialogs: [], listed: new Set(), editors: editorsIn(), loneHeader: null, hidden: 0, budget: glance ? snapGlanceElements : snapMaxElements, cut: false };
  const start = root ?? document.documentElement;
  const sight = start && snapSightAround(start);
  if (sight) {
    const scope = { sight, depth: 0, cursor: "", inWidget: false, mute: false, pre: "", table: null, cells: null };
    snapElement(start, scope, walk);
    snapBreak(walk);
  } else if (start) {
    walk.hidden++;
  }
  /** @type {{depth: number, kind: string, parts: SnapPart[]}[]} */
  const lines = [];
  /** @type {(nodes: SnapNode[], depth: number) => void} */
  const flatten = (nodes, depth) => nodes.forEach(({ kind, parts, children }) => {
    if (parts.length) lines.push({ depth, kind, parts });
    flatten(children, depth + 1);
  });
  flatten(walk.dialogs.concat(walk.nodes), 0);
  return { title: document.title, lines, hidden: walk.hidden, cut: walk.cut, loading: document.readyState === "loading" };
}

/**
 * The sight that an element's ancestors leave it, or null if they hide it.
 * @param {Element} el
 * @returns {SnapSight | null}
 */
function snapSightAround(el) {
  const parent = parentOf(el);
  if (!parent) return snapRootSight();
  const outer = snapSightAround(parent);
  return outer && snapSightIn(parent, getComputedStyle(parent), outer);
}

/**
 * @param {Element} el
 * @param {SnapScope} outer
 * @param {SnapWalk} walk
 */
function snapElement(el, outer, walk) {
  if (snapSkippedTags.has(el.localName) || walk.listed.has(el)) return;
  if (walk.budget-- <= 0 || outer.depth > snapMaxDepth) {
    walk.cut = true;
    return;
  }
  const style = getComputedStyle(el);
  const sight = snapSightIn(el, style, outer.sight);
  if (!sight) {
    snapCountHidden(el, walk);
    return;
  }
  const collapse = style.whiteSpaceCollapse;
  const pre = collapse === "collapse" ? "" : collapse === "preserve-breaks" ? "breaks" : "all";
  const scope = { ...outer, sight, depth: outer.depth + 1, cursor: style.cursor, pre };
  const display = style.display;
  const block = el.localName === "br" || !/^(inline|contents|ruby|math)/.test(display);
  const boxed = display.startsWith("inline-");
  if (block) snapBreak(walk);
  if (boxed) snapText(walk, " ");
  if (style.visibility !== "visible") snapChildren(el, scope, walk);
  else if (walk.editors.has(el)) walk.parts.push(snapEditor(el, walk.editors.get(el) ?? el));
  else snapByRole(el, style, block, outer.inWidget ? snapActsWithin(el, style, outer.cursor) : snapActs(el, style, outer.cursor), scope, walk);
  if (boxed) snapText(walk, " ");
  if (block) snapBreak(walk);
}

/**
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 * @param {boolean} block
 * @param {string} acts "clickable" or "draggable" if it looks so, or else ""
 * @param {SnapScope} scope
 * @param {SnapWalk} walk
 */
function snapByRole(el, style, block, acts, scope, walk) {
  const clickable = acts !== "";
  const role = roleOf(el);
  const tag = el.localName;
  if (tag === "iframe" || tag === "frame") {
    snapAppend(walk, [{ kind: "frame", parts: [{ role: "iframe", name: snapName(el), ref: refOf(el) }], children: [] }]);
  } else if (el.matches("input,select,textarea")) {
    walk.listed.add(el);
    walk.parts.push(snapControl(el, role, ""));
  } else if (tag === "canvas" || tag === "video" || tag === "audio") {
    walk.parts.push({ role: tag, name: snapName(el), ref: refOf(el) });
  } else if (role === "table" || role === "grid" || role === "treegrid") {
    snapTable(el, role, scope, walk);
  } else if (role === "row") {
    snapRow(el, clickable, scope, walk);
  } else if (scope.cells && /^(cell|gridcell|columnheader|rowheader)$/.test(role)) {
    snapCell(el, role, clickable, scope, walk);
  } else if (snapGroupRoles.has(role) && tag !== "details") {
    snapGroup(el, role, scope, walk);
  } else if (roleIsWidget(role) || clickable) {
    snapWidget(el, roleIsWidget(role) ? role : acts, scope, walk);
  } else if (role === "img") {
    snapImage(el, scope, walk);
  } else if (role === "progressbar" || role === "meter") {
    walk.parts.push(snapGauge(el, role));
  } else if (role === "heading" && !scope.inWidget) {
    const parts = snapInline(snapContent(el, scope, walk));
    const level = Number(el.getAttribute("aria-level")) || Number(tag[1]) || 2;
    if (parts.length) snapAppend(walk, [{ kind: "heading", parts: [{ text: `h${level} ` }, ...parts], children: [] }]);
  } else if (el instanceof HTMLLabelElement && el.control) {
    snapLabel(el, el.control, scope, walk);
  } else if ((block || style.display === "contents") && (role === "listitem" || role === "article" || snapIsRepeated(el))) {
    snapItem(role, snapContent(el, scope, walk), walk);
  } else {
    // Without the marks, an old price reads as the price and 10² as 102.
    const struck = role === "deletion" || (style.textDecorationLine.includes("line-through") && el.textContent?.trim());
    const raised = !block && (role === "superscript" || (style.verticalAlign === "super" && el.textContent?.trim()));
    const [open, close] = struck ? ["~~", "~~"] : [raised ? "^" : "", ""];
    if (open && scope.sight.legible()) snapText(walk, open);
    snapChildren(el, scope, walk);
    if (close && scope.sight.legible()) snapText(walk, close);
  }
}

/**
 * @param {Element} el
 * @param {SnapScope} scope
 * @param {SnapWalk} walk
 */
export function snapChildren(el, scope, walk) {
  const closed = el instanceof HTMLDetailsElement && !el.open;
  for (const child of childrenOf(el)) {
    if (closed && !(child instanceof Element && child.localName === "summary")) {
      snapCountHidden(child, walk);
    } else if (child instanceof Element) {
      snapElement(child, scope, walk);
    } else if (child instanceof Text && !scope.mute) {
      if (child.data.trim() && !scope.sight.legible()) walk.hidden++;
      else if (!scope.pre) snapText(walk, child.data);
      else child.data.split("\n").forEach((line, i) => {
        if (i) snapBreak(walk);
        snapText(walk, line, scope.pre === "all" && /^\s|\s\s|\t/.test(line));
      });
    }
  }
}

/**
 * @param {Node} node
 * @param {SnapWalk} walk
 */
function snapCountHidden(node, walk) {
  if (node instanceof Comment) return;
  if (node.textContent?.trim() || (node instanceof Element && node.matches("[aria-label],[alt]:not([alt=''])"))) walk.hidden++;
}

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
function snapGroup(el, role, scope, walk) {
  const name = snapName(el);
  const nodes = snapContent(el, scope, walk);
  if (!nodes.length) return;
  if (role === "group" && !name) {
    snapAppend(walk, nodes);
    return;
  }
  const dialog = role.endsWith("dialog");
  /** @type {SnapPart} */
  const part = { role, name };
  if (dialog || role === "form" || role === "listbox") part.ref = refOf(el);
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
function snapImage(el, scope, walk) {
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
function snapLabel(label, control, scope, walk) {
  const standsIn = control.matches("input:is([type=checkbox],[type=radio],[type=file])");
  const names = !control.matches("[aria-label],[aria-labelledby]") && nameOf(control).length <= snapMaxName;
  if (standsIn && !walk.listed.has(control)) {
    walk.listed.add(control);
    walk.parts.push(snapControl(control, roleOf(control), ""));
  }
  snapChildren(label, { ...scope, mute: names && (standsIn || isVisible(control)) }, walk);
}

/**
 * Whether the element is one of a run of like siblings, as cards and results are.
 * @param {Element} el
 */
export function snapIsRepeated(el) {
  const kind = el.getAttribute("class") ?? (el.localName.includes("-") ? null : undefined);
  return [el.previousElementSibling, el.nextElementSibling]
    .some((other) => other?.localName === el.localName && other.getAttribute("class") === kind);
}

/**
 * Keeps the lines of a list item or card together, under its first line.
 * @param {string} role
 * @param {SnapNode[]} nodes
 * @param {SnapWalk} walk
 */
function snapItem(role, nodes, walk) {
  const [first, ...rest] = nodes;
  const fits = rest.length > 0 && (role === "listitem" || nodes.length <= snapMaxItemLines);
  if (fits && (first.kind === "text" || first.kind === "heading")) snapAppend(walk, [{ kind: "item", parts: first.parts, children: rest }]);
  else snapAppend(walk, nodes);
}
