import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "find-joins",
  async arrange({ table }) {
    const depots = await table("depots", [
      { code: "LDS-N", town: "Leeds" },
      { code: "YRK-C", town: "York" },
      { code: "HUL-E", town: "Hull" },
    ]);
    const vans = await table("vans", [
      { plate: 11, depot: "LDS-N" },
      { plate: 12, depot: "YRK-C" },
      { plate: 13, depot: "LDS-N" },
      { plate: 14, depot: "HUL-E" },
    ]);
    return { inputs: { tables: [depots, vans] } };
  },
};
