import { homes } from "../../support/homes";
import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "generate-mappings",
  arrange: async (variation, lab) => ({ inputs: await homes(variation, lab) }),
};
