// Buttons, links and drop zones that take files with no input that a person sees.

import { closestOf, containsDeep, queryAll } from "../../browser/page/dom.js";
import { filesIsDropZone } from "../../browser/page/files.js";
import { nameOf } from "../../browser/page/name.js";
import { refOf } from "../../browser/page/runtime.js";
import { isVisible } from "../../browser/page/visible.js";
import { frontModal } from "./front.js";
import { formButtonSelector, formIsSubmitButton } from "./group.js";
import { fieldControlSelector, fieldLinkSelector, fieldPieces } from "./text.js";

const chooserWords = /upload|attach|file|browse|choose|select|add|photo|image|picture|document|datei|hochladen|anh[aä]ng|fichier|joindre|archivo|adjunt|subir|carica|alleg|ファイル|上传/i;

/** @type {{el: Element, text: string}[]} */
let chooserNamed = [];

/** The short texts of the page, of which a key may name one. */
export function chooserTexts() {
  const labelled = queryAll("[aria-label],[title],input[type=button]").filter(isVisible).map((el) => ({ el, text: nameOf(el) }));
  const shown = fieldPieces(document.body ?? document.documentElement, () => false);
  const inFront = frontModal();
  const all = [...labelled, ...shown].filter(({ text }) => text && text.length <= 200).slice(0, 5000);
  chooserNamed = all.some(({ el }) => inFront(el)) ? all.filter(({ el }) => inFront(el)) : all;
  return chooserNamed.map(({ text }) => text);
}

/**
 * The refs of what takes files at some of those texts, each once.
 * @param {number[]} indexes
 * @param {boolean} exact whether the key is the whole text
 */
export function chooserTargets(indexes, exact) {
  const found = indexes.slice(0, 20).flatMap((i) => chooserAt(chooserNamed[i], exact) ?? chooserUnder(chooserNamed[i].el) ?? []);
  return [...new Set(found)].filter((el) => !found.some((other) => other !== el && containsDeep(other, el))).map(refOf);
}

/**
 * The control or drop zone that a text stands in. It is never one that sends a form or leaves the page.
 * @param {{el: Element, text: string}} named
 * @param {boolean} exact
 */
function chooserAt({ el, text }, exact) {
  const control = closestOf(el, `${formButtonSelector},a[href]`);
  if (control && (formIsSubmitButton(control) || control.matches(fieldLinkSelector))) return undefined;
  const pressable = control ?? (el.matches("[onclick],[tabindex]") || getComputedStyle(el).cursor === "pointer" ? el : undefined);
  if (pressable && (exact || chooserWords.test(text))) return pressable;
  return filesIsDropZone(el) ? el : undefined;
}

/**
 * The drop zone or upload button for which el is the caption.
 * @param {Element} el
 */
function chooserUnder(el) {
  const next = el.nextElementSibling ?? el.parentElement?.nextElementSibling;
  if (!next || next.querySelector(fieldControlSelector)) return undefined;
  const pieces = fieldPieces(next, () => false).slice(0, 4);
  return pieces.map((piece) => chooserAt(piece, false)).find(Boolean) ?? (isVisible(next) && filesIsDropZone(next) ? next : undefined);
}
