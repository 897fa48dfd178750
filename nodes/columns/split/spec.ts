import { z } from "zod";
import { namingProblems } from "@/core/column-problems";
import { defineNode } from "@/core/node";
import { columnOf } from "@/core/settings";

const pattern = z.string().min(1).meta({ title: "Pattern", description: "A regular expression." });

const by = z.discriminatedUnion("kind", [
  z
    .strictObject({
      kind: z.literal("separator"),
      separator: z.string().min(1).default(",").meta({ title: "Separator" }),
    })
    .meta({ title: "At a separator" }),
  z.strictObject({ kind: z.literal("spaces") }).meta({ title: "At spaces" }),
  z.strictObject({ kind: z.literal("lines") }).meta({ title: "At line breaks" }),
  z.strictObject({ kind: z.literal("pattern"), pattern }).meta({ title: "At a pattern" }),
  z.strictObject({ kind: z.literal("matches"), pattern }).meta({ title: "Take each match of a pattern" }),
  z
    .strictObject({
      kind: z.literal("widths"),
      widths: z.array(z.int().min(1)).min(1).meta({ title: "Widths", description: "What is left is one more piece." }),
    })
    .meta({ title: "At fixed widths" }),
]);

export const splitNode = defineNode({
  type: "split",
  title: "Split",
  family: "columns",
  summary: "Splits a column's text into several columns, or into several rows.",
  details: `With more pieces than names, the last column takes the rest of the text, so nothing is cut off. Split into rows, a cell
with no pieces still gives one row, and each row gets a key of its own.`,
  version: 1,
  inputs: { table: { kind: "table", description: "The table." } },
  outputs: { table: { kind: "table", description: "The table with the pieces.", preserves: "table" } },
  settings: z.strictObject({
    column: columnOf("table").meta({ title: "Column" }),
    by: by.default({ kind: "separator", separator: "," }).meta({ title: "Split" }),
    into: z
      .enum(["columns", "rows"])
      .default("columns")
      .meta({ title: "Into", labels: { columns: "Columns", rows: "Rows" } }),
    names: z.array(z.string().min(1)).default([]).meta({
      title: "Names of the new columns",
      description: "Leave it empty for as many as are needed, named after the column. Rows take only the first name.",
    }),
    keepOriginal: z.boolean().default(false).meta({ title: "Keep the original column" }),
    trim: z.boolean().default(true).meta({ title: "Trim the pieces", advanced: true }),
  }),
  columns({ table }, settings) {
    if (!table.columns.some(({ name }) => name === settings.column)) {
      return {
        problems: [{ setting: ["column"], message: "A row's origin cannot be split. Copy it to a column first." }],
      };
    }
    if (settings.into === "columns" && settings.names.length === 0) return {};
    const pieces = settings.into === "rows" ? [rowPieceName(settings)] : settings.names;
    const columns = table.columns.flatMap((column) =>
      column.name === settings.column
        ? [...(settings.keepOriginal ? [column] : []), ...pieces.map((name) => ({ name, type: "VARCHAR" }))]
        : column,
    );
    return { outputs: { table: columns }, problems: namingProblems(columns, ["names"]) };
  },
});

export function rowPieceName(settings: { column: string; names: readonly string[]; keepOriginal: boolean }): string {
  return settings.names[0] ?? (settings.keepOriginal ? `${settings.column}_piece` : settings.column);
}

export type SplitBy = z.output<typeof by>;
