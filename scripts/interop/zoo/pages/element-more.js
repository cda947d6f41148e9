import ElementPlus from "element-plus";
import "element-plus/dist/index.css";
import { mountVue } from "../vue.js";

const places = `[{ value: 'Norway', label: 'Norway', children: [{ value: 'Oslo', label: 'Oslo' }, { value: 'Bergen', label: 'Bergen' }] },
  { value: 'Peru', label: 'Peru', children: [{ value: 'Lima', label: 'Lima' }] }]`;
const item = (label, html) => `<el-form-item label="${label}">${html}</el-form-item>`;
mountVue(
  item("Office", `<el-cascader v-model="s.office" :options="${places}" />`) +
    item("Depot", `<el-tree-select v-model="s.depot" :data="${places}" />`) +
    item("Room", `<el-select-v2 v-model="s.room" :options="rooms.map((name) => ({ value: name, label: name }))" />`) +
    item("Slot", '<el-time-select v-model="s.slot" start="08:00" step="00:30" end="18:00" />') +
    item("Alarm", '<el-time-picker v-model="s.alarm" format="HH:mm" value-format="HH:mm" />') +
    item("Month", '<el-date-picker v-model="s.month" type="month" value-format="YYYY-MM" />') +
    item("Stars", '<el-rate v-model="s.stars" />') +
    item("Volume", '<el-slider v-model="s.volume" />') +
    item("Period", `<el-segmented v-model="s.period" :options="['Daily', 'Weekly']" />`) +
    item("Inks", '<el-checkbox-group v-model="s.inks"><el-checkbox-button v-for="name in colours" :value="name">{{ name }}</el-checkbox-button></el-checkbox-group>') +
    item("Topics", '<el-select v-model="s.topics" multiple filterable allow-create default-first-option :reserve-keyword="false" />'),
  { office: [], depot: "", room: "", slot: "", alarm: "", month: "", stars: 0, volume: 10, period: "Daily", inks: ["Blue"], topics: [] },
  (app) => app.use(ElementPlus),
);
