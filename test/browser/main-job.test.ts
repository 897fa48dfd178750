import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { cellsOf, panelOf } from "../support/panel";

const session = studioInBrowser({ temporal: true });

const nodeOn = (page: Page, id: string) => page.getByRole("group", { name: `Node ${id}`, exact: true });
const heading = (page: Page, name: string | RegExp) => page.getByRole("heading", { name }).waitFor();

test("the studio opens on the example, on Temporal", async () => {
  const page = await session.open("/");
  await page.getByText("Temporal", { exact: true }).waitFor();
  await nodeOn(page, "sources")
    .getByText(/[\d,]+ rows/)
    .waitFor();
  expect(await page.getByRole("group", { name: /^Node / }).count()).toBe(6);
  await screenshot(page, "first screen");
  await expectAccessible(page);
});

test("from picking a folder, through the questions, to the download and a cell's origin", {
  timeout: 300_000,
}, async () => {
  cpSync("examples/customers/sources", join(session.folder, "exports"), { recursive: true });
  let page = await session.open("/projects");
  const click = (name: string, role: "button" | "link" = "button") =>
    page.getByRole(role, { name, exact: true }).click();
  await click("New project");
  await page.keyboard.type("Our customers\n");
  await click("Pick a studio folder");
  await click("exports");
  await page.getByRole("button", { name: /crm\.csv/ }).waitFor();
  await click("Use this folder");
  await nodeOn(page, "sources")
    .getByText(/[\d,]+ rows/)
    .waitFor();
  await click("Run");
  await nodeOn(page, "matches").getByText("Waiting").waitFor();

  const editor = new URL(page.url()).pathname;
  await page.close();
  page = await session.open(editor);
  await click("Answer questions", "link");
  await heading(page, /Which column does ".+" feed/);
  await page.keyboard.press("f");
  await heading(page, "Are these two records the same?");
  await page.keyboard.press("Enter");
  await page.getByText("1 answer saved").waitFor();
  await page.keyboard.press("f");
  await heading(page, /mean the same/);
  await page.keyboard.press("f");
  await heading(page, "The run is done");
  await click("Back to the pipeline", "link");

  const panel = await panelOf(page, "golden");
  await cellsOf(panel, 1).nth(1).click();
  await panel
    .getByRole("list", { name: "Values on offer" })
    .getByText(/crm|shop|helpdesk|events/)
    .first()
    .waitFor();
  await screenshot(page, "main job");

  await panel.getByRole("button", { name: "Download" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "CSV" }).click(),
  ]);
  const rows = (csv: string) => parse(csv, { bom: true, columns: true });
  const downloaded = rows(await text(await download.createReadStream()));
  expect(downloaded).toEqual(rows(readFileSync(join(session.folder, "output/our-customers.csv"), "utf8")));
  // The example's 1,449 records are of about 620 people.
  expect(downloaded.length).toBeGreaterThan(580);
  expect(downloaded.length).toBeLessThan(660);
});
