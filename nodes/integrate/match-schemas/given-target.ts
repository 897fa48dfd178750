import { matchWithFullName } from "./full-name";
import type { Profile } from "./profile";
import type { Rulings } from "./rulings";
import { addExemplar, type Slot, type Verdict } from "./scoring";

/** The score from which a source's column may vouch for the columns of other sources. */
const TRUSTED_SCORE = 0.85;

export interface Matching {
  readonly slots: readonly Slot[];
  /** For each source, a verdict on each of its columns. */
  readonly verdicts: readonly (readonly Verdict[])[];
}

/** Matches each source to the target; then again, with the surest matches as further examples of each target column. */
export function matchToTarget(
  sources: readonly (readonly Profile[])[],
  target: readonly Profile[],
  rulings: Rulings,
  threshold: number,
): Matching {
  const slots = target.map((example): Slot => ({ name: example.column, example, exemplars: [] }));
  const matchAll = (): Verdict[][] => sources.map((columns) => matchUnderRulings(columns, slots, rulings, threshold));
  const direct = matchAll();
  if (sources.length < 2) return { slots, verdicts: direct };
  const sureness = ({ profile, options }: Verdict): number => (rulings.has(profile) ? 1 : (options[0]?.score ?? 0));
  for (const verdict of direct.flat().sort((a, b) => sureness(b) - sureness(a))) {
    if (verdict.slot && !verdict.part && sureness(verdict) >= TRUSTED_SCORE) addExemplar(verdict.slot, verdict.profile);
  }
  return { slots, verdicts: matchAll() };
}

/** Columns with a ruling go where it says, and the others share the slots that are left. */
function matchUnderRulings(
  columns: readonly Profile[],
  slots: readonly Slot[],
  rulings: Rulings,
  threshold: number,
): Verdict[] {
  const free = matchWithFullName(columns, slots, threshold, () => false);
  if (!columns.some((column) => rulings.has(column))) return free;
  const ruledSlot = (column: Profile): Slot | undefined =>
    slots.find(({ name }) => name === rulings.get(column)?.target);
  // Confirming one half of a name leaves room for the other half.
  const stands = ({ profile, slot }: Verdict): boolean => !rulings.has(profile) || ruledSlot(profile) === slot;
  if (free.every(stands)) return free;
  const taken = new Set(columns.map(ruledSlot));
  const open = columns.filter((column) => !rulings.has(column));
  const rest = matchWithFullName(open, slots, threshold, (_, slot) => taken.has(slot));
  return free.map(
    (verdict) =>
      rest.find(({ profile }) => profile === verdict.profile) ?? { ...verdict, slot: ruledSlot(verdict.profile) },
  );
}
