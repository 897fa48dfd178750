import type { Span } from "@/algorithms/shared-arrays";
import { slips } from "@/algorithms/slips";
import { type Dictionary, type Field, MISSING, type Pairs, type Records } from "../records/records";
import type { Comparison } from "../settings";
import { noteCosine } from "./drift";
import { gramCosine, readsGrams } from "./grams";
import { ABSENT, DIFFERENT, SWAPPED, sameLevel } from "./levels";
import { compareCodes, compareDates, compareEmails, compareNumbers, compareSpelling } from "./values";
import { comparePassages, compareWords } from "./words";

const COMPARE: Readonly<Record<Comparison, (field: Dictionary, a: number, b: number, cosine: number) => number>> = {
  spelling: compareSpelling,
  words: compareWords,
  passage: (_field, _a, _b, cosine) => comparePassages(cosine),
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
  /** If they are to be kept: for each field of text, two bounds on the cosine of each pair. */
  readonly cosines?: readonly Uint8Array[];
}

export interface CompareTask extends Span {
  readonly records: Records;
  readonly pairs: Compared;
}

/**
 * Fills in the levels of some of the pairs, a field at a time so that its dictionary stays in the cache. Unequal values
 * that have a level already are not compared again.
 */
export function compareSpan({ records: { fields }, pairs, from, to }: CompareTask): void {
  let before: Field | undefined;
  let index = 0;
  for (const field of fields) {
    for (let start = from; start < to; start += BATCH)
      compareBatch(field, index, fields.length, pairs, start, Math.min(to, start + BATCH));
    if (before && getMixedUp(before, field)) markSwaps(before, field, index, fields.length, pairs, from, to);
    before = field;
    index++;
  }
}

const BATCH = 256;
const ROOM = {
  aValues: new Int32Array(BATCH),
  bValues: new Int32Array(BATCH),
  sameTurns: new Int32Array(BATCH),
  unequalTurns: new Int32Array(BATCH),
  fetched: new Int32Array(2 * BATCH),
};

/**
 * In a large table the time goes on waiting for memory. Short loops without branches fetch what a batch will need, since
 * the processor can wait for many such reads at once.
 */
function compareBatch(
  field: Field,
  index: number,
  width: number,
  { left, right, levels, cosines }: Compared,
  from: number,
  to: number,
): void {
  const { values, counts, starts, chars } = field;
  const { aValues, bValues, sameTurns, unequalTurns, fetched } = ROOM;
  const compare = COMPARE[field.comparison];
  const isText = readsGrams(field);
  const bounds = isText ? cosines?.[index] : undefined;
  const size = to - from;

  for (let turn = 0; turn < size; turn++) {
    aValues[turn] = values[left[from + turn] ?? 0] ?? MISSING;
    bValues[turn] = values[right[from + turn] ?? 0] ?? MISSING;
  }
  let sames = 0;
  let unequal = 0;
  for (let turn = 0; turn < size; turn++) {
    const a = aValues[turn] ?? MISSING;
    const b = bValues[turn] ?? MISSING;
    if (a === MISSING || b === MISSING) levels[(from + turn) * width + index] = ABSENT;
    else if (a === b) sameTurns[sames++] = turn;
    else if (levels[(from + turn) * width + index] === ABSENT) unequalTurns[unequal++] = turn;
  }
  for (let next = 0; next < sames; next++) fetched[next] = counts[aValues[sameTurns[next] ?? 0] ?? 0] ?? 0;
  for (let next = 0; next < sames; next++)
    levels[(from + (sameTurns[next] ?? 0)) * width + index] = sameLevel(fetched[next] ?? 0);
  for (let next = 0; next < unequal; next++) {
    const turn = unequalTurns[next] ?? 0;
    fetched[2 * next] = starts[aValues[turn] ?? 0] ?? 0;
    fetched[2 * next + 1] = starts[bValues[turn] ?? 0] ?? 0;
  }
  for (let next = 0; next < 2 * unequal; next++) fetched[next] = chars[fetched[next] ?? 0] ?? 0;
  for (let next = 0; next < unequal; next++) {
    const turn = unequalTurns[next] ?? 0;
    const a = aValues[turn] ?? MISSING;
    const b = bValues[turn] ?? MISSING;
    const cosine = isText ? gramCosine(field, a, b) : 0;
    if (bounds) noteCosine(bounds, from + turn, cosine, cosine);
    levels[(from + turn) * width + index] = compare(field, a, b, cosine);
  }
}

function markSwaps(
  first: Field,
  second: Field,
  index: number,
  width: number,
  { left, right, levels }: Compared,
  from: number,
  to: number,
): void {
  for (let pair = from; pair < to; pair++) {
    const place = pair * width + index;
    if (
      !differs(levels[place - 1]) ||
      !differs(levels[place]) ||
      !areSwapped(first, second, left[pair] ?? 0, right[pair] ?? 0)
    )
      continue;
    if (levels[place - 1] !== ABSENT) levels[place - 1] = SWAPPED;
    if (levels[place] !== ABSENT) levels[place] = SWAPPED;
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

  return (
    slips(
      first.chars,
      first.starts[a] ?? 0,
      first.starts[a + 1] ?? 0,
      second.chars,
      second.starts[b] ?? 0,
      second.starts[b + 1] ?? 0,
    ) <= 2
  );
}

/** Compares a few pairs on the calling thread. */
export function compared(records: Records, { left, right }: Pairs): Compared {
  const pairs = { left, right, levels: new Uint8Array(left.length * records.fields.length) };
  compareSpan({ records, pairs, from: 0, to: left.length });
  return pairs;
}
