import { describe, expect, test, vi } from "vitest";
import { folderFile } from "@/nodes/read/read-folder/folder-file";
import type { ReadReport } from "@/nodes/read/report";
import { byDate } from "@/nodes/read/series/file-dates";
import { Lab } from "../../support/lab";
import { workbook } from "./reading";

function folder(files: Record<string, string | Uint8Array>) {
  const lab = new Lab();
  for (const [name, content] of Object.entries(files)) lab.file(`in/${name}`, content);
  return { lab, run: (settings = {}) => lab.run("read-folder", { settings: { path: "in", ...settings } }) };
}

test("reads every table, and lists what it skipped and rejected", async () => {
  const rows = [
    ["a", "b"],
    [1, 2],
  ];
  const result = await folder({
    "north/stock.CSV": "a,b\n1,2\n3,4,5\n6,7\n",
    "twin.csv": "a\n1\n",
    "twin.json": '[{"a":1}]',
    "book.xlsx": await workbook({ One: { rows }, Two: { rows }, Old: { rows, hidden: true }, Blank: { rows: [] } }),
    "~$book.xlsx": "lock",
    "broken.parquet": "nonsense",
    "photo.jpg": "nonsense",
    "README.txt": "These are the exports of last month.\nAsk the stores for more.\n",
    "output/clean.csv": "a\n1\n",
  }).run({ exclude: ["output/**"], keys: { "book/Two": "a" } });

  expect(result.tables.tables.map(({ name, key }) => [name, key])).toEqual([
    ["book/One", undefined],
    ["book/Two", "a"],
    ["north/stock", undefined],
    ["twin.csv", undefined],
    ["twin.json", undefined],
  ]);
  expect((await result.rows("skipped")).map(({ file }) => file)).toEqual([
    "photo.jpg",
    "README.txt",
    "book.xlsx/Old",
    "book.xlsx/Blank",
    "broken.parquet",
  ]);
  expect(await result.rows("rejects")).toMatchObject([{ table: "north/stock", line: 3, text: "3,4,5" }]);
  expect(result.warnings.join(" ")).toMatch(/"broken.parquet" was skipped.*north\/stock: 1 row went to the rejects/);
});

test("a new file, or a setting for one file, costs only that file", async () => {
  const { lab, run } = folder({ "a.csv": "x,y\n1,2\n", "b.csv": "x:y\n1:2\n" });
  await run();
  const reads = vi.spyOn(folderFile, "run");
  lab.file("in/c.csv", "z\n1\n");
  const result = await run({ files: [{ file: "b.*", delimiter: ":" }] });
  expect(reads.mock.calls.map(([{ name }]) => name)).toEqual(["b", "c"]);
  expect(await lab.rows(result.tables.tables[1])).toEqual([{ x: 1, y: 2 }]);
});

test("fails on a bad key, and on a folder with no table", async () => {
  await expect(folder({ "a.csv": "id\n1\n1\n", "b.csv": "x\n1\n" }).run({ keys: { a: "id" } })).rejects.toThrow(
    /"a.csv".*"id" has "1" in 2 rows/,
  );
  await expect(folder({ "a.csv": "" }).run()).rejects.toThrow('"in" holds no table. "a.csv": It is empty.');
});

