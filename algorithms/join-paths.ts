import { append } from "./grouping";

/** What the search needs to know of a join. A row of the `joins` table is one. */
export interface JoinEdge {
  readonly table: string;
  readonly referenced_table: string;
  /** From 0 to 1. */
  readonly score: number;
}

export interface Hop<Join> {
  readonly join: Join;
  readonly from: string;
  readonly to: string;
  /** Whether it goes from the referring table to the referenced one. */
  readonly forward: boolean;
}

export interface JoinPath<Join> {
  /** From the start to the end. None is there twice. */
  readonly tables: readonly string[];
  readonly hops: readonly Hop<Join>[];
  readonly score: number;
}

export interface PathLimits {
  readonly mostJoins: number;
  readonly mostPaths: number;
}

export interface FoundPaths<Join> {
  /** The best first. */
  readonly paths: readonly JoinPath<Join>[];
  /** Whether there may be others, which the limits left out. */
  readonly more: boolean;
}

/** What a path's score is multiplied by for each join after its first. */
const DETOUR = 0.9;
/** The same for going up to a key and down again, which pairs rows that merely refer to the same thing. */
const CHASM = 0.5;
/** How many joins one search may look at. */
const MOST_STEPS = 2_000_000;
const ROUNDING = 1e-12;

/** Tables and the joins between them, each of which can be followed either way. Among equals, earlier joins come first. */
export class JoinGraph<Join extends JoinEdge> {
  private readonly hops = new Map<string, Hop<Join>[]>();

  constructor(joins: readonly Join[]) {
    for (const join of joins) {
      if (join.table === join.referenced_table) continue;
      append(this.hops, join.table, { join, from: join.table, to: join.referenced_table, forward: true });
      append(this.hops, join.referenced_table, { join, from: join.referenced_table, to: join.table, forward: false });
    }
  }

  hopsFrom(table: string): readonly Hop<Join>[] {
    return this.hops.get(table) ?? [];
  }

  /**
   * The best paths from any of `starts` to `end`, by branch and bound. A path's score is the product of its joins'
   * scores, less for each further join and each chasm.
   */
  paths(starts: readonly string[], end: string, { mostJoins, mostPaths }: PathLimits): FoundPaths<Join> {
    const prospects = this.prospects(end, mostJoins - 1);
    // One more than is wanted, to know whether there are more.
    const best: JoinPath<Join>[] = [];
    const isWorthwhile = (score: number): boolean => score > (best[mostPaths]?.score ?? -1) + ROUNDING;
    let steps = 0;

    const extend = (path: JoinPath<Join>, at: string, joinsLeft: number): void => {
      if (joinsLeft === 0) {
        best.splice(best.findLastIndex(({ score }) => score >= path.score) + 1, 0, path);
        best.length = Math.min(best.length, mostPaths + 1);
        return;
      }
      const onward = prospects[joinsLeft - 1];
      steps += this.hopsFrom(at).length;
      const options = this.hopsFrom(at)
        .filter(({ to }) => onward?.has(to) && !path.tables.includes(to))
        .map((hop) => {
          const score = path.score * worth(hop.join, hop.forward, path.hops.at(-1)?.forward);
          return { hop, score, bound: score * prospectAfter(hop.forward, onward?.get(hop.to)) };
        })
        .sort((a, b) => b.bound - a.bound);
      for (const { hop, score, bound } of options) {
        if (!isWorthwhile(bound) || steps > MOST_STEPS) return;
        extend({ tables: [...path.tables, hop.to], hops: [...path.hops, hop], score }, hop.to, joinsLeft - 1);
      }
    };
    // The short paths come first, so it is never they that are lost if the steps run out.
    for (let length = 1; length <= mostJoins; length++) {
      for (const start of new Set(starts)) extend({ tables: [start], hops: [], score: 1 }, start, length);
    }
    return { paths: best.slice(0, mostPaths), more: best.length > mostPaths || steps > MOST_STEPS };
  }

  /** For each number of joins up to `most`, the tables that reach `end` in just so many. */
  private prospects(end: string, most: number): ReadonlyMap<string, Prospect>[] {
    const levels = [new Map([[end, { afterForward: 1, afterBackward: 1 }]])];
    while (levels.length <= most) {
      const further = new Map<string, Prospect>();
      for (const [table, prospect] of levels.at(-1) ?? []) {
        for (const { to, join, forward: outward } of this.hopsFrom(table)) {
          if (to === end) continue;
          const rest = prospectAfter(!outward, prospect);
          const known = further.get(to);
          further.set(to, {
            afterForward: Math.max(known?.afterForward ?? 0, rest * worth(join, !outward, true)),
            afterBackward: Math.max(known?.afterBackward ?? 0, rest * worth(join, !outward, false)),
          });
        }
      }
      levels.push(further);
    }
    return levels;
  }
}

/** The most that the rest of a path could be worth from a table, by the way in which the table was reached. */
interface Prospect {
  readonly afterForward: number;
  readonly afterBackward: number;
}

function prospectAfter(forward: boolean, prospect: Prospect | undefined): number {
  return (forward ? prospect?.afterForward : prospect?.afterBackward) ?? 0;
}

function worth({ score }: JoinEdge, forward: boolean, lastWasForward: boolean | undefined): number {
  if (lastWasForward === undefined) return score;
  return score * DETOUR * (lastWasForward && !forward ? CHASM : 1);
}
