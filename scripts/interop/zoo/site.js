// What the pages of the zoo share.

/** Some names contain others, so that a near option is a wrong one. */
export const countries = ["British Indian Ocean Territory", "Equatorial Guinea", "Germany", "Guinea-Bissau", "Guinea", "India", "Nigeria", "Niger", "Österreich"];
export const colours = ["Dark red", "Red", "Green", "Blue"];
export const rooms = Array.from({ length: 400 }, (_, i) => `Room ${i + 1}`);
export const listing = Array.from({ length: 300 }, (_, i) => `${"    ".repeat(i % 3)}line(${i})\n`).join("");

export const asOptions = (names) => names.map((name) => ({ value: `id-${name}`, label: name }));
export const asHTML = (names) => names.map((name) => `<option value="id-${name}">${name}</option>`).join("");

/** Searches the countries by way of the server. */
export async function search(text) {
  await fetch(`/echo?say=${encodeURIComponent(text)}`);
  return countries.filter((name) => name.toLowerCase().includes(text.toLowerCase()));
}

export const isoDate = (date) => (date ? date.toLocaleDateString("sv") : "");

/** Sends what the app holds, which need not be what the page shows. */
export function send(state) {
  const pairs = state instanceof FormData ? [...state] : Object.entries(state).flatMap(([name, value]) => [value ?? ""].flat().map((item) => [name, item]));
  return fetch("/sent", { method: "POST", body: new URLSearchParams(pairs) });
}

/** Shows a plain form that sends its controls, and whatever else more() returns. */
export function plainForm(html, more = () => ({})) {
  document.getElementById("app").innerHTML = `<form>${html}<p><button>Send</button></p></form>`;
  const form = document.querySelector("form");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const data = new FormData(form);
    for (const [name, value] of Object.entries(more())) data.set(name, value);
    send(data);
  });
}
