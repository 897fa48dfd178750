import type { Column } from "@/core/table";
import type { Database } from "@/engine/database";
import { joined, type Sql, sql } from "@/engine/sql";

/** For each database, the types of the expressions over cells of text that it has been asked about. */
const learned = new WeakMap<Database, Map<string, string>>();

/**
 * The columns that these expressions make of `rows`, whose cells must all be text. The small files of a folder repeat a
 * few expressions, and asking for their types costs half of what writing such a table does.
 */
export async function columnTypes(
  columns: readonly { readonly name: string; readonly value: Sql }[],
  rows: Sql,
  db: Database,
): Promise<Column[]> {
  const types = learned.get(db) ?? new Map<string, string>();
  learned.set(db, types);
  const unknown = columns.map(({ value }) => value).filter(({ text }) => !types.has(text));
  if (unknown.length > 0) {
    const described = await db.describe(sql`select ${joined(unknown)} from ${rows}`);
    for (const [place, { text }] of unknown.entries()) types.set(text, (described[place] as Column).type);
  }
  return columns.map(({ name, value }) => ({ name, type: types.get(value.text) as string }));
}
