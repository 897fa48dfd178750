import { expect, test } from "vitest";
import { gatherInputs } from "@/core/gather";
import { catalog } from "@/nodes/specs";
import { toyNodes } from "../support/toy-nodes";

const arrival = (label: string, name: string, readBy?: string) => ({
  label,
  collection: false,
  tables: [{ name, columns: [], readBy }],
});
const names = (...tables: ReturnType<typeof arrival>[]) =>
  gatherInputs(catalog.get("sql"), { tables }).calls[0].tables.map(({ name }) => name);

test("two branches of one source take their nodes' ids when they meet", () => {
  expect(
    names(arrival("young", "people", "read"), arrival("old", "People", "read"), arrival("x", "towns", "other")),
  ).toEqual(["young", "old", "towns"]);
});

test("two sources of one name are refused", () => {
  expect(() => names(arrival("a", "people", "a"), arrival("b", "people", "b"))).toThrow(
    'Two sources are named "people", read by "a" and "b".',
  );
});

test("a table node is called once for each table of a collection", () => {
  const tables = ["a", "b"].map((name) => ({ name, columns: [] }));
  expect(
    gatherInputs(toyNodes().catalog.get("squares"), { table: [{ label: "all", collection: true, tables }] }),
  ).toEqual({
    forEachTable: true,
    calls: tables.map((table) => ({ table })),
  });
});
