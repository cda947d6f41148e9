import Aura from "@primeuix/themes/aura";
import PrimeVue from "primevue/config";
import Knob from "primevue/knob";
import Listbox from "primevue/listbox";
import Rating from "primevue/rating";
import SelectButton from "primevue/selectbutton";
import ToggleButton from "primevue/togglebutton";
import Tree from "primevue/tree";
import TreeSelect from "primevue/treeselect";
import { mountVue } from "../vue.js";

const node = (name, ...children) => ({ key: name, label: name, children });
const item = (id, label, html) => `<div style="display:grid"><span id="${id}">${label}</span>${html.replace(" ", ` aria-labelledby="${id}" `)}</div>`;
mountVue(
  item("gain", "Gain", '<p-knob v-model="s.gain" />') +
    item("colour", "Colour", '<p-listbox :options="colours" v-model="s.colour" />') +
    item("paints", "Paints", '<p-listbox multiple :options="colours" v-model="s.paints" />') +
    item("stars", "Stars", '<p-rating v-model="s.stars" />') +
    item("trip", "Trip", `<p-buttons :options="['Single', 'Return']" v-model="s.trip" />`) +
    item("lock", "Locked", '<p-toggle v-model="s.locked" />') +
    item("office", "Office", '<p-tree-select :options="places" v-model="keys.office" @node-select="s.office = $event.key" />') +
    item("depot", "Depot", '<p-tree :value="places" selection-mode="single" v-model:selection-keys="keys.depot" @node-select="s.depot = $event.key" />'),
  { gain: 10, colour: null, paints: ["Blue"], stars: 0, trip: "Single", locked: false, office: "", depot: "" },
  (app) => {
    app.use(PrimeVue, { theme: { preset: Aura } });
    app.mixin({ data: () => ({ keys: {}, places: [node("Norway", node("Oslo"), node("Bergen")), node("Peru", node("Lima"))] }) });
    const all = { PKnob: Knob, PListbox: Listbox, PRating: Rating, PButtons: SelectButton, PToggle: ToggleButton, PTree: Tree, PTreeSelect: TreeSelect };
    for (const [name, component] of Object.entries(all)) app.component(name, component);
  },
);
