import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/node_modules/", ".cache/", "dist/"] },
  js.configs.recommended,
  {
    // In-page files are plain scripts that share one global scope. tsc, which
    // sees them together, is the one to find undefined names.
    files: ["**/page/**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
    },
  },
  {
    files: ["**/*.{js,cjs,mjs,jsx}"],
    ignores: ["**/page/**"],
    languageOptions: {
      globals: { ...globals.node, ...globals.browser },
      parserOptions: { ecmaFeatures: { jsx: true } },
    },
    // Components are used in JSX, which this rule does not look into.
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^[A-Z]" }] },
  },
];
