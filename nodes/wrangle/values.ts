import { kindOf } from "@/core/column-kind";
import { columnNames, type Table } from "@/core/table";
import { joined, type Sql, sql } from "@/engine/sql";

/**
 * A value as it is compared: as text, whatever its case and the spaces around it. An empty one is null. Only a number
 * loses the zeros that end its fraction, for version 1.10 is not version 1.1.
 */
export function folded(value: Sql, isNumber: boolean): Sql {
  const text = sql`nullif(lower(trim((${value})::varchar)), '')`;
  if (!isNumber) return text;
  const plain = sql`regexp_replace(${text}, '^(-?\\d+)\\.0+$|^(-?\\d+\\.\\d*[1-9])0+$', '\\1\\2')`;
  return sql`if((${value})::varchar like '%.%0%', ${plain}, ${text})`;
}

/** The columns that hold numbers, going by their own type or by that of a namesake in one of `others`. */
export function numberColumns(table: Table, others: readonly (Table | undefined)[]): ReadonlySet<string> {
  const numbers = [table, ...others]
    .flatMap((each) => each?.columns ?? [])
    .flatMap(({ name, type }) => (kindOf(type) === "number" ? name.toLowerCase() : []));
  return new Set(columnNames(table).filter((name) => numbers.includes(name.toLowerCase())));
}

/** One value that stands for several, any of which may be null. */
export function fingerprint(values: readonly Sql[]): Sql {
  return sql`md5_number(concat_ws(chr(31), ${joined(values.map((value) => sql`coalesce(${value}, '')`))}))`;
}
