import { salesSample } from "../../support/sales";

export const sample = salesSample("chart", (name) => ({
  chart: { kind: "histogram", x: name("price") },
  series: name("shop"),
}));
