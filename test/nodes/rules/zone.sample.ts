import type { Sample } from "../../support/sample";
import { STOCK } from "../read/read-file.sample";

export const sample: Sample = {
  type: "zone",
  arrange: async ({ table }) => ({ inputs: { table: await table("stock", STOCK) } }),
  observe: async (lab) => (await lab.run("read-zone", { settings: { name: "stock" } })).rows(),
};
