import { join } from "node:path";
import { shared } from "@/algorithms/shared-arrays";
import type { Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { namedColumns, type Settings } from "../settings";
import type { Crew } from "../work/crew";
import { LONGEST } from "./normalise";
import { withoutPlaceholders } from "./placeholders";
import type { FieldPlan, Records, Source } from "./records";
import { comparisonFor, inferRole } from "./roles";

const CELLS_SAMPLED = 2000;
/** Of a wider table, the columns with the most to tell are compared. The cost grows with the square of their number. */
const MOST_FIELDS = 40;
const ROW_NUMBER = /^(id|index|(row|record|rec)[ _]?(id|no|number)?)$/i;

/** The rows of all the tables, one after another. */
export function stacked({ tables }: Pick<Session, "tables">, inputs: readonly Table[]): Sql {
  const selects = inputs.map((table) => sql`select * from ${tables.from(table)}`);
  return sql`(${joined(selects, " union all by name ")})`;
}

/** Where the records stand in the stored tables. */
export interface Numbering {
  readonly recordOfRow: Int32Array;
  readonly sources: readonly Source[];
}

/** Numbers the records by source and key, into the table `origins (record, position, _source, _key)`. */
export async function numberRecords({ db }: Session, rows: Sql, duplicateFree: readonly string[]): Promise<Numbering> {
  await db.run(sql`
    create or replace temp table origins as
    select (row_number() over () - 1)::int as record, *
    from (from (select (row_number() over () - 1)::int as position, _source, _key from ${rows}) order by _source, _key)`);
  const spans = await db.rows<{ name: string; from: number; to: number }>(sql`
    select _source as name, min(record) as "from", max(record) + 1 as "to" from origins group by all order by 2`);
  const recordOfRow = shared(Int32Array, spans.at(-1)?.to ?? 0);
  const result = await db.connection.run("select position from origins");
  for (let record = 0, index = 0; index < result.chunkCount; index++) {
    const positions = result.getChunk(index).getColumnVector(0);
    for (let row = 0; row < positions.itemCount; row++) recordOfRow[positions.getItem(row) as number] = record++;
  }
  return {
    recordOfRow,
    sources: spans.map((span) => {
      const declared = duplicateFree.includes(span.name);
      return { ...span, duplicateFree: declared, distinct: declared };
    }),
  };
}

/** Works out what each column holds and how to compare it, unless the settings say. */
export async function planFields(
  { db }: Session,
  rows: Sql,
  { columns, count }: { columns: readonly string[]; count: number },
  settings: Settings,
): Promise<FieldPlan[]> {
  if (columns.length === 0) return [];
  const named = namedColumns(settings);
  const cells = joined(columns.map((column) => sql`trim(left(${ident(column)}::varchar, ${LONGEST}))`));
  const sample = await db.rows<{ cells: (string | null)[] }>(sql`
    select [${cells}] as cells from ${rows}
    where hash(_source, _key) % ${Math.max(1, Math.round(count / CELLS_SAMPLED))} = 0 order by _source, _key`);
  const plans = columns.flatMap((column, index) => {
    const { role: chosenRole = "auto", comparison = "auto" } =
      settings.columns.findLast((choice) => choice.column === column) ?? {};
    if (chosenRole === "ignore") return [];
    const filled = sample.flatMap((row) => row.cells[index] || []);
    const role = chosenRole === "auto" ? inferRole(column, filled) : chosenRole;
    const plan = { column, role, comparison: comparison === "auto" ? comparisonFor(role, filled) : comparison };
    return [
      { plan, worth: named.includes(column) ? Number.MAX_VALUE : filled.length * Math.log(new Set(filled).size + 1) },
    ];
  });
  const kept = new Set(
    plans.toSorted((a, b) => b.worth - a.worth).slice(0, Math.max(MOST_FIELDS, new Set(named).size)),
  );
  return plans.filter((entry) => kept.has(entry)).map(({ plan }) => plan);
}

/** Encodes the planned columns, each on a thread while the next is being read. Empty columns and row numbers are left out. */
export async function loadRecords(
  { db, scratch }: Session,
  rows: Sql,
  { recordOfRow, sources }: Numbering,
  plans: readonly FieldPlan[],
  crew: Crew,
): Promise<Records> {
  let reading = Promise.resolve();
  const columns = plans.map(async (plan, index) => {
    const file = join(scratch, `column-${index}.txt`);
    const cell = sql`replace(${ident(plan.column)}::varchar, chr(10), ' ')`;
    reading = reading.then(() =>
      db.run(sql`copy (select ${cell} from ${rows}) to ${file} (format csv, header false, quote '', escape '')`),
    );
    await reading;
    return { ...plan, ...(await crew.run("encodeColumn", { plan, file, recordOfRow })) };
  });
  const fields = withoutPlaceholders(await Promise.all(columns)).filter(
    ({ column, filled, counts }) => filled > 0 && !(ROW_NUMBER.test(column) && counts.length > filled),
  );
  const sourceOf = shared(Int32Array, recordOfRow.length);
  for (const [index, { from, to }] of sources.entries()) sourceOf.fill(index, from, to);
  return { count: recordOfRow.length, fields, sources, sourceOf };
}
