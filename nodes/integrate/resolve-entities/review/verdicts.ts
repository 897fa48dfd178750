import { UserError } from "@/core/errors";
import { columnNames, columnsOf, type Table } from "@/core/table";
import { count } from "@/core/words";
import { literalRows } from "@/engine/literal-rows";
import type { RunContext } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { labelOf, refuseUnclearLabels } from "../../labels";
import type { Verdict } from "../clusters/agglomerate";
import { pairQuestion } from "../questions";

type Context = Pick<RunContext, "db" | "tables" | "review" | "warn">;

const ANSWER_COLUMNS = columnsOf({ records: "STRUCT(source VARCHAR, key VARCHAR)[]", match: "BOOLEAN" });

/** The answers and labelled pairs that are about these records, in a fixed order. An answer overrules a label. */
export async function loadVerdicts(
  context: Context,
  labels: Table | undefined,
): Promise<{ verdicts: Verdict[]; skipped: Set<string> }> {
  const decisions = context.review.decisions(pairQuestion);
  const given = decisions.map(({ subject: { records }, answer }) => ({ records, match: answer?.match }));
  const answers = await context.db.rows<{ a: number; b: number; match: boolean | null }>(sql`
    select least(l.record, r.record) as a, greatest(l.record, r.record) as b, match
    from (${literalRows(ANSWER_COLUMNS, given)})
    join origins as l on l._source = records[1].source and l._key = records[1].key
    join origins as r on r._source = records[2].source and r._key = records[2].key
    where ${given.length > 0}`);
  const answered = answers.filter((answer): answer is Verdict => answer.match !== null);
  const overruled = new Set(answered.map(pairName));
  const labelled = labels ? await readLabels(context, labels) : [];
  const inOrder = (verdicts: Verdict[]): Verdict[] =>
    verdicts.sort((x, y) => x.a - y.a || x.b - y.b || Number(x.match) - Number(y.match));
  return {
    verdicts: [...inOrder(answered), ...inOrder(labelled.filter((label) => !overruled.has(pairName(label))))].filter(
      ({ a, b }) => a !== b,
    ),
    skipped: new Set(answers.filter(({ match }) => match === null).map(pairName)),
  };
}

export function pairName({ a, b }: { a: number; b: number }): string {
  return `${Math.min(a, b)} ${Math.max(a, b)}`;
}

async function readLabels({ db, tables, warn }: Context, labels: Table): Promise<Verdict[]> {
  const names = (side: string): Sql => {
    const source = columnNames(labels).includes(`${side}_source`)
      ? sql`and ${ident(side, "_source")} = ${ident("label", `${side}_source`)}::varchar`
      : sql``;
    return sql`left join origins as ${ident(side)} on ${ident(side, "_key")} = ${ident("label", `${side}_key`)}::varchar ${source}`;
  };
  await refuseUnclearLabels({ db, tables }, labels);
  const match = labelOf(sql`label.match`);
  const rows = await db.rows<{ a: number | null; b: number | null; match: boolean; readings: number }>(sql`
    select min("left".record) as a, min("right".record) as b, any_value(${match}) as match, count(*)::int as readings
    from ${tables.from(labels)} as label ${joined([names("left"), names("right")], " ")}
    where ${match} is not null
    group by label._source, label._key`);
  if (rows.some(({ readings }) => readings > 1)) {
    throw new UserError(
      'A labelled pair names a key that several sources have. Add the columns "left_source" and "right_source".',
    );
  }
  const found = rows.flatMap(({ a, b, match }) =>
    a === null || b === null ? [] : { a: Math.min(a, b), b: Math.max(a, b), match },
  );
  if (found.length < rows.length)
    warn(`Left out ${count(rows.length - found.length, "labelled pair")} whose records are not among the input.`);
  return found;
}
