import { groupBy, type Lists } from "@/algorithms/lists";
import { clamp } from "@/algorithms/odds";
import { shared, spans } from "@/algorithms/shared-arrays";
import { longGramsOf } from "../compare/grams";
import { chunkSpans } from "../pairs/chunks";
import type { Handover } from "../pairs/earlier";
import type { ChunkFile } from "../pairs/files";
import type { Records } from "../records/records";
import type { Settings } from "../settings";
import { recordVectors, type Vectors } from "../text/vectors";
import type { Crew } from "../work/crew";
import { effortOfPair, pairsInChunk } from "../work/effort";
import type { Shelf } from "../work/shelf";
import { type ComparedSpan, comparing } from "../work/stages";
import { NONE, type Rule } from "./chains";
import { type Blocks, estimatePairs } from "./collect";
import { invert } from "./neighbours";
import { chooseRules } from "./rules";

/** The pairs that are worth comparing, compared. */
export type Candidates = {
  readonly chunks: readonly ChunkFile[];
  readonly count: number;
  /** How many of them were compared by an earlier run. */
  readonly reused: number;
  readonly rules: readonly { readonly rule: Rule; readonly pairs: number }[];
  /** How many pairs the text search gave, if there was one. */
  readonly searched: number | null;
};

export interface Means {
  readonly crew: Crew;
  readonly shelf: Shelf;
  readonly handover: Handover;
}

export interface Blocking {
  /** The user's rules, which stand in for chosen ones, and those that are needed besides. */
  readonly given: readonly Rule[] | undefined;
  readonly needed: readonly Rule[];
  readonly textSearch: Settings["textSearch"];
  /** What the text search searches. */
  vectors(): Promise<Vectors>;
}

/** Up to this many records the text search is always worth its time; beyond, only if the rules would miss much. */
const ALWAYS_SEARCHED = 60_000;
/** In a larger table so many records share each run of three characters that a search could follow only one or two. */
const SHORT_GRAMS_SUFFICE = 25_000;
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

/** Blocks and compares, and leaves the chunks in the store. */
export async function findCandidates(
  records: Records,
  blocking: Blocking,
  { crew, shelf, handover }: Means,
): Promise<Candidates> {
  const [earlier, { rules, ...blocks }] = await Promise.all([
    handover.earlier(),
    shelf.hold("blocks", () => block(records, blocking, crew)),
  ]);
  const work = {
    task: { ...blocks, records, earlier },
    pieces: chunkSpans(blocks, records.count, pairsInChunk(records)),
    effort: estimatePairs(blocks, records.count) * effortOfPair(records),
  };
  const done = await shelf.perform(comparing, work, crew);
  const total = (of: (span: ComparedSpan) => number): number => done.reduce((sum, span) => sum + of(span), 0);
  return {
    chunks: done.map(({ chunk }) => chunk),
    count: total(({ chunk }) => chunk.pairs),
    reused: total(({ reused }) => reused),
    rules: rules.map((rule, index) => ({ rule, pairs: total(({ pairsByRule }) => pairsByRule[index] ?? 0) })),
    searched: blocks.neighbours?.items.length ?? null,
  };
}

async function block(records: Records, blocking: Blocking, crew: Crew): Promise<Blocks & { rules: Rule[] }> {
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
  if (!searches) return { rules, chains, neighbours: undefined };
  const vectors = records.count > SHORT_GRAMS_SUFFICE ? recordVectors(records, longGramsOf) : await blocking.vectors();
  const neighbours = await nearestByText(records, vectors, limits, crew);
  return { rules, chains, neighbours };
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
