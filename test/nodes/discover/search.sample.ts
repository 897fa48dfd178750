import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "search",
  async arrange({ table }) {
    const depots = await table("depots", [
      { code: "LDS-N", town: "Leeds" },
      { code: "YRK-C", town: "York" },
      { code: "HUL-E", town: "York" },
    ]);
    const vans = await table("vans", [{ plate: 11, base: "LDS-N" }]);
    return { inputs: { tables: [depots, vans] }, settings: { query: "depot york" } };
  },
};
