import { UserError } from "@/core/errors";
import { count } from "@/core/words";
import { scoreTables } from "../../quality/score";
import type { Goal } from "../settings";
import { type Judge, scoredTables } from "./judge";

/** The plain weighted sum of the user's criteria over a candidate's table. */
export function criteriaJudge({ priorities, output }: Extract<Goal, { kind: "criteria" }>): Judge {
  return {
    description: "The weighted sum of your criteria.",
    prefer: "highest",
    heldOut: [],
    records: [],
    async score(bench, ports) {
      const tables = scoredTables(ports, output);
      const evidence = { reference: ports.inputs.get("reference"), master: ports.inputs.get("master") };
      const [quality] = tables.length === 1 ? await scoreTables(bench, tables, priorities, evidence) : [];
      if (!quality) {
        throw new UserError(
          `Criteria score one table, but the output holds ${count(tables.length, "table")}. Union them.`,
        );
      }
      const measures = quality.criteria.map(({ name, weight, score }) => ({ name, weight, value: score }));
      return { score: quality.score, measures, volatile: quality.volatile };
    },
  };
}
