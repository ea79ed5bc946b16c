import { expect, test } from "./fixture.js";

const BLUE = "rgb(29, 95, 208)";
const PURPLE = "rgb(122, 56, 209)";
const ORANGE = "rgb(176, 76, 0)";

test("a small workspace opens whole, from left to right, with a row for each column", async ({
  viewer,
}) => {
  await viewer.open("sensors");
  await viewer.expectNodes(
    "sites",
    "sensors",
    "readings",
    "daily_temperatures",
    "site_days",
    "heat_alerts",
    "Result",
  );
  await expect(viewer.card("sensors").locator(".row")).toHaveText([
    "id",
    "site_id",
    "gain",
    "bias",
    "active",
  ]);
  let right = 0;
  for (const name of ["readings", "daily_temperatures", "site_days", "heat_alerts"]) {
    const { x, width } = await viewer.card(name).boundingBox();
    expect(x, name).toBeGreaterThan(right);
    right = x + width;
  }
});

test("a node's kind shows in its colour, its icon and its label, and a legend explains them", async ({
  viewer,
  page,
}) => {
  await viewer.open("sensors");
  const expectKind = async (name, colour, icon, label) => {
    await expect(viewer.card(name).locator(".outline")).toHaveCSS("stroke", colour);
    await expect(viewer.card(name).locator(`.glyph-${icon}`)).toBeVisible();
    await expect(viewer.card(name).locator(".kind")).toContainText(label);
  };
  await expectKind("readings", BLUE, "table", "Table");
  await expectKind("site_days", BLUE, "view", "View");
  await expectKind("daily_temperatures", PURPLE, "routine", "Table function");
  await viewer.openStatement("problems", "troubled");
  await expectKind("score", ORANGE, "problem", "Opaque routine");
  const legend = page.getByRole("group", { name: "Legend" });
  for (const text of [
    "Table or view",
    "Routine",
    "Missing, ambiguous or opaque",
    "Direct",
    "Indirect",
  ]) {
    await expect(legend).toContainText(text);
  }
});

test("direct edges are solid, and indirect ones are dashed and can be switched off", async ({
  viewer,
  page,
}) => {
  await viewer.open("sensors");
  const direct = viewer.wire("site_days.peak", "heat_alerts.peak").locator(".line");
  const indirect = viewer.wire("site_days.mean", "heat_alerts.severity").locator(".line");
  await expect(direct).toHaveCSS("stroke-dasharray", "none");
  await expect(indirect).toHaveCSS("stroke-dasharray", "5px, 4px");
  await page.getByLabel("Indirect edges").click();
  await expect(page.locator(".wires .dashed")).toHaveCount(0);
  await expect(direct).toHaveCount(1);
});

test("an edge shows its role and its expression", async ({ viewer, page }) => {
  await viewer.open("sensors");
  const { x, y } = await viewer.pointAt(viewer.wire("site_days.peak", "heat_alerts.peak"));
  await expect(page.getByRole("tooltip")).toContainText("TRANSFORMATION");
  await expect(page.getByRole("tooltip")).toContainText("round(peak, 1)");
  await page.mouse.click(x, y);
  await expect(viewer.list("Expressions")).toHaveText(/round\(peak, 1\).*TRANSFORMATION/);
  await expect(viewer.sql.locator("mark")).toHaveText("round(peak, 1)");
});

test("a click on a column lights its whole path and marks its SQL", async ({ viewer, page }) => {
  await viewer.open("sensors");
  await viewer.row("heat_alerts.peak").click();
  await viewer.expectLit(
    "readings.celsius",
    "sensors.gain",
    "sensors.bias",
    "daily_temperatures.peak",
    "site_days.peak",
    "heat_alerts.peak",
    "Result.hottest",
  );
  await expect(viewer.row("readings.quality")).toHaveClass(/lit-indirect/);
  await expect(viewer.row("sites.region")).not.toHaveClass(/lit/);
  await expect(viewer.sql).toContainText("4-load.sql:3");
  await expect(viewer.sql.locator("mark")).toHaveText("round(peak, 1)");

  await viewer.row("daily_temperatures.mean").click();
  await expect(viewer.sql.locator("mark")).toHaveText("avg(c.celsius)");
  await page.locator(".react-flow__pane").click({ position: { x: 5, y: 5 } });
  await viewer.expectLit();
});

