import { execFile } from "node:child_process";
import { generateKeyPairSync, sign } from "node:crypto";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { writeIn } from "../support/folders";
import { panelOf } from "../support/panel";
import { SLUICE } from "../support/studio";

const session = studioInBrowser({ temporal: true });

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
  await screenshot(page, "zones dark");
  await page.getByRole("button", { name: "Revoke" }).click();
  await page.getByRole("button", { name: "Revoke the token" }).click();
  await page.getByText("Revoked", { exact: true }).waitFor();
  expect((await studio.fetch("/delivery/staff.csv", { headers })).status).toBe(401);

  await page.getByRole("link", { name: /^Staff list/ }).click();
  const panel = await panelOf(page, "out", "Zones");
  await panel.getByRole("link", { name: "staff", exact: true }).waitFor();
  await screenshot(page, "zone node");
});
