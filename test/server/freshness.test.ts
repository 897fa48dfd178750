import { expect, onTestFinished, test } from "vitest";
import { node, numbers } from "../support/toy-nodes";
import { toyStudio } from "../support/toy-studio";

test("the canvas says what is stale and why, and undoing an edit makes it fresh without a run", async () => {
  const studio = await toyStudio();
  onTestFinished(() => studio.close());
  const nodes = (values: number[]) => [numbers("a", values), node("review", "review", "a"), numbers("z", [], "review")];
  const project = await studio.project(...nodes([2]));
  const causes = async () => Object.values((await studio.api.canvas.state(project)).steps).map(({ stale }) => stale);

  expect(await causes()).toEqual(["never", "never", "never"]);
  await project.run();
  expect(await causes()).toEqual([null, null, null]);
  await project.edit(...nodes([4]));
  expect(await causes()).toEqual(["settings", "upstream", "upstream"]);
  await project.run({ upTo: ["a"] });
  expect(await causes()).toEqual([null, "inputs", "upstream"]);
  await project.edit(...nodes([2]));
  expect(await causes()).toEqual([null, null, null]);

  const { question } = await studio.api.decisions.set({
    projectId: project.projectId,
    node: "review",
    kind: "odd",
    subject: { n: 2 },
    answer: { keep: false },
  });
  expect(await causes()).toEqual([null, "decisions", "upstream"]);
  await studio.api.decisions.remove({ projectId: project.projectId, question });
  expect(await causes()).toEqual([null, null, null]);
});
