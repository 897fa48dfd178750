import { UserError } from "@/core/errors";
import type { Database } from "@/engine/database";
import { type Sql, sql } from "@/engine/sql";
import { matches, type Spelling } from "../../read/typing/spelling";

/** A column's different values: the relation `rows` has them, trimmed, in its column `text`. */
export interface Values {
  readonly db: Database;
  readonly rows: Sql;
  readonly column: string;
  warn(message: string): void;
}

/** Null unless the text is so spelled. */
export function readAs(spelling: Spelling, text: Sql): Sql {
  return sql`case when ${matches(text, spelling.pattern)} then ${spelling.read(text)} end`;
}

/** The one of two spellings that the values bear out. Refuses if they bear out both, or neither where it matters. */
export async function chooseRival(
  { db, rows, column }: Values,
  text: Sql,
  first: Spelling,
  second: Spelling,
): Promise<Spelling> {
  const [{ onlyFirst, onlySecond, either } = {}] = await db.rows<Record<string, string | null>>(sql`
    select min(text) filter (a is not null and b is null) as "onlyFirst",
      min(text) filter (a is null and b is not null) as "onlySecond", min(text) filter (a <> b) as either
    from (select text, ${readAs(first, text)} as a, ${readAs(second, text)} as b from ${rows})`);
  const [one, other] = [first, second].map(({ choice }) => choice?.label.toLowerCase());
  const remedy = `Set "${Object.keys(first.choice?.setting ?? {}).join()}" for this column.`;
  if (onlyFirst && onlySecond) {
    throw new UserError(`"${column}" has both "${onlyFirst}" (${one}) and "${onlySecond}" (${other}). ${remedy}`);
  }
  if (either && !onlyFirst && !onlySecond) {
    throw new UserError(`In "${column}", "${either}" can be read in two ways: ${one} or ${other}. ${remedy}`);
  }
  return onlySecond ? second : first;
}
