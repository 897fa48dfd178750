import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "measure-quality",
  async arrange({ table, name }) {
    const homes = await table("homes", [
      { town: "Leeds", price: 200 },
      { town: "Yrok", price: null },
      { town: null, price: 90 },
    ]);
    const towns = await table("towns", [{ town: "Leeds" }, { town: "York" }]);
    const criteria = [
      ...["completeness", "consistency", "coverage", "accuracy", "relevance"].map((measure) => ({ measure })),
      { measure: "type", column: name("price"), type: "integer" },
    ];
    return { inputs: { table: homes, reference: [towns] }, settings: { priorities: { criteria } } };
  },
};
