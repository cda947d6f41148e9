// A file that exists only inside the browser.

/**
 * @param {string} address
 * @param {number} limit in bytes
 * @returns {Promise<{type?: string, data?: string, size?: number} | null>} null if the address is revoked, or another origin's
 */
export async function blobRead(address, limit) {
  const blob = await fetch(address).then((response) => response.blob(), () => null);
  if (!blob || blob.size > limit) return blob && { size: blob.size };
  const reader = new FileReader();
  reader.readAsDataURL(blob.slice());
  await new Promise((resolve) => (reader.onloadend = resolve));
  return { type: blob.type, size: blob.size, data: String(reader.result).split(",")[1] };
}
