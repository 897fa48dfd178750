import fc from "fast-check";
import { expect, test } from "vitest";
import { wilsonInterval } from "@/nodes/integrate/evaluate-matches/audit";
import { auditQuestion } from "@/nodes/integrate/evaluate-matches/questions";
import { decision, Lab } from "../../support/lab";
import { ADA, BRAM, CLEO, resolveRows, withIds } from "./resolve-entities/harness";

const clustered = (lab: Lab, entities: readonly (number | null)[]) =>
  lab.table(
    "people",
    entities.map((entity_id, id) => ({ id, entity_id })),
    { key: "id" },
  );

const pair = (left: number, right: number) => ({
  left_source: "people",
  left_key: left,
  right_source: "people",
  right_key: right,
});

test("scores clusters, and tells pairs lost in blocking from pairs that were rejected", async () => {
  const lab = new Lab();
  const records = await clustered(lab, [1, 1, 1, 2, 3, 4, 5]);
  const truth = await lab.table(
    "truth",
    [..."aabbccd"].map((entity, key) => ({ source: "people", key, entity })),
  );
  const pairs = await lab.table("pairs", [pair(0, 1), pair(1, 2), pair(3, 2)]);
  const result = await lab.run("evaluate-matches", { inputs: { records, truth, compared: pairs } });

  expect(await result.rows()).toMatchObject([
    { precision: 1 / 3, recall: 1 / 3, pairs_true: 3, pairs_lost_in_blocking: 1, pairs_scored_low: 1 },
  ]);
  expect((await result.rows("errors")).map((row) => `${row.left_key}-${row.right_key} ${row.error}`)).toEqual([
    "0-2 wrongly joined",
    "1-2 wrongly joined",
    "2-3 scored low",
    "4-5 lost in blocking",
  ]);
});

test("takes the pairs that `resolve-entities` compared, however low they scored", async () => {
  const lab = new Lab();
  const people = withIds({
    a: { ...ADA, who: 1 },
    b: { ...ADA, who: 1 },
    c: { ...BRAM, who: 1 },
    d: { ...CLEO, born: ADA.born, who: 1 },
  });
  const settings = { columns: [{ column: "who", role: "ignore" }], blocking: [{ keys: [{ column: "born" }] }] };
  async function evaluate(listCompared: string, port: string) {
    const { table } = await resolveRows({ people }, { settings: { ...settings, listCompared } }, lab);
    const inputs = { records: table("records"), compared: table(port) };
    return lab.run("evaluate-matches", { inputs, settings: { trueEntity: "who" } });
  }
  expect((await evaluate("auto", "compared")).report).toMatchObject({ missed: { lostInBlocking: 3, scoredLow: 2 } });
  await expect(evaluate("auto", "pairs")).rejects.toThrow('Connect the output "compared"');
  expect(await evaluate("never", "compared")).toMatchObject({
    report: { missed: null },
    warnings: [expect.stringContaining("not told apart")],
  });
});

test("scores only the listed pairs when non-matches are listed too", async () => {
  const lab = new Lab();
  const records = await clustered(lab, [1, 1, 1, 1, null, null]);
  const labels = [
    [0, 1, 1],
    [1, 0, 1],
    [2, 3, 0],
    [4, 5, 1],
    [4, 99, 1],
  ];
  const truth = await lab.table(
    "truth",
    labels.map(([left, right, match]) => ({ ...pair(left, right), match })),
  );
  const pairs = await lab.table("pairs", [pair(4, 5)]);
  const { report, warnings } = await lab.run("evaluate-matches", { inputs: { records, truth, compared: pairs } });
  expect(report).toMatchObject({
    basis: "labelled pairs",
    found: 2,
    right: 1,
    true: 2,
    f1: 0.5,
    missed: { lostInBlocking: 0, scoredLow: 1 },
  });
  expect(warnings).toEqual([expect.stringContaining("1 known answer")]);
});

