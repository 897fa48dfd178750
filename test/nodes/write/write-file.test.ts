import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ExcelJS from "exceljs";
import { expect, test } from "vitest";
import { Lab, type Row } from "../../support/lab";

async function write(path: string, rows: Row[], settings = {}, types = {}) {
  const lab = new Lab();
  const inputs = { table: await lab.table("t", rows, { types }) };
  const { warnings } = await lab.run("write-file", { inputs, settings: { path, ...settings } });
  const file = join(lab.folder, path);
  return { file, text: readFileSync(file, "utf8"), warnings };
}

const RUN = ["=1+1", "+SUM(A1)", "-2+A1", "@A1", " =A1", "\tx"];
const HARMLESS = ["-5", "+44 (0)20 7946-0000", "-1.5e-7", "-", "a=b", "-12%"];
const column = (values: string[]) => values.map((value) => ({ "=h": value }));

test("CSV neutralises and counts what a spreadsheet would run, and nothing else", async () => {
  const { text, warnings } = await write("a.csv", column([...RUN, ...HARMLESS]));
  expect(text.split("\n")).toEqual(["'=h", ...RUN.map((cell) => `'${cell}`), ...HARMLESS, ""]);
  expect(warnings).toEqual([expect.stringContaining("7 cells")]);
});

test("CSV has a byte order mark only where Excel needs it, and is exact for machines", async () => {
  expect((await write("a.csv", [{ a: "Zoë" }])).text).toBe("\uFEFFa\nZoë\n");
  expect(await write("a.csv", column(["=é"]), { forMachines: true })).toMatchObject({ text: "=h\n=é\n", warnings: [] });
});

const TYPED = {
  id: "9007199254740993",
  paid: "0.50",
  day: "2024-03-05",
  at: "2024-03-05 09:46:00",
  ratio: "nan",
  none: null,
};
const TYPES = { id: "bigint", paid: "decimal(2,2)", day: "date", at: "timestamp", ratio: "double" };

test("JSON has exact numbers, ISO dates, nulls and, if asked, the origin", async () => {
  const { text } = await write("a.jsonl", [TYPED], { withOrigin: true }, TYPES);
  expect(text).toMatch(
    '{"id":9007199254740993,"paid":0.5,"day":"2024-03-05","at":"2024-03-05T09:46:00","ratio":null,"none":null,"_source":"t","_key":',
  );
});

test("JSON does not round a long decimal", async () => {
  const row = { a: "12345678901234567.89", b: "0.12345678901234567891" };
  const { text } = await write("a.jsonl", [row], {}, { a: "decimal(30,2)", b: "decimal(20,20)" });
  expect(text).toBe(`{"a":${row.a},"b":${row.b}}\n`);
});

test("another program reads the workbook, with text as text and nothing rounded", async () => {
  const { file } = await write("a.xlsx", [{ ...TYPED, text: "=1+1", zip: "02134" }], {}, TYPES);
  const book = await new ExcelJS.Workbook().xlsx.readFile(file);
  expect(Array.from(book.getWorksheet("t").getRow(2).values as unknown[]).slice(1)).toEqual([
    "9007199254740993",
    0.5,
    new Date("2024-03-05"),
    new Date("2024-03-05T09:46Z"),
    "nan",
    undefined,
    "=1+1",
    "02134",
  ]);
  await expect(write("a.xlsx", [{ long: "x".repeat(40_000) }])).rejects.toThrow(
    '"long" has a cell of 40,000 characters',
  );
});

test("several tables go to a sheet each or a file each", async () => {
  const lab = new Lab();
  const inputs = { table: [await lab.table("../a", [{ x: 1 }]), await lab.table("b", [{ y: 2 }])] };
  const run = (path: string) => lab.run("write-file", { inputs, settings: { path } });
  await run("out/{table}.csv");
  expect(readdirSync(join(lab.folder, "out"), { recursive: true }).sort()).toEqual(["_.", "_./a.csv", "b.csv"]);
  await run("all.xlsx");
  const book = await new ExcelJS.Workbook().xlsx.readFile(join(lab.folder, "all.xlsx"));
  expect(book.worksheets.map((sheet) => [sheet.name, sheet.getCell("A2").value])).toEqual([
    [".._a", 1],
    ["b", 2],
  ]);
  await expect(run("all.csv")).rejects.toThrow("Put {table} in the path");
});
