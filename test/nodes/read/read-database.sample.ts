import { databaseLab } from "../../support/database-lab";
import { SALES } from "../../support/sales";
import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "read-database",
  async arrange({ table }, lab) {
    await (await databaseLab(undefined, lab)).write(await table("sales", SALES));
    return { settings: { connection: "db" } };
  },
};
