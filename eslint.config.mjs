import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".tools", "dist", "target"] },
  js.configs.recommended,
  // Scripts run in Node and hand functions to the page, so they see the globals of both.
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
