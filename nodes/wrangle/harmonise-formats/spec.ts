import { z } from "zod";
import { CHANGES_COLUMNS, CHANGES_PORT } from "@/core/changes";
import { defineNode } from "@/core/node";
import type { Column } from "@/core/table";
import { matchesProblems } from "../../integrate/map-to-target/spec";
import { transformationQuestion } from "./questions";

export const TRANSFORMATION_COLUMNS: readonly Column[] = [
  { name: "source", type: "VARCHAR" },
  { name: "source_column", type: "VARCHAR" },
  { name: "target_column", type: "VARCHAR" },
  { name: "applied", type: "BOOLEAN" },
  { name: "reason", type: "VARCHAR" },
  { name: "program", type: "VARCHAR" },
  { name: "examples", type: "INTEGER" },
  { name: "examples_from", type: "VARCHAR" },
  { name: "validation", type: "DOUBLE" },
  { name: "changed", type: "INTEGER" },
  { name: "before", type: "VARCHAR" },
  { name: "after", type: "VARCHAR" },
];

export const harmoniseFormats = defineNode({
  type: "harmonise-formats",
  title: "Harmonise formats",
  family: "wrangle",
  summary: "Rewrites each source's columns in the formats of the target and the reference data.",
  details:
    "It finds its own examples: where a source row and a row of the target or the reference data agree on one " +
    "column, their values in another are an input and an output. A program is learned from some of them and " +
    "applied only if it gets the others right. A value stays as it is where the program does not apply, or where " +
    "it is in the wanted form already. A rewritten column is text. See [Transformations](transformations.md).",
  version: 1,
  inputs: {
    sources: { kind: "tables", description: "The tables to rewrite." },
    matches: { kind: "table", description: "Rows of `source`, `source_column` and `target_column`." },
    target: { kind: "table", description: "The wanted columns. Its rows, if it has any, show the wanted formats." },
    reference: {
      kind: "tables",
      optional: true,
      description: "Trusted data. Its columns are tied to the target's by rows of the matches, or else by name.",
    },
  },
  outputs: {
    tables: {
      kind: "tables",
      description: "The sources, with their names, columns and origins.",
      preserves: "sources",
    },
    transformations: {
      kind: "table",
      description: "A row for each matched source column: its program, how it validated, and whether it was applied.",
    },
    changes: CHANGES_PORT,
  },
  settings: z.strictObject({
    leastExamples: z.int().min(3).max(1000).default(10).meta({
      title: "Fewest examples",
      description: "With fewer examples than this, no program is learned for a column.",
      advanced: true,
    }),
    leastValidation: z.number().min(0.5).max(1).default(0.9).meta({
      title: "Least validation",
      description: "The share of the examples that it was not learned from which a program must get right.",
      advanced: true,
    }),
  }),
  asks: [transformationQuestion],
  columns: ({ matches }) => ({
    problems: matchesProblems(matches),
    outputs: {
      transformations: TRANSFORMATION_COLUMNS,
      changes: [...CHANGES_COLUMNS, { name: "confidence", type: "DOUBLE" }],
    },
  }),
});
