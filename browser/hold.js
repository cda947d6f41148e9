/**
 * Reports whether a link to the address stands in the root, its open shadow roots or its frames of the same origin.
 * It is sent by itself to pages that have no other script of ours, so it calls none.
 * @param {Document | ShadowRoot} root
 * @param {string} address
 * @returns {boolean}
 */
function holdHasLink(root, address) {
  return [...root.querySelectorAll("*")].some((el) => {
    const href = el.matches("a, area") ? el.getAttribute("href") : null;
    if (href !== null && URL.canParse(href, el.baseURI) && new URL(href, el.baseURI).href === address) return true;
    const inner = el.shadowRoot ?? /** @type {HTMLIFrameElement} */ (el).contentDocument;
    return inner ? holdHasLink(inner, address) : false;
  });
}
