import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { writeIn } from "../support/folders";
import { cellsOf, chain, panelOf } from "../support/panel";

const browser = studioInBrowser();
const PATIENT = { timeout: 60_000 };

async function opened(nodes: object[], colorScheme?: "dark") {
  const projectId = await browser.studio.project(nodes);
  const run = await browser.studio.run(projectId);
  expect(run.nodes.map(({ error }) => error).filter(Boolean)).toEqual([]);
  return { projectId, run, page: await browser.open(`/projects/${projectId}`, colorScheme) };
}

const made = (query: string) => chain({ id: "made", type: "sql", config: { query } });

test("a table taller than any element can be is scrolled, sorted, filtered and copied", async () => {
  const { page } = await opened(
    made(`select n, 9007199254740993 + n as big, ['north', '', null, ' south'][n % 4 + 1] as area,
      date '2020-01-01' + (n % 37 * (n % 41))::int as day, 't' as _source, n as _key from range(1500000) r(n)`),
  );
  const panel = await panelOf(page, "made");
  const row = (number: number) => expect.poll(() => cellsOf(panel, number).allTextContents(), PATIENT);
  await row(2).toEqual(["1", "9007199254740994", "empty", "2020-01-02"]);
  await row(3).toContain("null");
  await panel.getByRole("columnheader", { name: "area" }).getByText("375K null").waitFor();
  await screenshot(page, "grid");
  await expectAccessible(page);

  await cellsOf(panel, 1).first().dragTo(cellsOf(panel, 2).first());
  await page.keyboard.press("Shift+ArrowRight");
  await page.keyboard.press("Control+c");
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()), PATIENT)
    .toBe("0\t9007199254740993\n1\t9007199254740994");

  // A page that is served without TLS has no clipboard of its own.
  const clipboard = await page.evaluateHandle(() => navigator.clipboard);
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.press("Control+c");
  await expect.poll(() => clipboard.evaluate((kept) => kept.readText()), PATIENT).toBe("0\n1");

  // The wheel moves by its own pixels, although one of the scroll bar's stands for several.
  const firstDrawn = () => panel.getByRole("rowheader").first().textContent();
  await page.mouse.wheel(0, 240);
  await expect.poll(firstDrawn, PATIENT).toBe("11");
  await panel.getByRole("grid").evaluate((grid) => grid.scrollTo({ top: grid.scrollHeight }));
  await row(1_500_000).toContain("1499999");

  await panel.getByRole("button", { name: "Sort by n" }).click();
  await panel.getByRole("button", { name: "Sort by n" }).click();
  await row(1).toContain("1499999");
  await panel.getByRole("button", { name: "Filter area" }).click();
  await screenshot(page, "grid column menu");
  await page.getByRole("button", { name: /^north/ }).click();
  await panel.getByText("375,000 of 1,500,000 rows").waitFor();
  await cellsOf(panel, 1).first().click();
  await page.keyboard.press("Control+ArrowDown");
  await row(375_000).toEqual(["0", "9007199254740993", "north", "2020-01-01"]);

  const height = async () => (await panel.boundingBox()).height;
  const usual = await height();
  await panel.getByRole("button", { name: "Make the panel larger" }).click();
  await expect.poll(height, PATIENT).toBeGreaterThan(1.5 * usual);
  await panel.getByRole("tab", { name: "Profile" }).click();
  await panel.getByText("375,000 null, 375,000 empty").waitFor();
  await screenshot(page, "profile");
  await expectAccessible(page);
});

test("a wide table draws only the columns in view, and its headings work from the keyboard", async () => {
  const columns = Array.from({ length: 300 }, (_, place) => `n + ${place} as c${place}`);
  const { page } = await opened(made(`select ${columns} from range(50) r(n)`), "dark");
  const panel = await panelOf(page, "made");
  await panel.getByRole("button", { name: "Show each row's source and key" }).click();
  await cellsOf(panel, 1).getByText("0", { exact: true }).click();
  for (const key of ["End", "ArrowLeft", "ArrowLeft", "ArrowUp"]) await page.keyboard.press(key);
  await expect
    .poll(() => cellsOf(panel, 1).allTextContents(), PATIENT)
    .toEqual(expect.arrayContaining(["299", "made"]));
  expect(await panel.getByRole("columnheader").count()).toBeLessThan(20);

  const width = async () => (await panel.getByRole("columnheader", { name: "c299" }).boundingBox()).width;
  const before = await width();
  await page.keyboard.press("Shift+ArrowRight");
  await expect.poll(width, PATIENT).toBeGreaterThan(before);

  await page.keyboard.press("Enter");
  await page.getByLabel("Value", { exact: true }).fill("340");
  await screenshot(page, "grid wide");
  await page.keyboard.press("Enter");
  await panel.getByText("9 of 50 rows").waitFor();
  await expect.poll(() => page.evaluate(() => document.activeElement.role), PATIENT).toBe("grid");
  await panel.getByRole("button", { name: "Remove the filter: c299 is at least 340" }).click();
  await panel.getByRole("searchbox").fill("nothing like it");
  await panel.getByText("No row matches.").waitFor();

  const { x, y, width: narrow } = await panel.getByRole("columnheader", { name: "c299" }).boundingBox();
  await page.mouse.move(x + narrow - 3, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + narrow + 37, y + 10);
  await page.mouse.up();
  await expect.poll(width, PATIENT).toBe(narrow + 40);
});

