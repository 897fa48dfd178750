import { type Call, Lab, type Row } from "./lab";
import type { Sample, Variation } from "./sample";

export const SALES = [
  { shop: "north", item: "hex bolt", units: 4, price: 0.1 },
  { shop: "south", item: "nut", units: 9, price: 0.2 },
  { shop: "north", item: "hex bolt", units: 4, price: 0.1 },
  { shop: "north", item: "wood screw, long", units: 2, price: 0.7 },
  { shop: null, item: "nut", units: null, price: 1.25 },
];

/** The sample of a node that takes one table. */
export function salesSample(type: string, settings: (name: Variation["name"]) => Call["settings"]): Sample {
  return {
    type,
    arrange: async ({ table, name }) => ({ inputs: { table: await table("sales", SALES) }, settings: settings(name) }),
  };
}

/** Runs a node on one table. `cells` gives an output as lists of values, and `column` one column of it. */
export async function runOn(
  type: string,
  rows: readonly Row[],
  settings: Call["settings"],
  options: Parameters<Lab["table"]>[2] = {},
) {
  const lab = new Lab();
  const result = await lab.run(type, { inputs: { table: await lab.table("sales", rows, options) }, settings });
  return {
    ...result,
    cells: async (port?: string) => (await result.rows(port)).map(Object.values),
    column: async (name: string, port?: string) => (await result.rows(port)).map((row) => row[name]),
  };
}

/** A table of one column, `v`. */
export function valuesOf(...values: unknown[]) {
  return values.map((v) => ({ v }));
}
