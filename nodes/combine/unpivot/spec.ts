import { z } from "zod";
import { namingProblems } from "@/core/column-problems";
import { defineNode } from "@/core/node";
import { columnOf } from "@/core/settings";
import type { ColumnShape } from "@/core/table";

export const unpivotNode = defineNode({
  type: "unpivot",
  title: "Unpivot",
  family: "combine",
  summary: "Turns columns into rows, each with the column's name and its value.",
  details: `Give either list, and the other is the remaining columns. Listing only the columns to keep suits a file that gains a column
each month. The values take a type that holds them all exactly, or else become text.`,
  version: 1,
  inputs: { table: { kind: "table", description: "A wide table." } },
  outputs: { table: { kind: "table", description: "The long table: a row for each unpivoted cell." } },
  settings: z.strictObject({
    keep: z.array(columnOf("table")).default([]).meta({ title: "Columns to keep" }),
    columns: z.array(columnOf("table")).default([]).meta({ title: "Columns to turn into rows" }),
    nameColumn: z.string().min(1).default("name").meta({ title: "Column for the names" }),
    valueColumn: z.string().min(1).default("value").meta({ title: "Column for the values" }),
    skipEmpty: z.boolean().default(false).meta({ title: "Leave out empty cells" }),
  }),
  columns({ table }, settings) {
    const { kept, turned } = divide(table.columns, settings);
    const columns = [...kept, { name: settings.nameColumn, type: "VARCHAR" }, { name: settings.valueColumn }];
    const none = { setting: ["columns"], message: "No column is left to turn into rows." };
    return {
      outputs: { table: columns },
      problems: turned.length > 0 ? namingProblems(columns, ["nameColumn"]) : [none],
    };
  },
});

export function divide<C extends ColumnShape>(
  all: readonly C[],
  { keep, columns }: { keep: readonly string[]; columns: readonly string[] },
): { kept: C[]; turned: C[] } {
  const turned = all.filter(({ name }) => (columns.length > 0 ? columns.includes(name) : !keep.includes(name)));
  const kept = all.filter((column) => (keep.length > 0 ? keep.includes(column.name) : !turned.includes(column)));
  return { kept, turned };
}
