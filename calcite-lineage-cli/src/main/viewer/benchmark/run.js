// Measures the page of a warehouse with 5,000 tables and 114,000 edges, in headless Chromium.
// Build first, with `mvn package -DskipTests`. The argument is the number of runs.
import { chromium } from "@playwright/test";
import { findChromium } from "../scripts/browsers.js";
import { writePage, writeSql } from "../test/pages.js";
import { warehouse } from "../test/warehouse.js";

const OPEN_TARGET = 2000;
const CLICK_TARGET = 100;
const runs = Number(process.argv[2] ?? 5);
const address = writePage(
  "benchmark",
  "analyze",
  "--dialect",
  "postgres",
  writeSql("benchmark", warehouse(20, 250)),
);
const times = new Map();
const note = (name, target, ms) =>
  times.set(name, { target, all: [...(times.get(name)?.all ?? []), ms] });

/** Runs in the page: notes when the first frame that has an element is painted. */
function watch(selector) {
  globalThis.painted = new Promise((resolve) => {
    const afterPaint = new MessageChannel();
    afterPaint.port1.onmessage = () => resolve(performance.now());
    const check = () =>
      document.querySelector(selector)
        ? afterPaint.port2.postMessage(0)
        : requestAnimationFrame(check);
    requestAnimationFrame(check);
  });
  addEventListener("click", (event) => (globalThis.clicked = event.timeStamp), {
    capture: true,
    once: true,
  });
}

async function open(browser, name, fragment, selector) {
  const page = await browser.newPage({ viewport: { width: 1600, height: 900 } });
  await page.addInitScript(watch, selector);
  await page.goto(address + fragment);
  note(name, OPEN_TARGET, await page.evaluate(() => globalThis.painted));
  return page;
}

async function click(page, name, target, selector) {
  await target.hover();
  // A person needs at least this long between two clicks.
  await page.waitForTimeout(400);
  await page.evaluate(watch, selector);
  await page.mouse.down();
  await page.mouse.up();
  note(
    name,
    CLICK_TARGET,
    await page.evaluate(async () => (await globalThis.painted) - globalThis.clicked),
  );
}

const drawn = (table) =>
  `.react-flow:not([style*=opacity]) .card.subject[aria-label*="public.${table}"]`;

for (let run = 0; run < runs; run++) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  await (
    await open(browser, "Open on a table's neighbourhood", "#table=public.t9_9", drawn("t9_9"))
  ).close();
  const page = await open(browser, "Open on the overview", "", ".overview .entry");
  await click(
    page,
    "Click the most read table",
    page.locator(".overview a.entry").first(),
    drawn(""),
  );
  for (const table of ["t10_20", "t15_111", "t5_200"]) {
    await page.getByRole("combobox", { name: "Search" }).fill(table);
    await click(
      page,
      "Click a table in the search",
      page.getByRole("option").first(),
      drawn(table),
    );
    for (const column of ["c1", "c4", "c10"]) {
      const label = `public.${table}.${column}`;
      const row = page.locator(`.row[aria-label="${label}"]`);
      await click(page, "Click a column", row, `.row.selected[aria-label="${label}"]`);
    }
    const trace = page.getByRole("link", { name: "Trace through the workspace" });
    await click(
      page,
      "Click to trace a column",
      trace,
      `.canvas:not(:has(.row[aria-label="public.${table}.c1"]))`,
    );
  }
  await browser.close();
}

const rows = [...times].map(([name, { target, all }]) => {
  const sorted = all.map(Math.round).sort((a, b) => a - b);
  return [
    name,
    {
      samples: all.length,
      "median ms": sorted[all.length >> 1],
      "worst ms": sorted.at(-1),
      "target ms": target,
    },
  ];
});
console.table(Object.fromEntries(rows));
process.exit(rows.every(([, row]) => row["median ms"] <= row["target ms"]) ? 0 : 1);
