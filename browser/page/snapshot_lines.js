// Building the lines of a snapshot from runs of text and elements.

import { squash } from "./dom.js";
import { snapChildren } from "./snapshot.js";
/** @import { SnapNode, SnapScope, SnapWalk } from "./snapshot.js" */
/** @import { SnapPart } from "./snapshot_control.js" */

/**
 * Adds text to the line being written.
 * @param {SnapWalk} walk
 * @param {string} text
 * @param {boolean} [verbatim] its white space means something
 */
export function snapText(walk, text, verbatim) {
  const last = walk.parts[walk.parts.length - 1];
  if (last?.text === undefined) walk.parts.push({ text, verbatim });
  else Object.assign(last, { text: last.text + text, verbatim: last.verbatim || verbatim });
}

/**
 * Ends the line being written. Elements with no words between them get a line each.
 * @param {SnapWalk} walk
 */
export function snapBreak(walk) {
  if (!walk.parts.length) return;
  /** @type {SnapPart[]} */
  const parts = walk.parts.flatMap((part) => {
    if (part.text === undefined) return part;
    const text = squash(part.text);
    if (text && part.verbatim && walk.parts.length === 1) return { text: part.text.trimEnd(), verbatim: true };
    return text ? { text } : [];
  });
  walk.parts = [];
  if (parts.some((part) => part.text !== undefined && !/^[|·•/,]$/.test(part.text))) {
    walk.nodes.push({ kind: "text", parts, children: [] });
    return;
  }
  for (const part of parts) {
    if (!part.role) continue;
    // A caption that names the field after it is said once.
    const before = walk.nodes[walk.nodes.length - 1];
    if (before?.kind === "text" && part.value !== undefined && snapSays(before, part.name ?? "")) walk.nodes.pop();
    walk.nodes.push({ kind: "text", parts: [part], children: [] });
  }
}

/**
 * Adds finished lines.
 * @param {SnapWalk} walk
 * @param {SnapNode[]} nodes
 */
export function snapAppend(walk, nodes) {
  snapBreak(walk);
  for (const node of nodes) walk.nodes.push(node);
}

/**
 * The lines that write produces, kept apart from the walk's own.
 * @param {SnapWalk} walk
 * @param {() => void} write
 * @returns {SnapNode[]}
 */
export function snapCapture(walk, write) {
  const { nodes, parts } = walk;
  walk.nodes = [];
  walk.parts = [];
  write();
  snapBreak(walk);
  const captured = walk.nodes;
  walk.nodes = nodes;
  walk.parts = parts;
  return captured;
}

/**
 * The lines inside an element.
 * @param {Element} el
 * @param {SnapScope} scope
 * @param {SnapWalk} walk
 */
export function snapContent(el, scope, walk) {
  return snapCapture(walk, () => snapChildren(el, scope, walk));
}

/**
 * Runs lines together into one.
 * @param {SnapNode[]} nodes
 * @returns {SnapPart[]}
 */
export function snapInline(nodes) {
  return nodes.flatMap((node, i) => [
    ...(i ? [{ text: " " }] : []),
    ...node.parts,
    ...(node.children.length ? [{ text: " " }, ...snapInline(node.children)] : []),
  ]);
}

/**
 * Drops a first line that only repeats its container's name, as a legend, a caption or a dialog's title does.
 * @param {SnapNode[]} nodes
 * @param {string} name
 */
export function snapWithoutEcho(nodes, name) {
  return nodes.length && snapSays(nodes[0], name) ? nodes.slice(1) : nodes;
}

/**
 * Whether a line consists of exactly this text.
 * @param {SnapNode} node
 * @param {string} text
 */
export function snapSays(node, text) {
  const parts = node.kind === "heading" ? node.parts.slice(1) : node.parts;
  return !node.children.length && parts.length === 1 && parts[0].text === text;
}
