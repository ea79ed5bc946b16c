import fs from "node:fs";
import path from "node:path";

/** The browser that the variable CHROMIUM names, or else the one on the PATH, if there is one. */
export function findChromium() {
  return process.env.CHROMIUM || onPath(["chromium", "chromium-browser", "google-chrome"]);
}

/** The browser that the variable FIREFOX names, or else the one on the PATH, if there is one. */
export function findFirefox() {
  return process.env.FIREFOX || onPath(["firefox-esr", "firefox"]);
}

function onPath(names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return names
    .flatMap((name) => folders.map((folder) => path.resolve(folder, name)))
    .find((file) => fs.existsSync(file));
}