describe("dated files", () => {
  const MONTHS = {
    "crm Dec 2024.csv": "id,town,zip\n1,Bath,02134\n2,Ely,10002\n",
    "crm Feb 2025.csv": "id;Town;zip\n3;York;10003\n1;Hull;10001\n",
    "crm Jan 2025.csv": "id,town,zip\n1,Leeds,10004\n4,x,y,z\n5,Ayr,00501\n",
  };
  const series = (mode: string) => ({ series: [{ name: "crm", pattern: "crm *.csv", mode }], keys: { crm: "id" } });

  test("are proposed as one source", async () => {
    const { proposedSeries } = (await folder(MONTHS).run()).report as ReadReport;
    expect(proposedSeries).toEqual([{ name: "crm", pattern: "crm *.csv", files: Object.keys(MONTHS) }]);
  });

  test("as snapshots give the latest, and say how its columns differ", async () => {
    const result = await folder(MONTHS).run(series("snapshots"));
    expect(await result.rows("tables", { withOrigin: true })).toEqual([
      { id: 3, Town: "York", zip: 10003, _source: "crm", _key: "3" },
      { id: 1, Town: "Hull", zip: 10001, _source: "crm", _key: "1" },
    ]);
    expect(result.warnings).toEqual([
      expect.stringContaining('"crm Feb 2025.csv" seems to have renamed "town" to "Town"'),
    ]);
  });

  test("as changes give the latest row for each key, typed together", async () => {
    const settings = { path: "in/crm *.csv", series: "changes", key: "id", dateColumn: "as of" };
    const result = await folder(MONTHS).lab.run("read-file", { settings });
    expect(result.table().name).toBe("crm");
    expect((await result.rows()).map(Object.values)).toEqual([
      [2, "Ely", "10002", "2024-12-01"],
      [5, "Ayr", "00501", "2025-01-01"],
      [3, "York", "10003", "2025-02-01"],
      [1, "Hull", "10001", "2025-02-01"],
    ]);
    expect(await result.rows("rejects")).toMatchObject([{ file: "crm Jan 2025.csv", line: 3 }]);
  });

  test("as additions give every row", async () => {
    expect((await folder(MONTHS).run({ ...series("additions"), keys: {} })).table().rows).toBe(6);
  });

  test.each([
    [{ "crm final.csv": "id\n1\n" }, "has no date in its name"],
    [{ "crm 2025-02.csv": "id\n1\n" }, "have the same date"],
    [{ "crm 03-04-2025.csv": "id\n1\n" }, "cannot be told apart"],
    [{ "crm 2025-03.csv": "" }, '"crm 2025-03.csv" cannot be read'],
  ])("never fall back on an older file: %j", async (more, message) => {
    await expect(folder({ ...MONTHS, ...more }).run(series("snapshots"))).rejects.toThrow(message);
  });

  test.each([
    ["x_20250304_1530.csv", "2025-03-04 15:30:00"],
    ["2025/03/x.csv", "2025-03-01"],
    ["x 25.03.2025.csv", "2025-03-25"],
    ["x-3-25-2025.csv", "2025-03-25"],
    ["x202503.csv", "2025-03-01"],
    ["market 4 March 2025.csv", "2025-03-04"],
    ["x Q2 2025.csv", "2025-04-01"],
  ])("%s is of %s", (name, date) => {
    expect(byDate([{ name }], undefined)[0].date).toBe(date);
  });
});

test("a table keeps its name, its key and its records when its workbook gains a sheet, or a namesake arrives", async () => {
  const rows = [
    ["id", "town"],
    [1, "Leeds"],
  ];
  const { lab } = folder({ "book.xlsx": await workbook({ Data: { rows } }), "crm.csv": "id,town\n7,York\n" });
  const settings = { path: "in", keys: { book: "id" } };
  const one = { settings: { path: "in/book.xlsx" } };
  const [first, alone] = [await lab.run("read-folder", { settings }), await lab.run("read-file", one)];
  lab.file("in/book.xlsx", await workbook({ Data: { rows }, More: { rows } }));
  lab.file("in/crm.json", '[{"id": 8}]');
  const later = await lab.run("read-folder", { settings, state: first.state });

  expect(later.tables.tables.map(({ name }) => name)).toEqual(["book", "book/More", "crm", "crm.json"]);
  expect([later.tables.tables[0], later.tables.tables[2]]).toEqual(first.tables.tables);
  expect(later.warnings).toEqual([]);
  expect((await lab.run("read-folder", { settings, state: later.state })).state).toBe(later.state);
  const forgetful = await lab.run("read-folder", { settings, state: "0".repeat(64) });
  expect(forgetful.table().name).toBe("book/Data");
  expect((await lab.run("read-file", one)).table()).toEqual(alone.table());
});