test("a column that only filters is lit as indirect all the way down", async ({ viewer }) => {
  await viewer.open("sensors");
  await viewer.row("readings.quality").click();
  await viewer.expectLit("readings.quality");
  await expect(viewer.row("heat_alerts.peak")).toHaveClass(/lit-indirect/);
  await viewer.button("Unfold 1 nested call").click();
  await expect(viewer.sql.locator(".mention")).toHaveText("quality");
});

test("a path follows a star by name", async ({ viewer }) => {
  await viewer.open("problems", { table: "public.picked", column: "code" });
  await expect(viewer.cards).toHaveCount(3);
  await expect(viewer.cards.first()).toHaveAccessibleName(/Missing table .*elsewhere/);
});

test("a table that is read is drawn even if no column of it is", async ({ viewer }) => {
  await viewer.openStatement("calls", "order_count");
  await viewer.expectNodes("orders", "order_count");
});

test("an update within one table is a loop", async ({ viewer }) => {
  await viewer.openStatement("calls", "UPDATE");
  await viewer.row("orders.discount").click();
  await viewer.expectLit("orders.price", "orders.discount");
});

test("a wide table collapses, shows a lit column, and opens on demand", async ({ viewer }) => {
  await viewer.open("generated", { table: "public.wide_copy" });
  await expect(viewer.card("wide").locator(".row.column")).toHaveCount(16);
  await viewer.button("64 more columns").last().click();
  await viewer.row("wide_copy.column_20").click();
  await viewer.expectLit("wide.column_20", "wide_copy.column_20");
  await expect(viewer.sql.locator("mark")).toHaveText("column_20");
  await viewer.button("63 more columns").press("Enter");
  await expect(viewer.card("wide").locator(".row.column")).toHaveCount(80);
  await viewer.button("Show fewer").first().press("Enter");
  await expect(viewer.card("wide").locator(".row.column")).toHaveCount(17);
});

test("the clicked row stays under the pointer when other rows appear", async ({ viewer }) => {
  await viewer.open("generated", { table: "public.wide_copy" });
  await viewer.button("64 more columns").last().click();
  const row = viewer.row("wide_copy.column_20");
  await row.hover();
  const before = await row.boundingBox();
  await row.click();
  await expect(viewer.row("wide.column_20")).toBeVisible();
  const after = await row.boundingBox();
  expect(after.x).toBeCloseTo(before.x, 0);
  expect(after.y).toBeCloseTo(before.y, 0);
});

for (const [name, view] of [
  ["sensors", { page: "workspace" }],
  ["calls", { page: "workspace" }],
  ["problems", { page: "workspace" }],
  ["markup", { page: "workspace" }],
  ["warehouse", { table: "public.t3_7" }],
]) {
  test(`in ${name}, no node overlaps another, clips its text or hides an edge`, async ({
    viewer,
    page,
  }) => {
    await viewer.open(name, view);
    await expect(viewer.cards.nth(2)).toBeVisible();
    expect(await page.evaluate(findFlaws)).toEqual([]);
  });
}

function findFlaws() {
  const box = (element) => element.getBoundingClientRect();
  const meet = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 2 && b.top < a.bottom - 2;
  const cards = [...document.querySelectorAll(".card")].map((card) => ({
    card,
    rect: box(card.querySelector(".paper")),
  }));
  const flaws = [];
  for (const { card, rect } of cards) {
    if (cards.some((other) => other.card !== card && meet(other.rect, rect)))
      flaws.push(`overlap: ${card.ariaLabel}`);
    const texts = [...card.querySelectorAll(":is(.head, .row) text")];
    for (const text of texts) {
      const collides = texts.some((other) => other !== text && meet(box(other), box(text)));
      if (collides || box(text).right > rect.right) flaws.push(`clipped: ${text.textContent}`);
    }
  }
  for (const line of document.querySelectorAll(".wires .line")) {
    for (let at = 0; at < line.getTotalLength(); at += 10) {
      const { x, y } = line.getPointAtLength(at).matrixTransform(line.getScreenCTM());
      const point = { left: x, right: x, top: y, bottom: y };
      if (cards.some(({ rect }) => meet(point, rect)))
        flaws.push(`hidden: ${line.parentNode.ariaLabel}`);
    }
  }
  return flaws;
}
