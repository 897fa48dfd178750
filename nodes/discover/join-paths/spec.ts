import { z } from "zod";
import { tableProblems } from "@/core/column-problems";
import { defineNode } from "@/core/node";
import { withWidget } from "@/core/settings";

export const PATH_COLUMNS = [
  { name: "rank", type: "INTEGER" },
  { name: "from", type: "VARCHAR" },
  { name: "to", type: "VARCHAR" },
  { name: "route", type: "VARCHAR" },
  { name: "joins", type: "INTEGER" },
  { name: "score", type: "DOUBLE" },
  { name: "chosen", type: "BOOLEAN" },
  { name: "kept", type: "BIGINT" },
  { name: "lost", type: "BIGINT" },
  { name: "rows", type: "DOUBLE" },
  { name: "fan_out", type: "DOUBLE" },
  { name: "steps", type: "VARCHAR" },
];

const tableNames = z.array(withWidget({ kind: "table", port: "tables" }).meta({ title: "Table" })).default([]);

export const joinPathsNode = defineNode({
  type: "join-paths",
  title: "Join paths",
  family: "discover",
  summary: "Finds every way to join some tables to others, ranked, with the rows that each would keep or multiply.",
  details:
    "Name the ends in the settings, or link the results of searches to `from` and `to`. Rows are counted exactly, " +
    "without making the joins. `enrich` follows the paths that are `chosen`. See [Enrichment](enrichment.md).",
  version: 1,
  inputs: {
    tables: { kind: "tables", description: "The tables that a path may pass through." },
    joins: { kind: "table", description: "The joins among them, as `find-joins` gives them." },
    from: { kind: "tables", optional: true, description: "Tables to start at." },
    to: { kind: "tables", optional: true, description: "Tables to end at." },
  },
  outputs: { paths: { kind: "table", description: "A row for each path, the best first." } },
  settings: z.strictObject({
    from: tableNames.meta({ title: "From", description: "Tables to start at, beside any that are linked." }),
    to: tableNames.meta({ title: "To", description: "Tables to end at, beside any that are linked." }),
    mostJoins: z.int().min(1).max(6).default(3).meta({ title: "Most joins", description: "In one path." }),
    avoid: tableNames.meta({ title: "Avoid", description: "Tables that no path may pass through." }),
    mostPaths: z.int().min(1).max(500).default(20).meta({
      title: "Most paths",
      description: "To each end. The best are kept.",
      advanced: true,
    }),
    choose: z.array(z.string().min(1)).optional().meta({
      title: "Chosen routes",
      description: "Tick them in the Paths tab. Unset, the best path to each end is chosen, with those about as good.",
      advanced: true,
    }),
  }),
  columns: ({ tables }, { from, to }) => ({
    outputs: { paths: PATH_COLUMNS },
    problems: [...tableProblems(tables, from, "from"), ...tableProblems(tables, to, "to")],
  }),
});

export type PathSettings = z.output<typeof joinPathsNode.settings>;
