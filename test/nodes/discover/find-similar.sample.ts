import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "find-similar",
  async arrange({ table }) {
    const north = await table("north", [
      { code: "LDS-N", town: "Leeds" },
      { code: "YRK-C", town: "York" },
      { code: "HUL-E", town: "Hull" },
    ]);
    const south = await table("south", [{ code: "BTH-W", town: "Bath" }]);
    return { inputs: { tables: [north, south] }, settings: { table: "north" } };
  },
};
