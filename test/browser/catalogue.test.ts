import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { times } from "@/scripts/schemas/values";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { asCsv, HAULIER } from "../support/depots";
import { writeIn } from "../support/folders";
import { chain, panelOf } from "../support/panel";

const browser = studioInBrowser();

beforeAll(() => {
  for (const [name, rows] of Object.entries(HAULIER)) writeIn(browser.folder, `${name}.csv`, asCsv(rows));
});

test("finds a table, describes it, and notices a new file", async () => {
  const page = await browser.open("/catalogue");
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

  writeIn(browser.folder, "ferries.csv", "ship,port\nPuffin,Stromness\n");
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
  const page = await browser.open("/catalogue?view=graph", "dark");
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
  const projectId = await browser.studio.project(
    chain(
      { id: "lake", type: "read-folder", config: { path: "." } },
      { id: "found", type: "search", port: "tables", config: { query: "depot" } },
    ),
  );
  await browser.studio.run(projectId);
  const page = await browser.open(`/projects/${projectId}`);
  const panel = await panelOf(page, "found", "Hits");
  const found = () =>
    panel.getByRole("table", { name: "Hits" }).locator("td:first-child > :first-child").allInnerTexts();
  await expect.poll(found).toEqual(["depots", "vans"]);
  await screenshot(page, "search hits");
  await panel.getByRole("radio", { name: "Values" }).click();
  await expect.poll(found).toEqual(["vans"]);
});

const PATIENT = { timeout: 60_000 };

function project(questions: number) {
  const files = {
    apiaries: ["id,name,email", ...times(14, (n) => `${n + 1},Meadow ${n},keeper${n}@example.com`)],
    hives: ["code,apiary_id,frames", ...times(40, (n) => `HV-${100 + n},${1 + (n % 12)},${8 + (n % 4)}`)],
    checks: [
      "hive,day,weight,col4",
      ...times(120, (n) => `hv-${100 + (n % 37)},2024-05-${10 + (n % 19)},${20 + (n % 23)}.5,${1 + (n % 14)}`),
    ],
  };
  for (const [name, lines] of Object.entries(files)) writeIn(browser.folder, `bees/${name}.csv`, lines.join("\n"));
  return browser.studio.project([
    { id: "bees", type: "read-folder", config: { path: "bees" }, position: { x: 0, y: 0 } },
    { id: "profile", type: "profile", inputs: { tables: "bees" }, position: { x: 280, y: 0 } },
    {
      id: "joins",
      type: "find-joins",
      inputs: { tables: "bees" },
      config: { questions },
      position: { x: 280, y: 170 },
    },
  ]);
}

test("profiles are drawn, and a join that is rejected on its tab stays rejected", async () => {
  const projectId = await project(0);
  await browser.studio.run(projectId);
  const page = await browser.open(`/projects/${projectId}`);

  const profile = await panelOf(page, "profile");
  await profile.getByRole("row", { name: /email.*Email address/ }).waitFor();
  await profile.getByRole("button", { name: "Table: apiaries" }).click();
  await page.getByRole("option", { name: /checks/ }).click();
  await profile.getByRole("row", { name: /hive.*a-999/ }).waitFor();
  await screenshot(page, "profile tables");
  await expectAccessible(page);

  const panel = await panelOf(page, "joins");
  const line = panel.getByRole("list", { name: "Joins" }).getByRole("button", { name: /checks hive/ });
  await line.click();
  await panel.getByText(/All of its 37 values are among the 40 in "hives", ignoring case/).waitFor();
  await panel.getByRole("table", { name: "Evidence" }).waitFor();
  await screenshot(page, "joins");
  await expectAccessible(page);

  await panel.getByRole("button", { name: "Reject", exact: true }).click();
  await panel.getByText("Counts from the next run.").waitFor();
  await panel.getByRole("button", { name: "Run up to here" }).click();
  await panel.getByText("Counts from the next run.").waitFor({ state: "detached" });
  await expect.poll(() => line.textContent(), PATIENT).toContain("Rejected");
  await panel.getByRole("button", { name: "Take back" }).click();
  await expect.poll(() => line.textContent(), PATIENT).not.toContain("Rejected");
});

test("a doubtful join is asked about in the inbox", async () => {
  const projectId = await project(3);
  await browser.studio.run(projectId, { review: true });
  const page = await browser.open(`/inbox?project=${projectId}`, "dark");
  const prompt = page.getByRole("heading", { name: "Does col4 in checks refer to id in apiaries?" });
  await prompt.waitFor();
  await screenshot(page, "join question");
  await expectAccessible(page);
  await page.keyboard.press("y");
  await expect
    .poll(
      async () => (await browser.studio.api.decisions.list.query({ projectId })).map(({ answer }) => answer),
      PATIENT,
    )
    .toEqual([{ join: true }]);
});
