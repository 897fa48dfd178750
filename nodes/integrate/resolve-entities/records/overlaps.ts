import { addTo } from "@/algorithms/lists";
import { clamp } from "@/algorithms/odds";
import { gramsOf, MOST_GRAMS } from "../compare/grams";
import { at, type Field, MISSING, type Records } from "./records";

const RECORDS_SAMPLED = 300;
/** The share of grams that two fields have in common by chance, and the share at which one is as good as part of the other. */
const BY_CHANCE = 0.1;
const CONTAINED = 0.7;

/** For each two fields, from 0 to 1, how far the text of one is found in the other within a record: a full name and a surname. */
export function textOverlaps({ fields, count }: Records): number[][] {
  const stride = Math.ceil(count / RECORDS_SAMPLED);
  const sums = fields.map(() => new Float64Array(fields.length));
  const seen = fields.map(() => new Float64Array(fields.length));
  for (let record = 0; record < count; record += stride) {
    const sets = fields.map((field) => gramSet(field, record));
    for (const [f, first] of sets.entries()) {
      for (const [g, second] of sets.entries()) {
        if (first.size === 0 || second.size === 0) continue;
        addTo(at(sums, f), g, first.size < second.size ? shareIn(first, second) : shareIn(second, first));
        addTo(at(seen, f), g, 1);
      }
    }
  }
  return sums.map((row, f) =>
    Array.from(row, (sum, g) => clamp((sum / ((seen[f]?.[g] ?? 0) + 1) - BY_CHANCE) / (CONTAINED - BY_CHANCE), 0, 1)),
  );
}

function shareIn(small: ReadonlySet<number>, large: ReadonlySet<number>): number {
  let both = 0;
  for (const gram of small) if (large.has(gram)) both++;
  return both / small.size;
}

const grams = new Int32Array(MOST_GRAMS);

function gramSet(field: Field, record: number): Set<number> {
  const value = field.values[record] ?? MISSING;
  return new Set(value === MISSING ? [] : grams.subarray(0, gramsOf(field, value, grams)));
}
