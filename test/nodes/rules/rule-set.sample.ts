import type { Sample } from "../../support/sample";
import { BARS } from "./rule.sample";

export const sample: Sample = {
  type: "rule-set",
  async arrange({ table, name }) {
    const walnut = `x[${JSON.stringify(name("walnut"))}]`;
    const steps = [
      { name: "nutty", from: ["bars"], function: `lambda x : ${walnut}` },
      { name: "all", from: ["nutty"], type: "reduce", function: `lambda total, x : total + ${walnut}` },
    ];
    const results = [
      { name: "rows", from: ["nutty", "bars"] },
      { name: "sum", from: ["all"] },
    ];
    return { inputs: { tables: await table("bars", BARS, "sample") }, settings: { steps, results } };
  },
};
