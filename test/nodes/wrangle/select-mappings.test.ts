import fc from "fast-check";
import { expect, test } from "vitest";
import { rowMark, valueMark } from "@/nodes/wrangle/select-mappings/questions";
import { decision, Lab } from "../../support/lab";

const HOMES = [
  { ref: "a", town: "Leeds", price: "200", beds: null },
  { ref: "b", town: "Leeds", price: null, beds: 2 },
  { ref: "c", town: "York", price: "POA", beds: 3 },
  { ref: "d", town: "Hull", price: "90", beds: 1 },
];

async function select(settings, decisions = [], rows = HOMES) {
  const lab = new Lab();
  const target = await lab.table("target", [{ ref: "z", town: "Ely", price: 1, beds: 1 }]);
  const inputs = { candidates: await lab.table("homes", rows), target };
  const result = await lab.run("select-mappings", { inputs, settings, decisions });
  return { ...result, refs: (await result.rows()).map(({ ref }) => ref).join("") };
}

test("by default takes complete rows whose values fit the target's types, and gives those types", async () => {
  expect(await (await select({ size: 1 })).rows()).toEqual([{ ref: "d", town: "Hull", price: 90, beds: 1 }]);
  expect((await select({ size: 9 })).warnings).toEqual([
    "The sources give 4 rows of the 9 wanted.",
    '"price" is kept as text, because "POA" would not survive as BIGINT.',
  ]);
});

test("the comparisons decide between rows that are each better on one criterion", async () => {
  const criteria = ["price", "beds"].map((column) => ({ measure: "completeness", column }));
  const preferring = async (more, less) => {
    const comparisons = [{ more: `completeness of ${more}`, less: `completeness of ${less}`, times: 3 }];
    return (await select({ size: 1, priorities: { criteria, comparisons } }, [], HOMES.slice(0, 2))).refs;
  };
  expect([await preferring("price", "beds"), await preferring("beds", "price")]).toEqual(["a", "b"]);
});

test("a wrong value sinks every row that holds it, a wrong row is left out, and a right row leads", async () => {
  const row = (index, right) => {
    const cells = Object.entries(HOMES[index]).map(([column, value]) => ({ column, value: value && String(value) }));
    return decision(rowMark, { cells }, { right });
  };
  const leeds = decision(valueMark, { column: "town", value: "leeds" }, { right: false });
  const priorities = { criteria: [{ measure: "sql", name: "north", expression: "town = 'Leeds'" }] };
  expect([...(await select({ size: 2, priorities }, [leeds])).refs].sort()).toEqual(["c", "d"]);
  const marked = await select({}, [leeds, row(1, true), row(3, false)]);
  expect(marked.refs).toBe("bca");
  expect(await marked.rows("rest")).toMatchObject([{ ref: "d", reason: "It was marked wrong." }]);
  expect(marked.report).toMatchObject({ marks: 3, condemned: 2 });
});

test("keeps one row for each thing that the user identifies", async () => {
  expect([...(await select({ identifiedBy: ["town"] })).refs].sort()).toEqual(["a", "c", "d"]);
});

test("1.10 is 1.1 only in a column of numbers, for duplicates and for marks", async () => {
  const rows = [
    { ref: "1.1", town: "Ely", price: "2.50", beds: 1 },
    { ref: "1.10", town: "Ely", price: "2.5", beds: 1 },
    { ref: "1.10", town: "Ely", price: "2.500", beds: 1 },
  ];
  const wrong = (column, value) => decision(valueMark, { column, value }, { right: false });
  const result = await select({}, [wrong("ref", "1.1")], rows);
  expect((await result.rows()).map(({ ref }) => ref)).toEqual(["1.10", "1.1"]);
  expect(result.report.condemned).toBe(1);
  expect((await select({}, [wrong("price", "2.5")], rows)).report.condemned).toBe(3);
});

test("keeps exactly the rows that no other row repeats or contains", async () => {
  const cell = fc.constantFrom("x", "X ", "y", null);
  const row = fc.record({ a: fc.constantFrom("x", "y"), b: cell, c: cell });
  await fc.assert(
    fc.asyncProperty(fc.array(row, { minLength: 5, maxLength: 14 }), async (rows) => {
      const lab = new Lab();
      const result = await lab.run("select-mappings", { inputs: { candidates: await lab.table("t", rows) } });
      const plain = (all) =>
        all.map(({ a, b, c }) => [a, b, c].map((value) => value?.trim().toLowerCase() ?? ".").join(""));
      const distinct = [...new Set<string>(plain(rows))];
      const maximal = distinct.filter((own) => !distinct.some((other) => other !== own && new RegExp(own).test(other)));
      expect(plain(await result.rows()).sort()).toEqual(maximal.sort());
      expect(result.table().rows + result.table("rest").rows).toBe(rows.length);
    }),
    { numRuns: 5 },
  );
});
