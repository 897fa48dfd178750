import { salesSample } from "../../support/sales";

export const sample = salesSample("filter", (name) => ({
  conditions: [{ test: "greater", column: name("units"), value: "3" }],
}));
