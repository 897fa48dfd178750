import { expect, test } from "vitest";
import { csvOf } from "../../support/csv";
import { read } from "./reading";

const TEXT = "VARCHAR";

/** Values, the type that they get, and what they then are, if they change. */
type Case = [values: string[], type: string, becomes?: unknown[]];

async function check(cases: Case[], settings = {}) {
  const columns = cases.map((_, index) => `case ${index}`);
  const rows = [0, 1].map((row) => Object.fromEntries(cases.map(([values], index) => [columns[index], values[row]])));
  const { types, cells } = await read("a.csv", csvOf({ columns, rows }), { headerLine: 1, ...settings });
  const found = cases.map(([values], index) => [values, types[index], cells.map((row) => row[index])]);
  expect(found).toEqual(cases.map(([values, type, becomes = values]) => [values, type, becomes]));
}

test("whatever a type would damage stays text", () =>
  check(
    [
      ["02134", "10001"],
      ["+15550100", "7"],
      ["1.1", "1.10"],
      ["NA", "3"],
      ["89441000000000000001", "1"],
      ["12E3", "4"],
      ["555 010 012", "555 010 013"],
      ["192.168.100.200", "172.116.100.201"],
      ["(1)", "(2)"],
      ["NO", "YES"],
      ["nan", "1.5"],
      ["2023-02-30", "2023-02-28"],
      ["1.2.10", "1.3.11"],
      ["2024-03-05T10:00:00+02:00", "2024-03-05T10:00:00Z"],
      ["12:30", "1:05"],
    ].map((values): Case => [values, TEXT]),
  ));

test("numbers are understood, and kept exact", () =>
  check([
    [["-5", " 12 "], "BIGINT", [-5, 12]],
    [["123456789012345678", "0"], "BIGINT", ["123456789012345678", 0]],
    [["1,234.50", "7"], "DECIMAL(18,2)", ["1234.50", "7.00"]],
    [["1.234,5", "-0,25"], "DECIMAL(18,2)", ["1234.50", "-0.25"]],
    [["1 234,5", "1'000"], "DECIMAL(18,1)", ["1234.5", "1000.0"]],
    [["(3.50)", "4.25-"], "DECIMAL(18,2)", ["-3.50", "-4.25"]],
    [["−3", "12,34,567"], "BIGINT", [-3, 1234567]],
    [["1.5e-7", "0.30000000000000004"], "DOUBLE", [1.5e-7, 0.30000000000000004]],
    [["0.12345678901234567890", "1.5"], "DECIMAL(38,20)", ["0.12345678901234567890", "1.50000000000000000000"]],
    [["10.0", "-7.0"], "BIGINT", [10, -7]],
    [["TRUE", "false"], "BOOLEAN", [true, false]],
  ]));

test("the usual dates are understood", () => {
  const days = ["2024-03-05", "2023-12-25"];
  return check([
    ...[
      days,
      ["5/3/2024", "25/12/2023"],
      ["03/05/2024", "12/25/2023"],
      ["05.03.2024", "25.12.2023"],
      ["2024/3/5", "2023/12/25"],
      ["5-MAR-2024", "25 December 2023"],
      ["Mar 5, 2024", "Dec. 25, 2023"],
    ].map((values): Case => [values, "DATE", days]),
    [["3/5/2024 1:05 PM", "12/25/2023"], "TIMESTAMP", ["2024-03-05 13:05:00", "2023-12-25 00:00:00"]],
    [["2024-03-05T09:46", "2023-12-25 18:00:01.5"], "TIMESTAMP", ["2024-03-05 09:46:00", "2023-12-25 18:00:01.5"]],
    [["09:46:00", "18:00:01"], "TIME"],
  ]);
});

test("the last value of a long file counts", async () => {
  const { types, reading } = await read(
    "a.csv",
    `zip,amount,late\n${"10001,5,\n".repeat(3000)}02134,19.99,2024-01-31\n`,
  );
  expect(types).toEqual([TEXT, "DECIMAL(18,2)", "DATE"]);
  expect(reading.columns[0].remark).toBe('stays text because of "02134"');
});

test.each([
  ["id,x\n1,01/01/2024\n2,03/04/2024\n", ["2024-04-03", "2024-03-04"]],
  ["id,x\n1,01/01/24\n2,03/04/05\n", ["2024-01-01", "2024-01-01", "2001-01-24"]],
  ["id;x\n1;7\n2;1.234\n", ["1.234", "1234"]],
])("%j stays text, and each choice offered resolves it", async (content, readings) => {
  const { types, said, reading } = await read("a.csv", content);
  expect([types[1], said]).toEqual([TEXT, expect.stringContaining('"x" stays text')]);
  const [{ choices }] = reading.ambiguities;
  expect(choices.map(({ reads }) => reads)).toEqual(readings);
  for (const { setting, reads } of choices) {
    const chosen = await read("a.csv", content, { columns: [setting] });
    expect([chosen.said, chosen.cells.map(([, x]) => String(x))]).toEqual(["", expect.arrayContaining([reads])]);
  }
});

test("another column of the file can settle the order of a date or the decimal mark", async () => {
  const { cells } = await read("a.csv", "a;b;c;d\n03/04/2024;25/12/2023;1.234;0,5\n");
  expect(cells).toEqual([["2024-04-03", "2023-12-25", 1234, "0.5"]]);
});

test("the settings can keep text, force a type and rename", async () => {
  const content = "a,b,c\n 007,20240131,5\n";
  expect((await read("a.csv", content, { types: "text" })).cells).toEqual([[" 007", "20240131", "5"]]);
  const columns = [
    { name: "a", type: "number" },
    { name: "b", type: "date" },
    { name: "c", type: "text", rename: "code" },
  ];
  expect(await read("a.csv", content, { columns })).toMatchObject({
    names: ["a", "b", "code"],
    cells: [[7, "2024-01-31", "5"]],
  });
  await expect(read("a.csv", `${content}n/a,,\n`, { columns })).rejects.toThrow('"n/a" in "a" is not a number');
});
