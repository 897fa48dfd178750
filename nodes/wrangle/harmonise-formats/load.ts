import { grouped } from "@/algorithms/grouping";
import { namesake } from "@/algorithms/namesake";
import { UserError } from "@/core/errors";
import type { Column, Table } from "@/core/table";
import type { RunContext } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { asText } from "../../integrate/column-types";
import type { harmoniseFormats } from "./spec";

export type Context = RunContext<typeof harmoniseFormats.inputs, { leastExamples: number; leastValidation: number }>;

/** A column, and the target column that it stands for. */
export interface Tie extends Column {
  readonly target: string;
  /** A sample of its cells, row by row as in the other ties of its table. Null is the empty text. */
  readonly values: readonly string[];
}

export interface Tied {
  readonly table: Table;
  readonly ties: readonly Tie[];
}

type Unread = { table: Table; ties: Omit<Tie, "values">[] };
type Match = { source: string; column: string; target: string };

const SAMPLED_ROWS = { inAll: 300_000, leastOfEach: 400, mostOfEach: 50_000 };
const MOST_CONTEXT_ROWS = 200_000;
const TABLES_A_QUERY = 100;

export function textOf({ name, type }: Column): Sql {
  return asText(ident(name), type);
}

/**
 * Samples of the sources, and of the data context: the target first, then the reference tables. It leaves all the
 * sources' matched cells in the table `source_rows (source, _source, _key, cells)`.
 */
export async function load(context: Context): Promise<{ sources: Tied[]; known: Tied[] }> {
  const { db, tables, inputs } = context;
  const matches = grouped(
    await db.rows<Match>(sql`
      select distinct source::varchar as source, source_column::varchar as "column", target_column::varchar as target
      from ${tables.from(inputs.matches)} where target_column is not null order by all`),
    ({ source }) => source,
  );
  const matched = (table: Table): Unread => ({
    table,
    ties: tiesOf(table, matches.get(table.name) ?? [], inputs.target),
  });
  const sources = await readSources(context, inputs.sources.map(matched));
  const known = [await readContext(context, byName(inputs.target, inputs.target))];
  for (const table of inputs.reference) {
    known.push(await readContext(context, matches.has(table.name) ? matched(table) : byName(table, inputs.target)));
  }
  for (const { table, ties } of known.slice(1)) {
    if (ties.length === 0)
      context.warn(
        `The reference table "${table.name}" is not used: none of its columns is matched to the target, or has the name of a target column.`,
      );
  }
  return { sources, known };
}

function tiesOf(table: Table, matches: readonly Match[], targetTable: Table): Unread["ties"] {
  return matches.map(({ column: wanted, target }) => {
    const column = table.columns.find(({ name }) => name === wanted);
    if (!column) throw new UserError(`The matches name a column "${wanted}", which "${table.name}" does not have.`);
    if (!targetTable.columns.some(({ name }) => name === target))
      throw new UserError(`The matches name a column "${target}", which the target does not have.`);
    return { ...column, target };
  });
}

function byName(table: Table, target: Table): Unread {
  const ties = target.columns.flatMap(({ name: wanted }) => {
    const column = namesake(table.columns, wanted);
    return column ? { ...column, target: wanted } : [];
  });
  return { table, ties };
}

function cellsOf({ ties }: Unread): Sql {
  return sql`[${joined(ties.map(textOf))}]::varchar[]`;
}

function withValues({ table, ties }: Unread, json = "[]"): Tied {
  const rows: (string | null)[][] = JSON.parse(json);
  return { table, ties: ties.map((tie, index) => ({ ...tie, values: rows.map((cells) => cells[index] ?? "") })) };
}

async function readSources({ db, tables }: Context, sources: readonly Unread[]): Promise<Tied[]> {
  await db.run(sql`create table source_rows (source int, _source varchar, _key varchar, cells varchar[])`);
  const selects = sources.flatMap((source, index) =>
    source.ties.length > 0
      ? sql`select ${index}, _source, _key, ${cellsOf(source)} from ${tables.from(source.table)}`
      : [],
  );
  for (let first = 0; first < selects.length; first += TABLES_A_QUERY) {
    await db.run(sql`insert into source_rows ${joined(selects.slice(first, first + TABLES_A_QUERY), " union all ")}`);
  }
  const { inAll, leastOfEach, mostOfEach } = SAMPLED_ROWS;
  const most = Math.min(mostOfEach, Math.max(leastOfEach, Math.floor(inAll / sources.length)));
  const samples = await db.rows<{ source: number; json: string }>(sql`
    select source, to_json(arg_min(cells, hash(_source, _key), ${most}))::varchar as json from source_rows group by source`);
  const bySource = new Map(samples.map(({ source, json }) => [source, json]));
  return sources.map((source, index) => withValues(source, bySource.get(index)));
}

async function readContext({ db, tables }: Context, unread: Unread): Promise<Tied> {
  const { table, ties } = unread;
  if (ties.length === 0) return withValues(unread);
  // Of a very large table, the rows that share most cells with the sources.
  const isShared = ties.map(
    (tie) => sql`coalesce(${textOf(tie)} in (select unnest(cells) from source_rows), false)::int`,
  );
  const preference = table.rows > MOST_CONTEXT_ROWS ? sql`${joined(isShared, " + ")} desc,` : sql``;
  const [read] = await db.rows<{ json: string | null }>(sql`
    select to_json(list(cells order by turn))::varchar as json
    from (
      select ${cellsOf(unread)} as cells, hash(_source, _key) as turn from ${tables.from(table)}
      order by ${preference} turn limit ${MOST_CONTEXT_ROWS}
    )`);
  return withValues(unread, read?.json ?? undefined);
}