test("any table of a collection is shown and downloaded, with its changes and its log", async () => {
  writeIn(browser.folder, "towns/east.csv", "town,note\nAlby,fine\n");
  writeIn(browser.folder, "towns/wëst.csv", "town,note\nbrook  end,=1+1\nCray,ok\n");
  const { page, run } = await opened(
    chain(
      { id: "towns", type: "read-folder", config: { path: "towns" } },
      { id: "clean", type: "clean-text", port: "table", config: { columns: ["town"], letterCase: "upper" } },
    ),
  );
  const panel = await panelOf(page, "clean");
  await panel.getByRole("button", { name: "Table: east" }).click();
  await page.getByPlaceholder("Find by name").fill("wë");
  await page.keyboard.press("Enter");
  await panel.getByRole("gridcell", { name: "CRAY" }).dblclick();
  await panel.getByText("4 characters, in record").waitFor();

  await panel.getByRole("button", { name: "Download" }).click();
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "CSV" }).click(),
  ]);
  expect(file.suggestedFilename()).toBe("wëst.csv");
  expect(readFileSync(await file.path(), "utf8")).toBe("town,note\nBROOK END,'=1+1\nCRAY,ok\n");

  await panel.getByRole("tab", { name: "Changes" }).click();
  await expect
    .poll(() => cellsOf(panel, 2).allTextContents(), PATIENT)
    .toEqual(expect.arrayContaining(["Cray", "CRAY"]));
  await screenshot(page, "changes");
  await panel.getByRole("tab", { name: "Log" }).click();
  await panel.getByRole("log").waitFor();

  const { result } = run.nodes.find(({ id }) => id === "clean");
  const get = (path: string) => browser.studio.fetch(`/results/${result}/${path}`);
  expect(await (await get("rows?table=wëst&offset=1&limit=1")).json()).toMatchObject({
    total: 2,
    columns: ["town", "note", "_source", "_key"],
    rows: [["CRAY", "ok", "wëst", expect.any(String)]],
  });
  expect(await (await get("download?format=jsonl")).text()).toBe('{"town":"ALBY","note":"fine"}\n');
  expect((await get("download?table=north")).status).toBe(404);
  expect((await get("download?format=exe")).status).toBe(400);
});

test("a stale result says so, and an earlier one can be viewed and returned to", async () => {
  const { page, projectId } = await opened(made("select 'first' as word"));
  const { api } = browser.studio;
  const panel = await panelOf(page, "made");
  const { revision, pipeline } = await api.projects.pipeline.query({ projectId });
  const nodes = made("select 'second' as word");
  await api.projects.save.mutate({ projectId, base: revision, pipeline: { ...pipeline, nodes } as never });
  await panel.getByText("Stale. Its settings have changed.").waitFor();
  await panel.getByRole("button", { name: "Run up to here" }).click();
  await panel.getByRole("gridcell", { name: "second" }).waitFor();

  await panel.getByRole("tab", { name: "Earlier results" }).click();
  await panel.getByRole("button", { name: "View" }).waitFor();
  await screenshot(page, "earlier results");
  await panel.getByRole("button", { name: "View" }).click();
  await panel.getByRole("gridcell", { name: "first" }).waitFor();
  await panel.getByRole("button", { name: "Return to this result" }).click();
  await panel.getByText("Pinned to this result").waitFor();
  await expect
    .poll(async () => (await api.projects.pipeline.query({ projectId })).pipeline.nodes[0].pinned, PATIENT)
    .toBeDefined();
  await panel.getByRole("gridcell", { name: "first" }).waitFor();
  await panel.getByRole("button", { name: "Unpin" }).click();
  await panel.getByRole("gridcell", { name: "second" }).waitFor();
});
