import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/node_modules/", ".cache/", "dist/"] },
  js.configs.recommended,
  {
    files: ["**/page/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: { complexity: ["error", { max: 30, variant: "modified" }] },
  },
  {
    // Each of these is one function, which Go sends by itself.
    files: ["browser/**/*.js"],
    ignores: ["**/page/**"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
  {
    files: ["**/*.{js,cjs,mjs,jsx}"],
    ignores: ["**/page/**", "browser/**"],
    languageOptions: {
      globals: { ...globals.node, ...globals.browser },
      parserOptions: { ecmaFeatures: { jsx: true } },
    },
    // Components are used in JSX, which this rule does not look into.
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^[A-Z]" }] },
  },
];
