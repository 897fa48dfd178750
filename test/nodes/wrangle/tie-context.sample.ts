import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "tie-context",
  async arrange({ table }) {
    const places = await table("places", [
      { city: "Leeds", founded: 1207 },
      { city: "York", founded: 71 },
    ]);
    return { inputs: { reference: [places], target: await table("target", [{ town: "York" }]) } };
  },
};
