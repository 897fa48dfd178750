import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "combine-collections",
  async arrange({ table }) {
    const depots = await table("depots", [{ town: "Leeds" }, { town: "York" }]);
    const vans = await table("vans", [{ plate: 11 }]);
    return { inputs: { left: [depots, vans], right: [vans] } };
  },
};
