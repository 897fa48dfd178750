import { decimalOf, isIntegerType } from "@/core/column-kind";
import { raw, type Sql, sql } from "@/engine/sql";

/** A text in a column's type, or null if the type cannot hold it. A cast alone would round 3.7 to 4. */
export function fitted(text: Sql, type: string): Sql {
  const cast = sql`try_cast(${text} as ${raw(type)})`;
  if (!isIntegerType(type) && !decimalOf(type)) return cast;
  return sql`if(try_cast(${text} as double) <> ${cast}::varchar::double, null, ${cast})`;
}
