import { createHash } from "node:crypto";
import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { writeIn } from "../support/folders";
import { conflictingSources } from "../support/review";

const session = studioInBrowser();

function members(query: string, position = { x: 0, y: 0 }) {
  return [
    { id: "members", type: "read-file", config: { path: "members.csv", key: "id" }, position },
    { id: "chosen", type: "sql", inputs: { tables: "members" }, config: { query } },
  ];
}

async function edit(projectId: string, nodes: object[]) {
  const { revision, pipeline } = await session.studio.api.projects.pipeline.query({ projectId });
  await session.studio.api.projects.save.mutate({
    projectId,
    base: revision,
    pipeline: { ...pipeline, nodes } as never,
  });
}

const words = async (locator: Locator) => (await locator.innerText()).replace(/\s+/g, " ");

test("runs are listed with their revisions, show their logs, and are compared row by row", async () => {
  const { studio } = session;
  writeIn(session.folder, "members.csv", "id,name,city\n1,Ada,Leeds\n2,Bo,Hull\n3,Cy,York\n");
  const projectId = await studio.project(members("select name from members"), "Members");
  const first = await studio.run(projectId);
  await edit(projectId, members("select nickname from members"));
  await studio.run(projectId);
  writeIn(session.folder, "members.csv", "id,name,city\n1,Ada,Leeds\n2,Bo,Bath\n4,Di,Ely\n5,Ed,Rye\n");
  await edit(projectId, members("select name, city from members", { x: 9, y: 9 }));
  await studio.run(projectId);

  const page = await session.open(`/projects/${projectId}/runs`);
  const runs = page.getByRole("navigation", { name: "Runs" }).getByRole("button");
  await runs.filter({ hasText: /Failed.*Revision 2/ }).click();
  await page.getByRole("log", { name: "Log of chosen" }).getByText("nickname").first().waitFor();
  await page.getByRole("region", { name: "Timeline" }).getByText("The run failed.").waitFor();
  await screenshot(page, "run");
  await expectAccessible(page);

  await runs.first().click();
  await page.getByRole("link", { name: "Revision 3" }).waitFor();
  await page.getByRole("combobox", { name: "Compare with" }).selectOption(first.id);
  const row = page.getByRole("table", { name: "Nodes compared" }).getByRole("row", { name: /^members/ });
  await row.getByText("2 added").waitFor();
  expect(await words(row)).toMatch(/3 4 2 added 1 removed 1 changed/);
  expect(await words(page.getByRole("list", { name: "Changes to the pipeline" }))).toMatch(
    /^chosen Changed Query select name from members select name, city from members 1 item moved/,
  );
  await row.getByRole("button").click();
  expect(await words(page.getByRole("listitem").filter({ hasText: "Hull" }))).toBe("members 2 Hull Bath");
  await screenshot(page, "runs compared");
  await expectAccessible(page);
});

test("a waiting run is cancelled from its page, and only then has a sign-off page", async () => {
  const projectId = await session.studio.project(conflictingSources(session.folder, "cancelled"));
  const run = await session.studio.run(projectId);
  expect((await session.studio.fetch(`/runs/${run.id}/sign-off`)).status).toBe(400);
  const page = await session.open(`/projects/${projectId}/runs`);
  await page.getByRole("link", { name: "Answer its questions" }).waitFor();
  await page.getByRole("button", { name: "Cancel the run" }).click();
  await page.getByRole("row", { name: /^out.*Not reached/ }).waitFor();

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download the sign-off page" }).click();
  expect((await download).suggestedFilename()).toMatch(/^Test sign-off [\d-]+\.html$/);
  expect(readFileSync(await (await download).path(), "utf8")).toContain(
    "This run was cancelled, so the delivery is not complete.",
  );
});

test("any two revisions are compared, and an old one is restored", async () => {
  const { studio } = session;
  const projectId = await studio.project(members("select 1"), "Revised");
  await edit(projectId, members("select 2"));
  for (let x = 1; x <= 45; x++) await edit(projectId, members("select 2", { x, y: 0 }));
  await edit(projectId, members("select 2").slice(0, 1));

  const page = await session.open(`/projects/${projectId}`, "dark");
  await page.getByRole("link", { name: "Revisions" }).click();
  const changes = page.getByRole("list", { name: "Changes to the pipeline" });
  await changes.getByText("Removed a node: SQL").waitFor();
  expect(await page.getByRole("button", { name: "Restore" }).isDisabled()).toBe(true);
  await page.getByRole("button", { name: "Revision 47" }).click();
  await page.getByRole("heading", { name: "Revision 47", exact: true }).waitFor();
  await page.getByRole("combobox", { name: "Compare with" }).selectOption("1");
  await changes.getByText("Changed Query").waitFor();
  expect(await changes.getByRole("listitem").count()).toBe(2);
  await screenshot(page, "revisions");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Show earlier revisions" }).click();
  await page.getByRole("button", { name: "Created the project" }).click();
  await page.getByRole("heading", { name: "Revision 1", exact: true }).waitFor();
  await page.getByRole("button", { name: "Restore" }).click();
  await page.getByRole("heading", { name: "Revision 49 Current" }).waitFor();
  expect((await studio.api.projects.pipeline.query({ projectId })).pipeline.nodes).toEqual(members("select 1"));
  const answer = await studio.fetch(`/projects/${projectId}/revisions/49/comparison?against=1`);
  expect(await answer.json()).toEqual({ changes: [], moved: 0 });
  await page.getByRole("link", { name: "Pipeline", exact: true }).click();
  await page.getByRole("application").getByText("chosen", { exact: true }).waitFor();
});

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
