import { expect, test } from "vitest";
import { changeVerdict } from "@/nodes/clean/review/questions";
import { transformByExample } from "@/nodes/clean/transform-by-example/spec";
import { decision, Lab } from "../../support/lab";

const PEOPLE = [
  { id: 1, mail: "ada@engine.org", born: 1815 },
  { id: 2, mail: "émile@zola.fr", born: 1840 },
  { id: 3, mail: "none given", born: 1900 },
  { id: 4, mail: null, born: null },
];

async function transform(settings: object, { examples = [], decisions = [] } = {}) {
  const lab = new Lab();
  const inputs = {
    table: await lab.table("people", PEOPLE, { key: "id" }),
    ...(examples.length > 0 && { examples: await lab.table("examples", examples) }),
  };
  const result = await lab.run("transform-by-example", {
    inputs,
    settings: { column: "mail", ...settings },
    decisions,
  });
  const rows = await result.rows();
  return { ...result, column: (name: string) => rows.map((row) => row[name]) };
}

const ADA = { input: "ada@engine.org", output: "Ada" };

test("a new column is null where the program does not apply, and a warning says where", async () => {
  const { column, warnings, report } = await transform({ into: "name" }, { examples: [ADA] });
  expect(column("name")).toEqual(["Ada", "Émile", null, null]);
  expect(warnings).toEqual(['The program does not apply to 1 row, such as "none given". "name" is null there.']);
  expect(report).toMatchObject({ words: [expect.stringContaining("before the first “@”")], missed: 1 });
});

test("in place, it lists its changes and keeps the values that it cannot transform or that were rejected", async () => {
  const cell = { source: "people", key: "2", column: "mail", before: "émile@zola.fr", after: "Émile" };
  const { column, rows } = await transform(
    { examples: [ADA] },
    { decisions: [decision(changeVerdict, cell, { apply: false })] },
  );
  expect(column("mail")).toEqual(["Ada", "émile@zola.fr", "none given", null]);
  expect(await rows("changes")).toMatchObject([{ key: "1", before: "ada@engine.org", after: "Ada" }]);
});

test("in place, a change that the examples leave in doubt is only suggested", async () => {
  const lab = new Lab();
  const table = await lab.table(
    "people",
    ["Ada King", "Alan Turing", "Mary Fairfax Greig Somerville"].map((name) => ({ name })),
  );
  const settings = { column: "name", examples: [{ input: "Ada King", output: "King" }] };
  const { rows } = await lab.run("transform-by-example", { inputs: { table }, settings });
  expect((await rows()).map(({ name }) => name)).toEqual(["King", "Turing", "Mary Fairfax Greig Somerville"]);
  expect(await rows("suggestions")).toMatchObject([{ before: "Mary Fairfax Greig Somerville" }]);
});

test("reads other columns, and finds their values for an example that was typed without them", async () => {
  const { column } = await transform({ others: ["born"], into: "tag", examples: [{ ...ADA, output: "ada-1815" }] });
  expect(column("tag").slice(0, 2)).toEqual(["ada-1815", "émile-1840"]);
});

test("names examples that contradict each other, wherever they come from", async () => {
  await expect(transform({ examples: [ADA] }, { examples: [{ ...ADA, output: "Engine" }] })).rejects.toThrow(
    'The examples contradict each other: "ada@engine.org" is to become both "Ada" and "Engine".',
  );
});

test("without examples it changes nothing, and says what to do", async () => {
  const { column, warnings } = await transform({});
  expect(column("mail")).toEqual(PEOPLE.map(({ mail }) => mail));
  expect(warnings).toEqual([expect.stringContaining("no examples yet")]);
});

test.each([
  [{ column: "mail", into: "ID" }, undefined, /"ID" already/],
  [{ column: "id" }, undefined, /is the key/],
  [{ column: "mail" }, { name: "examples", columns: [{ name: "input" }] }, /lack "output"/],
])("refuses %j before a run", (settings, examples, message) => {
  const table = { name: "people", key: "id", columns: [{ name: "id" }, { name: "mail" }] };
  const { problems } = transformByExample.columns({ table, examples }, transformByExample.settings.parse(settings));
  expect(problems).toEqual([{ message: expect.stringMatching(message) }]);
});
