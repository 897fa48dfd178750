import { UserError } from "@/core/errors";
import { columnsOf, type Table } from "@/core/table";
import { count } from "@/core/words";
import { loadRows } from "@/engine/literal-rows";
import { defineRunner, type Review, type Workbench } from "@/engine/runner";
import { ident, sql } from "@/engine/sql";
import { applyProposals } from "../proposals";
import { changeRuleQuestion } from "../review/questions";
import { clusterSpellings } from "./clusters";
import { describe, rowsThatAre } from "./describe";
import type { Spelling } from "./forms";
import { type Cluster, clusterQuestion, judgementOf, subjectOf } from "./questions";
import { LIKENESSES, type ValuesReport } from "./report";
import { type MappingEntry, type Rulings, ruleFor, rulingsOf } from "./rulings";
import { MAPPING_COLUMNS, standardiseValues } from "./spec";

const MOST_VALUES = 2_000_000;
const MOST_LISTED = 2000;
const CHANGE_COLUMNS = columnsOf({
  value: "VARCHAR",
  winner: "VARCHAR",
  rule: "VARCHAR",
  reason: "VARCHAR",
  confidence: "DOUBLE",
  sure: "BOOLEAN",
});

export const runner = defineRunner(standardiseValues, {
  async run(context) {
    const { id, db, tables, inputs, settings, review } = context;
    const { column } = settings;
    const spellings = await readSpellings(context, inputs.table, column);
    const rulings = rulingsOf(await readMapping(context, inputs.mapping), review, column);
    context.progress(`Clustering ${count(spellings.length, "value")}`);
    const placements = clusterSpellings(spellings, rulings, settings);

    const changes = placements
      .filter(({ value, winner, apart }) => value !== winner && !apart)
      .map((placed) => ({ ...placed, rule: ruleFor(placed.winner), reason: LIKENESSES[placed.likeness] }));
    const { outputs, report } = await applyProposals(
      context,
      inputs.table,
      sql`
        select t._source, t._key, ${column} as "column", c.winner as after, c.rule, c.reason, c.confidence, c.sure
        from ${tables.from(inputs.table)} as t
        join ${await loadRows(db, CHANGE_COLUMNS, changes)} as c on c.value = ${ident("t", column)}`,
      { ask: false, reuse: false },
    );

    const made = await replacementsIn(context, outputs.changes);
    const closed = review
      .decisions(changeRuleQuestion)
      .filter(({ subject, answer }) => answer && subject.column === column);
    const clusters = describe(placements, made, new Set(closed.map(({ subject }) => subject.rule)));
    askAboutClusters(review, column, clusters);
    const mapping = await loadRows(db, MAPPING_COLUMNS, [...made, ...unusedEntries(rulings, spellings)]);
    const summary: ValuesReport = {
      changes: report,
      column,
      before: spellings.length,
      after: await db.number(
        sql`select count(distinct ${ident(column)}) from ${tables.from(outputs.table)} where trim(${ident(column)}) <> ''`,
      ),
      clusters: clusters.slice(0, MOST_LISTED),
      unlisted: Math.max(0, clusters.length - MOST_LISTED),
    };
    return {
      outputs: { ...outputs, mapping: await tables.write(sql`from ${mapping}`, { name: id, sort: true }) },
      report: summary,
    };
  },
});

async function readSpellings({ db, tables }: Workbench, table: Table, column: string): Promise<Spelling[]> {
  const spellings = await db.rows<Spelling>(sql`
    select ${ident(column)} as value, count(*)::int as count from ${tables.from(table)}
    where trim(${ident(column)}) <> '' group by 1 order by 1 limit ${MOST_VALUES + 1}`);
  if (spellings.length > MOST_VALUES)
    throw new UserError(`"${column}" has more than ${count(MOST_VALUES, "different value")}. Standardise it in parts.`);
  return spellings;
}

async function readMapping({ db, tables }: Workbench, table: Table | undefined): Promise<MappingEntry[]> {
  if (!table) return [];
  return db.rows(sql`
    select "from"::varchar as "from", "to"::varchar as "to" from ${tables.from(table)}
    where "from" is not null and "to" is not null order by all`);
}

/** What became of each spelling. Verdicts on single cells can send one two ways: the commoner way is taken. */
function replacementsIn({ db, tables }: Workbench, changes: Table): Promise<MappingEntry[]> {
  return db.rows(sql`
    select before as "from", after as "to" from ${tables.from(changes)} group by before, after
    qualify row_number() over (partition by before order by count(*) desc, after) = 1`);
}

/** What is settled for spellings that no row has now, which is kept for another time. */
function unusedEntries(rulings: Rulings, spellings: readonly Spelling[]): MappingEntry[] {
  const present = new Set(spellings.map(({ value }) => value));
  return [...rulings].flatMap(([from, { winner: to, apart }]) =>
    apart || from === to || present.has(from) ? [] : { from, to },
  );
}

function askAboutClusters(review: Review, column: string, clusters: readonly Cluster[]): void {
  for (const cluster of clusters.filter((each) => rowsThatAre("suggested", each) > 0)) {
    if (review.doubtsLeft === 0) break;
    review.ask(clusterQuestion, {
      subject: subjectOf(column, cluster),
      detail: cluster,
      suggestion: judgementOf(cluster, 0.5),
    });
  }
}
