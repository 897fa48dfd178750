import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { eventually, openEditor } from "../support/editor";

const browser = studioInBrowser();
beforeAll(() => writeFileSync(join(browser.folder, "people.csv"), "name,city\nAda,Leeds\nBo,York\nCy,Leeds\n"));

const people = { id: "people", type: "read-file", config: { path: "people.csv" } };
const some = { id: "some", type: "sample", inputs: { table: "people" }, config: { size: 2 } };
const writing = (path: string, table: string) => ({
  id: "out",
  type: "write-file",
  inputs: { table },
  config: { path },
});

type Editor = Awaited<ReturnType<typeof openEditor>>;

/** Does something that starts a run, and gives each node's status once that run has ended. */
async function statusesAfter({ runs }: Editor, start: () => Promise<unknown>) {
  const before = (await runs()).length;
  await start();
  await eventually(async () => (await runs()).length).toBe(before + 1);
  const { nodes } = await browser.studio.settled((await runs())[0].id);
  return Object.fromEntries(nodes.map(({ id, status }) => [id, status]));
}

test("links stay drawn while a run changes every node's state, and an edit says what it made stale", async () => {
  const { page, links, button, shows, select, settings, node } = await openEditor(browser, [
    people,
    some,
    writing("a.csv", "some"),
  ]);
  await eventually(() => links.count()).toBe(2);
  const fewest = await page.evaluateHandle(() => {
    const seen = { links: 2 };
    const look = () => {
      seen.links = Math.min(seen.links, document.querySelectorAll(".react-flow__edge-path").length);
    };
    new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
    return seen;
  });
  await button("Run").click();
  await shows("out", "Fresh");
  await page.getByRole("status", { name: "Run" }).getByText("Done").waitFor();
  expect(await links.locator("title").allTextContents()).toEqual(["3 rows", "2 rows"]);

  await select("some");
  await settings.getByRole("textbox").nth(1).fill("1");
  await settings.getByText("Its settings have changed.").waitFor();
  await node("out").getByTitle("A node before it has to run first.").waitFor();
  await screenshot(page, "stale");
  await button("Undo").click();
  await shows("out", "Fresh");
  expect(await fewest.jsonValue()).toEqual({ links: 2 });
});

test("a run goes up to a node, is forced, and leaves out an unfinished branch", async () => {
  const unfinished = { id: "later", type: "filter", inputs: { table: "people" } };
  const editor = await openEditor(browser, [people, some, writing("b.csv", "some"), unfinished]);
  const { page, select, button, shows } = editor;
  await shows("people", "Fresh");
  await select("some");
  expect(
    Object.keys(
      await statusesAfter(editor, () => editor.settings.getByRole("button", { name: "Run up to here" }).click()),
    ).sort(),
  ).toEqual(["people", "some"]);
  await shows("some", "Fresh");
  expect(await statusesAfter(editor, () => editor.node("some").press("Shift+R"))).toEqual({
    people: "cached",
    some: "done",
  });
  expect(await statusesAfter(editor, () => button("Run").click())).toEqual({
    people: "cached",
    some: "cached",
    out: "done",
  });
  await page.getByText('Node "later", setting "conditions": This setting needs a value.').waitFor();
  await button("Show").click();
  await eventually(() => editor.settings.getByLabel("Node name").inputValue()).toBe("later");
});

test("after a failure the setting is mended, and only that node and what follows it runs", async () => {
  const query = {
    id: "query",
    type: "sql",
    inputs: { tables: "people" },
    config: { query: "select town from people" },
  };
  const editor = await openEditor(browser, [people, query, writing("c.csv", "query")]);
  const { page, button, shows, select, settings } = editor;
  await button("Run").click();
  await shows("query", "Failed");
  await shows("out", "Blocked");
  await select("query");
  await settings.getByRole("alert").getByText("town").waitFor();
  await screenshot(page, "failure");
  await expectAccessible(page);
  await settings.getByRole("textbox", { name: "Query" }).fill("select name from people");
  expect(await statusesAfter(editor, () => button("Rerun failed").click())).toEqual({
    people: "cached",
    query: "done",
    out: "done",
  });
  expect(readFileSync(join(browser.folder, "c.csv"), "utf8").split(/\s+/)).toEqual(["name", "Ada", "Bo", "Cy", ""]);
});

test("a running query is cancelled", async () => {
  const query = "select max(hash(range)) as most from range(1000000000000)";
  const { page, button, shows } = await openEditor(browser, [{ id: "slow", type: "sql", config: { query } }]);
  await button("Run").click();
  await shows("slow", "Running");
  await button("Cancel").click();
  await page.getByRole("status", { name: "Run" }).getByText("Cancelled").waitFor();
  await shows("slow", "Not run");
});

test("what follows a node goes by its pinned result, or by its input while it is bypassed", async () => {
  const editor = await openEditor(browser, [
    people,
    some,
    { id: "after", type: "distinct", inputs: { table: "some" } },
  ]);
  const { button, shows, select, node, settings, savedNode } = editor;
  await button("Run").click();
  await shows("after", "2 rows");
  await select("some");
  await node("some").press("p");
  await shows("some", "Pinned");
  await settings.getByRole("textbox").nth(1).fill("1");
  expect(await statusesAfter(editor, () => button("Run").click())).toMatchObject({ after: "cached" });
  await settings.getByRole("button", { name: "Unpin" }).click();
  await button("Run").click();
  await shows("after", "1 row");

  await node("some").press("b");
  await savedNode("some").toMatchObject({ bypass: true });
  await button("Run").click();
  await shows("after", "3 rows");
});

test("a waiting node and the toolbar lead to the inbox", async () => {
  const { page, button, node, projectId } = await openEditor(browser, [
    people,
    { id: "sign", type: "approve", inputs: { table: "people" } },
  ]);
  await button("Run").click();
  for (const link of [node("sign").getByRole("link"), page.getByRole("link", { name: "Answer questions" })]) {
    expect(await link.getAttribute("href")).toBe(`/inbox?project=${projectId}`);
  }
  await expectAccessible(page);
});

test("a preview that fails shows as a problem, is no run of the user's, and is not tried again", async () => {
  const { page, shows, button, runs, projectId } = await openEditor(browser, [
    { ...people, config: { path: "people.csv", key: "city" } },
  ]);
  await shows("people", "Not ready");
  await page.getByRole("list", { name: "Problems" }).getByText("Leeds").waitFor();
  const attempt = async () => (await browser.studio.api.canvas.state.query({ projectId })).steps.people.attempt?.runId;
  const first = await attempt();
  for (let poll = 0; poll < 2; poll++) await page.waitForResponse(/canvas\.state/);
  expect(await attempt()).toBe(first);
  expect(await runs()).toEqual([]);
  expect(await button("Rerun failed").count()).toBe(0);
});
