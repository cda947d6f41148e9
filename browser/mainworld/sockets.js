// Makes each WebSocket message of a page or worker wait for Go's answer. Chrome has no way to intercept one.

/**
 * @param {string} binding the name of the function that reaches Go
 * @param {string} token what Go's answers bear, and no page knows
 */
function holdSockets(binding, token) {
  /** @type {((message: string) => void) | undefined} */
  const tell = Reflect.get(globalThis, binding);
  if (!tell || !globalThis.WebSocket) return;
  Reflect.deleteProperty(globalThis, binding);
  // This one cannot be held, and pages that use it fall back to WebSocket.
  Reflect.deleteProperty(globalThis, "WebSocketStream");

  const { apply } = Reflect;
  /** @type {Map<number, (admitted: boolean) => void>} */
  const waiting = new Map();
  let asked = 0;
  Object.defineProperty(globalThis, `${binding}Answer`, {
    value: (/** @type {string} */ proof, /** @type {number} */ id, /** @type {boolean} */ admitted) => {
      if (proof !== token) return;
      waiting.get(id)?.(admitted);
      waiting.delete(id);
    },
  });

  /**
   * @param {string} url
   * @param {string | Blob} data
   * @returns {Promise<boolean>}
   */
  const admits = async (url, data) => {
    const bytes = typeof data === "string" ? new TextEncoder().encode(data) : new Uint8Array(await data.arrayBuffer());
    const body = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return new Promise((answer) => {
      waiting.set(++asked, answer);
      tell(JSON.stringify({ id: asked, url, body }));
    });
  };

  /** What a socket does waits for what it was told to do before. @type {WeakMap<WebSocket, Promise<unknown>>} */
  const turns = new WeakMap();
  /**
   * @param {WebSocket} socket
   * @param {() => unknown} step
   */
  const inTurn = (socket, step) => void turns.set(socket, (turns.get(socket) ?? Promise.resolve()).then(step).catch(reportError));

  WebSocket.prototype.send = new Proxy(WebSocket.prototype.send, {
    apply(send, socket, [given]) {
      if (socket.readyState !== WebSocket.OPEN) return apply(send, socket, [""]); // it throws, or drops it
      // A Blob is a copy, so what is sent is what was shown.
      const binary = ArrayBuffer.isView(given) || /^.object (ArrayBuffer|Blob|File).$/.test(Object.prototype.toString.call(given));
      const data = binary ? new Blob([given]) : String(given);
      return inTurn(socket, async () => (await admits(socket.url, data)) && apply(send, socket, [data]));
    },
  });
  WebSocket.prototype.close = new Proxy(WebSocket.prototype.close, {
    apply: (close, socket, args) => (turns.has(socket) ? inTurn(socket, () => apply(close, socket, args)) : apply(close, socket, args)),
  });
}
