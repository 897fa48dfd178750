import { z } from "zod";
import { columnOf } from "@/core/settings";
import { type ColumnShape, columnNames, freeName, type TableShape } from "@/core/table";

export const joinSettings = z.strictObject({
  on: z
    .array(
      z.strictObject({
        left: columnOf("left").meta({ title: "Left column" }),
        right: columnOf("right").meta({ title: "Right column" }),
      }),
    )
    .default([])
    .meta({ title: "Match on", description: "Leave it empty to match on all the columns that have the same name." }),
  keep: z
    .enum(["left", "matched", "right", "all"])
    .default("left")
    .meta({
      title: "Keep",
      labels: {
        left: "Every left row (left join)",
        matched: "Only rows that match (inner join)",
        right: "Every right row (right join)",
        all: "Every row of both (full join)",
      },
    }),
  several: z
    .enum(["all", "first", "stop"])
    .default("all")
    .meta({
      title: "When a left row has several matches",
      labels: { all: "Give a row for each", first: "Take the first, as a lookup does", stop: "Stop with an error" },
    }),
  loose: z.boolean().default(false).meta({ title: "Ignore letter case and outer spaces" }),
  columns: z
    .array(columnOf("right"))
    .default([])
    .meta({ title: "Columns to bring from the right", description: "Leave it empty for all but those matched on." }),
  suffix: z.string().min(1).default("_right").meta({
    title: "Suffix",
    description: "Added to a right column whose name is taken.",
    advanced: true,
  }),
});

export type JoinSettings = z.output<typeof joinSettings>;

export function matchedColumns(left: TableShape, right: TableShape, { on }: JoinSettings): JoinSettings["on"] {
  if (on.length > 0) return on;
  return columnNames(left).flatMap((name) => {
    const twin = columnNames(right).find((other) => other.toLowerCase() === name.toLowerCase());
    return twin ? { left: name, right: twin } : [];
  });
}

/** The right table's columns under the names that they take, each with the name that it comes `from`. */
export function broughtColumns(
  left: TableShape,
  right: TableShape,
  settings: JoinSettings,
): (ColumnShape & { from: string })[] {
  const matched = matchedColumns(left, right, settings).map((pair) => pair.right);
  const taken = columnNames(left);
  return right.columns
    .filter(({ name }) => (settings.columns.length > 0 ? settings.columns.includes(name) : !matched.includes(name)))
    .map((column) => {
      const isFree = freeName(column.name, taken) === column.name;
      const name = isFree ? column.name : freeName(column.name + settings.suffix, [...taken, ...columnNames(right)]);
      taken.push(name);
      return { ...column, name, from: column.name };
    });
}
