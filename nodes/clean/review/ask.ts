import type { RunContext } from "@/engine/runner";
import { type Sql, sql } from "@/engine/sql";
import { type ChangeExample, changeRuleQuestion } from "./questions";
import type { RuleTally } from "./report";

const EXAMPLES = 8;

/** Asks about the rules that have suggestions, the one with the most at stake first. */
export async function askAboutRules(
  { db, review }: Pick<RunContext, "db" | "review">,
  standings: Sql,
  rules: readonly RuleTally[],
): Promise<void> {
  const closed = new Set(
    review.decisions(changeRuleQuestion).map(({ subject }) => JSON.stringify([subject.column, subject.rule])),
  );
  const open = rules
    .filter(({ column, rule, suggested }) => suggested > 0 && !closed.has(JSON.stringify([column, rule])))
    .sort((a, b) => b.suggested * b.confidence - a.suggested * a.confidence)
    .slice(0, review.questionsLeft);

  for (const { column, rule, suggested, applied } of open) {
    const waiting = sql`${standings} where "column" = ${column} and rule = ${rule} and standing = 'suggested'`;
    const confidence = await db.number(sql`select round(avg(confidence), 3) from ${waiting}`);
    // Different values first, since eight copies of one change show a person nothing.
    const examples = await db.rows<ChangeExample>(sql`
      select _source as source, _key as key, before, after, reason from ${waiting}
      order by row_number() over (partition by before, after order by _source, _key), hash(_source, _key)
      limit ${EXAMPLES}`);
    review.ask(changeRuleQuestion, {
      subject: { column, rule },
      detail: { suggested, applied, confidence, examples },
      suggestion: confidence >= 0.5 ? { apply: true } : { apply: false, keepSure: true },
    });
  }
}
