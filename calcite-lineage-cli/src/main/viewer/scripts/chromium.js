import fs from "node:fs";
import path from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** The browser that the variable CHROMIUM names, or else the one on the PATH, if there is one. */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => path.resolve(folder, name)));
  return process.env.CHROMIUM || candidates.find((file) => fs.existsSync(file));
}
