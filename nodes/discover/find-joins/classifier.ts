import { type Example, fitLogistic } from "@/algorithms/logistic";
import { probabilityOf } from "@/algorithms/odds";
import { type Candidate, type Evidence, FEATURES, type Feature, IN_FAVOUR } from "./evidence";
import { type Link, ownColumn, referencedColumn } from "./link";
import type { JoinEvidence } from "./questions";
import learned from "./weights.json" with { type: "json" };

export type Weights = Readonly<Record<Feature, number>>;

/** One way to tell foreign keys from coincidences. */
export type Judge = (candidate: Candidate) => Pick<JoinEvidence, "score" | "weights">;

export interface Labelled extends Candidate {
  readonly isJoin: boolean;
}

const NAMES = Object.keys(FEATURES) as Feature[];
const SPREAD = 6;
const HELD = 1e-4;
/** How far one person's answers may move a weight, and how far they carry to columns of the same name. */
const PERSONAL_SPREAD = 1;
const NAMESAKE_SPREAD = 6;
const ANSWER_WEIGHT = 4;

function vectorOf(evidence: Evidence, ...more: number[]): Float64Array {
  return Float64Array.from([...NAMES.map((name) => evidence[name] ?? 0), ...more]);
}

/**
 * Logistic regression. `scripts/train-joins.ts` calls it on generated schemas, and saves what it gives. A weight of the
 * wrong sign is a quirk of the generator, so it is held at zero and the rest are fitted again.
 */
export function learnWeights(examples: readonly Labelled[]): Weights {
  const rows = examples.map(({ evidence, isJoin }) => ({
    features: vectorOf(evidence),
    offset: 0,
    target: Number(isJoin),
    weight: 1,
  }));
  const spreads = NAMES.map(() => SPREAD);
  const isPerverse = (slope: number, place: number): boolean =>
    slope * (IN_FAVOUR.has(NAMES[place] as Feature) ? 1 : -1) < -0.005;
  let slopes = fitLogistic(rows, spreads);
  while (slopes.some(isPerverse)) {
    spreads[slopes.findIndex(isPerverse)] = HELD;
    slopes = fitLogistic(rows, spreads);
  }
  return Object.fromEntries(NAMES.map((name, place) => [name, Number(slopes[place]?.toFixed(2))])) as Weights;
}

/** The learned weights, corrected by a second regression on what people have confirmed and rejected. */
export function classifier(answers: readonly Labelled[], weights: Weights = learned): Judge {
  const namesakes = new Map(answers.map(({ link, isJoin }) => [namesakeOf(link), isJoin ? 1 : -1]));
  const featuresOf = ({ link, evidence }: Candidate): Float64Array =>
    vectorOf(evidence, namesakes.size > 0 ? (namesakes.get(namesakeOf(link)) ?? 0) : 0);
  const bitsOf = (evidence: Evidence): number =>
    NAMES.reduce((sum, name) => sum + weights[name] * (evidence[name] ?? 0), 0);
  const examples = answers.map(
    (answer): Example => ({
      features: featuresOf(answer),
      offset: bitsOf(answer.evidence),
      target: Number(answer.isJoin),
      weight: ANSWER_WEIGHT,
    }),
  );
  const corrections = fitLogistic(examples, [...NAMES.map(() => PERSONAL_SPREAD), NAMESAKE_SPREAD]);
  return (candidate) => {
    const bits = new Map<string, number>();
    for (const name of NAMES) {
      const value = candidate.evidence[name];
      if (value) bits.set(FEATURES[name], (bits.get(FEATURES[name]) ?? 0) + weights[name] * value);
    }
    if (answers.length > 0) {
      bits.set(
        "Your answers",
        featuresOf(candidate).reduce((sum, value, place) => sum + value * (corrections[place] ?? 0), 0),
      );
    }
    const parts = [...bits].map(([label, weight]) => ({ label, bits: weight }));
    return { score: probabilityOf(parts.reduce((sum, part) => sum + part.bits, 0)), weights: parts };
  };
}

/** The same for columns of one name, in any table, that would refer to the same key. */
function namesakeOf(link: Link): string {
  return `${referencedColumn(link).id} ${link.pairs.length} ${ownColumn(link).profile.column.toLowerCase()}`;
}
