import ElementPlus from "element-plus";
import "element-plus/dist/index.css";
import zh from "element-plus/es/locale/lang/zh-cn";
import { mountVue } from "../vue.js";

const options = (list) => `<el-option v-for="name in ${list}" :key="name" :label="name" :value="'id-' + name" />`;
const item = (label, html) => `<el-form-item label="${label}">${html}</el-form-item>`;
mountVue(
  item("姓名", '<el-input v-model="s.name" />') +
    item("国家", `<el-select v-model="s.country">${options("countries")}</el-select>`) +
    item("出生地", `<el-select v-model="s.origin" filterable>${options("countries")}</el-select>`) +
    item("颜色", `<el-select v-model="s.colours" multiple>${options("colours")}</el-select>`) +
    item("日期", '<el-date-picker v-model="s.start" value-format="YYYY-MM-DD" />') +
    item("人数", '<el-input-number v-model="s.guests" />') +
    item("通知", '<el-switch v-model="s.news" />') +
    item("尺寸", '<el-radio-group v-model="s.size"><el-radio value="s">小</el-radio><el-radio value="l">大</el-radio></el-radio-group>') +
    item("标签", '<el-input-tag v-model="s.tags" />'),
  { name: "", country: "", origin: "", colours: ["id-Blue"], start: "", guests: 1, news: false, size: "", tags: [] },
  (app) => app.use(ElementPlus, { locale: zh }),
);
