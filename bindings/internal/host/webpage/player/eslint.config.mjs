import js from "@eslint/js";
import globals from "globals";

// A page holds these files as one script, in the order that tsconfig.json lists them.
export default [
  js.configs.recommended,
  {
    files: ["*.js"],
    languageOptions: {sourceType: "script", globals: globals.browser},
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Users' text must stay text.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map(property => ({property}))],
    },
  },
];
