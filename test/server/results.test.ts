import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type TableView, WHOLE_TABLE } from "@/core/table-view";
import { withDatabase } from "@/engine/session";
import { raw } from "@/engine/sql";
import { clipboardText, readPage } from "@/server/results/page";
import { profileColumn } from "@/server/results/profile";
import { Lab } from "../support/lab";

async function stored(query: string) {
  const { store } = new Lab();
  const table = await withDatabase(store, ({ tables }) => tables.write(raw(query), { name: "t" }));
  const page = (view: Partial<TableView> = {}, offset = 0, limit = 100) =>
    readPage(store, table, { view: { ...WHOLE_TABLE, ...view }, offset, limit, endColumn: table.columns.length });
  return {
    store,
    table,
    page,
    firsts: async (view: Partial<TableView>) => (await page(view)).rows.map(({ cells }) => cells[0]),
    profile: (column: string) => withDatabase(store, (session) => profileColumn(session, table, column)),
  };
}

const where = (column: string, test: string, value = "") => ({ filters: [{ column, test, value }] }) as TableView;

describe("pages", () => {
  test("keep numbers exact, null apart from empty text, and columns with awkward names", async () => {
    const { page } = await stored(`
      select 9007199254740993 as position, 12345678901234567890.10::decimal(30, 2) as file_row_number,
        '' as "a""b", null::varchar as c0, [1, 2] as list`);
    expect((await page({ sort: { column: "position", descending: true } })).rows).toEqual([
      { position: 0, cells: ["9007199254740993", "12345678901234567890.10", "", null, "[1,2]"] },
    ]);
  });

  test("of a large sorted and filtered table agree with a plain sort, at any depth", async () => {
    const size = 150_000;
    const { page } = await stored(
      `select n, (n * 7919) % 1000 as m, 't' as _source, n as _key from range(${size}) r(n)`,
    );
    const rest = (n: number) => (n * 7919) % 1000;
    const expected = Array.from({ length: size }, (_, n) => n)
      .filter((n) => rest(n) >= 100)
      .sort((a, b) => rest(b) - rest(a));
    const view = { ...where("m", "at-least", "100"), sort: { column: "m", descending: true } };
    await fc.assert(
      fc.asyncProperty(fc.nat(expected.length + 10), async (offset) => {
        const { total, rows } = await page(view, offset, 300);
        expect(total).toBe(expected.length);
        expect(rows.map(({ position }) => position)).toEqual(expected.slice(offset, offset + 300));
      }),
      { numRuns: 12, examples: [[0], [900], [1000], [expected.length - 5]] },
    );
    expect((await page({}, size - 1)).rows).toMatchObject([{ position: size - 1 }]);
  });

  test("sort text without regard to case, with nulls last either way", async () => {
    const { firsts } = await stored("from (values ('b'), (null), ('C'), ('a')) v(x)");
    expect(await firsts({ sort: { column: "x", descending: false } })).toEqual(["a", "b", "C", null]);
    expect(await firsts({ sort: { column: "x", descending: true } })).toEqual(["C", "b", "a", null]);
  });

  test("filter by value, not by spelling, and take text literally", async () => {
    const { firsts } = await stored(`from (values
      (2, '100%', date '2024-03-01'), (10, '', null), (9007199254740993, null, date '2024-03-02'), (9007199254740992, 'O''Hara', null)) v(n, s, d)`);
    expect(await firsts(where("n", "below", "9"))).toEqual(["2"]);
    expect(await firsts(where("n", "is", "1.5"))).toEqual([]);
    expect(await firsts(where("n", "at-most", "2.4"))).toEqual(["2"]);
    expect(await firsts(where("n", "is", "9007199254740993"))).toEqual(["9007199254740993"]);
    expect(await firsts(where("d", "at-least", "2024-03-01 12:00:00"))).toEqual(["9007199254740993"]);
    expect(await firsts(where("s", "is", ""))).toEqual(["10"]);
    expect(await firsts(where("s", "null"))).toEqual(["9007199254740993"]);
    expect(await firsts(where("s", "is-not", "100%"))).toHaveLength(3);
    expect(await firsts(where("s", "contains", "%"))).toEqual(["2"]);
    expect(await firsts({ search: "o'h" })).toEqual(["9007199254740992"]);
    await expect(firsts(where("n", "is", "ten"))).rejects.toThrow('To filter "n", give a number');
    await expect(firsts(where("gone", "null"))).rejects.toThrow('There is no column "gone".');
  });
});

test("copied cells are quoted for a spreadsheet, and none is a formula", async () => {
  const { store, table } = await stored("from (values (0, 'x', 1), (0, '=1+1', -2), (0, 'é\tb', null)) v(a, b, c)");
  const window = { offset: 1, limit: 2, firstColumn: 1, endColumn: 3 };
  expect(await clipboardText(store, table, WHOLE_TABLE, window)).toBe(`'=1+1\t-2\n"é\tb"\t`);
  await expect(clipboardText(store, table, WHOLE_TABLE, { ...window, limit: 1e6 })).rejects.toThrow("Download");
});

describe("profiles", () => {
  test("count nulls, empty text and the commonest values", async () => {
    const { profile } = await stored("from (values ('a'), ('b'), ('b'), (''), (null)) v(x)");
    expect(await profile("x")).toMatchObject({ rows: 5, nulls: 1, empty: 1, distinct: 3, greatest: "b", bins: [] });
    expect((await profile("x")).commonest[0]).toEqual({ value: "b", rows: 2 });
  });

  test("give evenly spread integers and dates even bins", async () => {
    const { profile } = await stored("select n, date '2024-01-01' + n::int as d from range(30) r(n)");
    for (const column of ["n", "d"])
      expect((await profile(column)).bins.map(({ rows }) => rows)).toEqual(Array(15).fill(2));
  });

  test("have bins that hold every finite value, and that filter to their own rows", async () => {
    const { profile, page } = await stored(`
      select x::double as x, (x::double / 1e300)::float as y, null::int as none
      from (values ('-1.7e308'), ('1.7e308'), ('0.1'), ('3e299'), ('nan'), ('inf'), (null)) v(x)`);
    for (const column of ["x", "y"]) {
      const filled = (await profile(column)).bins.filter(({ rows }) => rows > 0);
      expect(filled.map(({ rows }) => rows)).toEqual([1, 2, 1]);
      for (const { least, greatest, rows } of filled) {
        const filters = [...where(column, "at-least", least).filters, ...where(column, "at-most", greatest).filters];
        expect((await page({ filters })).total).toBe(rows);
      }
    }
    expect(await profile("none")).toMatchObject({ nulls: 7, distinct: 0, least: null, mean: null, bins: [] });
  });
});
