import { z } from "zod";
import { namingProblems } from "@/core/column-problems";
import { defineNode } from "@/core/node";
import type { ColumnShape, TableShape } from "@/core/table";

export const unionNode = defineNode({
  type: "union",
  title: "Union",
  family: "combine",
  summary: "Stacks tables one under another, lining their columns up by name.",
  details: `Names are compared without regard to letter case. Where a column's type differs between tables, it takes one that holds
every value exactly, or else becomes text, with a warning. Each row keeps its origin.`,
  version: 1,
  inputs: { tables: { kind: "tables", description: "The tables to stack, in order." } },
  outputs: { table: { kind: "table", description: "All their rows." } },
  settings: z.strictObject({
    columns: z
      .enum(["all", "shared", "same"])
      .default("all")
      .meta({
        title: "When the tables' columns differ",
        labels: {
          all: "Keep them all, with empty cells",
          shared: "Keep those that every table has",
          same: "Stop with an error",
        },
      }),
    nameColumn: z.string().min(1).optional().meta({
      title: "Column for the table's name",
      description: "Adds a first column that says which table each row came from.",
    }),
  }),
  columns({ tables }, settings) {
    const stacked = stackedColumns(tables, settings.columns === "shared");
    const problems = (settings.columns === "same" ? tables : []).flatMap((table) =>
      stacked
        .filter(({ name }) => !namesake(table, name))
        .map(({ name }) => ({ setting: ["columns"], message: `"${table.name}" has no column "${name}".` })),
    );
    const columns = [...(settings.nameColumn ? [{ name: settings.nameColumn, type: "VARCHAR" }] : []), ...stacked];
    return { outputs: { table: columns }, problems: [...problems, ...namingProblems(columns, ["columns"])] };
  },
});

export function namesake<C extends ColumnShape>(
  table: { readonly columns: readonly C[] },
  name: string,
): C | undefined {
  return table.columns.find((column) => column.name.toLowerCase() === name.toLowerCase());
}

/** In order of first appearance. A column has a type only if all the tables agree on it. */
export function stackedColumns(tables: readonly TableShape[], sharedOnly: boolean): ColumnShape[] {
  const byName = new Map<string, ColumnShape[]>();
  for (const column of tables.flatMap((table) => table.columns)) {
    const name = column.name.toLowerCase();
    byName.set(name, [...(byName.get(name) ?? []), column]);
  }
  return [...byName.values()].flatMap(([first, ...others]) => {
    if (!first || (sharedOnly && others.length + 1 < tables.length)) return [];
    return others.every(({ type }) => type === first.type) ? first : { name: first.name };
  });
}
