import { join } from "node:path";
import { clamp } from "@/algorithms/odds";
import type { Column, Table } from "@/core/table";
import { count } from "@/core/words";
import type { Session } from "@/engine/session";
import { ident, joined, sql } from "@/engine/sql";
import { Store } from "@/engine/store";
import { like, Tables } from "@/engine/tables";
import { inferRole } from "@/nodes/integrate/resolve-entities/inspect";
import { placedRows } from "../results/selection";

const MOST_COLUMNS = 40;
const MOST_CELLS = 100_000;
const [FEWEST_ROWS, MOST_ROWS] = [2000, 10_000];
const STRETCHES = 10;
const MOST_TALLIED = 1000;

export interface SampledColumn extends Column {
  readonly filled: number;
  readonly distinct: number;
  /** The commonest values first, as text. */
  readonly tallies: readonly { readonly value: string; readonly count: number }[];
  readonly role: ReturnType<typeof inferRole>;
}

/** A bounded part of a table, stored as a table of its own so that the nodes' detectors can read it. */
export interface Sample {
  readonly session: Session;
  readonly table: Table;
  /** Without the key, which no node changes. */
  readonly columns: readonly SampledColumn[];
  /** A number of its rows in words, which say so if they are not counted in the whole table. */
  rows(amount: number): string;
}

/** All of a small table. Of a large one, stretches spread evenly, since Parquet can skip what lies between them. */
export async function takeSample(session: Session, whole: Table): Promise<Sample> {
  const { db, scratch } = session;
  const kept = whole.columns.slice(0, MOST_COLUMNS);
  const length = Math.floor(clamp(MOST_CELLS / kept.length, FEWEST_ROWS, MOST_ROWS) / STRETCHES);
  const cells = [
    ...kept.map(({ name }, place) => sql`${ident(`c${place}`)} as ${ident(name)}`),
    sql`${ident(`c${whole.columns.length}`)} as _source, ${ident(`c${whole.columns.length + 1}`)} as _key`,
  ];
  const all = sql`select ${joined(cells)} from ${placedRows(session, whole)} as placed`;
  const stretches = Array.from({ length: STRETCHES }, (_, index) => {
    const start = Math.floor((index * (whole.rows - length)) / (STRETCHES - 1));
    return sql`${all} where placed.position between ${start} and ${start + length - 1}`;
  });
  const isWhole = whole.rows <= length * STRETCHES;
  const artifacts = new Store(join(scratch, "sample"));
  const tables = new Tables(db, artifacts, scratch);
  const table = await tables.write(isWhole ? all : joined(stretches, " union all "), like(whole));
  const own = { db, tables, scratch, artifacts };

  const columns: SampledColumn[] = [];
  for (const column of table.columns) if (column.name !== whole.key) columns.push(await tally(own, table, column));
  const rows = (amount: number): string =>
    isWhole ? count(amount, "row") : `${amount.toLocaleString("en-US")} of ${count(table.rows, "sampled row")}`;
  return { session: own, table, columns, rows };
}

async function tally({ db, tables }: Session, table: Table, column: Column): Promise<SampledColumn> {
  const counted = await db.rows<{ value: string; count: number; filled: number; different: number }>(sql`
    select value, count, (sum(count) over ())::int as filled, (count(*) over ())::int as different
    from (select ${ident(column.name)}::varchar as value, count(*)::int as count from ${tables.from(table)} group by 1)
    where value is not null order by count desc, hash(value) limit ${MOST_TALLIED}`);
  const { filled = 0, different: distinct = 0 } = counted[0] ?? {};
  const tallies = counted.map(({ value, count }) => ({ value, count }));
  const cells = tallies.flatMap(({ value, count }) => Array<string>(Math.min(count, 20)).fill(value));
  return { ...column, filled, distinct, tallies, role: inferRole(column.name, cells) };
}
