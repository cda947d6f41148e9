// Bundles each page of the zoo into the folder given as the argument.
import { readdirSync } from "node:fs";
import { build } from "esbuild";

const only = process.argv[3] ? new RegExp(process.argv[3]) : /./;
await build({
  entryPoints: readdirSync("pages").filter((name) => only.test(name)).map((name) => `pages/${name}`),
  outdir: process.argv[2],
  bundle: true,
  format: "esm",
  jsx: "automatic",
  logLevel: "error",
  alias: {
    vue: "vue/dist/vue.esm-bundler.js",
    // Vaadin would report its use to its makers.
    "@vaadin/vaadin-usage-statistics/vaadin-usage-statistics.js": "@vaadin/vaadin-usage-statistics/vaadin-usage-statistics-optout.js",
  },
  define: {
    "process.env.NODE_ENV": '"production"',
    global: "globalThis",
    __VUE_OPTIONS_API__: "true",
    __VUE_PROD_DEVTOOLS__: "false",
    __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: "false",
  },
  external: ["/assets/*"],
  loader: { ".png": "dataurl", ".webp": "dataurl", ".svg": "dataurl", ".ttf": "dataurl" },
});
