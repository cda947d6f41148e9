// Code editors. They draw their text themselves, often only the lines in view, and
// take keys through an element that does not hold it.

import { activeElement, childrenOf, containsDeep, parentOf, queryAll } from "./dom.js";
import { isRendered, isVisible } from "./visible.js";

/**
 * The box that stands for a code editor, if el is the element that takes its keys.
 * @param {Element} el
 * @returns {HTMLElement | null}
 */
export function editorBox(el) {
  if (!(el instanceof HTMLElement)) return null;
  if (el.isContentEditable) return !el.parentElement?.isContentEditable && editorSetsLines(el) ? el : null;
  const context = "editContext" in el && !!el.editContext;
  if (!context && !editorIsKeyCatcher(el)) return null;
  let box = context ? el : parentOf(el);
  for (let steps = 0; box instanceof HTMLElement && steps < 3; steps++, box = parentOf(box)) {
    if (box.offsetWidth < 40 || box.offsetHeight < 12 || box.matches("form,body")) continue;
    if (box === el ? !el.textContent && el.matches("[aria-roledescription]") : getComputedStyle(box).overflow === "visible") continue;
    // A terminal is built in the same way, and runs what is pasted into it.
    if (/xterm|terminal/i.test(`${el.className} ${el.ariaLabel}`)) return null;
    return box.closest('[role="code"]') ?? box;
  }
  return null;
}

/**
 * Whether an editable region holds lines of source rather than paragraphs.
 * @param {HTMLElement} el
 */
function editorSetsLines(el) {
  if (el.matches(".cm-content")) return true; // it may be themed with any font
  const style = getComputedStyle(el);
  const keepsSpace = style.whiteSpaceCollapse !== "collapse" || !!el.querySelector("pre");
  return keepsSpace && /mono|courier|consolas|menlo/i.test(style.fontFamily) && !el.querySelector("p,li,h1,h2,h3,[data-block]");
}

/**
 * Whether el is a text area that is kept out of sight, only to have the focus.
 * @param {HTMLElement} el
 */
function editorIsKeyCatcher(el) {
  if (!el.matches('textarea:not([name],[tabindex="-1"]):is([autocorrect="off"],[wrap="off"],[spellcheck="false"])') || !isRendered(el)) return false;
  const style = getComputedStyle(el);
  const unseen = !isVisible(el) || el.offsetWidth <= 2 || style.color === "rgba(0, 0, 0, 0)";
  return style.position === "absolute" && el.offsetHeight < 40 && unseen;
}

/**
 * The code editors of the document: each one's box, and the element that takes its keys.
 * @returns {Map<Element, Element>}
 */
export function editorsIn() {
  const found = new Map();
  for (const input of queryAll('textarea,[role="textbox"],[contenteditable]')) {
    const box = editorBox(input);
    if (box && !found.has(box)) found.set(box, input);
  }
  return found;
}

/**
 * The lines that an editor has drawn, from the top, without its gutter and blank lines.
 * @param {Element} box
 */
export function editorDrawnText(box) {
  /** @type {Map<Element, string>} */
  const lines = new Map();
  /** @type {(el: Element, line: Element) => void} */
  const visit = (el, line) => {
    for (const child of childrenOf(el)) {
      if (child instanceof Text) lines.set(line, (lines.get(line) ?? "") + child.data);
      if (!(child instanceof HTMLElement) || !isRendered(child)) continue;
      if (child.matches('textarea,style,[class*="placeholder" i],[aria-live],[role="listbox"],[role="dialog"],[role="tooltip"]')) continue;
      const style = getComputedStyle(child);
      if (/right|end/.test(style.textAlign) && /^[\d\s]*$/.test(child.textContent)) continue;
      visit(child, child.localName === "span" || style.display.startsWith("inline") ? line : child);
    }
  };
  visit(box, box);
  return [...lines]
    .map(([el, text]) => ({ top: el.getBoundingClientRect().top, text: text.replace(/[\u200b\u200c]/g, "").replaceAll("\u00a0", " ") }))
    .filter(({ text }) => text.trim())
    .sort((a, b) => a.top - b.top)
    .map(({ text }) => text)
    .join("\n");
}

/**
 * Raises a copy or paste event at the focus. The system's clipboard has no part in it.
 * @param {"copy" | "paste"} type
 * @param {DataTransfer} clipboardData
 * @returns {boolean} whether the page did the work itself
 */
export function editorClipboardEvent(type, clipboardData) {
  return activeElement()?.dispatchEvent(new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true })) === false;
}

/**
 * Offers text to the editor that has the focus, as a paste.
 * @param {Element} el the editor, or something around it
 * @param {string} text
 * @returns {{reason?: string, taken?: boolean}} taken is false if the text is still to be inserted
 */
export function editorPaste(el, text) {
  const active = activeElement();
  if (!containsDeep(el, active)) return { reason: "not focused" };
  const data = new DataTransfer();
  data.setData("text/plain", text);
  if (editorClipboardEvent("paste", data)) return { taken: true };
  // Some editors steer a paste into a hidden element, and fetch it from there a moment later.
  return { taken: activeElement() !== active && document.execCommand("insertText", false, text) };
}
