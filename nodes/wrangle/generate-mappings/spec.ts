import { z } from "zod";
import { defineNode } from "@/core/node";
import { matchesProblems } from "../../integrate/map-to-target/spec";

export const MAPPING_COLUMNS = [
  { name: "mapping", type: "VARCHAR" },
  { name: "description", type: "VARCHAR" },
  { name: "rows", type: "BIGINT" },
  { name: "completeness", type: "DOUBLE" },
  { name: "sql", type: "VARCHAR" },
] as const;

export const LINEAGE_COLUMNS = ["mapping", "table", "source", "key", "borrowed"].map((name) => ({ name }));

export const generateMappings = defineNode({
  type: "generate-mappings",
  title: "Generate mappings",
  family: "wrangle",
  summary: "Finds the unions and joins of the sources that fill the target best.",
  details:
    "Sources that give the same target columns are unioned. A source that lacks a column is joined to one that has " +
    "it, wherever its values are found in a key of the other, over several steps if need be. A table that serves " +
    "only to look values up gives no rows of its own. See [Wrangling](wrangling.md#mappings).",
  version: 5,
  inputs: {
    sources: { kind: "tables", description: "The tables to combine." },
    target: { kind: "table", description: "The wanted columns." },
    matches: { kind: "table", description: "Rows of `source`, `source_column` and `target_column`." },
  },
  outputs: {
    candidates: { kind: "table", description: "The rows of all the mappings, in the target's columns." },
    mappings: { kind: "table", description: "A row for each mapping, the fittest first, with its SQL." },
    lineage: { kind: "table", description: "For each candidate: its mapping, its record, and the cells joined in." },
    unmatched: {
      kind: "tables",
      description: "The rows of the sources that are part of no candidate, such as those that no look-up asked for.",
    },
  },
  settings: z.strictObject({
    leastOverlap: z.number().min(0.01).max(1).default(0.1).meta({
      title: "Least overlap",
      description: "The share of a source's values that a key must hold for a join to be considered.",
      advanced: true,
    }),
    mostMappings: z.int().min(1).max(1000).default(100).meta({
      title: "Most mappings",
      description: "Past this many, alternatives are dropped. Each source's best mapping is always kept.",
      advanced: true,
    }),
  }),
  columns: ({ target, matches }) => ({
    problems: matchesProblems(matches),
    outputs: {
      candidates: target.columns.map(({ name }) => ({ name })),
      mappings: MAPPING_COLUMNS,
      lineage: LINEAGE_COLUMNS,
    },
  }),
});
