import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "training/", ".*/"] },
  {
    files: ["crates/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
