import { decimalOf } from "@/core/column-kind";
import { ANY_DECIMAL, type Dialect } from "../remote";
import { STANDARD_SQL } from "../standard-sql";

const COLUMN_TYPES: Readonly<Record<string, string>> = {
  BOOLEAN: "boolean",
  TINYINT: "smallint",
  UTINYINT: "smallint",
  SMALLINT: "smallint",
  USMALLINT: "integer",
  INTEGER: "integer",
  UINTEGER: "bigint",
  BIGINT: "bigint",
  UBIGINT: "numeric(20,0)",
  FLOAT: "real",
  DOUBLE: "double precision",
  DATE: "date",
  TIME: "time",
  TIMESTAMP: "timestamp",
  "TIMESTAMP WITH TIME ZONE": "timestamptz",
  UUID: "uuid",
  BLOB: "bytea",
  JSON: "json",
};

export const postgresDialect: Dialect = {
  ...STANDARD_SQL,
  longestName: 63,
  columnType(type) {
    const decimal = decimalOf(type);
    return decimal ? `numeric(38,${decimal.scale})` : (COLUMN_TYPES[type] ?? "text");
  },
  copiesKeepCollation: true,
  restoring: "overriding system value",
  rowHash: (cells) => `md5(row(${cells.join(", ")})::text)::char(32)`,
  hashSum: (hash) => `sum(('x' || left(${hash}, 15))::bit(60)::bigint)`,
  emptyCopy: ({ table, query, temporary, index }) => [
    `create ${temporary ? "temporary" : ""} table ${table} as ${query} limit 0`,
    ...(index.length > 0
      ? [`create index on ${table} (${index.map(({ name }) => STANDARD_SQL.quote(name)).join(", ")})`]
      : []),
  ],
  declarations: (schema) => `
    with tables as (
      select c.oid, relname::text from pg_class c join pg_namespace n on n.oid = relnamespace
      where nspname = ${postgresDialect.literal(schema)})
    select t.relname, case contype when 'p' then 'primary' when 'u' then 'unique' else 'foreign' end, conname::text,
      own.attname::text, parent.relname, other.attname::text, part.place
    from tables t join pg_constraint on conrelid = t.oid
      cross join unnest(conkey, confkey) with ordinality as part(own, other, place)
      join pg_attribute own on own.attrelid = conrelid and own.attnum = part.own
      left join tables parent on parent.oid = confrelid
      left join pg_attribute other on other.attrelid = confrelid and other.attnum = part.other
    where contype in ('p', 'u') or (contype = 'f' and parent.oid is not null)
    union all
    select relname, 'comment', '', attname::text, null, description, objsubid
    from tables join pg_description on objoid = oid and classoid = 'pg_class'::regclass
      left join pg_attribute on attrelid = oid and attnum = objsubid
    order by 1, 2, 3, 7`,
};

const NUMERIC = 1700;

/** By the type's OID. */
const DUCKDB_TYPES: Readonly<Record<number, string>> = {
  16: "BOOLEAN",
  17: "BLOB",
  20: "BIGINT",
  21: "SMALLINT",
  23: "INTEGER",
  25: "VARCHAR",
  700: "FLOAT",
  701: "DOUBLE",
  1042: "VARCHAR",
  1043: "VARCHAR",
  1082: "DATE",
  1083: "TIME",
  1114: "TIMESTAMP",
  1184: "TIMESTAMP WITH TIME ZONE",
  2950: "UUID",
};

export function duckdbType(oid: number, modifier: number): string | undefined {
  if (oid !== NUMERIC) return DUCKDB_TYPES[oid];
  const [width, scale] = [(modifier - 4) >> 16, (modifier - 4) & 0xffff];
  return modifier < 0 || width > 38 || scale > width ? ANY_DECIMAL : `DECIMAL(${width},${scale})`;
}
