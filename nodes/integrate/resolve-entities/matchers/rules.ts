import type { Rule } from "../blocking/chains";
import type { Compared } from "../compare/comparer";
import { GRADE, gradeTable, LEVELS } from "../compare/levels";
import type { Records } from "../records/records";
import type { MatchRule } from "../settings";
import { type Matcher, scorePair } from "./matcher";

/** The log odds that a rule gives a pair at the least. */
const BY_RULE = 30;

const GRADES_MEANT = {
  same: [GRADE.same, GRADE.same],
  close: [GRADE.close, GRADE.same],
  similar: [GRADE.similar, GRADE.same],
  different: [GRADE.different, GRADE.similar],
} as const;

/** Knows nothing, and leans towards keeping records apart. Under the user's rules, it leaves everything to them. */
export const noMatcher: Matcher = { terms: [], prior: () => -10, weigh: () => {} };

function fieldOf({ fields }: Records, column: string): number {
  return fields.findIndex((field) => field.column === column);
}

/** Lets the first of the user's rules that holds for a pair overrule another matcher. */
export function withRules(records: Records, rules: readonly MatchRule[], inner: Matcher): Matcher {
  if (rules.length === 0) return inner;
  const width = records.fields.length;
  const grades = gradeTable(records.fields);
  const tests = rules.map(({ when }) =>
    when.map(({ column, is }) => ({ field: fieldOf(records, column), range: GRADES_MEANT[is] })),
  );
  const firstHolding = ({ levels }: Compared, pair: number): number =>
    tests.findIndex((conditions) =>
      conditions.every(({ field, range }) => {
        const grade = field < 0 ? GRADE.absent : (grades[field * LEVELS + (levels[pair * width + field] ?? 0)] ?? 0);
        return grade >= range[0] && grade <= range[1];
      }),
    );
  const describe = (pairs: Compared, pair: number): string => {
    const index = firstHolding(pairs, pair);
    return index < 0 ? "none holds" : `rule ${index + 1} holds`;
  };
  const weights = new Float64Array(inner.terms.length);
  return {
    terms: [...inner.terms, { label: "Rules", describe }],
    prior: (a, b) => inner.prior(a, b),
    weigh(pairs, pair, into) {
      const bits = scorePair(inner, pairs, pair, weights);
      const verdict = rules[firstHolding(pairs, pair)]?.verdict;
      into.set(weights);
      into[weights.length] = !verdict
        ? 0
        : verdict === "match"
          ? Math.max(0, BY_RULE - bits)
          : Math.min(0, -BY_RULE - bits);
    },
  };
}

/** The blocking that brings together the pairs for which a "match" rule can hold. */
export function blockingFor(records: Records, rules: readonly MatchRule[]): Rule[] {
  return rules
    .filter(({ verdict }) => verdict === "match")
    .map(({ when }) =>
      when
        .filter(({ is }) => is === "same")
        .map(({ column }) => ({ field: fieldOf(records, column), part: "whole" as const })),
    )
    .filter((keys) => keys.length > 0 && keys.every(({ field }) => field >= 0));
}
