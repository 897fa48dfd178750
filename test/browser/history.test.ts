import { readFileSync } from "node:fs";
import type { Locator } from "playwright-core";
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
