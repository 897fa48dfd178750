import { profileOf, type SampledColumn } from "./profile";
import { bestLikeness, matchSource, type Slot } from "./scoring";

/** A wrong tie misleads every source, so it takes more than a match does. */
const TIE_THRESHOLD = 0.6;

export interface Tie {
  readonly column: SampledColumn;
  readonly target: string;
  readonly score: number;
}

/** Ties the columns of a table of the data context to the target's: those of the same name, and the rest by matching. */
export function tieColumns(columns: readonly SampledColumn[], target: readonly SampledColumn[]): Tie[] {
  const namesakes = columns.flatMap((column) => {
    const same = target.find((other) => other.column.toLowerCase() === column.column.toLowerCase());
    return same ? { column, target: same.column, score: 1 } : [];
  });
  const open = columns.filter((column) => !namesakes.some((tie) => tie.column === column));
  if (open.length === 0) return namesakes;
  const slots = target
    .filter(({ column }) => !namesakes.some((tie) => tie.target === column))
    .map((example): Slot => ({ name: example.column, example: profileOf(example), exemplars: [] }));
  const profiles = open.map(profileOf);
  const matched = matchSource(profiles, slots, TIE_THRESHOLD, bestLikeness).flatMap(({ slot, options }, index) => {
    const column = open[index];
    return slot && column ? { column, target: slot.name, score: options[0]?.score ?? 0 } : [];
  });
  return [...namesakes, ...matched];
}
