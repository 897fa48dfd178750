import { decimalOf, isFloatType, isIntegerType } from "@/core/column-kind";
import { columnNamed } from "@/core/column-problems";
import type { Table } from "@/core/table";
import { isEmpty } from "@/engine/rows";
import { ident, raw, type Sql, sql } from "@/engine/sql";
import type { Measure } from "./settings";

/** The aggregate for a measure. Apart from first and last, it does not depend on the order of the rows. */
export function measureSql({ function: how, column }: Measure, table: Table, position: Sql): Sql {
  if (column === undefined) return sql`count(*)`;
  const { type } = columnNamed(table, column);
  const cell = type === "VARCHAR" ? sql`if(${isEmpty(ident(column))}, null, ${ident(column)})` : ident(column);
  // Floating-point addition rounds differently in each order, so the values are sorted first.
  const sorted = (aggregate: string): Sql => sql`list_aggregate(list_sort(list(${cell})), ${aggregate})`;
  switch (how) {
    case "count":
      return sql`count(${cell})`;
    case "count-distinct":
      return sql`count(distinct ${cell})`;
    case "count-empty":
      return sql`(count(*) - count(${cell}))`;
    case "sum":
      return isFloatType(type) ? sorted("fsum") : sql`sum(${cell})`;
    case "mean":
      return isFloatType(type) ? sorted("favg") : sql`avg(${cell})`;
    case "median":
      return sql`median(${cell}::${raw(roomForAHalf(type))})`;
    case "standard-deviation":
      return sorted("stddev_samp");
    case "min":
    case "max":
      return sql`${raw(how)}(${cell})`;
    case "first":
      return sql`arg_min(${cell}, ${position})`;
    case "last":
      return sql`arg_max(${cell}, ${position})`;
    case "most-common":
      return sorted("mode");
    case "only": {
      const complaint = sql`${`"${column}" has several values in one group, such as `} || min(${cell}) || ' and ' || max(${cell})`;
      return sql`case when min(${cell}) <> max(${cell}) then error(${complaint}) else min(${cell}) end`;
    }
    case "list":
      return sql`string_agg(${cell}::varchar, ', ' order by ${cell})`;
    case "list-distinct":
      return sql`nullif(array_to_string(list_sort(list_distinct(list(${cell}))), ', '), '')`;
  }
}

/** DuckDB cuts the median of 1.1 and 1.2 to the column's scale. */
function roomForAHalf(type: string): string {
  const decimal = decimalOf(type);
  if (decimal && decimal.width < 38) return `DECIMAL(${decimal.width + 1},${decimal.scale + 1})`;
  return isIntegerType(type) ? type : "DOUBLE";
}
