import fc from "fast-check";
import { expect, test } from "vitest";
import { Gaussian } from "@/algorithms/gaussian";
import { withDatabase } from "@/engine/session";
import { raw, sql } from "@/engine/sql";
import { Lab, type Row } from "../../support/lab";
import { Dice } from "../../support/populations";

/** Parcels, with a tenth of most columns blanked. */
function parcels(count: number) {
  const dice = new Dice(3);
  const truth = Array.from({ length: count }, (_, id) => {
    const [width, depth, depot] = [dice.next() * 10, dice.next() * 10, Math.floor(dice.next() * 120)];
    return {
      id,
      width: Math.round(width * 10) / 10,
      depth: Math.round(depth * 10) / 10,
      girth: Math.round(20 * (width + depth) + dice.next() * 4),
      shape: width > 5 !== depth > 5 ? "long" : "square",
      sent: new Date(Date.UTC(2024, 0, 1 + Math.round(width * 20))).toISOString().slice(0, 10),
      depot: `D${depot}`,
      town: `Town ${depot >> 1}`,
      luck: Math.round(dice.next() * 100),
      label: `Parcel ${id}`,
    };
  });
  const blanked = ["girth", "shape", "sent", "town", "luck", "label"];
  const rows = truth.map((row) => ({
    ...row,
    ...Object.fromEntries(blanked.filter(() => dice.next() < 0.1).map((name) => [name, null])),
  }));
  return { truth, rows };
}

const { truth, rows } = parcels(600);

async function run(settings: object = {}, given: readonly Row[] = rows) {
  const lab = new Lab();
  const table = await lab.table("parcels", given, { key: "id", types: given === rows ? { sent: "date" } : {} });
  const result = await lab.run("impute", { inputs: { table }, settings });
  const answer = (query: string) =>
    withDatabase(lab.store, async ({ db, tables }) => {
      await db.run(sql`create view parcels as from ${tables.from(result.table())}`);
      return db.rows(raw(query));
    });
  return { ...result, input: table, answer, changes: await result.rows("changes") };
}

test("each column gets the method that suits it, with an honest error, and every filled cell is listed", async () => {
  const result = await run();
  const filled = await result.rows();
  const reports = Object.fromEntries(result.report.columns.map((report) => [report.column, report]));
  const offBy = (column: string, apart = (a, b) => Number(a !== b)) => {
    const gaps = rows.flatMap((row, index) =>
      row[column] === null ? apart(filled[index][column], truth[index][column]) ** 2 : [],
    );
    return gaps.reduce((a, b) => a + b) / gaps.length;
  };

  expect(reports.girth.method).toBe("linear");
  expect(Math.sqrt(offBy("girth", (a, b) => a - b)) / reports.girth.errors.linear).toBeCloseTo(1, 0);
  expect(reports.girth.errors.linear).toBeLessThan(2);
  expect(reports.shape.method).toBe("trees");
  expect(offBy("shape")).toBeLessThan(0.1);
  expect(offBy("sent", (a, b) => (Date.parse(a) - Date.parse(b)) / 86_400_000)).toBeLessThan(2);
  expect(reports.luck.method).toBe("typical");
  expect(reports.town.donor.column).toBe("depot");
  expect(
    result.changes.filter((change) => change.column === "town" && change.after !== truth[change.key].town).length,
  ).toBeLessThan(3);
  expect(result.warnings).toEqual([expect.stringContaining('The gaps in "label" stay')]);

  const differences = filled.flatMap((row, index) =>
    Object.keys(row)
      .filter((name) => row[name] !== rows[index][name])
      .map((name) => `${row.id} ${name}`),
  );
  expect(result.changes.map(({ key, column }) => `${key} ${column}`).sort()).toEqual(differences.sort());
  expect(result.changes.every(({ before }) => before === null)).toBe(true);
});

