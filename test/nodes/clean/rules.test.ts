import { describe, expect, test } from "vitest";
import { randomBelow } from "@/algorithms/hashing";
import { addresses, PLACES } from "../../support/addresses";
import { Lab, type Row } from "../../support/lab";

async function discover(rows: Row[], settings = {}, reference?: Row[]) {
  const lab = new Lab();
  const inputs = {
    table: await lab.table("rows", rows, { key: "id" }),
    reference: reference ? [await lab.table("places", reference)] : [],
  };
  const rules = await (await lab.run("discover-rules", { inputs, settings })).rows();
  return { rules, names: rules.map(({ rule }) => rule) };
}

function generated(count: number, row: (draw: (bound: number) => number) => Row) {
  const draw = randomBelow(7);
  return Array.from({ length: count }, (_, id) => ({ id, ...row(draw) }));
}

describe("discover-rules", () => {
  test("measures dependencies, patterns and ranges, and leaves out what is switched off", async () => {
    const rows = addresses(200, { 0: { city: "Denver" }, 1: { zip: "1608" }, 2: { age: 940 }, 3: { city: null } }).map(
      (row, place) => ({ age: 20 + ((place * 7) % 53), ...row }),
    );
    const { rules, names } = await discover(rows, { off: ["city → state"] });
    expect(rules).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ rule: "zip → city", given: "zip", support: 198, violations: 1, confidence: 0.994 }),
        expect.objectContaining({ column: "zip", pattern: "\\d{5}", support: 200, violations: 1 }),
        expect.objectContaining({ column: "age", least: "20", most: "80", violations: 1 }),
      ]),
    );
    expect(names).toContain("zip → state");
    expect(names).not.toContain("city → state");
  });

  test("finds rules on two columns and under conditions", async () => {
    const rows = generated(1500, (draw) => {
      const [size, zone, code, isUk, kind] = [draw(6), draw(7), draw(40), draw(2) === 0, draw(4)];
      return {
        ...{ size: `s${size}`, zone: `z${zone}`, tariff: `t${(size * 5 + zone * 3) % 11}` },
        ...{ country: isUk ? "UK" : "US", code: `c${code}`, street: `street ${isUk ? code : draw(40)}` },
        ...{ kind: `k${kind}`, tax: kind === 0 ? "exempt" : `rate ${draw(5)}` },
      };
    });
    expect((await discover(rows)).names).toEqual(
      expect.arrayContaining([
        "zone, size → tariff",
        'code → street where country is "UK"',
        'tax is "exempt" where kind is "k0"',
      ]),
    );
  });

  test("finds no dependency among independent columns, however skewed or sparse", async () => {
    const rows = generated(600, (draw) => ({
      skewed: draw(30) === 0 ? "rare" : "usual",
      sparse: `v${draw(3000)}`,
      coin: draw(2) === 0,
      die: `d${draw(6)}`,
    }));
    expect((await discover(rows)).rules.filter(({ kind }) => kind === "dependency" || kind === "value")).toEqual([]);
  });

  test("takes rules from a reference, but not for a column that only shares its name, nor from the key", async () => {
    const reference = PLACES.flatMap(({ zip, city }, id) => ({ id, ZIP: zip, city, state: `grade ${id}` }));
    const { names } = await discover(addresses(16), {}, reference);
    expect(names.filter((name) => String(name).includes("as in"))).toEqual([
      "city → zip, as in places",
      "zip → city, as in places",
    ]);
  });
});

describe("find-violations", () => {
  test("does not round a reference's fraction to fit a column of whole numbers", async () => {
    const lab = new Lab();
    const fees = (amounts: number[]) => amounts.map((fee, place) => ({ zone: `Z${place}`, fee }));
    const inputs = {
      table: await lab.table("rows", fees([12, 20, 31])),
      reference: [await lab.table("fees", fees([12.5, 20, 30]))],
      rules: await lab.table("mine", [{ column: "fee", given: "zone", reference: "fees" }]),
    };
    expect(await (await lab.run("find-violations", { inputs })).rows()).toMatchObject([
      { value: "31", expected: "30" },
    ]);
  });

  const ROWS = addresses(40, { 0: { city: "Denver" }, 1: { zip: "16O8" }, 2: { state: null } });

  async function violations(rules: Row[], rows = ROWS) {
    const lab = new Lab();
    const inputs = { table: await lab.table("rows", rows, { key: "id" }), rules: await lab.table("mine", rules) };
    return (await (await lab.run("find-violations", { inputs })).rows()).map(({ key, value, expected, rule }) => [
      key,
      value,
      expected,
      rule,
    ]);
  }

  test("lists the cells that break the rules of any table, and no empty cell", async () => {
    const rules = [
      { Column: "city", Given: "zip" },
      { Column: "state", Given: "zip, city" },
      { Column: "zip", Pattern: "\\d{5}" },
      { Column: "id", Most: 38 },
      { Column: "city", Value: "Boston", "When column": "zip", "When value": "02134" },
    ];
    expect(await violations(rules)).toEqual([
      ["0", "Denver", "Boston", 'city is "Boston" where zip is "02134"'],
      ["0", "Denver", "Boston", "zip → city"],
      ["1", "16O8", null, "zip matches \\d{5}"],
      ["39", "39", null, "id is at most 38"],
    ]);
  });

  test("reads back the rules that were discovered, whatever the columns are called", async () => {
    const lab = new Lab();
    const rows = ROWS.map(({ id, zip, city }) => ({ id, 'zip, "five"': zip, city }));
    const table = await lab.table("rows", rows, { key: "id" });
    const found = await lab.run("discover-rules", { inputs: { table } });
    const checked = await lab.run("find-violations", { inputs: { table, rules: found.table() } });
    expect(await found.rows()).toContainEqual(expect.objectContaining({ column: "city", violations: 1 }));
    expect(await checked.rows("rules")).toEqual(await found.rows());
  });

  test.each([
    [{ rule: "zip → city" }, '"mine" is not a table of rules'],
    [{ column: "city" }, 'Row 1 of "mine" demands nothing'],
    [{ column: "city", kind: "guess" }, '"guess" is not a kind of rule'],
    [{ column: "city", given: "postcode" }, 'Row 1 of "mine": "rows" has no column "postcode"'],
    [{ column: "zip", pattern: "(" }, "is not a regular expression"],
    [{ column: "id", least: "9", most: "1" }, "The least value, 9, is above the most, 1."],
    [{ column: "city", given: "zip", reference: "atlas" }, 'Connect the table "atlas"'],
  ])("says what is wrong with %j", async (rule, message) => {
    await expect(violations([rule], addresses(2))).rejects.toThrow(message);
  });
});
