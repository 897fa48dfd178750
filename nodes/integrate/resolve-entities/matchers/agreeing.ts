import { randomBelow } from "@/algorithms/hashing";
import { addTo, groupBy, listAt } from "@/algorithms/lists";
import { type Compared, compared } from "../compare/comparer";
import { LEVELS, sameLevel } from "../compare/levels";
import { at, MISSING, mayMatch, pairsAmong, type Records } from "../records/records";

/** A sample of the pairs that are the same in one field, whether or not blocking found them. */
export interface Agreeing extends Compared {
  /** By level: how many such pairs there are in all, and how many records hold a value of that band. */
  readonly totals: Float64Array;
  readonly holders: Float64Array;
}

const SAMPLED_IN_BAND = 300;
const TRIES = 6;

export function sampleAgreeing({ records, field }: { records: Records; field: number }): Agreeing {
  const { values, counts } = at(records.fields, field);
  const totals = new Float64Array(LEVELS);
  const holders = new Float64Array(LEVELS);
  const paired = new Float64Array(LEVELS);
  for (let value = 1; value < counts.length; value++) {
    const count = counts[value] ?? 0;
    addTo(totals, sameLevel(count), pairsAmong(count));
    addTo(holders, sameLevel(count), count);
    if (count > 1) addTo(paired, sameLevel(count), count);
  }
  discountWithinSources(records, field, totals);

  const seekers = chooseSeekers(values, counts, paired);
  // Only the holders of the seekers' values are gathered.
  const groupOfValue = new Int32Array(counts.length).fill(-1);
  for (const [group, record] of seekers.entries()) groupOfValue[values[record] ?? MISSING] = group;
  const groupOf = new Int32Array(values.length);
  for (let record = 0; record < values.length; record++)
    groupOf[record] = groupOfValue[values[record] ?? MISSING] ?? -1;
  const groups = groupBy(groupOf, seekers.length);
  const random = randomBelow(field + 3);
  const [left, right]: [number[], number[]] = [[], []];
  for (const record of seekers) {
    const block = listAt(groups, groupOf[record] ?? 0);
    const tried = Array.from({ length: TRIES }, () => block[random(block.length)] ?? record);
    const partner = tried.find((other) => mayMatch(records, record, other));
    if (partner === undefined) continue;
    left.push(record);
    right.push(partner);
  }
  return { ...compared(records, { left: Int32Array.from(left), right: Int32Array.from(right) }), totals, holders };
}

/** Evenly spaced records of each band whose value some other record holds too. */
function chooseSeekers(values: Int32Array, counts: Int32Array, paired: Float64Array): number[] {
  const steps = paired.map((holders) => Math.min(1, SAMPLED_IN_BAND / holders));
  const due = new Float64Array(LEVELS);
  const seekers: number[] = [];
  for (let record = 0; record < values.length; record++) {
    const count = counts[values[record] ?? MISSING] ?? 0;
    if (count < 2) continue;
    const level = sameLevel(count);
    const owed = (due[level] ?? 0) + (steps[level] ?? 0);
    due[level] = owed < 1 ? owed : owed - 1;
    if (owed >= 1) seekers.push(record);
  }
  return seekers;
}

function discountWithinSources({ fields, sources }: Records, field: number, totals: Float64Array): void {
  const { values, counts } = at(fields, field);
  const earlier = new Int32Array(counts.length);
  for (const { from, to } of sources.filter((source) => source.duplicateFree)) {
    for (let record = from; record < to; record++) {
      const value = values[record] ?? MISSING;
      if (value === MISSING) continue;
      addTo(totals, sameLevel(counts[value] ?? 0), -(earlier[value] ?? 0));
      addTo(earlier, value, 1);
    }
    for (let record = from; record < to; record++) earlier[values[record] ?? MISSING] = 0;
  }
}
