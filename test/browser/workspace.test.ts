import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { PASSWORD, startServer } from "../support/database-servers";
import { testFolder, writeIn } from "../support/folders";

const session = studioInBrowser();

test("shows the folder and the API, and limits and empties the cache", async () => {
  const { studio, folder } = session;
  writeIn(folder, "a.csv", "n\n1\n2\n");
  await studio.run(await studio.project([{ id: "a", type: "read-file", config: { path: "a.csv" } }]));
  const page = await session.open("/workspace");
  await page.getByRole("complementary", { name: "Host" }).getByRole("button", { name: "Dismiss" }).click();
  await page.reload();
  await page.getByText(folder, { exact: true }).waitFor();
  expect(await page.getByRole("complementary", { name: "Host" }).count()).toBe(0);
  const document = await page.request.get(
    studio.origin + (await page.getByRole("link", { name: "OpenAPI document" }).getAttribute("href")),
  );
  expect(Object.keys((await document.json()).paths)).toContain("/runs/{runId}/sign-off");

  await page.getByLabel("Limit in GB").fill("1.5");
  await page.keyboard.press("Enter");
  await page.getByText("of 1.5 GB").waitFor();
  await screenshot(page, "workspace");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Clean up now" }).click();
  await page.getByText("There was nothing to remove.").waitFor();
  await page.getByRole("button", { name: "Empty…" }).click();
  await page.getByRole("button", { name: "Empty the cache" }).click();
  await page.getByText(/^Freed [\d.]+ kB/).waitFor();
  expect(await studio.api.cache.usage.query()).toEqual({ bytes: 0, limitBytes: 1.5e9 });
});

test("a database connection is tested, saved, edited and removed, and its password never comes back", async () => {
  const server = await startServer("postgres");
  onTestFinished(() => server.stop());
  const { host, port, database, user } = await server.newDatabase();
  const page = await session.open("/workspace");
  const replies: Promise<string>[] = [];
  page.on("response", (response) => replies.push(response.text().catch(() => "")));
  const dialog = page.getByRole("dialog");
  const press = (name: string) => dialog.getByRole("button", { name }).click();

  await page.getByRole("button", { name: "Add a connection" }).click();
  const fields = { Name: "crm", Host: host, Port: String(port), Database: database, User: user, Password: "wrong" };
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label, { exact: true }).fill(value);
  await press("Test");
  await dialog.getByText("password authentication failed").waitFor();
  await dialog.getByLabel("Password").fill(PASSWORD);
  await press("Test");
  await dialog.getByText(/It works: PostgreSQL/).waitFor();
  await screenshot(page, "connection");
  await expectAccessible(page);
  await press("Save");

  await page.getByRole("button", { name: "Edit" }).click();
  expect(await dialog.getByLabel("Password").inputValue()).toBe("");
  await press("Save");
  await dialog.waitFor({ state: "detached" });
  await page.getByRole("button", { name: "Test", exact: true }).click();
  await page.getByText('"crm" works').waitFor();
  const received = (await Promise.all(replies)).join();
  expect(received).toContain('"hasPassword":true');
  expect(received).not.toContain(PASSWORD.slice(0, 6));

  await page.getByRole("button", { name: "Remove" }).click();
  await press("Remove the connection");
  await page.getByText("Add one to read or write a database.").waitFor();
});

test("a SQLite file has to lie in the studio's folder", async () => {
  const { studio, folder } = session;
  const elsewhere = testFolder();
  symlinkSync(elsewhere, join(folder, "link"));
  for (const file of [
    join(elsewhere, "a.sqlite"),
    "../a.sqlite",
    "link/a.sqlite",
    ".sluice/sluice.db",
    "uploads:a.sqlite",
  ]) {
    const draft = { connection: { kind: "sqlite", name: "local", file } } as const;
    await expect(studio.api.connections.save.mutate(draft)).rejects.toThrow(
      /outside the studio's folder|belongs to the workspace/,
    );
    await expect(studio.api.connections.test.mutate(draft)).rejects.toThrow(
      /outside the studio's folder|belongs to the workspace/,
    );
  }
  expect(existsSync(join(elsewhere, "a.sqlite"))).toBe(false);

  const page = await session.open("/workspace");
  for (const file of ["clean.sqlite", "other.sqlite"]) {
    await page.getByRole("button", { name: "Add a connection" }).click();
    await page.getByRole("textbox", { name: "Name" }).fill("local");
    await page.getByRole("combobox", { name: "Kind" }).selectOption("SQLite");
    await page.getByRole("textbox", { name: "File" }).fill(file);
    await page.keyboard.press("Enter");
  }
  await page.getByText('There is a connection "local" already.').waitFor();
  expect(await studio.api.connections.list.query()).toMatchObject([
    { name: "local", file: join(folder, "clean.sqlite") },
  ]);
});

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
