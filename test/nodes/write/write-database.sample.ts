import { databaseLab } from "../../support/database-lab";
import { SALES } from "../../support/sales";
import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "write-database",
  async arrange({ table }, lab) {
    await databaseLab(undefined, lab);
    return { inputs: { table: await table("sales", SALES) }, settings: { connection: "db" } };
  },
  observe: async (lab) => (await databaseLab(undefined, lab)).cells("sales"),
};
