import { UserError } from "@/core/errors";
import { columnNames, type Table } from "@/core/table";
import { count } from "@/core/words";
import type { RunContext } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import type { Verdict } from "../clusters/agglomerate";
import { pairQuestion } from "../questions";
import { textRows } from "../records/origins";

type Context = Pick<RunContext, "db" | "tables" | "review" | "warn">;

const YES = ["1", "1.0", "true", "t", "yes", "y", "match"];
const NO = ["0", "0.0", "false", "f", "no", "n", "no match"];

/** The answers and labelled pairs that are about these records, in a fixed order. An answer overrules a label. */
export async function loadVerdicts(
  context: Context,
  labels: Table | undefined,
): Promise<{ verdicts: Verdict[]; skipped: Set<string> }> {
  const decisions = context.review.decisions(pairQuestion);
  const rows = decisions.map(
    ({
      subject: {
        records: [a, b],
      },
      answer,
    }) => [a.source, a.key, b.source, b.key, String(answer?.match)],
  );
  const answers =
    rows.length === 0
      ? []
      : await context.db.rows<{ a: number; b: number; match: boolean | null }>(sql`
    select least(l.record, r.record) as a, greatest(l.record, r.record) as b, try_cast(cells[5] as boolean) as match
    from ${textRows(rows)}
    join origins as l on l._source = cells[1] and l._key = cells[2]
    join origins as r on r._source = cells[3] and r._key = cells[4]`);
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
  const rows = await db.rows<{ a: number | null; b: number | null; said: string; readings: number }>(sql`
    select min("left".record) as a, min("right".record) as b, lower(trim(any_value(label.match)::varchar)) as said, count(*)::int as readings
    from ${tables.from(labels)} as label ${joined([names("left"), names("right")], " ")}
    where label.match is not null
    group by label._source, label._key order by said`);
  const unclear = rows.find(({ said }) => !YES.includes(said) && !NO.includes(said));
  if (unclear)
    throw new UserError(
      `A labelled pair has "${unclear.said}" in its column "match". Write true or false, yes or no, or 1 or 0.`,
    );
  if (rows.some(({ readings }) => readings > 1)) {
    throw new UserError(
      'A labelled pair names a key that several sources have. Add the columns "left_source" and "right_source".',
    );
  }
  const found = rows.flatMap(({ a, b, said }) =>
    a === null || b === null ? [] : { a: Math.min(a, b), b: Math.max(a, b), match: YES.includes(said) },
  );
  if (found.length < rows.length)
    warn(`Left out ${count(rows.length - found.length, "labelled pair")} whose records are not among the input.`);
  return found;
}
