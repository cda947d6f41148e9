// Web storage, for carrying a sign-in over to another Chrome.

import { queryAll } from "./dom.js";

/**
 * @param {"localStorage" | "sessionStorage"} kind
 * @returns {[string, string][]}
 */
export function storageRead(kind) {
  try {
    return Object.entries(window[kind]);
  } catch {
    return []; // an error page or a sandboxed one has no storage
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} kind
 * @param {[string, string][]} items
 */
export function storageWrite(kind, items) {
  for (const [key, value] of items) window[kind].setItem(key, value);
}

export async function storageHasDatabases() {
  return (await indexedDB.databases()).length > 0;
}

/** Whether any field differs from how the page delivered it. */
export function storageFieldsChanged() {
  return queryAll("input, textarea, select, [aria-checked], [role=combobox]").some((el) => {
    if (el instanceof HTMLSelectElement) return el.selectedIndex > 0 && !el.selectedOptions[0]?.defaultSelected;
    if (el instanceof HTMLInputElement && /^(?:checkbox|radio)$/.test(el.type)) return el.checked !== el.defaultChecked;
    if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) return el.value !== el.defaultValue;
    // A scripted widget has no default to compare with: it may have changed once the page was used.
    return navigator.userActivation.hasBeenActive;
  });
}
