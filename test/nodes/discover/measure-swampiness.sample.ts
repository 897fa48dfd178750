import { csvOf } from "../../support/csv";
import type { Sample } from "../../support/sample";
import { STOCK } from "../read/read-file.sample";

export const sample: Sample = {
  type: "measure-swampiness",
  async arrange({ vary }, lab) {
    for (const file of ["stock/may.csv", "stock/june.csv", "notes/july.csv"])
      lab.file(`in/${file}`, csvOf(vary(STOCK)));
    lab.file("in/notes/plan.md", "Count the bolts on Friday.");
    return { settings: { path: "in" } };
  },
};
