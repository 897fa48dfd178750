import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "evaluate-matches",
  async arrange({ table, name }) {
    const records = await table("records", [
      { who: "Ada", cluster: 1, person: "a" },
      { who: "Ada L.", cluster: 1, person: "a" },
      { who: "Adam", cluster: 1, person: "b" },
      { who: "Adam K.", cluster: 2, person: "b" },
    ]);
    return { inputs: { records }, settings: { entity: name("cluster"), trueEntity: name("person") } };
  },
};
