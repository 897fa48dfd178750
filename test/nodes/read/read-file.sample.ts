import { csvOf } from "../../support/csv";
import type { Sample } from "../../support/sample";

export const STOCK = [
  { item: "bolt", units: 4 },
  { item: "nut", units: 9 },
  { item: "bolt", units: 4 },
];

export const sample: Sample = {
  type: "read-file",
  async arrange({ vary }, lab) {
    lab.file("stock.csv", csvOf(vary(STOCK)));
    return { settings: { path: "stock.csv" } };
  },
};
