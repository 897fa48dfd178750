import { expect, test } from "vitest";
import { z } from "zod";
import { defineNode } from "@/core/node";
import { defineRunner } from "@/engine/runner";
import { sql } from "@/engine/sql";
import { applyProposals } from "@/nodes/clean/proposals";
import { changeRuleQuestion, changeVerdict } from "@/nodes/clean/review/questions";
import { REVIEW_PORTS, REVIEW_QUESTIONS } from "@/nodes/clean/review/spec";
import { type Call, decision, Lab } from "../../support/lab";

const port = { kind: "table", description: "" } as const;

const proposer = defineRunner(
  defineNode({
    type: "proposer",
    title: "Proposer",
    family: "clean",
    summary: "Hands on the proposals that it is given.",
    version: 1,
    inputs: { table: port, proposals: port },
    outputs: { table: port, ...REVIEW_PORTS },
    settings: z.strictObject({}),
    asks: REVIEW_QUESTIONS,
  }),
  {
    async run(context) {
      const { table, proposals } = context.inputs;
      const query = sql`
        select 'towns' as _source, id as _key, "column", after, rule, 'Because.' as reason, confidence,
          confidence >= 0.9 as sure
        from ${context.tables.from(proposals)}`;
      const { outputs, report } = await applyProposals(context, table, query);
      return { outputs, report: { changes: report } };
    },
  },
);

const TOWNS = [
  { id: "c", town: "Bostn", people: 999 },
  { id: "a", town: "Salm", people: 40 },
  { id: "b", town: "Dovr", people: null },
];

const PROPOSALS = [
  { id: "c", column: "town", after: "Boston", rule: "typo", confidence: 0.95 },
  { id: "a", column: "town", after: "Salem", rule: "typo", confidence: 0.6 },
  { id: "b", column: "town", after: "Dover", rule: "typo", confidence: 0.7 },
  { id: "c", column: "people", after: null, rule: "blank", confidence: 0.99 },
];

async function run(call: Call = {}, proposals: object[] = PROPOSALS) {
  const lab = new Lab();
  const inputs = {
    table: await lab.table("towns", TOWNS, { key: "id" }),
    proposals: await lab.table("proposals", proposals),
  };
  const result = await lab.run(proposer, { inputs, ...call });
  return { ...result, towns: (await result.rows()).map(({ town }) => town) };
}

const onRule = (answer) => decision(changeRuleQuestion, { column: "town", rule: "typo" }, answer);
const onCell = (key, before, after, apply) =>
  decision(changeVerdict, { source: "towns", key, column: "town", before, after }, { apply });

test("makes the sure changes in place, and asks once about the rest of a rule", async () => {
  const result = await run({ questionsLeft: 5 });
  expect(await result.rows()).toEqual([{ id: "c", town: "Boston", people: null }, TOWNS[1], TOWNS[2]]);
  expect(await result.rows("changes")).toMatchObject([
    { source: "towns", key: "c", column: "people", before: "999", after: null, confidence: 0.99, rule: "blank" },
    { source: "towns", key: "c", column: "town", before: "Bostn", after: "Boston", reason: "Because." },
  ]);
  expect((await result.rows("suggestions")).map(({ after }) => after)).toEqual(["Salem", "Dover"]);
  expect(result.questions).toMatchObject([
    { subject: { column: "town", rule: "typo" }, detail: { suggested: 2, applied: 1, confidence: 0.65 } },
  ]);
  expect(result.report.changes).toMatchObject({ applied: 2, suggested: 2, rejected: 0 });
});

test.each([
  ["an approved rule", [onRule({ apply: true })], ["Boston", "Salem", "Dover"]],
  ["a rejected rule", [onRule({ apply: false })], ["Bostn", "Salm", "Dovr"]],
  ["a rule of which the sure part is kept", [onRule({ apply: false, keepSure: true })], ["Boston", "Salm", "Dovr"]],
  ["a skipped rule", [onRule(null)], ["Boston", "Salm", "Dovr"]],
  [
    "a rejected cell of an approved rule, whatever is proposed for it now",
    [onRule({ apply: true }), onCell("a", "Salm", "Psalm", false)],
    ["Boston", "Salm", "Dover"],
  ],
  [
    "an approved cell of a rejected rule",
    [onRule({ apply: false }), onCell("b", "Dovr", "Dover", true)],
    ["Bostn", "Salm", "Dover"],
  ],
  [
    "no verdict on a value that the cell no longer holds",
    [onRule(null), onCell("c", "Bosten", "Boston", false)],
    ["Boston", "Salm", "Dovr"],
  ],
])("honours %s", async (_, decisions, towns) => {
  const result = await run({ decisions, questionsLeft: 5 });
  expect(result.towns).toEqual(towns);
  expect(result.questions).toEqual([]);
});

test("takes the surest proposal for a cell, and none that changes nothing, breaks the type or touches the key", async () => {
  const result = await run({}, [
    { id: "a", column: "town", after: "Psalm", rule: "one", confidence: 0.91 },
    { id: "a", column: "town", after: "Salem", rule: "two", confidence: 0.95 },
    { id: "a", column: "people", after: "040", rule: "one", confidence: 1 },
    { id: "c", column: "people", after: "many", rule: "one", confidence: 1 },
    { id: "b", column: "id", after: "z", rule: "one", confidence: 1 },
  ]);
  expect(await result.rows("changes")).toMatchObject([{ key: "a", after: "Salem" }]);
  expect(await result.rows()).toEqual([TOWNS[0], { ...TOWNS[1], town: "Salem" }, TOWNS[2]]);
});

test("a number is not rounded to fit its column", async () => {
  const proposals = Object.entries({ a: "3.7", b: "12.0" }).map(([id, after]) => ({
    id,
    column: "people",
    after,
    rule: "copy",
    confidence: 0.95,
  }));
  expect((await (await run({}, proposals)).rows()).map(({ people }) => people)).toEqual([999, 40, 12]);
});
