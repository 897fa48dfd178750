import type { Lists } from "@/algorithms/lists";
import { clamp } from "@/algorithms/odds";
import { ballotOn } from "./ballot";
import { beatsChance, liftOf, type Score } from "./chance";
import { type Dependency, examine } from "./dissent";
import type { Field } from "./field";
import { conditionalRules, constantRules } from "./mine-conditions";
import { sampleGroups, scoreOf, splitGroups } from "./screening";
import type { RuleOf, RuleSettings } from "./settings";
import type { Sheet } from "./sheet";

export type Thresholds = Pick<RuleSettings, "leastSupport" | "leastConfidence">;

export interface Tendency {
  readonly rule: RuleOf<"dependency">;
  readonly strength: number;
}

export interface Mined {
  readonly dependencies: readonly Dependency[];
  /** Far from chance, but too often broken to be rules. Only a person's corrections can show that they should hold. */
  readonly tendencies: readonly Tendency[];
}

/** One column's groups, and how well they foretell each other column. */
export interface Determinant {
  readonly field: Field;
  readonly groups: Lists;
  readonly scores: ReadonlyMap<Field, Score>;
}

const LEAST_LIFT = 0.6;
const LEAST_LIFT_OF_A_TENDENCY = 0.35;
/** Screening counts typos as dissent, and sees only a sample. */
const SCREENING_SLACK = 0.2;
const MOST_PAIRED = 12;
const MOST_FOR_A_COLUMN = 12;

/** Approximate dependencies on one column or two, then conditional ones. Each is screened on a sample, and measured on all rows. */
export function mineDependencies(sheet: Sheet, thresholds: Thresholds): Mined {
  const fields = [...sheet.fields.values()].filter(({ distinct, filled }) => distinct > 1 && distinct < filled);
  const sampleRows = clamp(2e7 / fields.length ** 2, 1000, 20_000);
  const determinants = fields.map((field): Determinant => {
    const groups = sampleGroups(field, sampleRows);
    const others = fields.filter((other) => other !== field);
    return { field, groups, scores: new Map(others.map((other) => [other, scoreOf(groups, other)])) };
  });
  const found = new Findings(sheet, thresholds);
  const tendencies: Tendency[] = [];
  for (const field of fields) {
    const ranked = determinants
      .flatMap(({ field: given, scores }) => ({ given, score: scores.get(field) ?? NO_SCORE }))
      .filter(({ score }) => liftOf(score) >= LEAST_LIFT_OF_A_TENDENCY && beatsChance(score, fields.length ** 2))
      .sort((a, b) => b.score.strength - a.score.strength);
    for (const { given, score } of ranked.slice(0, MOST_FOR_A_COLUMN)) {
      const rule = { kind: "dependency" as const, column: field.name, given: [given.name] };
      const isRule =
        score.strength >= thresholds.leastConfidence - SCREENING_SLACK && found.test(rule, fields.length ** 2);
      if (!isRule) tendencies.push({ rule, strength: score.strength });
    }
  }
  minePairs(determinants, found);
  for (const { rule, tries } of [...conditionalRules(determinants, found), ...constantRules(determinants, found)])
    found.test(rule, tries);
  return { dependencies: found.dependencies, tendencies };
}

const NO_SCORE: Score = { trials: 0, strength: 0, baseline: 1 };

/** The rules that have passed so far. */
export class Findings {
  readonly dependencies: Dependency[] = [];

  constructor(
    private readonly sheet: Sheet,
    readonly thresholds: Thresholds,
  ) {}

  /** Keeps a rule, if all the rows bear it out. It is one of `tries` that were looked at. */
  test(rule: Dependency["rule"], tries: number): boolean {
    const dependency = examine(ballotOn(this.sheet, rule), "found");
    const { support, violations } = dependency;
    const holds =
      support >= this.thresholds.leastSupport &&
      1 - violations / support >= this.thresholds.leastConfidence &&
      (rule.kind === "value" || (liftOf(dependency) >= LEAST_LIFT && beatsChance(dependency, tries)));
    if (holds) this.dependencies.push(dependency);
    return holds;
  }

  /** Whether a column is known to follow, in all rows, from some of these. */
  follows(field: Field, ...from: Field[]): boolean {
    return this.dependencies.some(
      ({ rule, field: known, given }) =>
        known === field && !rule.whenColumn && given.every((one) => from.includes(one)),
    );
  }

  /** Whether a column follows so well from something that nothing more is to be learned about it. */
  explains(field: Field): boolean {
    return this.dependencies.some((known) => known.field === field && known.strength >= 0.9);
  }
}

/** Two columns count only where together they foretell far more than either does. */
function minePairs(determinants: readonly Determinant[], found: Findings): void {
  const open = determinants
    .map(({ field }) => field)
    .filter((field) => !found.explains(field) && field.distinct < field.filled / 2);
  const paired = determinants
    .filter(({ field }) => field.distinct < field.filled / 2)
    .sort((a, b) => a.field.distinct - b.field.distinct)
    .slice(0, MOST_PAIRED)
    .reverse();
  const tries = (paired.length ** 2 * open.length) / 2;
  const candidates = paired.flatMap((first, index) =>
    paired.slice(index + 1).flatMap((second) => {
      if (found.follows(second.field, first.field) && found.explains(second.field)) return [];
      const groups = splitGroups(first.groups, second.field);
      return open.flatMap((field) => {
        if (field === first.field || field === second.field) return [];
        const together = scoreOf(groups, field);
        const apart = [first, second].map(({ scores }) => scores.get(field)?.strength ?? 0);
        const score = { ...together, baseline: Math.max(together.baseline, ...apart) };
        const passes = score.strength >= found.thresholds.leastConfidence && liftOf(score) >= LEAST_LIFT;
        return passes && beatsChance(score, tries)
          ? { field, given: [first.field.name, second.field.name], score }
          : [];
      });
    }),
  );
  for (const { field, given } of candidates.sort((a, b) => b.score.strength - a.score.strength))
    if (!found.explains(field)) found.test({ kind: "dependency", column: field.name, given }, tries);
}
