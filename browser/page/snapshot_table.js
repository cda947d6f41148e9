// Tables and grids in a snapshot: the column headers stand on the table's own line, and each row is one line.

import { queryAll } from "./dom.js";
import { recordRef } from "./record.js";
import { snapName, snapStates } from "./snapshot_control.js";
import { snapAppend, snapCapture, snapContent, snapInline, snapWithoutEcho } from "./snapshot_lines.js";
import { snapWidget } from "./snapshot_roles.js";
/** @import { SnapNode, SnapScope, SnapWalk } from "./snapshot.js" */
/** @import { SnapPart } from "./snapshot_control.js" */

/**
 * @typedef {object} SnapTable
 * @property {SnapPart[][]} header by column
 * @property {number} rows
 * @property {({parts: SnapPart[], left: number} | undefined)[]} spans cells that reach into the next rows, by column
 */

/**
 * @typedef {object} SnapCell
 * @property {SnapNode[]} nodes
 * @property {boolean} heads it is a column header
 * @property {number} across
 * @property {number} down
 */

/** A cell with more lines than this, or with a table or frame in it, is page layout and not data. */
const snapMaxCellLines = 12;

const snapMaxColumns = 100;

/**
 * @param {Element} el
 * @param {string} role
 * @param {SnapScope} scope
 * @param {SnapWalk} walk
 */
export function snapTable(el, role, scope, walk) {
  /** @type {SnapTable} */
  const table = { header: [], rows: 0, spans: [] };
  const name = snapName(el);
  const children = snapWithoutEcho(snapContent(el, { ...scope, table, cells: null }, walk), name);
  while (table.header.at(-1)?.length === 0) table.header.pop();
  // Grids with a fixed header draw it as one table and the rows as the next.
  const lone = walk.loneHeader;
  if (lone && !table.header.length && table.rows && Math.abs(lone.columns.length - table.spans.length) <= 1) {
    table.header = lone.columns;
    lone.node.parts = [];
  }
  walk.loneHeader = null;
  if (!table.header.length && table.rows < 2 && !name) {
    snapAppend(walk, children);
    return;
  }
  /** @type {SnapPart[]} */
  const parts = [{ role, name, states: [snapRowCount(el, table.rows, walk.budget < 0)] }];
  if (table.header.length) parts.push({ text: ": " }, ...snapJoinCells(table.header));
  const node = { kind: "table", parts, children };
  if (!children.length) walk.loneHeader = { columns: table.header, node };
  snapAppend(walk, [node]);
}

/**
 * How many rows are shown, and of how many if the table says that it draws only some.
 * @param {Element} el
 * @param {number} shown
 * @param {boolean} cut the walk ended inside it
 */
function snapRowCount(el, shown, cut) {
  const stated = Number(el.getAttribute("aria-rowcount"));
  const undrawn = stated > 0 ? stated - queryAll("tr, [role=row]", el).length : 0;
  if (undrawn > 0 && !cut) return `${shown} of ${shown + undrawn} rows`;
  return shown === 1 && stated >= 0 ? "1 row" : `${shown}${cut || stated < 0 ? "+" : ""} rows`;
}

/**
 * @param {Element} el
 * @param {string} role
 * @param {boolean} clickable
 * @param {SnapScope} scope
 * @param {SnapWalk} walk
 */
export function snapCell(el, role, clickable, scope, walk) {
  const inner = { ...scope, cells: null };
  const acts = clickable || el.hasAttribute("aria-sort") || el.getAttribute("aria-selected") === "true";
  const nodes = acts ? snapCapture(walk, () => snapWidget(el, role, inner, walk)) : snapContent(el, inner, walk);
  const native = el instanceof HTMLTableCellElement;
  scope.cells?.push({
    nodes,
    heads: role === "columnheader" || el.parentElement?.parentElement?.localName === "thead",
    across: native ? Math.min(el.colSpan, snapMaxColumns) : 1,
    down: native ? el.rowSpan : 1,
  });
}

/**
 * @param {Element} el
 * @param {boolean} clickable
 * @param {SnapScope} scope
 * @param {SnapWalk} walk
 */
export function snapRow(el, clickable, scope, walk) {
  /** @type {SnapCell[]} */
  const cells = [];
  const rest = snapContent(el, { ...scope, cells }, walk);
  if (rest.length) cells.push({ nodes: rest, heads: false, across: 1, down: 1 });
  if (cells.some((cell) => cell.nodes.length > snapMaxCellLines || cell.nodes.some(snapIsStructure))) {
    for (const cell of cells) snapAppend(walk, cell.nodes);
    return;
  }
  const table = scope.table ?? { header: [], rows: 0, spans: [] };
  const heads = !!scope.table && !table.rows && cells.some((cell) => cell.heads)
    && cells.every((cell) => cell.heads || !cell.nodes.length);
  const columns = snapColumns(cells, table, heads);
  if (heads) {
    columns.forEach((parts, i) => {
      const above = table.header[i];
      table.header[i] = above?.length && above !== parts ? [...above, { text: " " }, ...parts] : parts;
    });
    return;
  }
  while (columns.length && !columns[columns.length - 1].length) columns.pop();
  if (!columns.length) return;
  const parts = snapJoinCells(columns);
  if (clickable || el.hasAttribute("aria-selected") || el.hasAttribute("aria-expanded")) {
    parts.push({ text: " | " }, { role: "row", ref: recordRef(el), states: snapStates(el) });
  }
  table.rows++;
  snapAppend(walk, [{ kind: "row", parts, children: [] }]);
}

/** @param {SnapNode} node */
function snapIsStructure(node) {
  return ["table", "row", "frame"].includes(node.kind) || node.children.length > snapMaxCellLines
    || node.children.some(snapIsStructure);
}

/**
 * Lays a row's cells out by column. A cell that spans rows is repeated in each, so that every row stands on its own.
 * @param {SnapCell[]} cells
 * @param {SnapTable} table
 * @param {boolean} heads
 * @returns {SnapPart[][]}
 */
function snapColumns(cells, table, heads) {
  /** @type {SnapPart[][]} */
  const columns = [];
  const carry = () => {
    for (let span = table.spans[columns.length]; span && span.left > 0; span = table.spans[columns.length]) {
      span.left--;
      columns.push(span.parts);
    }
  };
  for (const cell of cells) {
    carry();
    const content = snapInline(cell.nodes);
    for (let i = 0; i < cell.across; i++) {
      const parts = i === 0 || heads ? content : [];
      table.spans[columns.length] = { parts, left: cell.down - 1 };
      columns.push(parts);
    }
  }
  carry();
  return columns;
}

/**
 * @param {SnapPart[][]} columns
 * @returns {SnapPart[]}
 */
function snapJoinCells(columns) {
  return columns.flatMap((parts, i) => {
    // A bar in a cell's own text would shift the columns after it.
    const cell = parts.map((part) => (part.text?.includes("|") ? { text: part.text.replaceAll("|", "\\|") } : part));
    return i ? [{ text: " | " }, ...cell] : cell;
  });
}
