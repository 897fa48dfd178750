import type { Sample } from "../../support/sample";
import { STOCK } from "../read/read-file.sample";

export const sample: Sample = {
  type: "read-zone",
  async arrange({ table }, lab) {
    const settings = { storage: { kind: "virtual" }, query: "select * from stock" };
    await lab.run("zone", { inputs: { table: await table("stock", STOCK) }, settings });
    return { settings: { name: "stock" } };
  },
};
