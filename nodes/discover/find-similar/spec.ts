import { z } from "zod";
import { defineNode } from "@/core/node";
import { withWidget } from "@/core/settings";
import { HIT_PORTS, hitColumns, hitSettings } from "../hits/settings";
import { SIMILAR_SIDES } from "./settings";

export const findSimilarNode = defineNode({
  type: "find-similar",
  title: "Find similar",
  family: "discover",
  summary: "Finds the tables that a given one can be joined to, or stacked on in a union, and says why.",
  details:
    "Name one of the collection's tables, or connect another to `like`. Coverage is the share of that table's columns that take part: in joins, or with a counterpart. See [The catalogue](catalogue.md).",
  version: 1,
  inputs: {
    tables: { kind: "tables", description: "The tables to look among." },
    like: { kind: "table", optional: true, description: "The table to compare them with." },
    joins: {
      kind: "table",
      optional: true,
      description: "From `find-joins`, with what you have confirmed and rejected. Without it, joins are found afresh.",
    },
  },
  outputs: HIT_PORTS,
  settings: z.strictObject({
    table: withWidget({ kind: "table", port: "tables" })
      .optional()
      .meta({ title: "Table", description: "The table to compare the others with, unless `like` is connected." }),
    use: z
      .enum(["either", "join", "union"])
      .default("either")
      .meta({
        title: "Find tables",
        description: "A table can be stacked when at least half of the columns of each have a counterpart.",
        labels: { either: "To join or to stack", join: "To join", union: "To stack" },
      }),
    ...hitSettings,
  }),
  columns({ tables, like }, { table }) {
    const problem = tableProblem(table, like !== undefined, tables);
    return {
      outputs: { hits: hitColumns(SIMILAR_SIDES) },
      problems: problem ? [{ setting: ["table"], message: problem }] : [],
    };
  },
});

function tableProblem(table: string | undefined, hasLike: boolean, tables: readonly { name: string }[]): string | null {
  if (table === undefined) return hasLike ? null : 'Choose a table, or connect one to "like".';
  if (hasLike) return 'A table is chosen, and another is connected to "like". Keep one of them.';
  return tables.some(({ name }) => name === table) ? null : `There is no table "${table}" in the collection.`;
}
