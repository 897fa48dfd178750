import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { centreOf, editorOf, eventually, openEditor } from "../support/editor";

const browser = studioInBrowser();
beforeAll(() => writeFileSync(join(browser.folder, "people.csv"), "name,city\nAda,Leeds\nBo,York\nCy,Leeds\n"));

const CHAIN = [
  { id: "people", type: "read-file", config: { path: "people.csv" } },
  { id: "some", type: "sample", inputs: { table: "people" }, config: { size: 2 } },
  { id: "once", type: "distinct", inputs: { table: "some" } },
];

test("links are drawn between ports, refused with a reason, and lead to nodes that fit", async () => {
  const { page, port, drag, pick, savedNode, canvas } = await openEditor(browser, CHAIN);
  await drag(await centreOf(port("once", "source", "table")), await centreOf(port("some", "target", "table")));
  await page.getByText('That would make a cycle: "some" already feeds "once".').waitFor();

  await drag(await centreOf(port("some", "source", "rest")), await centreOf(port("once", "target", "table")));
  await savedNode("once").toMatchObject({ inputs: { table: "some.rest" } });

  const middle = await centreOf(canvas);
  await drag(await centreOf(port("people", "source", "rejects")), { x: middle.x, y: middle.y + 150 });
  await page.getByRole("option", { name: /^Sort/ }).waitFor();
  expect(await page.getByRole("option", { name: /^Read file/ }).count()).toBe(0);
  await expectAccessible(page);
  await pick("Sort");
  await savedNode("sort").toMatchObject({ inputs: { table: "people.rejects" } });
});

test("a node dropped on a link goes into it, from the palette or from the canvas, as one step to undo", async () => {
  const loose = { id: "loose", type: "sample", position: { x: 200, y: 0 } };
  const { page, links, drag, node, button, savedNode } = await openEditor(browser, [...CHAIN, loose]);
  await drag(await centreOf(node("loose")), await centreOf(links.last()));
  await savedNode("once").toMatchObject({ inputs: { table: "loose" } });
  await button("Undo").click();
  await savedNode("loose").toEqual(loose);

  await button("Filter").scrollIntoViewIfNeeded();
  await drag(await centreOf(button("Filter")), await centreOf(links.first()));
  await savedNode("filter").toMatchObject({ inputs: { table: "people" } });
  await savedNode("some").toMatchObject({ inputs: { table: "filter" } });
  await screenshot(page, "canvas inserted");
});

test("a pipeline is built, renamed, swapped and undone from the keyboard", async () => {
  const { page, node, pick, choose, hasFocus, settings, savedNode, savedIds } = await openEditor(browser, []);
  await pick("Read file", "a");
  await hasFocus(node("read_file"));
  await page.keyboard.press("e");
  await page.keyboard.type("people.csv");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await hasFocus(node("read_file"));
  await pick("Sample", "a");
  await hasFocus(node("sample"));
  await pick("Remove duplicates", "s");
  await savedNode("distinct").toMatchObject({ type: "distinct", inputs: { table: "read_file" } });

  await page.keyboard.press("[");
  await hasFocus(node("read_file"));
  await page.keyboard.press("F2");
  await page.keyboard.type("people");
  await page.keyboard.press("Enter");
  await savedNode("people").toMatchObject({ identity: "read_file", config: { path: "people.csv" } });
  await savedNode("distinct").toMatchObject({ inputs: { table: "people" } });

  await pick("Go to distinct", "Control+k");
  await settings.getByRole("button", { name: "Unlink people from table" }).press("Enter");
  await choose("Link to table", "people · rejects");
  await savedNode("distinct").toMatchObject({ inputs: { table: "people.rejects" } });

  for (let step = 0; step < 7; step++) await page.keyboard.press("Control+z");
  await savedIds().toEqual([]);
  await page.keyboard.press("Control+Shift+z");
  await savedIds().toEqual(["read_file"]);
});

test("Backspace in a field never deletes a node, whatever is held with it", async () => {
  const { page, select, node, settings, savedNode, savedIds } = await openEditor(browser, CHAIN);
  await select("people");
  const name = settings.getByLabel("Name", { exact: true });
  await name.pressSequentially("folk one two");
  for (const key of ["Shift+Backspace", "Control+Backspace", "Backspace", "Delete"]) await name.press(key);
  await savedNode("people").toMatchObject({ config: { name: "folk one" } });
  await page.keyboard.press("Control+z");
  await eventually(() => name.inputValue()).toBe("");

  await node("people").press("Backspace");
  await savedIds().toEqual(["some", "once"]);
});

test("several nodes are selected, copied, pasted and moved, and a note is written", async () => {
  const { page, select, node, button, hasFocus, saved, savedNode } = await openEditor(browser, CHAIN);
  await select("some");
  await select("once", ["Shift"]);
  await page.keyboard.press("Control+c");
  await eventually(() => page.evaluate(() => navigator.clipboard.readText())).toContain('"once"');
  await page.keyboard.press("Control+v");
  await savedNode("once_2").toMatchObject({ inputs: { table: "some_2" } });

  const before = (await saved()).nodes.at(-1)?.position ?? { x: 0, y: 0 };
  await node("some_2").press("ArrowRight");
  await savedNode("once_2").toMatchObject({ position: { x: before.x + 5, y: before.y } });

  await button("Add a note").click();
  await hasFocus(page.getByRole("textbox", { name: "Note" }));
  await page.keyboard.type("Ask about York");
  await eventually(async () => (await saved()).notes).toMatchObject([{ text: "Ask about York" }]);
  await button("Tidy up").click();
  await node("once").click({ button: "right" });
  await screenshot(page, "canvas menu");
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await savedNode("once").toBeUndefined();
});

