import { expect, test } from "vitest";
import { runOn, valuesOf } from "../../support/sales";

const parse = (values: unknown[], how: object, settings = {}) =>
  runOn("parse", valuesOf(...values), { columns: [{ column: "v", ...how }], ...settings });

test.each([
  [{ as: "number" }, ["$1,234.50", "($2.25)", "-$3", " ", "+007"], ["1234.50", "-2.25", "-3.00", null, "7.00"]],
  [{ as: "number" }, ["1.234", "2,5 €", "1 000"], ["1234.0", "2.5", "1000.0"]],
  [{ as: "number" }, ["12.5%", "1"], ["0.125", "1.000"]],
  [{ as: "number", unit: "kg", decimal: "point" }, ["1,234 KG", "5kg"], [1234, 5]],
  [{ as: "number" }, ["12345678901234567890123"], ["12345678901234567890123"]],
  [{ as: "number" }, [1.234], ["1.234"]],
  [{ as: "integer" }, ["3.0", "1.5", "9007199254740993", "1e+30", "1 2"], [3, null, "9007199254740993", null, null]],
  [
    { as: "date" },
    ["03/04/2025", "13/04/2025", "March 5, 2025", "20250306", "30/02/2025", "10:00:00"],
    ["2025-04-03", "2025-04-13", "2025-03-05", "2025-03-06", null, null],
  ],
  [{ as: "date", dateOrder: "mdy" }, ["03/04/25", "2025-01-01T23:30:00-05:00"], ["2025-03-04", "2025-01-01"]],
  [{ as: "date", format: "%A %d.%m.%Y" }, ["Monday 06.01.2025", "Monday 06.01.25"], ["2025-01-06", null]],
  [{ as: "date", counted: "spreadsheet-days" }, ["45000", "2025-01-01"], ["2023-03-15", "2025-01-01"]],
  [
    { as: "timestamp" },
    ["2025-01-01T23:30-05:00", "1/13/2025 3:04 pm"],
    ["2025-01-02 04:30:00", "2025-01-13 15:04:00"],
  ],
  [{ as: "timestamp", counted: "unix-seconds" }, [1700000000], ["2023-11-14 22:13:20"]],
  [{ as: "time" }, ["9:05", "3 pm", "25:00"], ["09:05:00", "15:00:00", null]],
  [{ as: "boolean" }, ["Yes", "0", "maybe"], [true, false, null]],
  [{ as: "text" }, [7, null], ["7", null]],
])("as %j reads %j", async (how, values, parsed) => {
  expect(await (await parse(values, how, { onFailure: "empty" })).column("v")).toEqual(parsed);
});

test.each([
  [{ as: "date" }, ["03/04/2025"], 'two ways: day first or month first. Set "dateOrder"'],
  [{ as: "date" }, ["13/04/2025", "04/13/2025"], 'has both "13/04/2025" (day first) and "04/13/2025" (month first)'],
  [{ as: "number" }, ["1,234"], 'Set "decimal"'],
  [{ as: "number" }, ["1", "x", "x"], '2 values could not be read as a number, such as "x".'],
  [{ as: "date", format: "%Q" }, ["1"], 'Parsing "v" failed'],
])("as %j does not guess at %j", async (how, values, message) => {
  await expect(parse(values, how)).rejects.toThrow(message);
});

test("accounts for every value that does not parse", async () => {
  const values = ["$1", "N/A", "ten", "€2"];
  const aside = await parse(values, { as: "number" }, { onFailure: "set-aside", missing: ["n/a"] });
  expect([await aside.column("v"), await aside.rows("rejects")]).toEqual([
    [1, null, 2],
    [{ reason: "v is not a number", v: "ten" }],
  ]);
  expect(aside.warnings).toEqual([
    expect.stringContaining("mixes the currencies"),
    expect.stringContaining('in "rejects"'),
  ]);

  const emptied = await parse(values, { as: "number" }, { onFailure: "empty", missing: ["n/a"] });
  expect((await emptied.cells("changes")).map((change) => change.slice(3)).sort()).toEqual([
    ["$1", "1", "Read as a number"],
    ["N/A", null, "Means no value"],
    ["ten", null, "Not a number"],
    ["€2", "2", "Read as a number"],
  ]);
});
