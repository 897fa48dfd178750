import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "define-target",
  async arrange({ table, name }) {
    const examples = await table("examples", [
      { town: "Leeds", price: "200" },
      { town: "York", price: "90" },
    ]);
    const columns = [{ name: name("price"), type: "integer" }, { name: name("beds") }];
    return { inputs: { examples }, settings: { columns } };
  },
};
