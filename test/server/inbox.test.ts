import { afterAll, beforeAll, expect, test } from "vitest";
import { node, numbers } from "../support/toy-nodes";
import { type ToyStudio, toyStudio } from "../support/toy-studio";

let studio: ToyStudio;
beforeAll(async () => {
  studio = await toyStudio();
});
afterAll(() => studio.close());

type Round = Awaited<ReturnType<ToyStudio["api"]["inbox"]["list"]>>[number];

function answer(round: Round, index: number, keep: boolean) {
  return studio.api.inbox.answer({ ...round, answers: [{ question: round.questions[index].id, answer: { keep } }] });
}

async function reopen(round: Round, index: number) {
  return (await studio.api.inbox.reopen({ ...round, questions: [round.questions[index].id] })).runId;
}

test("taking back an answer of an open round leaves its run as it is", async () => {
  const project = await studio.project(numbers("a", [1, 3]), node("review", "review", "a"));
  const run = await project.run();
  const round = await project.round();
  await answer(round, 0, false);

  expect(await reopen(round, 0)).toBe(run.id);
  expect(await project.round()).toEqual(round);
  await expect(studio.api.inbox.reopen({ ...round, questions: ["another"] })).rejects.toThrow("no such question");
});

test("the last answer can be taken back after the run has ended, and the result follows the new one", async () => {
  const project = await studio.project(
    numbers("a", [1, 2, 3]),
    node("review", "review", "a"),
    numbers("z", [], "review"),
  );
  await project.run();
  const round = await project.round();
  await answer(round, 0, true);
  await answer(round, 1, false);
  await studio.settled(round.runId, ["done"]);
  expect(await studio.numbersOf(round.runId, "z")).toEqual([1, 2]);

  const runId = await reopen(round, 1);
  expect((await studio.settled(runId)).statuses).toEqual({ a: "cached", review: "waiting" });
  const again = await project.round();
  expect(again).toMatchObject({ runId, result: round.result, open: 1 });
  expect(again.questions.map((asked) => asked.answer)).toEqual([{ keep: true }, null]);

  await answer(again, 1, true);
  await studio.settled(runId, ["done"]);
  expect(await studio.numbersOf(runId, "z")).toEqual([1, 2, 3]);
});

test("going back withdraws the next round, and leaves another branch's round alone", async () => {
  const project = await studio.project(
    numbers("a", [1, 3, 5]),
    node("first", "review", "a"),
    numbers("b", [7, 9, 11]),
    node("second", "review", "b"),
  );
  const run = await project.run();
  const roundAt = async (id: string) => (await studio.api.inbox.list(project)).find((round) => round.node === id);
  const [first, second] = [await roundAt("first"), await roundAt("second")];
  await answer(second, 0, false);
  await answer(first, 0, true);
  await answer(first, 1, true);
  await studio.relayUntil(async () => (await roundAt("first")).open === 1, "the next round");

  const runId = await reopen(first, 1);
  await studio.settled(run.id, ["cancelled"]);
  await studio.settled(runId, ["waiting"]);
  expect(await studio.api.inbox.list(project)).toHaveLength(2);
  expect(await roundAt("first")).toMatchObject({ runId, result: first.result, open: 1 });
  expect(await roundAt("second")).toMatchObject({ runId, result: second.result, open: 1 });
});

test("finishing is taken back for one node, though another finished on the same input", async () => {
  const project = await studio.project(numbers("a", [1]), node("first", "review", "a"), node("second", "review", "a"));
  const run = await project.run();
  const [first, second] = await studio.api.inbox.list(project);
  const { question } = await studio.api.inbox.finish(first);
  await studio.api.inbox.finish(second);
  await studio.settled(run.id, ["done"]);

  const { runId } = await studio.api.inbox.reopen({ ...first, questions: [question] });
  expect((await studio.settled(runId)).statuses).toMatchObject({ [first.node]: "waiting", [second.node]: "cached" });
  expect(await studio.api.decisions.list({ projectId: project.projectId })).toMatchObject([
    { node: second.node, verdict: "Left to Sluice" },
  ]);
});

test("a round of `sluice run`, which the studio's folder does not confine, is neither reopened nor taken back", async () => {
  const { projectId, run, round } = await studio.project(numbers("a", [1]), node("review", "review", "a"));
  await run();
  const asked = await round();
  await answer(asked, 0, true);
  await studio.settled(asked.runId, ["done"]);
  await studio.db.project.updateMany({ where: { id: projectId }, data: { file: "../../elsewhere/pipeline.json" } });
  await studio.db.run.updateMany({ where: { projectId }, data: { trigger: "command" } });

  await expect(reopen(asked, 0)).rejects.toThrow("no such project");
  const question = asked.questions[0].id;
  await expect(studio.api.decisions.remove({ projectId, question })).rejects.toThrow("no such project");
  expect(await studio.db.run.count({ where: { projectId } })).toBe(1);
  expect(await studio.db.decision.count({ where: { projectId } })).toBe(1);
});
