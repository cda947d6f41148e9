// The keys by which forms and fields are known again after a re-mount.

import { formState } from "./scan.js";
/** @import { FieldRecord } from "./scan.js" */

/**
 * What a field's key is made of. A widget has that of the control whose place it took, so that what was read back there still counts.
 * @param {FieldRecord} field
 */
export function fieldIdentity({ el, kind, backing, minor, group, label }) {
  const replaced = backing.find((control) => !(control instanceof HTMLInputElement))?.name;
  return (kind !== "combobox" && el.getAttribute("name")) || replaced || `${minor ? kind : group}/${label}`;
}

/**
 * Gives each record a key of its own. An element keeps its key, and one that
 * replaces it inherits it.
 * @param {{el: Element, base: string, record: {key: string}}[]} items
 */
export function formAssignKeys(items) {
  const taken = new Set();
  for (const { el, base, record } of items) {
    const known = formState.keys.get(el);
    if (known?.base === base && !taken.has(known.key)) taken.add((record.key = known.key));
  }
  const next = new Map();
  for (const { el, base, record } of items) {
    while (!record.key) {
      const n = next.get(base) ?? 1;
      next.set(base, n + 1);
      const key = n > 1 ? `${base}#${n}` : base;
      if (!taken.has(key)) taken.add((record.key = key));
    }
    formState.keys.set(el, { base, key: record.key });
  }
}