test("a subnetwork is collapsed, given a setting, opened, nested, and reused in another pipeline", async () => {
  const { page, select, node, button, choose, settings, shows, saved, savedNode } = await openEditor(
    browser,
    CHAIN,
    "dark",
  );
  await select("some");
  await select("once", ["Shift"]);
  await page.keyboard.press("Control+g");
  await settings.getByLabel("Node name").fill("tidy");
  await page.keyboard.press("Enter");
  await node("tidy").waitFor();
  await choose("Expose a setting", "some · Size");
  await settings.getByRole("textbox", { name: "some size", exact: true }).fill("1");
  await button("Run").click();
  await shows("tidy", "1 row");
  await button("Keep for other pipelines").click();
  await screenshot(page, "subnetwork outside");
  await expectAccessible(page);

  await node("tidy").dblclick();
  await select("once");
  await page.keyboard.press("Control+g");
  await shows("subnetwork", "Fresh");
  await screenshot(page, "subnetwork inside");
  await eventually(async () => (await saved()).nodes[1].body?.nodes[1].body?.nodes).toMatchObject([
    { id: "once", identity: "once" },
  ]);
  await button("Whole pipeline").click();
  await button("Expand").click();
  await savedNode("some").toMatchObject({ config: { size: 1 }, inputs: { table: "people" } });

  const other = await openEditor(browser, CHAIN.slice(0, 1));
  await other.select("people");
  await other.button("tidy").click();
  await other.savedNode("tidy").toMatchObject({ inputs: { table: "people" }, config: { "some size": 1 } });
  expect(JSON.stringify(await other.saved())).not.toContain("identity");
});

test("a second tab follows the first, and neither overwrites the other without being told to", async () => {
  const first = await openEditor(browser, CHAIN);
  const second = await editorOf(browser, first.projectId);
  await first.button("Sort").click();
  await second.node("sort").waitFor();

  for (const [theirs, mine, choice] of [
    ["Join", "Union", "Keep mine"],
    ["Pivot", "Split", "Take theirs"],
  ]) {
    await second.page.route("**/api/trpc/**", (route) => route.abort());
    await second.button(mine).click();
    await second.page.getByText("Your changes are not saved (").waitFor();
    await first.button(theirs).click();
    await first.savedIds().toContain(theirs.toLowerCase());
    await second.page.unrouteAll();
    await second.button(choice).waitFor();
    await screenshot(second.page, "conflict");
    await first.savedIds().not.toContain(mine.toLowerCase());
    await second.button(choice).click();
    await first.node("union").waitFor();
  }
  await second.node("pivot").waitFor();
  await second.button("Undo").click();
  await second.savedIds().toEqual(["people", "some", "once", "sort", "union", "split"]);
});

test("an edit made just before leaving is saved", async () => {
  const { page, button, savedIds } = await openEditor(browser, CHAIN);
  await button("Sort").click();
  await page.getByRole("link", { name: "Revisions" }).click();
  await savedIds().toContain("sort");
});

test("several tables are refused on an input that takes one", async () => {
  mkdirSync(join(browser.folder, "two"));
  for (const name of ["a", "b"]) writeFileSync(join(browser.folder, `two/${name}.csv`), "n\n1\n");
  const { page, port, drag, shows } = await openEditor(browser, [
    { id: "two", type: "read-folder", config: { path: "two" } },
    { id: "join", type: "join" },
  ]);
  await shows("two", "2 rows");
  await drag(await centreOf(port("two", "source", "tables")), await centreOf(port("join", "target", "right")));
  await page.getByText('The input "right" takes one table, but "two" gives several.').waitFor();
});

test("a kept subnetwork is replaced only on request", async () => {
  const { subnetworks } = browser.studio.api;
  const kept = (inputs: string[]) => ({ id: "kept", type: "subnetwork", body: { nodes: [], inputs, outputs: [] } });
  const inputs = async () => (await subnetworks.list.query()).find(({ id }) => id === "kept")?.body?.inputs;
  await subnetworks.save.mutate({ node: kept(["old"]), replace: false });
  const { page, select, button } = await openEditor(browser, [kept(["new"])]);
  await select("kept");
  await button("Keep for other pipelines").click();
  await page.getByText('has a subnetwork named "kept" already').hover();
  expect(await inputs()).toEqual(["old"]);
  await button("Replace it").click();
  await eventually(inputs).toEqual(["new"]);

  // A tuner has a body too, but is no kept subnetwork.
  await button("Remove kept from the palette").waitFor();
  expect(await button("Remove self_tune from the palette").count()).toBe(0);
});
