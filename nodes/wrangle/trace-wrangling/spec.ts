import { z } from "zod";
import { defineNode, type InputPort } from "@/core/node";
import type { Column } from "@/core/table";

export const PROVENANCE_COLUMNS: readonly Column[] = [
  ...["source", "key", "column", "value", "mapping"],
  ...["from_source", "from_key", "from_column", "original", "transformation", "repair"],
].map((name) => ({ name, type: "VARCHAR" }));

export const STEP_COLUMNS: readonly Column[] = [
  { name: "step", type: "VARCHAR" },
  { name: "ran", type: "BOOLEAN" },
  { name: "why", type: "VARCHAR" },
  { name: "outcome", type: "VARCHAR" },
];

function optional(description: string): InputPort & { kind: "table"; optional: true } {
  return { kind: "table", optional: true, description };
}

export const traceWrangling = defineNode({
  type: "trace-wrangling",
  title: "Trace wrangling",
  family: "wrangle",
  summary: "Says which steps made a wrangled table, and where each of its cells came from.",
  details: 'It is the last step of "Wrangle". Connect the outputs of whichever steps there are.',
  version: 1,
  inputs: {
    table: { kind: "table", description: 'The rows that "Select mappings" chose.' },
    lineage: { kind: "table", description: "Their lineage, from the same node." },
    matches: { kind: "table", description: "The matches that the mappings were made from." },
    mappings: optional('From "Generate mappings".'),
    ties: optional('From "Tie data context".'),
    reformats: optional('The changes of "Harmonise formats".'),
    rules: optional('From "Discover rules".'),
    repairs: optional('The changes of "Repair".'),
    tuning: optional('The candidates of "Self-tune".'),
    scores: optional('From "Select mappings".'),
    feedback: optional('From "Select mappings".'),
  },
  outputs: {
    table: { kind: "table", description: "The same rows." },
    provenance: { kind: "table", description: "A row for each cell: its source, mapping, transformation and repair." },
    steps: { kind: "table", description: "A row for each step: whether it ran, why, and what it did." },
  },
  settings: z.strictObject({
    selection: z.string().min(1).default("selection").meta({
      title: "Marks go to",
      description: 'The id of the "Select mappings" node that heeds the marks made in this result.',
    }),
  }),
  columns: ({ table }) => ({ outputs: { table: table.columns, provenance: PROVENANCE_COLUMNS, steps: STEP_COLUMNS } }),
});
