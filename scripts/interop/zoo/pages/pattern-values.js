import { cycle, held, mount, oneOf, range } from "../patterns.js";
import { countries, send } from "../site.js";

document.getElementById("app").innerHTML = "<div id=widgets></div><button id=send>Send</button>";
document.getElementById("send").onclick = () => send(held);
const all = (holder, css) => [...holder.querySelectorAll(css)];

const heat = mount(`<div id=heat-label>Temperature</div><svg role=none width=60 height=60><g role=slider aria-labelledby=heat-label aria-orientation=vertical>
  <rect width=10 height=60 fill=gray /><rect y=20 width=40 height=10 /></g></svg>`);
range(heat.querySelector("g"), "heat", { min: 10, max: 38, now: 25, step: 0.1, say: (n) => `${n} degrees Celsius` });

const price = mount(`<h3>Price</h3><svg role=none width=200 height=30><g role=slider aria-label="Minimum price"><circle cx=20 cy=15 r=9 /></g>
  <g role=slider aria-label="Maximum price"><circle cx=150 cy=15 r=9 /></g></svg>`);
range(all(price, "g")[0], "low", { min: 0, max: 400, now: 100 });
range(all(price, "g")[1], "high", { min: 0, max: 400, now: 250 });

for (const [label, name] of [["Spiciness", "spice"], ["Sweetness", "sweet"]]) {
  const slider = mount(`<div role=slider aria-label=${label} style="height:16px;background:#ccc"></div>`);
  range(slider.firstChild, name, { min: 0, max: 3, now: 2, say: (n) => ["None", "Mild", "Medium", "Strong"][n] });
}

const stars = [1, 2, 3, 4, 5].map((n) => `<g role=radio aria-label="${n} stars"><circle cx=${n * 24} cy=12 r=10 /></g>`).join("");
oneOf(all(mount(`<div role=radiogroup aria-labelledby=stars-label><div id=stars-label>Rating</div><svg width=150 height=24>${stars}</svg></div>`), "g"), "stars", "aria-checked");

const months = Array.from({ length: 12 }, (_, i) => new Date(2000, i).toLocaleString("en", { month: "long" }));
const spinner = (label) => `<div style="display:inline-block"><button tabindex=-1 aria-label="previous ${label}">▴</button>
  <div role=spinbutton aria-label=${label} style="width:70px;height:20px"></div><button tabindex=-1 aria-label="next ${label}">▾</button></div>`;
const [day, month, year] = all(mount(`<div role=group aria-labelledby=trip><div id=trip>Day of travel</div>${["Day", "Month", "Year"].map(spinner).join("")}</div>`), "[role=spinbutton]");
range(year, "year", { min: 2019, max: 2040, now: 2019 });
range(month, "month", { min: 0, max: 11, now: 5, wraps: true, say: (n) => months[n] });
const fitDay = range(day, "day", { min: 1, max: () => new Date(held.year, held.month + 1, 0).getDate(), now: 1, wraps: true });
for (const el of [month, year]) el.addEventListener("keydown", fitDay);
range(mount('<div role=spinbutton aria-label=Adults style="height:20px"></div>').firstChild, "adults", { min: 1, max: 8, now: 1 });

cycle(mount("<div role=checkbox>All condiments</div>").firstChild, "condiments", "aria-checked", ["mixed", "true", "false"]);
cycle(mount("<div role=switch><span>Notifications</span> <span aria-hidden=true>◐</span></div>").firstChild, "notify", "aria-checked", ["false", "true"]);
const native = mount("<label><input type=checkbox> Every row</label>").querySelector("input");
native.indeterminate = true;
native.onchange = () => (held.rows = native.checked);

/** An editable combobox whose list follows the keys and stays open when it is empty. */
function editable(label, name, role, row) {
  const holder = mount(`<label for=${name}>${label}</label><div><input id=${name} role=combobox aria-haspopup=${role} aria-autocomplete=list aria-expanded=false aria-controls=${name}-list>
    <div id=${name}-list role=${role} hidden style="position:absolute;background:#fff;border:1px solid;min-width:200px"></div></div>`);
  const [input, list] = [holder.querySelector("input"), holder.querySelector(`[role=${role}]`)];
  const show = (on) => input.setAttribute("aria-expanded", !(list.hidden = !on));
  input.onkeyup = input.onclick = () => {
    list.innerHTML = countries.filter((text) => text.startsWith(input.value)).map(row).join("");
    show(true);
  };
  input.onblur = () => show(false);
  list.onmousedown = (event) => {
    event.preventDefault();
    input.value = event.target.closest("[data-text]").dataset.text;
    show(false);
  };
  Object.defineProperty(held, name, { enumerable: true, get: () => input.value });
}
const option = (text) => `<div role=option data-text="${text}">${text}</div>`;
editable("Home", "home", "listbox", option);
editable("Anywhere", "anywhere", "listbox", option);
editable("Market", "market", "grid", (text) => `<div role=row data-text="${text}"><span role=gridcell>${text}</span> <span role=gridcell>country</span></div>`);
