import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

/** The parts of `src`. Each may import only those before it, and no file at the top but `view`. */
const ORDER = ["data", "answer", "graph", "view", "widgets", "find", "chart", "panel"];

const importOrder = ORDER.map((part, position) => {
  const isFile = part === "view";
  const earlier = ORDER.slice(0, position);
  const outside = isFile ? "\\./" : "\\.\\./";
  const regex = `^${outside}(?!(${earlier.join("|")})(/|$))`;
  const message = `${part} may import only: ${earlier.join(", ") || "packages"}.`;
  return {
    files: [isFile ? `src/${part}.ts` : `src/${part}/**/*.{ts,tsx}`],
    rules: { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] },
  };
});

export default defineConfig(
  js.configs.recommended,
  { rules: { eqeqeq: "error", "max-lines": ["error", 400] } },
  {
    files: ["src/**/*.{ts,tsx}"],
    extends: [typescript.configs.strict, reactHooks.configs.flat.recommended],
  },
  importOrder,
  // Tests and the benchmark run in Node.js, and hand functions to the browser.
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
);
