import { z } from "zod";
import { defineNode } from "@/core/node";
import { questionBudget } from "@/core/settings";
import { GLOSSARY_PORT } from "../profile/spec";
import { joinQuestion } from "./questions";
import { JOIN_COLUMNS } from "./report";

export const findJoinsNode = defineNode({
  type: "find-joins",
  title: "Find joins",
  family: "discover",
  summary: "Finds the foreign keys and the overlapping columns among many tables, each with its evidence.",
  details:
    "It finds exact and approximate foreign keys, keys of two columns, and keys that differ by case, padding, a " +
    "prefix or abbreviation. Numbers that merely fall in the same range are not joins. A database's declared keys " +
    "are taken as given, and so is each join that a person confirms or rejects. The first column of a key is in " +
    "`column`, the rest in `other_columns`; `comparison` says how its values must be compared.",
  version: 1,
  inputs: {
    tables: { kind: "tables", description: "The tables to look among." },
    glossary: GLOSSARY_PORT,
  },
  outputs: { joins: { kind: "table", description: "A row for each foreign key and each overlap." } },
  settings: z.strictObject({
    method: z
      .enum(["classifier", "thresholds"])
      .default("classifier")
      .meta({
        title: "Method",
        description: "The classifier weighs all the evidence, and learns from the joins that you confirm or reject.",
        labels: { classifier: "Learned classifier", thresholds: "Thresholds on the graph" },
      }),
    overlaps: z.boolean().default(true).meta({
      title: "List overlaps",
      description: "Also list columns that share many values, though neither refers to the other.",
    }),
    questions: questionBudget(0),
    containment: z.number().min(0.5).max(1).default(0.8).meta({
      title: "Least containment",
      description: "The share of a column's distinct values that a key must hold for the column to refer to it.",
      advanced: true,
    }),
    threshold: z.number().min(0.05).max(0.95).default(0.5).meta({
      title: "Threshold",
      description: "The least score, from 0 to 1, at which a foreign key is accepted.",
      advanced: true,
    }),
  }),
  asks: [joinQuestion],
  columns: () => ({ outputs: { joins: JOIN_COLUMNS } }),
});

export type JoinSettings = z.output<typeof findJoinsNode.settings>;
