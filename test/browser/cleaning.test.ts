import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addresses } from "../support/addresses";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { csvOf } from "../support/csv";
import { eventually, openEditor } from "../support/editor";
import { writeIn } from "../support/folders";
import { cellsOf, chain, panelOf } from "../support/panel";

const browser = studioInBrowser();

const PATIENTS = Array.from({ length: 90 }, (_, id) => ({
  id,
  ward: id % 15 === 1 ? "unknown" : ["North", "South", "East"][id % 3],
  age: id % 30 === 0 ? 999 : 25 + ((id * 7) % 50),
  pressure: 100 + ((id * 7) % 50) + (id % 4),
  pain: id % 9 === 2 ? 9 : 1 + (id % 5),
}));

function read() {
  writeIn(browser.folder, "patients.csv", csvOf({ columns: Object.keys(PATIENTS[0]), rows: PATIENTS }));
  return { id: "read", type: "read-file", config: { path: "patients.csv", key: "id" } };
}

test("a doubtful rule is answered in the inbox, a change is rejected in the diff, and filled cells are marked", async () => {
  const editor = await openEditor(
    browser,
    chain(
      read(),
      { id: "unmask", type: "find-disguised-missing", port: "table" },
      { id: "fill", type: "impute", port: "table" },
    ),
  );
  const { page } = editor;
  await editor.button("Run").click();
  await page.getByRole("link", { name: "Answer questions" }).click();
  await page.getByRole("heading", { name: 'pain: "9" means missing' }).waitFor();
  await screenshot(page, "cleaning question");
  await page.keyboard.press("y");
  await eventually(async () => (await editor.runs()).find(({ trigger }) => trigger === "manual")?.status).toBe("done");
  await page.goBack();

  const panel = await panelOf(page, "unmask", "Changes");
  await panel.getByRole("button", { name: /^age: "999" means missing/ }).click();
  const first = panel.getByRole("table", { name: "Changes to age" }).getByRole("row").nth(1);
  await first.getByRole("button", { name: "Reject" }).click();
  await first.getByText("Rejected").waitFor();
  await screenshot(page, "cleaning changes");
  await expectAccessible(page);

  await editor.button("Run").click();
  await panel.getByText("2 made, 1 rejected", { exact: true }).waitFor();
  await editor.shows("fill", "Fresh");
  await panelOf(page, "fill", "Data");
  await eventually(() => cellsOf(panel, 1).nth(2).textContent()).toBe("999");
  await eventually(() => cellsOf(panel, 2).nth(1).getAttribute("title")).toMatch(/^Was null\./);
  await screenshot(page, "cleaning filled");
  await panel.getByRole("tab", { name: "Methods" }).click();
  await panel.getByRole("row", { name: /^age 2 / }).waitFor();
  await screenshot(page, "cleaning methods");
});

