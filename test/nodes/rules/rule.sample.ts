import type { Sample } from "../../support/sample";

export const BARS = [
  { sample: "a", hazelnut: 0, walnut: 0 },
  { sample: "b", hazelnut: 2, walnut: 0 },
  { sample: "c", hazelnut: 0, walnut: 3 },
  { sample: "d", hazelnut: null, walnut: 1 },
];

export const sample: Sample = {
  type: "rule",
  arrange: async ({ table, name }) => ({
    inputs: { tables: await table("bars", BARS, "sample") },
    settings: { type: "map", function: `lambda x : x[${JSON.stringify(name("walnut"))}] * 2` },
  }),
};