test("a complete table is handed on as it is", async () => {
  const result = await run({}, truth.slice(0, 30));
  expect(result.table()).toEqual(result.input);
});

test("numbers kept as text are estimated as numbers, and written as the others are", async () => {
  const given = Array.from({ length: 40 }, (_, id) => ({
    id,
    x: String((id * 7) % 31),
    y: id === 5 ? null : (((id * 7) % 31) / 2).toFixed(1),
  }));
  expect((await run({}, given)).changes).toMatchObject([{ column: "y", after: "2.0" }]);
});

test.each([
  [
    "select round(avg(girth), 6) as g, count(*) as n from parcels p where p.shape = 'long' and width < 3",
    ["girth", "shape"],
    45,
  ],
  ["select count(*) as n from parcels where GIRTH between 100 and 150 or not (depth > 1)", ["girth"], 70],
  [
    "select shape, count(*) as n from parcels where coalesce(luck, 0) > 90 group by all order by all",
    ["luck", "shape"],
    140,
  ],
])("fills only what a query needs, and gives the same answer: %s", async (query, columns, most) => {
  const [whole, needed] = [await run({ columns }), await run({ query })];
  expect(await needed.answer(query)).toEqual(await whole.answer(query));
  expect([...new Set(needed.changes.map(({ column }) => column))].sort()).toEqual(columns);
  expect(needed.changes.length).toBeLessThan(most);
});

test.each([
  "select count(n)::int as known from parcels where n > 60 or side = 'north'",
  "select count(b)::int as known from parcels as p(a, b)",
  "select count(#2)::int as known from parcels",
  "select count(struct_extract(parcels, 'n'))::int as known from parcels",
])("a column is filled wherever a query reads it: %s", async (query) => {
  const given = Array.from({ length: 30 }, (_, id) => ({ id, n: id % 5 ? id * 7 : null, side: "north" }));
  expect(await (await run({ query }, given)).answer(query)).toEqual([{ known: 30 }]);
});

test("very small numbers are not rounded to zero", async () => {
  const given = Array.from({ length: 30 }, (_, id) => ({
    id,
    trace: id === 4 ? null : Number(`${1 + (id % 9)}.5e-7`),
  }));
  const { trace } = (await (await run({}, given)).rows())[4];
  expect(trace).toBeGreaterThanOrEqual(1.5e-7);
  expect(trace).toBeLessThanOrEqual(9.5e-7);
});

test("with quality traded for time, incomplete rows are dropped, and none is lost", async () => {
  const result = await run({ query: "select avg(girth) from parcels where width < 5", quality: 0.1 });
  const dropped = await result.rows("dropped");
  expect(dropped.map(({ id }) => id)).toEqual(
    rows.filter(({ girth, width }) => girth === null && width < 5).map(({ id }) => id),
  );
  expect(result.table().rows + dropped.length).toBe(rows.length);
  expect(result.changes).toEqual([]);
});

test.each([
  ["select nope from parcels", /The query failed.*nope/],
  ["select * from read_csv('x.csv')", /only the connected tables/],
])("a query that cannot run is refused: %s", (query, message) => expect(run({ query })).rejects.toThrow(message));

test("the normal model recovers a planted regression from rows with gaps", () => {
  const slope = fc.double({ min: -2, max: 2, noNaN: true });
  fc.assert(
    fc.property(slope, slope, (a, b) => {
      const dice = new Dice(1);
      const cells = Array.from({ length: 400 }, (_, row) => {
        const [x, y] = [dice.next() * 4 - 2, dice.next() * 4 - 2];
        return [x, y, a * x + b * y + 1].map((value, column) => (row % 10 === column ? Number.NaN : value));
      });
      const row = Float64Array.of(1, -1, Number.NaN);
      new Gaussian(Float64Array.from(cells.flat()), 3).complete(row);
      expect(row[2]).toBeCloseTo(a - b + 1, 1);
    }),
    { numRuns: 20 },
  );
});
