import { assignOneToOne } from "@/algorithms/assignment";
import { clamp } from "@/algorithms/odds";
import { kindOf } from "@/core/column-kind";
import { type Comparison, compareColumns, couldVouch, explain } from "./compare";
import type { Profile } from "./profile";
import type { Candidate, Evidence } from "./questions";

const SHOWN_CANDIDATES = 4;
const LEAST_SHOWN_SCORE = 0.05;
const USUAL_WIDTH = 20;
const MOST_EXEMPLARS = 5;
/** What it costs, in log odds, that the likeness is to another source's column and not to the target's own. */
const HEARSAY = 1;
/** What it costs that a column of words would feed one of numbers or dates. */
const WRONG_TYPE = 3;
export const NO_EVIDENCE: Evidence = { name: null, values: null, format: null, distribution: null, via: null };

/** How alike a source column and a target column are. */
export type Likeness = (column: Profile, slot: Slot) => Comparison;

export const RULED_OUT: Comparison = { weight: -Infinity, evidence: NO_EVIDENCE };

/** A target column, with what is known of it. */
export interface Slot {
  name: string;
  /** The column of the given target. */
  readonly example?: Profile;
  /** The columns of the data context that are tied to it. */
  readonly context?: readonly Profile[];
  /** Some of the source columns that feed it. */
  readonly exemplars: Profile[];
}

/** How one source column stands to the target columns. */
export interface Verdict {
  readonly profile: Profile;
  readonly slot: Slot | undefined;
  /** Counted from 1, when several columns fill the slot together. */
  readonly part?: number;
  /** Best first, but the assigned slot always leads. */
  readonly options: readonly { readonly slot: Slot; readonly score: number; readonly evidence: Evidence }[];
}

export function logOdds(score: number): number {
  return Math.log(score / (1 - score));
}

/** A few exemplars stand for any number of sources, so the work grows in step with the sources. */
export function addExemplar({ exemplars }: Slot, profile: Profile): void {
  const namesakes = exemplars.filter(({ column }) => column === profile.column).length;
  if (exemplars.length < MOST_EXEMPLARS && namesakes < 2) exemplars.push(profile);
}

/** Matches the columns of one source to the slots, one to one. */
export function matchSource(
  columns: readonly Profile[],
  slots: readonly Slot[],
  threshold: number,
  likeness: Likeness,
): Verdict[] {
  const compared = columns.map((column) => slots.map((slot) => likeness(column, slot)));
  // The more target columns there are, the likelier it is that one looks right by chance.
  const chance = 0.3 * Math.log(Math.max(1, slots.length / USUAL_WIDTH));
  const weights = withContrast(compared.map((row) => row.map(({ weight }) => weight - chance)));
  const bar = logOdds(threshold);
  const assigned = assignOneToOne(weights.map((row) => row.map((weight) => weight - bar)));
  return columns.map((profile, row) => {
    const chosen = slots[assigned[row] ?? -1];
    const options = slots
      .map((slot, index) => ({
        slot,
        score: 1 / (1 + Math.exp(-(weights[row]?.[index] ?? -Infinity))),
        evidence: compared[row]?.[index]?.evidence ?? NO_EVIDENCE,
      }))
      .filter(({ score }) => score >= LEAST_SHOWN_SCORE)
      .sort((a, b) => Number(b.slot === chosen) - Number(a.slot === chosen) || b.score - a.score);
    return { profile, slot: chosen, options: options.slice(0, SHOWN_CANDIDATES) };
  });
}

/** The best of a column's likenesses: to the target's own column, to the data context, and to other sources. */
export function bestLikeness(column: Profile, { example, context = [], exemplars }: Slot): Comparison {
  let best = example ? compareColumns(column, example) : RULED_OUT;
  const consider = (other: Profile, cost: number): void => {
    const { weight, evidence } = compareColumns(column, other);
    const via = { source: other.source, column: other.column };
    if (weight - cost > best.weight) best = { weight: weight - cost, evidence: { ...evidence, via } };
  };
  for (const tied of context) {
    consider(tied, 0);
    // It stands in for the target's examples, so it goes by the target's name too.
    if (example && example.column !== tied.column) consider({ ...tied, name: example.name }, 0);
  }
  for (const exemplar of exemplars.filter((other) => other.source !== column.source && couldVouch(column, other))) {
    // An exemplar with no name of its own must not excuse a name that is unlike the target's.
    const isOpaque = exemplar.name.words.length === 0;
    consider(example && isOpaque ? { ...exemplar, name: example.name } : exemplar, HEARSAY);
  }
  return example && contradictsType(column, example) ? { ...best, weight: best.weight - WRONG_TYPE } : best;
}

/** With no examples, a target column's type is all that speaks of its values. */
function contradictsType({ content }: Profile, example: Profile): boolean {
  const wantsDigits = !example.content && ["number", "date"].includes(kindOf(example.type));
  return wantsDigits && content !== null && content.digits < 0.3;
}

/** A pair that is the best for both of its columns gains, and one with a better rival on either side loses. */
function withContrast(weights: readonly (readonly number[])[]): number[][] {
  const topTwo = (values: readonly number[]): number[] => values.toSorted((a, b) => (a > b ? -1 : 1)).slice(0, 2);
  const ofRows = weights.map(topTwo);
  const ofColumns = (weights[0] ?? []).map((_, column) => topTwo(weights.map((row) => row[column] ?? -Infinity)));
  return weights.map((row, rowIndex) =>
    row.map((weight, column) => {
      if (weight === -Infinity) return weight;
      const lead = ([first = -Infinity, second = -Infinity]: number[] = []): number =>
        clamp(weight - (weight === first ? second : first), -3, 1.5);
      return weight + 0.3 * (lead(ofRows[rowIndex]) + lead(ofColumns[column]));
    }),
  );
}

export function candidatesOf({ options }: Verdict): Candidate[] {
  const rounded = (amount: number): number => Math.round(amount * 1000) / 1000;
  const shown = (amount: number | null): number | null => (amount === null ? null : rounded(amount));
  return options.map(({ slot, score, evidence }) => ({
    target: slot.name,
    score: rounded(score),
    evidence: {
      name: shown(evidence.name),
      values: shown(evidence.values),
      format: shown(evidence.format),
      distribution: shown(evidence.distribution),
      via: evidence.via,
    },
    reason: explain(evidence),
  }));
}
