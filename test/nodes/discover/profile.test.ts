import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { countColumn } from "@/engine/column-figures";
import { withDatabase } from "@/engine/session";
import { sql } from "@/engine/sql";
import { fold, folded } from "@/nodes/discover/fold";
import { profilePart, profileTable } from "@/nodes/discover/profile/profile-tables";
import type { ProfileReport } from "@/nodes/discover/profile/report";
import { tallyByColumn, tallyTable } from "@/nodes/discover/profile/tally";
import { times } from "@/scripts/schemas/values";
import { withCompany } from "../../support/company";
import { Lab, type Row } from "../../support/lab";

async function profileOf(rows: Row[]) {
  const lab = new Lab();
  const table = await lab.table("t", rows);
  return withDatabase(lab.store, (session) => profileTable(session, table));
}

test("a small table counted in memory has the figures that the database gives", async () => {
  const lab = new Lab();
  const types = {
    n: "bigint",
    x: "double",
    money: "decimal(9,2)",
    day: "date",
    at: "timestamp",
    on: "boolean",
    list: "int[]",
    none: "int",
  };
  const rows = times(300, (n) => ({
    n: ((n * n) % 97) - 40,
    x: ["nan", "inf", "-inf", null][n] ?? (n % 50) / 8,
    money: (n % 31) * 1.25,
    day: n === 0 ? "infinity" : `2024-0${1 + (n % 9)}-1${n % 10}`,
    at: `2024-01-01 0${n % 10}:${10 + (n % 41)}:00`,
    on: n % 3 === 0,
    list: `[${n % 4}]`,
    none: null,
    text: ["", null, "Ärger", "zoo", "x".repeat(700), `w${n}`][n % 6],
  }));
  const table = await lab.table("t", rows, { types });
  await withDatabase(lab.store, async (session) => {
    const [held, counted] = [await tallyTable(session, table), await tallyByColumn(session, table)];
    expect(held.map(({ figures, values, counts }) => ({ figures, values, counts }))).toEqual(
      counted.map(({ figures, values, counts }) => ({
        figures: { ...figures, mean: figures.mean && expect.closeTo(figures.mean, 9) },
        values,
        counts,
      })),
    );
  });
});

test("a mean does not depend on the order in which its values are summed", () =>
  withDatabase(new Lab().store, async ({ db }) => {
    const meanOf = async (values: number[]) => {
      const relation = sql`unnest(${JSON.stringify(values)}::json::double[]) as numbers(x)`;
      return (await countColumn(db, relation, values.length, { name: "x", type: "DOUBLE" })).mean;
    };
    const sevenths = times(5000, (n) => (n * n) / 7.3);
    expect(await meanOf(sevenths.toReversed())).toBe(await meanOf(sevenths));
    expect(await meanOf([1e16, 1, -1e16, 3])).toBe(1);
    expect(await meanOf([Number.MAX_VALUE, Number.MAX_VALUE])).toBe(Number.MAX_VALUE);
    expect([await meanOf([0]), await meanOf([])]).toEqual([0, null]);
  }));

test("a few large tables are spread over workers, if there are any", async () => {
  const run = async () => {
    const lab = new Lab();
    const tables = [];
    for (const n of [1, 2, 3, 4]) tables.push(await lab.table(`t${n}`, [{ n }, { n: 0 }]));
    const calls = vi.spyOn(profilePart, "run").mockClear();
    const { outputs } = await lab.run("profile", { inputs: { tables } });
    return { outputs, batches: new Set(calls.mock.calls.map(([, bench]) => bench)).size };
  };
  onTestFinished(() => void vi.restoreAllMocks());
  vi.spyOn(profilePart, "share").mockReturnValue(0.5);
  const alone = await run();
  expect(alone.batches).toBe(1);
  withCompany();
  expect(await run()).toEqual({ ...alone, batches: 2 });
});

test("values fold alike here and in SQL", async () => {
  const texts = fc.sample(fc.string({ unit: fc.constantFrom(..."00017aAÉ.- \t\u00a0"), maxLength: 8 }), 2000);
  const rows = await withDatabase(new Lab().store, ({ db }) =>
    db.rows<{ key: string | null }>(
      sql`select ${folded(sql`text`)} as key from unnest(from_json(${JSON.stringify(texts)}, '["varchar"]')) as texts(text)`,
    ),
  );
  expect(rows.map(({ key }) => key ?? "")).toEqual(texts.map(fold));
  expect([" Ab-007", "0042", "42.0", "1.05", "100"].map(fold)).toEqual(["ab-7", "42", "42", "1.05", "100"]);
});