test("agrees with a count of every pair, given a complete list of matches", async () => {
  const lab = new Lab();
  const size = 14;
  const index = fc.nat(size - 1);
  const entities = fc.array(fc.nat(4), { minLength: size, maxLength: size });
  const property = fc.asyncProperty(
    entities,
    fc.array(fc.tuple(index, index), { minLength: 1, maxLength: 14, size: "max" }),
    async (found, links) => {
      let known = found.map((_, record) => record);
      for (const [a, b] of links) known = known.map((entity) => (entity === known[a] ? known[b] : entity));
      const pairs = (...clusterings: number[][]) =>
        found.flatMap((_, a) => found.filter((_, b) => a < b && clusterings.every((of) => of[a] === of[b]))).length;

      const inputs = {
        records: await clustered(lab, found),
        truth: await lab.table(
          "truth",
          links.map(([a, b]) => pair(a, b)),
        ),
      };
      const { report } = await lab.run("evaluate-matches", { inputs });
      expect(report).toMatchObject({ found: pairs(found), true: pairs(known), right: pairs(found, known) });
    },
  );
  await fc.assert(property, { numRuns: 8 });
});

test.each([
  [1.0, 0, "double"],
  [" Match", "no match", "varchar"],
  ["1.00", "0.00", "decimal(3,2)"],
])("reads the labels %j and %j as `resolve-entities` does", async (yes, no, type) => {
  const lab = new Lab();
  const records = await clustered(lab, [1, 1, 1]);
  const rows = [yes, no, null].map((match, right) => ({ ...pair(right, (right + 1) % 3), match }));
  const truth = await lab.table("truth", rows, { types: { match: type } });
  const { report } = await lab.run("evaluate-matches", { inputs: { records, truth } });
  expect(report).toMatchObject({ basis: "labelled pairs", found: 2, right: 1 });
});

test("refuses known answers that are about other records, or cannot be read", async () => {
  const lab = new Lab();
  const records = await clustered(lab, [1, 1]);
  const run = async (row: object) =>
    lab.run("evaluate-matches", { inputs: { records, truth: await lab.table("truth", [{ ...row }]) } });
  await expect(run(pair(7, 8))).rejects.toThrow("None of the known answers");
  await expect(run({ ...pair(0, 1), match: "maybe" })).rejects.toThrow('holds "maybe"');
  await expect(run({ first: 0, second: 1 })).rejects.toThrow("need the columns");
});

test("audits a sample in which every found pair is equally likely", async () => {
  const lab = new Lab();
  // One entity of 20 records has 190 pairs, and so have 190 entities of two.
  const records = await clustered(lab, [
    ...Array(20).fill(0),
    ...Array.from({ length: 380 }, (_, id) => 1 + (id >> 1)),
  ]);
  const call = { inputs: { records }, settings: { questions: 100 } };
  const { questions } = await lab.run("evaluate-matches", { ...call, questionsLeft: 100 });
  expect(questions).toHaveLength(100);

  const decisions = questions.map(({ subject }) =>
    decision(auditQuestion, subject, { match: Number(subject.records[0].key) >= 20 }),
  );
  const audited = await lab.run("evaluate-matches", { ...call, decisions, questionsLeft: 100 });
  const { interval, found, right, recall } = audited.report;
  expect([audited.questions.length, found, recall]).toEqual([0, 100, null]);
  expect(interval[0]).toBeLessThan(0.5);
  expect(interval[1]).toBeGreaterThan(0.5);
  expect(audited.table("errors").rows).toBe(found - right);
});

test("has no scores when nothing was found or nobody was asked", async () => {
  const lab = new Lab();
  const apart = await lab.run("evaluate-matches", {
    inputs: { records: await clustered(lab, [1, 2]) },
    questionsLeft: 5,
  });
  expect([apart.questions, apart.warnings, apart.report.precision]).toEqual([[], [], null]);
  const unasked = await lab.run("evaluate-matches", { inputs: { records: await clustered(lab, [1, 1]) } });
  expect(unasked.warnings).toEqual([expect.stringContaining("no scores yet")]);
});

test("a flawless small audit still leaves a margin", () => {
  const [low, high] = wilsonInterval(30, 30);
  expect(low).toBeCloseTo(0.8865, 3);
  expect(high).toBeCloseTo(1);
});
