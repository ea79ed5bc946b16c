// Builds the page into the file named by the first argument, unless that file is up to date.
// It installs only what the build needs, so a fresh checkout waits a few seconds.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { install } from "./install.js";

const output = path.resolve(process.argv[2]);
process.chdir(path.join(import.meta.dirname, ".."));

const read = (file) => fs.readFileSync(file, "utf8");
const changed = (file) => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const sources = fs.readdirSync("src", { recursive: true }).map((file) => path.join("src", file));

if (
  ["package-lock.json", "scripts/build.js", ...sources].some(
    (file) => changed(file) >= changed(output),
  )
) {
  // If this build fails, an older page must not be handed newer data.
  fs.rmSync(output, { force: true });
  install({ checks: false });
  const page = await bundle();
  fs.mkdirSync(path.dirname(output), { recursive: true });
  fs.writeFileSync(output, page);
}

async function bundle() {
  const esbuild = await import("esbuild");
  const { outputFiles, metafile } = await esbuild.build({
    entryPoints: ["src/main.tsx", "src/loader.ts"],
    outdir: "unwritten",
    write: false,
    bundle: true,
    minify: true,
    metafile: true,
    legalComments: "none",
    target: ["chrome123", "firefox121", "safari17.5"],
  });
  const built = (name) => outputFiles.find((file) => path.basename(file.path) === name).text;
  const hash = (name) => `'sha256-${createHash("sha256").update(built(name)).digest("base64")}'`;
  const slots = {
    loader: built("loader.js"),
    script: gzipSync(built("main.js"), { level: 9 }).toString("base64"),
    style: built("main.css"),
    hashes: `${hash("loader.js")} ${hash("main.js")}`,
    licences: licences(Object.keys(metafile.inputs)),
  };
  return read("src/page.html").replace(/%(\w+)%/g, (_, slot) => slots[slot]);
}

/** The page is a copy of the packages in it, so it carries their notices. */
function licences(inputs) {
  const folders = inputs.flatMap(
    (file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
  );
  return [...new Set(folders)]
    .sort()
    .flatMap((folder) =>
      fs
        .readdirSync(folder)
        .filter((file) => /^licen[cs]e/i.test(file))
        .map(
          (file) => `${folder.replace(/.*node_modules\//, "")}\n${read(path.join(folder, file))}`,
        ),
    )
    .join("\n");
}
