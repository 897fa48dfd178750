import type { Sample } from "../../support/sample";
import { offices } from "./join-paths.sample";

export const sample: Sample = {
  type: "enrich",
  async arrange(variation, lab) {
    const { inputs, settings } = await offices(variation, lab);
    const paths = (await lab.run("join-paths", { inputs, settings })).table();
    const columns = ["dept", "person", "phone", "floor"].map((column) => ({ column: variation.name(column) }));
    return { inputs: { ...inputs, paths }, settings: { columns } };
  },
};
