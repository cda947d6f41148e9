import { createVuetify } from "vuetify";
import { VAutocomplete, VCheckbox, VOtpInput, VRadio, VRadioGroup, VSelect, VSlider, VTextField } from "vuetify/components";
import { aliases, mdi } from "vuetify/iconsets/mdi-svg";
import "vuetify/styles";
import { mountVue } from "../vue.js";

const components = { VAutocomplete, VCheckbox, VOtpInput, VRadio, VRadioGroup, VSelect, VSlider, VTextField };
mountVue(
  `<v-text-field label="Name" v-model="s.name" hint="In full" />
  <v-select label="Country" :items="countries" v-model="s.country" />
  <v-select label="Room" :items="rooms" v-model="s.room" />
  <v-autocomplete label="Origin" :items="countries" v-model="s.origin" />
  <v-select label="Colours" :items="colours" v-model="s.colours" multiple chips />
  <v-checkbox label="Terms" v-model="s.terms" />
  <v-radio-group label="Size" v-model="s.size"><v-radio label="Small" value="s" /><v-radio label="Large" value="l" /></v-radio-group>
  <v-slider label="Volume" :step="1" v-model="s.volume" />
  <div><p>Code</p><v-otp-input :length="4" v-model="s.code" /></div>`,
  { name: "", country: null, room: null, origin: null, colours: ["Blue"], terms: false, size: "", volume: 10, code: "" },
  (app) => app.use(createVuetify({ components, icons: { aliases, sets: { mdi } } })),
);
