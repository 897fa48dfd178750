import type { FieldPacket } from "mysql2";
import { decimalOf } from "@/core/column-kind";
import { ANY_DECIMAL, type Dialect } from "../remote";

const COLUMN_TYPES: Readonly<Record<string, string>> = {
  BOOLEAN: "boolean",
  TINYINT: "smallint",
  UTINYINT: "smallint",
  SMALLINT: "smallint",
  USMALLINT: "int",
  INTEGER: "int",
  UINTEGER: "bigint",
  BIGINT: "bigint",
  UBIGINT: "bigint unsigned",
  FLOAT: "float",
  DOUBLE: "double",
  DATE: "date",
  TIME: "time(6)",
  TIMESTAMP: "datetime(6)",
  // In UTC. MySQL's own `timestamp` holds only the years 1970 to 2038.
  "TIMESTAMP WITH TIME ZONE": "datetime(6)",
  UUID: "char(36)",
};

/** An index holds 3,072 bytes, and a character takes up to four. */
const INDEX_CHARACTERS = 750;

function quote(name: string): string {
  return `\`${name.replaceAll("`", "``")}\``;
}

export const mysqlDialect: Dialect = {
  quote,
  // In hex, which means the same whether or not the session takes a backslash as an escape.
  literal: (text) => `_utf8mb4 x'${Buffer.from(text).toString("hex")}'`,
  longestName: 64,
  columnType(type, keys) {
    const decimal = decimalOf(type);
    if (decimal && decimal.scale <= 30) return `decimal(38,${decimal.scale})`;
    const length = Math.floor(INDEX_CHARACTERS / keys);
    if (type === "BLOB") return keys > 0 ? `varbinary(${length})` : "longblob";
    return COLUMN_TYPES[type] ?? (keys > 0 ? `varchar(${length})` : "longtext");
  },
  tableOptions: "engine = InnoDB character set utf8mb4 collate utf8mb4_bin",
  copiesKeepCollation: true,
  restoring: "",
  rowHash: (cells) =>
    `(convert(left(sha2(concat(${cells.map((cell) => `ifnull(sha2(${cell}, 224), '-')`).join(", ")}), 224), 32) using utf8mb4) collate utf8mb4_bin)`,
  hashSum: (hash) => `sum(cast(conv(left(${hash}, 15), 16, 10) as unsigned))`,
  emptyCopy({ table, query, temporary, index }) {
    const parts = index.map(({ name, declared }) => quote(name) + (/text|blob/.test(declared) ? "(100)" : ""));
    const key = parts.length > 0 ? `(index (${parts.join(", ")}))` : "";
    return [`create ${temporary ? "temporary" : ""} table ${table} ${key} engine = InnoDB as ${query} limit 0`];
  },
  update: (target, source, on, columns) =>
    `update ${target} as t join ${source} as s on ${on} set ${columns.map((name) => `t.${name} = s.${name}`).join(", ")}`,
  remove: (target, condition) => `delete t from ${target} as t where ${condition}`,
  rename: (schema, moves) => [
    `rename table ${moves.map(([from, to]) => `${schema}.${from} to ${schema}.${to}`).join(", ")}`,
  ],
  declarations(schema) {
    const inSchema = `table_schema = ${mysqlDialect.literal(schema)}`;
    return `
      select table_name,
        case when referenced_table_name is not null then 'foreign' when constraint_name = 'PRIMARY' then 'primary' else 'unique' end,
        constraint_name, column_name, referenced_table_name, referenced_column_name, ordinal_position
      from information_schema.key_column_usage where ${inSchema} and coalesce(referenced_table_schema = table_schema, true)
      union all
      select table_name, 'comment', '', column_name, null, column_comment, ordinal_position
      from information_schema.columns where ${inSchema} and column_comment <> ''
      union all
      select table_name, 'comment', '', null, null, table_comment, 0
      from information_schema.tables where ${inSchema} and table_comment <> '' and table_type <> 'VIEW'
      order by 1, 2, 3, 7`;
  },
};

const BINARY_CHARSET = 63;

/** By the protocol's type code. */
const RESULT_TYPES: Readonly<Record<number, readonly string[]>> = {
  1: ["SMALLINT"],
  2: ["INTEGER"],
  3: ["BIGINT"],
  4: ["FLOAT"],
  5: ["DOUBLE"],
  7: ["TIMESTAMP WITH TIME ZONE"],
  8: ["BIGINT", "UBIGINT"],
  9: ["INTEGER"],
  10: ["DATE"],
  11: ["TIME"],
  12: ["TIMESTAMP"],
  13: ["INTEGER"],
  16: ["BIGINT", "UBIGINT"],
};

export function resultTypes({ columnType = 0, columnLength, characterSet, decimals }: FieldPacket): readonly string[] {
  if (columnType === 246) return [...(decimals <= 38 ? [`DECIMAL(38,${decimals})`] : []), ANY_DECIMAL];
  if ((columnType === 1 || columnType === 16) && columnLength === 1) return ["BOOLEAN", "SMALLINT"];
  const isBytes = characterSet === BINARY_CHARSET && columnType >= 249 && columnType <= 254;
  return RESULT_TYPES[columnType] ?? [isBytes ? "BLOB" : "VARCHAR"];
}

/** The DuckDB type for a column type such as `decimal(9,2)`. */
export function duckdbType(declared: string): string | undefined {
  const [, base = "", width, scale = "0"] = /^(\w+)(?:\((\d+)(?:,(\d+))?\))?/.exec(declared) ?? [];
  if (base === "decimal" || (width && (base === "float" || base === "double"))) {
    return Number(scale) <= 38 ? `DECIMAL(${Math.min(38, Number(width))},${scale})` : undefined;
  }
  if (/^(tiny|small|medium|big)?int$|^bit$|^year$/.test(base)) return "HUGEINT";
  if (/char$|text$|^enum$|^set$/.test(base)) return "VARCHAR";
  if (/blob$|binary$/.test(base)) return "BLOB";
  if (base === "datetime" || base === "timestamp") return "TIMESTAMP";
  return ["float", "double", "date", "time"].includes(base) ? base.toUpperCase() : undefined;
}
