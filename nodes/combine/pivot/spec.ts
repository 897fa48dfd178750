import { z } from "zod";
import { namingProblems } from "@/core/column-problems";
import { defineNode } from "@/core/node";
import { columnOf } from "@/core/settings";
import { COUNT_OF_ROWS, groupName, measure, measureProblems } from "../measures/settings";

export const pivotNode = defineNode({
  type: "pivot",
  title: "Pivot",
  family: "combine",
  summary: "Turns the values of a column into columns of their own, as a pivot table does.",
  details: `The new columns are named after the values, in order, followed by the measure's name if there are several. Empty cells
get the column \`(empty)\`. At most 1,000 columns are made. To reshape without summing up, use the measure "The one value".`,
  version: 1,
  inputs: { table: { kind: "table", description: "A long table." } },
  outputs: { table: { kind: "table", description: "The wide table: a row for each group." } },
  settings: z.strictObject({
    groupBy: z.array(columnOf("table")).default([]).meta({ title: "A row for each" }),
    column: columnOf("table").meta({ title: "A column for each value of" }),
    measures: z.array(measure).min(1).default([COUNT_OF_ROWS]).meta({ title: "In the cells" }),
    values: z.array(z.string().min(1)).default([]).meta({
      title: "Values",
      description:
        "Fixes the columns and their order, whatever the data holds. Other values are left out, with a warning.",
      advanced: true,
    }),
    total: z.boolean().default(false).meta({ title: "Add a total column" }),
  }),
  columns: ({ table }, { groupBy, measures }) => ({
    problems: [
      ...measures.flatMap((given, index) => measureProblems(table, given, ["measures", index])),
      ...(groupBy.length > 0
        ? namingProblems(
            groupBy.map((name) => ({ name: groupName(name) })),
            ["groupBy"],
          )
        : []),
    ],
  }),
});
