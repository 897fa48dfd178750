import { z } from "zod";
import { kindProblems } from "@/core/column-problems";
import type { Problem, SettingPath } from "@/core/problem";
import { columnOf } from "@/core/settings";
import { isOrigin, type TableShape } from "@/core/table";

const LABELS = {
  count: "Count",
  "count-distinct": "Count of different values",
  "count-empty": "Count of empty cells",
  sum: "Sum",
  mean: "Mean",
  median: "Median",
  min: "Smallest",
  max: "Largest",
  "standard-deviation": "Standard deviation (of a sample)",
  first: "First",
  last: "Last",
  "most-common": "Most common",
  only: "The one value (an error if there are several)",
  list: "All values, as text",
  "list-distinct": "Different values, as text",
};

export type MeasureFunction = keyof typeof LABELS;

const ARITHMETIC: readonly MeasureFunction[] = ["sum", "mean", "median", "standard-deviation"];

/** One value that sums up a group of rows. Empty cells are passed over. */
export const measure = z.strictObject({
  function: z
    .enum(Object.keys(LABELS) as [MeasureFunction, ...MeasureFunction[]])
    .default("count")
    .meta({ title: "Function", labels: LABELS }),
  column: columnOf("table")
    .optional()
    .meta({ title: "Of column", description: "A count needs none: it then counts rows." }),
  name: z.string().min(1).optional().meta({ title: "Name" }),
});

export type Measure = z.output<typeof measure>;

export const COUNT_OF_ROWS: Measure = { function: "count" };

export function measureName({ function: how, column, name }: Measure): string {
  return name ?? [how.replaceAll("-", "_"), column].filter(Boolean).join("_");
}

export function isNumberMeasure({ function: how }: Measure): boolean {
  return how.startsWith("count") || ARITHMETIC.includes(how);
}

export function measureProblems(
  table: TableShape,
  { function: how, column }: Measure,
  setting: SettingPath,
): Problem[] {
  if (column) return ARITHMETIC.includes(how) ? kindProblems(table, column, "number", [...setting, "column"]) : [];
  return how === "count" ? [] : [{ setting: [...setting, "column"], message: `Choose a column for "${LABELS[how]}".` }];
}

/** Grouping by `_source` gives an ordinary column, `source`. */
export function groupName(column: string): string {
  return isOrigin(column) ? column.slice(1) : column;
}
