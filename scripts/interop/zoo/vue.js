import { createApp, reactive } from "vue";
import { colours, countries, rooms, search, send } from "./site.js";

/** Mounts a form that sends its reactive state, which the template knows as s. */
export function mountVue(template, initial, setUp = () => {}) {
  const s = reactive(initial);
  const app = createApp({
    template: `<form style="display:grid;gap:16px;width:420px;margin:24px" @submit.prevent="send(s)">${template}<button>Send</button></form>`,
    setup: () => ({ s, send, search, countries, colours, rooms, found: reactive({ names: [] }) }),
  });
  setUp(app);
  app.mount("#app");
}
