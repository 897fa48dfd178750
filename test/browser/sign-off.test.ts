import { createHash } from "node:crypto";
import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { writeIn } from "../support/folders";
import { conflictingSources } from "../support/review";

const session = studioInBrowser();
const EXAMPLE = join(import.meta.dirname, "../../examples/customers");

async function rowsIn(page: Page, section: string) {
  return (await page.getByRole("region", { name: section }).getByRole("row").allInnerTexts()).map((row) =>
    row.replace(/\s+/g, " ").trim(),
  );
}

async function figures(page: Page) {
  const [names, values] = [
    await page.getByRole("term").allInnerTexts(),
    await page.getByRole("definition").allInnerTexts(),
  ];
  return Object.fromEntries(names.map((name, index) => [name, Number(values[index].replace(",", ""))]));
}

test("accounts for every row of a delivery, and says what changed since the last run", async () => {
  const { studio, folder } = session;
  cpSync(join(EXAMPLE, "sources"), join(folder, "sources"), { recursive: true });
  const projectId = await studio.project(
    JSON.parse(readFileSync(join(EXAMPLE, "pipeline.json"), "utf8")).nodes,
    "Customers",
  );
  await studio.run(projectId, { review: false });
  const crm = join(folder, "sources/crm.csv");
  const known = readFileSync(crm, "utf8").trim().split("\n").length - 1;
  appendFileSync(crm, "C-1,Ione Vasquez,ione@example.com,,,Boise,ID,83702,1990-01-01,2024-01-01\n");
  appendFileSync(crm, "C-2,too,many,cells,,,,,,,in,this,row\n");
  await studio.run(projectId, { review: false });

  const runs = await session.open(`/projects/${projectId}/runs`);
  const opened = runs.context().waitForEvent("page");
  await runs.getByRole("link", { name: "Sign-off page", exact: true }).click();
  const page = await opened;
  await page.getByRole("heading", { name: "Customers" }).waitFor();
  await page.setViewportSize({ width: 1100, height: 2200 });
  await screenshot(page, "sign-off");
  await expectAccessible(page);

  const written = readFileSync(join(folder, "output/customers.csv"));
  const shown = await figures(page);
  expect(shown).toMatchObject({ Rejected: 1, "Rows out": written.toString().trim().split("\n").length - 1 });
  expect(shown["Duplicates found"]).toBeGreaterThan(0);
  expect(shown["Rows in"]).toBe(shown.Rejected + shown["Duplicates found"] + shown["Rows out"]);
  expect(await rowsIn(page, "Files delivered")).toContain(
    `output/customers.csv out ${createHash("sha256").update(written).digest("hex")}`,
  );
  expect(await rowsIn(page, "Rows in, by source")).toContain(`crm sources ${known + 2} 1 ${known + 1}`);
  expect((await rowsIn(page, "Rejects"))[1]).toMatch(new RegExp(`^crm .+ ${known + 3} 1$`));
  expect(await rowsIn(page, "Since the last run")).toContain(`crm 1 0 0 ${known}`);
});

test("shows users' text as text, lists the decisions as they stood, and owns up to what is gone", async () => {
  const { studio, folder } = session;
  const name = '</title><b>"Q1" & Q2</b>';
  const projectId = await studio.project(conflictingSources(folder, "text"), name);
  const run = await studio.run(projectId);
  const [
    {
      questions: [first],
    },
  ] = await studio.api.inbox.list.query({ projectId });
  await studio.api.inbox.answer.mutate({
    runId: run.id,
    node: "golden",
    answers: [{ question: first.id, answer: { value: "<b>Ely</b>" } }],
  });
  await studio.api.inbox.finish.mutate({ runId: run.id, node: "golden" });
  await studio.settled(run.id, ["done"]);
  const decide = (kind: string) =>
    studio.api.decisions.set.mutate({
      projectId,
      node: "golden",
      kind,
      subject: first.subject,
      answer: { value: "Later" },
    });
  await decide("cell");

  const page = await session.open(`/api/runs/${run.id}/sign-off`);
  expect(await page.title()).toBe(`Sign-off: ${name}`);
  expect(await page.locator("b, script, [src], [href]").count()).toBe(0);
  expect((await rowsIn(page, "Decisions")).slice(1)).toEqual([
    expect.stringContaining("Left to Sluice tester"),
    expect.stringContaining('"<b>Ely</b>" tester'),
  ]);
  expect(await page.getByText("changed or taken back").count()).toBe(0);

  await decide("value");
  await page.reload();
  await page.getByText('Decisions for "golden" were changed or taken back after this run.').waitFor();
  expect(await page.getByText('"Later"').count()).toBe(0);

  await studio.api.cache.cleanUp.mutate({ everything: true });
  await page.reload();
  await page.getByText("have been cleared from the cache").waitFor();
  expect((await figures(page))["Rows in"]).toBeNaN();
});

test("rows that a later node sets aside count as rejected", async () => {
  writeIn(session.folder, "ages.csv", "name,age\nAda,36\nBo,old\nCy,51\n");
  const projectId = await session.studio.project([
    { id: "ages", type: "read-file", config: { path: "ages.csv" } },
    {
      id: "parsed",
      type: "parse",
      inputs: { table: "ages" },
      config: { columns: [{ column: "age", as: "number" }], onFailure: "set-aside" },
    },
  ]);
  const page = await session.open(`/api/runs/${(await session.studio.run(projectId)).id}/sign-off`);
  expect(await figures(page)).toMatchObject({ "Rows in": 3, Rejected: 1, "Rows out": 2 });
  expect(await rowsIn(page, "Rejects")).toContain("parsed 1");
});
