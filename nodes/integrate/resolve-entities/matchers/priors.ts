import { addTo } from "@/algorithms/lists";
import { pairsAmong, type Records } from "../records/records";
import type { Judged } from "./samples";

/** With more sources than this, a pair is only told apart by whether it lies within one source or across two. */
const MOST_SOURCES = 12;
/** However many records seem to have found their match, this share of them is taken to be still looking. */
const STILL_LOOKING = 0.1;

function kindCount({ sources }: Records): number {
  return sources.length > MOST_SOURCES ? 2 : sources.length ** 2;
}

/** Which of the priors applies to a pair: it depends on the two sources. */
export function kindOfPair({ sources, sourceOf }: Records, a: number, b: number): number {
  return kindOfSources(sources.length, sourceOf[a] ?? 0, sourceOf[b] ?? 0);
}

function kindOfSources(count: number, s: number, t: number): number {
  return count > MOST_SOURCES ? Number(s !== t) : Math.min(s, t) * count + Math.max(s, t);
}

/** The expected number of matches of each kind. */
export function matchesByKind(records: Records, samples: readonly Judged[]): Float64Array {
  const matches = new Float64Array(kindCount(records));
  for (const { pairs, chances, weight } of samples) {
    for (let pair = 0; pair < chances.length; pair++) {
      addTo(matches, kindOfPair(records, pairs.left[pair] ?? 0, pairs.right[pair] ?? 0), weight * (chances[pair] ?? 0));
    }
  }
  return matches;
}

/** The log odds that two records match before they are compared. Without `matches`, a guess to start from. */
export function estimatePriors(records: Records, matches?: Float64Array): number[] {
  const { sources, count } = records;
  const within = sources.reduce((sum, { from, to }) => sum + pairsAmong(to - from), 0);
  const odds = (kind: number, guess: number, pairs: number): number => {
    const found = Math.min(matches?.[kind] ?? guess, pairs / 2) + 0.5;
    return Math.log2(found / (Math.max(pairs - found, found) + 1));
  };
  if (sources.length > MOST_SOURCES)
    return [odds(0, count / 20, within), odds(1, count / 4, pairsAmong(count) - within)];
  return sources.flatMap((first, s) =>
    sources.map((second, t) => {
      const kind = kindOfSources(sources.length, s, t);
      const [m, n] = [first.to - first.from, second.to - second.from];
      if (s === t && first.distinct && records.twins) {
        const twins = records.twins.subarray(first.from, first.to).reduce((sum, twin) => sum + twin, 0);
        return Math.log2((twins + 0.5) / (pairsAmong(m) + twins + 1));
      }
      if (s === t) return odds(kind, m / (sources.length > 1 ? 20 : 4), pairsAmong(m));
      // A record that can have only one partner, and has it, is no longer among those that could pair up.
      const looking = (size: number, hasOne: boolean): number =>
        hasOne ? Math.max(STILL_LOOKING * size, size - (matches?.[kind] ?? 0)) : size;
      return (
        odds(kind, Math.min(m, n) / 2, m * n) +
        Math.log2((m * n) / (looking(m, second.distinct) * looking(n, first.distinct)))
      );
    }),
  );
}
