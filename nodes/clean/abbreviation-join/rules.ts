import type { Pair } from "./join-names";
import { phraseOf } from "./names";
import { type Rule, ruleKey } from "./report";

export interface DictionaryRow extends Rule {
  pairs: number;
  readonly origin: "given" | "approved" | "learned";
}

/** A given dictionary as rules over words. An entry with a side missing says nothing. */
export function givenRules(entries: readonly { short: string | null; long: string | null }[]): Rule[] {
  return entries
    .map(({ short, long }) => ({ short: phraseOf(short ?? ""), long: phraseOf(long ?? "") }))
    .filter(({ short, long }) => short && long);
}

/** The `dictionary` output: what was known, and what the joined pairs have shown. The most used first. */
export function dictionaryRows(
  given: readonly Rule[],
  approved: readonly Rule[],
  accepted: readonly Pair[],
): DictionaryRow[] {
  const rows = new Map<string, DictionaryRow>();
  const enter = ({ short, long }: Rule, origin: DictionaryRow["origin"]): DictionaryRow => {
    const known = rows.get(ruleKey({ short, long })) ?? rows.get(ruleKey({ short: long, long: short }));
    const isTurned = origin === "learned" && short.length > long.length;
    const row = known ?? { short: isTurned ? long : short, long: isTurned ? short : long, pairs: 0, origin };
    if (!known) rows.set(ruleKey(row), row);
    return row;
  };
  const isRule = ({ short, long }: Rule): boolean => short !== "" && long !== "" && short !== long;
  for (const rule of approved.filter(isRule)) enter(rule, "approved");
  for (const rule of given.filter(isRule)) enter(rule, "given");
  for (const { steps } of accepted) for (const step of steps.filter(isRule)) enter(step, "learned").pairs++;
  return [...rows.values()].sort((a, b) => b.pairs - a.pairs || (ruleKey(a) < ruleKey(b) ? -1 : 1));
}
