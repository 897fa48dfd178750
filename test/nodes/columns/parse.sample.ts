import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "parse",
  async arrange({ table, name }) {
    const rows = [
      { price: "1.234,50 €", day: "31/01/2025" },
      { price: "soon", day: "2 Feb 2025" },
      { price: "7", day: null },
    ];
    const columns = [
      { as: "number", column: name("price") },
      { as: "date", column: name("day") },
    ];
    return { inputs: { table: await table("offers", rows) }, settings: { columns, onFailure: "empty" } };
  },
};
