import { columnNames, columnsOf } from "@/core/table";
import { count, quotedList } from "@/core/words";
import { literalRows } from "@/engine/literal-rows";
import { ident, sql } from "@/engine/sql";
import { asText, TEXT } from "../column-types";
import { STANDING, standingOf } from "../placeholders";
import { cellOverride, valueQuestion } from "./questions";
import { REASON } from "./reasons";
import type { Field, GoldenContext } from "./stage";

const DECIDED_COLUMNS = columnsOf({
  id: "INTEGER",
  field: "INTEGER",
  named: "VARCHAR",
  pinned: "VARCHAR",
  members: "STRUCT(source VARCHAR, key VARCHAR)[]",
  reason: "INTEGER",
});

/** Makes `pins`: the cells whose value a person has given. A cell set by hand outranks an answer, and that a known row. */
export async function stagePins(context: GoldenContext, fields: readonly Field[]): Promise<void> {
  await context.db.run(sql`create table offered_pins (field int, e int, pinned varchar, reason utinyint)`);
  await pinKnownRows(context, fields);
  await pinDecisions(context, fields);
  await context.db.run(sql`
    create table pins as from offered_pins
    qualify row_number() over (partition by field, e order by reason desc, pinned) = 1`);
}

async function pinKnownRows(
  { db, tables, inputs, settings, warn }: GoldenContext,
  fields: readonly Field[],
): Promise<void> {
  const { known } = inputs;
  if (!known) return;
  const entityType = known.columns.find(({ name }) => name === settings.entity)?.type ?? TEXT;
  const entity = asText(ident("known", settings.entity), entityType);
  const ownType = inputs.records.columns.find(({ name }) => name === settings.entity)?.type ?? TEXT;
  await db.run(sql`create table entities as select distinct ${asText(sql`entity`, ownType)} as id, e from records`);
  const rows = sql`${tables.from(known)} as known`;
  for (const { name, type } of known.columns) {
    const field = fields.find((candidate) => candidate.name === name);
    if (!field) continue;
    const text = asText(ident("known", name), type);
    await db.run(sql`
      insert into offered_pins select ${field.index}, entities.e, ${text}, ${REASON.known}
      from ${rows} join entities on entities.id = ${entity} where ${standingOf(text)} < ${STANDING.blank}`);
  }

  const absent = await db.number(sql`select count(*) from ${rows} anti join entities on entities.id = ${entity}`);
  if (absent > 0) warn(`No record belongs to the entity of ${count(absent, "known row")}.`);
  const extra = columnNames(known).filter((name) => !columnNames(inputs.records).includes(name));
  if (extra.length > 0) warn(`The records have no ${quotedList(extra)}, so those known values are not used.`);
  const torn = await db.number(sql`
    select count(*) from (select 1 from offered_pins group by field, e having min(pinned) <> max(pinned))`);
  if (torn > 0)
    warn(`The known rows contradict each other in ${count(torn, "cell")}. The first value in sort order is used.`);
}

/** A decision goes to the entity that holds most of its records; if none of them is left, to the one with its id. */
async function pinDecisions({ db, review, warn }: GoldenContext, fields: readonly Field[]): Promise<void> {
  const decided = [
    ...review.decisions(valueQuestion).map((decision) => ({ ...decision, reason: REASON.answered })),
    ...review.decisions(cellOverride).map((decision) => ({ ...decision, reason: REASON.byHand })),
  ].flatMap(({ subject, answer, reason }, id) => {
    const field = fields.find(({ name }) => name === subject.column)?.index;
    return answer ? { id, field, named: subject.entity, pinned: answer.value, members: answer.records, reason } : [];
  });
  if (decided.length === 0) return;
  await db.run(sql`
    create table decided as ${literalRows(DECIDED_COLUMNS, decided)};

    create table placed as
    with claims as (
      select id, e, 2 as strength from (select id, unnest(members) as member from decided)
      join records on member.source = source and member.key = _key
      union all
      select distinct id, e, 1 from decided join records on named = entity::varchar
    )
    select id, e from claims group by id, e qualify row_number() over (partition by id order by sum(strength) desc, e) = 1;

    insert into offered_pins select field, e, pinned, reason from decided join placed using (id) where field is not null`);
  const lost = await db.rows<{ named: string }>(sql`
    select distinct named from decided left join placed using (id) where e is null or field is null order by 1`);
  if (lost.length > 0) {
    warn(
      `Values given by hand for ${quotedList(lost.map(({ named }) => named))} are not used: the entity or the column is gone.`,
    );
  }
}
