import { salesSample } from "../../support/sales";

export const sample = salesSample("aggregate", (name) => ({
  groupBy: [name("shop")],
  measures: [
    { function: "sum", column: name("price") },
    { function: "most-common", column: name("item") },
  ],
}));
