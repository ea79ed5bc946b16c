import { expect, test } from "./fixture.js";

test("search finds tables, columns and routines", async ({ viewer, page }) => {
  await viewer.open("sensors");
  const search = page.getByRole("combobox", { name: "Search" });
  const options = page.getByRole("listbox").getByRole("option");
  await search.fill("SITES");
  await expect(options).toHaveText(["public.sitesTable"]);
  await search.fill("readings.cel");
  await options.click();
  await expect(viewer.heading).toHaveText("public.readings.celsius");
  await expect(viewer.row("heat_alerts.peak")).toHaveClass(/lit-direct/);
  await search.fill("calib");
  await search.press("Enter");
  await expect(viewer.heading).toHaveText("public.calibrated");
  await search.fill("no such thing");
  await expect(page.getByRole("listbox")).toContainText("No table, column or routine");
});

test("the lists are filtered by status, and a diagnostic leads to its line", async ({
  viewer,
  page,
}) => {
  await viewer.open("problems", { page: "overview" });
  await expect(viewer.list("Routines")).toHaveCount(3);
  await page.getByRole("button", { name: /^Opaque/ }).click();
  await expect(viewer.list("Routines")).toHaveText([/public.score/]);
  await page.getByRole("button", { name: /^Error/ }).click();
  await expect(viewer.list("Statements")).toHaveText([/problems.sql:12/]);
  await viewer.list("Statements").click();
  await expect(page.getByText("nothing to draw")).toBeVisible();
  await viewer.list("Diagnostics").click();
  await expect(viewer.sql.locator("mark")).toContainText("SELECT FROM WHERE (");
});

test("a large workspace opens on the overview, and draws a neighbourhood with counts", async ({
  viewer,
  page,
}) => {
  await viewer.open("warehouse");
  await expect(viewer.heading).toHaveText("Overview");
  await expect(viewer.cards).toHaveCount(0);
  await page.getByLabel("Filter the lists").fill("t3_17");
  await viewer.list("Tables").getByText("public.t3_17").click();
  await page.getByLabel("Direction").selectOption("Upstream");
  await page.getByLabel("Depth").selectOption("1 hop");
  await viewer.expectNodes("t3_17", "t2_17", "t2_0", "t0_7");
  await expect(page.getByRole("status")).toContainText(
    /4 nodes, 24 edges · \d+ more next to them hidden/,
  );
  await viewer.card("t2_17").getByLabel("2 hidden nodes upstream").click();
  await viewer.expectNodes("t3_17", "t2_17", "t2_0", "t0_7", "t1_17", "t1_0");
});

test("a neighbourhood that is cut grows on demand", async ({ viewer }) => {
  await viewer.open("warehouse", { table: "public.t0_1" });
  await expect(viewer.cards).toHaveCount(20);
  await viewer.button("Draw more").click();
  await expect(viewer.cards).toHaveCount(32);
});

test("the readers of a much-read table start closed, and show the columns that are lit", async ({
  viewer,
}) => {
  await viewer.open("warehouse", { table: "public.t0_1" });
  await expect(viewer.wire("t0_1", "t1_11")).toHaveCount(1);
  await expect(viewer.card("t1_11").locator(".row")).toHaveText(["12 columns"]);
  await viewer.row("t0_1.c4").click();
  await expect(viewer.wire("t0_1.c4", "t1_11.c3")).toHaveCount(1);
  await expect(viewer.row("t1_11.c3")).toHaveClass(/lit-direct/);
});

test("the view is in the address, so Back and reloading work", async ({ viewer, page }) => {
  await viewer.open("sensors");
  await viewer.button("Unfold 1 nested call").click();
  await viewer.row("calibrated.celsius").click();
  await page.reload();
  await expect(viewer.row("calibrated.celsius")).toHaveAttribute("aria-pressed", "true");
  await viewer.row("sites").dblclick();
  await expect(viewer.heading).toHaveText("public.sites");
  await page.goBack();
  await expect(viewer.heading).toHaveText("Whole workspace");
  await page.goBack();
  await expect(viewer.row("calibrated.celsius")).toHaveAttribute("aria-pressed", "true");
  await page.goBack();
  await page.goBack();
  await expect(viewer.card("calibrated")).toHaveCount(0);
});

test("an address that names something unknown says so", async ({ viewer, page }) => {
  await viewer.open("sensors", { table: "public.gone" });
  await expect(page.getByRole("alert")).toContainText("public.gone");
  await viewer.open("sensors", {
    table: "public.sites",
    depth: "x",
    limit: "-1",
    node: "?",
    edge: "?",
    more: "?",
  });
  await expect(viewer.card("site_days")).toBeVisible();
});

test("the page of a trace opens on that column's path", async ({ viewer, page }) => {
  await viewer.open("trace");
  await expect(viewer.heading).toHaveText("public.site_days.peak");
  await expect(page.getByLabel("Direction")).toHaveValue("upstream");
  await viewer.expectNodes("sites", "sensors", "readings", "daily_temperatures", "site_days");
  await expect(viewer.row("site_days.region")).toHaveCount(0);
});

test("the keyboard reaches rows, edges, menus and search", async ({ viewer, page }) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await viewer.open("sensors");
  await viewer.button("Export as PNG").focus();
  await press("Tab");
  await expect(viewer.row("sites")).toBeFocused();
  await press("ArrowDown", "ArrowRight");
  await expect(viewer.row("daily_temperatures(p_site)")).toBeFocused();
  await press("ArrowDown", "ArrowLeft", "Enter");
  await expect(viewer.row("readings.taken_at")).toHaveAttribute("aria-pressed", "true");
  await press("Escape");
  await viewer.expectLit();

  await press("m");
  await expect(viewer.menu.getByRole("heading")).toHaveText("public.readings");
  await press("Escape");
  await expect(viewer.row("readings.taken_at")).toBeFocused();
  await press("m", "ArrowDown", "Enter");
  await expect(viewer.heading).toHaveText("public.readings");

  await press("i");
  await expect(page.getByLabel("Indirect edges")).not.toBeChecked();
  await press("/", "s", "i", "t", "e", "ArrowDown", "Enter");
  await expect(viewer.heading).toHaveText("public.site_days.site");
  await press("?");
  await expect(page.getByText("Follow the lit path, or an edge")).toBeVisible();
});

test("the chart zooms and fits", async ({ viewer, page }) => {
  await viewer.open("sensors");
  await viewer.row("sites").hover();
  const width = async () => Math.round((await viewer.card("sites").boundingBox()).width);
  const fitted = await width();
  await viewer.button("Zoom in").click();
  await expect.poll(width).toBeGreaterThan(fitted);
  await page.keyboard.press("f");
  await expect.poll(width).toBe(fitted);
});
