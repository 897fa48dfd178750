import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";

const session = studioInBrowser();
const nodes = [{ id: "crm", type: "read-file", config: { path: "crm.csv" } }];

async function choose(page: Page, project: string, action: string) {
  await page.getByRole("button", { name: `Actions for ${project}`, exact: true }).click();
  await page.getByRole("menuitem", { name: action }).click();
}

async function importFile(page: Page, name: string, content: string) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Import a pipeline file" }).click();
  await (await chooser).setFiles({ name, mimeType: "application/json", buffer: Buffer.from(content) });
}

async function openedPipeline(page: Page) {
  await page.waitForURL(/projects\/\w+$/);
  return (await session.studio.api.projects.pipeline.query({ projectId: page.url().split("/").at(-1) })).pipeline;
}

test("a new project is named from the keyboard, and opens in the editor", async () => {
  const page = await session.open("/projects");
  await page.getByRole("link", { name: "Customers" }).waitFor();
  await page.getByRole("button", { name: "New project" }).press("Enter");
  await page.keyboard.type("Suppliers");
  await page.keyboard.press("Enter");
  expect(await openedPipeline(page)).toMatchObject({ name: "Suppliers", nodes: [] });
});

test("a project is renamed, duplicated, deleted, recovered and purged", async () => {
  await session.studio.project(nodes, "Draft");
  const page = await session.open("/projects");
  const link = (name: string) => page.getByRole("link", { name, exact: true });
  await choose(page, "Draft", "Rename");
  await page.getByRole("textbox", { name: "Name" }).fill("<i>Members</i>");
  await page.getByRole("button", { name: "Rename" }).click();
  await choose(page, "<i>Members</i>", "Duplicate");
  await choose(page, "<i>Members</i> (copy)", "Delete");
  await page.getByRole("button", { name: "Recover" }).waitFor();
  expect(await link("<i>Members</i> (copy)").count()).toBe(0);
  await screenshot(page, "projects");

  await page.getByRole("button", { name: "Recover" }).click();
  await link("<i>Members</i> (copy)").waitFor();
  await choose(page, "<i>Members</i>", "Delete");
  await page.getByRole("button", { name: "Purge" }).click();
  await page.getByRole("button", { name: "Purge for good" }).click();
  await page.getByRole("table", { name: "Deleted projects" }).waitFor({ state: "detached" });
  await page.getByRole("searchbox").fill("members");
  expect(await page.getByRole("table", { name: "Projects" }).getByRole("link").allTextContents()).toEqual([
    "<i>Members</i> (copy)",
  ]);
  await page.reload();
  await link("Customers").waitFor();
  expect(await page.getByText("<i>Members</i>", { exact: true }).count()).toBe(0);
  await expectAccessible(page);
});

test("an exported pipeline file imports as the same pipeline, and any other file is refused", async () => {
  await session.studio.project(nodes, "Travelling");
  const page = await session.open("/projects");
  const download = page.waitForEvent("download");
  await choose(page, "Travelling", "Export the pipeline file");
  expect((await download).suggestedFilename()).toBe("Travelling.json");

  await importFile(page, "table.json", "a,b\n1,2");
  await page.getByText('"table.json" is not a pipeline file').waitFor();
  await importFile(page, "null.json", "null");
  await page.getByText("This is not a pipeline file").waitFor();
  await importFile(page, "mine.json", `\uFEFF${readFileSync(await (await download).path(), "utf8")}`);
  expect(await openedPipeline(page)).toEqual({ version: 1, name: "Travelling", nodes });
});

test.each([
  ["/nowhere", "There is no such page"],
  ["/projects/nothing/runs", "There is no such project"],
])("%s leads back to the projects", async (path, words) => {
  const page = await session.open(path);
  await page.getByText(words).waitFor();
  await page.getByRole("link", { name: "See all projects" }).click();
  await page.getByRole("heading", { name: "Projects", exact: true }).waitFor();
});

test("a page that breaks says so, and can be loaded again", async () => {
  const page = await session.open("/workspace");
  await page.route("**/projects.list", (route) => route.fulfill({ json: { result: { data: "no list" } } }));
  await page.getByRole("link", { name: "Projects" }).click();
  await page.getByRole("heading", { name: "This page has stopped working" }).waitFor();
  await page.unrouteAll();
  await page.getByRole("button", { name: "Load it again" }).click();
  await page.getByRole("link", { name: "Customers" }).waitFor();
});
