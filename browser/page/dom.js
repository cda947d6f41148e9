// The flat tree: the document as it is drawn, with shadow roots entered and slots filled.

import { nameOf } from "./name.js";
import { roleOf } from "./role.js";
import { refOf, runtimeAsk, runtimeOnce, runtimeState, runtimeStep } from "./runtime.js";
import { visibleText } from "./visible.js";

const domShadows = {
  /** @type {WeakMap<Element, ShadowRoot>} */
  closed: new WeakMap(),
  syncedCall: -1,
};

/**
 * Remembers the closed shadow roots above a node.
 * @param {Node} node
 */
export function domLearnRoots(node) {
  for (let root = node.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode()) {
    if (root.mode === "closed") domShadows.closed.set(root.host, root);
  }
}

/** Takes over the closed roots that the page has attached since the last time. */
function domSyncRoots() {
  domShadows.syncedCall = runtimeState.calls;
  runtimeAsk("roots", (answer) => {
    if (answer instanceof SubmitEvent && answer.submitter) domLearnRoots(answer.submitter);
  });
}

/**
 * @param {Element} el
 * @returns {ShadowRoot | null} its shadow root, open or closed
 */
export function shadowOf(el) {
  runtimeStep();
  if (domShadows.syncedCall !== runtimeState.calls) domSyncRoots();
  return el.shadowRoot ?? domShadows.closed.get(el) ?? null;
}

/**
 * @param {Node} node
 * @returns {Node[]}
 */
export function childrenOf(node) {
  if (node instanceof HTMLSlotElement) {
    const assigned = node.assignedNodes();
    if (assigned.length) return assigned;
  }
  const parent = (node instanceof Element && shadowOf(node)) || node;
  const children = [];
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/**
 * @param {Node} node
 * @returns {Element | null}
 */
export function parentOf(node) {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const shadow = shadowOf(parent);
  if (!shadow) return parent;
  // assignedSlot is null for a slot in a closed root.
  return [...shadow.querySelectorAll("slot")].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

/**
 * Visits root, if it is an element, and the elements below it in document order.
 * @param {Node} root
 * @param {(el: Element) => boolean | void} visit returns false to skip what is below
 */
export function walkElements(root, visit) {
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (node instanceof Element && visit(node) === false) continue;
    const children = childrenOf(node);
    for (let i = children.length - 1; i >= 0; i--) {
      const child = children[i];
      if (child instanceof Element) stack.push(child);
    }
  }
}

/**
 * @param {Document | ShadowRoot | Element} root
 * @returns {ShadowRoot[]} the shadow roots below root, at any depth
 */
function domRootsBelow(root) {
  const own = root instanceof Element ? shadowOf(root) : null;
  const roots = own ? [own, ...domRootsBelow(own)] : [];
  for (const el of root.querySelectorAll("*")) {
    const shadow = shadowOf(el);
    if (shadow) roots.push(shadow, ...domRootsBelow(shadow));
  }
  return roots;
}

/** @returns {(Document | ShadowRoot)[]} */
export function allRoots() {
  return [document, ...runtimeOnce(domRootsBelow, document)];
}

/** @param {string} css */
export function domHas(css) {
  return queryAll(css).length > 0;
}

/**
 * Matches a selector in root and in each shadow root below it.
 * @param {string} css
 * @param {Document | ShadowRoot | Element} [root]
 * @returns {Element[]}
 */
export function queryAll(css, root = document) {
  return (root === document ? allRoots() : [root, ...domRootsBelow(root)]).flatMap((scope) => [...scope.querySelectorAll(css)]);
}

/**
 * @param {Element} el
 * @param {string} css
 * @returns {Element | null}
 */
export function closestOf(el, css) {
  /** @type {Element | null} */
  let at = el;
  while (at && !at.matches(css)) at = parentOf(at);
  return at;
}

/**
 * @param {Node} ancestor
 * @param {Node | null} node
 * @returns {boolean} true also for the ancestor itself
 */
export function containsDeep(ancestor, node) {
  if (ancestor.contains(node)) return true;
  while (node && node !== ancestor) node = parentOf(node);
  return node !== null;
}

/** @returns {Element | null} the focused element, inside shadow roots too */
export function activeElement() {
  let el = document.activeElement;
  for (let inner = el; inner; inner = shadowOf(inner)?.activeElement ?? null) el = inner;
  return el;
}

/**
 * @param {number} x
 * @param {number} y
 * @returns {Element | null} the innermost element that a click there would reach
 */
export function elementAt(x, y) {
  let el = document.elementFromPoint(x, y);
  const seen = new Set();
  while (el && !seen.has(el)) {
    seen.add(el);
    const shadow = shadowOf(el);
    // Slotted text is reported as its host, although the click passes through the slot's ancestors.
    const inner = shadow?.elementFromPoint(x, y);
    el = (inner === el ? shadow?.elementsFromPoint(x, y).find((other) => shadow.contains(other)) : inner) ?? el;
  }
  return el;
}

/**
 * @param {string | null | undefined} text
 * @returns {string}
 */
export function squash(text) {
  return (text ?? "").replace(/\s+/g, " ").trim();
}

/**
 * @param {Element} el
 * @returns {{ref: string, role: string, name: string}}
 */
export function describe(el) {
  const role = roleOf(el);
  const named = nameOf(el) || (el.matches("input, textarea, select") ? "" : visibleText(el));
  const name = named.length > 300 ? `${named.slice(0, 299).toWellFormed()}…` : named;
  return { ref: refOf(el), role: role === "generic" || role === "none" ? el.localName : role, name };
}

/**
 * Resolves after the next frame has been drawn. Chrome draws no frames for a
 * hidden page or an off-screen frame, hence the time limit.
 * @returns {Promise<void>}
 */
export async function nextFrame() {
  await new Promise((resolve) => {
    // In a sandbox without scripts setTimeout never fires, even for us; events do.
    const after = (/** @type {number} */ ms) => AbortSignal.timeout(ms).addEventListener("abort", resolve);
    after(window === top ? 100 : 40);
    requestAnimationFrame(() => after(0));
  });
  domSyncRoots();
}
