import fc from "fast-check";
import { expect, test } from "vitest";
import type { Table } from "@/core/table";
import { withDatabase } from "@/engine/session";
import { diffPorts } from "@/engine/table-diff";
import { Lab } from "../support/lab";

function diff(lab: Lab, before: Table[], after: Table[]) {
  return withDatabase(lab.store, (session) => diffPorts(session, before, after));
}

test("counts what a comparison of the rows one by one counts", async () => {
  const lab = new Lab();
  const cell = fc.constantFrom("a", "b", "", null);
  const rows = fc.uniqueArray(fc.record({ id: fc.nat(7), before: cell, 'a "b"': cell }), {
    selector: ({ id }) => id,
    minLength: 1,
  });
  const options = { key: "id", types: { before: "VARCHAR", 'a "b"': "VARCHAR" } };
  await fc.assert(
    fc.asyncProperty(rows, rows, async (was, is) => {
      const paired = is.filter((row) => was.some(({ id }) => id === row.id));
      const same = paired.filter((row) => was.some((other) => JSON.stringify(other) === JSON.stringify(row))).length;
      expect(await diff(lab, [await lab.table("t", was, options)], [await lab.table("t", is, options)])).toMatchObject([
        { added: is.length - paired.length, removed: was.length - paired.length, changed: paired.length - same, same },
      ]);
    }),
    { numRuns: 20 },
  );
});

test("pairs a collection's tables by name, and tells changes of columns from changes of cells", async () => {
  const lab = new Lab();
  const table = (name: string, row: object) => lab.table(name, [{ id: 1, ...row }], { key: "id" });
  const before = [await table("gone", {}), await table("crm", { age: 30, city: "Hull", fax: "1" })];
  const after = [await table("crm", { age: "30", city: "Bath", mail: "a" }), await table("new", {})];
  expect(await diff(lab, before, after)).toMatchObject([
    {
      table: "crm",
      changed: 1,
      addedColumns: ["mail"],
      removedColumns: ["fax"],
      changedColumns: [
        { column: "city", rows: 1, examples: [{ source: "crm", key: "1", before: "Hull", after: "Bath" }] },
      ],
    },
    { table: "new", added: 1, removed: 0 },
    { table: "gone", added: 0, removed: 1 },
  ]);
});
