import { z } from "zod";
import { defineNode } from "@/core/node";
import { columnOf, questionBudget } from "@/core/settings";
import { columnNames, columnsOf, type TableShape } from "@/core/table";
import { REVIEW_COLUMNS, REVIEW_PORTS, REVIEW_QUESTIONS } from "../review/spec";
import { clusterQuestion } from "./questions";

export const MAPPING_COLUMNS = columnsOf({ from: "VARCHAR", to: "VARCHAR" });

function method(title: string, description: string): z.ZodDefault<z.ZodBoolean> {
  return z.boolean().default(true).meta({ title, description, advanced: true });
}

export const standardiseValues = defineNode({
  type: "standardise-values",
  title: "Standardise values",
  family: "clean",
  summary: "Gathers the spellings of each value in a column, and writes one.",
  details:
    "Spellings are clustered by fingerprint, distance, sound and abbreviation. Unasked, the node merges only those " +
    "that it is sure of; the others are suggested, and each cluster is one question. Values that differ in a number, " +
    "a letter or a sign, such as `Type 1` and `Type 2` or `A+` and `A-`, are never clustered. The result is a " +
    "mapping, which can be edited and given back to the node.",
  version: 2,
  inputs: {
    table: { kind: "table", description: "The rows." },
    mapping: { kind: "table", optional: true, description: "Changes to make first, in columns `from` and `to`." },
  },
  outputs: {
    table: { kind: "table", preserves: "table", description: "The rows, with one spelling for each value." },
    mapping: { kind: "table", description: "Each spelling that is replaced, and by what, with the mapping given." },
    ...REVIEW_PORTS,
  },
  settings: z.strictObject({
    column: columnOf("table").meta({ title: "Column" }),
    questions: questionBudget(10),
    fingerprint: method("By fingerprint", "Spaces, letter case, accents, punctuation and the order of words."),
    distance: method("By distance", "A few letters added, lost, swapped or mistyped."),
    sound: method("By sound", "The same Double Metaphone code, which suits names in English."),
    abbreviation: method("By abbreviation", "Prefixes, acronyms and consonant skeletons."),
  }),
  asks: [clusterQuestion, ...REVIEW_QUESTIONS],
  columns: ({ table, mapping }, { column }) => ({
    outputs: { table: table.columns, mapping: MAPPING_COLUMNS, ...REVIEW_COLUMNS },
    problems: problemsOf(table, column, mapping).map((message) => ({ message })),
  }),
});

export type Methods = Omit<z.output<typeof standardiseValues.settings>, "column" | "questions">;

function problemsOf(table: TableShape, column: string, mapping: TableShape | undefined): string[] {
  const type = table.columns.find(({ name }) => name === column)?.type ?? "VARCHAR";
  if (type !== "VARCHAR") return [`"${column}" is not text, so it has no spellings. Choose a column of text.`];
  if (column === table.key) return [`"${column}" is the table's key, which is never changed.`];
  const has = (name: string): boolean => !mapping || columnNames(mapping).some((own) => own.toLowerCase() === name);
  return has("from") && has("to") ? [] : ['The mapping needs the columns "from" and "to".'];
}
