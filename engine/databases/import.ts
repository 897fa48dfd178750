import type { DuckDBAppender } from "@duckdb/node-api";
import { UserError } from "@/core/errors";
import { freeName, type Table } from "@/core/table";
import { count, quotedList } from "@/core/words";
import type { Database } from "../database";
import type { Workbench } from "../runner";
import { ident, idents, joined, raw, type Sql, sql } from "../sql";
import { keyFrom } from "../tables";
import { ANY_DECIMAL, type Remote, type ResultColumn } from "./remote";
import { spells } from "./spellings";

export interface ImportRequest {
  readonly name: string;
  readonly query: string;
  /** The column that the user named as the key. */
  readonly key?: string;
  readonly primaryKey: readonly string[];
  /** For a table, whose rows come in no fixed order. */
  readonly sort: boolean;
}

type Bench = Workbench & { warn(message: string): void };

/** Streams a query's rows into the store. */
export async function importQuery(bench: Bench, remote: Remote, request: ImportRequest): Promise<Table> {
  const { db, tables } = bench;
  const { name } = request;
  const columns = await stage(bench, remote, request);
  const names: string[] = [];
  const cells: Sql[] = [];
  for (const [index, column] of columns.entries()) {
    const own = freeName(column.name || `column ${index + 1}`, names);
    if (own !== column.name) bench.warn(`In "${name}", the column "${column.name}" is called "${own}" here.`);
    names.push(own);
    const text = ident(`c${index}`);
    const type = await exactType(db, text, column);
    if (!type)
      bench.warn(`In "${name}", "${own}" was read as text, because no other type holds all its values exactly.`);
    cells.push(
      sql`${type === "BLOB" ? sql`unhex(${text})` : sql`${text}::${raw(type ?? "VARCHAR")}`} as ${ident(own)}`,
    );
  }

  const rows = sql`(select ${joined(cells)} from staged)`;
  const keys = await keyColumns(db, rows, names, request);
  const [key] = keys.length === 1 ? keys : [];
  const identity = key ? ident(key) : keyFrom(keys.map((column) => ident(column)));
  const origin = keys.length > 0 ? sql`, ${name} as _source, ${identity} as _key` : sql``;
  const order = request.sort && keys.length > 0 ? sql`order by ${idents(keys)}` : sql``;
  const table = await tables.write(sql`select * ${origin} from ${rows} ${order}`, {
    name,
    key,
    sort: request.sort && keys.length === 0,
  });
  await db.run(sql`drop table staged`);
  return table;
}

/** Makes the table `staged`, of text columns `c0`, `c1` and so on. */
async function stage(
  { db, signal, progress }: Bench,
  remote: Remote,
  { name, query }: ImportRequest,
): Promise<ResultColumn[]> {
  let appender: DuckDBAppender | undefined;
  let taken = 0;
  return remote
    .read(query, async (rows, width) => {
      signal.throwIfAborted();
      appender ??= await createStaged(db, width);
      for (const row of rows) {
        for (const text of row) {
          if (text === null) appender.appendNull();
          else appender.appendVarchar(text);
        }
        appender.endRow();
      }
      taken += rows.length;
      progress(`Read ${count(taken, "row")} of "${name}".`);
    })
    .finally(() => appender?.closeSync());
}

async function createStaged(db: Database, width: number): Promise<DuckDBAppender> {
  if (width === 0) throw new UserError("There are no columns to read.");
  const columns = Array.from({ length: width }, (_, index) => sql`${ident(`c${index}`)} varchar`);
  await db.run(sql`create table staged (${joined(columns)})`);
  return db.connection.createAppender("staged");
}

async function exactType(db: Database, text: Sql, { types }: ResultColumn): Promise<string | undefined> {
  for (const candidate of types) {
    if (candidate === "VARCHAR") return candidate;
    const type = candidate === ANY_DECIMAL ? await decimalFor(db, text) : candidate;
    const misfits = sql`select count(*) from staged where ${text} is not null and not ${spells(text, type)}`;
    if ((await db.number(misfits)) === 0) return type;
  }
  return undefined;
}

async function decimalFor(db: Database, text: Sql): Promise<string> {
  const scale = await db.number(sql`select coalesce(max(length(split_part(${text}, '.', 2))), 0) from staged`);
  return `DECIMAL(38,${Math.min(scale, 38)})`;
}

/** The declared key, which must be sound; or else the primary key, if it is. */
async function keyColumns(
  db: Database,
  rows: Sql,
  names: readonly string[],
  { name, key, primaryKey }: ImportRequest,
): Promise<readonly string[]> {
  if (key && !names.includes(key))
    throw new UserError(`"${name}" has no column "${key}" to be its key. It has ${quotedList(names)}.`);
  const keys = key ? [key] : primaryKey;
  if (keys.length === 0 || !keys.every((column) => names.includes(column))) return [];
  const value = sql`concat_ws(', ', ${idents(keys)})`;
  const [fault] = await db.rows<{ value: string }>(
    sql`select ${value} as value from ${rows} group by ${idents(keys)} having count(*) > 1 or trim(${value}) = '' order by 1 limit 1`,
  );
  if (!fault) return keys;
  if (!key) return [];
  const what = fault.value.trim() ? `holds "${fault.value}" more than once` : "has a blank value";
  throw new UserError(`The key column "${key}" of "${name}" ${what}. Choose another key, or none.`);
}
