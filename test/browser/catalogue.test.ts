import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { asCsv, HAULIER } from "../support/depots";
import { writeIn } from "../support/folders";
import { chain, panelOf } from "../support/panel";

const app = studioInBrowser();

beforeAll(() => {
  for (const [name, rows] of Object.entries(HAULIER)) writeIn(app.folder, `${name}.csv`, asCsv(rows));
});

test("finds a table, describes it, and notices a new file", async () => {
  const page = await app.open("/catalogue");
  const finder = page.getByRole("search", { name: "Tables" });
  const box = finder.getByRole("searchbox");
  await box.fill("leads");
  await finder.getByText('Column "town" holds "Leeds"').waitFor();
  await box.press("Enter");
  const depots = page.getByRole("region", { name: "depots", exact: true });
  await depots.getByText("1 of 6 rows").waitFor();

  await depots.getByRole("tab", { name: "Columns" }).click();
  await depots.getByLabel("Description of depots").fill("<b>Garages</b> where vans sleep");
  await depots.getByLabel("Add a tag to town").fill("geography");
  await page.keyboard.press("Enter");
  await depots.getByRole("button", { name: "Remove the tag geography" }).waitFor();
  await box.fill("garage geography");
  await finder.getByText('Column "town" is tagged "geography"').waitFor();
  await finder.getByText('has "garages" in its description').waitFor();
  await expectAccessible(page);
  await screenshot(page, "catalogue table");

  writeIn(app.folder, "ferries.csv", "ship,port\nPuffin,Stromness\n");
  await box.fill("stromness");
  await finder.getByRole("button", { name: /^ferries/ }).waitFor();

  await page.getByRole("button", { name: "Data dictionary" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "CSV" }).click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toContain("depots,town,,geography,VARCHAR");
});

test("draws the joins, takes a verdict, and puts a path on a canvas", async () => {
  const page = await app.open("/catalogue?view=graph", "dark");
  const graph = page.getByRole("figure", { name: "Join graph" });
  await graph.getByRole("button", { name: "vans" }).click();
  const pane = page.getByRole("complementary", { name: "Profile of vans" });
  await pane.getByRole("article", { name: "payload" }).waitFor();
  await pane.getByRole("radio", { name: "Joins" }).click();
  const toDepots = pane.getByRole("listitem").filter({ hasText: "depots" });
  await toDepots.getByRole("button", { name: "Reject" }).click();
  await graph.getByRole("button", { name: "depots" }).waitFor({ state: "detached" });
  await toDepots.getByRole("button", { name: "Confirm" }).click();
  await toDepots.getByText("Confirmed by tester").waitFor();
  await graph.getByRole("button", { name: "depots" }).waitFor();
  await expectAccessible(page);
  await screenshot(page, "catalogue graph");

  await page.getByRole("radio", { name: "Paths" }).click();
  for (const [picker, table] of [
    ["First table", "trips"],
    ["Second table", "depots"],
  ]) {
    await page.getByRole("button", { name: picker }).click();
    await page.getByRole("option", { name: table }).click();
  }
  await page.getByRole("region", { name: "Path 1: 2 joins" }).getByRole("button", { name: "Add to canvas" }).click();
  await page.getByRole("menuitem", { name: "New project" }).click();
  await page.getByLabel("Node joined", { exact: true }).waitFor();
});

test("a search node shows its two rankings apart", async () => {
  const projectId = await app.studio.project(
    chain(
      { id: "lake", type: "read-folder", config: { path: "." } },
      { id: "found", type: "search", port: "tables", config: { query: "depot" } },
    ),
  );
  await app.studio.run(projectId);
  const page = await app.open(`/projects/${projectId}`);
  const panel = await panelOf(page, "found", "Hits");
  const found = () =>
    panel.getByRole("table", { name: "Hits" }).locator("td:first-child > :first-child").allInnerTexts();
  await expect.poll(found).toEqual(["depots", "vans"]);
  await screenshot(page, "search hits");
  await panel.getByRole("radio", { name: "Values" }).click();
  await expect.poll(found).toEqual(["vans"]);
});
