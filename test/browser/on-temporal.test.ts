import { execFile } from "node:child_process";
import { generateKeyPairSync, sign } from "node:crypto";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { parse } from "csv-parse/sync";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { writeIn } from "../support/folders";
import { cellsOf, panelOf } from "../support/panel";
import { SLUICE } from "../support/studio";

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

test("a schedule is set from presets or cron, shows its next runs, and is kept with the webhook", async () => {
  const projectId = await session.studio.project([], "Monthly");
  const saved = () => session.studio.api.automation.get.query({ projectId });
  const page = await session.open(`/projects/${projectId}/automation`);
  const save = async () => {
    await page.getByRole("button", { name: "Save" }).click();
    await page.getByText("Saved", { exact: true }).waitFor();
  };
  const cadence = page.getByRole("combobox", { name: "Run" });
  await cadence.selectOption("Every month");
  await page.getByLabel("Day of the month").selectOption("3");
  await page.getByLabel("Time", { exact: true }).fill("07:30");
  await page.getByLabel("Time zone").selectOption("Asia/Tokyo");
  await page
    .getByRole("list", { name: "Next runs" })
    .getByText(/ 3, \d{4} at 7:30\sAM/)
    .nth(2)
    .waitFor();
  // No run is started here, so it is never called.
  const webhook = `${session.studio.origin}/hook`;
  await page.getByLabel("Address").fill(webhook);
  await save();
  expect(await saved()).toMatchObject({ schedule: { cron: "30 7 3 * *", timeZone: "Asia/Tokyo" }, webhook });
  await screenshot(page, "automation");
  await expectAccessible(page);

  await page.reload();
  expect(await cadence.inputValue()).toBe("month");
  await cadence.selectOption("By a cron expression");
  await page.getByLabel("Minute, hour, day").fill("0 25 * * *");
  await page.getByText("The schedule cannot be read").waitFor();
  await page.getByLabel("Minute, hour, day").fill("0 6 1 1,7 *");
  await page.getByText(/only in January and July/).waitFor();
  await save();
  expect((await saved()).schedule.cron).toBe("0 6 1 1,7 *");

  await cadence.selectOption("Never");
  await page.getByLabel("Address").clear();
  await save();
  expect(await saved()).toEqual({ schedule: null, webhook: null, onArrival: false, nextRuns: [] });
});

const STAFF = "name,region,salary\nAda,north,81000\nBen,south,71000\n";

test("a signed file arrives, starts its pipeline, and reaches a reader with a column masked", async () => {
  const { studio, folder } = session;
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const projectId = await studio.project(
    [
      { id: "raw", type: "read-raw", config: { source: "payroll" } },
      { id: "out", type: "zone", inputs: { table: "raw" } },
    ],
    "Staff list",
  );
  const page = await session.open(`/projects/${projectId}/automation`);
  await page.getByRole("switch", { name: "Start when new files arrive" }).check();
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByText("Saved", { exact: true }).waitFor();

  await page.getByRole("link", { name: "Zones", exact: true }).click();
  await page.getByText("Add a source to receive files.").waitFor();
  await screenshot(page, "zones empty");
  await page.getByRole("button", { name: "Add a source" }).click();
  await page.getByLabel("Name", { exact: true }).fill("payroll");
  await page.getByLabel("Public key, if").fill(publicKey.export({ type: "spki", format: "pem" }).toString());
  await screenshot(page, "zones source");
  await page.getByRole("button", { name: "Save" }).click();
  const signature = sign(null, Buffer.from(STAFF), privateKey);
  const files = {
    "staff.csv": STAFF,
    "staff.csv.sig": signature,
    "bonus.csv": STAFF.replace("81", "99"),
    "bonus.csv.sig": signature,
  };
  await page
    .locator("input[type=file]")
    .setInputFiles(
      Object.entries(files).map(([name, content]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) })),
    );
  await page.getByRole("row", { name: /bonus.csv.*altered after it was signed.*by upload.*Quarantined/ }).waitFor();

  const zoneCard = page
    .getByRole("list", { name: "Use-case zones" })
    .getByRole("link", { name: /staff.*2 rows.*Current/ });
  await zoneCard.click();
  await page.getByRole("button", { name: "Add a reader" }).click();
  await page.getByLabel("Reader", { exact: true }).fill("North office");
  await page.getByLabel("Only the rows where").fill("lambda x : x.region == 'north'");
  await page.getByRole("combobox", { name: "salary" }).selectOption("mask");
  await screenshot(page, "zones token");
  await page.getByRole("button", { name: "Make the token" }).click();
  const headers = { authorization: `Bearer ${await page.getByLabel("Token", { exact: true }).inputValue()}` };
  await screenshot(page, "zones token made");
  await page.getByRole("button", { name: "Done" }).click();
  expect(await (await studio.fetch("/delivery/staff.csv", { headers })).text()).toBe(
    "name,region,salary\nAda,north,***\n",
  );
  expect((await studio.fetch("/zones", { headers })).status).toBe(401);
  expect(await (await studio.fetch("/zones/download?zone=staff")).text()).toBe(STAFF);
  const { paths } = await (await studio.fetch("/openapi.json")).json();
  expect(Object.keys(paths)).toEqual(expect.arrayContaining(["/delivery/{zone}.{format}", "/read-tokens"]));

  // The command line shares the workspace's zones.
  const nodes = [
    { id: "raw", type: "read-raw" },
    {
      id: "out",
      type: "zone",
      inputs: { table: "raw" },
      config: { name: "headcount", storage: { kind: "virtual" }, query: "select count(*) as n from staff" },
    },
  ];
  writeIn(folder, "count.json", JSON.stringify({ version: 1, name: "Headcount", nodes }));
  await promisify(execFile)(process.execPath, [SLUICE, "run", join(folder, "count.json")]);
  expect(await (await studio.fetch("/zones/download?zone=headcount")).text()).toBe("n\n2\n");

  await studio.project([{ id: "staff", type: "read-zone", config: { name: "staff" } }], "Rota");
  await page.getByRole("radio", { name: "Landing" }).click();
  await page.getByText("A dashed line").waitFor();
  await screenshot(page, "zones");
  await expectAccessible(page);

  await page.getByRole("radio", { name: "Raw" }).click();
  await page.getByRole("button", { name: "1 version" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("dialog").getByRole("button", { name: "Download" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("staff.csv");
  await page.getByRole("button", { name: "Close" }).click();

  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.getByRole("link", { name: /^North office/ }).click();
  await page.getByText('"salary" masked').waitFor();
  await page.locator("html.dark").waitFor();
  await page.getByRole("button", { name: "Revoke" }).click();
  await page.getByRole("button", { name: "Revoke the token" }).click();
  await page.getByText("Revoked", { exact: true }).waitFor();
  expect((await studio.fetch("/delivery/staff.csv", { headers })).status).toBe(401);

  await page.getByRole("link", { name: /^Staff list/ }).click();
  const panel = await panelOf(page, "out", "Zones");
  await panel.getByRole("link", { name: "staff", exact: true }).waitFor();
});
