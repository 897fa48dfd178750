import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "select-mappings",
  async arrange({ table }) {
    const candidates = await table("homes", [
      { town: "Leeds", reason: "sale" },
      { town: "Leeds", reason: null },
      { town: "York", reason: "let" },
      { town: "Hull", reason: "let" },
    ]);
    return { inputs: { candidates }, settings: { size: 2 } };
  },
};
