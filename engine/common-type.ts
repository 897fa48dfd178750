import { decimalOf, isFloatType, isIntegerType, kindOf } from "@/core/column-kind";
import type { Column } from "@/core/table";
import type { Database } from "./database";
import { ident, raw, type Sql, sql } from "./sql";

/** A column, and the relation that holds it. */
export type Holding = Column & { readonly rows: Sql };

/**
 * A type that holds every value of these columns exactly, or else text. DuckDB's own choice would round a long
 * integer to a double, or turn true into 1. Columns with no values have no say.
 */
export async function commonType(db: Database, columns: readonly Holding[]): Promise<string> {
  const [first] = columns;
  if (columns.every(({ type }) => type === first?.type)) return first?.type ?? "VARCHAR";
  const filled: Holding[] = [];
  for (const column of columns) {
    if ((await db.number(sql`select count(${ident(column.name)}) from ${column.rows}`)) > 0) filled.push(column);
  }
  const candidate = widest([...new Set(filled.map(({ type }) => type))]);
  if (candidate === "VARCHAR") return candidate;
  for (const { name, type, rows } of filled.filter((column) => column.type !== candidate)) {
    const back = sql`try_cast(try_cast(${ident(name)} as ${raw(candidate)}) as ${raw(type)})`;
    const lost = await db.number(sql`select count(*) from ${rows} where ${back} is distinct from ${ident(name)}`);
    if (lost > 0) return "VARCHAR";
  }
  return candidate;
}

function widest(types: readonly string[]): string {
  if (types.length <= 1) return types[0] ?? "VARCHAR";
  if (types.every((type) => kindOf(type) === "date")) {
    return types.find((type) => type.endsWith("TIME ZONE")) ?? "TIMESTAMP";
  }
  if (!types.every((type) => kindOf(type) === "number")) return "VARCHAR";
  if (types.some(isFloatType)) return "DOUBLE";
  if (types.every(isIntegerType)) return types.includes("UBIGINT") ? "DECIMAL(20,0)" : "BIGINT";
  const decimals = types.map((type) => decimalOf(type) ?? { width: 20, scale: 0 });
  const scale = Math.max(...decimals.map((decimal) => decimal.scale));
  const whole = Math.max(...decimals.map((decimal) => decimal.width - decimal.scale));
  return `DECIMAL(${Math.min(38, whole + scale)},${scale})`;
}
