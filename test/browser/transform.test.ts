import { expect, test } from "vitest";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { writeIn } from "../support/folders";
import { cellsOf, panelOf } from "../support/panel";
import { Draw } from "../support/transform-tasks";

const browser = studioInBrowser();
const PATIENT = { timeout: 60_000 };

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
