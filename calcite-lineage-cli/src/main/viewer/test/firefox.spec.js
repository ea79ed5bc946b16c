// Playwright needs its own build of Firefox, so Puppeteer drives the system's, by WebDriver BiDi.
import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { findFirefox } from "../scripts/browsers.js";
import { writePage } from "./pages.js";

test.skip(!findFirefox(), "Firefox is not installed");

let browser;

test.beforeAll(async () => {
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findFirefox(),
    timeout: 100_000,
    defaultViewport: { width: 1600, height: 900 },
    // Firefox would otherwise ask its maker's servers for settings and updates.
    args: ["--offline"],
    extraPrefsFirefox: { "network.dns.disabled": true },
  });
});

test.afterAll(() => browser?.close());

const row = (name) => `.row[aria-label="public.${name}"]`;

// These are steps of one test, since each page of Firefox takes seconds to start.
test("the main paths work in Firefox", async () => {
  const [page] = await browser.pages();
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  const click = (selector) => page.locator(selector).click();
  const expectText = (selector, text) =>
    expect
      .poll(() => page.$$eval(selector, (all) => all.map((each) => each.textContent).join("\n")))
      .toMatch(text);

  await test.step("a click on a column lights its path and marks its SQL", async () => {
    await page.goto(writePage("firefox", "analyze", "--dialect", "postgres", "examples/sensors"));
    await click(row("site_days.peak"));
    await expectText(`${row("readings.celsius")}.lit-direct`, /celsius/);
    await expectText("[aria-label=SQL] mark", /peak|max/);
  });

  await test.step("the keyboard follows the path", async () => {
    await page.keyboard.press("ArrowRight");
    await expect
      .poll(() => page.evaluate(() => document.activeElement.ariaLabel))
      .toBe("public.heat_alerts.peak");
  });

  await test.step("search opens a column's trace", async () => {
    await page.keyboard.press("/");
    await page.keyboard.type("readings.celsius");
    await click("[role=listbox] [role=option]");
    await expectText("h1", /^public.readings.celsius$/);
    await expectText(`${row("heat_alerts.peak")}.lit-direct`, /peak/);
  });

  await test.step("the overview opens a routine, and Back returns", async () => {
    await click("header a::-p-text(Overview)");
    await click("[aria-label=Routines] a::-p-text(public.calibrated)");
    await expectText(row("calibrated.celsius"), /celsius/);
    await page.evaluate(() => history.back());
    await expectText("h1", /^Overview$/);
  });

  expect(faults).toEqual([]);
});
