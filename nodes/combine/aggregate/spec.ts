import { z } from "zod";
import { columnNamed, namingProblems } from "@/core/column-problems";
import { defineNode } from "@/core/node";
import { columnOf } from "@/core/settings";
import { COUNT_OF_ROWS, groupName, measure, measureName, measureProblems } from "../measures/settings";

export const aggregateNode = defineNode({
  type: "aggregate",
  title: "Aggregate",
  family: "combine",
  summary: "Gives a row for each group, with counts, sums, means and other measures.",
  details: "Measures pass over empty cells. Sums of whole and decimal numbers are exact.",
  version: 1,
  inputs: { table: { kind: "table", description: "The rows to sum up." } },
  outputs: { table: { kind: "table", description: "A row for each group, sorted." } },
  settings: z.strictObject({
    groupBy: z
      .array(columnOf("table"))
      .default([])
      .meta({ title: "Group by", description: "Leave it empty for one row about the whole table." }),
    measures: z.array(measure).default([COUNT_OF_ROWS]).meta({ title: "Measures" }),
  }),
  columns({ table }, { groupBy, measures }) {
    const columns = [
      ...groupBy.map((name) => ({ ...columnNamed(table, name), name: groupName(name) })),
      ...measures.map((given) => ({ name: measureName(given) })),
    ];
    const problems = measures.flatMap((given, index) => measureProblems(table, given, ["measures", index]));
    return { outputs: { table: columns }, problems: [...problems, ...namingProblems(columns, ["measures"])] };
  },
});
