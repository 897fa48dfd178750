import { grouped } from "@/algorithms/grouping";
import type { Placement } from "./clusters";
import type { Cluster, Member } from "./questions";
import { LIKENESSES } from "./report";
import { type MappingEntry, ruleFor } from "./rulings";

const MOST_MEMBERS = 200;

/** The clusters as a person sees them. `closed` holds the rules that have been answered in the Changes tab. */
export function describe(
  placements: readonly Placement[],
  made: readonly MappingEntry[],
  closed: ReadonlySet<string>,
): Cluster[] {
  const becomes = new Map(made.map(({ from, to }) => [from, to]));
  const standingOf = ({ value, winner, sure, count, apart }: Placement): Member["standing"] => {
    if (value === winner) return "winner";
    if (becomes.get(value) === winner || (count === 0 && !apart)) return "merged";
    return sure || closed.has(ruleFor(winner)) ? "apart" : "suggested";
  };
  const clusters = [...grouped(placements, ({ winner }) => winner)].map(([winner, placed]) => ({
    winner,
    members: placed
      .filter(({ count, likeness, follows }) => (count > 0 || likeness === "decided") && !follows)
      .sort((a, b) => b.count - a.count)
      .slice(0, MOST_MEMBERS)
      .map(
        (each): Member => ({
          value: each.value,
          count: each.count,
          why: LIKENESSES[each.likeness],
          confidence: Math.round(100 * each.confidence) / 100,
          standing: standingOf(each),
        }),
      ),
  }));
  return clusters
    .filter(({ members }) => members.some(({ standing, count }) => standing !== "winner" && count > 0))
    .sort(
      (a, b) =>
        rowsThatAre("suggested", b) - rowsThatAre("suggested", a) ||
        rowsThatAre("merged", b) - rowsThatAre("merged", a),
    );
}

/** Each row counts by the confidence in its change. */
export function rowsThatAre(standing: Member["standing"], { members }: Cluster): number {
  return members.reduce((sum, each) => sum + (each.standing === standing ? each.count * each.confidence : 0), 0);
}
