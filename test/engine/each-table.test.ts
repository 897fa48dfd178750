import { expect, test } from "vitest";
import { z } from "zod";
import { UserError } from "@/core/errors";
import { defineNode } from "@/core/node";
import { defineRunner } from "@/engine/runner";
import { results } from "@/server/routers/results";
import { Lab } from "../support/lab";

const port = { kind: "table", description: "" } as const;
const spec = defineNode({
  type: "counter",
  title: "Counter",
  family: "rows",
  summary: "",
  version: 1,
  inputs: { table: port },
  outputs: { table: port },
  settings: z.strictObject({ volatile: z.boolean().optional() }),
});

async function counting() {
  const lab = new Lab();
  const calls: string[] = [];
  const runner = defineRunner(spec, {
    async run({ inputs: { table }, settings, warn }) {
      calls.push(table.name);
      if (table.name === "bad") throw new UserError("It broke.");
      warn("Counted.");
      return { outputs: { table }, report: { rows: table.rows }, volatile: settings.volatile };
    },
  });
  const one = await lab.table("one", [{ n: 1 }]);
  const two = await lab.table("two", [{ n: 1 }, { n: 2 }]);
  const run = (table, settings = {}) => lab.run(runner, { inputs: { table }, settings });
  return { lab, calls, one, two, run };
}

test("only the tables that are new are worked on, unless the result depends on the clock", async () => {
  const { calls, one, two, run } = await counting();
  await run([one]);
  expect((await run([one, two])).warnings).toEqual(["one: Counted.", "two: Counted."]);
  expect(calls).toEqual(["one", "two"]);
  await run([one], { volatile: true });
  await run([one], { volatile: true });
  expect(calls).toEqual(["one", "two", "one", "one"]);
});

test("a failure names its table", async () => {
  const { one, two, run } = await counting();
  await expect(run([one, { ...two, name: "bad" }])).rejects.toThrow("bad: It broke.");
});

test("each table keeps its report", async () => {
  const { lab, one, two, run } = await counting();
  const { digest: result } = await run([one, two]);
  const api = results.createCaller({ store: lab.store } as never);
  expect(await api.report({ result })).toEqual({ report: { rows: 1 }, tables: ["one", "two"] });
  expect((await api.report({ result, table: "two" })).report).toEqual({ rows: 2 });
  await expect(api.report({ result, table: "three" })).rejects.toThrow("no such table");
});
