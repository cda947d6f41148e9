import "@shoelace-style/shoelace/dist/components/radio-button/radio-button.js";
import "@shoelace-style/shoelace/dist/components/radio-group/radio-group.js";
import "@shoelace-style/shoelace/dist/components/rating/rating.js";
import "@shoelace-style/shoelace/dist/components/tree-item/tree-item.js";
import "@shoelace-style/shoelace/dist/components/tree/tree.js";
import "@shoelace-style/shoelace/dist/themes/light.css";
import { plainForm } from "../site.js";

const item = (text, inner = "") => `<sl-tree-item id="${text}">${text}${inner}</sl-tree-item>`;
plainForm(
  `<sl-radio-group name="period" label="Period" value="Daily"><sl-radio-button value="Daily">Daily</sl-radio-button><sl-radio-button value="Weekly">Weekly</sl-radio-button></sl-radio-group>
  <p><sl-rating label="Stars"></sl-rating></p>
  <sl-tree aria-label="Office" selection="leaf">${item("Norway", item("Oslo") + item("Bergen"))}${item("Peru", item("Lima"))}</sl-tree>`,
  () => ({ stars: document.querySelector("sl-rating").value, office: document.querySelector("sl-tree").selectedItems[0]?.id }),
);
