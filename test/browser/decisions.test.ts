import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { conflictingSources } from "../support/review";

const session = studioInBrowser();

async function decidedProject(name: string) {
  const { studio } = session;
  const projectId = await studio.project(conflictingSources(session.folder, name), name);
  await studio.run(projectId);
  const [round] = await studio.api.inbox.list.query({ projectId });
  await studio.api.inbox.answer.mutate({
    ...round,
    answers: round.questions.map(({ id, suggestion }) => ({ question: id, answer: suggestion })),
  });
  await studio.settled(round.runId, ["done"]);
  return projectId;
}

async function exported(page: Page, format: string) {
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: `Export ${format}` }).click();
  return readFileSync(await (await download).path(), "utf8");
}

test("decisions are searched, changed and taken back, which makes their node stale", async () => {
  const projectId = await decidedProject("Changed");
  const stale = async () => (await session.studio.api.canvas.state.query({ projectId })).steps.golden.stale;
  const page = await session.open(`/projects/${projectId}/decisions`);
  await page.getByRole("heading", { name: "3 decisions" }).waitFor();
  await screenshot(page, "decisions");
  await expectAccessible(page);
  await page.getByRole("searchbox").fill("hull TESTER");
  await page.getByRole("heading", { name: "1 of 3 decisions" }).waitFor();
  await page.getByRole("searchbox").clear();
  await page.getByRole("combobox", { name: "Kind" }).selectOption("Variant spellings");
  expect(await stale()).toBeNull();

  await page.getByRole("button", { name: "Change" }).click();
  await page.getByRole("button", { name: 'Write "Street"', pressed: true }).waitFor();
  await screenshot(page, "decision changed");
  await page.keyboard.press("n");
  await page.getByRole("cell", { name: "Keep apart" }).waitFor();
  expect(await stale()).toBe("decisions");

  await page.getByRole("button", { name: "Take back" }).click();
  await page.getByRole("heading", { name: "2 decisions" }).waitFor();
  await page.getByRole("button", { name: "Undo" }).click();
  await page.getByRole("cell", { name: "Keep apart" }).waitFor();
});

test("a cell set by hand can be changed, and the exports say who and when, with no formula", async () => {
  const projectId = await session.studio.project([], "Exported");
  const page = await session.open(`/projects/${projectId}/decisions`);
  await page.getByRole("heading", { name: "0 decisions" }).waitFor();
  expect(await exported(page, "CSV")).toBe("decided_at,decided_by,node,kind,about,verdict,question,subject,answer\n");

  const subject = { entity: "e1", column: "=SUM(A1)" };
  await session.studio.api.decisions.set.mutate({
    projectId,
    node: "golden",
    kind: "cell",
    subject,
    answer: { value: "Bern" },
  });
  await page.reload();
  await page.getByRole("button", { name: "Change" }).click();
  await page.getByRole("textbox", { name: "Another value" }).fill("Zürich, ZH");
  await page.keyboard.press("Enter");
  await page.getByRole("cell", { name: "Zürich, ZH" }).waitFor();

  const [decision] = JSON.parse(await exported(page, "JSON"));
  expect(decision).toMatchObject({ subject, answer: { value: "Zürich, ZH" }, decidedBy: "tester" });
  expect(parse(await exported(page, "CSV"), { columns: true, bom: true })).toMatchObject([
    { about: "'=SUM(A1) of e1", verdict: '"Zürich, ZH"', decided_by: "tester", decided_at: decision.decidedAt },
  ]);
});
