import { UserError } from "@/core/errors";
import { columnNames, type Table } from "@/core/table";
import { count } from "@/core/words";
import { type Sql, sql } from "@/engine/sql";
import { PAIR_COLUMNS } from "../resolve-entities/spec";
import { type EvaluateContext, numberedPairs } from "./members";
import type { EvaluationReport } from "./report";
import { hasColumns } from "./spec";

/** One huge wrong entity has more pairs than anyone could read. */
const MOST_LISTED_PARTNERS = 20;

export interface Evaluation {
  readonly report: EvaluationReport;
  /** A query for `a`, `b` and `error`. */
  readonly errors: Sql;
}

/** The counts, and a query for each kind of wrong pair. */
interface Tally extends Pick<EvaluationReport, "basis" | "found" | "right"> {
  readonly true: number;
  readonly wronglyJoined: Sql;
  readonly missed: Sql;
  /** Whether the compared pair of the members `one` and `other` is a true one. */
  readonly isTrue: Sql;
}

export async function evaluateAgainstTruth(context: EvaluateContext): Promise<Evaluation> {
  const tally = await tallyPairs(context);
  const { basis, found, right } = tally;

  const missed = await explainMisses(context, tally);
  const cause = missed
    ? sql`if((a, b) in (select (a, b) from compared), 'scored low', 'lost in blocking')`
    : sql`'missed'`;

  const share = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);
  const scores = {
    precision: share(right, found),
    recall: share(right, tally.true),
    f1: share(2 * right, found + tally.true),
  };
  return {
    report: { basis, ...scores, interval: null, found, right, true: tally.true, missed },
    errors: sql`select a, b, 'wrongly joined' as error from (${tally.wronglyJoined}) union all select a, b, ${cause} from (${tally.missed})`,
  };
}

async function explainMisses(context: EvaluateContext, tally: Tally): Promise<EvaluationReport["missed"]> {
  const { db, inputs, warn } = context;
  if (!inputs.compared) return null;
  if (inputs.compared.rows === 0 && tally.found > 0) {
    warn(
      'The compared pairs are empty, so missed pairs are not told apart. Set "List the compared pairs" to "Always" in the node that resolves the entities.',
    );
    return null;
  }
  if (columnNames(inputs.compared).includes("same_entity")) {
    throw new UserError(
      'The output "pairs" leaves out the pairs that scored lowest. Connect the output "compared" instead.',
    );
  }
  await db.run(
    sql`create table compared as select distinct a, b from ${numberedPairs(context, inputs.compared)} where a < b`,
  );
  const scoredLow = await db.number(sql`
    select count(*) from compared join members as one on one.r = a join members as other on other.r = b
    where ${tally.isTrue} and not coalesce(one.found = other.found, false)`);
  return { lostInBlocking: tally.true - tally.right - scoredLow, scoredLow };
}

async function tallyPairs(context: EvaluateContext): Promise<Tally> {
  const { truth } = context.inputs;
  if (!truth) return tallyClusters(context, "clusters");
  if (!hasColumns(truth, PAIR_COLUMNS)) {
    await adoptClusters(context, truth);
    return tallyClusters(context, "clusters");
  }
  await stageLabels(context, truth);
  if ((await context.db.number(sql`select count(*) from labels where not is_match`)) > 0) return tallyLabels(context);
  await closeLabels(context);
  return tallyClusters(context, "complete pairs");
}

async function adoptClusters(context: EvaluateContext, truth: Table): Promise<void> {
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

async function stageLabels(context: EvaluateContext, truth: Table): Promise<void> {
  const { db } = context;
  const label = columnNames(truth).includes("match") ? sql`listed.match::varchar` : sql`'true'`;
  await db.run(sql`create table listed as select a, b, ${label} as label from ${numberedPairs(context, truth)}`);
  const [odd] = await db.rows<{ label: string }>(sql`
    select label from listed where label is not null and try_cast(label as boolean) is null order by 1 limit 1`);
  if (odd) throw new UserError(`"match" must be true or false, 1 or 0, or yes or no, but it holds "${odd.label}".`);
  reportAbsent(context, await db.number(sql`select count(*) from listed where a is null`), truth.rows);
  await db.run(sql`
    create table labels as select a, b, bool_or(label::boolean) as is_match, not bool_and(label::boolean) as is_distinct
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
async function closeLabels({ db }: EvaluateContext): Promise<void> {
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

async function tallyLabels({ db }: EvaluateContext): Promise<Tally> {
  const judged = sql`from (
    select a, b, is_match, coalesce(one.found = other.found, false) as is_found
    from labels join members as one on one.r = a join members as other on other.r = b)`;
  const pairs = (condition: Sql): Promise<number> => db.number(sql`select count(*) ${judged} where ${condition}`);
  return {
    basis: "labelled pairs",
    found: await pairs(sql`is_found`),
    right: await pairs(sql`is_found and is_match`),
    true: await pairs(sql`is_match`),
    wronglyJoined: sql`${judged} where is_found and not is_match`,
    missed: sql`${judged} where is_match and not is_found`,
    isTrue: sql`(a, b) in (select (a, b) from labels where is_match)`,
  };
}

/** Pairs are counted from the sizes of clusters, never listed. */
async function tallyClusters({ db, warn }: EvaluateContext, basis: Tally["basis"]): Promise<Tally> {
  await db.run(sql`
    create table scored as select r, known, coalesce('=' || found, r::varchar) as found from members where known is not null`);
  const pairsWithin = (cluster: Sql): Promise<number> =>
    db.number(
      sql`select coalesce(sum(size * (size - 1) // 2), 0) from (select count(*) as size from scored group by ${cluster})`,
    );
  const straddling = (same: Sql, different: Sql): Sql => sql`
    with ranked as (select *, row_number() over (partition by ${same} order by r) as place from scored)
    select one.r as a, other.r as b from (from ranked where place <= ${MOST_LISTED_PARTNERS}) as one
    join ranked as other on one.${same} = other.${same} and one.r < other.r and one.${different} <> other.${different}`;
  const [found, known] = [sql`found`, sql`known`];
  const tally = {
    basis,
    found: await pairsWithin(found),
    right: await pairsWithin(sql`found, known`),
    true: await pairsWithin(known),
    wronglyJoined: straddling(found, known),
    missed: straddling(known, found),
    isTrue: sql`one.known = other.known`,
  };
  const listed = await db.number(sql`select count(*) from ((${tally.wronglyJoined}) union all (${tally.missed}))`);
  const unlisted = tally.found + tally.true - 2 * tally.right - listed;
  if (unlisted > 0)
    warn(`The scores count every pair, but the errors leave out ${count(unlisted, "pair")} of very large entities.`);
  return tally;
}
