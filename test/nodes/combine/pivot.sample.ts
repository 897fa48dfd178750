import { salesSample } from "../../support/sales";

export const sample = salesSample("pivot", (name) => ({
  groupBy: [name("shop")],
  column: name("item"),
  measures: [{ function: "mean", column: name("price") }],
}));
