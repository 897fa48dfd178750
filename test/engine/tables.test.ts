import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { withDatabase } from "@/engine/session";
import { ident, sql } from "@/engine/sql";
import { Store } from "@/engine/store";
import { literalGlob } from "@/engine/tables";
import { testFolder, writeIn } from "../support/folders";
import { Lab } from "../support/lab";

test("any text stays text in a literal or a name", async () => {
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.string({ unit: fc.constantFrom("'", '"', "\\", "$", "?", ";", "-", "\0") }),
  );
  await withDatabase(new Lab().store, ({ db }) =>
    fc.assert(
      fc.asyncProperty(text, fc.integer(), async (value, number) => {
        const name = `c${value.replaceAll("\0", "")}`;
        expect(await db.rows(sql`select ${value} as ${ident(name)}, (0 -${number})::double as n`)).toEqual([
          { [name]: value, n: 0 - number },
        ]);
      }),
    ),
  );
});

test("identical rows get a running suffix and keep their order; null differs from empty text", async () => {
  const lab = new Lab();
  const values = ["a", null, "a", "", "a"];
  const rows = await lab.rows(
    await lab.table(
      "t",
      values.map((value) => ({ value })),
    ),
    { withOrigin: true },
  );
  expect(rows.map(({ value }) => value)).toEqual(values);
  expect([rows[2]._key, rows[4]._key]).toEqual([`${rows[0]._key}-2`, `${rows[0]._key}-3`]);
  expect(rows[1]._key.slice(0, 16)).not.toBe(rows[3]._key.slice(0, 16));
});

test("a large sum stays exact, and a sorted result has the same bytes every time, in a workspace of any name", async () => {
  const store = new Store(join(testFolder(), "year=2024 [draft] it's*"));
  const query = sql`select n % 150000 as g, sum(9007199254740993 + n * 0) as total from range(300000) as t(n) group by g`;
  const write = () =>
    withDatabase(store, async ({ tables }) => {
      await tables.confineTo([]);
      return tables.write(query, { name: "t", sort: true });
    });
  const table = await write();
  expect(await write()).toEqual(table);
  await withDatabase(store, async ({ db, tables }) => {
    await tables.confineTo([table]);
    expect(await db.rows(sql`select * exclude (_key) from ${tables.from(table)} limit 1`)).toEqual([
      { g: "0", total: "18014398509481986", _source: "t" },
    ]);
  });
});

test.each(["a\\b", "[a]\\b*"])("a file is read from a folder called %s", async (name) => {
  const folder = testFolder();
  const file = writeIn(folder, `${name}/${name}.txt`, "right");
  writeIn(folder, `${name}/${name.replace("\\", "_")}.txt`, "wrong");
  const read = sql`select content from read_text(${literalGlob(file)})`;
  expect(await withDatabase(new Store(folder), ({ db }) => db.rows(read))).toEqual([{ content: "right" }]);
});

test("work done side by side keeps its order, and its first failure stops the rest", async () => {
  const numbers = Array.from({ length: 50 }, (_, n) => n);
  await withDatabase(new Lab().store, async ({ db }) => {
    await db.run(sql`create table done (n int)`);
    expect(await db.sideBySide(numbers, (own, n) => own.number(sql`select ${n}`))).toEqual(numbers);
    const failing = db.sideBySide(numbers, (own, n) =>
      own.run(n === 0 ? sql`from nowhere` : sql`insert into done select ${n}`),
    );
    await expect(failing).rejects.toThrow("nowhere");
    expect(await db.number(sql`select count(*) from done`)).toBeLessThan(49);
  });
});
