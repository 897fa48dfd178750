import type { Column } from "@/core/table";
import type { Session } from "../session";
import { ident, joined, type Sql, sql } from "../sql";

const MOST_DIGITS = 38;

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
  // With no room for a units digit, DuckDB would write .5, which is not JSON.
  const digits = Number(/^DECIMAL\((\d+),\1\)$/.exec(type)?.[1]);
  if (digits) return digits < MOST_DIGITS ? sql`${value}::decimal(${digits + 1}, ${digits})` : sql`${value}::varchar`;
  if (type.startsWith("TIMESTAMP")) return sql`regexp_replace(replace(${value}::varchar, ' ', 'T'), '\\+00$', 'Z')`;
  return value;
}
