import type { Hop } from "@/algorithms/join-paths";
import type { Sql } from "@/engine/sql";
import { joinKeys } from "../find-joins/condition";
import type { Join } from "../find-joins/report";

export type Step = Hop<Join>;

export function reversed({ join, from, to, forward }: Step): Step {
  return { join, from: to, to: from, forward: !forward };
}

export function tablesOn(steps: readonly Step[]): string[] {
  return [...steps.slice(0, 1).map(({ from }) => from), ...steps.map(({ to }) => to)];
}

/** The columns that a step compares, on the side that it leaves and on the side that it reaches. */
export function columnsOf({ join, forward }: Step): { from: string[]; to: string[] } {
  const own = [join.column, ...join.other_columns];
  const referenced = [join.referenced_column, ...join.other_referenced_columns];
  return forward ? { from: own, to: referenced } : { from: referenced, to: own };
}

/** The expressions that must be equal, over the aliases of the two sides. */
export function keysOf({ join, forward }: Step, from: string, to: string): { from: Sql[]; to: Sql[] } {
  const { own, referenced } = forward ? joinKeys(join, from, to) : joinKeys(join, to, from);
  return forward ? { from: own, to: referenced } : { from: referenced, to: own };
}

/** Such as `departments.code = staff.dept, staff.room = rooms.id`. */
export function routeOf(steps: readonly Step[]): string {
  return steps
    .map((step) => {
      const { from, to } = columnsOf(step);
      return `${step.from}.${from.join("+")} = ${step.to}.${to.join("+")}`;
    })
    .join(", ");
}
