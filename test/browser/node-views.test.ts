import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { saveConnection } from "@/engine/databases/connections";
import { Workspace } from "@/engine/workspace";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { writeIn } from "../support/folders";
import { cellsOf, chain, panelOf, rerun } from "../support/panel";

const browser = studioInBrowser();
const PATIENT = { timeout: 60_000 };
const EXAMPLE = join(import.meta.dirname, "../../examples/customers");

async function opened(nodes: object[], colorScheme?: "dark") {
  const projectId = await browser.studio.project(nodes);
  const run = await browser.studio.run(projectId);
  expect(run.nodes.map(({ error }) => error).filter(Boolean)).toEqual([]);
  return { projectId, page: await browser.open(`/projects/${projectId}`, colorScheme) };
}

/** The example's nodes up to `last`, asking no questions. */
function example(last: string) {
  cpSync(join(EXAMPLE, "sources"), join(browser.folder, "sources"), { recursive: true });
  const { nodes } = JSON.parse(readFileSync(join(EXAMPLE, "pipeline.json"), "utf8"));
  return nodes
    .slice(0, nodes.findIndex(({ id }) => id === last) + 1)
    .map((node) =>
      ["matches", "entities", "golden"].includes(node.id) ? { ...node, config: { questions: 0 } } : node,
    );
}

test("a cell of the written table says where it came from and can be set by hand; the file can be put back", async () => {
  writeIn(
    browser.folder,
    "offers.csv",
    "entity_id,origin,city\ne1,crm,Leeds\ne1,shop,Leeds\ne1,desk,York\ne2,crm,Hull\n",
  );
  const out = writeIn(browser.folder, "cities.csv", "mine\n");
  const { page } = await opened(
    chain(
      { id: "offers", type: "read-file", config: { path: "offers.csv" } },
      { id: "golden", type: "golden-record", port: "records", config: { source: "origin", questions: 0 } },
      { id: "out", type: "write-file", port: "table", config: { path: "cities.csv" } },
    ),
  );
  const panel = await panelOf(page, "out");
  await panel.getByText("Click a cell").waitFor();
  await panel.getByRole("gridcell", { name: "Leeds" }).click();
  const offers = panel.getByRole("list", { name: "Values on offer" }).getByRole("listitem");
  await expect
    .poll(() => offers.allTextContents(), PATIENT)
    .toEqual([expect.stringMatching(/Leeds.*crm.*shop.*2 of 3 records/), expect.stringMatching(/York.*desk/)]);
  await screenshot(page, "golden cell");
  await expectAccessible(page);

  await panel.getByRole("button", { name: "Use York" }).click();
  await panel.getByText("Run to apply it.").waitFor();
  await rerun(panel);
  await panel.getByRole("gridcell", { name: "York", selected: true }).waitFor();
  await offers.first().getByText("Set by hand.").waitFor();
  expect(readFileSync(out, "utf8")).toContain("e1,York");

  await panel.getByRole("tab", { name: "Files" }).click();
  await expect.poll(() => panel.getByRole("button", { name: "Put back" }).count(), PATIENT).toBe(2);
  await panel.getByRole("button", { name: "Put back" }).last().click();
  await panel.getByText("In place now").waitFor();
  expect(readFileSync(out, "utf8")).toBe("mine\n");
  await screenshot(page, "written files");
});

test("a write to a database can be undone", async () => {
  const file = join(browser.folder, "shop.sqlite");
  const database = new Sqlite(file).exec("create table towns (town text); insert into towns values ('Leeds')");
  onTestFinished(() => void database.close());
  const towns = () => database.prepare("select town from towns").pluck().all();
  await saveConnection(new Workspace(join(browser.folder, ".sluice")), { name: "shop", kind: "sqlite", file }, "");
  const { page } = await opened(
    chain(
      { id: "towns", type: "sql", config: { query: "select 'York' as town" } },
      { id: "out", type: "write-database", port: "table", config: { connection: "shop", mode: "append" } },
    ),
  );
  expect(towns()).toEqual(["Leeds", "York"]);
  const panel = await panelOf(page, "out", "Writes");
  await panel.getByRole("button", { name: "Undo" }).click();
  await screenshot(page, "database writes");
  await page.getByRole("button", { name: "Undo the write" }).click();
  await panel.getByText("Undone").waitFor();
  expect(towns()).toEqual(["Leeds"]);
});

