import type { RunContext } from "@/engine/runner";
import { joined, type Sql, sql } from "@/engine/sql";
import { type ChangeExample, changeRuleQuestion } from "./questions";
import type { RuleTally } from "./report";

const EXAMPLES = 8;

/** Asks about the rules that have suggestions, the one with the most at stake first, or only notes them as doubts. */
export async function askAboutRules(
  { db, review }: Pick<RunContext, "db" | "review">,
  standings: Sql,
  rules: readonly RuleTally[],
  aloud: boolean,
): Promise<void> {
  const closed = new Set(
    review.decisions(changeRuleQuestion).map(({ subject }) => JSON.stringify([subject.column, subject.rule])),
  );
  const open = rules
    .filter(({ column, rule, suggested }) => suggested > 0 && !closed.has(JSON.stringify([column, rule])))
    .sort((a, b) => b.suggested * b.confidence - a.suggested * a.confidence)
    .slice(0, review.doubtsLeft);
  if (open.length === 0) return;

  const places = joined(open.map(({ column, rule }, place) => sql`(${place}, ${column}, ${rule})`));
  // Different values first, since eight copies of one change show a person nothing.
  const shown = await db.rows<{ confidence: number; examples: ChangeExample[] }>(sql`
    select round(avg(confidence), 3) as confidence, min_by(
        {'source': _source, 'key': _key, 'before': before, 'after': after, 'reason': reason},
        (turn, hash(_source, _key)), ${EXAMPLES}
      ) as examples
    from (
      select *, row_number() over (partition by place, before, after order by _source, _key) as turn
      from ${standings} join (values ${places}) as open(place, "column", rule) using ("column", rule)
      where standing = 'suggested'
    )
    group by place order by place`);

  for (const [place, { column, rule, suggested, applied }] of open.entries()) {
    const { confidence = 0, examples = [] } = shown[place] ?? {};
    const doubt = { subject: { column, rule }, detail: { suggested, applied, confidence, examples } };
    const suggestion = confidence >= 0.5 ? { apply: true } : { apply: false, keepSure: true };
    if (aloud) review.ask(changeRuleQuestion, { ...doubt, suggestion });
    else review.doubt(changeRuleQuestion, doubt);
  }
}
