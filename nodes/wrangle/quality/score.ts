import type { Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { runUserSql } from "@/engine/user-sql";
import type { Evidence } from "./facts";
import { type Measure, Measurer } from "./measures";
import type { Quality } from "./report";
import { type Criterion, criterionName, type Priorities, type Weights, weighPriorities } from "./settings";

type Bench = Pick<Session, "db" | "tables">;

/** A table's rows, each scored on each criterion. */
export interface ScoredRows extends Weights {
  readonly criteria: readonly { readonly name: string; readonly measure: Measure; readonly score: Sql }[];
  /**
   * A temporary table of `_source`, `_key`, each criterion's `score` from 0 to 1, and what the marks say of the row:
   * `marked` of itself, and `verdict` once they have spread.
   */
  readonly rows: Sql;
  /** Whether a criterion uses the clock or chance. */
  readonly volatile: boolean;
}

/**
 * Scores tables by someone's priorities. Criteria may hold a user's SQL, so if they do, the database can afterwards
 * read only these tables and the evidence: score all tables in one call, and read others first.
 */
export async function scoreTables(
  bench: Bench,
  tables: readonly Table[],
  priorities: Priorities,
  evidence: Evidence = {},
): Promise<(Quality & { volatile: boolean })[]> {
  await confineFor(bench, priorities, tables, evidence);
  const qualities = [];
  for (const table of tables) {
    const scored = await scoreRows(bench, table, priorities, evidence);
    qualities.push({ ...(await qualityOf(bench, scored)), volatile: scored.volatile });
  }
  return qualities;
}

/** Call before `scoreRows`, with every table that will still be read. */
export async function confineFor(
  { tables }: Bench,
  { criteria }: Priorities,
  needed: readonly Table[],
  { reference = [], master = [] }: Evidence,
): Promise<void> {
  if (criteria.some(({ measure }) => measure === "sql")) await tables.confineTo([...needed, ...reference, ...master]);
}

/** `implied` are criteria that count, beside the defaults, when the priorities name none. */
export async function scoreRows(
  bench: Bench,
  table: Table,
  priorities: Priorities,
  evidence: Evidence,
  implied: readonly Criterion[] = [],
): Promise<ScoredRows> {
  const measurer = new Measurer(bench, table, evidence);
  const listed = [...priorities.criteria];
  if (listed.length === 0) {
    listed.push({ measure: "completeness" }, ...implied);
    if (measurer.hasReference) listed.push({ measure: "consistency" });
  }
  const heedsMarks = listed.some(({ measure }) => measure === "accuracy" || measure === "relevance");
  if (evidence.marks?.length && !heedsMarks) listed.push({ measure: "accuracy" });
  const weights = weighPriorities({ ...priorities, criteria: listed });

  const criteria: ScoredRows["criteria"][number][] = [];
  for (const [index, criterion] of listed.entries()) {
    const measure = await measurer.measure(criterion);
    criteria.push({ name: criterionName(criterion), measure, score: ident(`score_${index}`) });
  }
  const verdicts = sql`${measurer.facts.derive(measurer.verdicts.marked())} as marked, ${measurer.verdicts.onRow()} as verdict`;
  const measured = criteria.map(({ measure, score }) =>
    measure.kind === "mean"
      ? sql`coalesce((${measure.score})::double, 0) as ${score}`
      : sql`${measure.covers} as ${score}`,
  );
  const facts = measurer.facts.over(bench.tables.from(table));
  await runUserSql(bench.db, "A criterion", () =>
    bench.db.run(sql`
      create or replace temporary table scored as
      select _source, _key, marked, verdict, ${joined(withCoverage(criteria, weights.weights))}
      from (select _source, _key, ${verdicts}, ${joined(measured)} from ${facts})`),
  );
  const volatile = criteria.some(({ measure }) => measure.kind === "mean" && measure.volatile);
  return { ...weights, criteria, rows: ident("scored"), volatile };
}

/** A known value is covered once: by the row that is best on the other criteria. */
function withCoverage(criteria: ScoredRows["criteria"], weights: readonly number[]): Sql[] {
  const merits = criteria.flatMap(({ measure, score }, index) =>
    measure.kind === "mean" ? sql`${weights[index] ?? 0} * ${score}` : [],
  );
  const order = sql`order by verdict is false, ${joined([sql`0.0::double`, ...merits], " + ")} desc, _source, _key`;
  return criteria.map(({ measure, score }) =>
    measure.kind === "mean"
      ? score
      : sql`(${score} is not null and row_number() over (partition by ${score} ${order}) = 1)::double as ${score}`,
  );
}

/** Each criterion's score for a group of scored rows, as aggregates. */
export function criterionScores({ criteria }: ScoredRows): Sql {
  const scores = criteria.map(({ measure, score }) => {
    const whole = measure.kind === "mean" ? sql`count(*)` : measure.of;
    // Decimals add up the same in any order.
    return sql`coalesce(sum(${score}::decimal(18, 9))::double / greatest(1, ${whole}), 0)`;
  });
  return sql`[${joined(scores)}]`;
}

/** The quality of all the scored rows, or of some `rows` of them. */
export async function qualityOf({ db }: Bench, scored: ScoredRows, rows = scored.rows): Promise<Quality> {
  const [found] = await db.rows<{ size: number; scores: number[] }>(
    sql`select count(*)::double as size, ${criterionScores(scored)} as scores from ${rows}`,
  );
  const criteria = scored.criteria.map(({ name }, index) => ({
    name,
    weight: scored.weights[index] ?? 0,
    score: found?.scores[index] ?? 0,
  }));
  return {
    score: criteria.reduce((total, { weight, score }) => total + weight * score, 0),
    rows: found?.size ?? 0,
    criteria,
    consistencyRatio: scored.consistencyRatio,
    conflict: scored.conflict,
  };
}
