import { expect, test } from "vitest";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { editorOf, eventually, openEditor } from "../support/editor";
import { writeIn } from "../support/folders";
import { conflictingSources } from "../support/review";

const browser = studioInBrowser();

function patients(name: string, heading: string) {
  const rows = Array.from({ length: 46 }, (_, n) => `p${n}@example.org,${n % 15 ? 20 + n : 999},ward ${n % 4}`);
  writeIn(browser.folder, `${name}.csv`, [heading, ...rows, ...rows.slice(1, 5), ""].join("\n"));
  return { id: name, type: "read-file", config: { path: `${name}.csv` } };
}

test("a next step is added into the link and undone, and the pipeline is offered for a like file", async () => {
  const out = { id: "out", type: "write-file", inputs: { table: "march" }, config: { path: "march-clean.csv" } };
  const editor = await openEditor(browser, [patients("march", "email,age,ward"), out]);
  await editor.select("march");
  const steps = editor.settings.getByRole("list", { name: "Next steps" });
  await steps.getByText("8% of rows are exact copies of another.").waitFor();
  await editor.settings.getByRole("button", { name: /for what comes next$/ }).click();
  await screenshot(editor.page, "next steps");
  await expectAccessible(editor.page);

  const add = steps.getByRole("listitem").filter({ hasText: '"age" holds "999" in 4 rows.' }).getByRole("button");
  await add.press("Enter");
  await editor.savedNode("out").toMatchObject({ inputs: { table: "find_disguised_missing" } });
  await editor.page.keyboard.press("ControlOrMeta+z");
  await editor.savedIds().toEqual(["march", "out"]);
  await editor.page.keyboard.press("ControlOrMeta+Shift+z");
  await editor.savedNode("find_disguised_missing").toMatchObject({ config: { columns: ["age"] } });
  await browser.studio.run(editor.projectId, { review: false });

  const next = await editorOf(browser, await browser.studio.project([patients("april", "E-mail,Age,Ward")]), "dark");
  await next.select("april");
  await next.settings.getByText("2 nodes, 2 changes").click();
  await screenshot(next.page, "done before");
  await expectAccessible(next.page);
  await next.button("Add the nodes of Test").click();
  await next
    .savedNode("find_disguised_missing")
    .toMatchObject({ inputs: { table: "april" }, config: { columns: ["Age"] } });
  await next.savedNode("out").toMatchObject({ config: { path: "april-clean.csv" } });
  await screenshot(next.page, "done before, added");
});

test("a reused answer says where it is from, and can be revoked", async () => {
  const { studio, folder } = browser;
  const first = await studio.project(conflictingSources(folder, "north"), "North");
  await studio.run(first);
  const [round] = await studio.api.inbox.list.query({ projectId: first });
  const answers = round.questions.map(({ id, suggestion }) => ({ question: id, answer: suggestion }));
  await studio.api.inbox.answer.mutate({ ...round, answers });
  const projectId = await studio.project(conflictingSources(folder, "south"), "South");
  await studio.run(projectId);
  expect(await studio.api.inbox.count.query()).toBe(2);

  const page = await browser.open(`/projects/${projectId}/decisions`);
  await page.getByRole("row", { name: /Reused From North/ }).waitFor();
  await screenshot(page, "reused decision");
  await page.getByRole("button", { name: "Revoke" }).click();
  await page.getByRole("heading", { name: "0 decisions" }).waitFor();
  await studio.run(projectId);
  await eventually(() => studio.api.inbox.count.query()).toBe(3);
});
