import { memo } from "@/algorithms/memo";
import { expectedOf, isAmongRows } from "../rules/ballot";
import { type Dependency, isLawlike, isSystematic } from "../rules/dissent";
import { type Field, NULL } from "../rules/field";
import type { Sheet } from "../rules/sheet";
import { blanksAreMeant, exemptRows } from "./causes";
import { extendsName, isCareless, isFaultProne, isLoose, seldomAdds } from "./looseness";
import type { Breach, Web } from "./web";

const MOST_WRONG_AMOUNTS = 0.15;
const STRENGTH_TO_FILL = 0.9;

/** Says whether a rule, and a group's vote under it, are firm enough to change a cell unasked. */
export class Firmness {
  private readonly exemptRows = memo((dependency: Dependency) => exemptRows(this.sheet, dependency));
  private readonly isMeantBlank = memo((field: Field) => blanksAreMeant(this.sheet, field));
  private readonly isLoose = memo(isLoose);
  private readonly isCareless = memo(isCareless);
  private readonly isFaultProne = memo(isFaultProne);
  private readonly seldomAdds = memo(seldomAdds);

  constructor(
    private readonly sheet: Sheet,
    private readonly web: Web,
  ) {}

  /** Whether a breach is worth so much as a suggestion. It is not if the row looks like a true exception. */
  isSuspect({ dependency, dissent }: Breach, row: number): boolean {
    const { origin, reference, rule, strength, field, backers } = dependency;
    if (origin === "written" || reference) return true;
    if (dissent.kind === "blank") return strength >= STRENGTH_TO_FILL && !this.isMeantBlank(field);
    if (dissent.kind !== "other") return true;
    if (!isLawlike(dependency) || isSystematic(dependency, dissent) || this.exemptRows(dependency).has(row))
      return false;
    return rule.kind === "value" ? strength >= 0.98 : strength >= 0.95 || (backers[dissent.group] ?? 0) >= 3;
  }

  isFirm(breach: Breach, row: number): boolean {
    const { dependency, dissent } = breach;
    const { rule, origin, field, leader, backers, voters } = dependency;
    if (rule.kind === "value") return origin === "written";
    if (
      field.dictionary.standIns.has(leader[dissent.group] ?? NULL) &&
      (dissent.kind === "other" || dissent.kind === "blank")
    )
      return false;
    const vote = { backers: backers[dissent.group] ?? 0, voters: voters[dissent.group] ?? 0 };
    if (!isAmongRows(dependency)) return vote.backers === vote.voters && this.referenceIsFirm(breach, row);
    if (dissent.kind === "blank") return this.mayFill(breach, vote);
    if (dissent.kind === "addition" && origin === "found" && !this.mayTrim(dependency, row)) return false;
    if (dissent.kind !== "other") return outweighs(breach, vote.backers);
    if (origin === "written") return 2 * vote.backers > vote.voters || vote.backers >= 2 * dissent.rows.length;
    // A determinant that seldom repeats may do so by coincidence, as two people have one weight.
    const isBroad = rule.whenColumn !== undefined || dependency.support >= field.filled / 2;
    const isClear = isBroad && vote.backers >= 3 * dissent.rows.length && vote.backers >= 0.6 * vote.voters;
    if (!isClear || !isLawlike(dependency) || isSystematic(dependency, dissent)) return false;
    const isGarbled = dependency.upheld[dissent.code] === 0 && field.form.isMisshapen(field.textAt(row) ?? "");
    if (isGarbled) return field.form.isCode || this.isCareless(dependency);
    return this.isFaultProne(dependency) && !field.form.isAmount && !this.isUnheardOf(dependency, row);
  }

  private mayTrim(dependency: Dependency, row: number): boolean {
    return isLawlike(dependency) && !(this.seldomAdds(dependency) && extendsName(dependency, row));
  }

  private referenceIsFirm({ dependency, dissent }: Breach, row: number): boolean {
    const { origin, support, violations, field } = dependency;
    if (origin === "written") return true;
    if (this.isUnheardOf(dependency, row)) return false;
    // A column that mostly says more than the reference, such as a house number with the street, is meant to.
    if (dissent.kind === "addition")
      return violations <= support / 2 && !(this.isLoose(dependency) && extendsName(dependency, row));
    if (dissent.kind !== "other") return true;
    if (this.isLoose(dependency) || isSystematic(dependency, dissent)) return false;
    return !field.form.isAmount || violations <= 1 + MOST_WRONG_AMOUNTS * support;
  }

  private mayFill({ dependency, dissent }: Breach, { backers, voters }: { backers: number; voters: number }): boolean {
    const { origin, field, strength } = dependency;
    if (origin === "written") return 2 * backers > voters;
    const isAgreed =
      backers >= 0.75 * voters && backers >= (strength >= 0.99 ? 1 : 2) && 3 * backers >= dissent.rows.length;
    const isExact =
      strength >= 0.99 ||
      (isLawlike(dependency) && !field.form.isAmount) ||
      (backers >= 0.85 * voters && backers >= 5 && !field.form.isAmount);
    return isAgreed && isExact && strength >= STRENGTH_TO_FILL && !this.isMeantBlank(field);
  }

  /** Whether a finer rule for the same column has never met this row's determinant, which may then be a true exception. */
  private isUnheardOf(dependency: Dependency, row: number): boolean {
    const fineness = ({ given, reference }: Dependency): number =>
      given.length === 1 ? ((reference?.fields.get(given[0]?.name ?? "") ?? given[0])?.distinct ?? 0) : 0;
    const all = this.web.into(dependency.field).filter(({ reference }) => reference === dependency.reference);
    const finer = all.filter((other) => other.given.length === 1 && fineness(other) > 1.2 * fineness(dependency));
    return dependency.given.length === 1 && finer.length > 0 && finer.every((other) => expectedOf(other, row) < 0);
  }
}

/** A slip yields to a majority, and in a tie to a value that the column has far more often. */
function outweighs({ dependency: { field, leader, upheld }, dissent }: Breach, backers: number): boolean {
  const { group, code, rows } = dissent;
  const usual = leader[group] ?? NULL;
  if (backers >= 2 * rows.length) return true;
  const isMisshapen = (value: number): boolean => field.form.isMisshapen(field.dictionary.text(value) ?? "");
  const isCommoner = field.count(usual) >= 3 * field.count(code) && (upheld[usual] ?? 0) > 0;
  return isCommoner || (isMisshapen(code) && !isMisshapen(usual));
}
