import { expect, test } from "vitest";
import { times } from "@/scripts/schemas/values";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { writeIn } from "../support/folders";
import { panelOf } from "../support/panel";

const browser = studioInBrowser();
const PATIENT = { timeout: 60_000 };

function project(questions: number) {
  const files = {
    apiaries: ["id,name,email", ...times(14, (n) => `${n + 1},Meadow ${n},keeper${n}@example.com`)],
    hives: ["code,apiary_id,frames", ...times(40, (n) => `HV-${100 + n},${1 + (n % 12)},${8 + (n % 4)}`)],
    checks: [
      "hive,day,weight,col4",
      ...times(120, (n) => `hv-${100 + (n % 37)},2024-05-${10 + (n % 19)},${20 + (n % 23)}.5,${1 + (n % 14)}`),
    ],
  };
  for (const [name, lines] of Object.entries(files)) writeIn(browser.folder, `bees/${name}.csv`, lines.join("\n"));
  return browser.studio.project([
    { id: "bees", type: "read-folder", config: { path: "bees" }, position: { x: 0, y: 0 } },
    { id: "profile", type: "profile", inputs: { tables: "bees" }, position: { x: 280, y: 0 } },
    {
      id: "joins",
      type: "find-joins",
      inputs: { tables: "bees" },
      config: { questions },
      position: { x: 280, y: 170 },
    },
  ]);
}

test("profiles are drawn, and a join that is rejected on its tab stays rejected", async () => {
  const projectId = await project(0);
  await browser.studio.run(projectId);
  const page = await browser.open(`/projects/${projectId}`);

  const profile = await panelOf(page, "profile");
  await profile.getByRole("row", { name: /email.*Email address/ }).waitFor();
  await profile.getByRole("button", { name: "Table: apiaries" }).click();
  await page.getByRole("option", { name: /checks/ }).click();
  await profile.getByRole("row", { name: /hive.*a-999/ }).waitFor();
  await screenshot(page, "profile tables");
  await expectAccessible(page);

  const panel = await panelOf(page, "joins");
  const line = panel.getByRole("list", { name: "Joins" }).getByRole("button", { name: /checks hive/ });
  await line.click();
  await panel.getByText(/All of its 37 values are among the 40 in "hives", ignoring case/).waitFor();
  await panel.getByRole("table", { name: "Evidence" }).waitFor();
  await screenshot(page, "joins");
  await expectAccessible(page);

  await panel.getByRole("button", { name: "Reject", exact: true }).click();
  await panel.getByText("Counts from the next run.").waitFor();
  await panel.getByRole("button", { name: "Run up to here" }).click();
  await panel.getByText("Counts from the next run.").waitFor({ state: "detached" });
  await expect.poll(() => line.textContent(), PATIENT).toContain("Rejected");
  await panel.getByRole("button", { name: "Take back" }).click();
  await expect.poll(() => line.textContent(), PATIENT).not.toContain("Rejected");
});

test("a doubtful join is asked about in the inbox", async () => {
  const projectId = await project(3);
  await browser.studio.run(projectId, { review: true });
  const page = await browser.open(`/inbox?project=${projectId}`, "dark");
  const prompt = page.getByRole("heading", { name: "Does col4 in checks refer to id in apiaries?" });
  await prompt.waitFor();
  await screenshot(page, "join question");
  await expectAccessible(page);
  await page.keyboard.press("y");
  await expect
    .poll(
      async () => (await browser.studio.api.decisions.list.query({ projectId })).map(({ answer }) => answer),
      PATIENT,
    )
    .toEqual([{ join: true }]);
});
