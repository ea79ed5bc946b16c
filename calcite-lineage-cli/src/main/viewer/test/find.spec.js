import { expect, test } from "./fixture.js";

async function search(page, text) {
  await page.getByRole("combobox", { name: "Search" }).fill(text);
  return page.getByRole("listbox").getByRole("option");
}

test("a whole name comes first", async ({ viewer, page }) => {
  await viewer.open("change");
  const first = async (text) => (await search(page, text)).first();
  await expect(await first("public.patients")).toHaveText("public.patientsTable");
  await expect(await first('"PUBLIC"."patients".id')).toHaveText("public.patients.idColumn");
  await expect(await first("patients_seen.patients")).toHaveText(/patients_seen.patientsColumn/);
  await expect(await first("samples")).toHaveText("public.samplesTable function");
});

test("search finds a trigger, and an ephemeral or aliased model", async ({ viewer, page }) => {
  await viewer.open("change");
  await (await search(page, "visit noted")).filter({ hasText: "Trigger" }).click();
  await expect(viewer.sql).toContainText("AFTER INSERT ON visits");
  await (await search(page, "callable")).click();
  await expect(viewer.row("patients.phone")).toBeVisible();
  await (await search(page, "reminders")).click();
  await expect(viewer.heading).toHaveText("public.call_sheet");
});

test("Back returns to the overview's filter and place", async ({ viewer, page }) => {
  await viewer.open("warehouse");
  const filter = page.getByLabel("Filter the lists");
  await filter.pressSequentially("public.t2_");
  await viewer.list("Tables").getByRole("button").click();
  const row = viewer.list("Tables").nth(50).getByRole("link");
  await row.focus();
  const name = await row.textContent();
  const { y } = await row.boundingBox();
  await page.keyboard.press("Enter");
  await expect(viewer.cards.first()).toBeVisible();
  await page.goBack();
  await expect(filter).toHaveValue("public.t2_");
  await expect(row).toHaveText(name);
  await expect(row).toBeFocused();
  expect((await row.boundingBox()).y).toBe(y);
  await expect(viewer.list("Tables").first()).not.toBeInViewport();
  // Typing made no steps for Back.
  await page.goBack();
  await expect(page).toHaveURL("about:blank");
});

const expectDark = (page) =>
  expect(page.locator("body")).toHaveCSS("background-color", "rgb(16, 19, 24)");

test("the theme outlasts a reload, and a new visit", async ({ viewer, page }) => {
  await viewer.open("change");
  await viewer.button("Switch between light and dark").click();
  await page.reload();
  await expectDark(page);
  await viewer.open("change");
  await expectDark(page);
});

test("the theme outlasts a reload where storage is refused", async ({ viewer, page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("refused", "SecurityError");
      },
    }),
  );
  await viewer.open("change");
  await viewer.button("Switch between light and dark").click();
  await page.getByRole("link", { name: "Overview" }).click();
  await expect(viewer.heading).toHaveText("Overview");
  await page.reload();
  await expect(viewer.heading).toHaveText("Overview");
  await expectDark(page);
});

test("the page of a tag opens on it, with what is not allowed first", async ({ viewer, page }) => {
  await viewer.open("tag");
  await expect(viewer.heading).toHaveText("Tag pii");
  await expect(page.getByRole("heading", { level: 3 })).toHaveText([
    "Tags 2",
    "Outside allowed_in 1",
    "Where it starts 1",
    "Where it goes 1",
  ]);
  await expect(viewer.list("Outside allowed_in")).toHaveText(
    /^public.mailing.<b>to<\/b> ← public.letters.email ← public.patients.email .*clinic.sql:6$/,
  );
  await viewer.list("Tags").getByText("contact").click();
  await expect(viewer.list("Where it starts")).toHaveText("public.call_sheet.phone");
});

test("a selected column shows its tags", async ({ viewer }) => {
  await viewer.open("tag");
  await viewer.list("Outside allowed_in").getByRole("link").first().click();
  await expect(viewer.list("Tags")).toHaveText(/^pii, outside allowed_in ← public.letters.email/);
  // A clearing function ends the tag, and is drawn as the transformation that it is.
  await viewer.open("tag", { table: "public.mailing", column: "digest" });
  await viewer.expectLit("patients.email", "letters.email", "mailing.digest");
  await expect(viewer.list("Tags")).toHaveCount(0);
});

test("a root cause has its cure, and leads to what it costs", async ({ viewer, page }) => {
  await viewer.open("change");
  await page.getByRole("link", { name: "Root causes 3" }).click();
  await expect(viewer.list("Causes").first()).toHaveText(
    /lab.samples.*add its definition.*2 statements$/,
  );
  const costs = viewer.list("Statements that it costs");
  await expect(costs).toHaveText([/public.samples/, /public.tested/]);
  await viewer.list("Causes").filter({ hasText: "nickname" }).click();
  await expect(page.getByText("Correct the name, or bring")).toBeVisible();
  await costs.click();
  await expect(viewer.sql).toContainText("SELECT nickname");
});

test("the page of a diff opens on what was added, removed and broken", async ({ viewer, page }) => {
  await viewer.open("change");
  await expect(viewer.heading).toHaveText("Breaking change");
  await expect(viewer.list("Edges added")).toContainText([
    /public.mailing.<b>to<\/b> ← public.letters.email/,
  ]);
  await expect(viewer.list("Edges removed")).toContainText([/bills.tax ← public.visits.tax/]);
  await expect(viewer.list("Affected downstream")).toContainText([/public.takings +total/]);
  await expect(viewer.list("Breaks")).toHaveText(/public.patients.born is gone/);
  await viewer.list("Breaks").getByRole("link", { name: "clinic.sql:9" }).click();
  await expect(viewer.sql.locator("mark")).toHaveText("born");
  await page.goBack();
  await page.getByLabel("Filter the lists").fill("takings");
  await expect(viewer.list("Changes")).toHaveText(/bills.amount.*feeds public.takings.total/);
  await viewer.list("Changes").getByRole("link", { name: "public.takings.total" }).click();
  await expect(viewer.heading).toHaveText("public.takings.total");
});
