import { expect, test } from "./fixture.js";

test("a call shows which arguments are constants", async ({ viewer }) => {
  await viewer.openStatement("formulas", "doubled");
  await expect(viewer.row("scaled(p_factor)")).toContainText("constant");
  await expect(viewer.row("scaled(p_at)")).toContainText("no source");
  await expect(viewer.row("scaled(p_value)")).toContainText("numeric");
  await viewer.row("scaled").click();
  await expect(viewer.list("Arguments")).toHaveText([/w\.net$/, /constant$/, /now\(\)no source$/]);
});

test("the menu of a call with too many arguments lists the signatures", async ({
  viewer,
  page,
}) => {
  await viewer.openStatement("formulas", "overfed");
  await page.locator(".card.problem .head").click({ button: "right" });
  await expect(viewer.menu.locator("code")).toHaveText([
    "public.scaled(p_value numeric, p_factor numeric, p_at timestamptz)",
  ]);
  await expect(viewer.menu).toContainText("4 arguments");
  await expect(viewer.menu).toContainText("Change the call");
  await expect(viewer.menu).not.toContainText("--search-path");
});
