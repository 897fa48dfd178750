import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Lab } from "../../support/lab";

const STOCK = [
  { item: "nut", units: 9 },
  { item: "bolt", units: 4 },
  { item: "screw", units: 2 },
];

async function run(query: string, lab = new Lab(), settings = {}) {
  const stock = await lab.table("stock", STOCK, { key: "item" });
  return lab.run("sql", { inputs: { tables: [stock] }, settings: { query, ...settings } });
}

test.each([
  ["select item from stock", ["bolt", "nut", "screw"]],
  ["select item from stock order by units; -- fewest first", ["screw", "bolt", "nut"]],
  ["/* all */ select item from stock union select 'awl' order by 1 desc;;", ["screw", "nut", "bolt", "awl"]],
  ["with stock as (select item from stock where units > 3) from stock", ["bolt", "nut"]],
])("keeps the query's order, or else sorts: %s", async (query, items) => {
  const result = await run(query);
  expect(await result.rows()).toEqual(items.map((item) => ({ item })));
  expect(result.reusable).toBe(true);
});

test("needs no input", async () => {
  const result = await new Lab().run("sql", { settings: { query: "from range(2)" } });
  expect(await result.rows()).toEqual([{ range: 0 }, { range: 1 }]);
});

test("hides a row's origin unless the query names it", async () => {
  const first = async (query: string) => (await (await run(query)).rows("table", { withOrigin: true }))[0];
  const bolt = { item: "bolt", units: 4 };
  expect(await first("select *, '_key' as word from stock")).toMatchObject({ _source: "node" });
  expect(await first("select *, _source, _key from stock")).toEqual({ ...bolt, _source: "stock", _key: "bolt" });
  expect(await first("select _source, count(*) as n from stock group by all")).toMatchObject({ source: "stock", n: 3 });
});

test("gives distinct origins to repeated and to padded rows", async () => {
  const result = await run("select range, _source, _key from range(3) left join stock on range > 0 and units = 9");
  const rows = await result.rows("table", { withOrigin: true });
  expect(rows.map((row) => [row._source, row._key])).toEqual([
    ["node", expect.any(String)],
    ["stock", "nut"],
    ["stock", "nut-2"],
  ]);
});

test.each([
  ["select now()", false],
  ["select CURRENT_DATE", false],
  ["select age(date '2020-01-01')", false],
  ["from stock where units > (select Random())", false],
  ["from stock using sample 2", false],
  ["from stock using sample 2 rows (reservoir, 7)", true],
  ["select 'now()' as random -- uuid()", true],
])("knows whether a result can be reused: %s", async (query, reusable) => {
  expect((await run(query)).reusable).toBe(reusable);
});

test("reads nothing but its inputs and writes nothing", async () => {
  const lab = new Lab();
  const [other, stray] = [lab.file("other.csv", "a\n1\n"), join(lab.folder, "stray.csv")];
  await expect(run(`from read_csv('${other}')`, lab)).rejects.toThrow("cannot use read_csv()");
  await expect(run(`from '${other}'`, lab)).rejects.toThrow("can read only the tables that are connected");
  await expect(run(`copy stock to '${stray}'`, lab)).rejects.toThrow("must be one SELECT");
  await expect(run("select 1; select 2", lab)).rejects.toThrow("must be one SELECT");
  await expect(run("with x as (delete from stock returning *) from x", lab)).rejects.toThrow("can only read");
  expect(existsSync(stray)).toBe(false);
});

test.each([
  ["select item\nfrom stock\nwhere where", /^The query cannot be read, on line 3: syntax error/],
  ["select itme from stock", /^The query failed: .*"itme" not found.*"item"/],
  ["select item::int from stock", /^The query failed: Could not convert string 'nut'/],
  ["from stocks", /^The query names a table "stocks" that is not there. It can name "stock"/],
])("speaks of the user's query: %s", async (query, message) => {
  await expect(run(query)).rejects.toThrow(message);
});

test("stops at its time limit", async () => {
  const endless = run("select max(hash(range)) from range(1000000000000)", new Lab(), { timeLimit: 1 });
  await expect(endless).rejects.toThrow("stopped after 1 second");
});
