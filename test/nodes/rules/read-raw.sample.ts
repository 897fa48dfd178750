import { csvOf } from "../../support/csv";
import type { Sample } from "../../support/sample";
import { putRaw } from "../../support/zones";
import { STOCK } from "../read/read-file.sample";

export const sample: Sample = {
  type: "read-raw",
  async arrange({ vary }, lab) {
    await putRaw(lab.workspace.root, "depot", "stock.csv", csvOf(vary(STOCK)));
    return {};
  },
};
