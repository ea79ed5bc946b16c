import path from "node:path";
import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/browsers.js";
import { TARGET } from "./test/pages.js";

export default defineConfig({
  testDir: "test",
  outputDir: path.join(TARGET, "viewer-test-results"),
  reporter: "dot",
  workers: 1,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: {
    viewport: { width: 1600, height: 900 },
    actionTimeout: 15_000,
    launchOptions: { executablePath: findChromium() },
  },
});
