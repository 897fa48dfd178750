import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { writeIn } from "../support/folders";
import { cellsOf, chain, panelOf, rerun } from "../support/panel";
import { Draw } from "../support/transform-tasks";

const browser = studioInBrowser();
const PATIENT = { timeout: 60_000 };

const PEOPLE = `name,phone,email,city,country
Maria Okafor,(212) 555-0188,maria@example.com,New York,USA
"Lee, Ann",212.555.0101,ann@gmial.com,New York,US
Dr. Tom Roy,ask at desk,tom@,new york,United States
Sam Poe,212 555 0123,sam@example.org,NY,US
Ivan Petrov,212 555 0144,ivan@example.org,New Yrok,US
Grace Kim,617 555 0101,grace@example.org,Boston,US
Paul Adler,617 555 0102,paul@example.org,BOSTON,Atlantis
`;

function cities(out: string) {
  writeIn(browser.folder, "people.csv", PEOPLE);
  return chain(
    { id: "people", type: "read-file", config: { path: "people.csv" } },
    { id: "contacts", type: "standardise-contacts", port: "table", config: { questions: 0 } },
    { id: "cities", type: "standardise-values", port: "table", config: { column: "city" } },
    { id: "out", type: "write-file", port: "table", config: { path: out } },
  );
}

function departments() {
  writeIn(browser.folder, "short.csv", "name\nMechEng\nME\nPoli. Sci.\nDept of Urb Plng\n");
  writeIn(
    browser.folder,
    "full.csv",
    "name\nMechanical Engineering\nMarine Ecology\nPolitical Science\nUrban Planning\n",
  );
  return [
    { id: "short", type: "read-file", config: { path: "short.csv" }, position: { x: 0, y: 140 } },
    { id: "full", type: "read-file", config: { path: "full.csv" }, position: { x: 0, y: 300 } },
    {
      id: "join",
      type: "abbreviation-join",
      inputs: { left: "short", right: "full" },
      config: { column: "name", partners: "many" },
      position: { x: 280, y: 200 },
    },
  ];
}

test("clusters, contact columns and pairs are reviewed in their tabs", async () => {
  const projectId = await browser.studio.project([...cities("tabs.csv"), ...departments()]);
  await browser.studio.run(projectId, { review: false });
  const page = await browser.open(`/projects/${projectId}`);

  const panel = await panelOf(page, "contacts", "Contacts");
  await panel.getByText("Not a single phone number").waitFor();
  await screenshot(page, "contacts");
  await expectAccessible(page);

  await panelOf(page, "cities", "Clusters");
  const cluster = panel.getByRole("listitem", { name: "New York" });
  await cluster.getByLabel("Include New Yrok").uncheck();
  await cluster.getByLabel("Write as").fill("NYC");
  await screenshot(page, "value clusters");
  await expectAccessible(page);
  await cluster.getByRole("button", { name: "Merge" }).click();
  await cluster.getByText("Run to apply").waitFor();
  await rerun(panel);
  await panel.getByRole("listitem", { name: "NYC" }).getByText("Decided", { exact: true }).waitFor();
  await panel.getByText("6 spellings of city became 3").waitFor();

  await panelOf(page, "join", "Pairs");
  await panel.getByRole("gridcell", { name: "Poli. Sci." }).click();
  const rule = panel.getByRole("group", { name: '"poli" stands for "political"' });
  await rule.getByRole("button", { name: "Reject" }).click();
  await rule.getByText("Rejected").waitFor();
  await screenshot(page, "name pairs");
  await expectAccessible(page);
  await rerun(panel);
  await expect.poll(() => panel.getByLabel("Show", { exact: true }).textContent(), PATIENT).toContain("Joined (2)");
});

