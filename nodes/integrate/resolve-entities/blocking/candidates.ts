import { groupBy, type Lists } from "@/algorithms/lists";
import { clamp } from "@/algorithms/odds";
import { shared, spans } from "@/algorithms/shared-arrays";
import type { Compared } from "../compare/comparer";
import type { Records } from "../records/records";
import type { Settings } from "../settings";
import { recordVectors, type Vectors } from "../text/vectors";
import type { Crew } from "../threads/crew";
import { NONE, type Rule } from "./chains";
import { invert } from "./neighbours";
import { chooseRules } from "./rules";

/** The pairs that are worth comparing, compared. */
export interface Candidates extends Compared {
  /** The pairs whose left record is `r` lie from `starts[r]` to `starts[r + 1]`. */
  readonly starts: Int32Array;
  readonly rules: readonly { readonly rule: Rule; readonly pairs: number }[];
  /** How many pairs the text search gave, if there was one. */
  readonly searched: number | undefined;
  /** What it searched. */
  readonly vectors: Vectors | undefined;
}

export interface Blocking {
  /** The user's rules, which stand in for chosen ones, and those that are needed besides. */
  readonly given: readonly Rule[] | undefined;
  readonly needed: readonly Rule[];
  readonly textSearch: Settings["textSearch"];
}

/** Up to this many records the text search is always worth its time; beyond, only if the rules would miss much. */
const ALWAYS_SEARCHED = 60_000;
const CAUGHT_ENOUGH = 0.85;
const LARGEST_GIVEN_BLOCK = 200;

/** Every limit falls as the table grows, down to a floor, so that time is linear and small tables get more care. */
function limitsFor(count: number): { rules: number; largestBlock: number; wanted: number; effort: number } {
  const share = (total: number, least: number, most: number): number => Math.round(clamp(total / count, least, most));
  return {
    rules: share(2e6, 10, 16),
    largestBlock: share(1e6, 12, 40),
    wanted: share(4e5, 4, 12),
    effort: share(6e7, 300, 6000),
  };
}

export async function findCandidates(records: Records, blocking: Blocking, crew: Crew): Promise<Candidates> {
  const limits = limitsFor(records.count);
  const automatic = blocking.given === undefined;
  const chosen = automatic ? chooseRules(records, limits.rules, limits.largestBlock) : { rules: [], caught: 1 };
  const rules = [...chosen.rules, ...(blocking.given ?? []), ...blocking.needed];
  const chains = await Promise.all(
    rules.map((rule, index) => {
      const largestBlock = index < chosen.rules.length ? limits.largestBlock : LARGEST_GIVEN_BLOCK;
      return crew.run("chainBlocks", { records, rule, largestBlock });
    }),
  );
  const helps = automatic && (records.count <= ALWAYS_SEARCHED || chosen.caught < CAUGHT_ENOUGH);
  const searches = blocking.textSearch === "always" || (blocking.textSearch === "auto" && helps);
  const vectors = searches ? recordVectors(records) : undefined;
  const neighbours = vectors && (await nearestByText(records, vectors, limits, crew));
  const collected = await Promise.all(
    spans(records.count, 50_000).map((span) => crew.run("collectPairs", { chains, neighbours, ...span })),
  );

  const total = collected.reduce((sum, { partners }) => sum + partners.length, 0);
  const starts = shared(Int32Array, records.count + 1);
  const pairs = {
    left: shared(Int32Array, total),
    right: shared(Int32Array, total),
    levels: shared(Uint8Array, total * records.fields.length),
  };
  let record = 0;
  let end = 0;
  for (const { sizes, partners } of collected) {
    pairs.right.set(partners, end);
    for (let index = 0; index < sizes.length; index++) {
      for (let left = sizes[index] ?? 0; left > 0; left--) pairs.left[end++] = record;
      starts[++record] = end;
    }
  }
  await Promise.all(spans(total, 100_000).map((span) => crew.run("compareSpan", { records, pairs, ...span })));
  return {
    ...pairs,
    starts,
    rules: rules.map((rule, index) => ({
      rule,
      pairs: collected.reduce((sum, part) => sum + (part.pairsByRule[index] ?? 0), 0),
    })),
    searched: neighbours?.items.length,
    vectors,
  };
}

/** For each record, the later ones that it found or was found by. */
async function nearestByText(
  records: Records,
  vectors: Vectors,
  { wanted, effort }: { wanted: number; effort: number },
  crew: Crew,
): Promise<Lists> {
  const found = shared(Int32Array, records.count * 2 * wanted);
  const task = { records, vectors, index: invert(vectors), wanted, effort, found };
  await Promise.all(spans(records.count, 10_000).map((span) => crew.run("searchNeighbours", { ...task, ...span })));
  const seeker = (place: number): number => Math.floor(place / (2 * wanted));
  const earlier = found.map((other, place) => (other === NONE ? NONE : Math.min(other, seeker(place))));
  const { starts, items } = groupBy(earlier, records.count);
  for (const [index, place] of items.entries()) items[index] = Math.max(found[place] ?? 0, seeker(place));
  return { starts, items };
}

/** The place of a pair among the candidates, or `NONE`. */
export function findPair({ starts, right }: Pick<Candidates, "starts" | "right">, a: number, b: number): number {
  const wanted = Math.max(a, b);
  let low = starts[Math.min(a, b)] ?? 0;
  let high = starts[Math.min(a, b) + 1] ?? 0;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const other = right[middle] ?? 0;
    if (other === wanted) return middle;
    if (other < wanted) low = middle + 1;
    else high = middle;
  }
  return NONE;
}
