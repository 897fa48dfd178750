import { UserError } from "@/core/errors";
import { columnNames, type Table } from "@/core/table";
import { count } from "@/core/words";
import { sql } from "@/engine/sql";
import { labelOf, refuseUnclearLabels } from "../labels";
import { type EvaluateContext, numberedPairs } from "./members";

/** Gives each of `members` the entity that it is `known` to be in. */
export async function adoptClusters(context: EvaluateContext, truth: Table): Promise<void> {
  const { db, tables } = context;
  await db.run(sql`
    create table listed as
    select source::varchar as source, key::varchar as key, min(entity::varchar) as entity, count(distinct entity) as entities
    from ${tables.from(truth)} group by 1, 2;
    update members set known = entity from listed where (listed.source, listed.key) = (members.source, members.key)`);
  const [torn] = await db.rows<{ source: string; key: string }>(
    sql`select source, key from listed where entities > 1 order by all limit 1`,
  );
  if (torn) throw new UserError(`The known answers put record "${torn.key}" of "${torn.source}" in two entities.`);
  const absent = await db.number(sql`select count(*) from listed anti join members using (source, key)`);
  reportAbsent(context, absent, await db.number(sql`select count(*) from listed`));
}

/** Makes `labels (a, b, is_match)`. */
export async function stageLabels(context: EvaluateContext, truth: Table): Promise<void> {
  const { db } = context;
  const isLabelled = columnNames(truth).includes("match");
  if (isLabelled) await refuseUnclearLabels(context, truth);
  const label = isLabelled ? labelOf(sql`listed.match`) : true;
  await db.run(sql`create table listed as select a, b, ${label} as label from ${numberedPairs(context, truth)}`);
  reportAbsent(context, await db.number(sql`select count(*) from listed where a is null`), truth.rows);
  await db.run(sql`
    create table labels as select a, b, bool_or(label) as is_match, not bool_and(label) as is_distinct
    from listed where a < b and label is not null group by a, b`);
  const torn = await db.number(sql`select count(*) from labels where is_match and is_distinct`);
  if (torn > 0) throw new UserError(`The known answers call ${count(torn, "pair")} both a match and not a match.`);
}

function reportAbsent({ warn }: EvaluateContext, absent: number, listed: number): void {
  if (absent > 0 && absent === listed) {
    throw new UserError(
      "None of the known answers is about these records. Check their sources' names and key columns.",
    );
  }
  if (absent > 0) warn(`Left out, because they name records that are not here: ${count(absent, "known answer")}.`);
}

/** Takes the matches to be all that there are: the true entities are their connected components, by label propagation. */
export async function closeLabels({ db }: EvaluateContext): Promise<void> {
  await db.run(sql`create table roots as select r, r as root from members`);
  const apart = sql`
    from labels join roots as one on one.r = a join roots as other on other.r = b where one.root <> other.root`;
  while ((await db.number(sql`select count(*) ${apart}`)) > 0) {
    // Each root joins its least neighbour, and then every record skips to its root's root.
    await db.run(sql`
      update roots set root = lower from (
        select greatest(one.root, other.root) as higher, min(least(one.root, other.root)) as lower ${apart} group by 1
      ) where r = higher`);
    const indirect = sql`from roots as child join roots as parent on child.root = parent.r where parent.root <> parent.r`;
    while ((await db.number(sql`select count(*) ${indirect}`)) > 0) {
      await db.run(
        sql`update roots set root = skip.root from (select child.r, parent.root ${indirect}) as skip where roots.r = skip.r`,
      );
    }
  }
  await db.run(sql`update members set known = root from roots where roots.r = members.r`);
}
