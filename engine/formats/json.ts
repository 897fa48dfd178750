import type { Column } from "@/core/table";
import type { Session } from "../session";
import { ident, joined, type Sql, sql } from "../sql";

/** One object a row, with nulls: in an array, or one to a line. */
export async function writeJson(
  { db }: Session,
  rows: Sql,
  columns: readonly Column[],
  file: string,
  shape: "array" | "lines",
): Promise<void> {
  const cells = columns.map((column) => sql`${jsonValue(column)} as ${ident(column.name)}`);
  await db.run(sql`
    copy (select ${joined(cells)} from ${rows})
    to ${file} (format json, array ${shape === "array"}, compression uncompressed, use_tmp_file false)`);
}

function jsonValue({ name, type }: Column): Sql {
  const value = ident(name);
  // JSON has no NaN or infinity.
  if (type === "DOUBLE" || type === "FLOAT") return sql`if(isfinite(${value}), ${value}, null)`;
  // By way of text, because a double would round it.
  if (type.startsWith("DECIMAL")) return sql`regexp_replace(${value}::varchar, '^(-?)\\.', '\\10.')::json`;
  if (type.startsWith("TIMESTAMP")) return sql`regexp_replace(replace(${value}::varchar, ' ', 'T'), '\\+00$', 'Z')`;
  return value;
}
