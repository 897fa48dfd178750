import { z } from "zod";
import { defineNode } from "@/core/node";

export const PROFILE_COLUMNS = [
  { name: "table", type: "VARCHAR" },
  { name: "column", type: "VARCHAR" },
  { name: "type", type: "VARCHAR" },
  { name: "meaning", type: "VARCHAR" },
  { name: "rows", type: "BIGINT" },
  { name: "nulls", type: "BIGINT" },
  { name: "distinct", type: "BIGINT" },
  { name: "least", type: "VARCHAR" },
  { name: "greatest", type: "VARCHAR" },
  { name: "mean", type: "DOUBLE" },
  { name: "median", type: "DOUBLE" },
  { name: "deciles", type: "VARCHAR[]" },
  { name: "deviation", type: "DOUBLE" },
  { name: "commonest", type: "VARCHAR" },
  { name: "pattern", type: "VARCHAR" },
  { name: "pattern_share", type: "DOUBLE" },
  { name: "key_score", type: "DOUBLE" },
  { name: "comment", type: "VARCHAR" },
] as const;

export const KEY_COLUMNS = [
  { name: "table", type: "VARCHAR" },
  { name: "columns", type: "VARCHAR[]" },
  { name: "rank", type: "INTEGER" },
] as const;

export const EDGE_COLUMNS = [
  { name: "table", type: "VARCHAR" },
  { name: "column", type: "VARCHAR" },
  { name: "other_table", type: "VARCHAR" },
  { name: "other_column", type: "VARCHAR" },
  { name: "kind", type: "VARCHAR" },
  { name: "score", type: "DOUBLE" },
  { name: "concept", type: "VARCHAR" },
] as const;

export const GLOSSARY_PORT = {
  kind: "table",
  optional: true,
  description:
    "Names for the same thing: a concept in the first column and its other names in the rest, or an RDF ontology.",
} as const;

export const profileNode = defineNode({
  type: "profile",
  title: "Profile",
  family: "discover",
  summary: "Describes every column of many tables, finds their keys, and links the columns that are alike.",
  details:
    "Each column gets its meaning, counts, statistics, deciles, histogram, commonest values, patterns and key score. A " +
    "profile is cached by its table's content, and is shared with the other discovery nodes. The `graph` links " +
    "columns by `name`, `values`, `distribution`, `containment`, `key` and `concept`.",
  version: 3,
  inputs: { tables: { kind: "tables", description: "The tables to describe." }, glossary: GLOSSARY_PORT },
  outputs: {
    columns: { kind: "table", description: "A row for each column." },
    keys: { kind: "table", description: "Each table's candidate keys, of one to three columns, best first." },
    graph: { kind: "table", description: "A row for each link between two columns." },
  },
  settings: z.strictObject({}),
  columns: () => ({ outputs: { columns: PROFILE_COLUMNS, keys: KEY_COLUMNS, graph: EDGE_COLUMNS } }),
});
