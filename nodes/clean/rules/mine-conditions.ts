import { listAt } from "@/algorithms/lists";
import { type Expecting, voteOn } from "./ballot";
import { beatsChance, liftOf, type Score } from "./chance";
import { type Field, NULL } from "./field";
import type { Determinant, Findings } from "./mine-dependencies";
import { packed, scoreOf, splitGroups } from "./screening";

interface Candidate {
  readonly rule: Expecting;
  readonly score: Score;
  readonly tries: number;
}

/** A condition can always be found under which something happens to hold, so more is asked of these rules. */
const LEAST_STRENGTH = 0.95;
const LEAST_LIFT = 0.9;
const LEAST_TRIALS = 20;
const MOST_VALUES_OF_A_CONDITION = 20;
const MOST_CONDITIONS = 8;
const MOST_RULES = 20;

/** Dependencies that hold only among the rows with one value, as `postcode → street` does where `country` is `UK`. */
export function conditionalRules(determinants: readonly Determinant[], found: Findings): Candidate[] {
  const conditions = determinants
    .map(({ field }) => field)
    .filter(({ distinct }) => distinct <= MOST_VALUES_OF_A_CONDITION)
    .slice(0, MOST_CONDITIONS);
  const tries = determinants.length ** 2 * conditions.reduce((sum, { distinct }) => sum + distinct, 0);
  const candidates: Candidate[] = [];
  for (const { field: given, groups, scores } of determinants) {
    const leaning = [...scores].filter(([field, score]) => liftOf(score) > 0.1 && !found.explains(field));
    for (const condition of leaning.length > 0 ? conditions : []) {
      if (condition === given) continue;
      const parts = splitGroups(groups, condition);
      const lists = Array.from({ length: parts.starts.length - 1 }, (_, part) => listAt(parts, part));
      for (const whenValue of new Set(lists.map((rows) => condition.textAt(rows[0] ?? 0) ?? ""))) {
        const within = packed(lists.filter((rows) => condition.textAt(rows[0] ?? 0) === whenValue));
        for (const [field] of leaning.filter(([field]) => field !== condition)) {
          const rule = { column: field.name, given: [given.name], whenColumn: condition.name, whenValue };
          candidates.push({ rule: { kind: "dependency", ...rule }, score: scoreOf(within, field), tries });
        }
      }
    }
  }
  return best(candidates);
}

/** Values that follow from one value of another column, though the columns do not depend on each other throughout. */
export function constantRules(determinants: readonly Determinant[], found: Findings): Candidate[] {
  const candidates = determinants.flatMap(({ field: condition, groups, scores }) => {
    if (groups.starts.length > 10 * MOST_VALUES_OF_A_CONDITION) return [];
    const tries = determinants.length ** 2 * groups.starts.length;
    const open = [...scores.keys()].filter((field) => !found.explains(field) && !found.follows(field, condition));
    return open.flatMap((field) => {
      const { leader, backers, voters } = voteOn(groups, field);
      return [...leader].flatMap((code, group): Candidate[] => {
        const trials = (voters[group] ?? 0) - 1;
        if (trials < LEAST_TRIALS || field.dictionary.standIns.has(code)) return [];
        const score = {
          trials,
          strength: ((backers[group] ?? 0) - 1) / trials,
          baseline: field.count(code) / field.filled,
        };
        return [{ rule: valueRule(field, code, condition, listAt(groups, group)[0] ?? NULL), score, tries }];
      });
    });
  });
  return best(candidates);
}

function valueRule(field: Field, code: number, condition: Field, row: number): Expecting {
  const [value, whenValue] = [field.dictionary.text(code) ?? "", condition.textAt(row) ?? ""];
  return { kind: "value", column: field.name, value, whenColumn: condition.name, whenValue };
}

function best(candidates: readonly Candidate[]): Candidate[] {
  const worth = ({ trials, strength, baseline }: Score): number => trials * (strength - baseline);
  return candidates
    .filter(({ score }) => score.trials >= LEAST_TRIALS && score.strength >= LEAST_STRENGTH)
    .filter(({ score, tries }) => liftOf(score) >= LEAST_LIFT && beatsChance(score, 100 * tries))
    .sort((a, b) => worth(b.score) - worth(a.score))
    .slice(0, MOST_RULES);
}
