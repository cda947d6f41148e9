// Asks the server again for something that the page got from it.

/**
 * The status is 0 if no whole answer came within the limits.
 * @param {string} address
 * @param {Record<string, string>} headers
 * @param {number} limit milliseconds
 * @param {number} maxLength characters of the body
 */
export async function rereadFetch(address, headers, limit, maxLength) {
  // An API that takes a token from any origin refuses requests that also offer cookies.
  const credentials = "Authorization" in headers ? "same-origin" : "include";
  try {
    const response = await fetch(address, { headers, credentials, cache: "no-store", redirect: "manual", signal: AbortSignal.timeout(limit) });
    if (response.type === "opaqueredirect") return { status: 302, body: "" };
    const charset = /charset="?([\w-]+)/i.exec(response.headers.get("Content-Type") ?? "")?.[1];
    const body = new TextDecoder(charset ?? (headers.Accept?.startsWith("text/html") ? document.characterSet : "utf-8")).decode(await response.arrayBuffer());
    return body.length > maxLength ? { status: 0, body: "" } : { status: response.status, body };
  } catch {
    return { status: 0, body: "" };
  }
}
