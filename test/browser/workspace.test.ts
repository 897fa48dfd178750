import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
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
  await page.getByText(folder, { exact: true }).waitFor();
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
  await page.getByRole("button", { name: "Test" }).click();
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
