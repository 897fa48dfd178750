import { type Dictionary, type Field, MISSING, type Pairs, type Records } from "../records/records";
import type { Comparison } from "../settings";
import type { Span } from "../threads/shared";
import { ABSENT, DIFFERENT, SWAPPED, sameLevel } from "./levels";
import { slips } from "./slips";
import { compareCodes, compareDates, compareEmails, compareNumbers, compareSpelling } from "./values";
import { comparePassages, compareWords } from "./words";

const COMPARE: Readonly<Record<Comparison, (field: Dictionary, a: number, b: number) => number>> = {
  spelling: compareSpelling,
  words: compareWords,
  passage: comparePassages,
  code: compareCodes,
  date: compareDates,
  email: compareEmails,
  number: compareNumbers,
  exact: () => DIFFERENT,
};

/** Pairs with their levels: that of field `f` of pair `p` is at `p * fields + f`. */
export interface Compared extends Pairs {
  readonly levels: Uint8Array;
  /** Those of the text learner, where they have been worked out in bulk. */
  readonly features?: Uint8Array;
}

export interface CompareTask extends Span {
  readonly records: Records;
  readonly pairs: Compared;
}

/** Fills in the levels of some of the pairs, a field at a time so that its dictionary stays in the cache. */
export function compareSpan({ records: { fields }, pairs, from, to }: CompareTask): void {
  const { left, right, levels } = pairs;
  const width = fields.length;
  let before: Field | undefined;
  let index = 0;
  for (const field of fields) {
    const { values, counts } = field;
    const compare = COMPARE[field.comparison];
    for (let pair = from; pair < to; pair++) {
      const a = values[left[pair] ?? 0] ?? MISSING;
      const b = values[right[pair] ?? 0] ?? MISSING;
      const absent = a === MISSING || b === MISSING;
      levels[pair * width + index] = absent ? ABSENT : a === b ? sameLevel(counts[a] ?? 0) : compare(field, a, b);
    }
    if (before && getMixedUp(before, field)) {
      for (let pair = from; pair < to; pair++) {
        const place = pair * width + index;
        if (
          differs(levels[place - 1]) &&
          differs(levels[place]) &&
          areSwapped(before, field, left[pair] ?? 0, right[pair] ?? 0)
        ) {
          if (levels[place - 1] !== ABSENT) levels[place - 1] = SWAPPED;
          if (levels[place] !== ABSENT) levels[place] = SWAPPED;
        }
      }
    }
    before = field;
    index++;
  }
}

function differs(level: number | undefined): boolean {
  return level === ABSENT || (level ?? 0) >= DIFFERENT;
}

/** Whether people put the value of one of these neighbouring columns in the other. */
function getMixedUp(first: Field, second: Field): boolean {
  if (first.role.endsWith("name")) return second.role.endsWith("name") && first.comparison === second.comparison;
  return first.role === second.role && (first.role === "address" || first.role === "phone" || first.role === "email");
}

/** One value has crossed over exactly, and the other is within a slip or missing. */
function areSwapped(first: Field, second: Field, a: number, b: number): boolean {
  const aFirst = first.values[a] ?? MISSING;
  const bFirst = first.values[b] ?? MISSING;
  const aSecond = second.values[a] ?? MISSING;
  const bSecond = second.values[b] ?? MISSING;
  if (aFirst !== MISSING && first.hashes[aFirst] === second.hashes[bSecond])
    return isNear(first, bFirst, second, aSecond);
  return (
    bFirst !== MISSING && first.hashes[bFirst] === second.hashes[aSecond] && isNear(first, aFirst, second, bSecond)
  );
}

function isNear(first: Field, a: number, second: Field, b: number): boolean {
  if (a === MISSING || b === MISSING) return true;
  const [aFrom = 0, aTo = 0] = [first.starts[a], first.starts[a + 1]];
  return slips(first.chars, aFrom, aTo, second.chars, second.starts[b] ?? 0, second.starts[b + 1] ?? 0) <= 2;
}

/** Compares a few pairs on the calling thread. */
export function compared(records: Records, { left, right }: Pairs): Compared {
  const pairs = { left, right, levels: new Uint8Array(left.length * records.fields.length) };
  compareSpan({ records, pairs, from: 0, to: left.length });
  return pairs;
}