test("the import panel settles dates, the key, a line to skip and a renamed column", async () => {
  const file = (heading: string) =>
    writeIn(
      browser.folder,
      "orders/march.csv",
      `Orders of the month\n\nref;${heading};placed\nA1;Leeds;03/04/2024\nA2;Leeds;05/06/2024\n`,
    );
  file("town");
  writeIn(browser.folder, "orders/logo.png", "not a table");
  const { page, projectId } = await opened(chain({ id: "orders", type: "read-folder", config: { path: "orders" } }));
  const panel = await panelOf(page, "orders", "Import");
  await panel.getByRole("region", { name: "In the file" }).getByText("Orders of the month").waitFor();
  await panel.getByRole("region", { name: "Skipped files" }).getByText("logo.png").waitFor();
  await panel.getByText("Without a key").waitFor();
  await screenshot(page, "import");
  await expectAccessible(page);

  await panel.getByRole("button", { name: /day first/i }).click();
  await panel.getByRole("button", { name: "Use ref" }).click();
  await panel.getByLabel("Last line").fill("4");
  await page.keyboard.press("Enter");
  const { api } = browser.studio;
  await expect
    .poll(async () => (await api.projects.pipeline.query({ projectId })).pipeline.nodes[0].config, PATIENT)
    .toMatchObject({
      keys: { march: "ref" },
      files: [{ file: "march.csv", lastLine: 4, columns: [{ dateOrder: "dmy" }] }],
    });
  await browser.studio.run(projectId);
  await expect.poll(() => cellsOf(panel, 1).allTextContents(), PATIENT).toEqual(["A1", "Leeds", "2024-04-03"]);

  file("town_name");
  await browser.studio.run(projectId);
  await panel.getByRole("button", { name: 'Keep calling it "town"' }).click();
  await panel.getByRole("columnheader", { name: "town", exact: true }).waitFor();
  await panel.getByText("Its columns have changed").waitFor({ state: "detached" });
});

test("a column match is shown with its evidence, and can be changed", async () => {
  const { page } = await opened(example("matches"));
  const panel = await panelOf(page, "matches");
  await panel.getByRole("button", { name: "Source: crm" }).click();
  await page.getByRole("option", { name: /^shop/ }).click();
  await panel.getByRole("button", { name: "Source: shop" }).waitFor();
  const column = panel.getByRole("list", { name: "Source columns" }).getByRole("button", { name: /feeds email/i });
  const name = await column.locator("span").first().textContent();
  await column.click();
  await panel
    .getByRole("region", { name: "Candidates" })
    .getByRole("img", { name: /^Name: / })
    .first()
    .waitFor();
  await screenshot(page, "matches");
  await expectAccessible(page);
  await panel.getByLabel(`What ${name} feeds`).selectOption("nothing");
  await rerun(panel);
  await panel.getByRole("button", { name: new RegExp(`^${name}.*feeds nothing.*Fixed`) }).waitFor();
});

