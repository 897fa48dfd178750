import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "find-disguised-missing",
  async arrange({ table }) {
    const rows = Array.from({ length: 30 }, (_, id) => ({
      id,
      age: id % 10 === 3 ? 999 : 20 + id,
      town: ["Leeds", "York", "?"][id % 3],
    }));
    return { inputs: { table: await table("people", rows, "id") } };
  },
};
