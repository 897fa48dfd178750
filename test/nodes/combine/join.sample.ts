import { SALES } from "../../support/sales";
import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "join",
  async arrange({ table, name }) {
    const shops = [
      { shop: "north", units: 1 },
      { shop: "east", units: 2 },
    ];
    return {
      inputs: { left: await table("sales", SALES), right: await table("shops", shops) },
      settings: { on: [{ left: name("shop"), right: name("shop") }], keep: "all" },
    };
  },
};
