import type { RecordId } from "@/core/table";
import { joined, sql } from "@/engine/sql";
import { asText } from "../column-types";
import type { Fusion } from "./fuse";
import { goldenOf } from "./outputs";
import { spellingQuestion, valueQuestion } from "./questions";
import { REASON } from "./reasons";
import { isImplied, LEAST_ENTITIES } from "./spelling-rules";
import type { Field, GoldenContext } from "./stage";

const MOST_SHOWN = 20;

/** Asks about the closest conflicts that the settings want verified, then about the largest groups of variants. */
export async function askQuestions(context: GoldenContext, fusions: readonly Fusion[]): Promise<void> {
  await askAboutConflicts(
    context,
    fusions.map(({ field }) => field),
  );
  const groups = fusions
    .flatMap(({ field, spellings }) =>
      spellings
        .filter((group) => group.entities >= LEAST_ENTITIES && !isImplied(group, spellings))
        .map((group) => ({ ...group, column: field.name })),
    )
    // Two punctuations of one value have no direction for a person to approve.
    .filter(({ answered, rule }) => !answered && rule !== "punctuation")
    .sort((a, b) => b.entities - a.entities);
  for (const { column, rule, from, to, entities, examples, applied } of groups) {
    context.review.ask(spellingQuestion, {
      subject: { column, rule, from, to },
      detail: { entities, examples: [...examples] },
      suggestion: { apply: applied },
    });
  }
}

async function askAboutConflicts(context: GoldenContext, fields: readonly Field[]): Promise<void> {
  const { db, review, settings } = context;
  const decided = review.decisions(valueQuestion).length;
  let wanted = Math.min(settings.checks - decided, review.questionsLeft);
  if (wanted <= 0 || fields.length === 0) return;
  const conflicts = fields.map(
    ({ index, verdicts }) => sql`
      select ${index} as field, e, entity::varchar as entity, weight, offers from records positional join ${verdicts}
      where picked and entity is not null and reason in (${REASON.voted}, ${REASON.tieWon})`,
  );
  const closest = await db.rows<{ field: number; e: number; entity: string }>(sql`
    from (${joined(conflicts, " union all ")}) order by round(weight, 1), offers desc, e, field limit ${wanted + decided}`);
  for (const { field, e, entity } of closest) {
    const contested = fields[field];
    if (wanted > 0 && contested && (await askAboutCell(context, fields, contested, e, entity))) wanted--;
  }
}

async function askAboutCell(
  { db, review }: GoldenContext,
  fields: readonly Field[],
  field: Field,
  e: number,
  entity: string,
): Promise<boolean> {
  const offers = await db.rows<{ value: string; sources: string[]; weight: number }>(sql`
    select ${field.text} as value, list(distinct source order by source) as sources, round(max(weight)::double, 3) as weight
    from (from records where e = ${e}) join ${field.verdicts} using (r) where is_real
    group by 1 order by bool_or(picked) desc, 3 desc, 1 limit ${MOST_SHOWN}`);
  const values = fields.map(
    (other) => sql`
      select ${other.index} as position, ${other.name} as "column", ${asText(sql`value`, other.type)} as value
      from ${goldenOf(other)} where e = ${e} and value is not null`,
  );
  const context = await db.rows<{ column: string; value: string }>(sql`
    select "column", value from (${joined(values, " union all ")}) where position <> ${field.index} order by position limit ${MOST_SHOWN}`);
  const records = await db.rows<RecordId>(
    sql`select source, _key as key from records where e = ${e} order by r limit ${MOST_SHOWN}`,
  );
  return review.ask(valueQuestion, {
    subject: { entity, column: field.name },
    detail: { context, offers },
    suggestion: { value: offers[0]?.value ?? null, records },
  });
}
