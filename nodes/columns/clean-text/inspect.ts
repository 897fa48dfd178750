import type { Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { ident, sql } from "@/engine/sql";
import { cleanTextSettings } from "./settings";
import { cleaningSteps } from "./steps";

/** How many of a column's cells the node would tidy by default. Those that it would only empty are not counted. */
export function countUntidy({ db, tables }: Session, table: Table, column: string): Promise<number> {
  const tidy = cleaningSteps(cleanTextSettings.parse({})).reduce((text, step) => step.apply(text), ident(column));
  const mayBeUntidy = sql`regexp_matches(${ident(column)}, '^ | $|  |[^ -~]')`;
  return db.number(
    sql`select count(*) filter (${ident(column)} <> ${tidy}) from ${tables.from(table)} where ${mayBeUntidy}`,
  );
}
