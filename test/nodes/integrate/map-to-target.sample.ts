import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "map-to-target",
  async arrange({ table, name }, lab) {
    const crm = await table("crm", [
      { town: "Leeds", size: 3 },
      { town: "York", size: 4 },
      { town: "York", size: 4 },
    ]);
    const shop = await table("shop", [{ city: "Hull", size: 1.5 }]);
    const target = await table("target", [{ city: "Bath", size: 2 }]);
    const matches = await lab.table("matches", [
      { source: "crm", source_column: name("town"), target_column: name("city") },
      { source: "crm", source_column: name("size"), target_column: name("size") },
      { source: "shop", source_column: name("city"), target_column: name("city") },
      { source: "shop", source_column: name("size"), target_column: name("size") },
    ]);
    return { inputs: { sources: [crm, shop], target, matches } };
  },
};
