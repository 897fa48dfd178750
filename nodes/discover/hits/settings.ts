import { z } from "zod";
import type { Column } from "@/core/table";
import type { Side } from "./report";

export const RANKINGS = { coverage: "Coverage", certainty: "Certainty" } as const;

export type RankBy = keyof typeof RANKINGS;

export const rankBy = z.enum(["coverage", "certainty"]).default("coverage").meta({
  title: "Rank by",
  description: "Coverage puts first what meets most of the request; certainty, what is surest. The other breaks ties.",
  labels: RANKINGS,
});

/** The settings of every node that gives hits. */
export const hitSettings = {
  rankBy,
  limit: z.int().min(1).optional().meta({ title: "Most tables", description: "Leave it empty for all." }),
};

export const HIT_PORTS = {
  tables: { kind: "tables", description: "The tables that were found, the best first." },
  hits: { kind: "table", description: "A row for each of them, with its ranks and why it was found." },
} as const;

export function hitColumns(sides: readonly Side[]): Column[] {
  return [
    { name: "rank", type: "INTEGER" },
    { name: "table", type: "VARCHAR" },
    { name: "certainty", type: "DOUBLE" },
    { name: "coverage", type: "DOUBLE" },
    ...sides.flatMap((side) => [
      { name: `${side}_rank`, type: "INTEGER" },
      { name: `${side}_certainty`, type: "DOUBLE" },
    ]),
    { name: "why", type: "VARCHAR" },
  ];
}
