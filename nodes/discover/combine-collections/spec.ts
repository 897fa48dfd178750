import { z } from "zod";
import { defineNode } from "@/core/node";
import { columnNames, type TableShape } from "@/core/table";
import { quotedList } from "@/core/words";
import { HIT_PORTS, hitColumns, hitSettings } from "../hits/settings";

export const COLLECTION_SIDES = ["left", "right"] as const;

const NEEDED = ["table", "certainty", "coverage", "why"];

export const combineCollections = defineNode({
  type: "combine-collections",
  title: "Combine collections",
  family: "discover",
  summary: "Keeps the tables that are in either of two collections, in both, or in the first alone.",
  details:
    "Tables are told apart by name, and their rows are not touched. Connect the `hits` that came with a collection to carry its scores and reasons on; without them each of its tables counts as certain. A union takes the higher certainty and an intersection the lower, and both take the mean coverage. See [The catalogue](catalogue.md).",
  version: 1,
  inputs: {
    left: { kind: "tables", description: "The first collection." },
    right: { kind: "tables", description: "The second collection." },
    left_hits: { kind: "table", optional: true, description: "Why the first collection's tables were found." },
    right_hits: { kind: "table", optional: true, description: "Why the second collection's tables were found." },
  },
  outputs: HIT_PORTS,
  settings: z.strictObject({
    operation: z
      .enum(["union", "intersection", "difference"])
      .default("union")
      .meta({
        title: "Keep",
        description: "Which tables come out.",
        labels: { union: "In either", intersection: "In both", difference: "In the left alone" },
      }),
    ...hitSettings,
  }),
  columns: ({ left_hits, right_hits }) => ({
    outputs: { hits: hitColumns(COLLECTION_SIDES) },
    problems: [left_hits, right_hits].flatMap((hits) => (hits ? problemsOf(hits) : [])),
  }),
});

function problemsOf(hits: TableShape): { message: string }[] {
  const missing = NEEDED.filter((column) => !columnNames(hits).includes(column));
  if (missing.length === 0) return [];
  return [{ message: `"${hits.name}" lacks ${quotedList(missing)}. Connect the "hits" output of a search.` }];
}