test("a record is removed from its entity, explained against another, and merged back", async () => {
  const { page } = await opened(example("golden"), "dark");
  await (await panelOf(page, "golden", "Source trust")).getByRole("columnheader", { name: "crm" }).waitFor();
  await screenshot(page, "source trust");
  const panel = await panelOf(page, "entities", "Model");
  await panel.getByText(/possible pairs were compared/).waitFor();
  await screenshot(page, "resolve model");
  await expectAccessible(page);

  await panel.getByRole("tab", { name: "Entities" }).click();
  const members = panel.getByRole("table", { name: "Records of the entity" }).getByRole("checkbox");
  const member = (name: string) => panel.getByRole("checkbox", { name, exact: true });
  await members.first().check();
  const names = await members.evaluateAll((boxes) => boxes.map((box) => box.parentElement.textContent.slice(1)));
  await screenshot(page, "entities");
  await expectAccessible(page);
  await panel.getByRole("button", { name: "Remove from the entity" }).click();
  await page.getByText("The split is remembered.").waitFor();
  await rerun(panel);

  async function find(name: string) {
    await panel.getByLabel("Find an entity").fill(name.split(" ").at(-1));
    const found = panel.getByRole("list", { name: "Entities, weakest first" }).getByRole("button");
    await expect.poll(() => found.count(), PATIENT).toBe(1);
    await member(name).waitFor();
  }
  await find(names[0]);
  expect(await member(names[1]).count()).toBe(0);
  await member(names[0]).check();
  await find(names[1]);
  await member(names[1]).check();
  await panel.getByRole("button", { name: "Explain" }).click();
  await page.getByRole("table", { name: "Evidence" }).waitFor();
  await page.getByRole("button", { name: "Different", pressed: true }).waitFor();
  await screenshot(page, "pair");
  await page.keyboard.press("Escape");
  await panel.getByRole("button", { name: "Merge 2 entities" }).click();
  await page.getByText("The merge is remembered.").waitFor();
  await rerun(panel);
  await member(names[0]).waitFor();
  await member(names[1]).waitFor();
});

test("charts are drawn, and rules and scores are listed", async () => {
  const query =
    "select n, ['ash', 'elm', 'oak'][n % 3 + 1] as tree, n // 2 as entity_id, n // 4 as truth, n * n % 17 as height from range(40) r(n)";
  const after = (id: string, type: string, config: object, place: number, port = "table") => ({
    id,
    type,
    config,
    inputs: { [port]: "trees" },
    position: { x: 300 * (1 + (place % 3)), y: 130 * Math.floor(place / 3) },
  });
  const charts = [
    { kind: "bar", x: "tree" },
    { kind: "line", x: "n", y: { function: "sum", column: "height" } },
    { kind: "histogram", x: "height" },
    { kind: "scatter", x: "n", y: "height" },
  ];
  const { page } = await opened([
    ...chain({ id: "trees", type: "sql", config: { query } }),
    ...charts.map((chart, place) => after(chart.kind, "chart", { chart, series: "tree" }, place)),
    after("rules", "check", { rules: [{ require: { test: "unique", columns: ["tree"] } }] }, 4),
    after("scores", "evaluate-matches", { trueEntity: "truth" }, 5, "records"),
  ]);
  for (const [kind, mark] of Object.entries({ bar: "rect", line: "path", histogram: "rect", scatter: "circle" })) {
    const chart = (await panelOf(page, kind)).getByRole("img", { name: `${kind} chart` });
    await expect.poll(() => chart.locator(mark).count(), PATIENT).toBeGreaterThanOrEqual(3);
    await screenshot(page, `chart ${kind}`);
  }
  await expectAccessible(page);
  await (await panelOf(page, "rules")).getByRole("cell", { name: "Failed" }).waitFor();
  await screenshot(page, "checks");
  await (await panelOf(page, "scores")).getByRole("region", { name: "Recall" }).getByText("33.3%").waitFor();
  await screenshot(page, "scores");
});

test("a chart of a collection is drawn for the table that is picked", async () => {
  writeIn(browser.folder, "woods/north.csv", "tree\nash\nelm\n");
  writeIn(browser.folder, "woods/south.csv", "tree\nolive\n");
  const { page } = await opened(
    chain(
      { id: "woods", type: "read-folder", config: { path: "woods" } },
      { id: "trees", type: "chart", port: "table", config: { chart: { kind: "bar", x: "tree" } } },
    ),
  );
  const panel = await panelOf(page, "trees");
  const chart = panel.getByRole("img", { name: "bar chart" });
  await chart.getByText("elm", { exact: true }).waitFor();
  await panel.getByRole("button", { name: "Table: north" }).click();
  await page.getByRole("option", { name: "south" }).click();
  await chart.getByText("olive", { exact: true }).waitFor();
  await screenshot(page, "chart of a collection");
});
