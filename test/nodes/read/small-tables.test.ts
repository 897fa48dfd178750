import fc from "fast-check";
import { expect, test } from "vitest";
import { withDatabase } from "@/engine/session";
import type { Extract } from "@/nodes/read/extract";
import { makeTable } from "@/nodes/read/make-table";
import { Staging } from "@/nodes/read/staging";
import { Lab } from "../../support/lab";

const CELLS = [
  ["1", "-7", "0", "12", "", "007", " 3", "123456789012345678901"],
  ["1.1", "1.10", "2.0", "-30.0", "4", "0.123456", "1e+5", "1,200.5", "12345678901234567.891"],
  ["true", "FALSE", "2024-02-30", "2024-02-03", "e\u0301", "\u00e9", "a\u00a0", "\u2003b"],
];

test("a small table is typed in memory as queries would type it", async () => {
  const column = fc
    .constantFrom(...CELLS)
    .chain((cells) => fc.array(fc.constantFrom(...cells), { minLength: 2, maxLength: 2 }));
  const columns = fc.sample(column, 120);
  await withDatabase(new Lab().store, async (session) => {
    const staging = new Staging(session);
    for (const row of [0, 1]) staging.add(columns.map((cells) => cells[row]));
    const extract: Extract = {
      rows: await staging.load(columns.length),
      rowCount: 2,
      columns: columns.map((_, place) => ({ name: `c${place}`, holds: "text" })),
      detected: { format: "delimited", delimiter: "," },
      rawLines: [],
      notes: [],
      warnings: [],
    };
    const read = (values: Extract["values"]) =>
      makeTable({ ...extract, values }, { name: "t", file: "t.csv", sheets: [] }, { types: "auto" }, session);
    const held = staging.values(columns.length);
    expect(held).toHaveLength(columns.length);
    expect(await read(held)).toEqual(await read(undefined));
  });
});
