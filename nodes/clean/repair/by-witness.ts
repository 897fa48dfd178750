import { listAt } from "@/algorithms/lists";
import { count } from "@/core/words";
import type { Ballot } from "../rules/ballot";
import { type Field, NULL } from "../rules/field";
import { ruleName } from "../rules/settings";
import type { Sheet } from "../rules/sheet";
import type { VerifiedCell } from "./corrections";
import type { Fix } from "./fix";

const MOST_WITNESSES = 500;
const MOST_HEARD = 500;
/** How many rows the prior on a witness's accuracy is worth. */
const PRIOR_ROWS = 2;
/** How much better, in log-likelihood, a column must foretell which rows are right. */
const LEAST_GAIN = 6;

type Tally = { right: number; all: number };

/**
 * Settles a dependency that the majority cannot. A corrected row gives its whole group the right value. That shows
 * which other rows were right, and often a column, such as their source, foretells it; votes are then weighed by that
 * column. Each corrected row tests the method, with its own group left out.
 */
export function fixesByWitness(sheet: Sheet, ballot: Ballot, verified: readonly VerifiedCell[]): Fix[] {
  const { field, groupOf, groups, rule } = ballot;
  const isMoved = (row: number): boolean =>
    verified.some((cell) => cell.row === row && ballot.given.includes(cell.field) && cell.truth !== cell.field.at(row));
  const cells = verified.filter(
    (cell) => cell.field === field && (groupOf[cell.row] ?? NULL) >= 0 && !isMoved(cell.row),
  );
  const truths = new Map<number, number>();
  for (const { row, truth } of cells) {
    const group = groupOf[row] ?? NULL;
    if (truth >= 0) truths.set(group, (truths.get(group) ?? truth) === truth ? truth : NULL);
  }
  for (const [group, truth] of truths) if (truth < 0) truths.delete(group);
  if (truths.size === 0) return [];

  const witness = bestWitness(sheet, ballot, truths);
  const hearing = new Hearing(ballot, truths, witness);
  const tests = cells.flatMap(({ row, truth }) => {
    const { value } = hearing.verdict(groupOf[row] ?? NULL);
    const held = field.at(row);
    if (value < 0 || (value === held && truth === held)) return [];
    // A change to a value that others in the group hold bears the rule out, even if the vote had another.
    const isShared = listAt(groups, groupOf[row] ?? 0).some((other) => other !== row && field.at(other) === truth);
    return {
      fills: held < 0,
      isRight: truth !== held && truth >= 0 && isShared,
      isSpoilt: truth === held,
      isHit: value === truth,
    };
  });
  const passes = (fills: boolean): boolean => {
    const own = tests.filter((test) => test.fills === fills);
    const [right = 0, spoilt = 0] = (["isRight", "isSpoilt"] as const).map(
      (outcome) => own.filter((test) => test[outcome]).length,
    );
    return right >= 2 && right >= 0.7 * own.length && spoilt <= 0.2 * own.length;
  };
  const holds = [passes(false), passes(true)];
  const accuracy = [...truths].filter(([group, truth]) => hearing.verdict(group).value === truth).length / truths.size;
  const weighing = witness
    ? `, each weighed by how often its ${witness.name} was right in the rows that you corrected`
    : "";

  const fixes: Fix[] = [];
  for (let group = 0; group < groups.starts.length - 1; group++) {
    const truth = truths.get(group);
    const { value: after, share } = truth === undefined ? hearing.verdict(group) : { value: truth, share: 1 };
    const reason =
      truth === undefined
        ? `It wins a vote of ${count(ballot.voters[group] ?? 0, "row")}${weighing}.`
        : `You gave this for another row with the same ${ballot.given.map(({ name }) => name).join(" and ")}.`;
    for (const row of after < 0 ? [] : listAt(groups, group)) {
      const fills = field.at(row) < 0;
      const isBorneOut = holds[Number(fills)] === true;
      if (field.at(row) === after || (!isBorneOut && truth === undefined)) continue;
      const confidence = truth === undefined ? (share + accuracy) / 2 : isBorneOut ? 0.98 : 0.6;
      const name = `${fills ? "Empty" : "Outvoted"}, going by your corrections: ${ruleName(rule)}`;
      const sure = isBorneOut && (truth !== undefined || (accuracy >= 0.7 && share > 0.5));
      fixes.push({ row, field, after, rule: name, reason, confidence, sure });
    }
  }
  return fixes;
}

/** The rows of the corrected groups, tallied by their value in one column. */
class Hearing {
  private readonly byGroup = new Map<number, Map<number, Tally>>();
  private readonly total = new Map<number, Tally>();
  private readonly prior: number;

  constructor(
    private readonly ballot: Ballot,
    truths: ReadonlyMap<number, number>,
    private readonly witness?: Field,
  ) {
    const overall = { right: 1, all: 2 };
    for (const [group, truth] of truths) {
      const own = new Map<number, Tally>();
      this.byGroup.set(group, own);
      for (const row of listAt(ballot.groups, group).subarray(0, MOST_HEARD)) {
        const [held, who] = [ballot.field.at(row), witness?.at(row) ?? NULL];
        if (held < 0) continue;
        for (const tallies of [own, this.total]) if (!tallies.has(who)) tallies.set(who, { right: 0, all: 0 });
        for (const tally of [own.get(who), this.total.get(who), overall]) {
          if (tally) Object.assign(tally, { right: tally.right + Number(held === truth), all: tally.all + 1 });
        }
      }
    }
    this.prior = overall.right / overall.all;
  }

  /** How well the other groups foretell which rows of each are right, as a log-likelihood. */
  get fit(): number {
    let sum = 0;
    for (const [group, tallies] of this.byGroup) {
      for (const [who, { right, all }] of tallies) {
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
    const [all, own] = [this.total.get(who), this.byGroup.get(without)?.get(who)];
    return (
      ((all?.right ?? 0) - (own?.right ?? 0) + PRIOR_ROWS * this.prior) /
      ((all?.all ?? 0) - (own?.all ?? 0) + PRIOR_ROWS)
    );
  }
}

function bestWitness({ fields }: Sheet, ballot: Ballot, truths: ReadonlyMap<number, number>): Field | undefined {
  let best: { witness?: Field; fit: number } = { fit: new Hearing(ballot, truths).fit + LEAST_GAIN };
  for (const witness of fields.values()) {
    if (witness === ballot.field || ballot.given.includes(witness) || witness.distinct > MOST_WITNESSES) continue;
    const { fit } = new Hearing(ballot, truths, witness);
    if (fit > best.fit) best = { witness, fit };
  }
  return best.witness;
}
