import { listAt } from "@/algorithms/lists";
import type { Ballot } from "../rules/ballot";
import { type Field, NULL } from "../rules/field";
import type { Sheet } from "../rules/sheet";

const MOST_WITNESSES = 500;
const MOST_HEARD = 500;
/** How many rows the prior on a witness's accuracy is worth. */
const PRIOR_ROWS = 2;
/** How much better, in log-likelihood, a column must foretell which rows are right. */
const LEAST_GAIN = 6;

type Tally = { right: number; all: number };

/** Stands for all witnesses together. */
const ANYONE = Number.MAX_SAFE_INTEGER;

/** The rows of the corrected groups, tallied by their value in one column. */
export class Hearing {
  private readonly byGroup = new Map<number, Map<number, Tally>>();
  private readonly total = new Map<number, Tally>();

  constructor(
    private readonly ballot: Ballot,
    truths: ReadonlyMap<number, number>,
    private readonly witness?: Field,
  ) {
    for (const [group, truth] of truths) {
      const own = new Map<number, Tally>();
      this.byGroup.set(group, own);
      for (const row of listAt(ballot.groups, group).subarray(0, MOST_HEARD)) {
        const held = ballot.field.at(row);
        if (held < 0) continue;
        for (const tallies of [own, this.total]) {
          for (const who of [witness?.at(row) ?? NULL, ANYONE]) {
            const { right = 0, all = 0 } = tallies.get(who) ?? {};
            tallies.set(who, { right: right + Number(held === truth), all: all + 1 });
          }
        }
      }
    }
  }

  /** How well the other groups foretell which rows of each are right, as a log-likelihood. */
  get fit(): number {
    let sum = 0;
    for (const [group, tallies] of this.byGroup) {
      for (const [who, { right, all }] of tallies) {
        if (who === ANYONE) continue;
        const accuracy = this.accuracy(who, group);
        sum += right * Math.log(accuracy) + (all - right) * Math.log(1 - accuracy);
      }
    }
    return sum;
  }

  /** The value that wins in a group, without what is known of that group. */
  verdict(group: number): { value: number; share: number } {
    const { field, groups, leader } = this.ballot;
    const votes = new Map<number, number>();
    for (const row of listAt(groups, group)) {
      const accuracy = this.accuracy(this.witness?.at(row) ?? NULL, group);
      if (field.at(row) >= 0) votes.set(field.at(row), (votes.get(field.at(row)) ?? 0) + accuracy / (1 - accuracy));
    }
    let [value, total] = [leader[group] ?? NULL, 0];
    for (const [code, weight] of votes) {
      total += weight;
      if (weight > (votes.get(value) ?? 0)) value = code;
    }
    return { value, share: (votes.get(value) ?? 0) / (total || 1) };
  }

  private accuracy(who: number, without: number): number {
    const prior = who === ANYONE ? 0.5 : this.accuracy(ANYONE, without);
    const [all, own] = [this.total.get(who), this.byGroup.get(without)?.get(who)];
    return (
      ((all?.right ?? 0) - (own?.right ?? 0) + PRIOR_ROWS * prior) / ((all?.all ?? 0) - (own?.all ?? 0) + PRIOR_ROWS)
    );
  }
}

/** The column that best foretells which rows of the corrected groups are right, if any does. */
export function bestWitness({ fields }: Sheet, ballot: Ballot, truths: ReadonlyMap<number, number>): Field | undefined {
  let best: { witness?: Field; fit: number } = { fit: new Hearing(ballot, truths).fit + LEAST_GAIN };
  for (const witness of fields.values()) {
    if (witness === ballot.field || ballot.given.includes(witness) || witness.distinct > MOST_WITNESSES) continue;
    const { fit } = new Hearing(ballot, truths, witness);
    if (fit > best.fit) best = { witness, fit };
  }
  return best.witness;
}
