import { createVuetify } from "vuetify";
import { VCombobox, VNumberInput, VRating, VSwitch, VTextarea } from "vuetify/components";
import { aliases, mdi } from "vuetify/iconsets/mdi-svg";
import { VDateInput } from "vuetify/labs/VDateInput";
import "vuetify/styles";
import { isoDate } from "../site.js";
import { mountVue } from "../vue.js";

const components = { VCombobox, VDateInput, VNumberInput, VRating, VSwitch, VTextarea };
mountVue(
  `<v-combobox label="Topics" :items="colours" v-model="s.topics" multiple chips closable-chips />
  <v-number-input label="Guests" v-model="s.guests" :min="1" />
  <v-date-input label="Start" @update:model-value="s.start = isoDate($event)" />
  <v-switch label="News" v-model="s.news" />
  <v-textarea label="Bio" v-model="s.bio" auto-grow rows="1" />
  <div><p>Stars</p><v-rating v-model="s.stars" /></div>`,
  { topics: [], guests: 1, start: "", news: false, bio: "", stars: 0 },
  (app) => {
    app.config.globalProperties.isoDate = isoDate;
    app.use(createVuetify({ components, icons: { aliases, sets: { mdi } } }));
  },
);
