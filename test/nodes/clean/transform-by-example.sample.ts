import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "transform-by-example",
  async arrange({ table, name }) {
    const people = ["Ada King", "Alan M Turing", "Grace Hopper", "Grace Hopper", "42"].map((person) => ({ person }));
    return {
      inputs: { table: await table("people", people) },
      settings: { column: name("person"), examples: [{ input: "Ada King", output: "KING" }] },
    };
  },
};
