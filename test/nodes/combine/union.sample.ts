import { SALES } from "../../support/sales";
import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "union",
  arrange: async ({ table }) => ({
    inputs: { tables: [await table("sales", SALES), await table("returns", [{ units: 1.5, why: "bent" }])] },
    settings: { nameColumn: "from" },
  }),
};
