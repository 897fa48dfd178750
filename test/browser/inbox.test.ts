import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import type { Page } from "playwright-core";
import { afterEach, expect, test } from "vitest";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { writeIn } from "../support/folders";
import { conflictingSources } from "../support/review";

const session = studioInBrowser();
const PATIENTLY = { timeout: 60_000 };

// Otherwise one test's approvals would answer the next one's questions.
afterEach(async () => {
  const { projects } = session.studio.api;
  for (const { id, deletedAt } of await projects.list.query())
    if (!deletedAt) await projects.remove.mutate({ projectId: id });
});

async function waitingInbox(name: string, nodes: object[], colorScheme?: "dark") {
  const projectId = await session.studio.project(nodes, name);
  expect((await session.studio.run(projectId)).status).toBe("waiting");
  const page = await session.open(`/inbox?project=${projectId}`, colorScheme);
  await page.getByText(/^1 of \d+$/).waitFor();
  const verdicts = async () =>
    (await session.studio.api.decisions.list.query({ projectId })).map(({ verdict }) => verdict).sort();
  return { page, projectId, verdicts };
}

function heading(page: Page, name: string | RegExp) {
  return page.getByRole("heading", { name }).waitFor();
}

/** Waits for the question at this place in its round, ready for an answer. */
async function at(page: Page, place: string) {
  await page.getByText(place, { exact: true }).waitFor();
  await page.getByRole("button", { name: "Skip", exact: true, disabled: false }).waitFor();
}

const golden = (name: string) => readFileSync(join(session.folder, name, "golden.csv"), "utf8");

test("a round is answered from the keyboard, and its last answer undone after the run has ended", async () => {
  const { page, projectId, verdicts } = await waitingInbox("Keys", conflictingSources(session.folder, "keys"));
  await heading(page, "Which city is right?");
  await screenshot(page, "inbox value");
  await expectAccessible(page);
  // Letters typed in a field are text, though S, E, F and A are keys.
  await page.getByRole("textbox", { name: "Another value" }).pressSequentially("Seaford");
  await page.keyboard.press("Enter");
  await at(page, "2 of 3");
  await expect.poll(verdicts, PATIENTLY).toEqual(['"Seaford"']);
  await page.keyboard.press("s");
  await heading(page, 'Do "St" and "Street" mean the same?');
  await screenshot(page, "inbox spelling");
  await page.keyboard.press("y");
  await heading(page, "The run is done");
  await screenshot(page, "inbox done");
  expect(golden("keys")).toMatch(/Seaford[\s\S]*Orchard Street/);

  await page.keyboard.press("u");
  await at(page, "3 of 3");
  expect(await verdicts()).toEqual(['"Seaford"', "Skipped"]);
  await page.keyboard.press("r");
  await heading(page, "The run is done");
  expect(golden("keys")).toContain("Orchard St,");
  expect(await page.getByRole("link", { name: "Back to the pipeline" }).getAttribute("href")).toBe(
    `/projects/${projectId}`,
  );
});

test("an answer is changed and undone step by step, and what is saved outlives the page", async () => {
  const { page, verdicts } = await waitingInbox("Changes", conflictingSources(session.folder, "changes"));
  await page.keyboard.press("e");
  await at(page, "2 of 3");
  await page.keyboard.press("ArrowLeft");
  await page.getByRole("button", { name: "Leave it empty", pressed: true }).waitFor();
  await page.keyboard.press("s");
  await expect.poll(verdicts, PATIENTLY).toEqual(["Skipped"]);
  await page.keyboard.press("Control+z");
  await at(page, "1 of 3");
  expect(await verdicts()).toEqual(["Empty"]);
  await page.keyboard.press("u");
  await expect.poll(verdicts, PATIENTLY).toEqual([]);

  await at(page, "1 of 3");
  await page.keyboard.press("Enter");
  await page.getByText("1 answer saved").waitFor();
  await page.reload();
  await at(page, "2 of 3");
  expect(await verdicts()).toHaveLength(1);
});

test("many suggestions are accepted at once, and the rest left to the machine", async () => {
  const { page, verdicts } = await waitingInbox("Many", conflictingSources(session.folder, "many"));
  await page.keyboard.press("a");
  await page.getByRole("checkbox").first().uncheck();
  await screenshot(page, "inbox many");
  await page.getByRole("button", { name: "Accept 2 suggestions" }).click();
  await page.getByText("2 answers saved").waitFor();
  await at(page, "1 of 3");
  await page.keyboard.press("f");
  await heading(page, "The run is done");
  expect(await verdicts()).toEqual([expect.any(String), "Left to Sluice", 'Write "Street"']);

  await page.keyboard.press("u");
  await page.keyboard.press("u");
  await expect.poll(verdicts, PATIENTLY).toEqual([]);
  await at(page, "2 of 3");
});

