// Tells what a page copies. The clipboard itself is never read: it may hold what a person or another session put there.

/**
 * @param {string} binding the name of the function that reaches Go: "?" begins a copy, "=text" ends it and "!" gives it up
 */
function watchClipboard(binding) {
  /** @type {((message: string) => void) | undefined} */
  const tell = Reflect.get(window, binding);
  if (!tell) return;
  Reflect.deleteProperty(window, binding);

  /**
   * @param {any} native
   * @param {(what: any) => Promise<string>} textOf
   */
  const watch = (native, textOf) =>
    new Proxy(native, {
      apply(target, self, args) {
        tell("?");
        /** @type {Promise<void>} */
        const written = Reflect.apply(target, self, args);
        return written.then(
          () => void textOf(args[0]).then((text) => tell(`=${text}`), () => tell("!")),
          (error) => {
            tell("!");
            throw error;
          },
        );
      },
    });
  if (window.Clipboard) {
    Clipboard.prototype.writeText = watch(Clipboard.prototype.writeText, async (text) => String(text));
    Clipboard.prototype.write = watch(Clipboard.prototype.write, async ([item]) =>
      item.types.includes("text/plain") ? (await item.getType("text/plain")).text() : `[${item.types.join(", ")}]`,
    );
  }

  /** @param {ClipboardEvent} event */
  const copied = (event) => {
    if (event.isTrusted) tell(`=${event.defaultPrevented ? event.clipboardData?.getData("text/plain") : getSelection()}`);
  };
  // Added while the event is on its way down, the listener runs after the page's own.
  addEventListener("copy", () => addEventListener("copy", copied, { once: true }), true);
}
