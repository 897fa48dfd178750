import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { NO_WORKER, PROCESS_ENDED } from "@/core/mishaps";
import { parsePipeline } from "@/core/parse-pipeline";
import { planPipeline } from "@/core/plan";
import { describeProblem } from "@/core/problem";
import { loadRunner } from "@/nodes/runners";
import { catalog } from "@/nodes/specs";
import { combinationsOf, rungsFor } from "@/nodes/wrangle/self-tune/schedule";
import { valuesOf } from "@/nodes/wrangle/self-tune/settings";
import { csvOf } from "../../support/csv";
import { writeIn } from "../../support/folders";
import { people } from "../../support/populations";
import { toyStudio } from "../../support/toy-studio";

const READ = { id: "read", type: "read-file", config: { path: "rows.csv", key: "id" } };

function tuner(nodes: object[], from: string, config: object) {
  const body = { nodes, inputs: ["rows"], outputs: [{ name: "table", from }] };
  return { id: "tune", type: "self-tune", inputs: { rows: "read" }, config, body };
}

//  read ──▶ tune( sorted ──▶ some ──▶ last ) ──▶ after
const NODES = [
  { id: "sorted", type: "sort", inputs: { table: "$rows" }, config: { by: [{ column: "id" }] } },
  { id: "some", type: "sample", inputs: { table: "sorted" }, config: { method: "first", unit: "percent", size: 100 } },
  { id: "last", type: "distinct", inputs: { table: "some" } },
];
const AFTER = { id: "after", type: "distinct", inputs: { table: "tune" } };
const NEAR_A_THIRD = {
  kind: "sql",
  prefer: "lowest",
  query: 'select abs(count(*) / (select count(*) from "rows") - 0.33) as off, count(*) as kept from "table"',
};
const sizes = (...values: unknown[]) => [{ node: "some", setting: "size", values }];

async function studioOn(rows: object[]) {
  const studio = await toyStudio();
  onTestFinished(() => studio.close());
  writeIn(studio.folder, "rows.csv", csvOf({ columns: Object.keys(rows[0]), rows }));
  const resultOf = (run, id: string) => run.nodes.find((node) => node.id === id);
  return {
    ...studio,
    resultOf,
    reportOf: async (run) => (await studio.api.results.report({ result: resultOf(run, "tune").result })).report,
  };
}

const numbered = (count: number) => Array.from({ length: count }, (_, id) => ({ id, half: id % 2 ? "x" : null }));

test("a candidate's mishap does not decide the winner for good", async () => {
  const { project, resultOf, reportOf } = await studioOn(numbered(10));
  const sample = await loadRunner("sample");
  const { run } = sample;
  const mishaps = [`${NO_WORKER}: it timed out.`, `${PROCESS_ENDED} (SIGKILL).`];
  const spy = vi.spyOn(sample, "run").mockImplementation(async (context) => {
    if (context.settings.size === 30 && mishaps.length > 0) throw new Error(mishaps.shift());
    return run(context);
  });
  onTestFinished(() => spy.mockRestore());
  const some = { ...NODES[1], inputs: { table: "$rows" } };
  const tuned = await project(READ, tuner([some], "some", { vary: sizes(10, 30), goal: NEAR_A_THIRD }));

  expect(resultOf(await tuned.run(), "tune")).toMatchObject({ error: expect.stringContaining(NO_WORKER) });
  expect((await reportOf(await tuned.run())).chosen).toBe(1);
  expect((await reportOf(await tuned.run())).chosen).toBe(2);
});

