import { columnNames, freeName, isOrigin, KEY, SOURCE } from "@/core/table";
import { defineRunner } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { keyFrom } from "@/engine/tables";
import { checkQuery, runUserSql } from "@/engine/user-sql";
import { sqlNode } from "./spec";

/** In a schema of its own, so that it clashes with no input. */
const RESULT = ident("sluice", "query");

export const runner = defineRunner(sqlNode, {
  async run({ id, db, tables, inputs, settings }) {
    const query = await checkQuery(db, settings.query);
    const hidden = query.namesOrigin ? sql`` : sql`exclude (_source, _key)`;
    for (const table of inputs.tables) {
      await db.run(sql`create view ${ident(table.name)} as select * ${hidden} from ${tables.from(table)}`);
    }
    await db.run(sql`create schema sluice`);
    await tables.confineTo(inputs.tables);

    const table = await runUserSql(
      db,
      "The query",
      async () => {
        await db.run(sql`create view ${RESULT} as ${query.sql}`);
        const given = (await db.describe(sql`from ${RESULT}`)).map((column) => column.name);
        const columns = resultColumns(given, inputs.tables.flatMap(columnNames), id);
        return tables.write(sql`select ${joined(columns)} from ${RESULT}`, {
          name: id,
          sort: !query.ordered,
          keysRepeat: true,
        });
      },
      settings.timeLimit,
    );
    return { outputs: { table }, volatile: query.volatile };
  },
});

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
