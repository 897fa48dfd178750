import { messageOf, UserError } from "@/core/errors";
import { columnNames, freeName, isOrigin, KEY, SOURCE, type Table } from "@/core/table";
import { quotedList } from "@/core/words";
import type { Session } from "./session";
import { ident, joined, type Sql, sql } from "./sql";
import { keyFrom } from "./tables";
import type { UserSql } from "./user-sql";

/** In a schema of its own, so that it clashes with no input. */
const RESULT = ident("sluice", "query");

/**
 * A user's checked query over tables by name, as a SELECT that is yet to run; it gives `_source` and `_key` only if the
 * user's did. From here on the database can read nothing but these tables. Call it within `runUserSql`.
 */
export async function queryOver(
  { db, tables }: Pick<Session, "db" | "tables">,
  inputs: readonly Table[],
  query: UserSql,
  name: string,
): Promise<Sql> {
  const hidden = query.namesOrigin ? sql`` : sql`exclude (_source, _key)`;
  for (const table of inputs) {
    await db.run(sql`create view ${ident(table.name)} as select * ${hidden} from ${tables.from(table)}`);
  }
  await db.run(sql`create schema sluice`);
  await tables.confineTo(inputs);
  await db.run(sql`create view ${RESULT} as ${query.sql}`).catch((error: unknown) => {
    throw unknownTable(error, inputs) ?? error;
  });
  const given = (await db.describe(sql`from ${RESULT}`)).map((column) => column.name);
  return sql`select ${joined(resultColumns(given, inputs.flatMap(columnNames), name))} from ${RESULT}`;
}

/** DuckDB would suggest one of its own tables. A table is not always named after the node that gave it. */
function unknownTable(error: unknown, inputs: readonly Table[]): UserError | undefined {
  const [, name] = /^Catalog Error: Table with name "?(.+?)"? does not exist/.exec(messageOf(error)) ?? [];
  if (name === undefined) return undefined;
  const known =
    inputs.length > 0 ? `It can name ${quotedList(inputs.map((table) => table.name))}.` : "None is connected.";
  return new UserError(`The query names a table "${name}" that is not there. ${known}`);
}

/** What to store of the columns that a query gives. `known` are the columns of its inputs. */
function resultColumns(given: readonly string[], known: readonly string[], id: string): Sql[] {
  // DuckDB numbers the second `_key` of `select *, _key` or of a join.
  const kept = given.filter((name) => known.includes(name) || !/^(_source|_key)[_:]\d+$/.test(name));
  const visible = kept.filter((name) => !isOrigin(name.toLowerCase()));
  if (kept.length - visible.length < 2 || visible.length === 0) {
    return kept.map((name) =>
      visible.includes(name) ? ident(name) : sql`${ident(name)} as ${ident(freeName(name.slice(1), visible))}`,
    );
  }
  const cells = visible.map((name) => ident(name));
  return [
    ...cells,
    sql`coalesce(${ident(SOURCE)}::varchar, ${id}) as _source`,
    sql`coalesce(${ident(KEY)}::varchar, ${keyFrom(cells)}) as _key`,
  ];
}
