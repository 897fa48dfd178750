import { salesSample } from "../../support/sales";

export const sample = salesSample("check", (name) => ({
  rules: [{ require: { test: "unique", columns: [name("item")] } }],
}));
