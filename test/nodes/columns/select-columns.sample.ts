import { salesSample } from "../../support/sales";

export const sample = salesSample("select-columns", (name) => ({
  columns: [{ column: name("units"), name: "amount" }, { column: name("item") }],
  others: "after",
}));
