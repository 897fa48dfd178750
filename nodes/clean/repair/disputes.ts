import { type Ballot, ballotOn, expectedOf, isAmongRows } from "../rules/ballot";
import { isLawlike } from "../rules/dissent";
import type { Field } from "../rules/field";
import type { Mined } from "../rules/mine-dependencies";
import { fieldOf, type Sheet } from "../rules/sheet";
import type { VerifiedCell } from "./corrections";

/** A dependency whose majorities cannot be trusted, and some of the rows that differ from them. */
export interface Dispute {
  readonly ballot: Ballot;
  readonly rows: readonly number[];
  /** Those of them that are empty. */
  readonly blanks: ReadonlySet<number>;
}

const SAMPLE_ROWS = 20_000;

/** At most one for a column, and none where a firm rule governs it that no correction has overruled. */
export function disputeOver(sheet: Sheet, field: Field, mined: Mined, verified: readonly VerifiedCell[]): Dispute[] {
  const rules = mined.dependencies.filter((one) => one.field === field && one.rule.kind === "dependency");
  const cells = verified.filter((cell) => cell.field === field);
  const isOverruled = (ballot: Ballot): boolean =>
    cells.some(
      ({ row, truth }) =>
        expectedOf(ballot, row) >= 0 && expectedOf(ballot, row) !== truth && !isMoved(ballot, row, verified),
    );
  if (rules.some((one) => !isAmongRows(one) || (isLawlike(one) && one.given.length === 1 && !isOverruled(one))))
    return [];

  // Rows that copy each other's mistakes agree in every column, so a determinant counts only as far as it is sound.
  const soundness = (given: Field): number => {
    const own = verified.filter((cell) => cell.field === given);
    const wrong = own.filter(({ row, truth }) => given.at(row) !== truth).length;
    return (given.filled / sheet.rows) ** 2 * (1 - wrong / (own.length + 1));
  };
  const [best] = [...rules, ...mined.tendencies.filter(({ rule }) => rule.column === field.name)]
    .map(({ rule, strength }) => ({
      rule,
      worth: (rule.kind === "dependency" ? rule.given : []).reduce(
        (worth, name) => worth * soundness(fieldOf(sheet, name)),
        Math.sqrt(strength),
      ),
    }))
    .sort((a, b) => b.worth - a.worth);
  if (!best) return [];
  const ballot = ballotOn(sheet, best.rule);
  const rows: number[] = [];
  for (let row = 0; row < Math.min(SAMPLE_ROWS, sheet.rows); row++) {
    const expected = expectedOf(ballot, row);
    if (expected >= 0 && expected !== field.at(row)) rows.push(row);
  }
  return [{ ballot, rows, blanks: new Set(rows.filter((row) => field.at(row) < 0)) }];
}

/** Whether a correction has put a row into another group. */
export function isMoved({ given }: Ballot, row: number, verified: readonly VerifiedCell[]): boolean {
  return verified.some((cell) => cell.row === row && given.includes(cell.field) && cell.truth !== cell.field.at(row));
}
