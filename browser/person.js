// Runs by itself in a world of its own, and tells Go of input that no script can make.
function personListen() {
  const globals = /** @type {Record<string, any>} */ (globalThis);
  const presses = (/** @type {Event} */ event) => !(event instanceof KeyboardEvent) || event.key === "Enter";
  for (const type of ["keydown", "pointerdown", "pointerup"]) {
    addEventListener(type, (event) => event.isTrusted && globals.readbackPerson(presses(event) ? "press" : "key"), true);
  }
}