test("an answer that cannot be saved says so, and its question comes back", async () => {
  const { page, verdicts } = await waitingInbox("Lost", conflictingSources(session.folder, "lost"));
  await page.route("**/inbox.answer", (route) => route.abort());
  await page.keyboard.press("1");
  await page.getByText("That was not saved.").waitFor();
  await at(page, "1 of 3");
  expect(await verdicts()).toEqual([]);
});

test("the example is reviewed round after round: columns, pairs of records, then an audit", async () => {
  cpSync(join(import.meta.dirname, "../../examples/customers/sources"), join(session.folder, "customers"), {
    recursive: true,
  });
  const { page, projectId } = await waitingInbox(
    "Customers",
    [
      { id: "sources", type: "read-folder", config: { path: "customers" } },
      { id: "matches", type: "match-schemas", inputs: { sources: "sources" }, config: { questions: 1 } },
      { id: "mapped", type: "map-to-target", inputs: { sources: "sources", matches: "matches" } },
      { id: "entities", type: "resolve-entities", inputs: { records: "mapped" } },
      { id: "audit", type: "evaluate-matches", inputs: { records: "entities" }, config: { questions: 2 } },
    ],
    "dark",
  );
  const answers = async (kind: string) =>
    (await session.studio.api.decisions.list.query({ projectId, kind })).map(({ answer }) => answer).reverse();
  await page.setViewportSize({ width: 1280, height: 720 });
  await heading(page, /Which column does ".+" feed/);
  await expectAccessible(page);
  await page.keyboard.press("n");
  await heading(page, /^Working on/);

  await heading(page, "Are these two records the same?");
  await page.getByText(/estimated that \d+–\d+% of its matches are right/).waitFor();
  await page.getByRole("table", { name: "Evidence" }).getByText("Chance of a match").waitFor();
  await page.getByRole("table", { name: "The two records" }).locator("mark").first().waitFor();
  await screenshot(page, "inbox pair");
  await expectAccessible(page);
  await page.keyboard.press("y");
  await page.keyboard.press("n");
  await page.getByText("2 answers saved").waitFor();
  expect(await answers("pair")).toEqual([{ match: true }, { match: false }]);
  await page.keyboard.press("f");

  await heading(page, "Were these two records rightly merged?");
  expect(await page.getByText(/Suggested|Accept|Chance of a match/).count()).toBe(0);
  await screenshot(page, "inbox audit");
  await page.keyboard.press("y");
  await page.keyboard.press("y");
  await heading(page, "The run is done");
  const [run] = await session.studio.api.runs.list.query({ projectId });
  const signOff = await (await session.studio.fetch(`/runs/${run.id}/sign-off`)).text();
  expect(signOff).toMatch(/100% \(95% interval: [\d.]+% to 100%\)/);
  expect([await answers("column"), await answers("audit")]).toEqual([
    [{ target: null }],
    [{ match: true }, { match: true }],
  ]);
});

test("a table is looked through and refused with a note, then approved after all", async () => {
  writeIn(
    session.folder,
    "gate/prices.csv",
    `item,price\n${Array.from({ length: 500 }, (_, n) => `item ${n},${n}\n`).join("")}`,
  );
  const { page } = await waitingInbox("Gate", [
    { id: "prices", type: "read-file", config: { path: "gate/prices.csv" } },
    { id: "gate", type: "approve", inputs: { table: "prices" }, config: { request: "Are these this year's prices?" } },
    { id: "out", type: "write-file", inputs: { table: "gate" }, config: { path: "gate/out.csv" } },
  ]);
  await page.getByRole("searchbox", { name: "Search rows" }).fill("item 49");
  await page.getByRole("gridcell", { name: "item 499" }).waitFor();
  expect(await page.getByRole("button", { name: /Skip|Accept|Finish/ }).count()).toBe(0);
  await screenshot(page, "inbox approval");
  await page.getByRole("textbox", { name: "Note" }).fill("They are last year's.");
  await page.getByRole("button", { name: "Refuse" }).click();
  await heading(page, "The run failed");
  await page.getByText("was not approved: They are last year's.").waitFor();
  expect(existsSync(join(session.folder, "gate/out.csv"))).toBe(false);

  await page.getByRole("button", { name: "Undo" }).click();
  await page.getByRole("button", { name: "Approve" }).click();
  await heading(page, "The run is done");
  expect(readFileSync(join(session.folder, "gate/out.csv"), "utf8")).toContain("item 499");
});

test("one list holds every project's rounds, with their count in the header", async () => {
  for (const name of ["North", "South"])
    await session.studio.run(await session.studio.project(conflictingSources(session.folder, name), name));
  const open = await session.studio.api.inbox.count.query();
  const page = await session.open("/inbox");
  await page.getByRole("link", { name: `Inbox ${open}` }).waitFor();
  await page.getByRole("button", { name: /North/ }).click();
  await page.getByRole("link", { name: "North" }).waitFor();
  await screenshot(page, "inbox list");
  await page.keyboard.press("f");
  await page.getByRole("link", { name: `Inbox ${open - 3}` }).waitFor();
  await page.getByRole("button", { name: /South/ }).first().click();
  await page.getByRole("link", { name: "South" }).waitFor();
});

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
