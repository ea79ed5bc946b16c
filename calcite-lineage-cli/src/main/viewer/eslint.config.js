import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  js.configs.recommended,
  { rules: { eqeqeq: "error", "max-lines": ["error", 400] } },
  {
    files: ["src/**/*.{ts,tsx}"],
    extends: [typescript.configs.strict, reactHooks.configs.flat.recommended],
  },
  // Tests and the benchmark run in Node.js, and hand functions to the browser.
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
);