test("a cluster and an abbreviation are answered in the inbox", async () => {
  const spellings = await browser.studio.project(cities("inbox.csv"));
  const run = await browser.studio.run(spellings);
  const page = await browser.open(`/inbox?project=${spellings}`, "dark");
  await page.getByRole("heading", { name: 'Are these all "New York"?' }).waitFor();
  await page.getByLabel("Include New Yrok").uncheck();
  await screenshot(page, "cluster question");
  await expectAccessible(page);
  await page.keyboard.press("y");
  await browser.studio.settled(run.id, ["done"]);
  expect(readFileSync(join(browser.folder, "inbox.csv"), "utf8").match(/New Y\w+/g)).toEqual([
    ...Array(4).fill("New York"),
    "New Yrok",
  ]);

  const names = await browser.studio.project(departments());
  await browser.studio.run(names);
  const other = await browser.open(`/inbox?project=${names}`, "dark");
  await other.getByRole("heading", { name: /^Does "me" stand for/ }).waitFor();
  await screenshot(other, "abbreviation question");
  await expectAccessible(other);
});

async function opened(nodes: object[], colorScheme?: "dark") {
  const projectId = await browser.studio.project(nodes);
  await browser.studio.run(projectId);
  return browser.open(`/projects/${projectId}`, colorScheme);
}

test("from a column's menu, one typed value transforms the column, and a doubt is settled with a click", async () => {
  const draw = new Draw(1);
  const others = Array.from({ length: 900 }, () => `${draw.name()} ${draw.name()}`);
  writeIn(
    browser.folder,
    "people.csv",
    ["name", "Ada King", "Alan Turing", "Mary Fairfax Somerville", "1815", ...others, "Zoë Last"].join("\n"),
  );
  const page = await opened([{ id: "people", type: "read-file", config: { path: "people.csv" } }]);
  const panel = await panelOf(page, "people");
  await panel.getByRole("button", { name: "Filter name" }).click();
  await page.getByRole("button", { name: "Transform by example" }).last().click();

  const rows = panel.getByRole("table", { name: "Rows and their wanted values" });
  const wanted = (input: string) => rows.getByLabel(`Wanted value for ${input}`);
  await wanted("Ada King").fill("KING");
  await page.keyboard.press("Enter");
  await expect.poll(() => wanted("Alan Turing").inputValue(), PATIENT).toBe("TURING");
  expect(await wanted("1815").getAttribute("placeholder")).toBe("does not apply");
  await panel.getByText("Write the last word of name, in capitals.").waitFor();
  await screenshot(page, "transform by example");
  await expectAccessible(page);

  await panel.getByRole("button", { name: "Use FAIRFAX SOMERVILLE" }).click();
  await panel.getByText("what follows the first space").waitFor();
  await rows.locator("..").evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight));
  await expect.poll(() => wanted("Zoë Last").inputValue(), PATIENT).toBe("LAST");

  await panel.getByRole("tab", { name: "Data" }).click();
  await panel.getByRole("button", { name: "Run up to here" }).first().click();
  await expect.poll(() => cellsOf(panel, 3).allTextContents(), PATIENT).toContain("FAIRFAX SOMERVILLE");
});

test("a transformation is shown with its evidence, and stays rejected", async () => {
  writeIn(browser.folder, "agent.csv", 'cost,listed\n"Guide price £1,250",3/4/2020\nabout £900,5/6/2020\n');
  writeIn(browser.folder, "wanted.csv", "price,day\n700,2019-01-31\n1500,2021-11-05\n");
  writeIn(browser.folder, "matches.csv", "source,source_column,target_column\nagent,cost,price\nagent,listed,day\n");
  const files = ["agent", "wanted", "matches"].map((id, place) => ({
    id,
    type: "read-file",
    config: { path: `${id}.csv`, types: "text" },
    position: { x: 0, y: 120 * place },
  }));
  const inputs = { sources: "agent", target: "wanted", matches: "matches" };
  const page = await opened(
    [...files, { id: "formats", type: "harmonise-formats", inputs, position: { x: 300, y: 120 } }],
    "dark",
  );
  const panel = await panelOf(page, "formats");
  await panel.getByText("2 cells changed").waitFor();
  await panel.getByText("whether the day or the month comes first").waitFor();
  await screenshot(page, "transformations");
  await expectAccessible(page);

  await panel.getByRole("button", { name: "Reject: cost in agent" }).click();
  await panel.getByRole("button", { name: "Run up to here" }).click();
  await panel.getByText("It was rejected.").waitFor();
  await panel.getByRole("button", { name: "Undo rejection: cost in agent" }).waitFor();
});
