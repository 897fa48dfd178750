import { addresses } from "../../support/addresses";
import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "discover-rules",
  async arrange({ table, name }) {
    const rows = addresses(48, { 0: { city: "Bostno" }, 2: { state: "Texas" }, 5: { city: null } });
    const rules = [{ kind: "pattern", column: name("zip"), pattern: "\\d{5}" }];
    return { inputs: { table: await table("people", rows, "id") }, settings: { rules } };
  },
};
