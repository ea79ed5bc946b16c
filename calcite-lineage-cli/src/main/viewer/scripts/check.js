// Maven's entry to the linters and the browser tests. Only a strict run lints, and only it fails
// for want of a browser.
import { spawnSync } from "node:child_process";
import path from "node:path";
import { findChromium, findFirefox } from "./browsers.js";
import { install } from "./install.js";

process.chdir(path.join(import.meta.dirname, ".."));
const strict = process.argv.includes("--strict=true");

function run(script) {
  install({ checks: true });
  if (spawnSync(`npm run --silent ${script}`, { shell: true, stdio: "inherit" }).status !== 0)
    process.exit(1);
}

if (strict) run("lint");
if (process.argv.includes("--tests=true")) {
  if (strict && !findFirefox()) {
    console.error("The page's tests need Firefox: put it on the PATH, or set FIREFOX to its path.");
    process.exit(1);
  }
  if (findChromium()) run("test");
  else {
    console.error(
      "The page's tests need Chromium: put it on the PATH, or set CHROMIUM to its path.",
    );
    process.exit(strict ? 1 : 0);
  }
}
