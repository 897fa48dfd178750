import { homes } from "../../support/homes";
import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "trace-wrangling",
  async arrange(variation, lab) {
    const inputs = await homes(variation, lab);
    const mapped = await lab.run("generate-mappings", { inputs });
    return { inputs: { table: mapped.table(), lineage: mapped.table("lineage"), matches: inputs.matches } };
  },
};
