import { UserError } from "@/core/errors";
import { columnNames } from "@/core/table";
import { count } from "@/core/words";
import { type Sql, sql } from "@/engine/sql";
import { PAIR_COLUMNS } from "../resolve-entities/spec";
import { adoptClusters, closeLabels, stageLabels } from "./known-answers";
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