test("the best candidate flows on, shared work is done once, and a failure is the candidate's alone", async () => {
  const { project, jobs, resultOf, reportOf, api } = await studioOn(numbered(100));
  const config = { vary: sizes(10, 30, 900, 60), goal: NEAR_A_THIRD };
  const tuned = await project(READ, tuner(NODES, "last", config), AFTER);
  const run = await tuned.run();

  expect(run.statuses).toMatchObject({
    tune: "done",
    "tune/sorted": "done",
    "tune/some": "cached",
    "tune/last": "cached",
  });
  expect(resultOf(run, "after").outputs.table.rows).toBe(30);
  expect(jobs.filter(({ step }) => step.name === "sorted")).toHaveLength(1);
  expect(resultOf(run, "tune").warnings).toEqual([
    expect.stringMatching(/^1 candidate of 4 failed.*at most 100 percent/),
  ]);
  const report = await reportOf(run);
  expect(report.chosen).toBe(2);
  expect(report.candidates.map(({ values }) => values[0])).toEqual([30, 10, 60, 900]);
  expect(report.candidates[0].outcome).toMatchObject({ rows: 30, measures: [{ name: "kept", value: 30 }] });
  const { steps } = await api.canvas.state({ projectId: tuned.projectId });
  expect(Object.values(steps).map(({ stale }) => stale)).toEqual(Array(6).fill(null));

  jobs.length = 0;
  await tuned.edit(READ, tuner(NODES, "last", { ...config, pick: { "some.size": 60 } }), AFTER);
  expect(resultOf(await tuned.run(), "after").outputs.table.rows).toBe(60);
  expect(new Set(jobs.map(({ step }) => step.id))).toEqual(new Set(["tune", "after"]));

  const filed = NODES.map((node) => ({ ...node, identity: `tune/${node.id}` }));
  const renamed = { ...tuner(filed, "last", config), id: "best", pinned: resultOf(run, "tune").result };
  await tuned.edit(READ, renamed, { ...AFTER, inputs: { table: "best" } });
  expect(resultOf(await tuned.run(), "after").outputs.table.rows).toBe(30);
});

test("criteria choose by their weighted sum", async () => {
  const { project, reportOf } = await studioOn(numbered(10));
  const filter = (test: string) => [{ column: "half", test }];
  const nodes = [{ id: "keep", type: "filter", inputs: { table: "$rows" } }];
  const vary = [{ node: "keep", setting: "conditions", values: [filter("empty"), filter("not-empty")] }];
  const run = await (await project(READ, tuner(nodes, "keep", { vary }))).run();
  expect((await reportOf(run)).candidates.map(({ number, outcome }) => [number, outcome?.score])).toEqual([
    [2, 1],
    [1, 0.5],
  ]);
});

test("a budget is spent on samples first, and only the best see every row", async () => {
  const { project, reportOf, resultOf } = await studioOn(numbered(1800));
  const vary = [{ node: "some", setting: "size", range: { from: 10, to: 60, steps: 6 } }];
  const goal = { ...NEAR_A_THIRD, query: 'select abs(count(*) / (select count(*) from "rows") - 0.33) from "table"' };
  const nodes = [{ ...NODES[1], inputs: { table: "$rows" } }];
  const run = await (await project(READ, tuner(nodes, "some", { vary, goal, budget: 4 }), AFTER)).run();
  const { candidates } = await reportOf(run);
  expect(candidates.map(({ share }) => share)).toEqual([1, 1, 1 / 3, 1 / 3, 1 / 3, 1 / 3]);
  expect(candidates.slice(0, 2).map(({ values }) => values[0])).toEqual([30, 40]);
  expect(resultOf(run, "after").outputs.table.rows).toBe(540);
});

test("candidates are compared on some whole tables of many, and the winner then sees them all", async () => {
  const { project, reportOf, resultOf, folder } = await studioOn(numbered(1));
  for (let file = 0; file < 24; file++)
    writeIn(folder, `many/${file}.csv`, csvOf({ columns: ["id"], rows: numbered(50) }));
  const nodes = [{ id: "all", type: "sql", inputs: { tables: "$rows" }, config: { query: "select 1" } }];
  const vary = [{ node: "all", setting: "query", values: ["select 1 as n", "select 2 as n"] }];
  const goal = { kind: "sql", query: 'select max(n) from "table"' };
  const read = { id: "read", type: "read-folder", config: { path: "many" } };
  const run = await (await project(read, tuner(nodes, "all", { vary, goal, mostRows: 500 }))).run();
  expect((await reportOf(run)).candidates[0]).toMatchObject({ values: ["select 2 as n"], share: 500 / 1200 });
  expect(resultOf(run, "tune/all").status).toBe("done");
});

