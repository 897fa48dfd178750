import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { editorOf, openEditor } from "../support/editor";
import { testFolder, writeIn } from "../support/folders";
import { column, PREFIXES, result, step } from "../support/ontologies";
import { chain, panelOf } from "../support/panel";
import { SLUICE } from "../support/studio";

const RULES = [
  PREFIXES,
  column("order", "quantity", ["largest"], { connector: "pick-list" }),
  step("largest", "procedure", "top(by='quantity', rows=2)", ["doubled"]),
  step("doubled", "map", "lambda x : 2 * x.quantity", ["urgent"]),
  result("urgent"),
].join("");

function withPlugIn(folder: string) {
  cpSync("examples/plug-in", join(folder, "warehouse"), { recursive: true });
  writeIn(folder, ".sluice/config.json", JSON.stringify({ plugIns: ["./warehouse"] }));
  writeIn(folder, "order.list", "3 x Nuts\n12 x Bolts\n7 x Washers\n");
  return writeIn(folder, "rules.ttl", RULES);
}

const browser = studioInBrowser();
const rules = withPlugIn(browser.folder);

test("a plug-in's node has the palette, a form, a log and the cache", async () => {
  writeIn(browser.folder, "products.csv", "name,ean\nPen,4006381333931\nInk,4006381333932\n");
  const editor = await openEditor(browser, chain({ id: "read", type: "read-file", config: { path: "products.csv" } }));
  await editor.shows("read", "Fresh");
  await editor.select("read");
  await editor.pick("Check barcodes", "Control+k");
  await editor.settings.getByRole("combobox", { name: "Barcode column" }).selectOption("ean");
  await editor.button("Run").click();
  await editor.shows("check_barcodes", "1 row");
  await (await panelOf(editor.page, "check_barcodes", "Log")).getByText("Wrong barcodes: 1.").waitFor();
  await screenshot(editor.page, "plug-in node");
  expect((await browser.studio.run(editor.projectId)).nodes.map(({ status }) => status)).toEqual(["cached", "cached"]);
});

test("an ontology that uses a plug-in's connector and procedure is imported, run and exported", async () => {
  const page = await browser.open("/projects", "dark");
  await page.getByRole("button", { name: "Import an ontology" }).click();
  await page.getByLabel("Ontology, in Turtle or RDF/XML").setInputFiles(rules);
  await page.getByLabel("Folder for its results").fill("zones");
  await screenshot(page, "ontology dialog");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await page.waitForURL(/projects\/\w+/);

  const editor = await editorOf(browser, page.url().split("/").at(-1));
  await editor.select("doubled");
  await editor.button("Run").click();
  await editor.shows("urgent_zone", "Fresh");
  await screenshot(editor.page, "ontology on the canvas");
  expect(readFileSync(join(browser.folder, "zones/urgent.csv"), "utf8").split(/\r?\n/)).toEqual([
    "quantity,item,doubled",
    "12,Bolts,24",
    "7,Washers,14",
    "",
  ]);

  await page.goBack();
  await page.getByRole("button", { name: "Actions for rules" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "Export as an ontology" }).click(),
  ]);
  expect(await text(await download.createReadStream())).toContain('dl:connector "pick-list"');
});

test("on the command line, an edit to a plug-in reruns what used it, and only the workspace can name one", () => {
  const folder = testFolder();
  withPlugIn(folder);
  const sluice = (...args: string[]) =>
    spawnSync(process.execPath, [SLUICE, ...args], { cwd: folder, encoding: "utf8" });
  const statusOfTop = () =>
    JSON.parse(sluice("run", "rules.json", "--json").stdout).nodes.find(({ id }) => id === "largest").status;
  expect(sluice("import", "rules.ttl", "--raw", ".", "--zones", "zones", "--out", "rules.json").status).toBe(0);
  expect([statusOfTop(), statusOfTop()]).toEqual(["done", "cached"]);
  appendFileSync(join(folder, "warehouse/index.js"), "\n// Edited.\n");
  expect(statusOfTop()).toBe("done");

  expect(sluice("run", "rules.json", "--workspace", "other")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no node type "read-pick-list"'),
  });
  writeIn(folder, "other/config.json", '{ "plugIns": ["./nowhere"] }');
  expect(sluice("run", "rules.json", "--workspace", "other")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('The plug-in "./nowhere"'),
  });
});
