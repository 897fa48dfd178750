import { count } from "@/core/words";
import { expectedOf } from "../rules/ballot";
import type { Dependency, Dissent } from "../rules/dissent";
import { type Field, NULL } from "../rules/field";
import { ruleName } from "../rules/settings";
import type { Sheet } from "../rules/sheet";
import { type Blame, blameFor } from "./blame";
import { Determinants } from "./determinants";
import { Firmness } from "./firmness";
import { type Fix, quoted } from "./fix";
import { authorityOf, type Breach, type Standing, type Web } from "./web";

const FAULTS: Record<Dissent["kind"], string> = {
  blank: "Empty",
  format: "Written differently",
  typo: "Misspelt",
  addition: "Extra text",
  other: "Another value",
};

interface Case {
  readonly row: number;
  readonly breach: Breach;
  readonly blame: Blame;
  readonly firm: boolean;
}

/**
 * The cheapest changes that satisfy the dependencies. In each row the cell that contradicts most others, and that
 * fewest bear out, is the one to change, which is a greedy cover of the conflicts.
 */
export function fixesByRules(sheet: Sheet, web: Web): Fix[] {
  const firmness = new Firmness(sheet, web);
  const determinants = new Determinants(web);
  const cases: Case[] = [];
  const fixes = determinants.strays();
  const faults = new Map<Field, number>();
  for (const [row, breaches] of web.breaches()) {
    const suspect = breaches.filter((breach) => firmness.isSuspect(breach, row));
    if (suspect.length === 0) continue;
    const standing = standingsIn(web, row, breaches);
    const weighed = suspect.map((breach) => ({
      row,
      breach,
      blame: blameFor(breach, breaches, standing),
      firm: firmness.isFirm(breach, row),
    }));
    const rekeyed = determinants.fixFor(row, suspect, standing);
    if (rekeyed) fixes.push(rekeyed);
    for (const field of new Set(suspect.map(({ dependency }) => dependency.field))) {
      const chosen = choose(
        web,
        weighed.filter(({ breach }) => breach.dependency.field === field),
      );
      const isExplained =
        chosen?.breach.dissent.kind === "other" && rekeyed && chosen.breach.dependency.given.includes(rekeyed.field);
      if (chosen && !(isExplained && rekeyed.sure)) cases.push(isExplained ? { ...chosen, firm: false } : chosen);
    }
    for (const field of culprits(weighed)) faults.set(field, (faults.get(field) ?? 0) + 1);
  }
  // Where a row alone cannot tell, the other rows show which of the two columns has the faults.
  const isSound = ({ field, given }: Dependency): boolean =>
    given.every((one) => (faults.get(one) ?? 0) <= 0.1 * (faults.get(field) ?? 0));
  for (const { row, breach, blame, firm } of cases) {
    const { dependency } = breach;
    const isTrusted = dependency.origin === "written" || dependency.reference !== undefined;
    const isClear = blame === "dependent" || (blame === "unknown" && (isTrusted || isSound(dependency)));
    fixes.push(fixOf(row, breach, firm && isClear));
  }
  return fixes;
}

/** The standing of each cell of a row, worked out when it is first wanted. */
function standingsIn(web: Web, row: number, breaches: readonly Breach[]): (field: Field) => Standing {
  const known = new Map<Field, Standing>();
  return (field) => {
    const standing = known.get(field) ?? web.standing(field, row, breaches);
    known.set(field, standing);
    return standing;
  };
}

/** Of the rules that one cell breaks, the one to follow. */
function choose(web: Web, cases: readonly Case[]): Case | undefined {
  const open = cases.filter(({ blame }) => blame !== "determinant");
  const rank = ({ breach, blame, firm }: Case): number =>
    Math.floor(authorityOf(breach.dependency) - 0.001) * 4 + Number(firm) * 2 + Number(blame === "dependent");
  const [best] = open.toSorted((a, b) => rank(b) - rank(a));
  if (!best) return undefined;
  const { dependency } = best.breach;
  const { row } = best;
  const upholder = web.upholder(dependency.field, row);
  if (upholder && authorityOf(upholder) >= authorityOf(dependency) - 0.05) return undefined;
  const isPeer = (other: Dependency): boolean => authorityOf(dependency) - authorityOf(other) < 0.5;
  const isContested = open.some(
    ({ breach, firm }) =>
      firm && isPeer(breach.dependency) && expectedOf(breach.dependency, row) !== expectedOf(dependency, row),
  );
  return isContested || (upholder && isPeer(upholder)) ? { ...best, firm: false } : best;
}

/** The columns that hold a wrong value in a row, as far as can be told. */
function culprits(cases: readonly Case[]): Set<Field> {
  return new Set(
    cases.flatMap(({ breach: { dependency, dissent }, blame }) => {
      if (dissent.kind !== "other" || blame === "either") return [];
      return blame === "determinant" ? dependency.given : dependency.field;
    }),
  );
}

function fixOf(row: number, { dependency, dissent }: Breach, sure: boolean): Fix {
  const { field, leader, backers, voters, strength, origin, rule } = dependency;
  const { group, kind } = dissent;
  const share = rule.kind === "value" ? 1 : (backers[group] ?? 0) / (voters[group] ?? 1);
  const certainty =
    (origin === "written" ? 1 : strength) * (kind === "other" || kind === "blank" ? share : Math.sqrt(share));
  return {
    ...{ row, field, after: leader[group] ?? NULL, sure },
    rule: `${FAULTS[kind]}: ${ruleName(rule)}`,
    reason: reasonFor(dependency, row, group),
    confidence: sure ? Math.max(0.9, certainty) : Math.min(0.8, certainty * 0.8),
  };
}

function reasonFor({ rule, given, reference, backers, voters }: Dependency, row: number, group: number): string {
  if (rule.kind === "value") return `The rule is that ${ruleName(rule)}.`;
  const where = given.map((field) => `${field.name} ${quoted(field.textAt(row))}`).join(" and ");
  if (reference) return `"${reference.name}" has this for ${where}.`;
  return `With ${where}, this is the value in ${backers[group]?.toLocaleString("en-US")} of ${count(voters[group] ?? 0, "row")}.`;
}
