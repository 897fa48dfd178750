import { z } from "zod";
import { defineNode } from "@/core/node";
import { dataContext } from "./settings";

export const TIE_COLUMNS = [
  { name: "table", type: "VARCHAR" },
  { name: "role", type: "VARCHAR" },
  { name: "column", type: "VARCHAR" },
  { name: "target_column", type: "VARCHAR" },
  { name: "score", type: "DOUBLE" },
] as const;

export const tieContext = defineNode({
  type: "tie-context",
  title: "Tie data context",
  family: "wrangle",
  summary: "Ties the columns of reference, master and example tables to the target's.",
  details:
    "Each table comes out with its tied columns alone, under the target's names, which is how other nodes know " +
    "them. A column is tied as the settings say, or else by having the same name, or else by matching.",
  version: 1,
  inputs: {
    reference: { kind: "tables", description: "Reference, master and example tables." },
    target: { kind: "table", description: "The wanted columns." },
  },
  outputs: {
    all: { kind: "tables", description: "Every table, to help with matches and formats." },
    reference: { kind: "tables", description: "The reference data alone." },
    master: { kind: "tables", description: "The master data alone." },
    ties: { kind: "table", description: "A row for each tied column." },
  },
  settings: z.strictObject({ context: dataContext }),
  columns: () => ({ outputs: { ties: TIE_COLUMNS } }),
});
