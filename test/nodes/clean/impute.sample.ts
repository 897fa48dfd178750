import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "impute",
  async arrange({ table }) {
    const rows = Array.from({ length: 40 }, (_, id) => ({
      id,
      width: (id * 7) % 23,
      weight: id % 9 === 0 ? null : ((id * 7) % 23) * 1.5 + (id % 3),
      size: id % 11 === 0 ? null : (id * 7) % 23 > 11 ? "large" : "small",
    }));
    return { inputs: { table: await table("parcels", rows, "id") } };
  },
};
