import { ident } from "@/engine/sql";
import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "sql",
  async arrange({ table, name }) {
    const stock = await table("stock", [
      { item: "bolt", units: 4 },
      { item: "nut", units: 9 },
      { item: "bolt", units: 4 },
    ]);
    return {
      inputs: { tables: [stock] },
      settings: { query: `select * from stock where ${ident(name("units")).text} < 5` },
    };
  },
};
