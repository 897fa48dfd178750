import { kindOf } from "@/core/column-kind";
import type { ColumnNode } from "./columns";
import { chained, filed, NEAREST } from "./neighbours";
import type { Edge } from "./report";

const LEAST_LIKENESS = 0.8;
const LEAST_DISTINCT = 3;

/** Numbers and dates that are spread alike. They are bucketed by the magnitude of their spread, and then met in order of median. */
export function distributionEdges(columns: readonly ColumnNode[]): Edge[] {
  const measured = columns
    .filter(({ profile }) => profile.deciles && profile.meaning !== "identifier" && profile.distinct >= LEAST_DISTINCT)
    .sort((a, b) => decile(a, 5) - decile(b, 5));
  // Two grids of buckets, half a step apart, so that like spreads share at least one.
  const buckets = filed(measured, (column) => {
    const magnitude = Math.log2(decile(column, 9) - decile(column, 1)) / 2;
    return [0, 0.5].map((shift) => `${kindOf(column.profile.type)} ${shift} ${Math.floor(magnitude + shift)}`);
  });
  const edges = new Map<number, Edge>();
  for (const members of buckets.values()) {
    for (const [a, b] of chained(members, NEAREST)) {
      const score = 1 - kolmogorovSmirnov(a.profile.deciles ?? [], b.profile.deciles ?? []);
      const [from, to] = [Math.min(a.id, b.id), Math.max(a.id, b.id)];
      if (score >= LEAST_LIKENESS) edges.set(from * columns.length + to, { kind: "distribution", from, to, score });
    }
  }
  return [...edges.values()];
}

function decile({ profile }: ColumnNode, tenths: number): number {
  return profile.deciles?.[tenths] ?? 0;
}

/** The greatest gap between two cumulative distributions, each drawn straight between its deciles. */
function kolmogorovSmirnov(a: readonly number[], b: readonly number[]): number {
  return [...a, ...b].reduce((gap, point) => Math.max(gap, Math.abs(shareUpTo(a, point) - shareUpTo(b, point))), 0);
}

function shareUpTo(deciles: readonly number[], point: number): number {
  const above = deciles.findIndex((value) => value > point);
  if (above <= 0) return above === 0 ? 0 : 1;
  const [low = 0, high = 0] = [deciles[above - 1], deciles[above]];
  return (above - 1 + (point - low) / (high - low)) / 10;
}
