import { cycle, held, mount, oneOf, pressable, range } from "../patterns.js";
import { send } from "../site.js";

document.getElementById("app").innerHTML = "<div id=widgets></div><button id=send>Send</button>";
document.getElementById("send").onclick = () => send(held);
const all = (holder, css) => [...holder.querySelectorAll(css)];

const bar = mount(`<div role=toolbar aria-label=Format style="display:flex;gap:8px">
  <button aria-label=Bold>B</button><button aria-label=Italic>I</button>
  <div role=radiogroup aria-label=Alignment><button role=radio>Left</button><button role=radio>Centre</button></div>
  <div><button aria-haspopup=true aria-controls=fonts aria-label="Font: Serif">Serif</button>
    <ul id=fonts role=menu hidden style="position:absolute;background:#fff"><li role=menuitemradio>Serif<li role=menuitemradio>Cursive</ul></div>
  <div role=spinbutton aria-label="Font size" style="width:30px"></div><label><input type=checkbox> Night mode</label><input aria-label=Find>
  </div><label>Text <textarea></textarea></label>`);
cycle(all(bar, "button")[0], "bold", "aria-pressed", ["false", "true"]);
cycle(all(bar, "button")[1], "italic", "aria-pressed", ["true", "false"]);
oneOf(all(bar, "[role=radio]"), "align", "aria-checked");
oneOf(all(bar, "[role=menuitemradio]"), "font", "aria-checked");
const menu = bar.querySelector("ul");
pressable(bar.querySelector("[aria-haspopup]"), () => (menu.hidden = !menu.hidden));
menu.addEventListener("click", () => (menu.hidden = true), true);
range(bar.querySelector("[role=spinbutton]"), "size", { min: 8, max: 40, now: 14 });
bar.oninput = ({ target }) => (held[target.type] = target.type === "checkbox" ? target.checked : target.value);

cycle(mount("<a role=button>Mute</a>").firstChild, "mute", "aria-pressed", ["false", "true"]);
range(mount('<div role=separator aria-label="Side panel" style="height:6px;background:#888"></div>').firstChild, "panel", { min: 0, max: 100, now: 30 });
const view = mount("<ul role=menubar aria-label=View><li role=menuitemcheckbox>Rulers</li><ul role=group aria-label=Zoom><li role=menuitemradio>Fit<li role=menuitemradio>Actual</ul></ul>");
cycle(view.querySelector("li"), "rulers", "aria-checked", ["false", "true"]);
oneOf(all(view, "[role=menuitemradio]"), "zoom", "aria-checked");

const files = { Projects: { "plan.txt": 0, Old: { "notes.txt": 0, "budget.txt": 0 } }, Letters: { "notes.txt": 0, "bank.txt": 0 } };

/** A tree. A lazy one draws a folder's items only when it is unfolded. */
function tree(label, name, { lazy, several }) {
  const root = mount(`<h3 id=${name}>${label}</h3><ul role=tree aria-labelledby=${name} aria-multiselectable=${!!several}></ul>`).lastChild;
  const draw = (list, folder, path) => {
    for (const [text, inside] of Object.entries(folder)) {
      list.insertAdjacentHTML("beforeend", `<li role=treeitem aria-selected=false data-path="${path}${text}"><span>${text}</span>${inside ? "<ul role=group hidden></ul>" : ""}`);
      const item = list.lastChild;
      pressable(item, () => {
        for (const other of several ? [] : all(root, "li")) other.ariaSelected = "false";
        item.ariaSelected = item.ariaSelected !== "true";
        held[name] = all(root, "[aria-selected=true]").map((chosen) => chosen.dataset.path);
      });
      if (!inside) continue;
      const fill = () => item.lastChild.firstChild ?? draw(item.lastChild, inside, `${path}${text}/`);
      if (!lazy) fill();
      item.ariaExpanded = "false";
      item.addEventListener("keydown", (event) => {
        if (event.key !== "ArrowRight" || event.target !== item) return;
        item.ariaExpanded = !(item.lastChild.hidden = false);
        fill();
      });
    }
  };
  draw(root, files, "");
  return root;
}
tree("File", "file", {});
tree("Note", "note", {});
tree("Twin", "twin", {});
tree("Archive", "archive", { lazy: true });
tree("Backup", "backup", { several: true }).querySelector("li li").click();

const rows = ["Oslo", "Lima"].map((city) => `<tr role=row><td role=gridcell>${city}<td role=gridcell>open`).join("");
const grid = mount(`<table role=grid aria-label=Office><tr><th role=columnheader>City<th role=columnheader>State${rows}</table>`);
oneOf(all(grid, "[role=row]"), "office", "aria-selected", (row) => row.firstChild.textContent);
