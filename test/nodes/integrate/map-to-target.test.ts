import fc from "fast-check";
import { expect, test } from "vitest";
import { Lab } from "../../support/lab";

type Source = readonly [type: string, values: readonly (string | null)[]];

/** Stacks sources of one column, `v`. */
async function stack(lab: Lab, sources: readonly Source[], wanted?: Source) {
  const table = (name: string, [type, values]: Source) =>
    lab.table(
      name,
      values.map((v) => ({ v })),
      { types: { v: type } },
    );
  const matches = await lab.table(
    "matches",
    sources.map((_, index) => ({ source: `s${index}`, source_column: "v", target_column: "v" })),
  );
  const inputs = { sources: await Promise.all(sources.map((source, index) => table(`s${index}`, source))), matches };
  const result = await lab.run("map-to-target", {
    inputs: wanted ? { ...inputs, target: await table("target", wanted) } : inputs,
  });
  return {
    type: result.table().columns[0].type,
    values: (await result.rows()).map(({ v }) => v),
    warnings: result.warnings,
  };
}

test.each<[string, Source[], Source | undefined, string, unknown[]]>([
  [
    "whole and fractional numbers",
    [
      ["bigint", ["1"]],
      ["double", ["1.5"]],
    ],
    ["bigint", ["7"]],
    "DOUBLE",
    [1, 1.5],
  ],
  [
    "numbers written as text",
    [
      ["bigint", ["1"]],
      ["varchar", [" 20"]],
    ],
    undefined,
    "BIGINT",
    [1, 20],
  ],
  [
    "a leading zero",
    [
      ["bigint", ["10001"]],
      ["varchar", ["02134"]],
    ],
    ["bigint", ["7"]],
    "VARCHAR",
    ["10001", "02134"],
  ],
  [
    "an integer that no double holds",
    [
      ["bigint", ["9007199254740993"]],
      ["double", ["0.5", "2"]],
    ],
    undefined,
    "VARCHAR",
    ["9007199254740993", "0.5", "2"],
  ],
  [
    "a time of day",
    [
      ["date", ["2024-03-05"]],
      ["timestamp", ["2024-03-05 10:30:00"]],
    ],
    undefined,
    "TIMESTAMP",
    ["2024-03-05 00:00:00", "2024-03-05 10:30:00"],
  ],
  [
    "a date in words",
    [
      ["date", ["2024-03-05"]],
      ["varchar", ["spring"]],
    ],
    undefined,
    "VARCHAR",
    ["2024-03-05", "spring"],
  ],
  [
    "a count beside a flag",
    [
      ["boolean", ["true"]],
      ["bigint", ["5"]],
    ],
    undefined,
    "VARCHAR",
    ["true", "5"],
  ],
  [
    "an empty column",
    [
      ["varchar", [null]],
      ["date", ["2024-03-05"]],
    ],
    ["varchar", []],
    "DATE",
    [null, "2024-03-05"],
  ],
])("loses nothing to %s", async (_, sources, wanted, type, values) => {
  expect(await stack(new Lab(), sources, wanted)).toMatchObject({ type, values });
});

test("names the value that kept a column as text", async () => {
  const { warnings } = await stack(new Lab(), [["varchar", ["12", "about 9"]]], ["bigint", ["7"]]);
  expect(warnings).toEqual([expect.stringContaining('"about 9" in "s0"')]);
});

test("never turns a value into null", async () => {
  const lab = new Lab();
  const text = fc.oneof(
    fc.stringMatching(/^-?\d{1,20}(\.\d{1,3})?$/),
    fc.constantFrom("2024-02-30", "2024-02-03", "no", "1e3"),
  );
  const wanted = fc.constantFrom("bigint", "double", "date", "boolean", "decimal(4,1)");
  const property = fc.asyncProperty(fc.array(text, { minLength: 1, maxLength: 2 }), wanted, async (texts, type) => {
    expect((await stack(lab, [["varchar", texts]], [type, []])).values).not.toContain(null);
  });
  await fc.assert(property, { numRuns: 10 });
});

test("keeps origins, joins the parts of a value, and says what went unused", async () => {
  const lab = new Lab();
  const shop = await lab.table(
    "shop",
    [
      { id: 7, last: "Okafor", first: "Ada", fax: "1" },
      { id: 8, last: "Li" },
    ],
    { key: "id" },
  );
  const matches = await lab.table("matches", [
    { source: "shop", source_column: "last", target_column: "name", part: 2 },
    { source: "shop", source_column: "first", target_column: "name", part: 1 },
  ]);
  const target = await lab.table("target", [{ name: "Bo Chen", city: "York" }]);
  const result = await lab.run("map-to-target", { inputs: { sources: [shop], target, matches } });
  expect(await result.rows("table", { withOrigin: true })).toEqual([
    { name: "Ada Okafor", city: null, _source: "shop", _key: "7" },
    { name: "Li", city: null, _source: "shop", _key: "8" },
  ]);
  expect(result.report.unused).toEqual([{ source: "shop", columns: ["fax"] }]);
  expect(result.warnings).toEqual([expect.stringContaining('"fax" of "shop"'), 'No source feeds "city".']);
});

test("refuses matches that name a column which is not there", async () => {
  const lab = new Lab();
  const sources = [await lab.table("shop", [{ name: "Ada" }])];
  const matches = await lab.table("matches", [{ source: "shop", source_column: "nom", target_column: "name" }]);
  await expect(lab.run("map-to-target", { inputs: { sources, matches } })).rejects.toThrow(
    '"nom", which "shop" does not have',
  );
});
