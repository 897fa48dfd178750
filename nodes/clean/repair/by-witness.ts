import { listAt } from "@/algorithms/lists";
import { count } from "@/core/words";
import type { Ballot } from "../rules/ballot";
import { NULL } from "../rules/field";
import { ruleName } from "../rules/settings";
import type { Sheet } from "../rules/sheet";
import type { VerifiedCell } from "./corrections";
import { isMoved } from "./disputes";
import type { Fix } from "./fix";
import { bestWitness, Hearing } from "./hearing";

const LEAST_ACCURACY = 0.7;
const LEAST_CONFIRMATIONS = 2;

/**
 * Settles a dependency that the majority cannot. A corrected row gives its whole group the right value. That shows
 * which other rows were right, and often a column, such as their source, foretells it; votes are then weighed by that
 * column. Each corrected row tests the method, with its own group left out.
 */
export function fixesByWitness(sheet: Sheet, ballot: Ballot, verified: readonly VerifiedCell[]): Fix[] {
  const { field, groupOf, groups, given, rule } = ballot;
  const cells = verified.filter((cell) => cell.field === field && (groupOf[cell.row] ?? NULL) >= 0);
  const truths = truthsByGroup(
    ballot,
    cells.filter(({ row }) => !isMoved(ballot, row, verified)),
  );
  // Where no row has the right value, no vote could find it, and none could spoil a cell.
  const fair = new Map([...truths].filter(([group, truth]) => holds(ballot, group, truth)));
  if (truths.size === 0) return [];

  const witness = bestWitness(sheet, ballot, fair);
  const hearing = new Hearing(ballot, fair, witness);
  const accuracy =
    [...fair].filter(([group, truth]) => hearing.verdict(group).value === truth).length / (fair.size || 1);
  const mayFill = isBorneOut(
    ballot,
    hearing,
    cells.filter(({ row }) => field.at(row) < 0),
  );
  const mayOverrule = isBorneOut(
    ballot,
    hearing,
    cells.filter(({ row }) => field.at(row) >= 0),
  );
  const weighing = witness ? `, each weighed by how often its ${witness.name} agreed with your corrections` : "";

  const fixes: Fix[] = [];
  for (let group = 0; group < groups.starts.length - 1; group++) {
    const truth = truths.get(group);
    if (truth === undefined && !mayFill && !mayOverrule) continue;
    const { value: after, share } = truth === undefined ? hearing.verdict(group) : { value: truth, share: 1 };
    const reason =
      truth === undefined
        ? `It wins a vote of ${count(ballot.voters[group] ?? 0, "row")}${weighing}.`
        : `You gave this for another row with the same ${given.map(({ name }) => name).join(" and ")}.`;
    for (const row of after < 0 ? [] : listAt(groups, group)) {
      const fills = field.at(row) < 0;
      const may = fills ? mayFill : mayOverrule;
      if (field.at(row) === after || (!may && truth === undefined)) continue;
      const confidence = truth === undefined ? (share + accuracy) / 2 : may ? 0.98 : 0.6;
      const name = `${fills ? "Empty" : "Outvoted"}, going by your corrections: ${ruleName(rule)}`;
      const sure = may && (truth !== undefined || (accuracy >= LEAST_ACCURACY && share > 0.5));
      fixes.push({ row, field, after, rule: name, reason, confidence, sure });
    }
  }
  return fixes;
}

/** The right value of each group whose corrected rows agree on one. */
function truthsByGroup({ groupOf }: Ballot, cells: readonly VerifiedCell[]): Map<number, number> {
  const truths = new Map<number, number>();
  for (const { row, truth } of cells) {
    const group = groupOf[row] ?? NULL;
    if (truth >= 0) truths.set(group, (truths.get(group) ?? truth) === truth ? truth : NULL);
  }
  return new Map([...truths].filter(([, truth]) => truth >= 0));
}

function holds({ field, groups }: Ballot, group: number, code: number): boolean {
  return code >= 0 && listAt(groups, group).some((row) => field.at(row) === code);
}

/** Whether people keep changing cells to a value that others in the group hold, and seldom keep one that the vote would change. */
function isBorneOut(ballot: Ballot, hearing: Hearing, cells: readonly VerifiedCell[]): boolean {
  let [confirmed, spoilt] = [0, 0];
  for (const { row, field, truth } of cells) {
    const group = ballot.groupOf[row] ?? NULL;
    if (truth !== field.at(row)) confirmed += Number(holds(ballot, group, truth));
    else spoilt += Number(![truth, NULL].includes(hearing.verdict(group).value));
  }
  return confirmed >= LEAST_CONFIRMATIONS && spoilt <= confirmed / 4;
}
