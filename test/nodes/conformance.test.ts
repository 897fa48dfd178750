import { describe, expect, test } from "vitest";
import { gatherInputs } from "@/core/gather";
import { settingsSchema } from "@/core/settings-schema";
import { loadRunner } from "@/nodes/runners";
import { catalog } from "@/nodes/specs";
import { columnTypes, Lab, type Row } from "../support/lab";
import type { Sample } from "../support/sample";

const samples = Object.values(import.meta.glob<Sample>("./**/*.sample.ts", { eager: true, import: "sample" }));

interface Hardship {
  name?(column: string): string;
  rows?(rows: readonly Row[]): Row[];
  extra?: Row;
}

const HARDSHIPS: Record<string, Hardship> = {
  "no rows": { rows: () => [] },
  "an all-null column": { extra: { nothing: null } },
  "awkward column names": { name: (column) => `${column} "é'; select.* $1 (%)` },
};

async function perform(
  sample: Sample,
  { name = (column) => column, rows: change = (rows) => [...rows], extra }: Hardship,
) {
  const lab = new Lab();
  const renamed = (rows: readonly Row[]) =>
    rows.map((row) => ({
      ...Object.fromEntries(Object.entries(row).map(([column, value]) => [name(column), value])),
      ...extra,
    }));
  const call = await sample.arrange(
    {
      name,
      vary: (rows) => ({ columns: Object.keys(columnTypes(renamed(rows))), rows: change(renamed(rows)) }),
      table: (table, rows, key) =>
        lab.table(table, change(renamed(rows)), { key: key && name(key), types: columnTypes(renamed(rows)) }),
    },
    lab,
  );
  return { lab, call, result: await lab.run(sample.type, call) };
}

/** Runs a sample, checks the columns and origins of what it gives, and gives the rows of each table. */
async function conforming(sample: Sample, hardship: Hardship) {
  const spec = catalog.get(sample.type);
  const { lab, call, result } = await perform(sample, hardship);
  const arrivals = Object.entries(call.inputs ?? {}).map(([port, value]) => [
    port,
    [{ collection: false, tables: [value].flat(), label: port }],
  ]);
  const [inputs] = gatherInputs(spec, Object.fromEntries(arrivals)).calls;
  const declared = spec.columns?.(inputs, spec.settings.parse(call.settings ?? {})).outputs ?? {};

  expect(Object.keys(result.tables)).toEqual(Object.keys(spec.outputs));
  const outputs: Row[][] = [];
  for (const [port, tables] of Object.entries(result.tables)) {
    for (const table of tables) {
      if (declared[port]) expect(table.columns).toMatchObject(declared[port]);
      const rows = await lab.rows(table, { withOrigin: true });
      const origins = rows.map((row) => [row._source, row._key]);
      expect(origins.flat()).not.toContain(null);
      expect(new Set(origins.map((origin) => JSON.stringify(origin))).size).toBe(table.rows);
      outputs.push(rows);
    }
  }
  return { lab, outputs };
}

test("every node type has a sample, unless it stands for other nodes", () => {
  const types = [...catalog.values()].filter(({ expands, tunes }) => !expands && !tunes).map(({ type }) => type);
  expect(samples.map((sample) => sample.type).sort()).toEqual(types.sort());
});

describe.each(samples)("$type", (sample) => {
  const spec = catalog.get(sample.type);

  test("has its runner, and a title for every setting", async () => {
    const runner = await loadRunner(sample.type);
    expect(runner.spec).toBe(spec);
    expect(runner.settle !== undefined).toBe(spec.stateful === true);
    expect(Object.entries(settingsSchema(spec).properties ?? {}).filter(([, setting]) => !setting.title)).toEqual([]);
  });

  test.each(Object.entries(HARDSHIPS))("gives its declared columns and distinct origins on %s", async (_, hardship) => {
    await conforming(sample, hardship);
  });

  test("does so on ordinary rows, and gives the same rows whatever order they came in", async () => {
    const interleaved = (rows: readonly Row[]) =>
      [1, 2, 0].flatMap((turn) => rows.filter((_, index) => index % 3 === turn).reverse());
    async function outcome(hardship: Hardship) {
      const { lab, outputs } = await conforming(sample, hardship);
      return [...outputs, (await sample.observe?.(lab)) ?? []].map((rows) =>
        rows.map((row) => JSON.stringify(row)).sort(),
      );
    }
    const ordered = await outcome({});
    expect(ordered.flat()).not.toEqual([]);
    expect(await outcome({ rows: interleaved })).toEqual(ordered);
  });
});
