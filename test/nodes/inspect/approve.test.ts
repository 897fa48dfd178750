import { expect, test } from "vitest";
import type { Decision } from "@/core/question";
import { approvalQuestion } from "@/nodes/inspect/approve/questions";
import { decision, Lab } from "../../support/lab";
import { SALES } from "../../support/sales";

async function answered(answer: Decision["answer"]) {
  const lab = new Lab();
  const table = await lab.table("sales", SALES);
  const waiting = await lab.run("approve", { inputs: { table }, questionsLeft: 9 });
  const decisions = [decision(approvalQuestion, waiting.questions[0].subject, answer)];
  const again = (questionsLeft: number, given = table) =>
    lab.run("approve", { inputs: { table: given }, decisions, questionsLeft });
  return { lab, waiting, again };
}

test("lets no row through before a yes, and then needs no review", async () => {
  const { waiting, again } = await answered({ approved: true });
  expect(waiting.table().rows).toBe(0);
  expect(waiting.questions).toMatchObject([{ detail: { rows: 5 }, suggestion: { approved: false } }]);
  expect(await (await again(0)).rows()).toEqual(SALES);
});

test("needs a new sign-off for a changed table, and fails if it may not ask", async () => {
  const { lab, again } = await answered({ approved: true });
  const changed = await lab.table("sales", SALES.slice(1));
  expect((await again(9, changed)).questions).toHaveLength(1);
  await expect(again(0, changed)).rejects.toThrow("needs a person's sign-off");
});

test("fails with the note of a refusal", async () => {
  const { again } = await answered({ approved: false, note: "March is missing." });
  await expect(again(9)).rejects.toThrow('"sales" was not approved: March is missing.');
});

test("goes on waiting when skipped", async () => {
  const result = await (await answered(null)).again(9);
  expect([result.questions.length, result.table().rows]).toEqual([1, 0]);
});
