// The walk that turns a document into the lines of a snapshot.

import { childrenOf, parentOf } from "./dom.js";
import { editorsIn } from "./editor.js";
import { roleIsWidget, roleOf } from "./role.js";
import { refOf } from "./runtime.js";
import { snapActs, snapActsWithin } from "./snapshot_acts.js";
import { snapControl, snapEditor, snapGauge, snapName } from "./snapshot_control.js";
import { snapAppend, snapBreak, snapContent, snapInline, snapText } from "./snapshot_lines.js";
import { snapGroup, snapImage, snapIsItem, snapItem, snapLabel, snapWidget } from "./snapshot_roles.js";
import { snapIsLegible, snapLookOf, snapRootSight, snapSightIn } from "./snapshot_sight.js";
import { snapCell, snapRow, snapTable } from "./snapshot_table.js";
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
 * @property {CSSStyleDeclaration | null} style of the element whose content is read; null if it is invisible
 * @property {number} depth
 * @property {string} cursor
 * @property {boolean} inWidget
 * @property {boolean} mute in a label, whose words are its control's name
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
    const scope = { sight, style: null, depth: 0, cursor: "", inWidget: false, mute: false, table: null, cells: null };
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
  return outer && snapSightIn(parent, snapLookOf(parent), outer);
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
  const look = snapLookOf(el);
  const sight = snapSightIn(el, look, outer.sight);
  if (!sight) {
    snapCountHidden(el, walk);
    return;
  }
  const { style, display } = look;
  const visible = style.visibility === "visible";
  const { inWidget, mute, table, cells } = outer;
  const scope = { sight, style: visible ? style : null, depth: outer.depth + 1, cursor: style.cursor, inWidget, mute, table, cells };
  const block = el.localName === "br" || !/^(inline|contents|ruby|math)/.test(display);
  const boxed = display.startsWith("inline-");
  if (block) snapBreak(walk);
  if (boxed) snapText(walk, " ");
  if (!visible) snapChildren(el, scope, walk);
  else if (walk.editors.has(el)) walk.parts.push(snapEditor(el, walk.editors.get(el) ?? el));
  else snapByRole(el, style, block, (inWidget ? snapActsWithin : snapActs)(el, style, scope.cursor, outer.cursor), scope, walk);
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
  const role = roleOf(el);
  if (snapNative(el, role, walk) || snapStructure(el, role, acts !== "", scope, walk)) return;
  if (roleIsWidget(role) || acts) {
    snapWidget(el, roleIsWidget(role) ? role : acts, scope, walk);
  } else if (role === "img") {
    snapImage(el, scope, walk);
  } else if (role === "progressbar" || role === "meter") {
    walk.parts.push(snapGauge(el, role));
  } else if (role === "heading" && !scope.inWidget) {
    const parts = snapInline(snapContent(el, scope, walk));
    const level = Number(el.getAttribute("aria-level")) || Number(el.localName[1]) || 2;
    if (parts.length) snapAppend(walk, [{ kind: "heading", parts: [{ text: `h${level} `, level }, ...parts], children: [] }]);
  } else if (el instanceof HTMLLabelElement && el.control) {
    snapLabel(el, el.control, scope, walk);
  } else if (snapIsItem(el, role) && (block || style.display === "contents")) {
    snapItem(role, snapContent(el, scope, walk), walk);
  } else {
    snapProse(el, role, style, block, scope, walk);
  }
}

/**
 * Adds an element whose content the browser draws, and reports whether it is one.
 * @param {Element} el
 * @param {string} role
 * @param {SnapWalk} walk
 */
function snapNative(el, role, walk) {
  switch (el.localName) {
    case "iframe":
    case "frame":
      snapAppend(walk, [{ kind: "frame", parts: [{ role: "iframe", name: snapName(el), ref: refOf(el) }], children: [] }]);
      return true;
    case "input":
    case "select":
    case "textarea":
      walk.listed.add(el);
      walk.parts.push(snapControl(el, role, ""));
      return true;
    case "canvas":
    case "video":
    case "audio":
      walk.parts.push({ role: el.localName, name: snapName(el), ref: refOf(el) });
      return true;
  }
  return false;
}

/**
 * Adds a table, a part of one or a group, and reports whether the element is one.
 * @param {Element} el
 * @param {string} role
 * @param {boolean} clickable
 * @param {SnapScope} scope
 * @param {SnapWalk} walk
 */
function snapStructure(el, role, clickable, scope, walk) {
  if (role === "table" || role === "grid" || role === "treegrid") snapTable(el, role, scope, walk);
  else if (role === "row") snapRow(el, clickable, scope, walk);
  else if (scope.cells && /^(cell|gridcell|columnheader|rowheader)$/.test(role)) snapCell(el, role, clickable, scope, walk);
  else if (snapGroupRoles.has(role) && el.localName !== "details") snapGroup(el, role, scope, walk);
  else return false;
  return true;
}

/**
 * Text, marked where it is struck or raised. Otherwise an old price reads as the price, and 10² as 102.
 * @param {Element} el
 * @param {string} role
 * @param {CSSStyleDeclaration} style
 * @param {boolean} block
 * @param {SnapScope} scope
 * @param {SnapWalk} walk
 */
function snapProse(el, role, style, block, scope, walk) {
  const struck = role === "deletion" || (style.textDecorationLine.includes("line-through") && el.textContent?.trim());
  const raised = !block && (role === "superscript" || (style.verticalAlign === "super" && el.textContent?.trim()));
  const marked = (struck || raised) && snapIsLegible(el, style, scope.sight);
  if (marked) snapText(walk, struck ? "~~" : "^");
  snapChildren(el, scope, walk);
  if (marked && struck) snapText(walk, "~~");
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
      snapTextNode(child.data, el, scope, walk);
    }
  }
}

/**
 * @param {string} text
 * @param {Element} parent
 * @param {SnapScope} scope
 * @param {SnapWalk} walk
 */
function snapTextNode(text, parent, { style, sight }, walk) {
  if (text.trim() && !(style && snapIsLegible(parent, style, sight))) {
    walk.hidden++;
    return;
  }
  const collapse = style && /^\s|\s\s|[\t\n]/.test(text) ? style.whiteSpaceCollapse : "collapse";
  if (collapse === "collapse") snapText(walk, text);
  else text.split("\n").forEach((line, i) => {
    if (i) snapBreak(walk);
    snapText(walk, line, collapse !== "preserve-breaks" && /^\s|\s\s|\t/.test(line));
  });
}

/**
 * @param {Node} node
 * @param {SnapWalk} walk
 */
export function snapCountHidden(node, walk) {
  if (node instanceof Comment) return;
  if (node.textContent?.trim() || (node instanceof Element && node.matches("[aria-label],[alt]:not([alt=''])"))) walk.hidden++;
}
