import { assignOneToOne } from "@/algorithms/assignment";
import { type Comparison, compareColumns, explain } from "./compare";
import type { Profile } from "./profile";
import type { Candidate, Evidence } from "./questions";

const SHOWN_CANDIDATES = 4;
const LEAST_SHOWN_SCORE = 0.05;
const USUAL_WIDTH = 20;
const MOST_EXEMPLARS = 5;
/** What it costs, in log odds, that the likeness is to another source's column and not to the target's own. */
const HEARSAY = 1;
const NO_EVIDENCE: Evidence = { name: null, values: null, format: null, distribution: null, via: null };

/** A target column, with what is known of it. */
export interface Slot {
  name: string;
  /** The column of the given target. */
  readonly example?: Profile;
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

/** A few exemplars stand for any number of sources, so the work grows in step with the sources. */
export function addExemplar({ exemplars }: Slot, profile: Profile): void {
  const namesakes = exemplars.filter(({ column }) => column === profile.column).length;
  if (exemplars.length < MOST_EXEMPLARS && namesakes < 2) exemplars.push(profile);
}

/** Matches the columns of one source to the slots, one to one. `veto` rules a pair out. */
export function matchSource(
  columns: readonly Profile[],
  slots: readonly Slot[],
  threshold: number,
  veto: (column: Profile, slot: Slot) => boolean,
): Verdict[] {
  const compared = columns.map((column) =>
    slots.map((slot) =>
      veto(column, slot) ? { weight: -Infinity, evidence: NO_EVIDENCE } : bestLikeness(column, slot),
    ),
  );
  // The more target columns there are, the likelier it is that one looks right by chance.
  const chance = 0.3 * Math.log(Math.max(1, slots.length / USUAL_WIDTH));
  const weights = withContrast(compared.map((row) => row.map(({ weight }) => weight - chance)));
  const bar = Math.log(threshold / (1 - threshold));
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

function bestLikeness(column: Profile, { example, exemplars }: Slot): Comparison {
  let best: Comparison = example ? compareColumns(column, example) : { weight: -Infinity, evidence: NO_EVIDENCE };
  for (const exemplar of exemplars) {
    if (exemplar.source === column.source) continue;
    const { weight, evidence } = compareColumns(column, exemplar);
    const discounted = weight - HEARSAY;
    const via = { source: exemplar.source, column: exemplar.column };
    if (discounted > best.weight) best = { weight: discounted, evidence: { ...evidence, via } };
  }
  return best;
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
        Math.max(-3, Math.min(1.5, weight - (weight === first ? second : first)));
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
