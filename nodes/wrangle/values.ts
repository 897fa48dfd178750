import { kindOf } from "@/core/column-kind";
import { joined, type Sql, sql } from "@/engine/sql";

/** A value as it is compared: as text, whatever its case, the spaces around it and a final `.0`. An empty one is null. */
export function folded(value: Sql, type = "VARCHAR"): Sql {
  const text = sql`lower(trim((${value})::varchar))`;
  if (kindOf(type) !== "number" && type !== "VARCHAR") return text;
  const plain = sql`regexp_replace(${text}, '^(-?\\d+)\\.0+$|^(-?\\d+\\.\\d*[1-9])0+$', '\\1\\2')`;
  return sql`if((${value})::varchar like '%.%0', ${plain}, nullif(${text}, ''))`;
}

/** One value that stands for several, any of which may be null. */
export function fingerprint(values: readonly Sql[]): Sql {
  return sql`md5_number(concat_ws(chr(31), ${joined(values.map((value) => sql`coalesce(${value}, '')`))}))`;
}
