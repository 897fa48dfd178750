import { UserError } from "@/core/errors";
import { isOrigin, type Table } from "@/core/table";
import type { ZoneDefinition } from "@/core/zones";
import { applyRule } from "../rules/apply";
import { type Relation, relationOf } from "../rules/relation";
import type { Session } from "../session";
import { ident, sql } from "../sql";
import { queryOver } from "../table-query";
import { keyFrom } from "../tables";
import { checkQuery, runUserSql } from "../user-sql";

/**
 * A zone's rows as one query, with nothing computed yet. A definition with a query confines the database, so give it
 * one of its own. `repeatable` fixes the order of a query that states none.
 */
export async function zoneRelation(
  session: Session,
  name: string,
  { tables, query, rules }: ZoneDefinition,
  { repeatable = false } = {},
): Promise<Relation> {
  const [first] = tables;
  if (!first) throw new UserError("No table arrived.");
  let relation =
    query === undefined ? relationOf(session, first) : await queried(session, name, tables, query, repeatable);
  for (const [index, rule] of rules.entries()) {
    relation = await applyRule(session.db, `rule_${index + 1}`, rule, [relation]);
  }
  return relation;
}

/** A zone's rows as a stored table of its name. */
export async function zoneTable(session: Session, name: string, definition: ZoneDefinition): Promise<Table> {
  const { tables, query, rules } = definition;
  const [first] = tables;
  if (first && query === undefined && rules.length === 0) return { ...first, name };
  const { rows } = await zoneRelation(session, name, definition, { repeatable: true });
  const keepsKey = query === undefined && rules.every(({ type, into }) => type !== "procedure" && into !== first?.key);
  const options = { name, key: keepsKey ? first?.key : undefined, keysRepeat: query !== undefined };
  return runUserSql(session.db, `The zone "${name}"`, () => session.tables.write(sql`from ${rows}`, options));
}

/** Whether the rows depend on the clock or on chance. */
export async function isVolatile({ db }: Session, { query }: ZoneDefinition): Promise<boolean> {
  return query !== undefined && (await checkQuery(db, query)).volatile;
}

async function queried(
  session: Session,
  name: string,
  tables: readonly Table[],
  text: string,
  repeatable: boolean,
): Promise<Relation> {
  const query = await checkQuery(session.db, text);
  return runUserSql(session.db, "The query", async () => {
    const select = await queryOver(session, tables, query, name);
    const given = await session.db.describe(select);
    const columns = given.filter((column) => !isOrigin(column.name));
    const key = keyFrom(columns.map((column) => ident(column.name)));
    const origin = given.length > columns.length ? sql`` : sql`, ${name} as _source, ${key} as _key`;
    const order = repeatable && !query.ordered ? sql`order by all` : sql``;
    return { rows: sql`(select * ${origin} from (${select}) ${order})`, columns };
  });
}
