import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Sample } from "../../support/sample";
import { STOCK } from "../read/read-file.sample";

export const sample: Sample = {
  type: "write-file",
  async arrange({ table }) {
    return { inputs: { table: await table("stock", STOCK) }, settings: { path: "out/stock.csv" } };
  },
  observe: async (lab) => readFileSync(join(lab.folder, "out/stock.csv"), "utf8").split("\n"),
};
