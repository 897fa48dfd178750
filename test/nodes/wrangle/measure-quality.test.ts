import { expect, test } from "vitest";
import { withDatabase } from "@/engine/session";
import { scoreTables } from "@/nodes/wrangle/quality/score";
import { Lab } from "../../support/lab";

const HOMES = [
  { postcode: "LS1 1AA", town: " leeds", price: "200.00" },
  { postcode: "LS1 1AA", town: "York", price: "POA" },
  { postcode: "YO1 2BB", town: "Yrok", price: "90" },
  { postcode: "HU9 9ZZ", town: "", price: null },
];
const PLACES = [
  { postcode: "LS1 1AA", Town: "Leeds" },
  { postcode: "YO1 2BB", Town: "York" },
  { postcode: "BD3 3CC", Town: "Bradford" },
];

async function scores(criteria, marks = []) {
  const lab = new Lab();
  const [homes, places] = [await lab.table("homes", HOMES), await lab.table("places", PLACES)];
  const target = await lab.table("target", [{ price: 1 }]);
  const [quality] = await withDatabase(lab.store, (session) =>
    scoreTables(session, [homes], { criteria, comparisons: [] }, { reference: [places], marks, target }),
  );
  return Object.fromEntries(quality.criteria.map(({ name, score }) => [name, Number(score.toFixed(3))]));
}

test("measures each kind of criterion", async () => {
  expect(
    await scores([
      { measure: "completeness" },
      { measure: "completeness", column: "town" },
      { measure: "consistency" },
      { measure: "consistency", column: "town" },
      { measure: "coverage", column: "postcode" },
      { measure: "coverage" },
      { measure: "accuracy", column: "town" },
      { measure: "relevance", column: "town" },
      { measure: "type", column: "price", type: "integer" },
      { measure: "pattern", column: "postcode", pattern: "[A-Z]{2}1 .*" },
      { measure: "sql", name: "cheap", expression: "try_cast(price as double) < 100" },
    ]),
  ).toEqual({
    completeness: 0.833,
    "completeness of town": 0.75,
    consistency: 0.438,
    "consistency of town": 0.5,
    "coverage of postcode": 0.667,
    coverage: 0.333,
    "accuracy of town": 0.25,
    "relevance of town": 0.5,
    "type of price": 0.5,
    "pattern of postcode": 0.75,
    cheap: 0.25,
  });
});

test("a wrong value counts against every row that holds it, and a right row vouches for its values", async () => {
  const relevance = [{ measure: "relevance" }, { measure: "relevance", column: "postcode" }];
  const wrong = { on: "value", cells: [{ column: "postcode", value: "ls1 1aa" }], right: false };
  expect(await scores(relevance, [wrong])).toEqual({ relevance: 0.25, "relevance of postcode": 0.25 });
  const cells = Object.entries({ ...HOMES[0], price: "200" }).map(([column, value]) => ({ column, value }));
  expect(await scores(relevance, [{ on: "row", cells, right: true }])).toEqual({
    relevance: 0.667,
    "relevance of postcode": 0.75,
  });
});

test("the node weighs the criteria, and points out a contradiction", async () => {
  const lab = new Lab();
  const inputs = { table: await lab.table("homes", HOMES) };
  const criteria = ["postcode", "town", "price"].map((column) => ({ measure: "completeness", column }));
  const compare = (more, less, times) => ({ more: `completeness of ${more}`, less: `completeness of ${less}`, times });
  const run = (...comparisons) =>
    lab.run("measure-quality", { inputs, settings: { priorities: { criteria, comparisons } } });

  const sound = await run(compare("postcode", "town", 2), compare("town", "price", 1));
  expect((await sound.rows()).at(-1).score).toBeCloseTo(0.5 + 0.5 * 0.75);
  expect(sound.warnings).toEqual([]);
  const circular = await run(
    compare("postcode", "town", 2),
    compare("town", "price", 2),
    compare("price", "postcode", 3),
  );
  expect(circular.warnings.join()).toContain('imply that "completeness of postcode" matters 4 times as much as');
  await expect(run(compare("town", "colour", 2))).rejects.toThrow("There is no criterion");
});

test("says what a criterion lacks", async () => {
  await expect(scores([{ measure: "coverage", column: "price" }])).rejects.toThrow(
    "needs reference data with a column",
  );
  await expect(scores([{ measure: "sql", name: "x", expression: "colour" }])).rejects.toThrow("A criterion failed");
});
