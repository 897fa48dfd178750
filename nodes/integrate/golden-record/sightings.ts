import type { Claims } from "./claims";

/** One sighting of a rule: the claim with its `from` spelling, and the one with its `to`. */
export type Sighting = { readonly cell: number; readonly from: number; readonly to: number };

/** How often each source is on either side of a rule. A claim stands for the equal ones that follow it in its cell. */
export function sidesOf(
  { source, text, cellStarts }: Claims,
  sightings: readonly Sighting[],
): Record<"from" | "to", Map<number, number>> {
  const sides = { from: new Map<number, number>(), to: new Map<number, number>() };
  for (const sighting of sightings) {
    const end = cellStarts[sighting.cell + 1] ?? 0;
    for (const side of ["from", "to"] as const) {
      for (let claim = sighting[side]; claim < end && text[claim] === text[sighting[side]]; claim++) {
        const by = source[claim] ?? 0;
        sides[side].set(by, (sides[side].get(by) ?? 0) + 1);
      }
    }
  }
  return sides;
}
