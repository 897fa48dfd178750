import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { catalog } from "@/nodes/specs";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { eventually, openEditor } from "../support/editor";

const browser = studioInBrowser();
const PEOPLE = "name,city\nAda,Leeds\nBo,York\nCy,Leeds\n";
beforeAll(() => {
  mkdirSync(join(browser.folder, "exports"));
  writeFileSync(join(browser.folder, "exports/people.csv"), PEOPLE);
  writeFileSync(join(browser.folder, "exports/june.csv"), PEOPLE.replace("city", "Home city"));
});

const people = { id: "people", type: "read-file", config: { path: "exports/people.csv" } };
const DRAFTED = ["sources", "matches", "mapped", "entities", "golden", "out"];

type Editor = Awaited<ReturnType<typeof openEditor>>;

async function drop({ page, canvas }: Editor, files: Record<string, string>) {
  const dataTransfer = await page.evaluateHandle((given) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(given)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await canvas.dispatchEvent("drop", { dataTransfer });
}

test("files dropped on an empty project get the standard pipeline, and none replaces another unasked", async () => {
  const editor = await openEditor(browser, []);
  const { page, button, shows, savedIds, projectId } = editor;
  const uploads = () =>
    eventually(async () =>
      (await browser.studio.api.files.browse.query({ projectId, path: "uploads:sources" })).entries
        .map(({ name, bytes }) => `${name} ${bytes}`)
        .sort(),
    );
  await expectAccessible(page);
  await drop(editor, { "a #1.csv": "n\n1\n", "b.csv": "n\n2\n", ".DS_Store": "" });
  await savedIds().toEqual(DRAFTED);
  await shows("sources", "2 rows");

  await drop(editor, { "b.csv": "n\n2\n3\n" });
  await button("Keep both").click();
  await uploads().toEqual(["a #1.csv 4", "b-2.csv 6", "b.csv 4"]);
  await drop(editor, { "b.csv": "n\n2\n3\n4\n" });
  await button("Replace").click();
  await uploads().toEqual(["a #1.csv 4", "b-2.csv 6", "b.csv 8"]);
  await shows("sources", "6 rows");
  expect(await editor.runs()).toEqual([]);
  await screenshot(page, "drafted");
});

test("a file dropped on a pipeline that reads no uploads gets a reader", async () => {
  const editor = await openEditor(browser, [people]);
  await drop(editor, { "towns.csv": "town\nLeeds\n" });
  await editor.savedNode("read_file").toMatchObject({ config: { path: "uploads:towns.csv" } });
  await editor.shows("read_file", "1 row");
});

test("a folder of the studio's is picked, and its tables and columns are offered as keys", async () => {
  const { page, button, choose, select, settings, shows, savedNode } = await openEditor(browser, []);
  await button("Pick a studio folder").click();
  await button("exports").click();
  await page.getByRole("button", { name: /june\.csv/ }).waitFor();
  await screenshot(page, "path browser");
  await expectAccessible(page);
  await button("Use this folder").click();
  await shows("sources", "6 rows");
  await select("sources");
  await choose("Add to Key columns", "june");
  const key = settings.getByRole("combobox", { name: "Key columns: june" });
  await key.waitFor();
  expect(await key.getByRole("option").allTextContents()).toEqual(["Choose…", "name", "Home city", "Type a name…"]);
  await key.selectOption("name");
  await savedNode("sources").toMatchObject({ config: { path: "exports", keys: { june: "name" } } });
});

test("a condition is built with pickers, and next month's renamed column is remapped before any run", async () => {
  const { page, select, settings, button, shows, savedNode, runs } = await openEditor(browser, [
    people,
    { id: "local", type: "filter", inputs: { table: "people" } },
  ]);
  await shows("people", "3 rows");
  await select("local");
  await settings.getByText("This setting needs a value.").waitFor();
  await button("Add to Conditions").click();
  await settings.getByRole("combobox", { name: "Column" }).selectOption("city");
  await settings.getByLabel("Value", { exact: true }).fill("Lee");
  await settings.getByRole("combobox", { name: "Test" }).selectOption({ label: "starts with" });
  await savedNode("local").toMatchObject({
    config: { conditions: [{ test: "starts-with", column: "city", value: "Lee" }] },
  });

  await select("people");
  await button("Browse for the file").click();
  await page.getByRole("button", { name: /june\.csv/ }).click();
  await savedNode("people").toMatchObject({ config: { path: "exports/june.csv", name: "people" } });
  await shows("local", "Not ready");
  await select("local");
  await screenshot(page, "remap");
  await expectAccessible(page);
  await button('Use "Home city"').click();
  await savedNode("local").toMatchObject({ config: { conditions: [{ column: "Home city" }] } });
  await shows("local", "Not run");
  expect(await runs()).toEqual([]);
});

test("SQL completes tables and columns", async () => {
  const { page, select, settings, shows, savedNode } = await openEditor(
    browser,
    [people, { id: "query", type: "sql", inputs: { tables: "people" } }],
    "dark",
  );
  await shows("people", "3 rows");
  await select("query");
  await settings.getByRole("textbox", { name: "Query" }).click();
  for (const [typed, completion] of [
    ["select cit", "city"],
    [" from peo", "people"],
  ]) {
    await page.keyboard.type(typed);
    await page.getByRole("option", { name: completion, exact: true }).click();
  }
  await savedNode("query").toMatchObject({ config: { query: "select city from people" } });
  await page.keyboard.press("Control+Enter");
  await shows("query", "3 rows");
  await screenshot(page, "sql");
  await expectAccessible(page);
});

test("every node type has a form, whose lists can all be added to", async () => {
  const nodes = [...catalog.values()].map(({ type, tunes }) => ({
    id: type,
    type,
    body: tunes && { nodes: [], inputs: [], outputs: [] },
  }));
  const { page } = await openEditor(browser, nodes);
  // Looking things up by role is slow on a page with every node.
  const settings = page.locator("aside[aria-label=Settings]");
  for (const spec of catalog.values()) {
    await page.locator(`[aria-label="Node ${spec.type}"]`).dispatchEvent("click");
    await settings.getByText(spec.summary).waitFor();
    const adders = settings.locator('button[aria-label^="Add to"]:visible');
    for (let index = (await adders.count()) - 1; index >= 0; index--) await adders.nth(index).dispatchEvent("click");
    expect(await settings.innerText()).not.toMatch(/undefined|\[object/);
  }
  await expectAccessible(page);
}, 300_000);

test("a folder is uploaded without its own name, and a file that is too large is not sent", async () => {
  const { page, canvas, button, shows, projectId } = await openEditor(browser, []);
  const uploads = async () =>
    (await browser.studio.api.files.browse.query({ projectId, path: "uploads:sources" })).entries.map(
      ({ name }) => name,
    );
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(Object.defineProperty(new File(["n"], "huge.csv"), "size", { value: 2 ** 34 }));
    return transfer;
  });
  await canvas.dispatchEvent("drop", { dataTransfer });
  await page.getByText('"huge.csv" is too large. An upload can be at most 10 GB.').waitFor();

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button("Upload a folder").click()]);
  await chooser.setFiles(join(browser.folder, "exports"));
  await shows("sources", "6 rows");
  expect(await uploads()).toEqual(["june.csv", "people.csv"]);
});

test("a database node picks among the workspace's connections", async () => {
  await browser.studio.api.connections.save.mutate({ connection: { kind: "sqlite", name: "shop", file: "shop.db" } });
  const { select, settings, savedNode } = await openEditor(browser, [{ id: "db", type: "read-database" }]);
  await select("db");
  await settings.getByRole("combobox", { name: "Connection" }).selectOption("shop");
  await savedNode("db").toMatchObject({ config: { connection: "shop" } });
});
