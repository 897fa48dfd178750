import { grouped } from "@/algorithms/grouping";
import { isTrivial } from "./align";
import { Habits, WordCounts } from "./habits";
import type { Name } from "./names";
import { isEqual, type JoinOptions, type Reading, readPairs } from "./readings";
import type { Step } from "./report";
import { estimateSharing, settleRivals } from "./rivalry";

/** Two names, by their places in the left and right columns. */
export interface Pair {
  readonly left: number;
  readonly right: number;
  readonly score: number;
  readonly steps: readonly Step[];
  /** The step that is most in doubt, if any can be doubted. */
  readonly weakest: Step | undefined;
}

const LEARNING_ROUNDS = 3;
const CERTAIN_BITS = 24;
/** Learning starts from pairs that are this many bits short of convincing, since habits are what they lack. */
const BENEFIT_OF_DOUBT = 6;
const LEAST_SCORE = 0.1;

/** The pairs that have some chance, with their probabilities. Names with the same words are one name, and no rivals. */
export function joinNames(left: readonly Name[], right: readonly Name[], options: JoinOptions): Pair[] {
  const [a, b] = [alikeIn(left), alikeIn(right)];
  const verdicts = options.verdicts?.map(({ left, right, match }) => ({
    left: a.groupOf[left] ?? 0,
    right: b.groupOf[right] ?? 0,
    match,
  }));
  return joinDistinct(a.names, b.names, { ...options, verdicts }).flatMap((pair) =>
    (a.groups[pair.left] ?? []).flatMap((l) =>
      (b.groups[pair.right] ?? []).map((r) => ({ ...pair, left: l, right: r })),
    ),
  );
}

function alikeIn(all: readonly Name[]): { names: Name[]; groups: number[][]; groupOf: Int32Array } {
  const groups = [...grouped(all.keys(), (place) => all[place]?.words.join(" ") || place).values()];
  const groupOf = new Int32Array(all.length);
  for (const [group, places] of groups.entries()) for (const place of places) groupOf[place] = group;
  return { names: groups.flatMap(([first = 0]) => all[first] ?? []), groups, groupOf };
}

function joinDistinct(left: readonly Name[], right: readonly Name[], options: JoinOptions): Pair[] {
  const nameCount = left.length + right.length;
  const readings = readPairs(left, right, options);
  const columns = [new WordCounts(left), new WordCounts(right)] as const;
  const columnOf = ({ long }: Reading): WordCounts => columns[long < left.length ? 0 : 1];

  let habits = new Habits(options.dictionary, []);
  let sharing = 1;
  for (let round = 0; ; round++) {
    for (const reading of readings)
      reading.bits = reading.certain ? CERTAIN_BITS : habits.weigh(reading, columnOf(reading), reading.isExample);
    sharing = options.sharing ?? estimateSharing(readings, nameCount);
    if (round === LEARNING_ROUNDS) break;
    const hopeful = readings.map(({ short, long, bits }) => ({ short, long, bits: bits + BENEFIT_OF_DOUBT }));
    const beliefs = settleRivals(hopeful, nameCount, sharing ** 2);
    for (const [at, reading] of readings.entries()) reading.isExample = (beliefs[at] ?? 0) > 0.55;
    habits = new Habits(
      options.dictionary,
      readings.filter(({ isExample }) => isExample),
    );
  }

  // Equal names are each other's abbreviation, so that both are spoken for.
  const mirrored = readings.flatMap(({ short, long, steps }) =>
    isEqual(steps) ? { short: long, long: short, bits: CERTAIN_BITS } : [],
  );
  const beliefs = settleRivals([...readings, ...mirrored], nameCount, sharing);
  return readings.flatMap((reading, at) => {
    const { short, long, steps, certain, isExample } = reading;
    const score = certain ? 1 : (beliefs[at] ?? 0);
    if (score < LEAST_SCORE) return [];
    const doubt = (step: Step): number => habits.cost(step, columnOf(reading), isExample) + 1 / (1 + step.short.length);
    const [weakest] = steps
      .filter((step) => !isTrivial(step) && !options.dictionary.verdictOn(step))
      .sort((a, b) => doubt(b) - doubt(a));
    return { left: Math.min(short, long), right: Math.max(short, long) - left.length, score, steps, weakest };
  });
}
