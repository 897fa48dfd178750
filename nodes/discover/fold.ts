import { type Sql, sql } from "@/engine/sql";

const MAY_CHANGE = /[0\s]/;

/** A key without what people vary: letter case, spaces, leading zeros and a `.0`. ` Ab-007` and `AB-7` fold alike. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (!MAY_CHANGE.test(lower)) return lower;
  return lower.replace(/(^|[^\d.])0+(\d)|\.0+ *$/g, "$1$2").replace(/[ \t\r\n\u00a0]/g, "");
}

/** `fold`, in SQL. A blank is null, so that it joins nothing. */
export function folded(value: Sql): Sql {
  const unpadded = sql`regexp_replace(lower(${value}::varchar), '(^|[^\\d.])0+(\\d)|\\.0+ *$', '\\1\\2', 'g')`;
  return sql`nullif(regexp_replace(${unpadded}, '[ \\t\\r\\n\\x{a0}]', '', 'g'), '')`;
}

/** A folded value without a prefix, if it has it. */
export function unprefixed(value: Sql, prefix: string): Sql {
  if (prefix === "") return folded(value);
  return sql`if(starts_with(${folded(value)}, ${prefix}), substr(${folded(value)}, ${[...prefix].length + 1}), ${folded(value)})`;
}
