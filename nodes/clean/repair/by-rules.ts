import { count } from "@/core/words";
import { expectedOf } from "../rules/ballot";
import type { Dependency, Dissent } from "../rules/dissent";
import { type Field, NULL } from "../rules/field";
import { ruleName } from "../rules/settings";
import type { Sheet } from "../rules/sheet";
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

/** Which side of a broken rule is likelier wrong. */
type Blame = "dependent" | "determinant" | "either" | "unknown";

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
  const fixes: Fix[] = [];
  const faults = new Map<Field, number>();
  for (const [row, breaches] of web.breaches()) {
    const standings = new Map<Field, Standing>();
    const standing = (field: Field): Standing =>
      standings.get(field) ?? standings.set(field, web.standing(field, row, breaches)).get(field) ?? NO_STANDING;
    const weighed = breaches.map((breach) => {
      const blame = blameFor(breach, breaches, standing);
      return { row, breach, blame, firm: firmness.isFirm(breach, row) };
    });
    const rekeyed = determinants.fixFor(row, breaches, standing);
    if (rekeyed) fixes.push(rekeyed);
    for (const field of new Set(breaches.map(({ dependency }) => dependency.field))) {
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

const NO_STANDING: Standing = { conflicts: 0, credit: 0 };

function blameFor(
  { dependency, dissent }: Breach,
  all: readonly Breach[],
  standing: (field: Field) => Standing,
): Blame {
  const { field, given, origin } = dependency;
  const doubt = ({ conflicts, credit }: Standing): number => conflicts - credit;
  const isContradicted = (one: Field): boolean =>
    all.some(
      (other) =>
        other.dependency.field === one &&
        other.dissent.kind === "other" &&
        authorityOf(other.dependency) >= Math.floor(authorityOf(dependency)),
    );
  const worst = Math.max(...given.map((one) => doubt(standing(one))));
  // A value that is a slip away from the expected one shows by itself that the determinant is right.
  if (dissent.kind === "blank") return worst > 0 ? "determinant" : "dependent";
  if (dissent.kind !== "other" || given.length === 0) return "dependent";

  const lead = doubt(standing(field)) - worst;
  const isDisputed = given.some(isContradicted);
  if (origin === "written" && !isDisputed) return "dependent";
  if (lead <= -0.5 || (worst > 1 && lead < 0.5)) return "determinant";
  if (lead >= 0.5) return worst > 1 ? "either" : "dependent";
  return isDisputed ? "either" : "unknown";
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
  return `Of ${count(voters[group] ?? 0, "value")} with ${where}, ${backers[group]?.toLocaleString("en-US")} said this.`;
}
