import { initialize } from "@ionic/core/components";
import { defineCustomElement as checkbox } from "@ionic/core/components/ion-checkbox.js";
import { defineCustomElement as input } from "@ionic/core/components/ion-input.js";
import { defineCustomElement as item } from "@ionic/core/components/ion-item.js";
import { defineCustomElement as radioGroup } from "@ionic/core/components/ion-radio-group.js";
import { defineCustomElement as radio } from "@ionic/core/components/ion-radio.js";
import { defineCustomElement as range } from "@ionic/core/components/ion-range.js";
import { defineCustomElement as option } from "@ionic/core/components/ion-select-option.js";
import { defineCustomElement as select } from "@ionic/core/components/ion-select.js";
import { defineCustomElement as toggle } from "@ionic/core/components/ion-toggle.js";
import "@ionic/core/css/core.css";
import { colours, countries, plainForm } from "../site.js";

initialize();
for (const define of [checkbox, input, item, radioGroup, radio, range, option, select, toggle]) define();
document.documentElement.classList.add("ion-ce");

const options = (names) => names.map((name) => `<ion-select-option value="id-${name}">${name}</ion-select-option>`).join("");
const rows = [
  "<ion-input name=name label=Name></ion-input>",
  `<ion-select name=country label=Country placeholder=Choose>${options(countries)}</ion-select>`,
  `<ion-select name=colours label=Colours multiple>${options(colours)}</ion-select>`,
  `<ion-select name=origin label=Origin interface=popover>${options(countries)}</ion-select>`,
  `<ion-select name=sheet label=Paint interface=action-sheet>${options(colours)}</ion-select>`,
  `<ion-select name=absent label=Absent>${options(countries)}</ion-select>`,
  "<ion-checkbox name=terms>Terms</ion-checkbox>",
  "<ion-toggle name=news>News</ion-toggle>",
  "<ion-range name=volume label=Volume></ion-range>",
];
plainForm(`${rows.map((row) => `<ion-item>${row}</ion-item>`).join("")}
  <ion-radio-group name=size aria-label=Size><ion-radio value=s>Small</ion-radio><ion-radio value=l>Large</ion-radio></ion-radio-group>`);
document.querySelector("[name=colours]").value = ["id-Blue"];
