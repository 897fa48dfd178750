import { expect, test } from "vitest";
import { Lab, type Row } from "../../../support/lab";
import { ADA, BRAM, CLEO, DOV, decide, resolveRows, withIds } from "./harness";

function months() {
  const lab = new Lab();
  let state: string | null = null;
  return async (rows: Record<string, Row>, ...decisions: ReturnType<typeof decide>[]) => {
    const result = await resolveRows({ records: withIds(rows) }, { state, decisions }, lab);
    state = result.state;
    const changes = (await result.rows("changes")).map((row) => [row.change, row.entity_id, row.related_id]).sort();
    const successors = Object.fromEntries((await result.rows("successors")).map((row) => [row.old_id, row.entity_id]));
    return { id: Object.fromEntries(result.entityOf), changes, successors, counts: result.report.ids };
  };
}

test("an entity keeps its id as records come, change and go", async () => {
  const next = months();
  const first = await next({ a1: ADA, a2: ADA, b: BRAM, c: CLEO });
  const rows = { a0: ADA, a2: ADA, b: { ...BRAM, email: "new@example.org" }, d: DOV };
  const second = await next(rows);
  expect(second.id).toMatchObject({ a0: first.id.a1, a2: first.id.a1, b: first.id.b });
  expect(second.changes).toEqual(
    [
      ["changed", first.id.a1, null],
      ["changed", first.id.b, null],
      ["new", second.id.d, null],
      ["retired", first.id.c, null],
    ].sort(),
  );
  expect(second.counts).toEqual({ firstRun: false, unchanged: 0, new: 1, changed: 2, merged: 0, split: 0, retired: 1 });
  expect(second.successors).toEqual({ [first.id.c]: null });
  expect(await next(rows)).toEqual(second);

  const third = await next({ ...rows, c: CLEO });
  expect([third.id.c, third.successors]).toEqual([first.id.c, {}]);
});

test("an old id leads to its successor through any number of merges", async () => {
  const next = months();
  const rows = { a1: ADA, a2: ADA, a3: ADA, a4: ADA, b1: BRAM, b2: BRAM, c: CLEO, d: DOV };
  const { id } = await next(rows);
  const once = await next(rows, decide("b1", "c", true));
  expect(once.changes).toEqual([
    ["changed", id.b1, null],
    ["merged", id.c, id.b1],
  ]);
  const twice = await next(rows, decide("b1", "c", true), decide("a1", "c", true));
  expect(twice.successors).toEqual({ [id.c]: id.a1, [id.b1]: id.a1 });
});

test("in a split the larger part keeps the id, and the other gets one never used", async () => {
  const next = months();
  const first = await next({ a1: ADA, a2: ADA, a3: ADA, b: BRAM, c: CLEO });
  const second = await next({ a1: DOV, a2: ADA, a3: ADA, b: BRAM, c: CLEO });
  expect(second.id.a2).toBe(first.id.a1);
  expect(Object.values(first.id)).not.toContain(second.id.a1);
  expect(second.changes).toEqual([
    ["changed", first.id.a1, null],
    ["split", second.id.a1, first.id.a1],
  ]);
});
