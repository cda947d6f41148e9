import { mountVue } from "../vue.js";

mountVue(
  `<label>Nom <input v-model.trim="s.name"></label>
  <label>Ville <input v-model.lazy="s.city"></label>
  <label>Âge <input type="number" v-model.number="s.age"></label>
  <label>Pays <select v-model="s.country"><option v-for="name in countries">{{ name }}</option></select></label>
  <fieldset><legend>Couleurs</legend><label v-for="name in colours"><input type="checkbox" :value="name" v-model="s.colours">{{ name }}</label></fieldset>
  <label><input type="checkbox" v-model="s.firm"> Société</label>
  <label v-if="s.firm">Numéro de TVA <input v-model="s.vat"></label>
  <label>Sigle <input :value="s.short" @input="s.short = $event.target.value.slice(0, 3)" @blur="$forceUpdate()"></label>`,
  { name: "", city: "", age: null, country: "", colours: [], firm: false, vat: "", short: "" },
);
