import { z } from "zod";
import { defineNode } from "@/core/node";
import { columnNames, type TableShape } from "@/core/table";
import { quotedList } from "@/core/words";

const NEEDED = ["source", "source_column", "target_column"];

/** What keeps a table from serving as matches. */
export function matchesProblems(matches: TableShape): { message: string }[] {
  const lacking = NEEDED.filter((name) => !columnNames(matches).includes(name));
  if (lacking.length === 0) return [];
  return [{ message: `The matches lack ${quotedList(lacking)}. Connect the output of "Match columns".` }];
}

export const mapToTarget = defineNode({
  type: "map-to-target",
  title: "Map to target",
  family: "integrate",
  summary: "Stacks the sources into one table with the target's columns.",
  details:
    "Every row of every source comes through, and keeps its origin. A column takes the target's type, or the type " +
    "that its sources share, only if every value fits; otherwise it becomes text. Columns of one source that feed " +
    "the same target column are joined with a space. Source columns that go unused are named in a warning.",
  version: 1,
  inputs: {
    sources: { kind: "tables", description: "The tables to stack." },
    target: {
      kind: "table",
      optional: true,
      description: "The wanted columns. Without it, those that the matches name.",
    },
    matches: { kind: "table", description: "Rows of `source`, `source_column` and `target_column`." },
  },
  outputs: { table: { kind: "table", description: "The rows of all sources, in the target's columns." } },
  settings: z.strictObject({}),
  columns({ target, matches }) {
    const problems = matchesProblems(matches);
    if (problems.length > 0) return { problems };
    return target ? { outputs: { table: target.columns.map(({ name }) => ({ name })) } } : {};
  },
});