test("a node is tuned from the canvas, its candidates are compared, and one is adopted", async () => {
  const some = { id: "some", type: "sample", port: "table", config: { size: 10 } };
  const editor = await openEditor(browser, chain(read(), some), "dark");
  const { page, settings } = editor;
  await editor.select("some");
  await editor.choose("Node actions", "Tune its settings");
  await editor.choose("Vary a setting", "some · Size");
  await settings.getByRole("button", { name: "Give a range instead" }).click();
  await settings.getByLabel("From", { exact: true }).fill("20");
  await settings.getByLabel("To", { exact: true }).fill("80");
  await settings.getByLabel("How many values").fill("4");
  await settings.getByText("That makes 4 combinations.").waitFor();
  await settings.getByRole("combobox", { name: "Goal" }).selectOption("A measure in SQL");
  await settings
    .getByRole("textbox", { name: "Query" })
    .fill('select count(*) / avg(age), count(*) as kept, avg(pain) as pain from "table"');
  await editor.button("Run").click();

  const panel = page.getByRole("region", { name: "Node data" });
  const ranking = panel.getByRole("table", { name: "Candidates" });
  await eventually(() => ranking.getByRole("rowheader").count()).toBe(4);
  await ranking.getByRole("row").nth(1).getByText("Flows on").waitFor();
  await screenshot(page, "tuning candidates");
  await expectAccessible(page);

  await panel.getByRole("tab", { name: "Differences" }).click();
  await panel.getByLabel("First candidate").selectOption({ label: "No. 3: 60" });
  await panel.getByLabel("Second candidate").selectOption({ label: "No. 2: 40" });
  await panel.getByRole("button", { name: "20 only in no. 3" }).waitFor();
  await screenshot(page, "tuning differences");

  await panel.getByRole("tab", { name: "Candidates" }).click();
  await ranking.getByRole("button", { name: "Use candidate 1" }).click();
  await editor.button("Run").click();
  await ranking
    .getByRole("row", { name: /^1 20 / })
    .getByText("Flows on")
    .waitFor();
  await ranking.getByRole("button", { name: "Adopt the settings of candidate 2" }).click();
  await editor.savedNode("self_tune").toMatchObject({ body: { nodes: [{ config: { size: 40 } }] } });
  expect((await editor.saved()).nodes[1].config).toEqual({ goal: expect.anything() });
});

const PATIENT = { timeout: 60_000 };

function parcels(name: string, config: object) {
  const rows = addresses(80, { 0: { city: "Bostno" }, 2: { state: "Ilinois" } }).map((row, id) =>
    [...Object.values(row), id % 3 ? id + 1 : `${id + 1} kg`].join(),
  );
  writeIn(browser.folder, `${name}.csv`, ["id,zip,city,state,weight", ...rows, ""].join("\n"));
  return chain(
    { id: "parcels", type: "read-file", config: { path: `${name}.csv`, key: "id", types: "text" } },
    { id: "fixed", type: "repair", port: "table", config },
    { id: "out", type: "write-file", port: "table", config: { path: `${name}-out.csv` } },
  );
}

const written = (name: string) => readFileSync(join(browser.folder, `${name}-out.csv`), "utf8");

test("two rows corrected from the keyboard mend the whole column", async () => {
  const projectId = await browser.studio.project(parcels("rows", { questions: 2 }));
  expect((await browser.studio.run(projectId)).status).toBe("waiting");
  const page = await browser.open(`/inbox?project=${projectId}`);
  const weight = page.getByRole("textbox", { name: "weight" });

  await page.getByRole("heading", { name: "What should this row say?" }).waitFor();
  await page.keyboard.press("e");
  await page.keyboard.type((await weight.inputValue()).replace(" kg", ""));
  await screenshot(page, "inbox row");
  await expectAccessible(page);
  await page.keyboard.press("Enter");

  // The second round offers what the first has taught.
  const offer = page.getByRole("button", { name: /^Use "\d+"/ });
  await offer.waitFor();
  await screenshot(page, "inbox row offered");
  await page.keyboard.press("1");
  await expect.poll(() => weight.inputValue()).toMatch(/^\d+$/);
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "The run is done" }).waitFor();
  expect(written("rows")).not.toMatch(/kg|Bostno/);
});

test("a rule is switched off in the Rules tab", async () => {
  const projectId = await browser.studio.project(parcels("rules", { questions: 0, spelling: false }));
  await browser.studio.run(projectId);
  expect(written("rules")).not.toContain("Bostno");
  const page = await browser.open(`/projects/${projectId}`);
  const panel = await panelOf(page, "fixed", "Rules");
  const rule = panel.getByRole("row", { name: /^zip → city/ });
  await expect.poll(() => rule.textContent(), PATIENT).toMatch(/80.*98\.7%.*1.*Bostno/);
  await screenshot(page, "rules");
  await expectAccessible(page);

  await rule.getByRole("checkbox").uncheck();
  await panel.getByRole("button", { name: "Run up to here" }).click();
  await rule.getByText("Switched off").waitFor();
});
