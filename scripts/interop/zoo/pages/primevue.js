import Aura from "@primeuix/themes/aura";
import AutoComplete from "primevue/autocomplete";
import PrimeVue from "primevue/config";
import DatePicker from "primevue/datepicker";
import InputMask from "primevue/inputmask";
import InputNumber from "primevue/inputnumber";
import MultiSelect from "primevue/multiselect";
import Select from "primevue/select";
import { isoDate } from "../site.js";
import { mountVue } from "../vue.js";

const item = (id, label, html) => `<div style="display:grid"><label for="${id}">${label}</label>${html}</div>`;
mountVue(
  item("country", "Country", '<p-select label-id="country" :options="countries" placeholder="Choose" v-model="s.country" />') +
    item("origin", "Origin", '<p-select label-id="origin" filter :options="countries" v-model="s.origin" />') +
    item("colours", "Colours", '<p-multi input-id="colours" :options="colours" v-model="s.colours" />') +
    item("visited", "Visited", '<p-multi input-id="visited" filter :options="countries" v-model="s.visited" />') +
    item("birth", "Birthplace", '<p-auto input-id="birth" force-selection :suggestions="found.names" @complete="search($event.query).then((n) => (found.names = n))" v-model="s.birth" />') +
    item("start", "Start", '<p-date input-id="start" @update:model-value="s.start = isoDate($event)" />') +
    item("price", "Price", '<p-number input-id="price" :max-fraction-digits="2" v-model="s.price" />') +
    item("phone", "Phone", '<p-mask id="phone" mask="(999) 999-9999" v-model="s.phone" />'),
  { country: null, origin: null, colours: ["Blue"], visited: ["Nigeria"], birth: "", start: "", price: null, phone: "" },
  (app) => {
    app.use(PrimeVue, { theme: { preset: Aura } });
    app.config.globalProperties.isoDate = isoDate;
    const all = { PSelect: Select, PMulti: MultiSelect, PAuto: AutoComplete, PDate: DatePicker, PNumber: InputNumber, PMask: InputMask };
    for (const [name, component] of Object.entries(all)) app.component(name, component);
  },
);
