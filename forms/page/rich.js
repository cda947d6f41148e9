// Rich-text editors: their text, and those that are made of a region for each block.

import { activeElement, childrenOf, containsDeep, nextFrame, parentOf } from "../../browser/page/dom.js";
import { editorDrawnText } from "../../browser/page/editor.js";
import { refOf } from "../../browser/page/runtime.js";
import { isDisabled, isRendered } from "../../browser/page/visible.js";
import { fieldCommonAncestor } from "./composite.js";
import { fieldBegin, fieldUnreachable } from "./edit.js";
import { fieldOwnLabels, fieldPlaceholder } from "./labels.js";
import { fieldRecord } from "./scan.js";
import { fieldAncestors, fieldHasWords, fieldNaming, fieldPieces } from "./text.js";
/** @import { FieldRecord } from "./scan.js" */

/**
 * The text of an editable region, with a line for each paragraph.
 * @param {Element} root
 */
export function richText(root) {
  /** @type {string[]} */
  const lines = [];
  /** @type {string | null} */
  let line = null;
  const end = () => {
    if (line !== null) lines.push(line);
    line = null;
  };
  /** @param {Element} el */
  const visit = (el) => {
    const collapses = getComputedStyle(el).whiteSpaceCollapse === "collapse";
    for (const child of childrenOf(el)) {
      if (child instanceof Text) {
        // A collapsing space is held as \0 until it is known whether it is drawn.
        const text = collapses ? child.data.replace(/[ \t\r\n]+/g, "\0") : child.data;
        if (line !== null || text !== "\0") line = (line ?? "") + text;
      } else if (child instanceof HTMLBRElement) {
        line ??= "";
        end();
      } else if (child instanceof HTMLElement && !richIsOrnament(child)) {
        const block = !/^(inline|contents|ruby)/.test(getComputedStyle(child).display);
        if (block) end();
        visit(child);
        if (block) end();
      }
    }
  };
  visit(root);
  end();
  const drawn = lines.map((text) => text.replace(/^\0+|\0+$/g, "").replace(/\0+/g, " "));
  return drawn.join("\n").replace(/[\u200b\ufeff]/g, "").replaceAll("\u00a0", " ").replace(/^\n+|\n+$/g, "");
}

/**
 * Whether el is the editor's own, such as a prompt or a button, and no part of the text.
 * @param {HTMLElement} el
 */
function richIsOrnament(el) {
  if (!isRendered(el) || el.matches("style,script")) return true;
  if (el.isContentEditable) return false;
  return el.matches('button,[role="button"],[role="toolbar"]') || /placeholder/.test(el.getAttributeNames().join() + fieldNaming(el));
}

/** @param {FieldRecord} field */
export function richValue({ members }) {
  const text = members.map(richText).join("\n").replace(/^\n+|\n+$/g, "");
  return text.trim() ? text : "";
}

/**
 * Makes one field of the blocks of a block editor.
 * @param {FieldRecord[]} fields
 */
export function richJoinBlocks(fields) {
  /** @type {FieldRecord[]} */
  const joined = [];
  for (const field of fields) {
    const run = joined.at(-1);
    if (run?.kind === "richtext" && field.kind === "richtext" && richContinues(run.members[run.members.length - 1], field.el)) {
      run.members.push(field.el);
      run.anchor = fieldCommonAncestor(run.members);
    } else {
      joined.push(field);
    }
  }
  return joined;
}

/**
 * Whether two regions are blocks of one text: they stand in like rows, one under the other, with no name, frame or text of their own.
 * @param {HTMLElement} last
 * @param {HTMLElement} next
 */
function richContinues(last, next) {
  const holder = fieldCommonAncestor([last, next]);
  const [above, below] = [last, next].map((el) => [el, ...fieldAncestors(el, 5)].find((a) => parentOf(a) === holder));
  if (!above?.classList[0] || above.classList[0] !== below?.classList[0] || holder.matches("form,body,tr,tbody")) return false;
  const prompts = [last, next].map((el) => fieldPlaceholder(fieldRecord(el, "richtext")));
  const named = fieldOwnLabels(next).join() !== fieldOwnLabels(last).join() || (prompts[1] !== "" && prompts[1] !== prompts[0]);
  const framed = [next, below].some((el) => parseFloat(getComputedStyle(el).borderBottomWidth) > 0);
  return !named && !framed && above.nextElementSibling === below && !fieldPieces(below, (el) => el === next).some((piece) => piece.el !== next && fieldHasWords(piece.text));
}

/**
 * Puts the focus in an editor of either kind, in its last block, and says how much it holds.
 * @param {string} id
 * @param {boolean} edited whether it has yet to draw an edit
 */
export async function editorFocus(id, edited) {
  if (edited) await nextFrame();
  const field = fieldBegin(id);
  const code = field.kind === "code";
  const keys = code ? field.keys : field.members[field.members.length - 1];
  if (isDisabled(keys)) return { reason: "disabled" };
  keys.focus({ preventScroll: true });
  await nextFrame();
  const around = code ? field.el : [field.wrapper, field.anchor].find((el) => containsDeep(el, keys));
  if (!around || !keys.isConnected) return { reason: "changed" };
  if (!containsDeep(around, activeElement())) return { reason: fieldUnreachable };
  const text = code ? editorDrawnText(field.el) : richValue(field);
  const pictures = code ? 0 : field.anchor.querySelectorAll("img[src]:not([src^='data:']),table,video,hr").length;
  const size = text.length + pictures + field.members.length - 1;
  const blocks = field.members.length > 1 ? { block: refOf(keys), bare: !richText(keys) } : {};
  // A code editor that draws nothing may be scrolled to blank lines.
  return { ref: refOf(around), size, empty: size === 0 && (edited || !code), ...blocks };
}
