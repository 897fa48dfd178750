import { afterAll, beforeAll, expect, test } from "vitest";
import { DEEPEST, TOO_LARGE, TOO_MANY_CANDIDATES } from "../support/oversized";
import { type ToyStudio, toyStudio } from "../support/toy-studio";

let studio: ToyStudio;

beforeAll(async () => {
  studio = await toyStudio();
});
afterAll(() => studio.close());

test.each(TOO_LARGE)("%s: neither imported nor saved", async (_, nodes, words) => {
  const refusal = { code: "BAD_REQUEST", message: expect.stringContaining(words) };
  const pipeline = { version: 1, nodes };
  const { projectId } = await studio.project();
  await expect(studio.api.projects.create({ pipeline })).rejects.toMatchObject(refusal);
  await expect(studio.api.projects.save({ projectId, base: 1, pipeline })).rejects.toMatchObject(refusal);
});

test.each(TOO_MANY_CANDIDATES)("%s: shown on the node, and not run", async (_, nodes, words) => {
  const { projectId, start } = await studio.project(...nodes);
  const { problems } = await studio.api.canvas.state({ projectId });
  expect(problems).toMatchObject([{ node: "outer", message: expect.stringContaining(words) }]);
  await expect(start()).rejects.toThrow(words);
  expect(await studio.api.runs.list({ projectId })).toEqual([]);
});

test("the deepest nesting that is allowed runs", async () => {
  expect((await (await studio.project(...DEEPEST)).run()).status).toBe("done");
});
