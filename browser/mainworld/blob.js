// Hands over each PDF for which a page makes an address. Pages revoke that at once, or leave, while a viewer still shows the file.

/**
 * @param {string} binding the name of the function that reaches Go: "address" announces a file, and "address base64" is the file
 * @param {number} limit in bytes
 */
function watchBlobs(binding, limit) {
  /** @type {((message: string) => void) | undefined} */
  const tell = Reflect.get(window, binding);
  if (!tell) return;
  Reflect.deleteProperty(window, binding);

  URL.createObjectURL = new Proxy(URL.createObjectURL, {
    apply(target, self, args) {
      const address = Reflect.apply(target, self, args);
      const [blob] = args;
      if (blob.type?.startsWith("application/pdf") && blob.size <= limit) {
        tell(address);
        const reader = new FileReader();
        reader.onloadend = () => tell(`${address} ${String(reader.result).split(",").at(-1)}`);
        reader.readAsDataURL(blob);
      }
      return address;
    },
  });
}
