import { columnsOf, type RecordId } from "@/core/table";
import { literalRows } from "@/engine/literal-rows";
import { ident, joined, sql } from "@/engine/sql";
import { asText } from "../column-types";
import type { Evaluation } from "./against-truth";
import type { EvaluateContext } from "./members";
import { auditQuestion } from "./questions";

/** The normal quantile of a 95% interval. */
const Z = 1.96;
/** Draws are made with replacement, so more are made than the audit needs. */
const DRAWS_A_PAIR = 20;

type Drawn = { a: number; b: number; records: [RecordId, RecordId] };

/** Asks about a random sample of the found pairs. Only answers about the present sample count, so that it stays random. */
export async function audit(context: EvaluateContext): Promise<Evaluation> {
  const { review, warn } = context;
  const identity = (records: readonly RecordId[]): string =>
    JSON.stringify(records.map(({ source, key }) => JSON.stringify([source, key])).sort());
  const answers = new Map(
    review.decisions(auditQuestion).map(({ subject, answer }) => [identity(subject.records), answer]),
  );
  const sample = await drawPairs(context);
  const judged = sample.flatMap((pair) => {
    const answer = answers.get(identity(pair.records));
    return answer ? { ...pair, ...answer } : [];
  });
  const open = sample.filter(({ records }) => !answers.has(identity(records)));
  const asked = open.slice(0, review.questionsLeft);
  await askAbout(context, asked);

  if (sample.length > 0 && judged.length + asked.length === 0) {
    warn("There are no known answers and no pair has been audited, so there are no scores yet.");
  }
  const wrong = judged.filter(({ match }) => !match).map(({ a, b }) => ({ a, b }));
  const [found, right] = [judged.length, judged.length - wrong.length];
  const measured =
    found > 0
      ? { precision: right / found, interval: wilsonInterval(right, found) }
      : { precision: null, interval: null };
  return {
    report: { basis: "audit", ...measured, recall: null, f1: null, found, right, true: null, missed: null },
    errors: sql`select *, 'wrongly joined' as error from (${literalRows(columnsOf({ a: "INTEGER", b: "INTEGER" }), wrong)})`,
  };
}

/** Wilson's score interval, which stays honest for a small sample with no errors in it. */
export function wilsonInterval(successes: number, trials: number): [number, number] {
  const centre = (successes + Z ** 2 / 2) / (trials + Z ** 2);
  const margin = (Z * Math.sqrt((successes * (trials - successes)) / trials + Z ** 2 / 4)) / (trials + Z ** 2);
  return [Math.max(0, centre - margin), Math.min(1, centre + margin)];
}

/** Every found pair is equally likely: an entity is drawn in proportion to its pairs, and then two of its records. */
function drawPairs({ db, settings, seed }: EvaluateContext): Promise<Drawn[]> {
  return db.rows<Drawn>(sql`
    with entities as (
      select found, count(*) as size, size * (size - 1) as ordered_pairs from members
      where found is not null group by found having size > 1
    ),
    ranges as (select *, (sum(ordered_pairs) over (order by found) - ordered_pairs)::bigint as start from entities),
    draws as (
      select turn, (md5_number_lower(${`${seed}/`} || turn) % (select sum(ordered_pairs) from entities))::bigint as ticket
      from range(${settings.questions * DRAWS_A_PAIR}) as turns(turn)
    ),
    places as (
      select turn, found, (ticket - start) % size as first, (first + 1 + (ticket - start) // size) % size as second
      from draws asof join ranges on ticket >= start
    ),
    seated as (select *, row_number() over (partition by found order by r) - 1 as place from members semi join places using (found)),
    drawn as (
      select least(one.r, other.r) as a, greatest(one.r, other.r) as b, min(turn) as turn from places
      join seated as one on one.found = places.found and one.place = first
      join seated as other on other.found = places.found and other.place = second
      group by 1, 2
    )
    select a, b, [{source: one.source, key: one.key}, {source: other.source, key: other.key}] as records
    from drawn join members as one on one.r = a join members as other on other.r = b
    order by turn limit ${settings.questions}`);
}

async function askAbout(
  { db, tables, inputs, settings, review }: EvaluateContext,
  pairs: readonly Drawn[],
): Promise<void> {
  if (pairs.length === 0) return;
  const shown = inputs.records.columns.filter(({ name }) => name !== settings.entity && name !== settings.trueEntity);
  const rows = await db.rows<RecordId & { cells: (string | null)[] }>(sql`
    select _source as source, _key as key, [${joined(shown.map(({ name, type }) => asText(ident("record", name), type)))}]::varchar[] as cells
    from ${tables.from(inputs.records)} as record
    where _key in (${joined(pairs.flatMap(({ records }) => records.map(({ key }) => key)))})`);
  for (const { records } of pairs) {
    const subject = auditQuestion.subject.parse({ records });
    const [left, right] = subject.records.map(({ source, key }) =>
      rows.find((row) => row.source === source && row.key === key),
    );
    const cells = shown.map(({ name }, index) => ({
      column: name,
      left: left?.cells[index] ?? null,
      right: right?.cells[index] ?? null,
    }));
    review.ask(auditQuestion, { subject, detail: { cells }, suggestion: { match: true } });
  }
}
