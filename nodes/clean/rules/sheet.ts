import { namesake } from "@/algorithms/namesake";
import { kindOf } from "@/core/column-kind";
import { UserError } from "@/core/errors";
import type { Table } from "@/core/table";
import { count } from "@/core/words";
import type { Database } from "@/engine/database";
import type { Session } from "@/engine/session";
import { ident, type Sql, sql } from "@/engine/sql";
import { fitted } from "../fitted";
import { Dictionary, Field } from "./field";

/**
 * A table in memory. Its rows are in the order of a hash of their origins, so nothing depends on the order that they
 * came in, and its first rows are a fair sample. The database's table `origins` gives each `row` its `_source` and `_key`.
 */
export interface Sheet {
  readonly rows: number;
  readonly fields: ReadonlyMap<string, Field>;
  readonly key?: string;
  readonly references: readonly Reference[];
}

/** The columns that a reference table shares with the sheet, under the sheet's names. */
export interface Reference {
  readonly name: string;
  readonly rows: number;
  readonly fields: ReadonlyMap<string, Field>;
}

const MOST_ROWS = 10_000_000;
const MOST_CELLS = 60_000_000;

type Reader = Pick<Session, "db" | "tables">;

export async function loadSheet(reader: Reader, table: Table, references: readonly Table[]): Promise<Sheet> {
  const { db, tables } = reader;
  const columns = table.columns.filter(({ type }) => kindOf(type) !== "other");
  checkSize(table, columns.length);
  await db.run(sql`
    create table origins as
    select (row_number() over (order by hash(_source, _key), _source, _key) - 1)::int as "row", _source, _key, position
    from (select _source, _key, row_number() over () as position from ${tables.from(table)})`);
  const rowAt = await readNumbers(db, sql`select "row" from origins order by position`, table.rows, Number);
  const fields = new Map<string, Field>();
  for (const { name, type } of columns) {
    const dictionary = new Dictionary();
    const stored = await readCodes(reader, table, ident(name), dictionary);
    const codes = new Int32Array(table.rows);
    for (let position = 0; position < codes.length; position++) codes[rowAt[position] ?? 0] = stored[position] ?? 0;
    fields.set(name, new Field(name, type, dictionary, codes));
  }
  const loaded: Reference[] = [];
  for (const reference of references) loaded.push(await loadReference(reader, reference, fields));
  return { rows: table.rows, fields, key: table.key, references: loaded };
}

async function loadReference(reader: Reader, table: Table, own: ReadonlyMap<string, Field>): Promise<Reference> {
  const pairs = [...own.values()].flatMap((field) => {
    const column = namesake(table.columns, field.name);
    return column ? { field, column } : [];
  });
  checkSize(table, pairs.length);
  const fields = new Map<string, Field>();
  for (const { field, column } of pairs) {
    const cell = fitted(sql`${ident(column.name)}::varchar`, field.type);
    const codes = await readCodes(reader, table, cell, field.dictionary);
    fields.set(field.name, new Field(field.name, field.type, field.dictionary, codes));
  }
  return { name: table.name, rows: table.rows, fields };
}

function checkSize({ name, rows }: Table, columns: number): void {
  if (rows <= MOST_ROWS && rows * columns <= MOST_CELLS) return;
  throw new UserError(
    `"${name}" has ${count(rows, "row")} of ${count(columns, "column")}, and rules work on up to ${count(MOST_ROWS, "row")} ` +
      `and ${count(MOST_CELLS, "cell")}. Select fewer columns or rows first.`,
  );
}

function readCodes({ db, tables }: Reader, table: Table, cell: Sql, dictionary: Dictionary): Promise<Int32Array> {
  const query = sql`select (${cell})::varchar from ${tables.from(table)}`;
  return readNumbers(db, query, table.rows, (text) => dictionary.codeOf(text as string | null));
}

/** A number for each of the `rows` values of a query with one column. */
export async function readNumbers(
  db: Database,
  query: Sql,
  rows: number,
  numberOf: (value: unknown) => number,
): Promise<Int32Array> {
  const numbers = new Int32Array(rows);
  let filled = 0;
  for await (const chunk of await db.connection.stream(query.text)) {
    const vector = chunk.getColumnVector(0);
    for (let at = 0; at < vector.itemCount; at++) numbers[filled++] = numberOf(vector.getItem(at));
  }
  return numbers.subarray(0, filled);
}

export function fieldOf({ fields }: Pick<Sheet, "fields">, name: string): Field {
  const field = fields.get(name);
  if (!field) throw new UserError(`Rules cannot be about "${name}": it holds neither text, numbers, dates nor times.`);
  return field;
}
