// Giving files to a page by other ways than one of its own inputs.

import { parentOf, queryAll } from "./dom.js";
import { refOf } from "./runtime.js";

/** An input that is in no document, through which Chrome turns paths into files. */
const filesState = { input: /** @type {HTMLInputElement | null} */ (null) };

export function filesHolder() {
  filesState.input = Object.assign(/** @type {HTMLInputElement} */ (document.createElementNS("http://www.w3.org/1999/xhtml", "input")), { type: "file", multiple: true });
  return refOf(filesState.input);
}

/** Whether Chrome can read each of the held files. It lists one that it cannot open as empty. */
export async function filesReadable() {
  const reads = [...(filesState.input?.files ?? [])].map((file) => (file.size ? file.slice(0, 1) : file).arrayBuffer());
  return (await Promise.allSettled(reads)).every((read) => read.status === "fulfilled");
}

/**
 * @param {Element} el
 * @param {string} type
 * @param {File[]} files
 * @returns {boolean} whether the page acted on it
 */
function filesDragEvent(el, type, files) {
  const dataTransfer = new DataTransfer();
  for (const file of files) dataTransfer.items.add(file);
  const { x, y, width, height } = el.getBoundingClientRect();
  const init = { dataTransfer, clientX: x + width / 2, clientY: y + height / 2, bubbles: true, cancelable: true, composed: true };
  return !el.dispatchEvent(new DragEvent(type, init));
}

/**
 * Whether files can be dropped on el. Where the whole page takes them, el must also say that it does.
 * @param {Element} el
 */
export function filesIsDropZone(el) {
  /** @param {Element} target */
  const takes = (target) => {
    const taken = filesDragEvent(target, "dragover", [new File([], "file")]);
    filesDragEvent(target, "dragleave", []);
    return taken;
  };
  return takes(el) && (!takes(document.body) || /drag|drop(?!down)/i.test(`${el.getAttribute("class")} ${el.id} ${el.textContent.slice(0, 200)}`));
}

/**
 * Drops the held files. Unlike a real drop, one that the page ignores does not open the file.
 * @param {Element} el
 */
export function filesDrop(el) {
  for (const type of ["dragenter", "dragover", "drop"]) filesDragEvent(el, type, [...(filesState.input?.files ?? [])]);
}

/**
 * How el takes files, if it is no file input.
 * @param {Element} el
 */
export function filesWayIn(el) {
  // A page may lay its input, transparent, over what it draws for it.
  const { x, y, width, height } = el.getBoundingClientRect();
  const over = queryAll('input[type="file"]', parentOf(el) ?? el).filter((input) => {
    const box = input.getBoundingClientRect();
    return box.left <= x + width / 2 && box.right > x + width / 2 && box.top <= y + height / 2 && box.bottom > y + height / 2;
  });
  if (over.length === 1) return { input: refOf(over[0]) };
  return { drops: filesIsDropZone(el), button: el.matches("button,label,a,input") };
}
