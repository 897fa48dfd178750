import { decimalOf, isFloatType, isIntegerType } from "@/core/column-kind";
import { ANY_DECIMAL, type Dialect } from "../remote";
import { STANDARD_SQL } from "../standard-sql";

const { quote } = STANDARD_SQL;
const DIGITS_OF_A_DOUBLE = 15;
const ZONED = "TIMESTAMP WITH TIME ZONE";

export const sqliteDialect: Dialect = {
  ...STANDARD_SQL,
  longestName: Number.POSITIVE_INFINITY,
  columnType(type, keys) {
    const decimal = type === "UBIGINT" ? { width: 20, scale: 0 } : decimalOf(type);
    // SQLite keeps a decimal as a double, unless the word "text" is in its type's name.
    if (decimal)
      return `decimal${decimal.width > DIGITS_OF_A_DOUBLE ? "_text" : ""}(${decimal.width},${decimal.scale})`;
    // An `integer` primary key would be the row id.
    if (isIntegerType(type)) return keys > 0 ? "bigint" : "integer";
    if (isFloatType(type)) return "real";
    if (type === ZONED) return "timestamptz";
    return ["BOOLEAN", "DATE", "TIME", "TIMESTAMP", "BLOB"].includes(type) ? type.toLowerCase() : "text";
  },
  copiesKeepCollation: false,
  restoring: "",
  rowHash: (cells) => `sluice_hash(${cells.join(", ")})`,
  hashSum: (hash) => `sluice_sum(${hash})`,
  emptyCopy({ table, name, query, temporary, index }) {
    const columns = index.map((column) => quote(column.name)).join(", ");
    return [
      `create ${temporary ? "temporary" : ""} table ${table} as ${query} limit 0`,
      ...(columns ? [`create index ${quote(`${name}_key`)} on ${quote(name)} (${columns})`] : []),
    ];
  },
  // SQLite keeps no comments. Its foreign keys may spell names in another case, or leave a primary key unnamed.
  declarations: () => `
    with tables as (select name from sqlite_schema where type = 'table' and sql not like 'create virtual%')
    select t.name, 'primary', '', c.name, null, null, c.pk from tables as t, pragma_table_info(t.name) as c where c.pk > 0
    union all
    select t.name, 'unique', i.name, c.name, null, null, c.seqno
    from tables as t, pragma_index_list(t.name) as i, pragma_index_info(i.name) as c
    where i."unique" and i.origin <> 'pk' and not i.partial
    union all
    select t.name, 'foreign', f.id, f."from", parent.name, c.name, f.seq
    from tables as t, pragma_foreign_key_list(t.name) as f
      join tables as parent on parent.name = f."table" collate nocase
      join pragma_table_info(parent.name) as c on coalesce(c.name = f."to" collate nocase, c.pk = f.seq + 1)
    order by 1, 2, 3, 7`,
};

/** What a declared type means, by SQLite's rules of affinity and by the usual names for dates and truth values. */
export function duckdbType(declared: string): string | undefined {
  const rules: [RegExp, string][] = [
    [/^decimal_text/i, ANY_DECIMAL],
    [/int/i, "BIGINT"],
    [/char|clob|text/i, "VARCHAR"],
    [/blob/i, "BLOB"],
    [/real|floa|doub|^dec|^num/i, "DOUBLE"],
    [/^bool/i, "BOOLEAN"],
    [/^timestamptz|with time zone/i, ZONED],
    [/^datetime|^timestamp/i, "TIMESTAMP"],
    [/^date$/i, "DATE"],
    [/^time$/i, "TIME"],
  ];
  return rules.find(([pattern]) => pattern.test(declared))?.[1];
}

export function isDeclaredDecimal(declared: string): boolean {
  return /^(dec|num)/i.test(declared);
}

/** Any column can hold any kind of value, so the kinds that were seen count for more than the declared type. */
export function resultTypes(declared: string, seen: ReadonlySet<string>): string[] {
  const type = duckdbType(declared);
  if (seen.has("bytes")) return seen.size === 1 ? ["BLOB"] : [];
  if (isDeclaredDecimal(declared)) {
    const scale = /,\s*(\d+)\)/.exec(declared)?.[1];
    return [...(scale && Number(scale) < 38 ? [`DECIMAL(38,${scale})`] : []), ANY_DECIMAL];
  }
  if (seen.has("text"))
    return type === "TIMESTAMP" || type === "DATE" ? [type, "TIMESTAMP", ZONED] : [type ?? "VARCHAR"];
  if (seen.has("real")) return [seen.has("long") ? ANY_DECIMAL : "DOUBLE"];
  if (seen.size === 0) return [type ?? "VARCHAR"];
  return type === "BOOLEAN" ? [type, "BIGINT"] : ["BIGINT"];
}
