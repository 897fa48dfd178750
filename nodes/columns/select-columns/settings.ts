import { z } from "zod";
import { columnNamed } from "@/core/column-problems";
import { columnOf } from "@/core/settings";
import type { ColumnShape, TableShape } from "@/core/table";

export const selectSettings = z.strictObject({
  columns: z
    .array(
      z.strictObject({
        column: columnOf("table").meta({ title: "Column" }),
        name: z.string().min(1).optional().meta({ title: "New name" }),
      }),
    )
    .default([])
    .meta({ title: "Columns", description: "The columns to keep, in order. List one twice to copy it." }),
  others: z
    .enum(["drop", "after", "in-place"])
    .default("drop")
    .meta({
      title: "Other columns",
      description: "With no column listed, all are kept.",
      labels: { drop: "Drop them", after: "Keep them, after these", "in-place": "Keep them, and only rename" },
    }),
  remove: z.array(columnOf("table")).default([]).meta({ title: "Remove", description: "Columns to leave out." }),
});

/** The output's columns, each with the input column that it comes `from`. */
export function selection(
  table: TableShape,
  { columns, others, remove }: z.output<typeof selectSettings>,
): (ColumnShape & { from: string })[] {
  const listed = columns.map(({ column, name }) => ({
    ...columnNamed(table, column),
    name: name ?? column,
    from: column,
  }));
  const all = table.columns.map((column) => ({ ...column, from: column.name }));
  const asListed = ({ from }: { from: string }): typeof listed => listed.filter((column) => column.from === from);
  const arranged = {
    drop: listed.length > 0 ? listed : all,
    after: [...listed, ...all.filter((column) => asListed(column).length === 0)],
    "in-place": [
      ...all.flatMap((column) => (asListed(column).length > 0 ? asListed(column) : column)),
      ...listed.filter(({ from }) => !all.some((column) => column.from === from)),
    ],
  };
  return arranged[others].filter(({ from }) => !remove.includes(from));
}
