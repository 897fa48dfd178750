import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "harmonise-formats",
  async arrange({ table, name }, lab) {
    const shop = await table("shop", [{ cost: "£1,200" }, { cost: "£950" }, { cost: "£950" }, { cost: "ask" }]);
    const target = await table("target", [{ price: 700 }, { price: 1500 }]);
    const matches = await lab.table("matches", [
      { source: "shop", source_column: name("cost"), target_column: name("price") },
    ]);
    return { inputs: { sources: [shop], target, matches } };
  },
};
