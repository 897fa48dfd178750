import { salesSample } from "../../support/sales";

export const sample = salesSample("derive", (name) => ({
  columns: [
    {
      kind: "arithmetic",
      name: name("units"),
      column: name("units"),
      operator: "multiply",
      by: { kind: "column", column: name("price") },
    },
    { kind: "combine", name: "label", columns: [name("item"), name("shop")] },
  ],
}));