test("tells what values mean, from their form and where that proves little from the name", async () => {
  const { columns } = await profileOf(
    times(12, (n) => ({
      a: `p${n}@example.com`,
      b: `LS${n + 1} 4AB`,
      c: `+44 113 496 00${10 + n}`,
      d: `${n + 1}/03/2024`,
      e: `£${n},200.50`,
      f: ["France", "Japan", "Peru"][n % 3],
      g: ["red", "green"][n % 2],
      zip: `${10_020 + 7 * n}`,
      steps: 10_020 + 7 * n,
      id: n + 1,
    })),
  );
  expect(columns.map(({ meaning }) => meaning)).toEqual([
    "email",
    "postcode",
    "phone",
    "date",
    "currency",
    "country",
    "category",
    "postcode",
    "quantity",
    "identifier",
  ]);
  expect(columns[1].patterns).toEqual([
    { pattern: "AA9 9AA", share: 0.75 },
    { pattern: "AA99 9AA", share: 0.25 },
  ]);
  expect(columns[9]).toMatchObject({
    mean: 6.5,
    deciles: [1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12],
    deviation: expect.closeTo(3.452, 3),
  });
});

test.each([60, 4200])("finds the least keys of one, two and three columns in %i rows", async (rows) => {
  const keysOf = async (row: (n: number) => Row) => (await profileOf(times(rows, row))).keys;
  expect(await keysOf((n) => ({ id: n, hall: n % 6, seat: Math.floor(n / 6), price: n + 0.5 }))).toEqual([
    ["id"],
    ["hall", "seat"],
  ]);
  expect(await keysOf((n) => ({ a: n % 3, b: Math.floor(n / 3) % 4, c: Math.floor(n / 12) }))).toEqual([
    ["a", "b", "c"],
  ]);
});

test("the node gives columns, keys and a graph with every kind of edge", async () => {
  const lab = new Lab();
  const town = (n: number) => `Town number ${n}`;
  const tables = [
    await lab.table(
      "towns",
      times(40, (n) => ({ town: town(n), altitude: 100 + ((n * 37) % 200) + 0.5, telephone: `a${n}` })),
    ),
    await lab.table(
      "huts",
      times(90, (n) => ({ place: town(n % 20), metres: 100 + ((n * 53) % 200) + 0.25, phone: `b${n}`, warden: "x" })),
    ),
    await lab.table(
      "walks",
      times(50, (n) => ({ start: town(n % 15), km: n / 7, leader: "y" })),
    ),
  ];
  const glossary = await lab.table("glossary", [
    { concept: "Keeper", synonyms: "warden; leader", definition: "km, altitude" },
  ]);
  const result = await lab.run("profile", { inputs: { tables, glossary } });

  expect((await result.rows()).find(({ column }) => column === "place")).toMatchObject({
    table: "huts",
    rows: 90,
    nulls: 0,
    distinct: 20,
  });
  expect(await result.rows("keys")).toContainEqual({ table: "towns", columns: ["town"], rank: 1 });
  expect((result.report as ProfileReport).tables[0].columns[0]).not.toHaveProperty("sketch");
  const edges = (await result.rows("graph")).map(
    ({ kind, column, other_column }) => `${kind} ${column} ${other_column}`,
  );
  expect(edges).toEqual(
    expect.arrayContaining([
      "name telephone phone",
      "values place start",
      "containment start place",
      "key place town",
      "distribution altitude metres",
    ]),
  );
  expect(edges.filter((edge) => /^(concept|distribution)/.test(edge))).toEqual([
    "distribution altitude metres",
    "concept warden leader",
  ]);
});

test("a very common number has its true weight in the deciles and deviation of a sampled column", async () => {
  const amounts = times(20_000, (n) => (n % 5 < 3 ? 0 : 1000 + n));
  const [{ deciles, deviation, mean }] = (await profileOf(amounts.map((amount) => ({ amount })))).columns;
  expect(deciles.slice(0, 6)).toEqual([0, 0, 0, 0, 0, 0]);
  expect(deciles[8] / 11_000).toBeCloseTo(1, 1);
  const exact = Math.sqrt(amounts.reduce((sum, amount) => sum + (amount - mean) ** 2, 0) / amounts.length);
  expect(deviation / exact).toBeCloseTo(1, 1);
});

test("dates have deciles, in which a very common day has its true weight though the column is sampled", async () => {
  const lab = new Lab();
  const day = (n: number) => new Date(Date.UTC(2000, 0, 1 + n)).toJSON().slice(0, 10);
  const rows = times(10_000, (n) => (n < 5000 ? day(n) : "1900-01-01")).map((on) => ({ on, at: `${on} 08:30:00` }));
  const table = await lab.table("t", rows, { types: { on: "date", at: "timestamp" } });
  const [on, at] = await (await lab.run("profile", { inputs: { tables: table } })).rows("columns");
  expect(on.deciles.slice(0, 5)).toEqual(Array(5).fill("1900-01-01"));
  expect(on.deciles.slice(8)).toEqual([expect.stringMatching(/^2008/), expect.stringMatching(/^201[01]/), day(4999)]);
  expect([at.deciles[4], at.deciles[10]]).toEqual(["1900-01-01 08:30:00", `${day(4999)} 08:30:00`]);
});
