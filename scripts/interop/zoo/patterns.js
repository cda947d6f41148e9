// Widgets written from the patterns of WAI-ARIA, with no library. Each keeps its value in
// script, and offers only the ways of working it that its pattern prescribes.

/** What the widgets hold, by name. */
export const held = {};

/** Adds a widget's markup to the page, and returns its element. */
export function mount(html) {
  const holder = document.createElement("div");
  holder.style.margin = "8px";
  holder.innerHTML = html;
  document.getElementById("widgets").append(holder);
  return holder;
}

/** Makes an element a slider or spin button that takes keys alone. */
export function range(el, name, { min, max, now, step = 1, wraps = false, say }) {
  const limit = () => (typeof max === "function" ? max() : max);
  const set = (value) => {
    now = wraps && value > limit() ? min : wraps && value < min ? limit() : Math.min(Math.max(Number(value.toFixed(3)), min), limit());
    held[name] = now;
    for (const [key, text] of Object.entries({ min, max: limit(), now, text: say?.(now) })) if (text !== undefined) el.setAttribute(`aria-value${key}`, text);
  };
  const arrows = el.matches("[role=spinbutton]") ? { ArrowUp: 1, ArrowDown: -1 } : { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };
  el.setAttribute("tabindex", "0");
  el.addEventListener("keydown", (event) => {
    const steps = { ...arrows, PageUp: 5, PageDown: -5 }[event.key];
    if (!steps) return;
    event.preventDefault();
    set(now + steps * step);
  });
  set(now);
  return () => set(Math.min(now, limit()));
}

/** Has an element act on a click and on Space. */
export function pressable(el, act) {
  el.addEventListener("click", (event) => {
    event.stopPropagation();
    act();
  });
  if (el.localName === "button") return;
  el.setAttribute("tabindex", "-1");
  el.addEventListener("keydown", (event) => {
    if (event.key !== " " || event.target !== el) return;
    event.preventDefault();
    act();
  });
}

/** Lets one of some elements be chosen at a time. */
export function oneOf(items, name, attribute, text = (item) => item.getAttribute("aria-label") ?? item.textContent) {
  for (const item of items) {
    item.setAttribute(attribute, "false");
    pressable(item, () => {
      for (const other of items) other.setAttribute(attribute, other === item);
      held[name] = text(item);
    });
  }
}

/** Has an element go through some states in turn. */
export function cycle(el, name, attribute, states) {
  const set = (state) => el.setAttribute(attribute, (held[name] = state));
  pressable(el, () => set(states[(states.indexOf(held[name]) + 1) % states.length]));
  set(states[0]);
}
