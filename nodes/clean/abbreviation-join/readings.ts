import { grouped } from "@/algorithms/grouping";
import { type Alignment, align, isTrivial, priorBits } from "./align";
import { Candidates } from "./candidates";
import type { Dictionary } from "./dictionary";
import type { Name } from "./names";
import type { Step } from "./report";

export interface JoinOptions {
  readonly dictionary: Dictionary;
  /** See `settleRivals`. Without it, it is estimated. */
  readonly sharing?: number;
  /** People's verdicts on single pairs. */
  readonly verdicts?: readonly { readonly left: number; readonly right: number; readonly match: boolean }[];
  progress?(share: number): void;
}

/** One name, read as short for another. */
export interface Reading extends Alignment {
  readonly short: number;
  readonly long: number;
  /** Set for equal names, and for those that a person joined. */
  readonly certain: boolean;
  bits: number;
  isExample: boolean;
}

/** No habit can make up for this much. */
const HOPELESS_BITS = 26;
/** Among more names than this, one that has an abbreviation already is not tried as an abbreviation itself. */
const THOROUGH_UP_TO = 5000;

export function isEqual(steps: readonly Step[]): boolean {
  return steps.every(({ kind }) => kind === "same");
}

/** Aligns each name with its candidates on the other side. Names are numbered from the left column on into the right. */
export function readPairs(left: readonly Name[], right: readonly Name[], options: JoinOptions): Reading[] {
  const { dictionary, verdicts = [], progress } = options;
  const readings: Reading[] = [];
  const met = new Set<number>();
  const meet = (l: number, r: number, verdict?: boolean): void => {
    const [a, b] = [left[l], right[r]];
    if (!a || !b || met.has(l * right.length + r)) return;
    met.add(l * right.length + r);
    if (verdict === false || (!verdict && (a.size === 0 || b.size === 0))) return;
    const isLeftShort = a.size < b.size;
    const { steps, reordered } = isLeftShort ? align(a, b, dictionary) : align(b, a, dictionary);
    const cost = steps.reduce((sum, step) => sum + (dictionary.verdictOn(step) ? 0 : priorBits(step)), 0);
    if (!verdict && cost > HOPELESS_BITS) return;
    const [short, long] = isLeftShort ? [l, left.length + r] : [left.length + r, l];
    readings.push({ steps, reordered, short, long, certain: verdict ?? isEqual(steps), bits: 0, isExample: false });
  };

  for (const verdict of verdicts) meet(verdict.left, verdict.right, verdict.match);
  // Equal names are found directly, however common their words.
  const places = grouped(right.keys(), (r) => right[r]?.words.join(" "));
  for (const [l, { words }] of left.entries()) for (const r of places.get(words.join(" ")) ?? []) meet(l, r);

  const search = (side: 0 | 1, done: number): void => {
    const [queries, targets] = side === 0 ? [left, right] : [right, left];
    const candidates = new Candidates(queries, targets, dictionary);
    const isLarge = targets.length > THOROUGH_UP_TO;
    const explained = new Set(readings.flatMap(({ long, steps }) => (isLarge && isWordForWord(steps) ? long : [])));
    for (const [query, name] of queries.entries()) {
      if (query % 4096 === 0) progress?.(done + query / queries.length / 2);
      if (explained.has(query + side * left.length)) continue;
      for (const target of candidates.for(name)) side === 0 ? meet(query, target) : meet(target, query);
    }
  };
  const isLeftShorter = meanSize(left) < meanSize(right);
  search(isLeftShorter ? 0 : 1, 0);
  search(isLeftShorter ? 1 : 0, 0.5);
  return readings;
}

function isWordForWord(steps: readonly Step[]): boolean {
  return steps.every((step) => isTrivial(step) || (step.short !== "" && step.long !== "" && step.kind !== "replaced"));
}

function meanSize(names: readonly Name[]): number {
  return names.reduce((sum, { size }) => sum + size, 0) / names.length;
}
