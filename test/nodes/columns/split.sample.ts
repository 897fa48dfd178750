import { salesSample } from "../../support/sales";

export const sample = salesSample("split", (name) => ({
  column: name("item"),
  by: { kind: "spaces" },
  names: ["first", "rest"],
}));
