import { type Compared, compared } from "../compare/comparer";
import { LEVELS, sameLevel } from "../compare/levels";
import { randomBelow } from "../hashing";
import { addTo, groupBy, listAt } from "../lists";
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

  const byValue = groupBy(
    values.map((value) => ((counts[value] ?? 0) > 1 ? value : -1)),
    counts.length,
  );
  const random = randomBelow(field + 3);
  const due = new Float64Array(LEVELS);
  const [left, right]: [number[], number[]] = [[], []];
  for (let record = 0; record < records.count; record++) {
    const value = values[record] ?? MISSING;
    if ((counts[value] ?? 0) < 2) continue;
    const level = sameLevel(counts[value] ?? 0);
    addTo(due, level, Math.min(1, SAMPLED_IN_BAND / (paired[level] ?? 1)));
    if ((due[level] ?? 0) < 1) continue;
    addTo(due, level, -1);
    const block = listAt(byValue, value);
    const partner = Array.from({ length: TRIES }, () => block[random(block.length)] ?? record).find((other) =>
      mayMatch(records, record, other),
    );
    if (partner === undefined) continue;
    left.push(record);
    right.push(partner);
  }
  return { ...compared(records, { left: Int32Array.from(left), right: Int32Array.from(right) }), totals, holders };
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
