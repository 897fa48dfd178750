import { csvOf } from "../../support/csv";
import type { Sample } from "../../support/sample";
import { STOCK } from "./read-file.sample";

export const sample: Sample = {
  type: "read-folder",
  async arrange({ vary, name }, lab) {
    lab.file("in/stock.csv", csvOf(vary(STOCK)));
    lab.file("in/north/items.csv", csvOf(vary(STOCK.slice(0, 2))));
    return { settings: { path: "in", keys: { "north/items": name("item") } } };
  },
};
