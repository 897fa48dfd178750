import fc from "fast-check";
import { expect, test } from "vitest";
import { Lab, type Row } from "../../support/lab";

async function join(left: Row[], right: Row[], settings: Record<string, unknown> = {}) {
  const lab = new Lab();
  const inputs = { left: await lab.table("a", left), right: await lab.table("b", right) };
  return lab.run("join", { inputs, settings: { on: [{ left: "k", right: "k" }], ...settings } });
}

test("agrees with nested loops", async () => {
  const side = fc.array(fc.constantFrom("x", "y", "z", null), { minLength: 1, maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(side, side, fc.constantFrom("left", "matched", "right", "all"), async (lefts, rights, keep) => {
      const [left, right] = [lefts.map((k, l) => ({ k, l })), rights.map((k, r) => ({ k, r }))];
      const among = (rows: Row[], { k }: Row) => rows.filter((row) => k !== null && row.k === k);
      const lonely = (rows: Row[], others: Row[]) => rows.filter((row) => among(others, row).length === 0);
      const padding = keep === "left" || keep === "all" ? [{ r: null }] : [];
      const result = await join(left, right, { keep });
      expect(await result.rows()).toEqual([
        ...left.flatMap((row) =>
          (among(right, row).length > 0 ? among(right, row) : padding).map((other) => ({ ...row, ...other })),
        ),
        ...(keep === "right" || keep === "all" ? lonely(right, left).map((row) => ({ ...row, l: null })) : []),
      ]);
      expect(await result.rows("unmatchedLeft")).toEqual(lonely(left, right));
      expect(await result.rows("unmatchedRight")).toEqual(lonely(right, left));
    }),
    { numRuns: 12 },
  );
});

test("says when rows multiply, or takes the first match, or stops", async () => {
  const [left, right] = [
    [{ k: "Ann ", v: 0 }],
    [
      { k: "ann", v: 1 },
      { k: "ANN", v: 2 },
    ],
  ];
  expect((await join(left, right)).warnings).toEqual(['No row matched on "k".']);
  expect((await join(left, right, { loose: true })).warnings).toEqual([
    expect.stringContaining("1 left row matched several"),
  ]);
  expect(await (await join(left, right, { loose: true, several: "first" })).rows()).toEqual([
    { k: "Ann ", v: 0, v_right: 1 },
  ]);
  await expect(join(left, right, { loose: true, several: "stop" })).rejects.toThrow('such as those with "ann"');
});

test("compares text with numbers as text, on the shared columns by default", async () => {
  const result = await join([{ K: "007" }, { K: "7" }, { K: "n/a" }], [{ k: 7, v: 1 }], { on: [], keep: "matched" });
  expect(await result.rows()).toEqual([{ K: "7", v: 1 }]);
  expect(result.warnings).toEqual([
    expect.stringContaining("compared as text"),
    expect.stringContaining("2 left rows found no match"),
  ]);
});

test("refuses a runaway join before making it", async () => {
  const lab = new Lab();
  const table = (await lab.run("sql", { settings: { query: "select 1 as k, range from range(20000)" } })).table();
  const run = lab.run("join", { inputs: { left: table, right: table }, settings: { on: [{ left: "k", right: "k" }] } });
  await expect(run).rejects.toThrow("would give 400,000,000 rows");
});
