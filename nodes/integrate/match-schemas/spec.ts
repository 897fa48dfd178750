import { z } from "zod";
import { defineNode } from "@/core/node";
import { columnOf, questionBudget, withWidget } from "@/core/settings";
import { columnQuestion } from "./questions";

export const MATCH_COLUMNS = [
  { name: "source", type: "VARCHAR" },
  { name: "source_column", type: "VARCHAR" },
  { name: "target_column", type: "VARCHAR" },
  { name: "score", type: "DOUBLE" },
  { name: "target_position", type: "INTEGER" },
  { name: "part", type: "INTEGER" },
  { name: "reason", type: "VARCHAR" },
] as const;

const fixedMatch = z.strictObject({
  source: withWidget({ kind: "table", port: "sources" }).meta({ title: "Source" }),
  column: columnOf("sources").meta({ title: "Column" }),
  target: z.string().min(1).optional().meta({
    title: "Target column",
    description: "Leave it empty to leave the column out. With no target connected, any name will do.",
  }),
});

export const matchSchemas = defineNode({
  type: "match-schemas",
  title: "Match columns",
  family: "integrate",
  summary: "Finds which column of each source feeds which target column, or proposes a target.",
  details:
    "Columns are compared by name, values, format and distribution, and the data context and other sources " +
    "help. A source gives at most one column to a target column, except that a given name and a family name can fill one name together. " +
    "With no target, corresponding columns are gathered under one name, and a column that only one source has is " +
    "kept. Doubtful matches become questions.",
  version: 4,
  inputs: {
    sources: { kind: "tables", description: "The tables whose columns are matched." },
    target: { kind: "table", optional: true, description: "The wanted columns. Its rows, if any, are examples." },
    context: {
      kind: "tables",
      optional: true,
      description: "Reference, master or example data, which shows what the target's columns hold.",
    },
  },
  outputs: { matches: { kind: "table", description: "A row for each accepted match." } },
  settings: z.strictObject({
    fixed: z.array(fixedMatch).default([]).meta({
      title: "Fixed matches",
      description: "Matches that hold whatever the evidence.",
    }),
    questions: questionBudget(10),
    threshold: z.number().min(0.05).max(0.95).default(0.5).meta({
      title: "Threshold",
      description: "The least score, from 0 to 1, at which a match is accepted.",
      advanced: true,
    }),
  }),
  asks: [columnQuestion],
  columns: () => ({ outputs: { matches: MATCH_COLUMNS } }),
});

export type MatchSettings = z.output<typeof matchSchemas.settings>;
