import { probabilityOf } from "@/algorithms/odds";
import { pairsAmong } from "../records/records";
import type { Range, ResolveReport } from "../report";
import type { Resolution } from "../resolve";
import type { Doubt } from "./doubts";

/** One way in which the model's log odds may be off: they are right once they are shifted and then divided. */
type Calibration = { readonly shift: number; readonly temperature: number; readonly prior: number };

const USUAL_TEMPERATURE = 1.4;
const SHIFT_SPREAD = 3;

const CALIBRATIONS: readonly Calibration[] = [0.5, 0.7, 1, 1.4, 2, 2.8, 4].flatMap((temperature) =>
  Array.from({ length: 17 }, (_, step) => step - 8).map((shift) => ({
    shift,
    temperature,
    prior: -(Math.log2(temperature / USUAL_TEMPERATURE) ** 2 + (shift / SHIFT_SPREAD) ** 2) / 2,
  })),
);

/** The chance that a person slips, so that no one answer rules a calibration out. */
const SLIP = 0.02;
/** The share of the calibrations' weight that is left out at each end of a range. */
const TAIL = 0.05;
/** Some errors raise no doubt, and no calibration fits all pairs. A range is widened by one part in this many plus the number of answers. */
const IMAGINED_ANSWERS = 15;

/**
 * Pairwise precision and recall, as ranges. Each calibration gives a figure from the doubtful merges, and is believed as
 * far as it fits the answers (a Bayesian form of Platt scaling).
 */
export function estimateAccuracy({
  partition,
  doubts,
  answers,
}: Pick<Resolution, "partition" | "doubts" | "answers">): ResolveReport["estimate"] {
  let joined = 0;
  for (let record = 0; record < partition.clusterOf.length; record++) {
    if (partition.find(record) === record) joined += pairsAmong(partition.size(record));
  }
  if (joined === 0) return null;
  const [made, notMade] = [pairsByBits(doubts, true), pairsByBits(doubts, false)];
  const outcomes = CALIBRATIONS.map(({ shift, temperature, prior }) => {
    const chance = (bits: number): number => probabilityOf((bits + shift) / temperature);
    const right = made.reduce((sum, [bits, pairs]) => sum - pairs * (1 - chance(bits)), joined);
    const missed = notMade.reduce((sum, [bits, pairs]) => sum + pairs * chance(bits), 0);
    const belief = answers.reduce(
      (sum, { match, bits }) => sum + Math.log(SLIP + (1 - 2 * SLIP) * (match ? chance(bits) : 1 - chance(bits))),
      prior,
    );
    return { belief, precision: right / joined, recall: right / (right + missed) };
  });
  const strongest = Math.max(...outcomes.map(({ belief }) => belief));
  const range = (figure: "precision" | "recall"): Range => {
    const weighted = outcomes.map((outcome) => ({
      value: outcome[figure],
      weight: Math.exp(outcome.belief - strongest),
    }));
    const unseen = 1 / (IMAGINED_ANSWERS + answers.length);
    return { low: (1 - unseen) * quantile(weighted, TAIL), high: Math.min(1, quantile(weighted, 1 - TAIL) + unseen) };
  };
  return { precision: range("precision"), recall: range("recall") };
}

/** The pairs at stake in the merges that were made, or not made, by their log odds to the nearest half bit. */
function pairsByBits(doubts: readonly Doubt[], made: boolean): [bits: number, pairs: number][] {
  const totals = new Map<number, number>();
  for (const { bits, pairs, merged } of doubts) {
    const rounded = Math.round(2 * bits) / 2;
    if (merged === made) totals.set(rounded, (totals.get(rounded) ?? 0) + pairs);
  }
  return [...totals];
}

function quantile(weighted: readonly { value: number; weight: number }[], share: number): number {
  let left = share * weighted.reduce((sum, { weight }) => sum + weight, 0);
  for (const { value, weight } of weighted.toSorted((a, b) => a.value - b.value)) {
    left -= weight;
    if (left <= 0) return value;
  }
  return 1;
}
