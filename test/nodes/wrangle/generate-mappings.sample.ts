import type { Sample } from "../../support/sample";
import { homes } from "../../support/homes";

export const sample: Sample = {
  type: "generate-mappings",
  arrange: async (variation, lab) => ({ inputs: await homes(variation, lab) }),
};