test("answers that score the candidates never teach them, and the winner then learns from all", async () => {
  const { sources, truth } = people(60);
  const [rows] = Object.values(sources);
  const { project, jobs, reportOf, resultOf, api } = await studioOn(rows);
  const nodes = [{ id: "match", type: "resolve-entities", inputs: { records: "$rows" }, config: { questions: 0 } }];
  const config = { vary: [{ node: "match", setting: "threshold", values: [0.5, 0.9] }], goal: { kind: "answers" } };
  const tuned = await project(READ, tuner(nodes, "match", config));
  expect(resultOf(await tuned.run(), "tune").warnings).toEqual([expect.stringContaining("Nothing was tuned")]);

  const pairs = rows.flatMap((a, index) => rows.slice(0, index).map((b) => [a.id, b.id]));
  const isMatch = ([a, b]) => truth.get(a) === truth.get(b);
  for (const pair of [...pairs.filter(isMatch).slice(0, 6), ...pairs.filter((each) => !isMatch(each)).slice(0, 4)]) {
    const subject = { records: pair.map((key) => ({ source: "rows", key })) };
    await api.decisions.set({ ...tuned, node: "tune/match", kind: "pair", subject, answer: { match: isMatch(pair) } });
  }
  jobs.length = 0;
  const run = await tuned.run();
  const report = await reportOf(run);
  expect(report.goal).toBe("F1 on 5 answers that the candidates did not see.");
  expect(report.candidates[0].outcome.score).toBeGreaterThan(0.7);
  const taught = jobs
    .filter(({ step }) => step.name === "match")
    .map((job) => [job.run === run.id, job.decisions.length]);
  expect(taught).toEqual([
    [false, 5],
    [false, 5],
    [true, 10],
  ]);
});

test("a tuner inside a tuner chooses anew for each outer candidate", async () => {
  const { project, resultOf } = await studioOn(numbered(100));
  const nearTwenty = { kind: "sql", prefer: "lowest", query: 'select abs(count(*) - 20) from "table"' };
  const inner = tuner(NODES, "last", { vary: sizes(25, 50), goal: nearTwenty });
  const nodes = [
    { id: "head", type: "sample", inputs: { table: "$rows" } },
    { ...inner, id: "inner", inputs: { rows: "head" } },
  ];
  const vary = [{ node: "head", setting: "size", values: [60, 40] }];
  const run = await (await project(READ, tuner(nodes, "inner", { vary, goal: nearTwenty }), AFTER)).run();
  expect(resultOf(run, "tune/head").outputs.table.rows).toBe(40);
  expect(resultOf(run, "after").outputs.table.rows).toBe(20);
});

test.each([
  [[{ node: "ghost", setting: "size", values: [1] }], 'There is no node "ghost" inside'],
  [[{ node: "some", setting: "sise", values: [1] }], '"some" has no setting "sise".'],
  [[{ node: "some", setting: "size" }], "Give either values or a range."],
  [[...sizes(1), ...sizes(2)], '"some.size" is listed twice.'],
  [[{ node: "last", setting: "columns", values: [[]] }], '"last" feeds none of the outputs'],
  [
    ["size", "seed"].map((setting) => ({ node: "some", setting, range: { from: 1, to: 99, steps: 15 } })),
    "225 candidates",
  ],
])("a search that cannot work is refused before it runs: %j", (vary, message) => {
  const { pipeline } = parsePipeline({ version: 1, nodes: [READ, tuner(NODES, "some", { vary })] });
  expect(planPipeline(pipeline, catalog).problems.map(describeProblem)).toEqual([expect.stringContaining(message)]);
});

describe("the search", () => {
  test("spreads a range evenly, in whole numbers where its ends are", () => {
    const spread = (from, to, steps, scale = "linear") => valuesOf({ range: { from, to, steps, scale } });
    expect(spread(0.5, 0.7, 3)).toEqual([0.5, 0.6, 0.7]);
    expect(spread(0, 1, 3)).toEqual([0, 0.5, 1]);
    expect(spread(1, 1000, 4, "log")).toEqual([1, 10, 100, 1000]);
  });

  test("keeps within any budget, ends on all the rows, and tries no combination twice", () => {
    const sizes = [fc.integer({ min: 1, max: 30 }), fc.integer({ min: 1, max: 60 }), fc.nat(2_000_000)] as const;
    fc.assert(
      fc.property(...sizes, (steps, budget, rows) => {
        const values = Array.from({ length: steps }, (_, index) => index);
        const rungs = rungsFor(steps * steps, budget, rows);
        expect(rungs.reduce((sum, { candidates, share }) => sum + candidates * share, 0)).toBeLessThan(budget + 1e-6);
        expect(rungs.at(-1).share).toBe(1);
        expect(rungs[0].candidates).toBeGreaterThanOrEqual(Math.min(budget, steps * steps));
        const vary = ["a", "b"].map((setting) => ({ node: "n", setting, values }));
        expect(new Set(combinationsOf(vary, rungs[0].candidates, 1).map(String)).size).toBe(rungs[0].candidates);
      }),
    );
  });
});
